"""A figure skater in an upright spin, posed in three dimensions and seen from the side or above.

Her own axes, in metres from her blade, are: to her side, up, and forward.
"""

import math
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.canvas import Canvas
from chalklab.physics.vectors import Array, perpendicular, unit

#: How far a hand is from her axis with her arms out.
REACH = 0.84

_SKIN, _DRESS, _HAIR, _BOOT = "body", "series 1", "solid", "muted"
#: Angles round the front of her skirt.
_HEM = np.linspace(0, math.pi, 41)

#: A tapered limb: its two ends, its radius at each, and its colour.
Limb = tuple[ArrayLike, ArrayLike, float, float, str]
#: The ends, the radii and the colours of several.
Pose = tuple[Array, Array, list[str]]


@lru_cache(maxsize=2)
def _arm(side: int, spread: float) -> tuple[Array, Array, Array]:
    """Shoulder, elbow and hand. `spread` goes from 0, folded on her chest, to 1."""
    shoulder = np.array([0.155 * side, 1.41, 0])
    droop, bend = 1.4 * (1 - spread) + 0.03, 2.75 * (1 - spread)
    upper = np.array([side * math.cos(droop), -math.sin(droop), 0.3 * (1 - spread)])
    lower = np.array([side * math.cos(bend), 0.1 + 0.7 * (1 - spread), 0.9 * math.sin(bend)])
    elbow = shoulder + 0.31 * upper / np.linalg.norm(upper)
    return shoulder, elbow, elbow + (0.27 + 0.1 * spread) * lower / np.linalg.norm(lower)


def _pose(limbs: list[Limb]) -> Pose:
    ends, radii = np.array([limb[:2] for limb in limbs]), np.array([limb[2:4] for limb in limbs])
    return ends, radii, [limb[4] for limb in limbs]


@lru_cache(maxsize=1)
def _legs(spread: float) -> Pose:
    knee = np.array([-0.07, 0.57, 0.12]) + spread * np.array([-0.2, 0.06, 0.02])
    ankle = np.array([0.04, 0.24, 0.11]) + spread * np.array([-0.5, 0.07, -0.06])
    toe = ankle + (0, -0.09, 0.11)
    limbs: list[Limb] = [
        ((0.06, 0.92, 0), (0.025, 0.54, 0.01), 0.075, 0.048, _SKIN),
        ((0.025, 0.54, 0.01), (0, 0.17, -0.04), 0.05, 0.03, _SKIN),
        ((0, 0.19, -0.039), (0, 0.08, -0.039), 0.038, 0.042, _BOOT),
        ((0, 0.08, -0.039), (0, 0.065, 0.09), 0.042, 0.028, _BOOT),
        ((0, 0.01, -0.11), (0, 0.01, 0.13), 0.009, 0.009, "muted"),
        ((-0.06, 0.92, 0), knee, 0.075, 0.048, _SKIN),
        (knee, ankle, 0.05, 0.03, _SKIN),
        (ankle, toe, 0.043, 0.028, _BOOT),
        (ankle + (0, -0.1, -0.06), toe + (0, -0.045, 0.02), 0.008, 0.008, "muted"),
    ]
    return _pose(limbs)


@lru_cache(maxsize=1)  # Both views show the same pose.
def _upper_body(spread: float) -> Pose:
    limbs: list[Limb] = [
        ((0, 1.42, -0.004), (0, 1.56, -0.004), 0.036, 0.033, _SKIN),
        ((0, 1.635, -0.018), (0, 1.64, -0.018), 0.094, 0.094, _HAIR),
        ((0, 1.72, -0.1), (0, 1.725, -0.1), 0.05, 0.05, _HAIR),
        ((0, 1.62, 0.018), (0, 1.575, 0.035), 0.076, 0.055, _SKIN),
        ((-0.13, 1.405, 0), (0.13, 1.405, 0), 0.05, 0.05, _DRESS),
    ]
    for side in (-1, 1):
        shoulder, elbow, hand = _arm(side, spread)
        limbs += [
            ((0.055 * side, 1.34, 0.005), (0.018 * side, 1.08, 0), 0.095, 0.07, _DRESS),
            ((0.032 * side, 1.625, 0.085), (0.033 * side, 1.625, 0.085), 0.009, 0.009, _HAIR),
            (shoulder, elbow, 0.043, 0.032, _SKIN),
            (elbow, hand, 0.032, 0.02, _SKIN),
            (hand, hand, 0.031, 0.031, _DRESS if side > 0 else _SKIN),
        ]
    return _pose(limbs)


def _paint(canvas: Canvas, pose: Pose, view: Array, at: ArrayLike, size: float) -> None:
    """`view` takes her axes to right, up and towards us. The farthest limb is painted first."""
    posed, radii, roles = pose
    order = np.argsort(posed.sum(axis=1) @ view[2], kind="stable")
    ends, radii = posed[order] @ view[:2].T * size + at, radii[order] * size
    out = perpendicular(unit(ends[:, 1] - ends[:, 0]))[:, None] * radii[..., None]
    corners = np.concatenate([ends + out, (ends - out)[:, ::-1]], axis=1)
    following, first = np.roll(corners, -1, axis=1), 0
    # Limbs of one colour that come in a row are painted together. A hairline smooths their edges.
    for role, alike in groupby(roles[index] for index in order.tolist()):
        some = slice(first, first := first + len(list(alike)))
        canvas.polygons(corners[some], role)
        canvas.segments(corners[some], following[some], role, width=1)
        canvas.circles(ends[some], radii[some].ravel(), role)


def _turned(angle: float) -> Array:
    """A positive angle is anticlockwise from above."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])


def from_the_side(canvas: Canvas, angle: float, spread: float, flare: float) -> None:
    """Her blade is at the origin. `flare` lifts her skirt, from 0 to 1."""
    _paint(canvas, _legs(spread), _turned(angle), (0, 0), 1)
    lift = 0.5 + 0.75 * flare
    ripple = 0.012 * np.sin(9 * (_HEM - angle))
    across, level = 0.09 + 0.27 * math.sin(lift), 1.06 - 0.27 * math.cos(lift)
    hem = np.stack([-across * np.cos(_HEM), level - 0.05 * np.sin(_HEM) + ripple], axis=1)
    canvas.polygon(np.concatenate([[(0.085, 1.08), (-0.085, 1.08)], hem]), _DRESS)
    canvas.line(hem, _BOOT, width=1.5)
    _paint(canvas, _upper_body(spread), _turned(angle), (0, 0), 1)


def from_above(
    canvas: Canvas, at: ArrayLike, size: float, angle: float, spread: float, sweep: float
) -> None:
    """`size` scales her. An arc behind one hand covers the angle `sweep`."""
    view = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) @ _turned(angle)
    x, y = view[:2] @ _arm(1, spread)[2]
    behind = math.atan2(y, x) - np.linspace(0, sweep, 40)
    arc = (math.hypot(x, y) + 0.2 * (1 - spread)) * np.stack([np.cos(behind), np.sin(behind)], 1)
    canvas.line(arc * size + at, "velocity", width=3)
    canvas.circles(at, 0.22 * size, _DRESS, opacity=0.5)
    _paint(canvas, _upper_body(spread), view, at, size)
