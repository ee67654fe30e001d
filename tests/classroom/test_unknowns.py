"""A student's lab gives readings, and nothing else that follows from the unknown."""

import math
import re
import zipfile

import numpy as np
import pytest
from labbing import STOPWATCH, hand_out

import chalklab
from chalklab import InputError
from chalklab.authoring.entries import leaves
from chalklab.authoring.part_values import part_lists
from chalklab.classroom.instruments import instrument
from chalklab.classroom.lessons import Step, add_to_lesson, load_lesson
from chalklab.classroom.student_scene import StudentScene
from chalklab.drawing.shapes import Arrow, FreeBody, Text
from chalklab.export.snippets import as_python
from chalklab.formats.runs import json_ready
from chalklab.opening import resolve
from chalklab.runtime.catalogue import scene_ids
from chalklab.runtime.player import FrameRequest, Player


def played(path, seconds=0.0):
    player = Player(resolve(path), threads=1)
    refresh(player, seconds)
    return player


def refresh(player, seconds=0.0):
    overlays = {"forces", "acceleration", "free-body diagram", *player_overlays(player)}
    for elapsed in [0.0] + [0.25] * round(4 * seconds):
        player.update(elapsed, FrameRequest((900, 500), overlays=overlays), wait=True)
    return player.frame


def player_overlays(player):
    return player.frame.scene.overlays if player.frame else ()


def words_on(canvas):
    texts = [shape.text for shape in canvas.shapes if isinstance(shape, Text)]
    texts += [shape.label for shape in canvas.shapes if hasattr(shape, "label")]
    return " ".join([*texts, *(note.text for note in canvas.notes), *canvas.alerts])


def some_unknown(scene):
    """The first number that can be a tenth smaller, with that range."""
    for leaf in sorted(leaves(scene), key=lambda leaf: len(leaf.steps)):
        value, low = leaf.value, leaf.declared.limits[0]
        if type(value) is float and value and low < min(0.9 * value, value):
            return {leaf.name: sorted([0.9 * value, value])}
    return {"upper": [3, 5]} if "upper" in scene.params else None


@pytest.mark.parametrize("name", sorted(set(scene_ids()) - {"units"}))
def test_two_students_of_any_scene_are_told_the_same(name, tmp_path):
    scene = resolve(name).scene
    instruments = {readout: {"noise": "1 %"} for readout in scene.all_readouts}
    told = []
    for path, _ in hand_out(tmp_path, name, some_unknown(scene), instruments):
        setup = resolve(path)
        run = chalklab.run(path, until=2 * setup.dt, threads=1)
        player = Player(setup, threads=1)
        player.update(0.0, FrameRequest((900, 500), overlays=scene.overlays), wait=True)
        frame = player.frame
        assert not player.messages
        assert setup.hidden and not setup.hidden & {*run.params, *dir(frame.scene)}
        assert not (frame.verdicts or frame.energy or frame.scene.charts or run.events)
        assert not run.state["position"].size
        [canvas] = frame.canvases
        # Named parts keep the labels of what is known, which must then be the same for both.
        labels = words_on(canvas) if part_lists(scene) else ""
        assert labels or not re.search(r"(?<!_)\d", words_on(canvas).partition("Strobe")[0])
        assert not any(isinstance(shape, FreeBody) for shape in canvas.shapes)
        assert not any(isinstance(s, Arrow) and s.role == "force" for s in canvas.shapes)
        controls = [control[:2] for control in frame.controls]
        described = chalklab.describe(path) | {"summary": ""}
        told.append([described, run.params, run.dt, run.units, frame.scene.timing, controls])
        told[-1].append(labels)
    assert told[0] == told[1]
    assert not scene.params.keys() & {*dir(StudentScene), *StudentScene.__annotations__}
    for action in frame.scene.offered_actions:
        player.send(action.input, (0.1,) * canvas.dimensions)
        player.update(0.0, FrameRequest((900, 500)), wait=True)
        assert not any("fault" in message for message in player.messages)


def test_the_value_is_in_no_result_or_file(tmp_path):
    (path, gravity), _ = hand_out(tmp_path, params={"amplitude": 5})
    run, simulation = chalklab.run(path, until=2), chalklab.start(path)
    simulation.step(100)
    for suffix in ("csv", "toml", "chalk"):
        run.save(tmp_path / f"saved.{suffix}")
    compared = chalklab.compare(path, ["euler", "rk4"], until=1).values()
    runs = [run, *compared, *(chalklab.load(tmp_path / f"saved.{s}") for s in ("toml", "chalk"))]
    texts = [repr(json_ready(vars(each))) for each in runs]
    texts += [repr([simulation.readouts, simulation.state, chalklab.describe(path), resolve(path)])]
    texts += [file.read_text() for file in (path, tmp_path / "saved.csv", tmp_path / "saved.toml")]
    texts += [zipfile.ZipFile(tmp_path / "saved.chalk").read("run.json").decode()]
    for text in texts:
        assert "gravity" not in text
        numbers = np.array(re.findall(r"\d+\.\d+", text), float)
        assert not np.isclose(numbers, gravity, rtol=1e-3).any()
    assert all(set(each.series) == {"time", "period"} for each in runs)


@pytest.mark.parametrize("suffix", ["toml", "chalk"])
def test_a_saved_copy_is_the_same_lab(suffix, tmp_path):
    (path, _), _ = hand_out(tmp_path)
    run = chalklab.run(path, length=2, until=2)
    run.save(copy := tmp_path / f"copy.{suffix}")
    assert resolve(copy).hidden == {"gravity"}
    assert chalklab.run(copy, until=2).final == run.final


def test_an_unknown_cannot_be_set(tmp_path):
    (path, _), _ = hand_out(tmp_path)
    with pytest.raises(InputError, match="Gravity is an unknown"):
        chalklab.run(path, Gravity=9.8)
    with pytest.raises(InputError, match="Unknown preset"):
        chalklab.run(path, preset="moon")
    text = path.read_text()
    path.write_text(text.replace("[params]", "[params]\ngravity = 9.8"))
    with pytest.raises(InputError, match="line 6: gravity is an unknown"):
        chalklab.run(path)
    path.write_text(text.replace('sealed = "', 'sealed = "A'))
    with pytest.raises(InputError, match="has been changed"):
        chalklab.run(path)


def test_readings_scatter_as_asked_about_the_truth(tmp_path):
    (path, gravity), _ = hand_out(tmp_path, params={"amplitude": 0.1}, dt=0.1)
    periods = np.array([chalklab.run(path, until=1, seed=n).final["period"] for n in range(64)])
    assert periods.mean() == pytest.approx(2 * math.pi / math.sqrt(gravity), abs=3 * 0.02 / 8)
    assert periods.std() == pytest.approx(0.02, rel=0.25)
    assert all(period == round(period, 2) for period in periods.tolist())
    assert chalklab.run(path, until=1, seed=7).final["period"] == periods[7]
    assert len({chalklab.run(path, until=1).final["period"] for _ in range(15)}) > 1


def test_noise_stays_out_of_the_motion(tmp_path):
    (path, gravity), _ = hand_out(tmp_path, instruments={"angle": {}, "tension": {"noise": 5}})
    noisy, plain = chalklab.run(path, until=1), chalklab.run("pendulum", gravity=gravity, until=1)
    assert np.array_equal(noisy.series["angle"], plain.series["angle"])
    assert np.std(noisy.series["tension"] - plain.series["tension"]) == pytest.approx(5, rel=0.4)


def test_a_step_in_celsius_is_a_step():
    assert instrument("t", {"noise": "0.5 degC", "resolution": "9 degF"}, "K") == (0.5, 0, 5)


@pytest.mark.parametrize("clock", [{"time": STOPWATCH}, {"y": {}}])
def test_an_event_is_timed_no_better_than_the_clock_allows(clock, tmp_path):
    drop = {"height": 5, "angle": 0}
    (path, gravity), _ = hand_out(tmp_path, "projectile", None, clock, params=drop)
    exact = chalklab.run("projectile", **drop, gravity=gravity, until="landing").final["time"]
    run = chalklab.run(path, until="landing", dt=1e-3, seed=3)
    step = 0.01 if "time" in clock else resolve(path).dt
    assert run.final["time"] == run.series["time"][-1] == pytest.approx(exact, abs=0.08)
    assert run.final["time"] / step == pytest.approx(round(run.final["time"] / step), abs=1e-9)
    assert run.series["time"][-2] < exact - 3e-3
    assert run.events[-1:] == [("landing", run.final["time"])] * ("time" in clock)
    shown = played(path, 3).frame
    again = chalklab.run(path, until="landing", seed=shown.scene.seed)
    assert shown.finished and shown.readouts["time"] == again.final["time"]


@pytest.mark.parametrize(
    ("scene", "unknowns", "key"),
    [
        ("doppler", {"sound_speed": [300, 400]}, "M"),
        ("atwood", {"mass_1": [1, 2]}, "X"),
        ("photoelectric", {"work_function": ["2 eV", "2.5 eV"]}, "S"),
    ],
)
def test_an_action_cannot_copy_an_unknown_into_view(scene, unknowns, key, tmp_path):
    (path, _), _ = hand_out(tmp_path, scene, unknowns, {"time": {}})
    player = played(path)
    before = player.frame.scene.values()
    player.send(key, (0.0, 0.0))
    assert refresh(player).scene.values() == before
    assert "give one away" in player.messages[-1]


def test_a_handle_moves_only_what_is_known(tmp_path):
    (path, _), _ = hand_out(tmp_path, "projectile", {"speed": [9, 30]}, {"x": {}})
    assert set(resolve(path).scene._drag_aim(10.0, 20.0)) == {"angle"}


def test_a_handle_for_an_unknown_is_not_offered(tmp_path):
    (path, _), _ = hand_out(tmp_path, "free-fall", {"initial_velocity": [1, 9]}, {"y": {}})
    assert [grip.handle for grip in played(path).frame.grips] == ["_drag_lift"]


def test_a_complaint_has_no_figures(tmp_path):
    unknowns = {"cold_temperature": [280, 320]}
    (path, _), _ = hand_out(tmp_path, "heat-engine", unknowns, {"time": {}})
    with pytest.raises(InputError) as refusal:
        chalklab.run(path, hot_temperature=100)
    assert not re.search(r"\d", str(refusal.value))
    assert refusal.value.__suppress_context__


def test_a_resistor_in_a_circuit_can_be_unknown(tmp_path):
    parts = [
        {"kind": "battery", "start": [0, 0], "end": [0, 1], "voltage": 6},
        {"kind": "resistor", "start": [0, 1], "end": [1, 1], "name": "R1"},
        {"kind": "wire", "start": [1, 1], "end": [1, 0]},
        {"kind": "wire", "start": [1, 0], "end": [0, 0]},
    ]
    unknowns, meters = {"parts[1].resistance": [10, "0.1 kohm"]}, {"I(R1)": {}}
    for path, ohms in hand_out(tmp_path, "circuit", unknowns, meters, params={"parts": parts}):
        run = chalklab.run(path, until=0)
        assert abs(run.final["i(r1)"]) == pytest.approx(6 / ohms)
        assert "parts" not in run.params


def test_copied_code_and_lessons_keep_the_secret(tmp_path, capsys):
    (path, gravity), _ = hand_out(tmp_path, dt=0.1)
    setup = resolve(path, {"length": 2})
    add_to_lesson(tmp_path / "lesson.toml", Step(setup, "A planet"))
    assert load_lesson(tmp_path / "lesson.toml").steps[0].setup.hidden == {"gravity"}
    exec(code := as_python(setup), {})
    run = chalklab.run(path, length=2, seed=setup.scene.seed)
    assert capsys.readouterr().out == f"{run.final}\n"
    for text in (code, (tmp_path / "lesson.toml").read_text()):
        assert "gravity" not in text and str(gravity)[:4] not in text
