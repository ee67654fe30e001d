import os
import subprocess
import sys

import numpy as np
import pytest

from chalklab.drawing.camera import Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK
from chalklab.drawing.meshes import BALL, Material, Surface, lathe, placement
from chalklab.drawing.orbit import Volume, camera_for
from chalklab.drawing.perspective import pick

RED = Material(colour=(1, 0, 0), gloss=0)
SQUARE = Surface(
    np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0.0)]),
    np.array([(0, 1, 2), (0, 2, 3)]),
    uv=np.array([(0, 0), (1, 0), (1, 1), (0, 1.0)]),
)
ABOVE, FRONT = Volume((0, 0, 0), 2, -90, 88), Volume((0, 0, 0), 2, -90, 0)


def photograph(volume, *drawings):
    """A picture for each function that draws, and the camera."""
    from chalklab.render.context import Target, offscreen_context
    from chalklab.render.painter import Painter

    camera, pictures = camera_for(volume, (240, 240)), []
    with offscreen_context() as context:
        painter, target = Painter(context), Target.offscreen(context, (240, 240))
        for draw in drawings:
            draw(canvas := Canvas(dimensions=3))
            painter.paint(target, Rect(0, 0, 240, 240), canvas, camera, DARK)
            pictures.append(np.array(target.capture()).astype(int))
    return *pictures, camera


def seen(picture, camera, place):
    x, y = camera.to_screen(place).astype(int)
    return picture[y, x]


@pytest.mark.parametrize("size", [1e-10, 1, 1e12])
def test_near_things_hide_far_ones_at_any_scale(opengl, size):
    def draw(canvas):
        canvas.solid(BALL, RED, [placement((x * size, 0, 0), scale=0.5 * size) for x in (-1, 1)])
        canvas.line(np.array([(-2, 1, 0), (0, 1, 0)]) * size, "velocity", width=6)
        canvas.line(np.array([(0, -1, 0), (2, -1, 0)]) * size, "velocity", width=6)

    picture, camera = photograph(FRONT._replace(radius=2 * size), draw)
    behind, before = (seen(picture, camera, (x * size, 0, 0)) for x in (-1, 1))
    assert behind[0] > 100 and behind[1] == 0 and before[1] > 200


def test_a_ball_shades_the_floor(opengl):
    def draw(canvas):
        canvas.ground()
        canvas.solid(BALL, RED, placement((0, 0, 1.2), scale=0.3))

    picture, camera = photograph(ABOVE, draw)
    assert (
        seen(picture, camera, (0.375, 0.825, 0)).sum()
        < 0.7 * seen(picture, camera, (-0.6, 0.6, 0)).sum()
    )


def test_a_texture_is_the_right_way_up(opengl):
    image = np.zeros((8, 8, 3), np.uint8)
    image[:4, :4, 0] = 255
    picture, camera = photograph(
        ABOVE, lambda c: c.solid(SQUARE, Material(colour=(1, 1, 1), texture=image, gloss=0))
    )
    reds = [seen(picture, camera, (x, y, 0))[0] > 100 for y in (0.5, -0.5) for x in (-0.5, 0.5)]
    assert reds == [True, False, False, False]


def test_normal_and_bump_maps_tilt_the_light_alike(opengl):
    """The sun is toward -y, so a surface that rises along +y faces it."""
    rising = np.tile(np.arange(255, -1, -1, dtype=np.uint8)[:, None], (1, 8192))
    toward, away = (np.full((2, 2, 3), (128, green, 242), np.uint8) for green in (71, 184))
    materials = [{"normal_map": away}, {}, {"normal_map": toward}, {"bump_map": rising}]
    drawings = [
        lambda c, m=m: c.solid(SQUARE, Material(colour=(0.9,) * 3, gloss=0, **m)) for m in materials
    ]
    *pictures, camera = photograph(ABOVE, *drawings)
    away, flat, toward, bumped = (seen(picture, camera, (0, 0, 0))[0] for picture in pictures)
    assert away < flat < toward == pytest.approx(bumped, abs=3)


def outlines():
    """The areas of a coarse ball: plain, tessellated, and displaced too."""
    turn = np.linspace(0, np.pi, 5)
    coarse = lathe(np.stack([np.sin(turn), -np.cos(turn)], axis=1), sides=8, smooth=True)
    lifted = Material(colour=(1, 0, 0), bump_map=np.full((4, 4), 255, np.uint8), displacement=0.3)
    ways = [(RED, False), (RED, True), (lifted, True)]
    *pictures, _ = photograph(
        FRONT, *(lambda c, m=m, r=r: c.solid(coarse, m, refine=r) for m, r in ways)
    )
    return [int((picture[..., 0] > 50).sum()) for picture in pictures]


def test_tessellation_rounds_and_displaces(opengl, missing):
    from chalklab.render.context import offscreen_context

    with offscreen_context() as context:
        if context.version_code < 400:
            missing("tessellation needs OpenGL 4")
    plain, rounded, lifted = outlines()
    assert rounded > 1.04 * plain and lifted > 1.5 * rounded


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Mesa to pose as OpenGL 3.3")
def test_opengl_3_3_falls_back_to_the_plain_surface(opengl):
    old = {
        "MESA_GL_VERSION_OVERRIDE": "3.3",
        "MESA_GLSL_VERSION_OVERRIDE": "330",
        "LIBGL_ALWAYS_SOFTWARE": "1",
    }
    done = subprocess.run(
        [sys.executable, __file__], env=os.environ | old, capture_output=True, text=True
    )
    (area,) = set(done.stdout.split())
    assert int(area) > 5000, done.stderr


def test_picking_finds_the_near_side_of_what_can_be_grabbed():
    canvas, camera = Canvas(dimensions=3), camera_for(FRONT, (240, 240))
    canvas.solid(BALL, RED, placement((0, 1, 0), scale=0.5), grab=True)
    canvas.solid(BALL, RED, placement((0, -1, 0), scale=0.5))
    assert pick(canvas, camera, (120.1, 120.1)) == pytest.approx((0, 0.5, 0), abs=0.01)
    assert pick(canvas, camera, (10, 10)) is None


def test_a_drag_keeps_to_the_depth_of_what_was_grabbed():
    camera = camera_for(Volume((1, 2, 3), 2), (300, 200)).orbited(40, -25).panned(9, 5)
    assert camera.to_world(camera.to_screen((2, 2, 4)), (2, 2, 4)) == pytest.approx((2, 2, 4))


if __name__ == "__main__":
    from chalklab.render import context

    # NVIDIA's driver heeds none of Mesa's settings, but gives just the version that is asked for.
    context.OPENGL_VERSIONS = ((3, 3),)
    print(*outlines())
