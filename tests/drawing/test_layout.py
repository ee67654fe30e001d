from itertools import combinations

import pytest

from chalklab.drawing.camera import Box, Camera, margin_in
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK, LIGHT
from chalklab.drawing.free_body import above_free_body
from chalklab.drawing.layout import lay_out
from chalklab.drawing.marks import Label

CAMERA = Camera.fit(Box(0, 0, 10, 5), (800, 400))


def test_zooming_keeps_the_place_under_the_pointer():
    place = CAMERA.to_world((123, 45))
    assert CAMERA.zoomed(3, (123, 45)).to_screen(place) == pytest.approx((123, 45))


def test_labels_neither_overlap_nor_leave_the_pane():
    canvas = Canvas()
    for _ in range(4):
        canvas.text((5, 2), "crowded")
    canvas.text(CAMERA.to_world((799, 200)), "at the very edge", side=(1, 0))
    marks = lay_out(canvas, CAMERA, DARK, lambda text, size: 8 * len(text), grid=True)
    labels = [mark for mark in marks if isinstance(mark, Label)]
    assert [label.text for label in labels].count("crowded") == 4
    boxes = [(*label.corner, 8 * len(label.text), label.size) for label in labels]
    assert all(0 <= x <= 800 - width and 0 <= y <= 400 - height for x, y, width, height in boxes)
    for (x, y, w, h), (u, v, p, q) in combinations(boxes, 2):
        assert x + w <= u or u + p <= x or y + h <= v or v + q <= y


def test_a_free_body_diagram_labels_each_force_and_their_sum():
    canvas = Canvas()
    canvas.free_body(
        "Crate", {"w": (0, -40), "N": (0, 40), "F": (12, 0), "f": (-9, 0), "T": (0, 0)}
    )
    marks = lay_out(canvas, CAMERA, DARK, lambda text, size: 7 * len(text), grid=False)
    words = {mark.text for mark in marks if isinstance(mark, Label)}
    assert words == {"Crate", "net 3.00 N", "w 40.0 N", "N 40.0 N", "F 12.0 N", "f 9.00 N"}


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize(
    "role", ["text", "muted", "accent", "warning", "velocity", "force", "error"]
)
def test_text_can_be_read(theme, role):
    def brightness(name):
        linear = [((value + 0.055) / 1.055) ** 2.4 for value in theme.colour(name)[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted([brightness(role), brightness("background")])
    assert high / low > 4


def test_a_picture_can_keep_its_numbers_to_itself():
    canvas = Canvas()
    canvas.text((0, 0), "9.81 m/s²")
    canvas.text((0, 0), "m_1")
    canvas.arrow((0, 0), (1, 0), "force", "12 N")
    canvas.free_body("Forces", {"w": (0, -3)})
    canvas.note("Period 2.0 s")
    canvas.alert("It needs −1.5e−3 J more.")
    name, arrow = (veiled := canvas.without_figures()).shapes
    assert (name.text, arrow.label, veiled.notes) == ("m_1", "", [])
    assert veiled.alerts == ["It needs … J more."]
    assert len(canvas.shapes) == 4


def _on_a_phone(canvas, box=Box(-1, -1, 1, 1), grid=False):  # noqa: B008
    camera = Camera.fit(box, (390, 370), margin_in((390, 370)))
    return camera, lay_out(canvas, camera, DARK, lambda text, size: 6 * len(text), grid)


@pytest.mark.parametrize("width", [0.5, 2, 8])
def test_on_a_phone_a_free_body_diagram_is_whole_and_clear_of_the_apparatus(width):
    canvas, apparatus = Canvas(), Box(0, 0, width, 1)
    canvas.free_body("Crate", {"w": (0, -40), "N": (0, 40), "F": (12, 0), "f": (-9, 0)})
    camera, marks = _on_a_phone(canvas, above_free_body(apparatus))
    labels = [mark for mark in marks if isinstance(mark, Label)]
    assert len(labels) == 6
    assert min(label.corner[1] for label in labels) > camera.point_to_screen((0, 0))[1]


def test_on_a_phone_a_key_shares_a_line_and_the_scale_bar_gives_way_to_it():
    canvas = Canvas()
    for name in ("euler", "semi-implicit", "verlet", "adaptive", "rk4", "the exact orbit"):
        canvas.note(name, swatch=True)
    _, marks = _on_a_phone(canvas, grid=True)
    labels = [mark for mark in marks if isinstance(mark, Label)]
    assert len({label.corner[1] for label in labels[:6]}) == 2
    assert all(label.size == 12 for label in labels)  # The scale bar's is larger.
