"""Regions of the window, headings and text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import imgui

from chalklab.desktop import focus
from chalklab.desktop.style import ICONS, TEXT_SIZE, colour, look, packed, px
from chalklab.drawing.camera import Point, Rect
from chalklab.render.fonts import in_drawn_order

#: Where each named widget was last drawn, so that a test can point at it as a hand would.
places: dict[str, Rect] = {}

_FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
    | imgui.WindowFlags_.no_focus_on_appearing
)
_NO_SCROLL = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse


def note_place(name: str, tip: str = "") -> Rect:
    """Record the last widget's place, and give it a tooltip."""
    low, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
    places[name] = Rect(low.x, low.y, size.x, size.y)
    tooltip(tip)
    return places[name]


def tooltip(tip: str) -> None:
    if tip and not imgui.is_item_active() and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(px(340))
        imgui.text_unformatted(tip)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


@contextmanager
def region(
    name: str, rect: Rect, padding: Point = (12, 9), scroll: bool = False, role: str = "panel"
) -> Iterator[None]:
    imgui.set_next_window_pos((rect.x, rect.y))
    imgui.set_next_window_size((rect.width, rect.height))
    imgui.push_style_var(
        imgui.StyleVar_.window_padding, imgui.ImVec2(px(padding[0]), px(padding[1]))
    )
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.0)
    imgui.push_style_color(imgui.Col_.window_bg, colour(role))
    flags = _FIXED | imgui.WindowFlags_.no_bring_to_front_on_focus | (0 if scroll else _NO_SCROLL)
    # The window is cleared to the panel's colour, and painting it again is slow in software.
    imgui.begin(name, None, flags | (imgui.WindowFlags_.no_background if role == "panel" else 0))
    imgui.pop_style_color()
    imgui.pop_style_var(2)
    try:
        yield
    finally:
        imgui.end()


@contextmanager
def floating(name: str, within: Rect, first: bool) -> Iterator[None]:
    """A small box to drag about an area. The `first` starts at bottom right, and another left."""
    x, y, width, height = places.get(name, Rect(1e4 * first, 1e4, px(206), px(76)))
    if window := imgui.internal.find_window_by_name(name):
        x, y = window.pos.x, window.pos.y
    left = max(within.x, min(x, within.x + within.width - width - px(8)))
    top = max(within.y, min(y, within.y + within.height - height - px(8)))
    imgui.set_next_window_pos((left, top))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 1.0)
    flags = _FIXED & ~imgui.WindowFlags_.no_move | imgui.WindowFlags_.always_auto_resize
    imgui.begin(name, None, flags)
    imgui.pop_style_var()
    places[name] = Rect(left, top, imgui.get_window_width(), imgui.get_window_height())
    try:
        yield
    finally:
        imgui.end()


@contextmanager
def font(size: float = TEXT_SIZE, bold: bool = False) -> Iterator[None]:
    imgui.push_font(look.bold if bold else None, size)
    try:
        yield
    finally:
        imgui.pop_font()


def printable(words: str) -> str:
    """A file's name may hold what is not Unicode."""
    return words if words.isascii() else words.encode(errors="replace").decode()


def text(words: str, role: str = "text", wrap: bool = False, tip: str = "") -> None:
    imgui.push_style_color(imgui.Col_.text, colour(role))
    imgui.push_text_wrap_pos(0 if wrap else -1)
    imgui.text_unformatted(in_drawn_order(printable(words)))
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()
    tooltip(tip)


def label(words: str, role: str = "text", tip: str = "") -> None:
    """Text that lines up with the widget after it."""
    imgui.align_text_to_frame_padding()
    text(words, role, tip=tip)
    imgui.same_line()


def text_width(words: str) -> float:
    return imgui.calc_text_size(printable(words)).x


def text_height(words: str, size: float, width: float) -> float:
    """When wrapped at `width`."""
    with font(size):
        return imgui.calc_text_size(printable(words), wrap_width=width).y


def shortened(words: str, width: float) -> str:
    if not words or text_width(words) <= width:
        return words
    while words and text_width(words + "…") > width:
        words = words[:-1]
    return words + "…"


def first_that_fits(wordings: Sequence[str], width: float) -> str:
    """Or else the last."""
    return next((words for words in wordings[:-1] if text_width(words) <= width), wordings[-1])


def leading(items: str, width: float) -> str:
    """As many whole items of a list with commas as fit."""
    while items and text_width(items) > width:
        items = items.rpartition(", ")[0]
    return items


def scroll_to_top() -> None:
    imgui.set_scroll_y(0)


def room() -> float:
    return imgui.get_content_region_avail().x


def beside(x: float = 0.0, gap: float | None = None) -> None:
    """Stay on this line: at `x` pixels from the region's left, or from its right if negative."""
    imgui.same_line(x if x >= 0 else imgui.get_window_width() + x, -1 if gap is None else px(gap))


def end_line() -> None:
    imgui.new_line()


def pad(width: float) -> None:
    """Make the last widget so many pixels wider."""
    if width > 0:
        imgui.same_line(0, 0)
        imgui.dummy((width, 0))


def font_size() -> float:
    return imgui.get_style().font_size_base


def across() -> float:
    """How far from the region's left the next widget will go."""
    return imgui.get_cursor_pos_x()


def place(x: float, y: float) -> None:
    """Put the next widget here, in pixels from the top left of the region's contents."""
    imgui.set_cursor_pos((x, y))


def gap(points: float) -> None:
    imgui.dummy((0, px(points)))


def flow(width: float, first: bool, spacing: float = 7) -> None:
    """Stay on this line if something of this width still fits."""
    if not first:
        imgui.same_line(0, px(spacing))
        if room() < width:
            imgui.new_line()


def section(name: str, title: str, is_open: bool) -> bool:
    """A heading that folds what is under it. Returns whether it was pressed."""
    pressed = imgui.invisible_button(name, (max(room(), 1), px(22)))
    pressed |= focus.stop(name)
    x, y, width, height = note_place(name)
    pen, role = imgui.get_window_draw_list(), "text" if imgui.is_item_hovered() else "muted"
    with font(13, bold=True):
        pen.add_text((x, y + px(6)), packed(role), title.upper())
        start, middle = x + text_width(title.upper()) + px(8), y + height / 2 + px(2)
        pen.add_line((start, middle), (x + width - px(16), middle), packed("control"))
        pen.add_text(
            (x + width - px(9), y + px(6)), packed(role), ICONS["down" if is_open else "right"]
        )
    return pressed


def key_help(entries: Sequence[tuple[str, str]]) -> float:
    """Keys in caps, each with what it does, wrapping as needed. Returns the height used."""
    pen, top = imgui.get_window_draw_list(), imgui.get_cursor_pos_y()
    with font(14):
        for index, (key, meaning) in enumerate(entries):
            cap = text_width(key) + px(10) if key else 0
            flow(cap + px(5) + text_width(meaning), index == 0, 13)
            if key:
                at = imgui.get_cursor_screen_pos()
                pen.add_rect_filled(
                    (at.x, at.y - px(1)), (at.x + cap, at.y + px(16)), packed("control"), px(4)
                )
                pen.add_text((at.x + px(5), at.y), packed("text"), key)
                imgui.dummy((cap, px(15)))
                imgui.same_line(0, px(5))
            text(meaning, "muted")
    return imgui.get_cursor_pos_y() - top


def qr_code(rows: Sequence[str]) -> None:
    """Black on white in either theme, as cameras expect, and with squares of whole pixels."""
    side = max(int(min(room(), 0.42 * imgui.get_io().display_size.y) / len(rows)), 1)
    pen, at, whole = imgui.get_window_draw_list(), imgui.get_cursor_screen_pos(), side * len(rows)
    left, top = round(at.x + (room() - whole) / 2), round(at.y)
    pen.add_rect_filled((left, top), (left + whole, top + whole), packed("#ffffff"))
    for down, row in enumerate(rows):
        for run in re.finditer("1+", row):
            corner = left + side * run.start(), top + side * down
            pen.add_rect_filled(
                corner, (left + side * run.end(), corner[1] + side), packed("#000000")
            )
    imgui.dummy((room(), whole))


def banner(name: str, words: str, at: Point, role: str = "text") -> None:
    """A message that floats, centred under `at`, and takes no input."""
    imgui.set_next_window_pos(at, 0, (0.5, 0))
    imgui.push_style_color(imgui.Col_.window_bg, colour("control"))
    imgui.begin(
        name, None, _FIXED | imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_inputs
    )
    imgui.push_text_wrap_pos(px(560))
    imgui.push_style_color(imgui.Col_.text, colour(role))
    imgui.text_unformatted(in_drawn_order(printable(words)))
    imgui.pop_style_color(2)
    imgui.pop_text_wrap_pos()
    imgui.end()


@contextmanager
def modal(name: str, width: float) -> Iterator[None]:
    """A box over everything. It lasts for as long as it is drawn each frame."""
    if not imgui.is_popup_open(name):
        imgui.open_popup(name)
    display = imgui.get_io().display_size
    imgui.set_next_window_pos((display.x / 2, display.y / 2), 0, (0.5, 0.5))
    imgui.set_next_window_size_constraints((px(width), 0), (px(width), display.y - px(20)))
    imgui.push_style_var(imgui.StyleVar_.window_padding, imgui.ImVec2(px(20), px(16)))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 1.0)
    shown, _ = imgui.begin_popup_modal(name, None, _FIXED | imgui.WindowFlags_.always_auto_resize)
    imgui.pop_style_var(2)
    try:
        yield
    finally:
        if shown:
            imgui.end_popup()


def close_modal() -> None:
    imgui.close_current_popup()


def close_popups() -> None:
    if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        imgui.internal.close_popup_to_level(0, True)


def escape_pressed() -> bool:
    return imgui.is_key_pressed(imgui.Key.escape, False)
