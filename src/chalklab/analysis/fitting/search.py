"""Finding the least squares: downhill from the guess, and by other ways if that ends badly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chalklab.analysis.fitting.alignment import alignments
from chalklab.analysis.fitting.budget import SlowRunError, SpentError
from chalklab.analysis.fitting.long_tables import LONG
from chalklab.analysis.fitting.misfits import misfits
from chalklab.analysis.fitting.offsets import half_swings
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.statistics import column_noise, column_scales, rms
from chalklab.errors import InputError
from chalklab.physics.vectors import Array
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
        work = predictor.budget.work
        try:
            first = predictor(self.start, self.some)
        except SlowRunError:
            raise
        except InputError as error:
            problem = tr("The scene cannot be run from the first guess. {error}", error=error)
            raise InputError(problem) from None
        if not predictor.hasty:
            predictor.budget.expect(predictor.budget.work - work)
        self._known[self.start.tobytes(), self.some.tobytes(), 0] = first
        self.start = self._levelled(self.start, self.some)
        self.scales = column_scales(predictor.data, first, predictor.origins(self.start))

    def solve(self) -> Solution:
        if self.predictor.data.times is None and (quick := self._hastily()):
            return quick
        return self._polished(self._best_place(), self.all)

    def _hastily(self) -> Solution | None:
        """A period is known after one swing. Stop runs that early, if it changes no prediction."""

        def agrees(place: Array) -> bool:
            ours, theirs = self.predict(place, self.some), quick.predict(place, self.some)
            if ours is None or theirs is None:
                return False
            return np.allclose(ours, theirs, 0, 10 * _NOTHING * self.scales, equal_nan=True)

        quick = Search(replace(self.predictor, hasty=True))
        if not agrees(self.start):
            return None
        solution = quick._polished(quick._best_place(), self.all)
        every_one_counts = solution.slopes.any(axis=(0, 1)).all()
        return solution if every_one_counts and agrees(solution.place) else None

    def predict(self, place: Array, rows: Array, reseed: int = 0) -> Array | None:
        """None where the scene is impossible, blows up, or takes too much work."""
        predictor, level = self.predictor, place.copy()
        level[[n for n, _ in predictor.lifts]] = 0  # A readout's offset needs no run of its own.
        key = level.tobytes(), rows.tobytes(), reseed
        if key not in self._known:
            if len(self._known) > 50:
                del self._known[next(iter(self._known))]
            try:
                self._known[key] = (predictor.reseeded(reseed) if reseed else predictor)(
                    level, rows
                )
            except (InputError, ArithmeticError):
                self._known[key] = None
        known = self._known[key]
        lift = predictor.origins(place) - predictor.origins(level)
        return None if known is None else known + lift

    def other_luck(self, place: Array) -> Array | None:
        """How much another seed changes each column. None if it changes nothing."""
        ours, theirs = self.predict(place, self.some), self.predict(place, self.some, 1)
        if ours is None or theirs is None:
            return None
        change = rms(ours - theirs)
        return change if (change > 100 * _NOTHING * self.scales).any() else None

    def bend(self, place: Array, n: int, step: float) -> float:
        """The size of the second difference along one place, which is small if that is smooth."""
        up, down = (self._difference(place, self.some, n, side * step) for side in (1, -1))
        sides = [slope for slope in (up, down) if slope is not None]
        if not sides:
            return 0.0
        change = sides[0] - sides[1] if sides[1:] else sides[0]
        return float(np.linalg.norm(rms(change * step / self.scales)))

    def slopes_beside(self, place: Array, moved: Sequence[int]) -> Array:
        """The slopes a little way off, in the places that are `moved`."""
        step = np.isin(np.arange(len(place)), moved) * np.where(place + 0.05 < self.high, 1, -1)
        return self._slopes(place + 0.05 * step, self.all)

    def _levelled(self, place: Array, rows: Array) -> Array:
        """With each readout's offset at its best: the one that leaves no mean residual."""
        if not self.predictor.lifts or (predicted := self.predict(place, rows)) is None:
            return place
        place, misses = place.copy(), self.observed[rows] - predicted
        for n, offset in self.predictor.lifts:
            if not np.isnan(column := misses[:, offset.column]).all():
                place[n] += np.nanmean(column) / offset.size
        return place

    def _misses(self, place: Array, rows: Array) -> Array:
        """Having no value for a measurement counts as missing it widely."""
        observed = self.observed[rows]
        if (predicted := self.predict(place, rows)) is None:
            return np.full(observed.shape, np.inf)
        misses = np.where(np.isnan(predicted), 3 * self.scales, predicted - observed)
        return np.where(np.isnan(observed), 0, misses)

    def _cost(self, place: Array, rows: Array) -> float:
        return float(rms(self._misses(place, rows) / self.scales).mean())

    def _best_place(self) -> Array:
        budget = self.predictor.budget
        best, least = self.start, self._cost(self.start, self.some)
        budget.share = _SEARCHING
        try:
            for place in self._attempts():
                if (cost := self._cost(place, self.some)) <= least:
                    best, least = place, cost
                    if self._is_good(best):
                        break
        except SpentError:
            self.cut_short, budget.share = True, 1.0
            if self._cost(self._latest, self.some) < least:
                best = self._latest
        budget.share = 1.0
        return best

    def _is_good(self, place: Array, close: float = 0.02) -> bool:
        if (predicted := self.predict(place, self.some)) is None:
            return False
        observed, predictor = self.observed[self.some], self.predictor
        if (np.isnan(predicted) & ~np.isnan(observed)).mean() > 0.25:
            return False
        origins = predictor.origins(place)
        poor = list(misfits(predictor.data, self.some, predicted, origins, self.scales, close))
        if poor and (luck := self.other_luck(place)) is not None:
            return bool((rms(observed - predicted) < luck)[poor].all())
        return not poor

    def _attempts(self) -> Iterator[Array]:
        timed = self.predictor.data.times is not None
        swings = timed and half_swings(self.observed) > 2
        early = self._stretches()[:2][-1] if timed else self.some
        for start in self._starts():
            self._slopes(start, self.some)
            if not swings:
                yield self._realigned(self._descend(start, self.some, self.scales, most=12))
            if timed:
                yield self._realigned(self._grow(start))
        place = self.start
        for n, free in enumerate(self.free):
            others = [np.where(np.arange(len(place)) == n, at, place) for at in free.guesses()]
            others = [self._levelled(self._aligned(at)[0], early) for at in others]
            place = min([place, *others], key=lambda at: round(self._cost(at, early), 12))
        if place is not self.start:
            self._slopes(place, early)
            place = self._grow(place) if timed else self._descend(place, early, self.scales)
            yield self._realigned(place)

    def _starts(self) -> Iterator[Array]:
        """The first guess, at each offset of time that is worth a descent."""
        if self.predictor.clock is None or self._clock_is_guessed:
            yield self.start
        if self.predictor.clock is not None:
            shaped = self._aligned(self.start, True)[:1] if half_swings(self.observed) > 1 else []
            for place in (*shaped, *self._aligned(self.start)[:1]):
                yield self._levelled(place, self.some)

    @property
    def _clock_is_guessed(self) -> bool:
        return any(o.column is None and o.given for o, _ in self.predictor.offsets(self.start))

    def _aligned(self, place: Array, by_shape: bool = False) -> list[Array]:
        if self.predictor.clock is None:
            return [place]
        return alignments(self.predictor, place, self.scales, by_shape) or [place]

    def _realigned(self, place: Array) -> Array:
        """With the period right, see which swing the track starts in. The first wins a tie."""
        if (n := self.predictor.clock) is None:
            return place
        for other in self._aligned(place):
            wins_ties = other[n] > place[n] and not self._clock_is_guessed
            if abs(other[n] - place[n]) > 0.1 and (wins_ties or not self._is_good(place, 0.002)):
                other = self._descend(self._levelled(other, self.some), self.some, self.scales)
                ours, theirs = self._cost(place, self.some), self._cost(other, self.some)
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

    def _grow(self, place: Array) -> Array:
        """A guess at a frequency need only hold for the first swing, which improves it for two."""
        long, reached = len(self.all) >= LONG, 0.0
        for rows in self._stretches():
            # Runs are dear in a long table, so a guess that fits twice as far is left as it is.
            if not (long and self._cost(place, rows) < 1.5 * reached):
                place = self._descend(place, rows, self.scales, 0.1, tolerance=1e-3, most=10)
                reached = self._cost(place, rows)
        if long and self._is_good(place):
            return place
        return self._descend(place, self.some, self.scales)

    def _descend(
        self,
        place: Array,
        rows: Array,
        noise: Array,
        tether: float = 1e-4,
        tolerance: float = 1e-6,
        most: int = 40,
    ) -> Array:
        """The `tether` is a faint pull to the start, for what the data leave undecided."""
        from scipy.optimize import least_squares

        known, least = ~np.isnan(self.observed[rows]), np.inf

        # SciPy's first step is as long as the vector that it starts from, so that is all ones.
        def at(x: Array) -> Array:
            return np.clip(place + (x - 1), self.low, self.high)

        def residuals(x: Array) -> Array:
            nonlocal least
            misses = np.append(self._misses(at(x), rows) / noise, tether * (x - 1))
            if misses @ misses < least:
                least, self._latest = float(misses @ misses), at(x)
            return misses

        def jacobian(x: Array) -> Array:
            columns = []
            for n, step in enumerate(self.steps):
                slope = self._difference(at(x), rows, n, step)
                slope = self._difference(at(x), rows, n, -step) if slope is None else slope
                columns.append(0 * known if slope is None else slope * known / noise)
            return np.vstack([np.reshape(columns, (len(x), -1)).T, tether * np.eye(len(x))])

        bounds = 1 + self.low - place, 1 + self.high - place
        inside = np.clip(np.ones(len(place)), bounds[0] + 1e-9, bounds[1] - 1e-9)
        if not np.isfinite(residuals(inside)).all():
            return place
        limits = {"ftol": tolerance, "xtol": tolerance / 100, "gtol": 1e-13, "max_nfev": most}
        with np.errstate(all="ignore"):
            return at(least_squares(residuals, inside, jacobian, bounds, **limits).x)

    def _difference(self, place: Array, rows: Array, n: int, step: float) -> Array | None:
        moved = place.copy()
        moved[n] += step
        if not self.low[n] <= moved[n] <= self.high[n]:
            return None
        here, there = self.predict(place, rows), self.predict(moved, rows)
        if here is None or there is None:
            return None
        change = np.nan_to_num(there - here)
        if abs(step) == _STEPS[0]:  # A row that an event has just passed jumps: that is no slope.
            size = np.maximum(self.scales, np.abs(np.nan_to_num(here)).max(axis=0))
            change[np.abs(change) > 0.05 * size] = 0
        return change / step

    def _slopes(self, place: Array, rows: Array) -> Array:
        """Central differences, each over the shortest step on which both sides agree."""
        known = ~np.isnan(self.observed[rows])
        slopes = np.zeros((*known.shape, len(place)))
        for n in range(len(place)):
            self.rough[n] = False
            for step in _STEPS:
                both = (self._difference(place, rows, n, side * step) for side in (1, -1))
                sides = [slope * known for slope in both if slope is not None]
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

    def _polished(self, place: Array, rows: Array) -> Solution:
        budget, self._latest = self.predictor.budget, place
        budget.share = _POLISHING
        try:
            place = self._reweighed(place, rows)
        except SpentError:
            self.cut_short, place = True, self._latest
        budget.share = np.inf  # Only a few passes are left, and without them all the rest is lost.
        predicted, slopes = self._surely(place, rows), self._slopes(place, rows)
        budget.share = 1.0
        grain = np.where(self.steps > _STEPS[0], self.steps / 5, 0)
        return Solution(place, predicted, slopes, grain, self.rough.copy(), self.cut_short)

    def _reweighed(self, place: Array, rows: Array) -> Array:
        """Weigh each column by its own scatter about the fit, until the weights hold still."""
        noise = self.scales
        for turn in range(6):
            predicted = self._surely(place, rows)
            slopes = self._slopes(place, rows) if turn or len(noise) > 1 else None
            earlier, noise = noise, column_noise(self.observed - predicted, slopes, self.scales)
            if slopes is not None and turn and np.ptp(np.log(noise / earlier)) < 0.02:
                break
            place = self._descend(place, rows, noise, 1e-3)
        return place

    def _surely(self, place: Array, rows: Array) -> Array:
        known = self.predict(place, rows)
        return self.predictor(place, rows) if known is None else known  # It raises the reason.


def _thinned(rows: Array) -> Array:
    if len(rows) <= _ENOUGH_ROWS:
        return rows
    return rows[np.linspace(0, len(rows) - 1, _ENOUGH_ROWS).round().astype(int)]
