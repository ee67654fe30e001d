"""Fonts, sizes and colours. Sizes are given in points, and `px` scales them for the screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui, implot

from chalklab.drawing.colours import DARK, Theme

TEXT_SIZE = 16.0
ICONS = {
    "play": "\uf04b", "pause": "\uf04c", "step": "\uf051", "reset": "\uf048", "back": "\uf060",
    "open": "\uf07c", "save": "\uf0c7", "export": "\uf56e", "help": "\uf059", "theme": "\uf042",
    "fit": "\uf065", "show": "\uf06e", "down": "\uf0d7", "right": "\uf0da",
    "folder": "\uf07b", "file": "\uf15b", "tools": "\uf546", "tick": "\uf00c",
    "forward": "\uf061", "share": "\uf1e0", "table": "\uf0ce", "zoom in": "\uf00e",
    "zoom out": "\uf010", "move left": "\uf060", "move right": "\uf061", "move up": "\uf062",
    "move down": "\uf063",
}  # fmt: skip


@dataclass
class _Look:
    """Like ImGui's own context, there is one of these for the process."""

    theme: Theme = DARK
    scale: float = 0.0
    bold: Any = None


look = _Look()


def px(points: float) -> float:
    return round(points * look.scale)


def colour(role: str, opacity: float = 1.0) -> imgui.ImVec4:
    return imgui.ImVec4(*look.theme.colour(role, opacity))


def packed(role: str, opacity: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32(colour(role, opacity))


@contextmanager
def scaled(scale: float) -> Iterator[None]:
    """For whole regions that are drawn at another size than the rest of the frame."""
    usual = look.scale
    apply(look.theme, scale)
    try:
        yield
    finally:
        apply(look.theme, usual)


def apply(theme: Theme, scale: float) -> None:
    if (look.theme, look.scale) == (theme, scale):
        return
    look.theme, look.scale = theme, scale
    style, pair = imgui.get_style(), lambda x, y: imgui.ImVec2(px(x), px(y))
    style.font_size_base, style.font_scale_main = TEXT_SIZE, scale
    style.window_padding, style.frame_padding = pair(12, 10), pair(8, 3)
    style.item_spacing, style.cell_padding = pair(7, 4), pair(3, 1)
    style.frame_rounding = style.grab_rounding = style.child_rounding = px(5)
    style.popup_rounding = style.window_rounding = px(7)
    style.window_border_size, style.scrollbar_size, style.grab_min_size = 0, px(11), px(14)
    style.window_min_size = imgui.ImVec2(1, 1)
    style.hover_delay_normal = 0.35

    roles = {
        "text": "text", "muted": "text_disabled", "panel": "window_bg popup_bg",
        "control": "frame_bg button border separator header",
        "hover": "frame_bg_hovered frame_bg_active button_hovered button_active header_hovered "
        "header_active scrollbar_grab",
        "solid": "scrollbar_grab_hovered scrollbar_grab_active",
        "accent": "check_mark text_link nav_cursor",
    }  # fmt: skip
    for role, names in roles.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), colour(role))
    style.set_color_(imgui.Col_.checkbox_selected_bg, colour("control"))
    style.set_color_(imgui.Col_.input_text_cursor, colour("text"))
    style.set_color_(imgui.Col_.scrollbar_bg, colour("panel", 0))
    style.set_color_(imgui.Col_.text_selected_bg, colour("accent", 0.4))
    style.set_color_(imgui.Col_.modal_window_dim_bg, colour("background", 0.7))

    plots = implot.get_style()
    plots.plot_padding, plots.label_padding = pair(4, 4), pair(4, 2)
    plots.legend_padding, plots.legend_inner_padding = pair(4, 1), pair(2, 0)
    plots.plot_min_size, plots.plot_border_size = imgui.ImVec2(1, 1), 0
    plots.minor_alpha = 0.8
    for name, role, opacity in (
        ("frame_bg", "panel", 0), ("plot_bg", "background", 1), ("axis_text", "muted", 1),
        ("axis_grid", "control", 1), ("axis_tick", "panel", 0), ("legend_bg", "panel", 0.8),
        ("legend_border", "panel", 0), ("legend_text", "text", 1), ("inlay_text", "muted", 1),
    ):  # fmt: skip
        plots.set_color_(getattr(implot.Col_, name), colour(role, opacity))
