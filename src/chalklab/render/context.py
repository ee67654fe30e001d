"""An OpenGL context with no window."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any, NamedTuple

from PIL import Image

from chalklab.errors import UnavailableError
from chalklab.render.libraries import require
from chalklab.text.messages import tr, tr_later

Context = Any

#: The versions to ask for, in turn. Tessellation needs 4, and a Mac stops at 4.1. Most drivers
#: give their newest whatever is asked for, but NVIDIA's gives just that.
OPENGL_VERSIONS = ((4, 1), (3, 3))

OPENGL_ADVICE = (
    tr_later("On Debian or Ubuntu: sudo apt install libgl1 libegl1")
    if sys.platform == "linux"
    else tr_later("Update the graphics driver.")
)


class Target(NamedTuple):
    """Something to paint on. A window's framebuffer does not know its own size after a resize."""

    framebuffer: Any
    size: tuple[int, int]

    @classmethod
    def offscreen(cls, context: Context, size: tuple[int, int]) -> "Target":
        return cls(
            context.framebuffer([context.texture(size, 4)], context.depth_renderbuffer(size)), size
        )

    def capture(self) -> Image.Image:
        pixels = self.framebuffer.read(viewport=(0, 0, *self.size), components=4)
        return Image.frombytes("RGB", self.size, pixels, "raw", "RGBX", 0, -1)

    def release(self) -> None:
        for part in (*self.framebuffer.color_attachments, self.framebuffer.depth_attachment):
            part.release()
        self.framebuffer.release()


def _create() -> Context:
    require("moderngl")
    import moderngl

    attempts: list[dict[str, Any]] = [{}]
    if sys.platform == "linux":
        # EGL needs no display. The versioned names are there without the -dev packages.
        egl = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
        attempts = [egl, {"libgl": "libGL.so.1"}] if os.environ.get("DISPLAY") else [egl]
    reason = ""
    for options, (major, minor) in product(attempts, OPENGL_VERSIONS):
        try:
            version = 100 * major + 10 * minor
            return moderngl.create_context(standalone=True, require=version, **options)
        except Exception as error:  # The back ends raise nothing more specific.
            reason = reason or (str(error) if major == 3 else "")
    problem = tr("OpenGL 3.3 is needed, and is missing ({reason}).", reason=reason)
    raise UnavailableError(f"{problem} {tr(OPENGL_ADVICE)}")


@contextmanager
def offscreen_context() -> Iterator[Context]:
    context = _create()
    try:
        yield context
    finally:
        context.release()


def is_software(context: Context) -> bool:
    renderer = context.info["GL_RENDERER"].lower()
    return any(name in renderer for name in ("llvmpipe", "softpipe", "swiftshader", "software"))
