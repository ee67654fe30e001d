"""One frame of the desktop: input goes to the presenter, and its screen is drawn.

It needs an OpenGL context, with or without a window.
"""

from collections.abc import Sequence
from pathlib import Path

from chalklab.desktop import fonts, inputs, layout
from chalklab.desktop.equations import Equations
from chalklab.desktop.files import FileDialog
from chalklab.desktop.gallery_page import GalleryPage
from chalklab.desktop.gui import Gui
from chalklab.desktop.scene_page import Places, ScenePage
from chalklab.desktop.sizes import Sizes, sizes_for
from chalklab.desktop.speaker import Speaker
from chalklab.desktop.style import apply, px, scaled
from chalklab.desktop.widgets import Widgets
from chalklab.drawing.camera import Point
from chalklab.drawing.colours import DARK, LIGHT, Theme
from chalklab.errors import UnavailableError
from chalklab.presenter.intents import Dismiss, Fault, Intent, Open, Pointer, Resize, Set, Unheard
from chalklab.presenter.mirror import Mirror
from chalklab.presenter.screen import ROOT, Presenting
from chalklab.presenter.widgets import FilePicker, Group, Text, Widget
from chalklab.render.context import Context, Target
from chalklab.render.painter import Painter


class FrontEnd:
    def __init__(self, context: Context, window_address: int | None = None) -> None:
        self.mirror, self.painter = Mirror(), Painter(context)
        self._gui = Gui(context, window_address)
        self.equations = Equations(self._gui)
        self._widgets = Widgets(self.mirror, self.equations)
        self._gallery = GalleryPage(self._gui, self._widgets)
        self._scene = ScenePage(self.painter, self._widgets)
        #: Where the parts of a scene's page are, while there is one.
        self.places: Places | None = None
        #: Where the next file dialog starts.
        self.folder = Path.cwd()
        self.closing = False
        self._speaker = Speaker()
        self._dialog: FileDialog | None = None
        #: The id of the dialog that was drawn last. Dear ImGui has to be told when it goes.
        self._modal = ""
        self._sent_size: Point | None = None
        self._sent_pointer: Pointer | None = None

    def drop(self, path: str) -> None:
        self._widgets.intents.append(Open(path))

    def frame(
        self,
        presenter: Presenting,
        target: Target,
        elapsed: float,
        size: tuple[int, int] | None = None,
        density: float = 1.0,
    ) -> None:
        """`size` is the window's in the desktop's units, and `density` how it wants text scaled."""
        size = size or target.size
        self.equations.tidy()
        self._gui.begin(size, elapsed, self._theme, self._sizes(size, density).panel)
        self._exchange(presenter, self._intents(), elapsed)
        sizes = self._sizes(size, density)
        apply(self._theme, sizes.panel)
        page, parts = self._page()
        # How much room the stage has depends on what else the presenter puts on the page.
        self.places = self._scene.places(parts, page, size, sizes) if "scene" in parts else None
        if self.places and self.places.stage_size != self._sent_size:
            self._sent_size = self.places.stage_size
            self._exchange(presenter, [Resize(self._sent_size)], 0.0)
            page, parts = self._page()
        target.framebuffer.clear(*self._theme.colour("panel"), viewport=(0, 0, *target.size))
        try:
            if self.places:
                self._scene.show(target, parts, page, self.places, sizes)
            else:
                self._gallery.show(parts, *size)
        except Exception as error:  # A slip in a user's scene must not close the window.
            self._widgets.intents.append(Fault(f"{type(error).__name__}: {error}"))
        with scaled(sizes.panel):
            self._overlays(page, size)
        self._gui.end(target)

    def close(self) -> None:
        self._speaker.close()
        self._gui.close()

    @property
    def _theme(self) -> Theme:
        return LIGHT if self.mirror.look.theme == LIGHT.name else DARK

    def _sizes(self, window: tuple[int, int], density: float) -> Sizes:
        return sizes_for(window, density, self.mirror.look.text_zoom, self.mirror.look.large_type)

    def _intents(self) -> list[Intent]:
        intents, self._widgets.intents = self._widgets.intents, []
        if self.places:
            pointer = inputs.pointer(self.places.stage[:2], self.places.scale)
            if pointer != self._sent_pointer or pointer.wheel:
                intents.append(pointer)
            self._sent_pointer = pointer
        return intents + inputs.keys()

    def _exchange(self, presenter: Presenting, intents: Sequence[Intent], elapsed: float) -> None:
        screen = presenter.update(intents, elapsed)
        self.mirror.apply(screen)
        fonts.need(screen.widgets)
        self._widgets.forget(screen.removed)
        self.closing |= screen.closing
        if screen.clipboard is not None:
            inputs.copy(screen.clipboard)
        if screen.sound:
            try:
                self._speaker.play(screen.sound)
            except UnavailableError as error:
                self._widgets.intents.append(Unheard(str(error)))

    def _page(self) -> tuple[list[Widget], dict[str, Group]]:
        """The widgets at the top level, and the groups among them by their styles."""
        root = self.mirror.widgets[ROOT]
        assert isinstance(root, Group)
        page = self.mirror.children(root)
        return page, {each.style: each for each in (root, *page) if isinstance(each, Group)}

    def _overlays(self, page: list[Widget], size: Point) -> None:
        (width, height), stage = size, self.places and self.places.stage
        if self._modal and self._modal not in self.mirror.widgets:
            layout.close_popups()
        self._modal = ""
        for widget in page:
            match widget:
                case Group(style="dialog"):
                    self._show_dialog(widget)
                case Group(style="busy"):
                    self._banner(widget, ((stage.width if stage else width) / 2, height / 3))
                case Group(style="toast"):
                    at = (width / 2 - px(190), stage.y + px(14)) if stage else (width / 2, px(54))
                    self._banner(widget, at)
                case FilePicker():
                    self._pick_file(widget)

    def _banner(self, banner: Group, at: Point) -> None:
        (text,) = self.mirror.children(banner)
        assert isinstance(text, Text)
        layout.banner(banner.id, text.words, at, text.role)

    def _show_dialog(self, dialog: Group) -> None:
        self._modal, (*body, buttons) = dialog.id, self.mirror.children(dialog)
        with layout.modal(dialog.id, dialog.width):
            with layout.font(20, bold=True):
                layout.text(dialog.title)
            self._widgets.column(body)
            layout.gap(4 if isinstance(buttons, Group) else 8)
            self._widgets.column([buttons])
            if layout.escape_pressed():
                self._widgets.intents.append(Dismiss(dialog.id))

    def _pick_file(self, picker: FilePicker) -> None:
        if not self._dialog or self._dialog.picker != picker:
            self._dialog = FileDialog(picker, self.folder)
        path = self._dialog.show()
        if self._dialog.closed:
            self.folder, self._dialog = self._dialog.folder, None
            self._widgets.intents.append(Set(picker.id, str(path)) if path else Dismiss(picker.id))
