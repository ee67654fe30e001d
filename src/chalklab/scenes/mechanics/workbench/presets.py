"""Ten problems to start from. Each gives every list, so that none is left over from another."""

import cmath
import math
from typing import Any

from chalklab.scenes.mechanics.workbench.layout import Layout, pair_of
from chalklab.text.messages import tr_later

_USUAL_BOARD = (-2, -0.2, 4)
_FLOOR = {"name": "floor", "points": [(-2, 0), (2, 0)]}
_ROOM = {"name": "floor", "points": [(-2, 0.4), (-2, 0), (2, 0), (2, 0.4)]}


def _build(board: tuple[float, ...] = _USUAL_BOARD, **lists: Any) -> dict[str, Any]:
    return Layout().lists() | lists | {"board": board, "selected": 0}


def _box(
    name: str, mass: float, position: Any, size: Any = (0.3, 0.2), **more: Any
) -> dict[str, Any]:
    return {"name": name, "mass": mass, "position": position, "size": size, **more}


def _rough(one: str, other: str, static: float, kinetic: float) -> dict[str, Any]:
    return {"between": (one, other), "static_friction": static, "kinetic_friction": kinetic}


def _force(name: str, body: str, force: Any, **more: Any) -> dict[str, Any]:
    return {"name": name, "body": body, "force": force, **more}


def _tie(name: str, first: Any, second: Any, **more: Any) -> dict[str, Any]:
    """An end is a body's name, a place on the wall, or a table."""
    ends = [
        {"body": e} if isinstance(e, str) else {"at": e} if isinstance(e, tuple) else e
        for e in (first, second)
    ]
    return {"name": name, "ends": ends, **more}


_UPHILL = cmath.rect(1, math.radians(30))
_LEANING = cmath.rect(1, math.radians(65))
#: The ladder's centre, when one of its corners is on the floor and another on the wall at x = 0.5.
_LADDER = complex(
    0.5 - _LEANING.real - 0.025 * _LEANING.imag, _LEANING.imag + 0.025 * _LEANING.real
)

CART = _build(
    bodies=[_box("cart", 2, (-1.3, 1.3)), _box("weight", 0.5, (0.9, 0.85))],
    surfaces=[{"name": "table", "points": [(-1.8, 1.2), (0.6, 1.2), (0.6, 0)]}, _FLOOR],
    pulleys=[{"name": "pulley", "position": (0.8, 1.2), "radius": 0.1}],
    strings=[_tie("string", "cart", "weight", over=["pulley"])],
    contacts=[_rough("cart", "table", 0.15, 0.1)],
)

PRESETS = {
    "empty": _build(),
    "cart-and-pulley": CART,
    "stacked-blocks": _build(
        bodies=[_box("top", 1, (-0.95, 0.3)), _box("base", 3, (-1.2, 0.1), (1.2, 0.2))],
        surfaces=[_ROOM],
        forces=[_force("push", "base", (25, 0), start=0.3, stop=0.9)],
        contacts=[_rough("top", "base", 0.4, 0.3), _rough("base", "floor", 0.2, 0.2)],
    ),
    "lift": _build(
        (-4, -0.4, 8),
        bodies=[
            _box("rider", 70, (0, 1.1), (0.4, 1.6)),
            _box("scale", 2, (0, 0.25), (0.8, 0.1)),
            _box("lift", 428, (0, 0.1), (3, 0.2), turns=False),
        ],
        forces=[
            _force("cable", "lift", (0, 4905), at=(-1.3, 0.1)),
            _force("motor", "lift", (0, 600), at=(1.3, 0.1), start=0.5, stop=1.5),
            _force("brake", "lift", (0, -600), at=(1.3, 0.1), start=2.1, stop=3.1),
        ],
    ),
    "ballistic-pendulum": _build(
        bodies=[
            _box("block", 2, (0, 0.4), turns=False),
            {
                "name": "bullet",
                "mass": 0.02,
                "position": (-1.5, 0.4),
                "radius": 0.02,
                "velocity": (250, 0),
            },
        ],
        strings=[_tie("string", (0, 1.9), "block")],
        contacts=[{"between": ("bullet", "block"), "sticky": True}],
    ),
    "ramp-and-spring": _build(
        bodies=[_box("block", 2, pair_of(-1.5 + (2.9 + 0.1j) * _UPHILL), angle=30)],
        surfaces=[{"name": "ramp", "points": [(-1.5, 0), pair_of(-1.5 + 3.4 * _UPHILL)]}],
        springs=[
            _tie(
                "spring",
                pair_of(-1.5 + 0.1j * _UPHILL),
                "block",
                stiffness=200,
                length=1.1,
                push_only=True,
            )
        ],
        contacts=[_rough("block", "ramp", 0.15, 0.1)],
    ),
    "ladder": _build(
        bodies=[_box("ladder", 10, pair_of(_LADDER), (2, 0.05), angle=65)],
        surfaces=[
            {"name": "floor", "points": [(-2, 0), (0.5, 0)]},
            {"name": "wall", "points": [(0.5, 0), (0.5, 2)]},
        ],
        forces=[_force("painter", "ladder", (0, -200), at=pair_of(_LADDER + 0.5 * _LEANING))],
        contacts=[_rough("ladder", "floor", 0.5, 0.4)],
    ),
    "hanging-sign": _build(
        bodies=[_box("beam", 4, (-0.2, 1), (1.6, 0.05)), _box("sign", 10, (0.4, 0.4), (0.7, 0.4))],
        surfaces=[{"name": "wall", "points": [(-1, 2), (-1, -0.1)]}],
        strings=[
            _tie("tie", {"body": "beam", "at": (0.6, 1)}, (-1, 1.9)),
            _tie("chain", {"body": "beam", "at": (0.4, 1)}, {"body": "sign", "at": (0.4, 0.6)}),
        ],
        hinges=[{"name": "hinge", "at": (-1, 1), "bodies": ["beam"]}],
    ),
    "block-and-tackle": _build(
        bodies=[_box("load", 10, (-0.2, 0.3)), _box("weight", 5.5, (0.3, 1.25))],
        surfaces=[_FLOOR],
        pulleys=[
            {"name": "lower", "position": (-0.2, 0.55), "radius": 0.1, "on": "load"},
            {"name": "upper", "position": (0.1, 1.65), "radius": 0.2},
        ],
        strings=[_tie("rope", (-0.3, 1.85), "weight", over=["lower", "upper"])],
    ),
    "tug-of-war": _build(
        bodies=[
            _box("left", 60, (-0.8, 0.25), (0.5, 0.5)),
            _box("right", 90, (0.4, 0.25), (0.5, 0.5)),
        ],
        surfaces=[_ROOM],
        strings=[_tie("rope", "left", "right")],
        forces=[_force("left pull", "left", (-400, 0)), _force("right pull", "right", (420, 0))],
    ),
    "forearm": _build(
        (-0.2, -0.12, 0.8),
        bodies=[
            _box("forearm", 2.5, (0.2, 0), (0.4, 0.02)),
            _box("book", 4, (0.35, 0.03), (0.08, 0.04)),
        ],
        surfaces=[{"name": "upper arm", "points": [(0, 0.3), (0, 0)]}],
        strings=[_tie("biceps", {"body": "forearm", "at": (0.04, 0)}, (0.04, 0.28))],
        hinges=[{"name": "elbow", "at": (0, 0), "bodies": ["forearm"]}],
        contacts=[_rough("book", "forearm", 0.6, 0.5)],
    ),
}

CARDS = {
    "cart-and-pulley": ("4.7", "Cart and pulley", "A falling weight pulls a cart along a table."),
    "stacked-blocks": (
        "5.1",
        "Stacked blocks",
        "Push the lower block. Does the upper one come along?",
    ),
    "lift": (
        "4.7",
        "A scale in a lift",
        "See what the scale reads as the lift sets off and stops.",
    ),
    "ballistic-pendulum": (
        "8.5",
        "Ballistic pendulum",
        "A bullet lodges in a block. The swing tells its speed.",
    ),
    "ramp-and-spring": (
        "7.4",
        "Ramp into a spring",
        "A block slides down a ramp and squeezes a spring.",
    ),
    "ladder": ("9.2", "Ladder", "Find how little friction will keep a ladder up."),
    "hanging-sign": ("9.4", "Hanging sign", "A hinged beam and a tie share the weight of a sign."),
    "block-and-tackle": (
        "9.5",
        "Block and tackle",
        "Two strands hold the load, so half the force lifts it.",
    ),
    "tug-of-war": ("4.4", "Tug of war", "The rope pulls both ends equally, yet one side wins."),
    "forearm": ("9.6", "Forearm", "See why the biceps pulls far harder than the load weighs."),
}

#: By the names of the bodies, so that a question stays while their values are changed.
QUESTIONS = {
    (): tr_later(
        "Drag a floor, two boxes and a pulley from the tray. Put one box on the floor, and the "
        "pulley at its edge. Tie the boxes together with the string, and press play."
    ),
    ("top", "base"): tr_later(
        "What speeds up the top block? Select the push, and find the largest force at which the "
        "two blocks still move as one."
    ),
    ("rider", "scale", "lift"): tr_later(
        "The scale reads the normal force. When does it read the rider's true weight? Make the "
        "brake so hard that it reads nothing."
    ),
    ("block", "bullet"): tr_later(
        "Where does the bullet's energy go? Work out its speed from the height of the swing. Then "
        "make it bounce off instead. Does the block swing higher?"
    ),
    ("block",): tr_later(
        "Where is the block fastest: as it meets the spring, or later? Predict how far the spring "
        "is squeezed, and then take the friction away."
    ),
    ("ladder",): tr_later(
        "Work out the least friction that keeps the ladder up, and try it. Does it matter how "
        "high the painter stands?"
    ),
    ("beam", "sign"): tr_later(
        "Why does the tie pull harder than the sign and the beam weigh together? Select it, and "
        "drag its upper end down the wall."
    ),
    ("load", "weight"): tr_later(
        "How does the lighter body lift the heavier? Find the weight that just balances the load. "
        "Which of the two goes farther?"
    ),
    ("left", "right"): tr_later(
        "Select each side in turn. The rope pulls both equally, so what decides who wins?"
    ),
    ("forearm", "book"): tr_later(
        "Why must the biceps pull so hard? Which way does the elbow push? Drag the book toward it."
    ),
}
OWN_BUILD = tr_later(
    "Select a body to see the forces on it. Predict how it will move, and then press play."
)
