"""A mechanism as a flow: what a `World` becomes, given rigid bodies, springs or constraints."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from chalklab.errors import BlowUpError, InputError, OutOfReachError
from chalklab.physics.mechanics.functions import FunctionForce
from chalklab.physics.mechanics.mechanism.assembly import Assembly
from chalklab.physics.mechanics.mechanism.balance import Balance
from chalklab.physics.mechanics.mechanism.guards import MODE_BROKEN, Guards
from chalklab.physics.mechanics.mechanism.links import Floor, Strand
from chalklab.physics.mechanics.mechanism.live_edits import (
    have_the_same_equations,
    have_the_same_parts,
)
from chalklab.physics.mechanics.mechanism.loads import AppliedLoad
from chalklab.physics.mechanics.mechanism.modes import Mode, read_mode, write_mode
from chalklab.physics.mechanics.mechanism.projection import (
    pulled_straight,
    stilled,
    tidied,
    with_switches,
)
from chalklab.physics.mechanics.mechanism.readings import Readings
from chalklab.physics.mechanics.mechanism.touching import nearest_to_disc, sides_by_gap
from chalklab.physics.mechanics.mechanism.transitions import JamError, Transition
from chalklab.physics.mechanics.world import Ground, Watch, World
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.numerics.curves import Slopes
from chalklab.physics.numerics.dop853 import ThriftyDop853
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import HEAT, Flow
from chalklab.physics.numerics.integrators import Integrator, Phase
from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array, cross
from chalklab.text.messages import tr

EVENTS = ("impact", "slip", "stick", "slack", "taut")
#: Bodies that start by overlapping less than this share of the smaller are moved apart.
_SLIGHT = 0.02
#: Events are counted over this share of the time that it takes to move by the smallest body's size.
_MOMENT = 0.05
#: So many in that time is a jam.
_JAM = 1500


class Mechanism(World):
    """Between events its mode is fixed, and the forces are smooth. After each step it `settles`."""

    settles = True

    def _assemble(
        self,
        bodies: Any,
        forces: Sequence[Any],
        watches: Sequence[Watch],
        constraints: Sequence[Any],
    ) -> None:
        grounds = [watch for watch in watches if isinstance(watch, Ground)]
        self.assembly = assembly = Assembly(bodies, forces, grounds, constraints)
        self._laws, self._watches = tuple(assembly.laws), tuple(watches)
        self.mass = assembly.roster.centres.mass
        self.curve_method = ThriftyDop853(least_reach=assembly.roster.size)
        self._centres = slice(len(self.mass)), slice(assembly.freedoms.dimensions)
        own = [watch.event(self) for watch in watches if not isinstance(watch, Ground)]
        self.events = [replace(event, guard=partial(self._of_centres, event)) for event in own]
        #: The latest that were worked out, with what they were for.
        self._balance: tuple[object, Balance | None] = None, None
        self._guards: Guards | None = None
        self._first = self._first_state()

    def _of_centres(self, event: Event, now: Phase, state: State) -> float:
        centres = now._replace(
            position=now.position[self._centres], velocity=now.velocity[self._centres]
        )
        return event.guard(centres, state)

    @property
    def event_names(self) -> tuple[str, ...]:  # type: ignore[override]
        landings = (limit.event for limit in self.assembly.limits if isinstance(limit, Floor))
        return tuple(dict.fromkeys([*EVENTS, *landings, *(event.name for event in self.events)]))

    def start(self) -> State:
        return copy_state(self._first)

    def _first_state(self) -> State:
        assembly, roster = self.assembly, self.assembly.roster
        now = with_switches(
            Balance(assembly, Mode(), assembly.headings, 0.0, roster.coordinates, roster.rates)
        )
        self._refuse_overlaps(now, _SLIGHT)
        try:
            now = Transition(now, start=True).decide()
        except JamError as jam:
            raise InputError(self._jammed(jam.parts)) from None
        self._refuse_overlaps(now, 1e-5)
        works = sum(isinstance(load, AppliedLoad) for load in assembly.loads)
        state = self.new_state(now.coordinates, now.rates, 2 + works, rattle=np.zeros(2))
        self._write(now, state)
        return state | {"jammed": np.zeros(0, np.int64)}

    def adopt(self, state: State, earlier: Model) -> None:
        """If the edit changed any force, what touches, sticks or rests is decided afresh."""
        if not (
            isinstance(earlier, Mechanism) and have_the_same_parts(self.assembly, earlier.assembly)
        ):
            raise InputError(tr("A live parameter cannot add or remove a part of a world."))
        time = float(state["settled"])
        now = self.balance(state, time)
        if not have_the_same_equations(now, earlier.balance(state, time)):
            fresh = Mode(welds=now.mode.welds, landed=now.mode.landed)
            try:
                self._write(Transition(with_switches(now.in_mode(fresh))).decide(), state)
            except JamError as jam:
                raise InputError(self._jammed(jam.parts)) from None

    def _refuse_overlaps(self, now: Balance, share: float) -> None:
        pairs, names = self.assembly.pairs, self.assembly.roster.names
        for number in pairs.sorted_out(now.plane, now.skin)[0] if pairs else ():
            pair = pairs[number]
            gap = (nearest_to_disc if pair.second.radius else partial(sides_by_gap, skin=0.0))(
                now.plane, pair
            )[0]
            size = min(shape.reach for shape in pair[:2] if shape.body >= 0)
            if gap < -share * max(size, self.assembly.roster.size):
                one, other = (names[part] for part in pair.parts)
                raise InputError(
                    tr("{one} and {other} overlap. Move one of them.", one=other, other=one)
                )

    def _jammed(self, parts: Sequence[int]) -> str:
        return tr(
            "It is jammed: no finite forces could do what is asked of {parts}. A rod or a string "
            "that is pulled straight across its load does this, and so does a body that is wedged. "
            "Give it some sag or some room.",
            parts=", ".join(self.assembly.roster.names[part] for part in parts[:8]),
        )

    def balance(self, state: State, time: float) -> Balance:
        key = None if state["still"] else time, *(state[name].tobytes() for name in _DECIDING)
        known, now = self._balance
        if now is None or known != key:
            mode, headings = read_mode(self.assembly, state), state["headings"].tolist()
            motion = state["coordinates"].copy(), state["rates"].copy()
            now = Balance(self.assembly, mode, headings, time, *motion)
            self._balance = key, now
        return now if now.time == time else now.later(time)

    def readings(self, state: State, time: float) -> Readings:
        return Readings(self.balance(state, time))

    def _write(self, now: Balance, state: State) -> None:
        # A user's own force may change with time, however still the bodies are.
        now = stilled(now) if self._known else now
        headings = list(now.headings)
        for strand in self.assembly.limits:
            if isinstance(strand, Strand):
                for line, (*_, heading) in enumerate(
                    strand.lines(now.pose, now.headings), strand.first_line
                ):
                    headings[line] = heading
        state["coordinates"], state["rates"] = now.coordinates.copy(), now.rates.copy()
        state["headings"], state["settled"] = np.array(headings, float), np.array(now.time)
        write_mode(self.assembly, now.mode, state)

    def _guards_of(self, state: State, time: float) -> Guards:
        now = self.balance(state, time)
        if not (guards := self._guards) or guards.now is not now:
            guards = self._guards = Guards(now)
        return guards

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        now = (
            self.balance(state, time)
            if q is state["coordinates"] and rate is state["rates"]
            else None
        )
        mode, headings = read_mode(self.assembly, state), state["headings"].tolist()
        now = now or Balance(self.assembly, mode, headings, time, q, rate)
        return now.accelerations, np.array(now.powers())

    def slopes(self, state: State) -> Slopes:
        shape, count = state["coordinates"].shape, state["coordinates"].size
        mode, headings = read_mode(self.assembly, state), state["headings"].tolist()

        def slopes(time: float, row: Array) -> Array:
            q, rate = row[:count].reshape(shape), row[count : 2 * count].reshape(shape)
            now = Balance(self.assembly, mode, headings, time, q, rate)
            return np.concatenate((rate, now.accelerations, now.powers()), axis=None)

        return slopes

    def longest_span(self, state: State) -> float:
        if len(state["jammed"]):
            raise OutOfReachError(self._jammed(state["jammed"].tolist()))
        return self._guards_of(state, float(state["settled"])).longest

    def events_among(self, state: State, phases: Sequence[Phase]) -> Sequence[Event]:
        return [*self._guards_of(state, phases[0].time).events(phases), *self.events]

    def settle(self, state: State, time: float, due: Sequence[Event]) -> list[str]:
        if state["still"] and not due:
            state["settled"] = np.array(time)
            return []
        now = tidied(self.balance(state, time))
        self._write(now, state)
        if straight := pulled_straight(self.balance(state, time)):
            state["jammed"] = np.array(straight, np.int64)
            return []
        if all(event.name != MODE_BROKEN for event in due):
            guards = self._guards_of(state, time)
            if not (guards.broken or (due and guards.meeting)):
                return []
        since, count = state["rattle"].tolist()
        is_recent = (time - since) * now.usual_speed <= _MOMENT * self.assembly.roster.size
        since, count = (since, count + 1) if is_recent else (time, 0)
        state["rattle"] = np.array([since, count])
        change = Transition(self.balance(state, time), int(count))
        try:
            now = change.decide()
            if count > _JAM + 10 * len(self.mass):
                raise JamError(
                    sorted({p for source in now.equations.sources for p in source.parts})
                )
        except JamError as jam:  # It is raised once the clock has come to it.
            state["jammed"] = np.array(jam.parts or [0], np.int64)
            return []
        self._write(now, state)
        state["accounts"][HEAT] += change.heat
        return change.events

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        try:
            return Flow.advance(self, state, step)
        except (OverflowError, ZeroDivisionError, ValueError) as error:
            theirs = any(isinstance(law, FunctionForce) or not is_ours(law) for law in self._laws)
            if isinstance(error, InputError) or (theirs and type(error) is ValueError):
                raise  # A slip in a user's own force is theirs to see.
            raise BlowUpError(tr("its numbers grew without bound")) from error

    def integrator(self, method: str) -> Integrator:
        return self._forced or Flow.integrator(self, method)

    @cached_property
    def _known(self) -> bool:
        parts = [*self._laws, *self._watches]
        return all(map(is_ours, parts)) and all(law._is_smooth() for law in self._laws)

    def finished(self, state: State) -> bool:
        return len(state["landed"]) == len(self.mass)

    def position(self, state: State) -> Array:
        return state["coordinates"][self._centres]

    def velocity(self, state: State) -> Array:
        return state["rates"][self._centres]

    def acceleration(self, state: State, time: float) -> Array:
        return self.balance(state, time).accelerations[self._centres]

    def forces(self, state: State, time: float) -> dict[str, Array]:
        readings, each = self.readings(state, time), dict[str, Array]()
        for body in range(len(self.mass)):
            for symbol, _, _, force in readings.forces_on(body):
                sums = each.setdefault(symbol, np.zeros(self.position(state).shape))
                sums[body] += self.assembly.freedoms.components(force)
        return each

    def _pose(self, state: State) -> Any:
        return self.assembly.freedoms.pose(state["coordinates"], state["rates"])

    def kinetic_energy(self, state: State) -> float:
        return float(self.assembly.freedoms.kinetic_energies(self._pose(state)).sum())

    def potential_energy(self, state: State) -> float:
        """A fixed pulley's weight would only add a constant, and is left out."""
        assembly, freedoms = self.assembly, self.assembly.freedoms
        places, mass = (
            state["coordinates"][:, : freedoms.dimensions],
            freedoms.body_mass * freedoms.moves,
        )
        stored = [
            law.potential(places[: assembly.reach_of(law)], mass[: assembly.reach_of(law)])
            for law in self._laws
        ]
        pose = self._pose(state)
        return math.fsum(stored + [load.potential(pose) for load in assembly.loads])

    def momentum(self, state: State) -> Array:
        freedoms = self.assembly.freedoms
        return freedoms.body_mass @ state["rates"][:, : freedoms.dimensions]

    def angular_momentum(self, state: State) -> Array | float:
        """About the origin: L = Σ r × m v + I ω (College Physics 2e §10.5)."""
        freedoms, axes = self.assembly.freedoms, max(self.assembly.freedoms.dimensions, 2)
        momenta = freedoms.body_mass[:, None] * state["rates"][:, :axes]
        orbital = cross(state["coordinates"][:, :axes], momenta).sum(axis=0)
        return orbital + freedoms.spin_momentum(self._pose(state))

    def _turning(self, state: State) -> dict[str, Array]:
        bodies = self._centres[0]
        if self.assembly.freedoms.dimensions < 3:
            return {"angle": state["coordinates"][bodies, 2], "spin": state["rates"][bodies, 2]}
        turns = state["coordinates"][:, 3:]
        unit = turns / np.linalg.norm(turns, axis=1, keepdims=True)
        return {"orientation": unit, "spin": np.array(self._pose(state).spin[:-1])}

    def _more_columns(self, states: Sequence[State], path: dict[str, Array]) -> dict[str, Array]:
        rows = [
            {"momentum": self.momentum(state), "angular_momentum": self.angular_momentum(state)}
            | self._turning(state)
            for state in states
        ]
        return {name: np.array([row[name] for row in rows]) for name in rows[0]}

    def physical(self, state: State) -> State:
        return copy_state(super().physical(state) | self._turning(state))


#: The entries of the state that the forces depend on.
_DECIDING = (
    "coordinates",
    "rates",
    "headings",
    "limits",
    "contacts",
    "welds",
    "landed",
    "switches",
    "rank",
)
