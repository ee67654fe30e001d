"""The real window, and the loop that runs the app in it."""

import ctypes
import os
import sys
import time
import warnings
from typing import Any

import moderngl

from chalklab.desktop.front_end import FrontEnd
from chalklab.desktop.keyboard import Keyboard
from chalklab.desktop.sizes import FIRST_SIZE, LEAST_SIZE, first_place
from chalklab.drawing.camera import Point, Rect
from chalklab.errors import UnavailableError
from chalklab.presenter.screen import Presenting
from chalklab.render.context import OPENGL_ADVICE, OPENGL_VERSIONS, Target
from chalklab.text.messages import tr

_FRAME_SECONDS = 1 / 60
_EXAMPLE = "chalklab run projectile speed=25 angle=35 --until landing -o throw.csv"


def _refusal(*reasons: str) -> UnavailableError:
    advice = tr("Scenes also run with no window:\n\n    {command}", command=_EXAMPLE)
    site = tr("`chalklab web` shows the same scenes in a browser.")
    return UnavailableError(" ".join([*reasons, site, advice]))


def _glfw() -> Any:
    # Only after imgui_bundle has been loaded, so that both use the same GLFW library.
    import glfw

    return glfw


def display_problem() -> str | None:
    if sys.platform == "linux" and not (
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        return tr("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    with warnings.catch_warnings(record=True) as reports:
        warnings.simplefilter("always")
        if _glfw().init():
            return None
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return tr("on Wayland it needs XWayland, which is not running (DISPLAY is not set)")
    reason = reports[-1].message if reports else tr("no reason given")
    return tr("the display cannot be reached ({reason})", reason=reason)


class Window:
    def __init__(self) -> None:
        if problem := display_problem():
            raise _refusal(tr("Cannot open a window: {problem}.", problem=problem))
        glfw = self._glfw = _glfw()
        glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
        glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
        glfw.window_hint(glfw.SCALE_TO_MONITOR, True)
        # A projector keeps its picture while the teacher works on another screen.
        glfw.window_hint(glfw.AUTO_ICONIFY, False)
        glfw.window_hint(glfw.VISIBLE, False)
        self._handle = _create(glfw)
        if not self._handle:
            glfw.terminate()
            raise _refusal(tr("Cannot open a window: OpenGL 3.3 is missing."), tr(OPENGL_ADVICE))
        _fit_to_screen(glfw, self._handle)
        glfw.show_window(self._handle)
        glfw.make_context_current(self._handle)
        glfw.swap_interval(1)
        self._context = _attach(glfw)
        address = ctypes.cast(self._handle, ctypes.c_void_p).value
        self.front_end = FrontEnd(self._context, address)
        glfw.set_drop_callback(self._handle, lambda _, paths: self.front_end.drop(paths[0]))
        self._keyboard = Keyboard(glfw, self._handle)
        self._last = time.perf_counter()
        #: While it fills a screen, the place and size to go back to.
        self._windowed: tuple[int, ...] | None = None

    @property
    def is_open(self) -> bool:
        return not (self.front_end.closing or self._glfw.window_should_close(self._handle))

    def frame(self, presenter: Presenting) -> None:
        glfw = self._glfw
        # Where the screen does not pace us, a pause spares the processor.
        time.sleep(max(0.0, self._last + 0.9 * _FRAME_SECONDS - time.perf_counter()))
        if self.front_end.mirror.look.full_screen != (self._windowed is not None):
            self._switch_full_screen()
        glfw.poll_events()
        self._keyboard.flush()
        now = time.perf_counter()
        elapsed, self._last = now - self._last, now
        pixels, size = glfw.get_framebuffer_size(self._handle), glfw.get_window_size(self._handle)
        if min(*pixels, *size) > 0:
            density = glfw.get_window_content_scale(self._handle)[0] * size[0] / pixels[0]
            target = Target(self._context.screen, pixels)
            self.front_end.frame(presenter, target, elapsed, size, density)
            glfw.swap_buffers(self._handle)

    def _switch_full_screen(self) -> None:
        """It fills the screen that the window is on, which may be a projector."""
        glfw, handle = self._glfw, self._handle
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Wayland does not say where a window is.
            if self._windowed:
                glfw.set_window_monitor(handle, None, *self._windowed, glfw.DONT_CARE)
                self._windowed = None
            else:
                self._windowed = (*glfw.get_window_pos(handle), *glfw.get_window_size(handle))
                x, y, width, height = self._windowed
                if monitor := _monitor_at(glfw, (x + width / 2, y + height / 2)):
                    mode = glfw.get_video_mode(monitor)
                    glfw.set_window_monitor(handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
        glfw.swap_interval(1)

    def run(self, presenter: Presenting) -> None:
        try:
            while self.is_open:
                self.frame(presenter)
        finally:
            self.close()

    def close(self) -> None:
        self.front_end.close()
        self._glfw.terminate()


def _create(glfw: Any) -> Any:
    """A window with the best OpenGL that we can use, or else a null handle."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for major, minor in OPENGL_VERSIONS:
            glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, major)
            glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, minor)
            if handle := glfw.create_window(*FIRST_SIZE, "chalklab", None, None):
                break
    return handle


def _fit_to_screen(glfw: Any, handle: Any) -> None:
    """GLFW enlarges a new window by the desktop's scale, whether or not there is room."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Wayland does not say where a window is.
        width, height = glfw.get_window_size(handle)
        monitor = _monitor_at(glfw, glfw.get_window_pos(handle))
        area = Rect(*glfw.get_monitor_workarea(monitor)) if monitor else Rect(0, 0, 0, 0)
        if area.width and area.height:
            frame = glfw.get_window_frame_size(handle)
            x, y, width, height = first_place((width, height), area, frame)
            glfw.set_window_size(handle, width, height)
            glfw.set_window_pos(handle, x, y)
    least = min(LEAST_SIZE[0], width), min(LEAST_SIZE[1], height)
    glfw.set_window_size_limits(handle, *least, glfw.DONT_CARE, glfw.DONT_CARE)


def _monitor_at(glfw: Any, point: Point) -> Any:
    for monitor in glfw.get_monitors():
        if Rect(*glfw.get_monitor_pos(monitor), *glfw.get_video_mode(monitor).size).contains(point):
            return monitor
    return glfw.get_primary_monitor()


def _attach(glfw: Any) -> Any:
    """Through GLFW's own loader, which is right on X11 and Wayland alike."""

    class Loader:
        def load_opengl_function(self, name: str) -> int:
            return glfw.get_proc_address(name) or 0

        def __enter__(self) -> None: ...
        def __exit__(self, *_: object) -> None: ...
        def release(self) -> None: ...

    moderngl.init_context(Loader())
    return moderngl.get_context()
