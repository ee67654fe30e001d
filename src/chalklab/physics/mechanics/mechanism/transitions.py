"""Deciding a mechanism's mode afresh, after an event: first any blows, and then the forces."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from chalklab.physics.mechanics.mechanism.balance import Balance
from chalklab.physics.mechanics.mechanism.impacts import in_next_blow, strike
from chalklab.physics.mechanics.mechanism.links import Floor, Strand
from chalklab.physics.mechanics.mechanism.modes import Mode, landing_of, weld_of
from chalklab.physics.mechanics.mechanism.pivoting import NoChoiceError, choose, leeway
from chalklab.physics.mechanics.mechanism.poses import Push
from chalklab.physics.mechanics.mechanism.projection import tidied, with_switches
from chalklab.physics.mechanics.mechanism.reactions import (
    SLIDING,
    STUCK,
    Answer,
    Grip,
    Problem,
)
from chalklab.physics.mechanics.mechanism.touching import (
    Feature,
    parting_speed,
    touch,
    ways_of_touching,
)
from chalklab.physics.vectors import Array

#: A bounce lower than this share of the smallest body becomes lasting contact, so that bounces end.
_HOP = 1e-6
#: After each so many events in a moment, higher bounces are ended, and at last all of them.
_RATTLE = 20
#: In a rattle, gaps of this share of the smallest body pass on a blow.
_RATTLE_GAP = 5e-4
#: At the start, a gap of this share of the smallest body is taken for the rounding of a place.
_ROUNDING_GAP = 0.02
#: That is, if it is also within this share of the places themselves.
_THREE_FIGURES = 5e-3
#: After so many blows in one instant, and a few more for each contact, the rest do not bounce.
_BLOWS = 24


class JamError(ArithmeticError):
    """No forces can do what these parts are being asked to."""

    def __init__(self, parts: Sequence[int]) -> None:
        self.parts = parts


class Transition:
    """At the `start` of a run nothing is struck: a blow that is due then comes as the first event.

    `rattle` counts the events that have only just gone before.
    `now` is in a mode that lists all that touches, until `decide` has picked what is to stay
    closed.
    """

    def __init__(self, before: Balance, rattle: int = 0, start: bool = False) -> None:
        self._before, self._start = before, start
        self._assembly = before.assembly
        self._hop = _HOP * 4 ** min(rattle // _RATTLE, 5) * before.assembly.roster.size
        self._bounces, self._rattles = rattle < 5 * _RATTLE, rattle >= _RATTLE / 2
        self.now = with_switches(before)
        self.heat = 0.0
        self.events: list[str] = []
        #: By pair, where a corner meets a corner and no way of touching has been needed yet.
        self._undecided: dict[int, list[list[Feature]]] = {}
        #: The contacts and limits that were ending in bounces too small to follow.
        self._caught: set[object] = set()
        self._blows = 0

    def decide(self) -> Balance:
        if self._rattles:
            self._strike_across_small_gaps()
        if self._start and all(self._assembly.roster.bodies):
            self._close_rounding_gaps()
        self._part_overlaps()
        self._weld()
        for _ in range(4 * self._most_blows):
            try:
                if self._strike_if_closing():
                    continue
                if not (answer := self._forces()):
                    continue
                if not (
                    self._press_corners(answer) or self._catch_hops(answer) or self._land(answer)
                ):
                    return self._settled(answer)
            except NoChoiceError as error:
                raise self._jam(error.rows) from None
        raise self._jam(self.now.equations.problem.limits)

    def _close_rounding_gaps(self) -> None:
        """Seat each body that is a hair away from what would bear its load.

        A block whose place is typed to four figures would else drop onto its ramp. That blow sets
        it sliding, and kinetic friction may never stop what static friction would have held.
        """
        given = self.now
        farthest = float(np.abs(self._assembly.roster.centres.position).max())
        hair = min(_ROUNDING_GAP * self._assembly.roster.size, _THREE_FIGURES * farthest)
        self._list_all_that_touches(hair / 2)
        near, problem = self.now, self._problem()._replace(limits=self._resting())
        self.now = given
        if np.abs(near.equations.gaps[problem.limits]).max(initial=0) <= near.skin:
            return
        try:
            answer = choose(problem, near.usual_acceleration, self._assembly.freedoms.body)
        except NoChoiceError:
            return
        least = 10 * leeway(problem, answer, near.usual_acceleration).force
        loaded = {self._key(row, near) for row in problem.limits if answer.forces[row] > least[row]}
        limits = tuple(each for each in near.mode.limits if each in loaded)
        # One that can bounce may have been meant to.
        pairs = self._assembly.pairs
        contacts = tuple(
            c for c in near.mode.contacts if c in loaded and not pairs[c[0]].restitution
        )
        grips = {pair: STUCK for pair, _ in contacts}
        seated = tidied(near.in_mode(Mode(limits, contacts, grips, switches=near.mode.switches)))
        if np.abs(seated.equations.gaps).max(initial=0) <= seated.skin:
            self.now = with_switches(seated.in_mode(given.mode).moving_at(given.speeds))

    def _strike_across_small_gaps(self) -> None:
        """A light body that is squeezed between heavy ones would be struck by each in turn, ever
        faster. One blow that takes in all of them comes to the same, a little sooner.
        """
        self._undecided = self._list_all_that_touches(_RATTLE_GAP * self._assembly.roster.size)
        with suppress(NoChoiceError):
            for _ in range(2 * self._most_blows):
                if not self._strike_if_closing():
                    return

    @property
    def _most_blows(self) -> int:
        return _BLOWS + 2 * len(self.now.equations.problem.limits)

    def _jam(self, rows: Sequence[int]) -> JamError:
        sources = self.now.equations.sources
        return JamError(sorted({part for row in rows for part in sources[row].parts}))

    def _list_all_that_touches(self, skin: float) -> dict[int, list[list[Feature]]]:
        now, ways = self.now, {}
        limits = [
            number
            for number, limit in enumerate(self._assembly.limits)
            if number not in now.mode.landed and limit.row(now.pose, now.headings).gap <= 2 * skin
        ]
        for number in (
            self._assembly.pairs.sorted_out(now.plane, skin)[0] if self._assembly.pairs else ()
        ):
            if number not in now.mode.welds:
                ways[number] = ways_of_touching(now.plane, self._assembly.pairs[number], skin)
        contacts = [
            (n, feature) for n, each in ways.items() if len(each) == 1 for feature in each[0]
        ]
        self.now = now.in_mode(
            now.mode._replace(limits=tuple(limits), contacts=tuple(contacts), rank=None)
        )
        return {number: each for number, each in ways.items() if len(each) > 1}

    def _touch(self, number: int, features: Sequence[Feature]) -> None:
        contacts = (*self.now.mode.contacts, *((number, feature) for feature in features))
        self.now = self.now.in_mode(self.now.mode._replace(contacts=contacts))

    def _part_overlaps(self) -> None:
        for _ in range(20):
            self._undecided = self._list_all_that_touches(self.now.skin)
            listed = self.now
            for number, ways in self._undecided.items():
                self._touch(number, ways[0])
            now, self.now = self.now, listed
            problem, gaps = now.equations.problem, now.equations.gaps
            wrong = np.abs(gaps[problem.joints]).max(initial=-gaps.min(initial=0))
            if wrong <= now.skin:
                return
            still = problem._replace(force=0 * problem.force, bias=gaps, grips=())
            try:
                answer = choose(still, max(wrong, 1e3 * now.skin), self._assembly.freedoms.body)
            except (
                NoChoiceError
            ):  # It is wedged too tightly to part them, and they stay as they are.
                return
            self.now = listed.shifted(answer.change)
        self._undecided = self._list_all_that_touches(self.now.skin)

    def _weld(self) -> None:
        now, welds = self.now, dict(self.now.mode.welds)
        corners = [(number, ways[0][0]) for number, ways in self._undecided.items()]
        for number, feature in (*now.mode.contacts, *corners):
            if not (pair := self._assembly.pairs[number]).sticky or number in welds:
                continue
            pose, speed = now.plane, parting_speed(now.plane, pair, [feature])
            if self._start and abs(speed) > now.slow:
                continue
            point, first, second = touch(pose, pair, feature), pair.second.body, pair.first.body
            on_first, on_second = (
                pose.anchor(body, point.place).offset for body in (first, second)
            )
            normal, angle = point.normal / pose.turn[second], pose.angle[first] - pose.angle[second]
            welds[number] = weld_of(self._assembly, number, on_first, on_second, normal, angle)
            self.events += ["impact"] * (speed < -now.slow)
            self._undecided.pop(number, None)
        if len(welds) > len(now.mode.welds):
            contacts = tuple(each for each in now.mode.contacts if each[0] not in welds)
            self.now = now.in_mode(now.mode._replace(welds=welds, contacts=contacts))

    def _key(self, row: int, now: Balance | None = None) -> object:
        """What a limit's row stands for, whichever row it is."""
        now = now or self.now
        return (*now.mode.limits, *now.mode.contacts)[row - len(now.equations.problem.joints)]

    def _problem(self) -> Problem:
        """With each grip told which way it is already sliding."""
        problem, speeds, slow = self.now.equations.problem, self.now.row_speeds, self.now.slow
        grips = [
            grip._replace(
                slip=int(np.sign(speeds[grip.row])) * int(abs(speeds[grip.row]) > 2 * slow)
            )
            for grip in problem.grips
        ]
        return problem._replace(grips=grips)

    def _resting(self) -> list[int]:
        speeds, slow = self.now.row_speeds, self.now.slow
        return [row for row in self.now.equations.problem.limits if abs(speeds[row]) <= slow]

    def _blow(self, problem: Problem, restitution: Array | None = None) -> None:
        bounce = np.zeros(len(problem.bias)) if restitution is None else restitution
        blow = strike(problem, self.now.speeds, bounce, self._assembly.freedoms.body)
        self.now, self.heat = self.now.moving_at(blow.speeds), self.heat + blow.heat

    def _strike_if_closing(self) -> bool:
        for number, ways in list(self._undecided.items()) if not self._start else ():
            parting = [parting_speed(self.now.plane, self._assembly.pairs[number], w) for w in ways]
            if max(parting) < -self.now.slow:
                self._touch(number, self._undecided.pop(number)[parting.index(max(parting))])
        now, problem = self.now, self._problem()
        speeds, sources = now.row_speeds, now.equations.sources
        closing = [row for row in problem.limits if speeds[row] < -now.slow and not self._start]
        if not closing and np.abs(speeds[problem.joints]).max(initial=0) <= now.slow:
            return False
        if self._start:
            self._blow(problem._replace(limits=self._resting(), grips=()))
            return True
        restitution, self._blows = np.zeros(len(speeds)), self._blows + 1
        for row in problem.limits:
            kind, number, _ = sources[row]
            limit = (
                self._assembly.limits[number] if kind == "limit" else self._assembly.pairs[number]
            )
            restitution[row] = 0.0 if isinstance(limit, Strand) else limit.restitution
            if row in closing and speeds[row] ** 2 > 2 * now.usual_acceleration * self._hop:
                name = (
                    limit.event
                    if isinstance(limit, Floor)
                    else "taut"
                    if kind == "limit"
                    else "impact"
                )
                self.events.append(name)
        restitution *= self._bounces and self._blows <= self._most_blows
        pressed = self._pressed() if restitution.any() else ()
        limits = in_next_blow(problem.limits, speeds, restitution, pressed, now.slow)
        self._blow(problem._replace(limits=limits), restitution)
        return True

    def _pressed(self) -> set[int]:
        """The rows of what was bearing a load just before."""
        before = self._before
        problem, answer = before.equations.problem, before.answer
        least = 10 * leeway(problem, answer, before.usual_acceleration).force
        keys = {self._key(row, before) for row in problem.limits if answer.forces[row] > least[row]}
        return {row for row in self.now.equations.problem.limits if self._key(row) in keys}

    def _forces(self) -> Answer | None:
        """None, if friction has had to stop something dead first."""
        now, problem = self.now, self._problem()._replace(limits=self._resting())
        try:
            answer = choose(problem, now.usual_acceleration, self._assembly.freedoms.body)
        except NoChoiceError as error:
            rows = set(error.rows)
            rough = [grip for grip in problem.grips if rows.intersection(grip.normals)]
            if sliding := [grip for grip in rough if grip.slip]:
                self._dig_in(max(sliding, key=lambda g: g.kinetic / abs(now.row_speeds[g.row])))
            elif rough and np.abs(now.speeds).max() > now.slow:
                self._wedge([*rows, *(grip.row for grip in rough)])
            else:
                raise
            return None
        for grip in problem.grips:
            if grip.slip and answer.forces[list(grip.normals)].sum() > now.crushing_force / 2:
                self._dig_in(grip)
                return None
        return answer

    def _dig_in(self, grip: Grip) -> None:
        """Friction can act so that more normal force only presses harder, as when chalk judders.

        No finite force will then do, and the slide stops with a blow. This is Painlevé's paradox.
        """
        problem = self._problem()
        others = [each for each in problem.grips if each.row != grip.row]
        self._blow(problem._replace(joints=[*problem.joints, grip.row], grips=others))

    def _wedge(self, rows: Sequence[int]) -> None:
        """Rough parts are running into a lock, which a little way on would stop them.

        It does so now.
        """
        now = self.now
        step = _RATTLE_GAP * self._assembly.roster.size / np.abs(now.speeds).max()
        ahead = now.shifted(now.speeds * step).equations.problem
        joints = sorted({*ahead.joints, *rows})
        self._blow(ahead._replace(joints=joints, limits=(), grips=()))

    def _press_corners(self, answer: Answer) -> bool:
        """Where corners meet, they push only if every way of staying apart is about to fail."""
        now, freedoms = self.now, self._assembly.freedoms
        for number, ways in self._undecided.items():
            pair, gains = self._assembly.pairs[number], []
            for way in ways:
                speed, points = (
                    parting_speed(now.plane, pair, way),
                    [touch(now.plane, pair, f) for f in way],
                )
                rows = [point.row(now.plane, point.normal) for point in points]
                pushes: list[Sequence[Push]] = [row.pushes for row in rows]
                gain = (
                    freedoms.table(now.pose, pushes) @ answer.change + [row.bias for row in rows]
                ).min()
                gains.append(gain if abs(speed) <= now.slow else math.copysign(math.inf, speed))
            if -math.inf < max(gains) < -1e-6 * now.usual_acceleration:
                self._touch(number, self._undecided.pop(number)[gains.index(max(gains))])
                return True
        return False

    def _catch_hops(self, answer: Answer) -> bool:
        now, problem = self.now, self._problem()
        speeds, gains = now.row_speeds, problem.jacobian @ answer.change + problem.bias
        hops = [
            r
            for r in problem.limits
            if speeds[r] > now.slow and speeds[r] ** 2 < -2 * gains[r] * self._hop
        ]
        if not hops or self._start:
            return False
        self._caught.update(map(self._key, hops))
        caught = [row for row in problem.limits if self._key(row) in self._caught]
        rest = [row for row in problem.limits if row not in caught]
        self._blow(problem._replace(joints=[*problem.joints, *caught], limits=rest))
        return True

    def _land(self, answer: Answer) -> bool:
        """What rests on the `Ground` stays where it is."""
        now, landed = self.now, dict(self.now.mode.landed)
        for row, number in enumerate(now.mode.limits, len(now.equations.problem.joints)):
            floor = self._assembly.limits[number]
            if isinstance(floor, Floor) and answer.forces[row] > 0:
                landed[number] = landing_of(
                    self._assembly, number, now.pose.spot(floor.centre).place
                )
        if len(landed) == len(now.mode.landed):
            return False
        limits = tuple(number for number in now.mode.limits if number not in landed)
        self.now = now.in_mode(now.mode._replace(limits=limits, landed=landed))
        return True

    def _settled(self, answer: Answer) -> Balance:
        now, (closed, states) = self.now, answer.choice
        _, sources, problem = now.equations
        first = len(problem.joints)
        limits = [n for row, n in enumerate(now.mode.limits, first) if row in closed]
        contacts = [
            c
            for row, c in enumerate(now.mode.contacts, first + len(now.mode.limits))
            if row in closed
        ]
        grips = {
            sources[grip.row].number: state
            for grip, state in zip(problem.grips, states, strict=True)
            if closed.intersection(grip.normals)
        }
        mode = now.mode._replace(limits=tuple(limits), contacts=tuple(contacts), grips=grips)
        self._name_changes(self._before.mode, mode)
        return tidied(now.in_mode(mode))

    def _name_changes(self, before: Mode, after: Mode) -> None:
        for number in set(before.limits) ^ set(after.limits):
            if isinstance(self._assembly.limits[number], Strand):
                self.events.append("taut" if number in after.limits else "slack")
        was, is_now = self._sliding(before), self._sliding(after)
        for parts in was.keys() & is_now.keys():
            if was[parts] != is_now[parts]:
                self.events.append("slip" if is_now[parts] else "stick")
        self.events = sorted(set(self.events))

    def _sliding(self, mode: Mode) -> dict[tuple[int, int], bool]:
        """For each two parts that are pressed together with friction."""
        found: dict[tuple[int, int], bool] = {}
        for number, state in mode.grips.items():
            if (pair := self._assembly.pairs[number]).friction.limit(1.0):
                found[pair.parts] = found.get(pair.parts, False) or abs(state) == SLIDING
        return found
