"""The panels' fonts: ours, with the system's merged in as text in other scripts turns up."""

from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from chalklab.desktop.style import TEXT_SIZE, look
from chalklab.render.fonts import SYMBOL_FONT, TEXT_FONT, borrowed_fonts, line_height, package_file

_borrowed: list[Path] = []
_needed: list[Path] = []


def load() -> None:
    fonts, merged = imgui.get_io().fonts, imgui.ImFontConfig()
    merged.merge_mode = True
    icons = package_file("imgui_bundle", "assets", "fonts", "Font_Awesome_6_Free-Solid-900.otf")
    for face in (TEXT_FONT, TEXT_FONT.with_name("Roboto-Bold.ttf")):
        look.bold = fonts.add_font_from_file_ttf(str(face), TEXT_SIZE)
        fonts.add_font_from_file_ttf(str(icons), TEXT_SIZE * 0.82, merged)
        fonts.add_font_from_file_ttf(str(SYMBOL_FONT), TEXT_SIZE, merged)
        for file in _borrowed:
            # ImGui sizes a font by the height of its lines, and some scripts' are very tall.
            size = TEXT_SIZE * line_height(file) / line_height(TEXT_FONT)
            fonts.add_font_from_file_ttf(str(file), size, merged)
    look.scale = 0.0


def need(shown: Any) -> None:
    """Have fonts by the next frame for a text, or for all the text in nested tuples."""
    if isinstance(shown, tuple):
        for part in shown:
            need(part)
    elif isinstance(shown, str):
        _needed.extend(file for file in borrowed_fonts(shown) if file not in _borrowed + _needed)


def add_needed() -> None:
    """Between frames. A font remembers what it lacked, so all are loaded afresh."""
    if _needed:
        _borrowed.extend(_needed)
        _needed.clear()
        fonts = imgui.get_io().fonts
        stale = list(fonts.fonts)
        load()
        for font in stale:
            fonts.remove_font(font)
