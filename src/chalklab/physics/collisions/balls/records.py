"""The rows that the ball engine works on."""

import os

from chalklab.physics.collisions.records import record

#: How many contacts the vector unit works on at once. Plain Python takes them one at a time.
LANES = 8 if os.environ.get("NUMBA_DISABLE_JIT", "0") == "0" else 1
_ROWS, _SINGLES, _DOUBLES = (f"({LANES},){kind}" for kind in ("u4", "f4", "f8"))

#: Rows are kept in grid order, so `number` remembers the order of creation. `rope` is 0 for a free
#: ball. An anchor has no inverse mass. `home` is the place where its neighbours were last listed.
BALL = record(
    x="f8", y="f8", vx="f8", vy="f8", inverse_mass="f8", radius="f8",
    home_x="f4", home_y="f4", number="i4", rope="i2", hue="u2",
)  # fmt: skip

#: Two balls that touch, or soon may, and the force between them. `first` is the earlier row.
PAIR = record(first="u4", second="u4", force="f8")

#: A pair in each lane. They share no ball, except that spare lanes repeat the first lane. The
#: normal n points from the first ball to the second, and they touch at the distance `reach`. `gap`
#: is negative when they overlap, and `mass` is the reduced mass, m₁ m₂ / (m₁ + m₂). Places and
#: velocities stay in double precision, so this serves at any scale, speed or place.
BATCH = record(
    first=_ROWS, second=_ROWS, nx=_SINGLES, ny=_SINGLES, gap=_SINGLES, last_gap=_SINGLES,
    mass=_SINGLES, first_inverse_mass=_SINGLES, second_inverse_mass=_SINGLES,
    reach=_DOUBLES, force=_DOUBLES,
)  # fmt: skip

#: A ball near an obstacle or a rope's link, whose index is `other`. The normal points at the ball.
#: A link's two beads take their `share` of the reaction; an obstacle takes it all, unmoved. When
#: the ball is a bead of the same rope, it meets the link's far bead alone, which is named twice.
BOUNDARY_CONTACT = record(
    ball="u4", other="u4", first="u4", second="u4", first_share="f8", second_share="f8",
    nx="f8", ny="f8", gap="f8", mass="f8", force="f8",
)  # fmt: skip

#: A rod between two beads. The links of a rope are in order, and n points along each.
LINK = record(first="u4", second="u4", length="f8", tension="f8", nx="f8", ny="f8")

#: A box with half sizes `half_x` and `half_y`, turned, and then padded all round by `radius`.
OBSTACLE = record(x="f8", y="f8", half_x="f8", half_y="f8", cos="f8", sin="f8", radius="f8")

#: An upright stripe of the box: its rows of balls, and how many `pairs` they come first in.
#: Those within it are in its batches. Those that reach into a later stripe are in its **seam**. In
#: the table of batches, all the seams come after all the stripes, and then there is room to spare.
STRIPE = record(
    first_ball="i8", end_ball="i8", pairs="i8",
    first_batch="i8", end_batch="i8", first_seam="i8", end_seam="i8",
)  # fmt: skip
