"""The real keyboard, passed to Dear ImGui by what each key means in the user's layout.

GLFW and ImGui name a key for its place on a US keyboard, where a German one has `+` at `]`, and a
French one `.` at Shift and `,`. `web/page/key_names.ts` has the page's rules for the same.
"""

import re
from typing import Any

from imgui_bundle import imgui

from chalklab.desktop.inputs import KEYS

_SIGNS = {"+": "=", "=": "=", "-": "-", ".": ".", ",": ",", "?": "?"}


def name_of(place: str, label: str, typed: str) -> str | None:
    """Our name for a key that writes something.

    Its `place` is what a US keyboard has there, and its `label` what it writes with no Shift. With
    Ctrl held, nothing is `typed`.

    >>> name_of("]", "+", ""), name_of(",", ";", "."), name_of("R", "к", "к")
    ('=', '.', 'R')
    """
    if typed.isascii() and typed.isdigit():
        return typed
    if sign := _SIGNS.get(typed) or _SIGNS.get(label):
        return sign
    if label.isascii() and label.isalpha():
        return label.upper()
    # The French have other signs on the digits' keys, and Russians other letters on the letters'.
    is_foreign = not (label and label.isascii())
    return place if place.isdigit() or (place.isalpha() and is_foreign) else None


class Keyboard:
    def __init__(self, glfw: Any, window: Any) -> None:
        """It takes over from ImGui's own callbacks, so make it after those are in place."""
        self._glfw, self._window = glfw, window
        #: The keys that are the same in every layout.
        self._fixed = {
            getattr(glfw, "KEY_" + re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper()): key
            for name, key in KEYS.items()
            if len(name) > 1
        } | {
            glfw.KEY_INSERT: imgui.Key.insert,
            glfw.KEY_KP_ENTER: imgui.Key.keypad_enter,
            glfw.KEY_KP_ADD: KEYS["="],
            glfw.KEY_KP_SUBTRACT: KEYS["-"],
            **{glfw.KEY_KP_0 + digit: KEYS[str(digit)] for digit in range(10)},
        }
        #: A key that has gone down, until it is known what it types: its code and scan code.
        self._waiting: tuple[int, int] | None = None
        #: What each key that is down was taken for, since Shift may be let go before it is.
        self._held: dict[int, imgui.Key] = {}
        glfw.set_key_callback(window, self._on_key)
        glfw.set_char_callback(window, self._on_character)

    def flush(self, typed: str = "") -> None:
        """Pass on the key that is waiting. Call it after each poll of the events."""
        if self._waiting:
            (code, scan), self._waiting = self._waiting, None
            place = chr(code) if 32 < code < 127 else ""
            label = self._glfw.get_key_name(code, scan) if place else ""
            if name := name_of(place, label or "", typed):
                self._press(scan, KEYS[name])

    def _on_key(self, _window: Any, code: int, scan: int, action: int, _modifiers: int) -> None:
        self.flush()
        glfw, io = self._glfw, imgui.get_io()
        for modifier, name in (
            (imgui.Key.mod_ctrl, "CONTROL"), (imgui.Key.mod_shift, "SHIFT"),
            (imgui.Key.mod_alt, "ALT"), (imgui.Key.mod_super, "SUPER"),
        ):  # fmt: skip
            sides = (getattr(glfw, f"KEY_{side}_{name}") for side in ("LEFT", "RIGHT"))
            io.add_key_event(modifier, any(glfw.get_key(self._window, side) for side in sides))
        if action == glfw.RELEASE and scan in self._held:
            io.add_key_event(self._held.pop(scan), False)
        elif action == glfw.PRESS and code in self._fixed:
            self._press(scan, self._fixed[code])
        elif action == glfw.PRESS:
            self._waiting = code, scan

    def _on_character(self, _window: Any, code: int) -> None:
        self.flush(chr(code))
        imgui.get_io().add_input_character(code)

    def _press(self, scan: int, key: imgui.Key) -> None:
        self._held[scan] = key
        imgui.get_io().add_key_event(key, True)
