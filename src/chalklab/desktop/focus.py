"""Which control the keyboard is on. Dear ImGui's own way cannot Tab from one region to another."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from imgui_bundle import imgui

from chalklab.desktop.style import packed, px
from chalklab.drawing.camera import Rect

#: A "row" of a list is reached by arrows, and passed over by Tab. Text of several "lines" keeps
#: all four arrows.
Kind = Literal["button", "row", "slider", "text", "lines"]

_FIRST_REGION = "panel"
_ARROWS = {
    imgui.Key.left_arrow: (-1, 0), imgui.Key.right_arrow: (1, 0),
    imgui.Key.up_arrow: (0, -1), imgui.Key.down_arrow: (0, 1),
}  # fmt: skip
_PRESSES = (imgui.Key.space, imgui.Key.enter, imgui.Key.keypad_enter)


class Stop(NamedTuple):
    """A control. Its `layer` is the menu or dialog that it is in, or 0."""

    id: int
    name: str
    kind: Kind
    window: str
    layer: int
    rect: Rect


@dataclass
class _Focus:
    #: The controls that have been drawn in this frame.
    stops: list[Stop] = field(default_factory=list)
    #: Where the keyboard is in each layer, and that control's place in the order.
    held: dict[int, tuple[Stop, int]] = field(default_factory=dict)
    layer: int = 0
    #: From Tab, until a click or Esc.
    engaged: bool = False
    #: Whether this frame's Space, Enter, arrows and Esc are ours.
    has_keys: bool = False
    pressed: bool = False
    arrived: bool = False
    claimed: int = 0
    scroll: int = 0


_focus = _Focus()


def reset() -> None:
    vars(_focus).update(vars(_Focus()))
    imgui.get_current_context().config_nav_enable_tabbing = False


def current() -> Stop | None:
    held = _focus.held.get(_focus.layer)
    return held[0] if held and _focus.engaged else None


def has_keys() -> bool:
    return _focus.has_keys


def new_frame() -> None:
    """Act on this frame's keys, among the controls of the last."""
    drawn, _focus.stops = _focus.stops, []
    layers = list(dict.fromkeys([0, *(stop.layer for stop in drawn)]))
    opened = layers[-1] != _focus.layer and _focus.layer in layers
    _focus.held = {layer: held for layer, held in _focus.held.items() if layer in layers}
    _focus.layer, _focus.arrived, _focus.scroll = layers[-1], False, 0
    stops = [stop for stop in drawn if stop.layer == _focus.layer]
    stops.sort(key=lambda stop: stop.window != _FIRST_REGION)
    if any(imgui.is_mouse_clicked(button) for button in range(3)):
        _focus.engaged, _focus.held = False, {}
    at = _position(stops, opened)
    _focus.has_keys = _focus.engaged
    _focus.pressed = any(imgui.is_key_pressed(key, False) for key in _PRESSES)
    if imgui.is_key_pressed(imgui.Key.escape, False) and not _focus.layer:
        _focus.engaged, _focus.held = False, {}
    elif (to := _asked_for(stops, at)) is not None:
        if imgui.get_io().want_text_input:
            imgui.internal.clear_active_id()
        _focus.engaged = _focus.has_keys = _focus.arrived = True
        _focus.held[_focus.layer] = stops[to], to


def _position(stops: list[Stop], opened: bool) -> int | None:
    """Find the control again, since others may have come or gone."""
    ids, held = [stop.id for stop in stops], _focus.held.pop(_focus.layer, None)
    claimed, _focus.claimed = _focus.claimed, 0
    typing = [n for n, stop in enumerate(stops) if stop.id == imgui.internal.get_active_id()]
    at = None
    if typing and stops[typing[0]].kind in ("text", "lines"):
        at = typing[0]
    elif _focus.engaged and (claimed in ids or opened):
        at, _focus.arrived = ids.index(claimed) if claimed in ids else 0, True
    elif _focus.engaged and held and held[0].id in ids:
        at = ids.index(held[0].id)
    elif _focus.engaged and held and any(stop.window == held[0].window for stop in stops):
        at = min(held[1], len(stops) - 1)
    if at is None:
        _focus.engaged = False
    else:
        _focus.held[_focus.layer] = stops[at], at
    return at


def _asked_for(stops: list[Stop], at: int | None) -> int | None:
    io = imgui.get_io()
    if imgui.is_key_pressed(imgui.Key.tab) and not (io.key_ctrl or io.key_alt):
        way = -1 if io.key_shift else 1
        start = at if at is not None else -1 if way > 0 else 0
        order = ((start + way * n) % len(stops) for n in range(1, len(stops) + 1))
        return next((n for n in order if stops[n].kind != "row"), None)
    arrow = next((way for key, way in _ARROWS.items() if imgui.is_key_pressed(key)), None)
    if not arrow or at is None:
        return 0 if arrow and _focus.layer and stops else None
    if stops[at].kind in ("slider", "lines") or (stops[at].kind == "text" and arrow[0]):
        return None
    to = _neighbour(stops, stops[at], *arrow)
    _focus.scroll = arrow[1] if to is None else 0
    return to


def _neighbour(stops: list[Stop], here: Stop, right: int, down: int) -> int | None:
    """The nearest control that way, in the same region."""
    found = []
    for index, stop in enumerate(stops):
        dx, dy = stop.rect.x - here.rect.x, stop.rect.y - here.rect.y
        if stop.window == here.window and (dy * down > 2 or (dx * right > 2 and abs(dy) <= 2)):
            found.append((abs(dy), abs(dx), index))
    return min(found)[2] if found else None


def stop(name: str, kind: Kind = "button", claim: bool = False) -> bool:
    """Let the keyboard reach the last widget. Returns whether it pressed it.

    With `claim`, the keyboard comes here if it is in use.
    """
    window, low, size = (
        imgui.internal.get_current_window(),
        imgui.get_item_rect_min(),
        imgui.get_item_rect_size(),
    )
    root, identity = window.root_window, imgui.get_item_id()
    layer = root.id_ if root.flags & imgui.WindowFlags_.popup else 0
    rect = Rect(low.x, low.y, size.x, size.y)
    _focus.stops.append(Stop(identity, name, kind, window.name, layer, rect))
    _focus.claimed = identity if claim else _focus.claimed
    if not is_here():
        return False
    _show(rect)
    pressed, _focus.pressed = _focus.pressed, False
    if kind in ("text", "lines"):
        idle = not (imgui.is_item_active() or imgui.is_item_deactivated())
        if _focus.arrived or (pressed and idle):
            imgui.set_keyboard_focus_here(-1)
    return pressed


def is_here() -> bool:
    held = current()
    return held is not None and held.id == imgui.get_item_id()


def _show(rect: Rect) -> None:
    gap, pen = px(2), imgui.get_window_draw_list()
    low, high = (
        (rect.x - gap, rect.y - gap),
        (rect.x + rect.width + gap, rect.y + rect.height + gap),
    )
    pen.add_rect(low, high, packed("text"), px(6), px(2))
    top, height = imgui.get_window_pos().y, imgui.get_window_height()
    if _focus.arrived and not top + px(8) <= rect.y <= top + height - rect.height - px(8):
        imgui.set_scroll_from_pos_y(rect.y + rect.height / 2 - top)
    elif _focus.scroll:  # Past the last control there may be more to read.
        imgui.set_scroll_y(imgui.get_scroll_y() + _focus.scroll * px(48))


def slider_keys() -> tuple[int, float | None]:
    """For the last widget: how many steps the arrows ask for, and any end that is asked for."""
    if not is_here() or _focus.arrived:
        return 0, None
    steps = sum(right - down for key, (right, down) in _ARROWS.items() if imgui.is_key_pressed(key))
    ends = {imgui.Key.home: 0.0, imgui.Key.end: 1.0}
    end = next((to for key, to in ends.items() if imgui.is_key_pressed(key, False)), None)
    return steps * (10 if imgui.get_io().key_shift else 1), end
