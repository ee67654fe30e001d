import numpy as np

from chalklab.drawing.camera import Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK
from chalklab.drawing.meshes import Material, Surface
from chalklab.drawing.orbit import Volume, camera_for
from chalklab.render.context import Target, offscreen_context
from chalklab.render.smoothing import usual_samples


def test_smoothing_blends_a_solids_edge_and_moves_nothing(opengl):
    from chalklab.render.painter import Painter

    canvas, camera = Canvas(dimensions=3), camera_for(Volume((0, 0, 0), 2, -90, 0), (120, 100))
    sail = Surface(np.array([(-1, 0, -0.2), (1.3, 0, 0.1), (0.2, 0, 1.5)]), np.array([(0, 1, 2)]))
    canvas.solid(sail, Material(colour=(1, 0, 0), gloss=0))
    reds = []
    with offscreen_context() as context:
        painter, target = Painter(context), Target.offscreen(context, (200, 160))
        for painter.samples in (0, 4):
            target.framebuffer.clear(0, 0, 1)
            painter.paint(target, Rect(50, 10, 120, 100), canvas, camera, DARK)
            picture = np.array(target.capture()).astype(int)
            assert (picture == (0, 0, 255)).all(axis=2).sum() == 200 * 160 - 120 * 100
            red = (picture[..., 0] - picture[..., 1])[10:110, 50:170]
            reds.append((red - red[0, 0]) / (red.max() - red[0, 0]))
    jagged, smooth = (((red > 0.15) & (red < 0.85)).sum() for red in reds)
    assert jagged == 0 and smooth > 60
    assert np.abs(reds[0] - reds[1]).max() <= 0.8


def test_only_a_real_card_smooths():
    class Card:
        max_samples = 32

        def __init__(self, name):
            self.info = {"GL_RENDERER": name}

    assert usual_samples(Card("NVIDIA GeForce GTX 1060")) == 4
    assert usual_samples(Card("llvmpipe (LLVM 15.0.6, 256 bits)")) == 0
