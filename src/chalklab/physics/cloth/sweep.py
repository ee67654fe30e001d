"""Move each particle as a sphere that is swept along its path, against the mesh and the floor.

A particle whose centre is d from the mesh can go d in any direction and cross nothing. So it
measures that clearance, moves within it, and measures again on leaving it; a long move is cut
into legs. No inside or outside is needed, so open and concave meshes stop it as closed ones do.

Near the mesh it slides on the tangent plane, or on two planes in a crease. Contact is inelastic,
and friction takes up to μ times the normal impulse from the sliding (College Physics 2e §5.1).
What might poke between the particles is left to `narrow_phase`.
"""

from chalklab.physics.cloth.octree import ANYWHERE, nearest
from chalklab.physics.cloth.records import (
    ONE,
    ZERO,
    Clearances,
    Particles,
    Rules,
    Triple,
    single,
    unsigned,
)
from chalklab.physics.cloth.vec3 import (
    along,
    at_most,
    dot,
    load,
    minus,
    plus,
    store,
    times,
    widened,
)
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: A particle that has not finished its move after so many legs stops short.
MOST_LEGS = 200
#: How fast a sphere that overlaps a wall is eased out, in m/s. At once would fling it.
RECOVERY = 0.2
#: In spacings: a spike this far from every particle is clear of the triangles between them.
WATCHED = 0.8
#: The gap to a wall that is not there.
NO_WALL = 1e9


@inline
def _measure_clearance(
    known: Clearances, i: int, point: Triple, rules: Rules,
    nodes: Array, corners: Array, stack: Array,
) -> None:  # fmt: skip
    radius, watched = rules.radius, max(rules.radius, WATCHED * rules.spacing)
    reach = 1.5 * watched
    distance, to = nearest(nodes, corners, stack, point, reach, ANYWHERE)
    store(known.origin, i, point)
    known.leeway[i] = max(distance - watched, min(0.75 * distance, watched / 2), 1e-3 * radius)
    known.wall[3, i] = known.other_wall[3, i] = NO_WALL
    if distance < reach:
        normal = times(to, -1 / distance) if distance > 0 else (0.0, 0.0, 1.0)
        store(known.wall, i, normal)
        known.wall[3, i] = distance - radius
        in_front = normal, dot(normal, point) - distance + 0.05 * radius
        reach = radius + known.leeway[i]
        distance, to = nearest(nodes, corners, stack, point, reach, in_front)
        if 0 < distance < reach:
            store(known.other_wall, i, times(to, -1 / distance))
            known.other_wall[3, i] = distance - radius


@inline
def _slide(move: Triple, normal: Triple, gap: float, rules: Rules) -> Triple:
    normal_velocity = dot(move, normal)
    normal_impulse = max(min(-gap, single(RECOVERY * rules.substep)) - normal_velocity, ZERO)
    sliding = along(move, normal, -normal_velocity)
    friction_impulse = at_most(sliding, single(rules.friction) * normal_impulse)
    return along(minus(move, friction_impulse), normal, normal_impulse)


@inline
def _allowed_move(
    known: Clearances, i: int, point: Triple, move: Triple, rules: Rules, creases: bool
) -> Triple:
    strayed = minus(point, load(known.origin, i))
    if creases:
        normal = load(known.other_wall, i)
        move = _slide(move, normal, known.other_wall[3, i] + dot(normal, strayed), rules)
    normal = load(known.wall, i)
    move = _slide(move, normal, known.wall[3, i] + dot(normal, strayed), rules)
    return _slide(move, (ZERO, ZERO, ONE), point[2] - single(rules.floor), rules)


@inline
def _try_move(
    particles: Particles, known: Clearances, rules: Rules, i: int, creases: bool
) -> tuple[Triple, float]:
    """The move that the known walls allow, and a number that is positive if it keeps its leeway."""
    point, free = load(particles.position, i), ONE - single(particles.pinned[i])
    step = times(_allowed_move(known, i, point, load(particles.move, i), rules, creases), free)
    strayed = plus(minus(point, load(known.origin, i)), step)
    return step, known.leeway[i] * known.leeway[i] - dot(strayed, strayed)


@kernel
def _sweep(
    known: Clearances, i: int, point: Triple, wanted: Triple, rules: Rules,
    nodes: Array, corners: Array, stack: Array,
) -> Triple:  # fmt: skip
    """How much of a move that leaves the measured clearance can be made."""
    moved = (0.0, 0.0, 0.0)
    for _ in range(MOST_LEGS):
        here = plus(point, moved)
        _measure_clearance(known, i, here, rules, nodes, corners, stack)
        leg = at_most(wanted, known.leeway[i])
        step = _allowed_move(known, i, here, leg, rules, True)
        moved = plus(moved, at_most(step, known.leeway[i]))
        if dot(wanted, wanted) <= known.leeway[i] ** 2:
            break
        wanted = minus(wanted, leg)
    return moved


@kernel
def move_particles(
    particles: Particles, known: Clearances, rules: Rules, start: int, end: int,
    nodes: Array, corners: Array, stack: Array, allowed: Array,
) -> None:  # fmt: skip
    """Finish a substep for some particles, and give them gravity's share of the next."""
    position, last_move, move, free_move, pinned, heat, _, support = particles
    in_creases = False
    for i in range(unsigned(start), unsigned(end)):
        in_creases |= known.other_wall[3, i] < single(NO_WALL)
    # Nearly all stay within their clearance, so that is tried first, several at a time.
    if in_creases:
        for k in range(end - start):
            step, allowed[3, k] = _try_move(particles, known, rules, unsigned(start + k), True)
            store(allowed, k, step)
    else:
        for k in range(end - start):
            step, allowed[3, k] = _try_move(particles, known, rules, unsigned(start + k), False)
            store(allowed, k, step)
    for k in range(end - start):
        i = unsigned(start + k)
        if allowed[3, k] <= 0 and not pinned[i]:
            point = widened(load(position, i))
            wanted = widened(load(move, i))
            store(allowed, k, _sweep(known, i, point, wanted, rules, nodes, corners, stack))
    for k in range(end - start):
        i = unsigned(start + k)
        # Contacts within the cloth cancel in the sum, which leaves those with the mesh.
        support[i] += allowed[2, k] - free_move[2, i]
    for axis in range(3):
        fall = single(rules.fall * (axis == 2))
        for k in range(end - start):
            i, part = unsigned(start + k), allowed[axis, k]
            # An impulse does work at the mean of the velocities before and after.
            heat[i] -= (part - free_move[axis, i]) * (part + last_move[axis, i]) * single(0.5)
            position[axis, i] += part
            last_move[axis, i], move[axis, i] = part, part - fall
