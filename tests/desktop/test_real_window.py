"""The real window under Xvfb, worked by xdotool. It has a process to itself, as it would in use."""

import ctypes
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def settings_of_our_own(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


def test_a_visit_to_the_gallery_the_projectile_and_the_sandbox(opengl, missing):
    under_xvfb("visit", "1280x720", missing)


def test_a_lesson_fills_the_screen_and_answers_a_clicker(opengl, missing):
    under_xvfb("teach", "1920x1080", missing)


def test_at_150_percent_it_fits_the_screen_and_keys_mean_what_the_layout_says(opengl, missing):
    under_xvfb("abroad", "1920x1080", missing)


def under_xvfb(job, size, missing):
    if absent := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        missing(f"{' and '.join(absent)} must be installed")
    read_end, write_end = os.pipe()
    command = [
        "Xvfb",
        "-displayfd",
        str(write_end),
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, pass_fds=[write_end], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(write_end)
            with os.fdopen(read_end) as pipe:
                environment = os.environ | {"DISPLAY": f":{pipe.readline().strip()}"}
            environment.pop("WAYLAND_DISPLAY", None)
            done = subprocess.run(
                [sys.executable, __file__, job],
                env=environment,
                capture_output=True,
                text=True,
                timeout=400,
            )
        finally:
            server.terminate()
    assert done.returncode == 0 and "visited" in done.stdout, done.stderr


def visit():
    from imgui_bundle import imgui

    from chalklab.desktop import layout
    from chalklab.launcher.window import open_window

    window, app = open_window()

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting. {app.shell.toast}"
            window.frame(app)

    def frames(count):
        for _ in range(count):
            window.frame(app)

    def xdo(*words):
        subprocess.run(["xdotool", *map(str, words)], check=True)
        frames(4)

    def move(place, along=0.5):
        if isinstance(place, str):
            x, y, width, height = layout.places[place]
            x, y = x + along * width, y + height / 2
        else:
            x, y = app.view.viewport.camera.to_screen(place) + window.front_end.places.stage[:2]
        xdo("mousemove", round(x), round(y))
        until(lambda: tuple(imgui.get_io().mouse_pos) == (round(x), round(y)))

    def click(place, button=1, along=0.5):
        move(place, along)
        xdo("mousedown", button)
        xdo("mouseup", button)

    def frame():
        return app.view and app.view.player.frame

    def open_card(words, scene):
        click("search")
        xdo("key", "ctrl+a")
        xdo("type", words)
        until(lambda: app.gallery.search == words)
        frames(2)
        click(f"card {scene}")
        until(frame)
        frames(3)
        assert frame().scene.id == scene

    frames(3)
    open_card("cannon", "projectile")
    click("param speed")
    xdo("type", "90 km/h")
    xdo("key", "Return")
    until(lambda: frame().scene.speed == 25)
    xdo("key", "space")
    assert not app.view.player.playing
    click("action fire")
    until(lambda: frame().finished)
    landed = frame().readouts
    assert landed["x"] == pytest.approx(chalklab.run("projectile", speed=25).final["x"])
    click("timeline", along=0.5)
    until(lambda: not frame().finished)
    then = frame().readouts
    assert then["time"] == pytest.approx(landed["time"] / 2, rel=0.05)
    assert then["y"] == pytest.approx(
        chalklab.run("projectile", speed=25, until=then["time"]).final["y"]
    )

    xdo("key", "Escape")
    until(lambda: app.view is None)
    open_card("pour", "sandbox")

    def counts():
        return tuple(frame().readouts[f"{thing}_count"] for thing in ("ball", "rope", "obstacle"))

    move((8, 8))
    xdo("key", "BackSpace")
    xdo("key", "Return")
    until(lambda: counts() == (0, 0, 0))
    click((5, 4), button=3)
    click((11, 4), button=3)
    for number, x in enumerate((1, 3, 14, 8, 15.5), start=1):
        move((x, 1.5))
        xdo("key", number)
    until(lambda: counts() == (0, 1, 5))
    assert [o.size for o in frame().scene.obstacles] == [
        (0.5, 0.5),
        (1, 1),
        (2, 2),
        (3, 0.3),
        (0.3, 3),
    ]
    assert frame().scene.obstacles[2].position == pytest.approx((14, 1.5), abs=0.05)
    assert frame().scene.ropes[0].end == pytest.approx((11, 4), abs=0.05)
    move((7, 7))
    xdo("mousedown", 1)
    until(lambda: counts()[0] > 40)
    xdo("mouseup", 1)
    start = frame().readouts["time"]
    until(lambda: frame().readouts["time"] > start + 0.5)
    poured = counts()[0]
    until(lambda: frame().readouts["time"] > start + 1)
    assert counts() == (poured, 1, 5)
    xdo("key", "BackSpace")
    until(lambda: counts() == (0, 0, 5))
    xdo("key", "Return")
    until(lambda: counts() == (0, 0, 0))
    window.close()
    print("visited")


def teach():
    from imgui_bundle import imgui

    from chalklab.classroom.lessons import load_lesson
    from chalklab.launcher.window import open_window

    lesson = load_lesson(Path(__file__).parents[2] / "examples/projectile-lesson.toml")
    window, app = open_window(lesson)

    def after(words, condition):
        subprocess.run(["xdotool", *words.split()], check=True)
        deadline = time.monotonic() + 60
        while window.frame(app) or not condition():
            assert time.monotonic() < deadline, f"gave up waiting after {words}"

    after("mousemove 400 400", lambda: tuple(imgui.get_io().display_size) == (1920, 1080))
    assert not app.view.player.playing
    after("key Next", lambda: not app.view.hidden and app.view.player.frame.finished)
    after("key Next", lambda: app.lesson.index == 1)
    after("key Prior", lambda: app.lesson.index == 0)
    after("key F11", lambda: tuple(imgui.get_io().display_size) == (1280, 720))
    after("key F11", lambda: tuple(imgui.get_io().display_size) == (1920, 1080))
    after("key Escape", lambda: tuple(imgui.get_io().display_size) == (1280, 720))
    assert window.is_open
    window.close()
    print("visited")


#: X's codes for places on the keyboard, and the key that each must be taken for in a layout.
LAYOUTS = {
    "us": {"ctrl+21": "Ctrl =", "60": ".", "shift+61": "?", "29": "Y", "82": "-", "86": "="},
    "de": {"ctrl+35": "Ctrl =", "ctrl+61": "Ctrl -", "shift+20": "?", "ctrl+29": "Ctrl Z",
           "20": None, "ctrl+82": "Ctrl -"},
    "es": {"ctrl+35": "Ctrl =", "ctrl+61": "Ctrl -", "shift+20": "?", "60": ".", "21": None},
    "fr": {"shift+59": ".", "58": ",", "shift+58": "?", "24": "A", "47": "M", "ctrl+25": "Ctrl Z",
           "ctrl+15": "Ctrl -", "ctrl+21": "Ctrl =", "shift+15": "6", "10": "1", "60": None},
    "ru": {"27": "R", "ctrl+39": "Ctrl S", "61": "."},
}  # fmt: skip


def scale_the_desktop(dots_per_inch):
    """As `xrdb` would: 23 is the root window's RESOURCE_MANAGER, and 31 is STRING."""
    x11, setting = ctypes.CDLL("libX11.so.6"), f"Xft.dpi: {dots_per_inch}\n".encode()
    x11.XOpenDisplay.restype, x11.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    root, name, kind = map(ctypes.c_ulong, (x11.XDefaultRootWindow(display), 23, 31))
    x11.XChangeProperty(display, root, name, kind, 8, 0, setting, len(setting))
    x11.XCloseDisplay(display)


def abroad():
    from imgui_bundle import imgui

    from chalklab.desktop.window import Window
    from chalklab.presenter.intents import Key
    from chalklab.presenter.screen import ROOT, Screen
    from chalklab.presenter.widgets import Group

    heard = []

    class Listener:
        def update(self, intents, elapsed):
            heard.extend("Ctrl " * k.control + k.name for k in intents if isinstance(k, Key))
            return Screen((Group(ROOT, "scene", ()),))

    scale_the_desktop(144)
    for layout, meanings in LAYOUTS.items():
        subprocess.run(["xdotool", "mousemove", "600", "400", "key", "shift"], check=True)
        subprocess.run(["setxkbmap", layout], check=True)
        window = Window()
        window.frame(Listener())
        assert tuple(imgui.get_io().display_size) == (1728, 972)
        window._glfw.set_window_size(window._handle, 800, 480)  # Which is drawn sooner.
        subprocess.run(["xdotool", "key", *meanings, "F8"], check=True)
        deadline = time.monotonic() + 60
        while "F8" not in heard and time.monotonic() < deadline:
            window.frame(Listener())
        assert heard == [*filter(None, meanings.values()), "F8"], (layout, heard)
        heard.clear()
        window.close()
    print("visited")


if __name__ == "__main__":
    import chalklab

    {"visit": visit, "teach": teach, "abroad": abroad}[sys.argv[1]]()
