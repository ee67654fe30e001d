"""Where two convex shapes touch, and the equations of each point of contact.

Two such shapes are apart just when one of them has a side with all of the other beyond it. They
touch where a corner, or a disc, meets a side. Two sides that lie flush touch at both ends of their
overlap. The normal force is along the side's normal, and friction is across it (§4.5, §5.1).
"""

from collections.abc import Sequence
from typing import NamedTuple

from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.mechanism.links import Row
from chalklab.physics.mechanics.mechanism.poses import PlanePose, Push, dot


class Shape(NamedTuple):
    """Corners, anticlockwise along a body's own axes. Two make a line, and one a disc.

    Side n runs from corner n to the next. `part` is the body or the surface that it belongs to.
    """

    part: int
    body: int
    corners: Sequence[complex]
    normals: Sequence[complex]
    radius: float
    #: How far it reaches from its body's centre of mass.
    reach: float


def shape_of(part: int, body: int, corners: Sequence[complex], radius: float = 0.0) -> Shape:
    sides = [b - a for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)]
    normals = [-1j * side / abs(side) for side in sides if side]
    return Shape(part, body, corners, normals, radius, max(map(abs, corners)) + radius)


class Pair(NamedTuple):
    """Two shapes that may meet. The second can move, and is a disc if either is."""

    first: Shape
    second: Shape
    friction: Friction
    restitution: float = 0.0
    sticky: bool = False

    @property
    def parts(self) -> tuple[int, int]:
        return self.first.part, self.second.part

    def base_and_other(self, flipped: int) -> tuple[Shape, Shape]:
        return (self.second, self.first) if flipped else (self.first, self.second)


class Feature(NamedTuple):
    """A corner of a pair's second shape on a side of its first, or the other way if `flipped`.

    A disc may rest on a corner instead, which `side` then numbers.
    """

    flipped: int
    corner: int
    side: int
    on_corner: int = 0


def outline(pose: PlanePose, shape: Shape) -> tuple[list[complex], list[complex]]:
    """Its corners and its normals, in the world."""
    centre, turn = pose.centre[shape.body], pose.turn[shape.body]
    return [centre + each * turn for each in shape.corners], [n * turn for n in shape.normals]


def corner_of(pose: PlanePose, shape: Shape, index: int) -> complex:
    corner = shape.corners[index % len(shape.corners)]
    return pose.centre[shape.body] + corner * pose.turn[shape.body]


class Touch(NamedTuple):
    place: complex
    #: From the base toward the other shape.
    normal: complex
    gap: float
    #: The other's velocity there, less the base's.
    slip: complex
    #: How fast that would change if no body accelerated, as seen along axes that turn with the
    #: normal.
    bias: complex
    base: int
    other: int

    def row(self, pose: PlanePose, direction: complex, gap: float = 0.0) -> Row:
        pushes = [
            Push(self.other, self.place - pose.centre[self.other], direction),
            Push(self.base, self.place - pose.centre[self.base], -direction),
        ]
        return Row(pushes, gap, dot(direction, self.bias))


def touch(pose: PlanePose, pair: Pair, feature: Feature) -> Touch:
    base, other = pair.base_and_other(feature.flipped)
    point, fixed = corner_of(pose, other, feature.corner), corner_of(pose, base, feature.side)
    a, b, velocity, spin, centre = base.body, other.body, pose.velocity, pose.spin, pose.centre

    def velocity_at(body: int, place: complex) -> complex:
        return velocity[body] + 1j * spin[body] * (place - centre[body])

    if feature.on_corner:
        distance = abs(point - fixed) or 1e-200
        normal = (point - fixed) / distance or 1j
        turning = dot(1j * normal, velocity_at(b, point) - velocity_at(a, fixed)) / distance
    else:
        normal, turning = base.normals[feature.side] * pose.turn[a], spin[a]
    place = point - other.radius * normal
    # The place of contact moves over both bodies, as under a rolling wheel.
    travel = velocity_at(b, point) - other.radius * turning * 1j * normal
    slip = velocity_at(b, place) - velocity_at(a, place)
    bias = 1j * (
        spin[b] * (travel - velocity[b]) - spin[a] * (travel - velocity[a]) - turning * slip
    )
    return Touch(place, normal, dot(normal, place - fixed) - base.radius, slip, bias, a, b)


def nearest_to_disc(pose: PlanePose, pair: Pair) -> tuple[float, Feature]:
    """The gap between a pair's disc and its other shape, and the feature that is nearest."""
    centre, radii = corner_of(pose, pair.second, 0), pair.first.radius + pair.second.radius
    corners, normals = outline(pose, pair.first)
    if not normals:
        return abs(centre - corners[0]) - radii, Feature(0, 0, 0, 1)
    heights = [dot(normal, centre - each) for normal, each in zip(normals, corners, strict=True)]
    side = heights.index(height := max(heights))
    following, along = (side + 1) % len(corners), 1j * normals[side]
    for end, way in ((side, -along), (following, along)):
        if dot(way, centre - corners[end]) > 0 and (height >= 0 or len(corners) == 2):
            return abs(centre - corners[end]) - radii, Feature(0, 0, end, 1)
    return height - radii, Feature(0, 0, side)


def sides_by_gap(pose: PlanePose, pair: Pair, skin: float) -> tuple[float, list[tuple[int, int]]]:
    """The widest gap between two polygons, and each (flipped, side) that has it, within a skin."""
    outlines, gaps = [outline(pose, pair.first), outline(pose, pair.second)], []
    for flipped in (0, 1):
        points = outlines[1 - flipped][0]
        for side, (corner, normal) in enumerate(zip(*outlines[flipped], strict=True)):
            against = normal.conjugate()
            gaps.append((min([((p - corner) * against).real for p in points]), flipped, side))
    widest = max(gaps)[0]
    return widest, [(flipped, side) for gap, flipped, side in gaps if gap >= widest - 2 * skin]


def features_on(pose: PlanePose, pair: Pair, flipped: int, side: int, skin: float) -> list[Feature]:
    """The one or two points at which the other shape meets a side."""
    base, other = pair.base_and_other(flipped)
    (corners, normals), (points, facing) = outline(pose, base), outline(pose, other)
    start, normal, following = corners[side], normals[side], (side + 1) % len(corners)
    edge = min(range(len(facing)), key=lambda each: dot(facing[each], normal))
    after, length = (edge + 1) % len(points), abs(corners[following] - start)
    far, near = (dot(1j * normal, points[each] - start) for each in (edge, after))
    if min(far, length) - max(near, 0) > 4 * skin:
        ends = [
            Feature(flipped, edge, side)
            if far <= length + 2 * skin
            else Feature(1 - flipped, following, edge),
            Feature(flipped, after, side)
            if near >= -2 * skin
            else Feature(1 - flipped, side, edge),
        ]
        if found := [each for each in ends if touch(pose, pair, each).gap <= 2 * skin]:
            return found
    return [Feature(flipped, min(edge, after, key=lambda each: dot(normal, points[each])), side)]


def ways_of_touching(pose: PlanePose, pair: Pair, skin: float) -> list[list[Feature]]:
    """None if they are apart, and usually one.

    Where a corner meets a corner there are several, and it is enough that one of them keeps the
    shapes apart. That is why a box slides over the join between two tables without catching.
    """
    if pair.second.radius:
        gap, feature = nearest_to_disc(pose, pair)
        return [[feature]] if gap <= 2 * skin else []
    gap, sides = sides_by_gap(pose, pair, skin)
    ways: dict[complex, list[Feature]] = {}
    for flipped, side in sides if gap <= 2 * skin else ():
        base = pair.base_and_other(flipped)[0]
        normal = base.normals[side] * pose.turn[base.body] * (-1 if flipped else 1)
        if all(abs(normal - other) > 1e-3 for other in ways):
            ways[normal] = features_on(pose, pair, flipped, side, skin)
    return list(ways.values())


def parting_speed(pose: PlanePose, pair: Pair, features: Sequence[Feature]) -> float:
    return min(dot(each.normal, each.slip) for each in (touch(pose, pair, f) for f in features))
