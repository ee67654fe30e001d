"""Writes the site into a folder, and never over a file that is not ours."""

import re
from collections.abc import Mapping
from pathlib import Path

from chalklab.errors import InputError
from chalklab.formats.files import check_writable, replacing
from chalklab.text.messages import tr
from chalklab.web.site.index_html import GENERATOR, LISTING, SERVICE_WORKER


def check_folder(folder: Path) -> None:
    """It must be new, or empty but for hidden files, or hold an earlier site of ours."""
    try:
        if not folder.is_dir():
            check_writable(folder)
            if folder.exists() or folder.is_symlink():
                raise InputError(
                    tr(
                        "Cannot write {path}: it is a file. Name a folder, or a file that ends "
                        "in .html.",
                        path=folder,
                    )
                )
        elif not _is_ours(folder) and any(p.name[0] != "." for p in folder.iterdir()):
            raise InputError(
                tr(
                    "{path} holds other files, and is left as it is. Name a new or empty folder.",
                    path=folder,
                )
            )
    except OSError as error:
        raise _refusal(folder, error) from None


def _is_ours(folder: Path) -> bool:
    if (page := folder / "index.html").exists():
        return GENERATOR.encode() in page.read_bytes()[:1000]
    return bool(_assets_of(folder))  # The first writing was cut short.


def write_folder(site: Mapping[str, bytes], folder: Path) -> None:
    """The page is written last and old files go after it, so the folder is whole throughout."""
    check_folder(folder)
    try:
        earlier = _assets_of(folder)
        folder.mkdir(exist_ok=True)
        for name in sorted(site, key=lambda name: (name == "index.html", name != SERVICE_WORKER)):
            (folder / name).parent.mkdir(exist_ok=True)
            with replacing(folder / name) as scratch:
                scratch.write_bytes(site[name])
        for name in earlier - site.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(folder, error) from None


def _assets_of(folder: Path) -> set[str]:
    """Those that the earlier site lists. Anything that its owner has added stays."""
    if not (listing := folder / SERVICE_WORKER).is_file():
        return set()
    text = listing.read_text("utf-8", "replace")
    listed = re.findall(r'"(assets/[\w-][\w.-]*)"', text)
    return set(listed) if text.startswith(LISTING) else set()


def _refusal(folder: Path, error: OSError) -> InputError:
    return InputError(tr("Cannot write {path}: {reason}.", path=folder, reason=error.strerror))
