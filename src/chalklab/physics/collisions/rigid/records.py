"""The rows that the engine for flat rigid bodies works on."""

from chalklab.physics.collisions.records import record

#: A body's shape is its rows of the corner table, padded all round by `rounding`, and lies within
#: `reach` of its centre of mass (x, y). Its `thickness` is its least half-width. A fixed body has
#: no mass and no inverse mass, and is never `jointed`. In one substep, `last_` is the velocity at
#: the start, `free_` what it would become with no contacts, and `contact_` the acceleration that
#: they add.
BODY = record(
    "vx vy spin inverse_mass inverse_inertia moved_x moved_y turned x y angle "
    "last_vx last_vy last_spin free_vx free_vy free_spin contact_ax contact_ay contact_alpha "
    "mass inertia reach thickness rounding left bottom right top",
    first_corner="i8",
    corners="i8",
    is_rectangle="u4",
    is_jointed="u4",
)

#: A corner, and the outward normal of the edge that leaves it: in the world, and in its `own` body.
CORNER = record("x y nx ny own_x own_y own_nx own_ny")

#: The circle round a body, with the fields that the broad phase sorts by.
BOUND = record("x y radius home_x home_y", body="i8")

#: Two bodies that are near, and touch at up to two `points`. The normal n runs from the first (a)
#: to the second (b), and the tangent t is n turned anticlockwise. An `arm` is r × n and a `lever`
#: r × t, where r runs from a body's centre to the point. `was_direct` tells which solver
#: found its forces.
CONTACT = record(
    "nx ny gap_1 gap_2 arm_a1 arm_b1 arm_a2 arm_b2 lever_a lever_b force_1 force_2 friction",
    first="u4",
    second="u4",
    points="u4",
    was_direct="u4",
)

#: The most contacts in a batch. Each has a lane: its place in every field.
LANES = 16


def _in_lanes(names: str, kind: str = "f8") -> dict[str, str]:
    return dict.fromkeys(names.split(), f"({LANES},){kind}")


#: `count` contacts that share no moving body, copied from their `row`s of the contact table. A
#: `mass` is the impulse that changes the speed of a point by one unit. A unit of normal impulse at
#: one point gives the other the speed `coupling`, and by turning the bodies, the sliding `slip`.
BATCH = record(
    count="i8",
    **_in_lanes("first second", "u4"),
    **_in_lanes("nx ny arm_a1 arm_b1 arm_a2 arm_b2 lever_a lever_b gap_1 gap_2"),
    **_in_lanes("mass_1 mass_2 coupling sliding_mass slip_1 slip_2 force_1 force_2 friction"),
    **_in_lanes("row", "u4"),
)

#: Working space for one batch, in the order that `contact_solver.solve` fills it: b's velocity
#: relative to a, and their spins; the block solve's terms; and b's impulse, with its two moments.
SCRATCH = record(
    **_in_lanes("vx vy spin_a spin_b"),
    **_in_lanes("sliding push_1 push_2 relief_1 relief_2"),
    **_in_lanes("impulse_x impulse_y about_a about_b"),
)

#: One thing that a joint forbids. A rod has one row, whose n follows it. A pin has no `length`,
#: and two rows, along x and y. The ends a and b are in their bodies' own coordinates. Its
#: `stiffness` suits a `mass`, and it has no force when its `stretch` is `rest`. That grew at `rate`
#: in this substep, with the ends parting at `solved_velocity` along the old n. Along the new n, the
#: swing alone parts them at `steering`, and anything more is a `jolt`.
JOINT_ROW = record(
    "ax ay bx by length nx ny arm_a arm_b force mass stiffness stretch rest rate "
    "solved_velocity steering jolt",
    first="u4",
    second="u4",
)

#: Totals over some bodies that touch: of m, m y, their heights, and 1 / (m × thickness²).
ISLAND = record("mass moment heights give lightest heaviest bottom top", bodies="i8", jointed="i8")

#: Bodies that are solved for at once. Its first few constraints are `joints`.
SYSTEM = record(
    "mass",
    **dict.fromkeys(["first_freedom", "freedoms", "first_constraint", "constraints"], "i8"),
    joints="i8",
)

#: One way that a `body` can move. Its row of the matrix has column j at `offset` + j, from
#: `earliest` on. It would have the velocity `unaided` with no constraints.
FREEDOM = record("mass velocity unaided change nudge", body="i8", earliest="i8", offset="i8")
#: So many freedoms at the start of a system stand for all that is fixed, and stay at rest.
FIXED = 3

#: One direction in which a joint row or a contact, its `source`, acts between the bodies whose
#: freedoms start at a and b. `active_set` gives its law. `mass` is that of the two bodies alone,
#: and `trend` is the change that friction's limit last asked for.
CONSTRAINT = record(
    "nx ny arm_a arm_b mass gain base target low high speed change impulse trend",
    **dict.fromkeys(["source", "a", "b", "side"], "i8"),
)
