"""The way that a string takes round pulleys. Places are complex numbers, x + iy.

A pulley's radius counts as positive if the string passes it anticlockwise. An end has none.
"""

import cmath
import math
from collections.abc import Sequence


def side_passed(before: complex, centre: complex, after: complex) -> int:
    """1 if a string passes a pulley anticlockwise, or -1. A straight one goes over the top."""
    inward, outward = centre - before, after - centre
    if abs(bend := (inward.conjugate() * outward).imag) > 1e-12 * abs(inward) * abs(outward):
        return 1 if bend > 0 else -1
    return -1 if inward.real >= 0 else 1


def heading_between(apart: complex, offset: float) -> float:
    """That of the line from rim to rim. `offset` is the second radius less the first."""
    return cmath.phase(apart) - math.asin(min(max(offset / (abs(apart) or 1.0), -1), 1))


def wound_on(before: float, heading: float, radius: float) -> float:
    """The same heading, counted on from the one before by the way that the string winds."""
    side = math.copysign(1, radius)
    return before + side * ((side * (heading - before) + math.pi / 4) % math.tau - math.pi / 4)


def headings_along(centres: Sequence[complex], radii: Sequence[float]) -> list[float]:
    """Of each straight line, counted on so that they differ by the angle of each wrap.

    >>> [round(math.degrees(h)) for h in headings_along([-1 - 5j, 0j, 1 - 5j], [0, -1, 0])]
    [90, -90]
    """
    headings: list[float] = []
    for n in range(len(centres) - 1):
        heading = heading_between(centres[n + 1] - centres[n], radii[n + 1] - radii[n])
        headings.append(wound_on(headings[-1], heading, radii[n]) if n else heading)
    return headings
