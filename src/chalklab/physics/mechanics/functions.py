"""A plain Python function as a force law."""

import math
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from chalklab.errors import BlowUpError, InputError, quoted
from chalklab.physics.mechanics.forces import Force
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.numerics.flow import WORK
from chalklab.physics.numerics.integrators import Integrator, Phase, Rates
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_count, tr_later

_LETTERS = {"t": "time", "x": "position", "v": "velocity", "m": "mass"}
#: For each kind of formula: how to refuse what is no function, and what to call one that is.
_WORDING = {
    "force": (tr_later("A force must be a function, not {value}."), tr_later("The force {name}")),
    "potential": (
        tr_later("A potential must be a function, not {value}."),
        tr_later("The potential {name}"),
    ),
}


class _OneAxis(np.ndarray[Any, Any]):
    """A vector in one dimension, which `math.sin` and the like take as a number."""

    def __float__(self) -> float:
        return float(self.item())


class _Formula:
    """A user's function of one particle. It gets copies of what its arguments' names ask for."""

    def __init__(self, function: Callable[..., Any], kind: str, offered: Sequence[str]) -> None:
        self._function, self._is_vector = function, kind == "force"
        refusal, title = _WORDING[kind]
        if not callable(function):
            hint = tr("Pass the function itself, with no () after its name.")
            raise InputError(f"{tr(refusal, value=quoted(function))} {hint}")
        self.name = tr(title, name=getattr(function, "__name__", None) or quoted(function))
        try:
            parameters = signature(function).parameters.values()
        except (TypeError, ValueError):
            problem = tr("{name} has no named arguments. Wrap it in a def.", name=self.name)
            raise InputError(problem) from None
        settled = function.keywords if isinstance(function, partial) else {}
        self._in_order: list[str] = []
        self._by_name: dict[str, str] = {}
        for parameter in parameters:
            name = parameter.name
            meaning = _LETTERS.get(name, name)
            gathers = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            if meaning in offered and not gathers and name not in settled:
                if parameter.kind is parameter.POSITIONAL_ONLY:
                    self._in_order.append(meaning)
                else:
                    self._by_name[name] = meaning
            elif parameter.default is parameter.empty:
                raise self._unfilled(name, offered)

    def _unfilled(self, argument: str, offered: Sequence[str]) -> InputError:
        problem = tr(
            "{name} has an argument '{argument}' that we cannot fill.",
            name=self.name,
            argument=argument,
        )
        near = get_close_matches(argument, offered, n=1, cutoff=0.5)
        hints = [tr("Did you mean '{name}'?", name=name) for name in near]
        advice = tr(
            "Name its arguments from {names}, and give any other a default.",
            names=", ".join(offered),
        )
        return InputError(" ".join([problem, *hints, advice]))

    def __call__(self, time: float, position: Array, velocity: Array, mass: float) -> Array:
        if len(position) == 1:
            position, velocity = position.view(_OneAxis), velocity.view(_OneAxis)
        given = {
            "time": time,
            "position": position.copy(),
            "velocity": velocity.copy(),
            "mass": mass,
        }
        try:
            answer = self._function(
                *(given[meaning] for meaning in self._in_order),
                **{name: given[meaning] for name, meaning in self._by_name.items()},
            )
        except (OverflowError, ZeroDivisionError) as error:
            problem = tr(
                "{name} failed at t = {time:.4g} s, position {position}: {error}",
                name=self.name,
                time=time,
                position=_vector(position),
                error=error,
            )
            raise BlowUpError(problem) from error
        value = self._numbers(answer, len(position) if self._is_vector else 1)
        if np.isnan(value).any() and np.isfinite([position, velocity]).all():
            problem = tr(
                "{name} returned NaN at t = {time:.4g} s, position {position}",
                name=self.name,
                time=time,
                position=_vector(position),
            )
            raise BlowUpError(problem)
        return value

    def _numbers(self, answer: Any, count: int) -> Array:
        if answer is None:
            raise InputError(tr("{name} returned None. Does it lack a `return`?", name=self.name))
        try:
            value = np.asarray(answer)
        except ValueError:
            value = np.array(None)
        if value.dtype.kind in "iuf" and (value.shape == (count,) or value.size == count == 1):
            return value.reshape(count)
        if value.dtype.kind not in "iuf":
            found = tr("{name} returned {value}.", name=self.name, value=quoted(answer))
        elif value.ndim:
            found = tr(
                "{name} returned an array of shape {shape}.", name=self.name, shape=value.shape
            )
        else:
            found = tr("{name} returned a single number.", name=self.name)
        wanted = tr_count(
            "It must return one number.",
            "It must return {count} numbers, one for each axis.",
            count,
        )
        raise InputError(f"{found} {wanted}")


def _vector(position: Array) -> str:
    return f"({', '.join(f'{x:.4g}' for x in position)})"


class FunctionForce(Force):
    """The force that a function gives, asked of each particle in turn."""

    # `WithWork` keeps the account of one that has no potential.
    account = None

    def __init__(self, force: Callable[..., Any]) -> None:
        self._force = _Formula(force, "force", ("position", "velocity", "time", "mass"))

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        forces = np.empty(position.shape)
        for index in range(len(mass)):
            forces[index] = self._force(time, position[index], velocity[index], mass[index])
        return forces

    def _is_smooth(self) -> bool:
        return False

    def _try_on(self, first: Particles) -> None:
        forces = self.force(0.0, first.position, first.velocity, first.mass)
        if not np.isfinite(forces).all():
            problem = tr("{name} is infinite where a particle starts.", name=self._force.name)
            raise InputError(problem)


class ConservativeForce(FunctionForce):
    """A force and its potential energy, each a function of one particle (College Physics 2e §7.4).

        F = -dPE/dx

    >>> spring = ConservativeForce(lambda x: -4 * x, potential=lambda x: 2 * x @ x)
    >>> spring.potential(np.array([[3.0, 4.0]]), mass=np.ones(1))
    50.0
    """

    def __init__(self, force: Callable[..., Any], potential: Callable[..., Any]) -> None:
        self._force = _Formula(force, "force", ("position", "mass"))
        self._potential = _Formula(potential, "potential", ("position", "mass"))

    def potential(self, position: Array, mass: Array) -> float:
        return math.fsum(map(self._energy_at, position, mass))

    def _energy_at(self, position: Array, mass: float) -> float:
        return float(self._potential(0.0, position, position, mass)[0])

    def _try_on(self, first: Particles) -> None:
        """A slip of sign in the potential would otherwise be blamed on the methods."""
        super()._try_on(first)
        forces = self.force(0.0, first.position, first.velocity, first.mass)
        for place, mass, force in zip(first.position, first.mass, forces, strict=True):
            if not (nudge := 1e-6 * np.abs(place).max()):
                continue
            here = self._energy_at(place, mass)
            slack = 1e-3 * np.abs(force).max() + 1e-14 * abs(here) / nudge
            for step, component in zip(nudge * np.eye(len(place)), force, strict=True):
                # From both sides, since the particle may start on a kink.
                ahead = (here - self._energy_at(place + step, mass)) / nudge
                behind = (self._energy_at(place - step, mass) - here) / nudge
                if not min(ahead, behind) - slack <= component <= max(ahead, behind) + slack:
                    problem = tr(
                        "{name} does not match its force at t = 0 s, position {position}: "
                        "−dPE/dx is {slope:.4g} N where F is {force:.4g} N.",
                        name=self._potential.name,
                        position=_vector(place),
                        slope=(ahead + behind) / 2,
                        force=component,
                    )
                    raise InputError(problem)


def as_law(force: Force | Callable[..., Any], first: Particles) -> Force:
    """A force law for these particles. A function is tried on them, so that it fails early."""
    if isinstance(force, type):
        raise InputError(tr("{name} is a class. Make one of it: {name}(...).", name=force.__name__))
    law = force if isinstance(force, Force) else FunctionForce(force)
    if isinstance(law, FunctionForce):
        try:
            with np.errstate(all="ignore"):
                law._try_on(first)
        except BlowUpError as error:
            raise InputError(f"{error}.") from None
    return law


class WithWork(Integrator):
    """A method that also tots up W = ∫ F · dx along the path that it takes (§7.1).

    Summed by the method itself, the work would share the method's error, and show a drift where
    there is none. Along the path, it equals the fall in potential energy if there is one. Within a
    step the path is the cubic that matches both ends, and the integral is Gauss's, on three points.
    """

    _points = ((0.5 - 0.15**0.5, 5 / 18), (0.5, 8 / 18), (0.5 + 0.15**0.5, 5 / 18))

    def __init__(self, method: Integrator, laws: Sequence[Force], mass: Array) -> None:
        self._method, self._laws, self._mass = method, laws, mass

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        later = self._method.step(rates, now, dt)
        return _credited(later, self._work(now, later, dt))

    def cover(self, rates: Rates, now: Phase, dt: float) -> Iterator[tuple[float, Phase]]:
        work = 0.0
        for length, later in self._method.cover(rates, now, dt):
            work += self._work(now, later, length)
            now = later
            yield length, _credited(later, work)

    def _work(self, now: Phase, later: Phase, dt: float) -> float:
        if not dt:
            return 0.0
        mean, first, last = (later.position - now.position) / dt, now.velocity, later.velocity
        square, cube = 3 * mean - 2 * first - last, first + last - 2 * mean
        work = 0.0
        for s, weight in self._points:
            x = now.position + (first + (square + cube * s) * s) * (s * dt)
            v = first + (2 * square + 3 * cube * s) * s
            for law in self._laws:
                work += weight * dt * np.vdot(law.force(now.time + s * dt, x, v, self._mass), v)
        return work


def _credited(phase: Phase, work: float) -> Phase:
    accounts = phase.accounts.copy()
    accounts[WORK] += work
    return phase._replace(accounts=accounts)
