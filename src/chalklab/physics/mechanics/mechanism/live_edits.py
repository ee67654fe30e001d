"""Carrying a run on in a mechanism that was built again, after a scene's live parameter changed."""

import numpy as np

from chalklab.physics.mechanics.mechanism.assembly import Assembly
from chalklab.physics.mechanics.mechanism.balance import Balance


def have_the_same_parts(one: Assembly, other: Assembly) -> bool:
    """Whether the numbers in a mode of the one mean the same in the other."""

    def parts(each: Assembly) -> object:
        links = [(type(link), link.part) for link in (*each.joints, *each.limits, *each.loads)]
        pairs = [(p.parts, len(p.first.corners), len(p.second.corners)) for p in each.pairs]
        return each.roster.coordinates.shape, len(each.headings), links, pairs

    return parts(one) == parts(other)


def have_the_same_equations(one: Balance, other: Balance) -> bool:
    first, second = ((now.equations.gaps, *now.equations.problem[:4]) for now in (one, other))
    grips = one.equations.problem.grips == other.equations.problem.grips
    return grips and all(map(np.array_equal, first, second))
