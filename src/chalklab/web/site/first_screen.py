"""What the page knows before Python has loaded: the gallery, the colours and its own few words."""

from chalklab.drawing.colours import DARK, LIGHT, NIGHT
from chalklab.presenter.host import Host
from chalklab.presenter.presenter import Presenter
from chalklab.presenter.wire import to_bytes
from chalklab.render.fonts import text_width
from chalklab.runtime.slow_work import without_threads
from chalklab.storage.disk import Disk
from chalklab.text.messages import tr
from chalklab.web.site.painting import painting


def first_screen() -> bytes:
    """JSON, in UTF-8. `page/first_screen.ts` reads it."""
    galleries = [_gallery(light) for light in (False, True)]
    themes = {"dark": DARK, "light": LIGHT, "night": NIGHT}
    colours = [(name, list(theme.colours.items())) for name, theme in themes.items()]
    # With no arrays in it, all but the wire's length is JSON.
    return to_bytes([galleries, colours, list(page_words().items()), painting()])[4:].rstrip()


def _gallery(light: bool) -> object:
    host = Host(without_threads(), text_width, Disk(_no_pictures), light=light)
    return Presenter(host).update([], 0.0).widgets


def _no_pictures(*_: object) -> None:
    raise AssertionError("The gallery saves no pictures.")


def page_words() -> dict[str, str]:
    return {
        "loading": tr("Loading the physics…"),
        "working": tr("Working…"),
        "restarting": tr("The physics stopped. Starting it again, with your set-up…"),
        "unloaded": tr("The physics could not be loaded. Check the connection, and try again."),
        "crashing": tr("The physics keeps stopping. This set-up may be too large for this device."),
        "again": tr("Try again"),
        "gallery": tr("Gallery"),
        "menu": tr("Menu"),
        "dismiss": tr("Dismiss"),
        "choose": tr("Choose files"),
        "dropping": tr("Or drop them on the page. Choose a mesh together with its materials."),
        "name": tr("Name"),
        "kind": tr("Kind"),
        "uncopied": tr("Copy this by hand, since the browser will not"),
        "licences": tr("Licences"),
    }
