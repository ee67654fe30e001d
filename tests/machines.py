"""Random machines, and what must be true of any of them."""

import math
import random
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from chalklab.errors import InputError
from chalklab.physics import (
    AppliedForce,
    Contact,
    DistanceConstraint,
    Friction,
    PinConstraint,
    Pulley,
    RigidBody2D,
    Spring,
    String,
    Surface,
    UniformGravity,
    World,
    vectors,
)


class Machine(NamedTuple):
    world: World
    #: For each body, its corners from its centre of mass, and its radius.
    shapes: list
    walls: list
    #: The pairs that may overlap: bodies that are pinned together.
    pinned: set
    scale: float


def _shape(chance, scale):
    kind = chance.choice(["box", "box", "disc", "polygon"])
    if kind == "disc":
        radius = chance.uniform(0.05, 0.25) * scale
        return {"radius": radius}, np.zeros((1, 2)), radius
    if kind == "box":
        x, y = (chance.choice([0.05, 0.1, 0.2, 0.4]) * scale for _ in range(2))
        return {"size": (2 * x, 2 * y)}, np.array([(-x, -y), (x, -y), (x, y), (-x, y)]), 0.0
    count = chance.randint(3, 6)
    corners = np.array([vectors.polar(0.25 * scale, math.tau * n / count) for n in range(count)])
    corners *= (1, chance.uniform(0.4, 1))
    return {"corners": corners}, corners, 0.0


def _bodies(chance, scale, most):
    """Half of the machines are stacked on a grid, so that sides and corners meet exactly."""
    stacked, tops, made = chance.random() < 0.5, {}, []
    for _ in range(chance.randint(1, most)):
        given, corners, radius = _shape(chance, scale)
        mass = 10 ** chance.uniform(-2, 2) if chance.random() < 0.8 else 10 ** chance.uniform(-4, 4)
        angle = 0.0 if stacked else chance.uniform(0, math.tau)
        if stacked:
            column = chance.randint(-1, 1)
            x = 0.4 * column + chance.choice([0, 0, 0.1, -0.2])
            y = tops.get(column, 0.0) + radius - corners[:, 1].min()
            place = np.array([x * scale, y])
            tops[column] = y + radius + corners[:, 1].max()
        else:
            place = np.array([chance.uniform(-1.5, 1.5), chance.uniform(0.4, 2)]) * scale
        speed = chance.choice([0, 0, 1, 4, 30]) * math.sqrt(scale)
        velocity = vectors.polar(speed, chance.choice([0, math.pi, chance.uniform(0, math.tau)]))
        spin = chance.choice([0, 0, chance.uniform(-10, 10)]) / math.sqrt(scale)
        motion = {"angle": angle, "velocity": velocity, "spin": spin}
        body = RigidBody2D(mass, place, **given, **motion, turns=chance.random() < 0.85)
        made.append((body, place, (corners, radius)))
    return made


def _try_machine(chance, most):
    scale = chance.choice([1, 1, 1, 0.01, 100])
    made = _bodies(chance, scale, most)
    bodies = [body for body, _, _ in made]
    room = [
        [(-2, 3), (-2, 0), (0, 0)],
        [(0, 0), (1, 0), (2, chance.choice([0, 0.5])), (2, 3), (-2, 3)],
    ]
    walls = [np.array(points) * scale for points in room]
    surfaces = [Surface(points) for points in walls]
    forces, constraints, pinned = (
        [UniformGravity(chance.choice([9.8, 9.8, 9.8, 0]))],
        surfaces[:],
        set(),
    )

    def anywhere():
        return np.array([chance.uniform(-1.8, 1.8), chance.uniform(1, 2.9)]) * scale

    def on(index):
        body, place, _ = made[index]
        aside = vectors.polar(0.04 * scale, chance.uniform(0, math.tau))
        return chance.choice([body, body.at(place + aside)])

    for _ in range(chance.randint(0, 3)):
        one, other = (chance.randrange(len(made)) for _ in range(2))
        body, place, _ = made[one]
        far = on(other) if other != one and chance.random() < 0.6 else anywhere()
        match chance.choice(["string", "pulley", "rod", "spring", "pin", "push"]):
            case "string":
                constraints.append(String(on(one), far))
            case "pulley":
                carrier = chance.choice([None, None, None, bodies[other]])
                wheel = Pulley(anywhere(), 0.08 * scale, chance.choice([0, body.mass]), carrier)
                constraints.append(String(on(one), far, [wheel]))
            case "rod":
                constraints.append(DistanceConstraint(on(one), far))
            case "spring":
                light = min(body.mass, bodies[other].mass)
                stiffness = light * chance.uniform(10, 200) / scale
                damping = chance.choice([0, light / math.sqrt(scale)])
                length, bumper = chance.uniform(0.5, 2) * scale, chance.random() < 0.3
                forces.append(
                    Spring(on(one), far, stiffness, length, damping=damping, push_only=bumper)
                )
            case "pin":
                partner = bodies[other] if other != one and chance.random() < 0.5 else None
                at = place + vectors.polar(0.15 * scale, chance.uniform(0, math.tau))
                constraints.append(PinConstraint(body, at, partner))
                pinned.add(frozenset((one, other if partner else None)))
            case "push":
                force = vectors.polar(
                    body.mass * chance.uniform(1, 20), chance.choice([0, 1, math.pi])
                )
                start = chance.choice([0, 0.2]) * math.sqrt(scale)
                forces.append(AppliedForce(on(one), force, start, start + 0.5 * math.sqrt(scale)))

    def law():
        static = chance.choice([0, 0.2, 0.5, 1.2])
        friction = Friction(static, static * chance.choice([1, 0.7]))
        return {"friction": friction, "restitution": chance.choice([0, 0, 0.3, 0.8, 1])}

    constraints.append(Contact(**law()))
    for pair in combinations(bodies, 2):
        if chance.random() < 0.3:
            constraints.append(Contact(*pair, **law(), sticky=chance.random() < 0.2))
    world = World(bodies, forces, constraints=constraints)
    return Machine(world, [shape for _, _, shape in made], walls, pinned, scale)


def machine(seed, most=4):
    """Those that cannot be built, since bodies overlap, are drawn again."""
    chance = random.Random(seed)
    while True:
        try:
            return _try_machine(chance, most)
        except InputError:
            continue


def overlap(one, other):
    """How far two convex shapes would have to move to be apart. Each is (corners, radius)."""
    (a, first), (b, second) = one, other
    sides = np.vstack([a - np.roll(a, 1, axis=0), b - np.roll(b, 1, axis=0)])
    axes = np.vstack([vectors.perpendicular(sides), (a[:, None] - b).reshape(-1, 2)])
    axes = vectors.unit(axes[vectors.length(axes) > 0])
    p, q = a @ axes.T, b @ axes.T
    return first + second - np.maximum(p.min(0) - q.max(0), q.min(0) - p.max(0)).max()


def deepest_overlap(built, now):
    placed = [
        (vectors.rotate(corners, angle) + centre, radius)
        for (corners, radius), centre, angle in zip(
            built.shapes, now.position, now.angle, strict=True
        )
    ]
    pieces = [(np.array(ends), 0.0) for points in built.walls for ends in pairwise(points)]
    depths = [0.0]
    for n, shape in enumerate(placed):
        if frozenset((n, None)) not in built.pinned:
            depths += [overlap(shape, piece) for piece in pieces]
        depths += [
            overlap(shape, placed[m]) for m in range(n) if frozenset((n, m)) not in built.pinned
        ]
    return max(depths)


def faults_of(built, seconds=1.0, looks=12, method=None, allowed=1e-6):
    """It runs for so many seconds, scaled to its size. Every body starts inside a closed room."""
    world, scale = built.world, built.scale
    before = world.now
    size = before.kinetic_energy + abs(before.potential_energy) + world.mass.sum() * scale
    for _ in range(looks):
        now = world.step(seconds * math.sqrt(scale) / looks, method)
        if abs(now.energy_error) > allowed * (size := max(size, now.kinetic_energy, now.heat)):
            return f"its ledger is out by {now.energy_error / size:.2g} at {now.time:g} s"
        if now.energy - now.work > before.energy - before.work + allowed * size:
            return f"it gained energy by {now.time:g} s"
        if (depth := deepest_overlap(built, now) / scale) > 1e-6:
            return f"shapes overlap by {depth:.2g} of its scale at {now.time:g} s"
        free = [frozenset((n, None)) not in built.pinned for n in range(len(built.shapes))]
        if (np.abs(now.position[free] / scale - (0, 1.5)) > (2, 1.5)).any():
            return f"a body has left the room by {now.time:g} s"
        before = now
    return None
