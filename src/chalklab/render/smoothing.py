"""A multisampled surface to paint on, which smooths the edges of 3D solids.

Flat marks need none: their shaders fade their own edges.
"""

from typing import Any

from chalklab.render.context import Context, Target, is_software

_SAMPLES = 4


def usual_samples(context: Context) -> int:
    """To a pixel. A software renderer takes none, since it would need twice as long or more."""
    return 0 if is_software(context) else min(_SAMPLES, context.max_samples)


class Smoothing:
    def __init__(self, context: Context, size: tuple[int, int], samples: int) -> None:
        self._gl = context
        colour = context.renderbuffer(size, 4, samples=samples)
        depth = context.depth_renderbuffer(size, samples=samples)
        self.target = Target(context.framebuffer([colour], depth), size)
        self._averaged = Target.offscreen(context, size)

    def texture(self) -> Any:
        """What has been painted on the target, with each pixel's samples averaged."""
        self._gl.copy_framebuffer(self._averaged.framebuffer, self.target.framebuffer)
        return self._averaged.framebuffer.color_attachments[0]

    def release(self) -> None:
        self.target.release()
        self._averaged.release()
