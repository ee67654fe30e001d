"""A 3D picture is projected in one go, which must come to the same as shape by shape."""

import pytest

from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK
from chalklab.drawing.layout import lay_out
from chalklab.drawing.orbit import OrbitCamera

#: Its eye is at (5, 0, 0).
CAMERA = OrbitCamera((0, 0, 0), 5, 0, 0, (800, 600))


def marks_of(shapes):
    canvas = Canvas(dimensions=3)
    canvas.shapes = shapes
    return lay_out(canvas, CAMERA, DARK, lambda text, size: 0, grid=False)


def test_shapes_keep_their_own_points_when_some_pass_behind_the_eye():
    canvas = Canvas(dimensions=3)
    canvas.line([(0, 1, 0), (9, 1, 0), (9, 2, 0), (0, 2, 1)])
    canvas.circles([(0, 0, 1), (1, 0, 0)], (0.1, 0.2))
    canvas.line([(8, 0, 0), (9, 0, 0)])
    canvas.circles((0, 1, 1), 0, at_least=7, ring=2)
    canvas.line([(0, 0, 0), (0, 1, 1)])
    together = marks_of(canvas.shapes)
    assert [len(mark[0]) for mark in together] == [2, 2, 0, 1, 1]
    for mark, shape in zip(together, canvas.shapes, strict=True):
        for mine, alone in zip(mark, *marks_of([shape]), strict=True):
            assert mine == pytest.approx(alone)


@pytest.mark.parametrize("point", [(1, 2, -0.5), (9, 1, 1), (5, 0, 0), (0, 1e30, 0)])
def test_one_point_goes_where_a_table_of_them_would(point):
    assert CAMERA.point_to_screen(point) == pytest.approx(CAMERA.to_screen([point])[0].tolist())
