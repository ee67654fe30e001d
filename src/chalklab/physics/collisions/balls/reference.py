"""One `impulse` substep of balls on a floor, in plain NumPy. A test holds the engine to it.

A contact has a normal n, a gap, a normal velocity u = n · (v₂ - v₁), and a reduced mass m. Its
force F is carried from one substep h to the next, and corrected towards a target velocity u*:

    F ← (F + m (u* - u) / h) (1 - softness), and never below 0

Across a gap, u* = -gap / h lets the balls just touch. In an overlap, u* = -gap × recovery parts
them gently, and only then is the contact soft. After the move, a second correction aims at rest,
and for a pair of balls that already overlapped it goes too far on purpose, which settles a deep
pile sooner. The engine adds walls, ropes and a search for pairs.
"""

import numpy as np

from chalklab.physics.vectors import Array

#: As the first of a pair. It is the last row of each array, with no inverse mass.
FLOOR = -1
OVER_RELAXATION, LOOK_AHEAD = 1.5, 1.001


def substep(
    x: Array, v: Array, inverse_mass: Array, radius: Array, forces: dict[tuple[int, int], float],
    h: float, gravity: float, restitution: float, recovery: float, softness: float,
) -> None:  # fmt: skip
    """Change x, v and the `forces` in place. Pairs are taken in the order of `forces`."""
    kick = np.outer(inverse_mass > 0, (0, -gravity * h))

    def measure(a: int, b: int) -> tuple[Array, float, float]:
        apart = np.array([0, x[b, 1]]) if a == FLOOR else x[b] - x[a]
        distance, mass = float(np.linalg.norm(apart)), 1 / (inverse_mass[a] + inverse_mass[b])
        return apart / distance, distance - radius[a] - radius[b], mass

    def apply(a: int, b: int, impulse: Array) -> None:
        """Equal and opposite, Δv = J / m (College Physics 2e §8.2)."""
        v[a] -= impulse * inverse_mass[a]
        v[b] += impulse * inverse_mass[b]

    def correct(a: int, b: int, recovery: float, softness: float, weight: float = 1) -> None:
        n, gap, mass = measure(a, b)
        target = -gap * (recovery if gap < 0 else 1 / h)
        rigid = forces[a, b] + weight * mass * (target - n @ (v[b] - v[a])) / h
        force = max(rigid * (1 - softness if gap < 0 else 1), 0)
        apply(a, b, (force - forces[a, b]) * h * n)
        forces[a, b] = force

    for (a, b), force in forces.items():  # Bounce what is about to hit: J = -(1 + e) m u (§8.5).
        n, gap, mass = measure(a, b)
        u, gained = n @ (v[b] - v[a]), n @ (kick[b] - kick[a])
        fastest = u + (gained if a == FLOOR else -gravity * h)  # One ball may be held up.
        if restitution and force == 0 and gap + fastest * LOOK_AHEAD * h < 0:
            # Velocities lag positions by half a kick.
            apply(a, b, (1 + restitution) * mass * max(-u - gained / 2, 0) * n)
    v += kick
    for (a, b), force in forces.items():  # Warm start: guess that the forces are as they were.
        apply(a, b, force * h * measure(a, b)[0])
    for a, b in forces:
        correct(a, b, recovery, softness)
    lasting = {(a, b) for a, b in forces if a != FLOOR and measure(a, b)[1] < 0}
    x += v * h
    for (a, b), force in forces.items():  # Relax: take back the speed that undid an overlap.
        if force > 0:
            correct(a, b, 0, 0, weight=OVER_RELAXATION if (a, b) in lasting else 1)
