"""Forces that act at one point of a body, and so can turn it."""

import math

from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.arguments import finite, not_negative, vector
from chalklab.physics.mechanics.bodies import End, Named, as_point
from chalklab.text.messages import tr


class Spring(Named):
    """Hooke's law between two points, with a damper beside it (College Physics 2e §16.1, §16.7).

        F = -k x - b dx/dt        PE = ½ k x²

    x is how much longer it is than its `length` at rest, which by default is what it starts with.
    One that is `push_only` is a bumper: it does nothing while it is longer than that.
    """

    def __init__(
        self,
        first: End,
        second: End,
        stiffness: float,
        length: float | None = None,
        *,
        damping: float = 0.0,
        push_only: bool = False,
        name: str = "",
    ) -> None:
        self._ends, self._name = (as_point("first", first), as_point("second", second)), name
        self._stiffness = not_negative("stiffness", stiffness)
        self._length = None if length is None else not_negative("length", length)
        self._damping, self._push_only = not_negative("damping", damping), bool(push_only)


class AppliedForce(Named):
    """A steady push or pull `on` a body or a point of one, from a `start` time to a `stop`.

    It keeps its direction as the body turns. It does outside work, W = F · d (§7.1).
    """

    def __init__(
        self,
        on: End,
        force: ArrayLike,
        start: float = 0.0,
        stop: float | None = None,
        *,
        name: str = "",
    ) -> None:
        self._point, self._force, self._name = as_point("on", on), vector("force", force), name
        self._start = finite("start", start)
        self._stop = math.inf if stop is None or stop == math.inf else finite("stop", stop)
        if self._point.body is None:
            raise InputError(tr("An AppliedForce acts on a body, or on body.at(place)."))
        if self._stop < self._start:
            raise InputError(tr("A force cannot stop before it starts."))
