"""What differs on other screens, drivers and keyboards, with stand-ins for those we cannot run."""

from types import SimpleNamespace

import pytest
from imgui_bundle import imgui

from chalklab.desktop import window as real_window
from chalklab.desktop.sizes import first_place
from chalklab.drawing.camera import Rect
from chalklab.errors import UnavailableError
from chalklab.render import context


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2, 3])
@pytest.mark.parametrize(
    "area", [(0, 0, 1920, 1040), (0, 25, 1366, 703), (-1024, 0, 1024, 560), (70, 0, 3770, 2160)]
)
def test_the_first_window_and_its_frame_are_inside_the_work_area(scale, area):
    wanted, edge, title = (int(1280 * scale), int(720 * scale)), int(8 * scale), int(31 * scale)
    x, y, width, height = first_place(wanted, Rect(*area), (edge, title, edge, edge))
    assert area[0] <= x - edge and x + width + edge <= area[0] + area[2]
    assert area[1] <= y - title and y + height + edge <= area[1] + area[3]
    assert width >= min(wanted[0], 0.85 * area[2]) and height >= min(wanted[1], 0.7 * area[3])


@pytest.mark.parametrize(("newest", "given"), [(460, 410), (410, 410), (330, 330)])
def test_a_driver_that_gives_just_what_is_asked_for_is_asked_for_4_1(monkeypatch, newest, given):
    def create_context(require, **_):
        if require > newest:
            raise Exception("cannot create context")
        return SimpleNamespace(version_code=require, release=lambda: None)

    monkeypatch.setattr("moderngl.create_context", create_context)
    with context.offscreen_context() as made:
        assert made.version_code == given

    hints = {}
    glfw = SimpleNamespace(
        CONTEXT_VERSION_MAJOR=100,
        CONTEXT_VERSION_MINOR=10,
        window_hint=lambda worth, digit: hints.update({worth: worth * digit}),
        create_window=lambda *_: sum(hints.values()) * (sum(hints.values()) <= newest),
    )
    assert real_window._create(glfw) == given


@pytest.mark.parametrize("modifier", [imgui.Key.mod_super, imgui.Key.mod_ctrl])
def test_on_a_mac_cmd_and_ctrl_both_serve(window, modifier):
    with window("pendulum", size=(800, 480)) as hand:
        io = imgui.get_io()
        io.config_mac_osx_behaviors = True
        io.add_key_event(modifier, True)
        hand.key("=")
        assert hand.app.shell.text_zoom > 1


def test_wayland_alone_is_told_of_xwayland_and_of_the_site(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr(real_window, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(real_window, "_glfw", lambda: SimpleNamespace(init=lambda: False))
    with pytest.raises(UnavailableError, match=r"needs XWayland.*`chalklab web`"):
        real_window.Window()
