"""The Share box: a link, its QR code for the projector, and the code to embed it."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from chalklab.formats.links import site_address
from chalklab.presenter.host import Host, Link
from chalklab.presenter.nodes import Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Button, QrCode, Text, TextBox, Widget
from chalklab.text.messages import tr

#: A longer link makes squares too small for a phone to read across a room.
_LONGEST_FOR_QR = 1200
_THIS_COMPUTER = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])(:|/|$)")


def site_for_others(host: Host) -> tuple[str, bool]:
    """Its address, and whether to ask for a better: only a site that others can reach knows it."""
    asks = not host.site or bool(_THIS_COMPUTER.match(host.site))
    return (host.storage.recall("site") or host.site) if asks else host.site, asks


class ShareBox:
    def __init__(self, shell: Shell, link: Link, title: str) -> None:
        self._shell, self._link, self._title = shell, link, title
        self._site, self._asks = site_for_others(shell.host)

    def show(self) -> None:
        shell, site, text = self._shell, self._site, self._link.text
        link = f"{site}#{text}"
        parts: list[Node | Widget | None] = [*self._address_parts()]
        if self._link.left_out:
            files = ", ".join(self._link.left_out)
            words = tr("Too large for a link, so send it as well: {files}", files=files)
            parts.append(Text("share files", words, role="warning"))
        if site and len(link) <= _LONGEST_FOR_QR:
            parts.append(QrCode("share code", tr("The link as a QR code"), _squares(link)))
        elif site:
            parts.append(
                Text("share no code", tr("This link is too long for a QR code."), role="muted")
            )
        parts.append(Text("share link", link, "code", tip=tr("The link")))
        buttons = [Node(Button("copy link", tr("Copy the link"), primary=True), self._copier(link))]
        if site:
            frame = (
                f'<iframe src="{escape(f"{site}?embed#{text}")}" title="{escape(self._title)}" '
                'width="960" height="600" style="max-width:100%;border:0" allowfullscreen></iframe>'
            )
            parts.append(
                Text("share advice", tr("To put it in a course page:"), "caption", "muted")
            )
            parts.append(Text("share frame", frame, "code", tip=tr("The code to embed it")))
            buttons.append(Node(Button("copy frame", tr("Copy the code")), self._copier(frame)))
        buttons.append(Node(Button("close share", tr("Close")), shell.close_dialog))
        parts.append(group("share buttons", "row", buttons))
        shell.show_dialog(group("share box", "dialog", parts, title=tr("Share"), width=620))

    def _address_parts(self) -> list[Node]:
        if not self._asks:
            return []
        advice = tr(
            "Others cannot reach this computer. Give the address of a chalklab site that they can."
        )
        box = TextBox("share site", tr("Site"), (self._site,), tr("It starts with https://"))
        return [Node(Text("share why", advice, "caption", "muted")), Node(box, set=self._use_site)]

    def _use_site(self, typed: str) -> None:
        site = site_address(typed)
        self._shell.host.storage.remember("site", site)
        self._site = site or self._shell.host.site
        self.show()

    def _copier(self, text: str) -> Callable[[], None]:
        return partial(self._shell.copy, text, tr("Copied."))


def _squares(link: str) -> tuple[str, ...]:
    import segno

    # Trying all eight masks on a large code would keep a browser waiting for seconds.
    code = segno.make_qr(link, error="L", mask=2 if len(link) > 200 else None)
    return tuple("".join(map(str, row)) for row in code.matrix_iter())
