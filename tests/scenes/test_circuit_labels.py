"""A circuit's labels and meters, as they are laid out on a screen with the real font."""

import random

import numpy as np
import pytest

from chalklab.drawing.camera import Camera, margin_in
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK
from chalklab.drawing.layout import lay_out
from chalklab.drawing.marks import Label, Strokes
from chalklab.drawing.shapes import Polygon
from chalklab.opening import resolve
from chalklab.physics.circuits.board import edges
from chalklab.render.fonts import text_width
from chalklab.runtime.runner import Runner
from chalklab.scenes.electromagnetism.circuit.parts import assembled, new
from chalklab.scenes.electromagnetism.circuit.presets import PRESETS

LAPTOP, PHONE = (940, 450), (390, 330)
BRIDGE = """Bridge
V1 supply 0 SIN(0 12 50) Rser=0.5
R1 supply left 4.7k
R2 supply right 2.2k
R3 left 0 1k
C1 right 0 4.7u
L1 left right 330m
.tran 40m
"""


def drawn(setup, size):
    runner = Runner(setup)
    runner.step()
    scene, now, narrow = runner.scene, runner.view(), size == PHONE
    box = scene._narrow_frame(now) if narrow else scene.frame(now)
    camera = Camera.fit(box, size, margin_in(size))
    shown = "currents", "node voltages"
    scene.draw(
        now, canvas := Canvas(1 / camera.scale, None, shown, 2, False, camera.visible(), narrow)
    )
    return scene, camera, canvas


def labels_that_cross_nothing(setup, size):
    """No line, of a wire, a symbol or a meter's outline, may pass through any lettering."""
    scene, camera, canvas = drawn(setup, size)
    marks = lay_out(canvas, camera, DARK, text_width, grid=False)
    inks = {DARK.colour(role) for role in ("text", "electric", "magnetic")}
    lines = [
        mark for mark in marks if type(mark) is Strokes and tuple(np.ravel(mark.colour)) in inks
    ]
    shares = np.linspace(0, 1, 200)[:, None, None]
    ink = np.vstack([(m.starts + shares * (m.ends - m.starts)).reshape(-1, 2) for m in lines])
    tray = camera.point_to_screen((scene.board.tray["battery"].right, 0))[0] * scene.editable
    labels = [mark for mark in marks if type(mark) is Label and mark.corner[0] > tray]
    for label in labels:
        low = np.add(label.corner, (0, 0.15 * label.size))
        high = low + (text_width(label.text, label.size), label.size)
        assert not ((low < ink) & (ink < high)).all(axis=1).any(), label.text
    return scene, " ".join(label.text for label in labels)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("preset", [None, *sorted(PRESETS.keys() - {"empty"})])
def test_each_part_of_a_preset_has_its_label_in_the_clear(preset, size):
    scene, words = labels_that_cross_nothing(resolve("circuit", preset=preset), size)
    assert [p.name for p in scene.circuit.elements if p.name.upper() not in words] == []


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_crowded_board_and_a_netlist_are_clear_too(size, tmp_path):
    rows = [[(1, y), (7, y)] for y in (0, 2, 4)] + [[(x, 0), (x, 4)] for x in (1, 3, 5, 7)]
    for seed in range(3):
        places = random.Random(seed).sample([edge for row in rows for edge in edges(*row)], 12)
        parts = [new("battery", *places[0]), *(new("resistor", *edge) for edge in places[1:])]
        setup = resolve("circuit", {"parts": assembled(parts, *rows)})
        assert labels_that_cross_nothing(setup, size)[1].count("10 Ω") >= 6
    (path := tmp_path / "bridge.cir").write_text(BRIDGE)
    words = labels_that_cross_nothing(resolve(path), size)[1]
    assert "4700 Ω" in words
    assert size == PHONE or all(each in words for each in ("0.33 H", "supply", "left", "right:"))


@pytest.mark.parametrize(("clamp", "way", "amps"), [((1, 1), (0, 1), 2.5), ((4, 0), (1, 0), -2.5)])
def test_the_ammeter_has_an_arrow_for_the_way_that_counts_as_positive(clamp, way, amps):
    setup = resolve("circuit", {"clamp": clamp}, "ohm")
    shapes = drawn(setup, LAPTOP)[2].shapes
    ((tip, *base),) = (s.points for s in shapes if type(s) is Polygon and s.role == "magnetic")
    assert tuple(np.sign((tip - np.mean(base, axis=0)).round(9))) == way
    assert Runner(setup).readouts()["ammeter"] == pytest.approx(amps)
