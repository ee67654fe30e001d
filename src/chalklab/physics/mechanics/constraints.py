"""What limits the motion of bodies: rods, pins, strings, pulleys and surfaces.

These only say what is joined to what. The `mechanism` package finds the forces that they exert.
A `name` is what messages call the part.
"""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from chalklab.errors import InputError, quoted
from chalklab.physics.arguments import finite, not_negative, positive, vector
from chalklab.physics.mechanics.bodies import Body, End, Named, as_body, as_point, points_of
from chalklab.physics.mechanics.friction import Friction
from chalklab.text.messages import tr


class DistanceConstraint(Named):
    """A light rod, which keeps two points as far apart as they start. It can pull or push."""

    def __init__(self, first: End, second: End, *, name: str = "") -> None:
        self._ends, self._name = (as_point("first", first), as_point("second", second)), name


class PinConstraint(Named):
    """A smooth hinge `at` a place, which joins a body to an `other`, or else to the wall (§9.2).

    In three dimensions it is a ball joint. Two bodies that are pinned together do not collide.
    """

    def __init__(
        self, body: Body, at: ArrayLike, other: Body | None = None, *, name: str = ""
    ) -> None:
        self._body, self._place, self._name = as_body("body", body), vector("at", at), name
        self._other = None if other is None else as_body("other", other)


class Pulley(Named):
    """A wheel on a smooth axle, which is fixed or is `on` a body. Nothing collides with it.

    With a `mass` it is a solid disc, and the string turns it without slipping (§10.3).
    """

    def __init__(
        self,
        position: ArrayLike,
        radius: float,
        mass: float = 0.0,
        on: Body | None = None,
        *,
        name: str = "",
    ) -> None:
        self._place, self._radius = vector("position", position, 2), positive("radius", radius)
        self._mass, self._name = not_negative("mass", mass), name
        self._carrier = None if on is None else as_body("on", on)


class String(Named):
    """A light string that does not stretch. It can pull, but not push (College Physics 2e §4.5).

    It passes `over` pulleys in order, round each on the side to which a line through their centres
    bends, and never jumps off. With no `length`, it starts just taut.
    """

    def __init__(
        self,
        first: End,
        second: End,
        over: Iterable[Pulley] = (),
        length: float | None = None,
        *,
        name: str = "",
    ) -> None:
        self._ends, self._name = (as_point("first", first), as_point("second", second)), name
        self._over = tuple(over) if isinstance(over, Iterable) else (over,)
        if not all(isinstance(each, Pulley) for each in self._over):
            raise InputError(tr("over must be a list of pulleys, not {value}.", value=quoted(over)))
        self._length = None if length is None else positive("length", length)


class Surface(Named):
    """A fixed line of straight pieces through these `points`: a floor, a ramp or a wall."""

    def __init__(self, points: ArrayLike, *, name: str = "") -> None:
        self._points, self._name = points_of("points", points, 2), name


class Contact(Named):
    """How two bodies, or a body and a surface, act where they touch.

    They part at `restitution` times the speed at which they met (§8.4, §8.5). If they are `sticky`
    they stay together for good. With no pair named, it is for every pair that has no other.
    """

    def __init__(
        self,
        first: Body | Surface | None = None,
        second: Body | Surface | None = None,
        *,
        friction: Friction | float = 0.0,
        restitution: float = 0.0,
        sticky: bool = False,
    ) -> None:
        if (first is None) != (second is None):
            raise InputError(tr("A Contact is between two things. Name both, or neither."))
        self._pair = [
            each if isinstance(each, Surface) else as_body(name, each)
            for name, each in (("first", first), ("second", second))
            if each is not None
        ]
        self._friction = friction if isinstance(friction, Friction) else Friction(friction)
        self._restitution, self._sticky = finite("restitution", restitution), bool(sticky)
        if not 0 <= self._restitution <= 1:
            raise InputError(tr("restitution must be from 0 to 1, not {value}.", value=restitution))


Constraint = DistanceConstraint | PinConstraint | String | Pulley | Surface | Contact
