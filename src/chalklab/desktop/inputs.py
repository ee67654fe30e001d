"""The mouse and keyboard in one frame, as intents."""

import string

from imgui_bundle import imgui

from chalklab.desktop import focus
from chalklab.drawing.camera import Point
from chalklab.presenter.intents import Key, Pointer

KEYS = {
    **{letter: getattr(imgui.Key, letter.lower()) for letter in string.ascii_uppercase},
    **{digit: getattr(imgui.Key, f"_{digit}") for digit in string.digits},
    "Space": imgui.Key.space, "Enter": imgui.Key.enter, "Backspace": imgui.Key.backspace,
    "Delete": imgui.Key.delete, "Escape": imgui.Key.escape, "Home": imgui.Key.home,
    "Left": imgui.Key.left_arrow, "Right": imgui.Key.right_arrow, "Up": imgui.Key.up_arrow,
    "Down": imgui.Key.down_arrow, ".": imgui.Key.period, ",": imgui.Key.comma,
    "=": imgui.Key.equal, "-": imgui.Key.minus, "F1": imgui.Key.f1,
    "PageUp": imgui.Key.page_up, "PageDown": imgui.Key.page_down, "F5": imgui.Key.f5,
    "F2": imgui.Key.f2, "F4": imgui.Key.f4, "F11": imgui.Key.f11, "Tab": imgui.Key.tab,
    "End": imgui.Key.end, "F6": imgui.Key.f6, "F7": imgui.Key.f7, "F8": imgui.Key.f8,
    "?": imgui.Key.slash,
}  # fmt: skip
_REPEATING = (".", ",", "Left", "Right", "Up", "Down")
#: What a control that has the keyboard answers to, and what even a box of text has no use for.
_OF_A_CONTROL = {"Space", "Enter", "Escape", "Home", "End", "Left", "Right", "Up", "Down"}
_NEVER_TYPED = {"Tab", "PageUp", "PageDown", "F1", "F2", "F4", "F5", "F6", "F7", "F8", "F11"}
BUTTONS = ("left", "right", "middle")


def keys() -> list[Key]:
    """Those pressed in this frame, less what a widget has a use for."""
    io, wanted = imgui.get_io(), [*KEYS.items(), ("Enter", imgui.Key.keypad_enter)]
    if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        wanted = [("F11", KEYS["F11"])]
    elif io.want_text_input:
        wanted = [(name, key) for name, key in wanted if name in _NEVER_TYPED]
    elif focus.has_keys():
        wanted = [(name, key) for name, key in wanted if name not in _OF_A_CONTROL]
    pressed = [name for name, key in wanted if imgui.is_key_pressed(key, name in _REPEATING)]
    # On a Mac, ImGui reports Cmd as Ctrl, and Ctrl as Super. Either will do.
    control = io.key_ctrl or (io.key_super and io.config_mac_osx_behaviors)
    return [Key(name, io.key_shift, control) for name in pressed]


def pointer(corner: Point, scale: float) -> Pointer:
    """From the stage's `corner` in pixels, at `scale` pixels to the point."""
    io = imgui.get_io()
    at = (io.mouse_pos.x - corner[0]) / scale, (io.mouse_pos.y - corner[1]) / scale
    return Pointer(
        at if imgui.is_mouse_pos_valid() else None,
        free=not io.want_capture_mouse,
        down=tuple(name for number, name in enumerate(BUTTONS) if imgui.is_mouse_down(number)),
        pressed=tuple(name for n, name in enumerate(BUTTONS) if imgui.is_mouse_clicked(n)),
        wheel=io.mouse_wheel,
        shift=io.key_shift,
    )


def copy(text: str) -> None:
    """Put text on the clipboard."""
    imgui.set_clipboard_text(text)


def show_hand() -> None:
    imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
