"""What the cloth kernels are handed. Inside a tick, a velocity is kept as a move per substep."""

from typing import Any, NamedTuple

import numpy as np

from chalklab.physics.vectors import Array

Triple = tuple[Any, Any, Any]

# Casts for kernels. An unsigned index needs no test for counting from the end, and a loop in single
# precision takes eight particles at a time, unless a plain number widens it.
signed: Any = np.int64
unsigned: Any = np.uint64
single: Any = np.float32
ZERO, ONE, TINY = single(0), single(1), single(1e-30)

#: Substeps from one look at the air, and at what is about to touch, to the next.
ROUND = 4
#: In spacings: neighbours are listed out to this, just short of the next particle but one.
REACH = 1.9
#: The most levels that an octree has.
DEPTH = 24

#: A box of an octree. Its `count` children, or a leaf's triangles, are in a row from `first`.
NODE = np.dtype(
    [
        *((f"{end}_{axis}", np.float32) for end in ("low", "high") for axis in "xyz"),
        ("first", np.uint32),
        ("count", np.uint32),
        ("leaf", np.bool_),
    ],
    align=True,
)

#: A place on one piece of cloth, held off a place on another or on the mesh. The way between them
#: is a weighted sum over four particles, and the contact keeps  normal · Σ weight x ≥ offset.
#: It was found from particles `a` and `b`.
CONTACT = np.dtype(
    [
        *((name, np.uint32) for name in "abcd"),
        *((f"weight_{name}", np.float32) for name in "abcd"),
        *((f"normal_{axis}", np.float32) for axis in "xyz"),
        ("offset", np.float32),
    ]
)


class Particles(NamedTuple):
    """Vectors are (3, particles), so that a loop along one axis can take several at a time."""

    position: Array
    #: The move in the last substep, and the one being worked out for this.
    last_move: Array
    move: Array
    #: The move before any contact has changed it.
    free_move: Array
    pinned: Array
    #: Totals for this tick, in units of the mass and the substep: heat, outside work, and the
    #: upward impulse of whatever holds the cloth.
    heat: Array
    work: Array
    support: Array


class Clearances(NamedTuple):
    """The mesh near each particle, measured from `origin`. That holds out to `leeway` from it.

    A wall is four rows: a unit normal, and the gap from the particle's sphere at `origin`.
    """

    origin: Array
    leeway: Array
    wall: Array
    other_wall: Array


class Contacts(NamedTuple):
    """Those of one tick. `lists` is (shares, room), and each share uses the first of its `counts`.

    A particle is `stirred` once it is some way from where its contacts were `searched` for.
    """

    lists: Array
    counts: Array
    searched: Array
    stirred: Array


class Spring(NamedTuple):
    """The change of move for each metre of extension, and for each metre that it last grew."""

    rest: float
    stiffness: float
    damping: float
    #: It acts once in so many substeps.
    every: int


class Rules(NamedTuple):
    """The constants of one tick."""

    rows: int
    columns: int
    #: Particles are shared among threads in bands of this many, however many threads there are.
    band: int
    substep: float
    #: g Δt²
    fall: float
    #: 1 if springs are measured where the particles are going, and 0 if where they are.
    lookahead: float
    friction: float
    spacing: float
    #: How near a particle's centre may come to the mesh, to the floor and to other cloth.
    radius: float
    floor: float
    layer_gap: float
    #: ½ρC over the cloth's mass per area.
    drag: float
    wind: float


class Hand(NamedTuple):
    """Its `fingers` glide to their `targets`, and a spring from each draws a `held` particle.

    The springs slip rather than change a move by more than `grip`.
    """

    held: Array
    fingers: Array
    targets: Array
    grip: float
