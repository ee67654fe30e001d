"""Bad input is refused, in words that name the cause."""

from math import nan

import pytest

from chalklab.errors import InputError
from chalklab.physics import (
    Apex,
    AppliedForce,
    Buoyancy,
    Contact,
    DistanceConstraint,
    Friction,
    Ground,
    Particles,
    PinConstraint,
    Pulley,
    RigidBody2D,
    RigidBody3D,
    Spring,
    String,
    Surface,
    World,
)

DISC = RigidBody2D(1, (0, 1), radius=0.1, name="puck")
OTHER = RigidBody2D(1, (1, 1), radius=0.1, name="stone")
BALL = RigidBody3D(1, (0, 0, 1), radius=0.1)
POINT, PAIR = Particles((0, 1)), Particles([(0, 1), (1, 1)])
FLOOR = Surface([(-2, 0), (2, 0)], name="floor")
ROD = DistanceConstraint((0, 2), DISC, name="strut")


def joined(bodies, *constraints):
    return World(bodies, constraints=constraints)


SLIPS = {
    "mass must be above 0": lambda: RigidBody2D(0, (0, 0), radius=1),
    "mass must be a finite number": lambda: RigidBody3D("1", (0, 0, 0), radius=1),
    "position must be 2 finite": lambda: RigidBody2D(1, (0, 0, 0), radius=1),
    "position must be 3 finite": lambda: RigidBody3D(1, (0, nan, 0), radius=1),
    "one of size, radius and corners": lambda: RigidBody2D(1, (0, 0)),
    "one of size, radius and inertia": lambda: RigidBody3D(1, (0, 0, 0)),
    "size must be above 0": lambda: RigidBody2D(1, (0, 0), size=(1, -1)),
    "concave": lambda: RigidBody2D(1, (0, 0), corners=[(0, 0), (2, 0), (1, 0.1), (1, 3), (0, 1)]),
    "straight line": lambda: RigidBody2D(1, (0, 0), corners=[(0, 0), (1, 0), (2, 0)]),
    "spin must be 3 finite": lambda: RigidBody3D(1, (0, 0, 0), radius=1, spin=3),
    "no turn at all": lambda: RigidBody3D(1, (0, 0, 0), radius=1, orientation=(0, 0, 0, 0)),
    "stiffness must be 0 or more": lambda: Spring(DISC, (0, 0), -1),
    "first must be a body": lambda: Spring(None, DISC, 1),
    "second is several particles": lambda: String((0, 0), PAIR),
    "over must be a list of pulleys": lambda: String(DISC, OTHER, 2.0),
    "radius must be above 0": lambda: Pulley((0, 0), 0),
    r"at must .* not RigidBody2D\(name='stone'\)": lambda: PinConstraint(DISC, OTHER),
    "2 points or more": lambda: Surface([(0, 0)]),
    "Name both, or neither": lambda: Contact(DISC),
    "restitution must be from 0 to 1": lambda: Contact(restitution=2),
    "coefficient of friction": lambda: Friction(0.5, -1),
    "acts on a body": lambda: AppliedForce((0, 0), (1, 0)),
    "cannot stop before it starts": lambda: AppliedForce(DISC, (1, 0), start=2, stop=1),
    "volume must be 0 or more": lambda: Buoyancy(1000, [1, -1]),
    "gravity must be a finite": lambda: Buoyancy(1000, 1, "9.8"),
    "one for each of 1": lambda: World(DISC, [Buoyancy(1000, [1, 2])]),
    "needs a height": lambda: World(BALL, [Buoyancy(1000, 1, level=0)]),
    "first argument": lambda: World([DISC, FLOOR]),
    "same dimensions": lambda: World([DISC, BALL]),
    "given puck twice": lambda: World([DISC, DISC]),
    "100 bodies at most": lambda: joined(Particles([(n, 0) for n in range(101)]), FLOOR),
    "no body 1": lambda: World(POINT, [Spring(1, (0, 0), 1)]),
    "no body 3": lambda: World(DISC, events=[Apex(particle=3)]),
    "Ground is a class": lambda: World(DISC, events=[Ground]),
    "each of this world's axes": lambda: World(BALL, [AppliedForce(BALL, (1, 0))]),
    "String is not a force": lambda: World(POINT, [String(0, (0, 0))]),
    "by name, as in constraints=": lambda: World(DISC, [], [ROD]),
    "goes among the forces": lambda: joined(DISC, Spring(DISC, (0, 0), 1)),
    "'puck'.* is not part of this world": lambda: joined(OTHER, ROD),
    "Particles is not part of this world": lambda: joined(PAIR, String((0, 0), POINT)),
    "on the same thing": lambda: joined(DISC, String((0, 0), (1, 1))),
    "at the same place": lambda: joined(DISC, DistanceConstraint(DISC, (0, 1))),
    "needs a length of 2 m": lambda: joined(DISC, String(DISC, (0, 3), length=1)),
    "cannot get round": lambda: joined(DISC, String(DISC, (3, 3), [Pulley((0, 1.2), 0.5)])),
    "pinned only where it is": lambda: joined(POINT, PinConstraint(0, (1, 1))),
    "two dimensions": lambda: joined(BALL, FLOOR),
    "Nothing here can touch": lambda: joined(PAIR, Contact(restitution=1)),
    "just one Friction or Contact": lambda: World(
        DISC, [Friction(1)], [], [FLOOR, Contact(friction=2)]
    ),
    "puck and floor overlap": lambda: joined(DISC, Surface([(-1, 1), (1, 1)], name="floor")),
    "dt must be above 0": lambda: World(DISC).step(0),
    "Unknown method": lambda: World(DISC).step(1, "boris"),
    "Unknown event": lambda: World(DISC).run(1, 1, stop_at="landing"),
    "'strut'.* is not part of this world": lambda: World(DISC).now.tension(ROD),
    "needs one of PinConstraint": lambda: joined(DISC, ROD).now.pin_force(ROD),
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_is_named(words):
    with pytest.raises(InputError, match=words):
        SLIPS[words]()


def test_an_error_in_a_user_s_force_is_not_taken_for_a_blow_up():
    world = World(DISC, [lambda t: (0, 0 if t < 0.5 else int("many"))])
    with pytest.raises(ValueError, match="many"):
        world.step(1)
    assert world.step(0.25).time == 0.25
