"""A lab on the workbench hides one number of a part, and leaves the others to the student."""

import re
import zipfile

import numpy as np
import pytest
from hands import drive
from labbing import hand_out, key_of

import chalklab
from chalklab import InputError
from chalklab.classroom.handouts import set_lab
from chalklab.classroom.lessons import Step, add_to_lesson, load_lesson
from chalklab.drawing.shapes import Text
from chalklab.export.snippets import as_python
from chalklab.opening import resolve
from chalklab.storage.linked_files import LinkedFiles
from chalklab.storage.links import follow, link_to

PLAN = """format = 1
scene = "workbench"
[unknowns]
cart.mass = [1, "3000 g"]
weight.floor.restitution = [0.1, 0.5]
"bodies[0].velocity[1]" = [0.1, 0.2]
[instruments]
"Normal(table, cart)" = {}
"""


def acceleration(cart, weight, friction=0.1):
    return (weight - friction * cart) * 9.81 / (cart + weight)


@pytest.fixture
def lab(tmp_path):
    return hand_out(tmp_path, "workbench", {"cart.mass": [1, 3]}, {"ax(cart)": {}})


def labels(hand):
    shapes = hand.player.frame.canvases[0].shapes
    return {shape.text for shape in shapes if isinstance(shape, Text)}


def rows(hand):
    return {row.declared.name: row for row in hand.player.frame.controls}


def test_a_student_weighs_the_cart(lab, tmp_path):
    path, mass = lab[0]
    with drive(path) as hand:
        assert "mass" not in rows(hand) and {"cart", "weight, 0.5 kg"} <= labels(hand)
        hand.click((0.9, 0.85))
        for grams in (600, 800, 1000):
            hand.type("mass", f"{grams} g")
            hand.click("record")
        hand.player.undo()
        hand.wait()
        assert hand.scene.values()["weight.mass"] == 0.8 and "weight, 0.8 kg" in labels(hand)
        hand.folder = tmp_path
        hand.click("export trials")
        hand.type("file name", "trials.csv")
    heading, *lines = (tmp_path / "trials.csv").read_text("utf-8-sig").splitlines()
    assert heading == "weight.mass (kg),ax(cart) (m/s^2)"
    weights, measured = np.loadtxt(lines, delimiter=",").T
    assert measured == pytest.approx(acceleration(mass, weights)) and len(lines) == 3
    fit = chalklab.fit(path, tmp_path / "trials.csv", "bodies[0].mass", until=0.01)
    assert fit.values["bodies[0].mass"] == pytest.approx(mass, rel=1e-5)
    with pytest.raises(InputError, match=r"cart\.mass is an unknown of this lab\. Free it"):
        chalklab.fit(path, tmp_path / "trials.csv", "gravity", until=0.01)


@pytest.mark.parametrize(
    ("preset", "unknown", "span"),
    [
        ("default", "cart.mass", [1, 3]),
        ("default", "cart.table.kinetic_friction", [0, 0.12]),
        ("stacked-blocks", "push.force[0]", [20, 30]),
        ("ramp-and-spring", "spring.stiffness", [100, 300]),
    ],
)
def test_two_students_can_see_and_do_just_the_same(preset, unknown, span, tmp_path):
    """Every row of every part is worked, and nothing tells the two labs apart."""
    told = []
    for path, _ in hand_out(tmp_path, "workbench", {unknown: span}, {"time": {}}, preset=preset):
        with drive(path) as hand:
            seen = []
            for part in rows(hand)["selected"].options:
                hand.pick("selected", part)
                seen += [labels(hand), [a.input for a in hand.scene.offered_actions]]
                for name, row in rows(hand).items():
                    new = row.declared.choices[-1] if row.declared.choices else row.value
                    new = (
                        not new if isinstance(new, bool) else new * 2 if type(new) is float else new
                    )
                    try:
                        seen.append((name, row.value, row.label, row.change(new)))
                    except InputError as refusal:
                        seen.append((name, str(refusal)))
                assert "name" not in rows(hand)
        told.append(seen)
    assert told[0] == told[1]


def test_no_part_can_be_added_or_deleted_but_one_can_be_moved(lab):
    with drive(lab[0][0]) as hand:
        before = hand.scene.values()
        assert not hand.find("Clear the board") and hand.find("Undo")
        hand.key("Delete")
        assert "not rebuild" in hand.message and hand.scene.values() == before
        hand.drag((-1.3, 1.3), (-1.1, 1.3), (-0.8, 1.3))
        assert hand.scene.values()["cart.position"][0] == pytest.approx(-0.8)
        assert hand.readouts["ax(cart)"] == pytest.approx(acceleration(lab[0][1], 0.5))


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("Cart.mass", 1, "is an unknown"),
        ("bodies[0].mass", 1, "is an unknown"),
        ("bodies[0]", {"name": "cart"}, "is an unknown"),
        ("bodies", [], "not rebuild"),
        ("springs", [], "not rebuild"),
        ("cart.name", "weight", "not rebuild"),
        ("string.ends[0].body", "weight", "not rebuild"),
        ("cart.floor.sticky", True, "not rebuild"),
        ("wieght.mass", 1, "Did you mean 'weight'"),
    ],
)
def test_code_cannot_set_the_unknown_or_rebuild(lab, name, value, words):
    with pytest.raises(InputError, match=words):
        resolve(lab[0][0], {name: value})
    with pytest.raises(InputError, match=f"{words}|lab's unknown|Unknown parameter"):
        chalklab.sweep(lab[0][0], {name: [value]})


def test_copies_keep_the_students_values_and_the_secret(lab, tmp_path):
    path, mass = lab[0]
    values = {"bodies[1].mass": 0.7, "table.cart.kinetic_friction": 0, "weight.position[1]": 0.8}
    values |= {"weight.size": None, "Weight.radius": 0.1}
    setup, run = resolve(path, values), chalklab.run(path, until=0.02, **values)
    assert run.final["ax(cart)"] == pytest.approx(acceleration(mass, 0.7, 0))
    for suffix in ("toml", "chalk"):
        run.save(tmp_path / f"copy.{suffix}")
        assert resolve(tmp_path / f"copy.{suffix}").scene.values() == setup.scene.values()
    link = link_to(setup, 0, LinkedFiles()).text
    assert follow(link, LinkedFiles()).opened.scene.values() == setup.scene.values()
    add_to_lesson(tmp_path / "lesson.toml", Step(setup))
    assert (
        load_lesson(tmp_path / "lesson.toml").steps[0].setup.scene.values() == setup.scene.values()
    )
    texts = [as_python(setup), repr([run.params, chalklab.describe(path)])]
    texts += [file.read_text() for file in (path, tmp_path / "copy.toml")]
    for text in [*texts, zipfile.ZipFile(tmp_path / "copy.chalk").read("run.json").decode()]:
        assert "weight.mass" in text and "cart.mass" not in text
        assert not np.isclose(np.array(re.findall(r"\d+\.\d+", text), float), mass, 1e-4).any()
    table = chalklab.sweep(path, {"bodies[1].mass": [0.6, 0.9]}, until=0.02, workers=1)
    assert table["ax(cart)"] == pytest.approx(acceleration(mass, table["bodies[1].mass"]))


def test_a_plan_may_name_unknowns_in_any_form(tmp_path):
    (plan := tmp_path / "plan.toml").write_text(PLAN)
    [handout] = set_lab(plan, ["Ann"], tmp_path / "out")
    headings = ["cart.mass (kg)", "weight.floor.restitution", "cart.velocity[1] (m/s)"]
    assert key_of(tmp_path / "out")[0][2:] == headings
    run = chalklab.run(tmp_path / "out" / handout.file, until=0, **{"cart.velocity[0]": -1})
    assert run.final.keys() == {"time", "normal(table,cart)"}
    assert "floor.weight.sticky" in run.params
    assert not {"cart.velocity", "cart.velocity[1]"} & run.params.keys()
    plan.write_text(PLAN.replace("cart.mass", "kart.mass"))
    with pytest.raises(InputError, match="line 4: Unknown part 'kart'"):
        set_lab(plan, ["Ann"], tmp_path / "other")


def test_a_steady_acceleration_has_a_steady_reading(tmp_path):
    noisy = {"ax(cart)": {"noise": "1 %"}, "ay(cart)": {"noise": 0.01}}
    (path, _), _ = hand_out(tmp_path, "workbench", {"cart.mass": [1, 3]}, noisy)
    run = chalklab.run(path, until=0.4, seed=1)
    assert np.ptp(run.series["ax(cart)"]) < 1e-9 and np.ptp(run.series["ay(cart)"]) < 1e-9
    assert abs(run.final["ay(cart)"]) > 1e-6


def test_a_released_scene_still_hides_the_whole_list(tmp_path):
    unknowns = {"bodies[3].mass": [1e24, 1e25]}
    (path, _), _ = hand_out(tmp_path, "solar-system", unknowns, {"time": {}})
    assert key_of(path.parent)[0][2] == "bodies[3].mass (kg)"
    assert resolve(path).hidden == {"bodies"} and "Sun.mass" not in resolve(path).scene.params
