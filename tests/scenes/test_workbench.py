"""The workbench as it is written down: its parts, its readouts and its refusals."""

import math

import numpy as np
import pytest

import chalklab
from chalklab import InputError
from chalklab.runtime.catalogue import cards_of, find_scene

G = 9.81
FLOOR = [{"name": "floor", "points": [(-5, 0), (5, 0)]}]


def box(name, position, mass=1, size=(0.2, 0.2), **more):
    return {"name": name, "mass": mass, "position": position, "size": size, **more}


def final(until=0.5, **values):
    run = chalklab.run("workbench", until=until, **values)
    assert run.failure is None
    return run.final


def test_every_preset_but_the_empty_one_has_a_card():
    kind = find_scene("workbench")
    assert {card.preset for card in cards_of(kind)} == set(kind.presets) - {"empty"}
    assert len(kind.cards) == 10


@pytest.mark.parametrize(
    ("preset", "until", "expected"),
    [
        ("cart-and-pulley", 0.5, {"ax(cart)": 0.12 * G, "tension(string)": 0.44 * G}),
        ("stacked-blocks", 0.5, {"ax(top)": 0.3 * G, "ax(base)": (25 - 1.1 * G) / 3}),
        ("lift", 1, {"normal(rider,scale)": 70 * (G + 1.2)}),
        ("lift", 2, {"normal(scale,rider)": 70 * G, "vy(lift)": 1.2, "work(motor)": 360}),
        ("lift", 3, {"normal(rider,scale)": 70 * (G - 1.2)}),
        ("ramp-and-spring", 0.5, {"speed(block)": G / 2 * (0.5 - 0.1 * 0.75**0.5)}),
        ("ladder", 1, {"normal(ladder,floor)": 10 * G + 200}),
        ("hanging-sign", 1, {"tension(tie)": (3.2 + 14) * G / 1.6 * math.hypot(1.6, 0.9) / 0.9}),
        ("block-and-tackle", 0.5, {"ay(load)": G / 32, "ay(weight)": -G / 16}),
        ("tug-of-war", 1, {"tension(rope)": 408, "ax(right)": 20 / 150}),
        ("forearm", 1, {"tension(biceps)": 47.5 * G, "force(elbow)": (0, -41 * G)}),
    ],
)
def test_a_preset_gives_the_textbook_answer(preset, until, expected):
    readouts = final(until, preset=preset)
    for name, value in expected.items():
        assert readouts[name] == pytest.approx(np.array(value), rel=1e-8), name


@pytest.mark.parametrize("preset", find_scene("workbench").cards)
def test_a_preset_keeps_its_ledger_and_stays_on_its_board(preset):
    run = chalklab.run("workbench", preset=preset, until=8, every=1)
    left, bottom, width = run.params["board"]
    assert run.failure is None
    assert abs(run.final["energy_error"]) < 1e-7 * (run.series["energy"].max() + run.final["heat"])
    assert (
        np.abs(run.state["position"] - (left + width / 2, bottom + width / 4)) < width / 2
    ).all()


def test_a_list_that_is_given_takes_the_place_of_the_whole_build():
    run = chalklab.run("workbench", bodies=[{"position": (0, 5)}, {"position": (1, 5)}], until=1)
    assert not (run.params["strings"] or run.params["surfaces"])
    assert run.final["y(body)"] == run.final["y(body_2)"] == pytest.approx(5 - G / 2)


def test_a_polygon_is_read_at_its_centre_of_mass_and_a_wedge_recoils():
    wedge = {"name": "wedge", "mass": 4, "position": (0, 0), "corners": [(0, 0), (2, 0), (0, 2)]}
    place = np.array([0.5, 1.5]) + 0.1 / math.sqrt(2)
    readouts = final(0.2, bodies=[wedge, box("block", place, angle=45)], surfaces=FLOOR)
    assert readouts["ax(wedge)"] == pytest.approx(-G * 0.5 / 4.5)
    assert readouts["y(wedge)"] == pytest.approx(2 / 3)


def test_one_coefficient_of_friction_serves_for_both():
    for name in ("static_friction", "kinetic_friction"):
        rough = [{"between": ("floor", "BOX"), name: 0.25}]
        sliding = [box("box", (0, 0.1), velocity=(3, 0))]
        assert final(bodies=sliding, surfaces=FLOOR, contacts=rough)["ax(box)"] == pytest.approx(
            -G / 4
        )


def test_its_events_come_in_order():
    run = chalklab.run("workbench", until=4)
    assert [name for name, _ in run.events] == ["impact", "slack", "stick"]
    assert run.events[0].time == pytest.approx(math.sqrt(2 * 0.75 / (0.12 * G)))
    assert final("slip", preset="stacked-blocks")["time"] == pytest.approx(0.3)


def test_it_says_when_statics_cannot_decide():
    plank = [box("plank", (0, 0), size=(2, 0.1), mass=3)]
    cords = [
        {"name": name, "ends": [{"body": "plank", "at": (x, 0)}, {"at": (x, 1)}]}
        for name, x in zip("abc", (-1, 0, 1), strict=True)
    ]
    kind = find_scene("workbench")
    assert "equal stiffnesses" in kind.create({"bodies": plank, "strings": cords}).remarks[0]
    assert not kind.create({"bodies": plank, "strings": cords[::2]}).remarks
    assert final(bodies=plank, strings=cords)["tension(b)"] == pytest.approx(G)


def test_a_string_pulled_straight_across_its_load_is_explained():
    cords = [
        {"name": n, "ends": [{"body": "box"}, {"at": (x, 0)}]} for n, x in (("a", -1), ("b", 1))
    ]
    run = chalklab.run("workbench", bodies=[box("box", (0, 0))], strings=cords, until=1)
    assert "jammed" in run.failure and "a, b" in run.failure


A = box("a", (0, 1))


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"bodies": [A, box("A", (1, 1))]}, "Two parts are named"),
        ({"bodies": [box("x(a)", (0, 1))]}, "cannot be a part's name"),
        ({"bodies": [A, box("b", (0.1, 1))]}, "b and a overlap"),
        ({"bodies": [box("a", (0, 0))], "surfaces": FLOOR}, "a and floor overlap"),
        ({"bodies": [A | {"radius": 1}]}, "a: Give a body just one of"),
        ({"bodies": [{"corners": [(0, 0), (2, 0), (1, 0.1), (1, 2)]}]}, "concave"),
        ({"bodies": [A], "surfaces": [{"points": [(0, 0)]}]}, "surface: points must be"),
        ({"bodies": [A], "rods": [{"ends": [{"body": "a"}, {}]}]}, "An end needs a body"),
        ({"bodies": [A], "rods": [{"ends": [{"body": "a"}] * 2}]}, "on the same thing"),
        ({"bodies": [A], "hinges": [{"at": (0, 1), "bodies": []}]}, "A hinge holds one body"),
        ({"bodies": [A], "forces": [{"body": "aa", "force": (1, 0)}]}, "Did you mean 'a'"),
        ({"bodies": [A], "contacts": [{"between": ("a", "flor")}], "surfaces": FLOOR}, "'floor'"),
        (
            {"bodies": [A], "strings": [{"ends": [{"body": "a"}, {"at": (0, 3)}], "length": 1}]},
            "needs a length of 2 m",
        ),
        (
            {"bodies": [A], "strings": [{"ends": [{"body": "a"}, {"at": (0, 3)}], "over": ["a"]}]},
            "Unknown pulley 'a'",
        ),
    ],
)
def test_an_impossible_build_is_refused_by_a_run_and_kept_in_the_app(values, words, drive):
    with pytest.raises(InputError, match=words.replace("(", ".")):
        chalklab.run("workbench", **values)
    with drive("workbench", **values) as hand:
        hand.wait(0.1)
        assert words in hand.player.frame.canvases[0].alerts[0]
        assert len(hand.scene.bodies) == len(values["bodies"])
        for part in hand.widget("row selected").options:
            hand.pick("row selected", part.id)
        hand.click("Delete")


@pytest.mark.parametrize("decimals", [3, 4, 6])
def test_places_that_are_typed_to_a_few_figures_do_not_jolt_a_block_loose(decimals):
    along = np.array([math.cos(math.radians(37)), math.sin(math.radians(37))])
    place = (along + 0.1 * along[::-1] * (-1, 1)).round(decimals)
    run = chalklab.run(
        "workbench",
        bodies=[box("block", place, angle=37)],
        surfaces=[{"name": "ramp", "points": [(0, 0), (3 * along).round(decimals)]}],
        contacts=[{"between": ("block", "ramp"), "static_friction": 0.8, "kinetic_friction": 0.5}],
        until=0.3,
    )
    assert not run.events and run.final["speed(block)"] == 0
    assert run.final["friction(block,ramp)"] == pytest.approx(G * along[1], rel=1e-3)


def test_a_gap_that_can_be_seen_or_that_no_load_would_close_is_kept():
    fall = final("impact", bodies=[box("box", (0, 0.105))], surfaces=FLOOR)["time"]
    assert fall == pytest.approx(math.sqrt(2 * 0.005 / G))
    readouts = final(bodies=[box("a", (0, 0.1005)), box("b", (0.2005, 0.1))], surfaces=FLOOR)
    assert readouts["x(b)"] - readouts["x(a)"] == pytest.approx(0.2005)
