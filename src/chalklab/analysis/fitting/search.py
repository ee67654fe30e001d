"""Finding the least squares: downhill from the guess, and by other ways if that ends badly.

Whatever runs the scene is a generator, so that the app can pause a fit, or drop it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chalklab.analysis.fitting.alignment import alignments
from chalklab.analysis.fitting.budget import SlowRunError, SpentError
from chalklab.analysis.fitting.least_squares import least_squares
from chalklab.analysis.fitting.long_tables import LONG
from chalklab.analysis.fitting.misfits import misfits
from chalklab.analysis.fitting.offsets import half_swings
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.statistics import column_noise, column_scales, rms
from chalklab.errors import InputError
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices
from chalklab.text.messages import tr

#: Steps for differences, in a parameter's place. The longer are for models that move in jumps.
_STEPS = (1e-5, 2e-3, 5e-2)
#: Until the last descent, a long table is thinned to this many rows.
_ENOUGH_ROWS = 100
#: Changes smaller than this part of a column's scale are rounding, or the method's own error.
_NOTHING = 1e-8
#: The shares of the budget that may be gone after the search, and after the last descent.
_SEARCHING, _POLISHING = 0.5, 0.65


class Solution(NamedTuple):
    place: Array
    #: (rows, measured)
    predicted: Array
    #: How each prediction changes with each place: (rows, measured, free).
    slopes: Array
    #: The least error that each place can have: a model that moves in jumps is flat between them.
    grain: Array
    #: For each place, whether the slopes on its two sides disagree over every step.
    rough: Array
    #: Whether the budget ended the search, or the last descent.
    cut_short: bool


class Search:
    """Make one with `begin`."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self.free = predictor, predictor.free
        self.observed = predictor.data.values
        self.all = np.arange(len(self.observed))
        self.some = _thinned(self.all)
        self.start = np.array([free.start for free in self.free])
        self.low, self.high = np.array([(free.low, free.high) for free in self.free]).T
        self.steps = np.full(len(self.free), _STEPS[0])
        self.rough = np.zeros(len(self.free), bool)
        self.cut_short = False
        self._latest = self.start
        self._known: dict[tuple[bytes, bytes, int], Array | None] = {}
        self.scales = np.ones(self.observed.shape[1])

    @classmethod
    def begin(cls, predictor: Predictor) -> Slices["Search"]:
        search, work = cls(predictor), predictor.budget.work
        try:
            first = yield from predictor(search.start, search.some)
        except SlowRunError:
            raise
        except InputError as error:
            problem = tr("The scene cannot be run from the first guess. {error}", error=error)
            raise InputError(problem) from None
        if not predictor.hasty:
            predictor.budget.expect(predictor.budget.work - work)
        search._known[search.start.tobytes(), search.some.tobytes(), 0] = first
        search.start = yield from search._levelled(search.start, search.some)
        search.scales = column_scales(predictor.data, first, predictor.origins(search.start))
        return search

    def solve(self) -> Slices[Solution]:
        if self.predictor.data.times is None and (quick := (yield from self._hastily())):
            return quick
        return (yield from self._polished((yield from self._best_place()), self.all))

    def _hastily(self) -> Slices[Solution | None]:
        """A period is known after one swing. Stop runs that early, if it changes no prediction."""

        def agrees(place: Array) -> Slices[bool]:
            ours = yield from self.predict(place, self.some)
            theirs = yield from quick.predict(place, self.some)
            if ours is None or theirs is None:
                return False
            return np.allclose(ours, theirs, 0, 10 * _NOTHING * self.scales, equal_nan=True)

        quick = yield from Search.begin(replace(self.predictor, hasty=True))
        if not (yield from agrees(self.start)):
            return None
        solution = yield from quick._polished((yield from quick._best_place()), self.all)
        every_one_counts = solution.slopes.any(axis=(0, 1)).all()
        return solution if every_one_counts and (yield from agrees(solution.place)) else None

    def predict(self, place: Array, rows: Array, reseed: int = 0) -> Slices[Array | None]:
        """None where the scene is impossible, blows up, or takes too much work."""
        predictor, level = self.predictor, place.copy()
        level[[n for n, _ in predictor.lifts]] = 0  # A readout's offset needs no run of its own.
        key = level.tobytes(), rows.tobytes(), reseed
        if key not in self._known:
            if len(self._known) > 50:
                del self._known[next(iter(self._known))]
            try:
                seeded = predictor.reseeded(reseed) if reseed else predictor
                self._known[key] = yield from seeded(level, rows)
            except (InputError, ArithmeticError):
                self._known[key] = None
        known = self._known[key]
        lift = predictor.origins(place) - predictor.origins(level)
        return None if known is None else known + lift

    def other_luck(self, place: Array) -> Slices[Array | None]:
        """How much another seed changes each column. None if it changes nothing."""
        ours = yield from self.predict(place, self.some)
        theirs = yield from self.predict(place, self.some, 1)
        if ours is None or theirs is None:
            return None
        change = rms(ours - theirs)
        return change if (change > 100 * _NOTHING * self.scales).any() else None

    def bend(self, place: Array, n: int, step: float) -> Slices[float]:
        """The size of the second difference along one place, which is small if that is smooth."""
        sides = yield from self._both_sides(place, self.some, n, step)
        if not sides:
            return 0.0
        change = sides[0] - sides[1] if sides[1:] else sides[0]
        return float(np.linalg.norm(rms(change * step / self.scales)))

    def slopes_beside(self, place: Array, moved: Sequence[int]) -> Slices[Array]:
        """The slopes a little way off, in the places that are `moved`."""
        step = np.isin(np.arange(len(place)), moved) * np.where(place + 0.05 < self.high, 1, -1)
        return (yield from self._slopes(place + 0.05 * step, self.all))

    def _levelled(self, place: Array, rows: Array) -> Slices[Array]:
        """With each readout's offset at its best: the one that leaves no mean residual."""
        if (
            not self.predictor.lifts
            or (predicted := (yield from self.predict(place, rows))) is None
        ):
            return place
        place, misses = place.copy(), self.observed[rows] - predicted
        for n, offset in self.predictor.lifts:
            if not np.isnan(column := misses[:, offset.column]).all():
                place[n] += np.nanmean(column) / offset.size
        return place

    def _misses(self, place: Array, rows: Array) -> Slices[Array]:
        """Having no value for a measurement counts as missing it widely."""
        observed = self.observed[rows]
        if (predicted := (yield from self.predict(place, rows))) is None:
            return np.full(observed.shape, np.inf)
        misses = np.where(np.isnan(predicted), 3 * self.scales, predicted - observed)
        return np.where(np.isnan(observed), 0, misses)

    def _cost(self, place: Array, rows: Array) -> Slices[float]:
        misses = yield from self._misses(place, rows)
        return float(rms(misses / self.scales).mean())

    def _best_place(self) -> Slices[Array]:
        budget = self.predictor.budget
        best, least = self.start, (yield from self._cost(self.start, self.some))

        def will_do(place: Array) -> Slices[bool]:
            nonlocal best, least
            place = yield from self._realigned(place)
            if not (cost := (yield from self._cost(place, self.some))) <= least:
                return False
            best, least = place, cost
            return (yield from self._is_good(best))

        budget.share, budget.stage = _SEARCHING, "searching"
        try:
            yield from self._try_in_turn(will_do)
        except SpentError:
            self.cut_short, budget.share = True, 1.0
            if (yield from self._cost(self._latest, self.some)) < least:
                best = self._latest
        budget.share = 1.0
        return best

    def _is_good(self, place: Array, close: float = 0.02) -> Slices[bool]:
        if (predicted := (yield from self.predict(place, self.some))) is None:
            return False
        observed, predictor = self.observed[self.some], self.predictor
        if (np.isnan(predicted) & ~np.isnan(observed)).mean() > 0.25:
            return False
        origins = predictor.origins(place)
        poor = list(misfits(predictor.data, self.some, predicted, origins, self.scales, close))
        if poor and (luck := (yield from self.other_luck(place))) is not None:
            return bool((rms(observed - predicted) < luck)[poor].all())
        return not poor

    def _try_in_turn(self, will_do: Callable[[Array], Slices[bool]]) -> Slices[None]:
        """From the first guess, at each offset of time that is worth a descent; then elsewhere."""
        has_clock = self.predictor.clock is not None
        if (not has_clock or self._clock_is_guessed) and (
            yield from self._try_from(self.start, will_do)
        ):
            return
        if has_clock:
            swings = half_swings(self.observed) > 1
            shaped = (yield from self._aligned(self.start, True))[:1] if swings else []
            for start in (*shaped, (yield from self._aligned(self.start))[0]):
                start = yield from self._levelled(start, self.some)
                if (yield from self._try_from(start, will_do)):
                    return
        timed = self.predictor.data.times is not None
        early = self._stretches()[:2][-1] if timed else self.some
        if (place := (yield from self._best_guess(early))) is not self.start:
            yield from self._slopes(place, early)
            descent = self._grow(place) if timed else self._descend(place, early, self.scales)
            yield from will_do((yield from descent))

    def _try_from(self, start: Array, will_do: Callable[[Array], Slices[bool]]) -> Slices[bool]:
        timed = self.predictor.data.times is not None
        yield from self._slopes(start, self.some)
        if not (timed and half_swings(self.observed) > 2):
            place = yield from self._descend(start, self.some, self.scales, most=12)
            if (yield from will_do(place)):
                return True
        return timed and (yield from will_do((yield from self._grow(start))))

    def _best_guess(self, rows: Array) -> Slices[Array]:
        """Of the guesses for each value in turn. It is `start` itself, if none is better."""
        best, least = self.start, round((yield from self._cost(self.start, rows)), 12)
        for n, free in enumerate(self.free):
            for guess in [np.where(np.arange(len(best)) == n, at, best) for at in free.guesses()]:
                guess = (yield from self._aligned(guess))[0]
                guess = yield from self._levelled(guess, rows)
                if (cost := round((yield from self._cost(guess, rows)), 12)) < least:
                    best, least = guess, cost
        return best

    @property
    def _clock_is_guessed(self) -> bool:
        return any(o.column is None and o.given for o, _ in self.predictor.offsets(self.start))

    def _aligned(self, place: Array, by_shape: bool = False) -> Slices[list[Array]]:
        if self.predictor.clock is None:
            return [place]
        return (yield from alignments(self.predictor, place, self.scales, by_shape)) or [place]

    def _realigned(self, place: Array) -> Slices[Array]:
        """With the period right, see which swing the track starts in. The first wins a tie."""
        if (n := self.predictor.clock) is None:
            return place
        for other in (yield from self._aligned(place)):
            wins_ties = other[n] > place[n] and not self._clock_is_guessed
            if abs(other[n] - place[n]) > 0.1 and (
                wins_ties or not (yield from self._is_good(place, 0.002))
            ):
                other = yield from self._levelled(other, self.some)
                other = yield from self._descend(other, self.some, self.scales)
                ours = yield from self._cost(place, self.some)
                theirs = yield from self._cost(other, self.some)
                margin = 0.01 * ours + 1e-5
                if theirs < ours + (margin if wins_ties else -margin):
                    place = other
        return place

    def _stretches(self) -> list[Array]:
        times = self.predictor.data.times
        assert times is not None
        order, count, stretches = np.argsort(times, kind="stable"), len(self.free) + 4, []
        count = max(count, len(order) // 128)
        while count < len(order):
            stretches.append(_thinned(np.sort(order[:count])))
            count *= 2
        return [*stretches, self.some]

    def _grow(self, place: Array) -> Slices[Array]:
        """A guess at a frequency need only hold for the first swing, which improves it for two."""
        long, reached = len(self.all) >= LONG, 0.0
        for rows in self._stretches():
            # Runs are dear in a long table, so a guess that fits twice as far is left as it is.
            if not (long and (yield from self._cost(place, rows)) < 1.5 * reached):
                place = yield from self._descend(
                    place, rows, self.scales, 0.1, tolerance=1e-3, most=10
                )
                reached = yield from self._cost(place, rows)
        if long and (yield from self._is_good(place)):
            return place
        return (yield from self._descend(place, self.some, self.scales))

    def _descend(
        self,
        place: Array,
        rows: Array,
        noise: Array,
        tether: float = 1e-4,
        tolerance: float = 1e-6,
        most: int = 40,
    ) -> Slices[Array]:
        """The `tether` is a faint pull to the start, for what the data leave undecided."""
        known, least = ~np.isnan(self.observed[rows]), np.inf

        def residuals(at: Array) -> Slices[Array]:
            nonlocal least
            misses = yield from self._misses(at, rows)
            misses = np.append(misses / noise, tether * (at - place))
            if misses @ misses < least:
                least, self._latest = float(misses @ misses), at
            return misses

        def jacobian(at: Array) -> Slices[Array]:
            columns = []
            for n, step in enumerate(self.steps):
                if (slope := (yield from self._difference(at, rows, n, step))) is None:
                    slope = yield from self._difference(at, rows, n, -step)
                columns.append(0 * known if slope is None else slope * known / noise)
            return np.vstack([np.reshape(columns, (len(at), -1)).T, tether * np.eye(len(at))])

        limits = self.low, self.high
        return (yield from least_squares(residuals, jacobian, place, *limits, tolerance, most))

    def _difference(self, place: Array, rows: Array, n: int, step: float) -> Slices[Array | None]:
        moved = place.copy()
        moved[n] += step
        if not self.low[n] <= moved[n] <= self.high[n]:
            return None
        here = yield from self.predict(place, rows)
        there = yield from self.predict(moved, rows)
        if here is None or there is None:
            return None
        change = np.nan_to_num(there - here)
        if abs(step) == _STEPS[0]:  # A row that an event has just passed jumps: that is no slope.
            size = np.maximum(self.scales, np.abs(np.nan_to_num(here)).max(axis=0))
            change[np.abs(change) > 0.05 * size] = 0
        return change / step

    def _both_sides(self, place: Array, rows: Array, n: int, step: float) -> Slices[list[Array]]:
        up = yield from self._difference(place, rows, n, step)
        down = yield from self._difference(place, rows, n, -step)
        return [slope for slope in (up, down) if slope is not None]

    def _slopes(self, place: Array, rows: Array) -> Slices[Array]:
        """Central differences, each over the shortest step on which both sides agree."""
        known = ~np.isnan(self.observed[rows])
        slopes = np.zeros((*known.shape, len(place)))
        for n in range(len(place)):
            self.rough[n] = False
            for step in _STEPS:
                both = yield from self._both_sides(place, rows, n, step)
                sides = [slope * known for slope in both]
                self.steps[n] = step
                if not sides:
                    break
                slope = np.mean(sides, axis=0)
                size = np.linalg.norm(slope / self.scales)
                if np.abs(slope / self.scales).max() * step < _NOTHING:
                    continue
                slopes[..., n] = slope
                gaps = np.linalg.norm((sides[0] - sides[-1]) / self.scales, axis=1)
                if np.linalg.norm(gaps) < 0.2 * size:
                    self.rough[n] = False
                    break
                # One row may lie just on an event, and jump, in a scene that is otherwise smooth.
                others = np.arange(len(gaps)) != gaps.argmax()
                gap, size = (np.linalg.norm(a[others]) for a in (gaps, slope / self.scales))
                self.rough[n] = gap > size
                if gap < 0.01 * size and size * step > _NOTHING:
                    slopes[~others, :, n] = min((s[~others] for s in sides), key=np.linalg.norm)
                    break
        return slopes

    def _polished(self, place: Array, rows: Array) -> Slices[Solution]:
        budget, self._latest = self.predictor.budget, place
        budget.share, budget.stage = _POLISHING, "refining"
        try:
            place = yield from self._reweighed(place, rows)
        except SpentError:
            self.cut_short, place = True, self._latest
        budget.share = np.inf  # Only a few passes are left, and without them all the rest is lost.
        predicted = yield from self._surely(place, rows)
        slopes = yield from self._slopes(place, rows)
        budget.share = 1.0
        grain = np.where(self.steps > _STEPS[0], self.steps / 5, 0)
        return Solution(place, predicted, slopes, grain, self.rough.copy(), self.cut_short)

    def _reweighed(self, place: Array, rows: Array) -> Slices[Array]:
        """Weigh each column by its own scatter about the fit, until the weights hold still."""
        noise = self.scales
        for turn in range(6):
            predicted = yield from self._surely(place, rows)
            slopes = (yield from self._slopes(place, rows)) if turn or len(noise) > 1 else None
            earlier, noise = noise, column_noise(self.observed - predicted, slopes, self.scales)
            if slopes is not None and turn and np.ptp(np.log(noise / earlier)) < 0.02:
                break
            place = yield from self._descend(place, rows, noise, 1e-3)
        return place

    def _surely(self, place: Array, rows: Array) -> Slices[Array]:
        known = yield from self.predict(place, rows)
        # Running it again raises the reason.
        return (yield from self.predictor(place, rows)) if known is None else known


def _thinned(rows: Array) -> Array:
    if len(rows) <= _ENOUGH_ROWS:
        return rows
    return rows[np.linspace(0, len(rows) - 1, _ENOUGH_ROWS).round().astype(int)]
