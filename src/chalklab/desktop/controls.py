"""Things to press, pick, slide and type in. Each returns what the user did, or None."""

from imgui_bundle import imgui

from chalklab.desktop import focus, fonts
from chalklab.desktop.layout import note_place, places, printable, room, shortened, text, text_width
from chalklab.desktop.style import ICONS, colour, packed, px
from chalklab.presenter.intents import Slide
from chalklab.presenter.widgets import Choice, Menu
from chalklab.render.fonts import in_drawn_order

_typed: dict[str, str] = {}
#: The widths of a control row's label and of its typed value.
_LABEL, VALUE_WIDTH = 124, 98


def button_width(words: str, icon: str = "") -> float:
    return text_width(_caption(words, icon)) + px(16)


def literal(words: str) -> str:
    """In a label, Dear ImGui would hide all that comes after "##"."""
    words = in_drawn_order(printable(words))
    return words.replace("#", "♯") if "##" in words or words.endswith("#") else words


def _caption(words: str, icon: str) -> str:
    return "  ".join(filter(None, [ICONS.get(icon), literal(words)]))


def button(
    name: str,
    words: str,
    icon: str = "",
    tip: str = "",
    primary: bool = False,
    width: float = 0.0,
) -> bool:
    """`width` is in pixels."""
    if primary:
        imgui.push_style_color(imgui.Col_.text, colour("background"))
        for part, opacity in (("button", 1), ("button_hovered", 0.85), ("button_active", 0.7)):
            imgui.push_style_color(getattr(imgui.Col_, part), colour("accent", opacity))
    pressed = imgui.button(f"{_caption(words, icon)}###{name}", (width, 0))
    imgui.pop_style_color(4 * primary)
    note_place(name, tip)
    return focus.stop(name) or pressed


def link(name: str, words: str, tip: str = "") -> bool:
    pressed = imgui.text_link(f"{literal(words)}###{name}")
    note_place(name, tip)
    return focus.stop(name) or pressed


def _drop_button(name: str, words: str, width: float, tip: str, icon: str = "") -> bool:
    imgui.push_style_var(imgui.StyleVar_.button_text_align, imgui.ImVec2(0, 0.5))
    if button(name, shortened(words, width - px(28)), icon, tip, width=width):
        imgui.open_popup(name)
    imgui.pop_style_var()
    x, y, width, height = places[name]
    imgui.get_window_draw_list().add_text(
        (x + width - px(15), y + px(3)), packed("muted"), ICONS["down"]
    )
    if not imgui.is_popup_open(name):
        return False
    display = imgui.get_io().display_size
    upward, leftward = y > 0.6 * display.y, x > 0.8 * display.x
    corner = (x + width * leftward, y - px(3) if upward else y + height + px(3))
    imgui.set_next_window_pos(corner, 0, (leftward, upward))
    tallest = (y if upward else display.y - y - height) - px(8)
    imgui.set_next_window_size_constraints((width, 0), (display.x, tallest))
    is_open = imgui.begin_popup(name)
    if is_open and imgui.is_key_pressed(imgui.Key.escape):
        imgui.close_current_popup()
    return is_open


def _option(name: str, label: str, is_current: bool = False, width: float = 0.0) -> bool:
    clicked, _ = imgui.selectable(label, is_current, 0, (width, 0))
    note_place(name)
    if pressed := focus.stop(name, claim=is_current and imgui.is_window_appearing()):
        imgui.close_current_popup()
    return clicked or pressed


def dropdown(choice: Choice, width: float) -> str | None:
    picked = None
    if _drop_button(choice.id, choice.shown, width, choice.tip):
        for value, words, *_ in choice.options:
            label = f"{literal(words)}###{value}"
            if _option(f"{choice.id}: {value}", label, value == choice.current):
                picked = value
        imgui.end_popup()
    return picked


def spread(choice: Choice, width: float) -> str | None:
    """A button for each option, side by side."""
    picked, each = None, (width + px(1)) / len(choice.options) - px(1)
    for index, (value, words, *_) in enumerate(choice.options):
        if index:
            imgui.same_line(0, px(1))
        if button(f"{choice.id}: {value}", words, "", choice.tip, value == choice.current, each):
            picked = value
    return picked


def menu(widget: Menu, width: float) -> str | None:
    """Returns the option that was picked or flipped."""
    if not _drop_button(widget.id, widget.label, width, widget.tip, widget.icon):
        return None
    picked = _ticks(widget) if widget.checklist else _commands(widget)
    imgui.end_popup()
    return picked


def _ticks(widget: Menu) -> str | None:
    flipped = None
    for value, words, ticked, _ in widget.options:
        clicked, _ = imgui.checkbox(f"{literal(words)}###{value}", ticked)
        note_place(f"{widget.id}: {value}")
        if focus.stop(f"{widget.id}: {value}") or clicked:
            flipped = value
    return flipped


def _commands(widget: Menu) -> str | None:
    picked, pen = None, imgui.get_window_draw_list()
    wide = max(text_width(option.label + option.key) for option in widget.options) + px(48)
    for value, words, ticked, key in widget.options:
        at = imgui.get_cursor_screen_pos()
        if _option(f"{widget.id}: {value}", f"###{value}", width=wide):
            picked = value
        if ticked:
            pen.add_text(at, packed("accent"), ICONS["tick"])
        pen.add_text((at.x + px(22), at.y), packed("text"), words)
        pen.add_text((at.x + wide - text_width(key), at.y), packed("muted"), key)
    return picked


def entry(name: str, shown: str, width: float, tip: str = "") -> str | None:
    """A value that can be typed over. Returns the text once Enter is pressed or focus leaves."""
    imgui.set_next_item_width(width)
    changed, typed = imgui.input_text(
        f"###{name}", printable(shown), imgui.InputTextFlags_.auto_select_all
    )
    if changed:
        _typed[name] = typed
        fonts.need(typed)
    finished, abandoned = imgui.is_item_deactivated(), imgui.is_key_pressed(imgui.Key.escape)
    note_place(name, tip)
    focus.stop(name, "text")
    result = _typed.pop(name, None) if finished else None
    return None if abandoned else result


def field(name: str, value: str, hint: str, width: float, ready: bool = False) -> tuple[str, bool]:
    """Text that is kept by the caller. Returns it, and whether Enter was pressed in it."""
    imgui.set_next_item_width(width)
    if ready:
        imgui.set_keyboard_focus_here()
    _, value = imgui.input_text_with_hint(f"###{name}", hint, value)
    fonts.need(value)
    enter = imgui.is_key_pressed(imgui.Key.enter) or imgui.is_key_pressed(imgui.Key.keypad_enter)
    entered = imgui.is_item_deactivated() and enter
    note_place(name)
    focus.stop(name, "text")
    return value, entered


def text_area(name: str, value: str, hint: str, width: float, lines: int, ready: bool) -> str:
    """As `field`, with several lines."""
    if ready:
        imgui.set_keyboard_focus_here()
    padding = imgui.get_style().frame_padding
    size = width or room(), lines * imgui.get_font_size() + 2 * padding.y
    # A table that is pasted keeps its tabs, while the Tab key still moves on.
    flags = 0 if imgui.is_key_down(imgui.Key.tab) else imgui.InputTextFlags_.allow_tab_input
    _, value = imgui.input_text_multiline(f"###{name}", value, size, flags)
    fonts.need(value)
    if not value:
        corner = imgui.get_item_rect_min()
        at, words = (corner.x + padding.x, corner.y + padding.y), shortened(hint, size[0] - px(12))
        # The box is a window of its own, which would cover this one's text.
        imgui.get_foreground_draw_list().add_text(at, packed("muted"), words)
    note_place(name)
    focus.stop(name, "lines")
    return value


def slider(
    name: str, fraction: float, width: float, filled: float | None = None, tip: str = ""
) -> Slide:
    """A track from 0 to 1. `filled` shades it further than the knob, as a timeline wants."""
    parts = ("frame_bg", "frame_bg_hovered", "frame_bg_active", "slider_grab", "slider_grab_active")
    for part in parts:
        imgui.push_style_color(getattr(imgui.Col_, part), colour("panel", 0))
    imgui.set_next_item_width(max(width, px(30)))
    fraction = min(max(fraction, 0.0), 1.0)
    flags = imgui.SliderFlags_.no_input | imgui.SliderFlags_.no_round_to_format
    changed, fraction = imgui.slider_float(f"###{name}", fraction, 0.0, 1.0, "", flags)
    imgui.pop_style_color(len(parts))
    held, lit = imgui.is_item_active(), imgui.is_item_hovered() or imgui.is_item_active()
    x, y, width, height = note_place(name, tip)
    pen, middle, left, span = (
        imgui.get_window_draw_list(),
        y + height / 2,
        x + px(9),
        width - px(18),
    )
    for reach, role in ((1.0, "control"), (filled or 0.0, "solid"), (fraction, "accent")):
        pen.add_rect_filled(
            (left, middle - px(2)), (left + span * reach, middle + px(2)), packed(role), px(2)
        )
    pen.add_circle_filled((left + span * fraction, middle), px(8 if lit else 6.5), packed("accent"))
    focus.stop(name, "slider")
    steps, end = focus.slider_keys()
    if steps:
        return Slide(name, None, steps, held)
    return Slide(name, fraction if changed else end, 0, held)


def row_label(words: str, tip: str = "") -> float:
    """Start a row of the panel. Returns the width left for its control."""
    left = imgui.get_cursor_pos_x()
    if text_width(words) > px(_LABEL):
        text(words, wrap=True, tip=tip)
        words = ""
    imgui.align_text_to_frame_padding()
    text(words, tip=tip)
    imgui.same_line(left + px(_LABEL + 2))
    return room()


def tick_box(name: str, words: str, on: bool, tip: str) -> bool | None:
    """With its label after it, to stand beside others."""
    clicked, _ = imgui.checkbox(f"{printable(words)}###{name}", on)
    note_place(name, tip)
    return not on if focus.stop(name) or clicked else None


def switch_row(name: str, words: str, on: bool, tip: str) -> bool | None:
    row_label(words, tip)
    clicked, _ = imgui.checkbox(f"###{name}", on)
    note_place(name)
    return not on if focus.stop(name) or clicked else None
