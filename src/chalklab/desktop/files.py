"""A dialog to pick a file. It is our own, since a bare Linux machine has no native one."""

from pathlib import Path

from imgui_bundle import imgui

from chalklab.desktop import controls, focus, fonts, layout
from chalklab.desktop.style import ICONS, px
from chalklab.presenter.widgets import FilePicker
from chalklab.text.messages import tr


class FileDialog:
    def __init__(self, picker: FilePicker, folder: Path) -> None:
        """It starts in the `folder`, unless the picker has one."""
        self.picker, self.closed = picker, False
        self.kinds = {kind.id: kind.label for kind in picker.kinds}
        self._writing, self._name = picker.name is not None, picker.name or ""
        self._problem, self._fresh = "", True
        #: Whether the list has just gone to another folder, so the keyboard goes to its top.
        self._moved = False
        self._replace: str | None = None
        self._enter(Path(picker.folder or folder))

    def _enter(self, folder: Path) -> None:
        try:
            entries = [(not path.is_dir(), path.name) for path in folder.iterdir()]
        except OSError as error:
            entries, why = [], error.strerror
            self._problem = tr("Cannot read {folder}: {why}.", folder=folder, why=why)
        self.folder = folder.resolve()
        self._entries = [(False, "..")] + sorted(
            (is_file, name)
            for is_file, name in entries
            if name[0] != "." and name.isprintable()
            if not is_file or Path(name).suffix.lower() in self.kinds
        )[:2000]
        fonts.need((str(self.folder), *self._entries))

    def show(self) -> Path | None:
        """Draw it, and return the file once one is chosen."""
        with layout.modal("file", 560):
            with layout.font(20, bold=True):
                layout.text(self.picker.verb)
            layout.text(str(self.folder), "muted", wrap=True)
            accepted = self._list()
            if self._writing:
                self._pick_kind()
            self._name, entered = controls.field(
                "file name", self._name, tr("File name"), layout.room(), self._fresh
            )
            self._fresh = False
            if self._problem:
                layout.text(self._problem, "warning", wrap=True)
            layout.gap(4)
            replacing = self._replace == self._name
            accepted |= controls.button(
                "accept", tr("Replace") if replacing else self.picker.verb, primary=True
            )
            layout.beside()
            cancelled = controls.button("cancel", tr("Cancel")) or layout.escape_pressed()
            chosen = self._accept() if accepted or entered else None
            if chosen or cancelled:
                self.closed = True
                layout.close_modal()
        return chosen

    def _list(self) -> bool:
        accepted = False
        imgui.begin_child("entries", (0, px(200)), imgui.ChildFlags_.borders)
        for index, (is_file, name) in enumerate(self._entries):
            at = imgui.get_cursor_screen_pos()
            flags = (
                imgui.SelectableFlags_.allow_double_click
                | imgui.SelectableFlags_.no_auto_close_popups
            )
            clicked, _ = imgui.selectable(f"###{index}", name == self._name, flags)
            claim, self._moved = self._moved and not index, self._moved and bool(index)
            pressed = focus.stop(f"file: {name}", "row" if index else "button", claim)
            if clicked or pressed:
                if is_file:
                    self._name, accepted = name, pressed or imgui.is_mouse_double_clicked(0)
                else:
                    self._enter(self.folder / name)
                    self._moved = True
            # Drawn apart from the widget, whose label would take "##" in a name as markup.
            words = f"{ICONS['file' if is_file else 'folder']}  {name}"
            imgui.get_window_draw_list().add_text(at, imgui.get_color_u32(imgui.Col_.text), words)
        imgui.end_child()
        return accepted

    def _pick_kind(self) -> None:
        stem, dot, suffix = self._name.rpartition(".")
        for index, (kind, words) in enumerate(self.kinds.items()):
            layout.flow(layout.text_width(words) + px(34), index == 0, 14)
            clicked = imgui.radio_button(
                f"{controls.literal(words)}###{kind}", kind == dot + suffix.lower()
            )
            if focus.stop(kind) or clicked:
                self._name = (stem if dot + suffix.lower() in self.kinds else self._name) + kind
            layout.note_place(kind)

    def _accept(self) -> Path | None:
        self._fresh = True
        try:
            path = self.folder / Path(self._name.strip()).expanduser()
            if path.is_dir():
                self._name = "" if self._name.strip() else self._name
                self._enter(path)
                return None
            if self._writing and not path.suffix:
                path = path.with_suffix(next(iter(self.kinds)))
            exists = path.exists()
        except (OSError, ValueError, RuntimeError):
            self._problem = tr("That cannot be the name of a file.")
            return None
        if path.suffix.lower() not in self.kinds:
            self._problem = tr("The name must end in one of {kinds}.", kinds=", ".join(self.kinds))
        elif self._writing and self.picker.replaces and exists and self._replace != self._name:
            self._problem = tr("{file} is there already. Replace it?", file=path.name)
            self._replace = self._name
        elif not (self._writing or exists):
            self._problem = tr("There is no {file} in this folder.", file=path.name)
        else:
            return path
        return None
