"""The errors of a finished fit, and the reasons to doubt it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from chalklab.analysis.fitting.budget import SpentError, more_time
from chalklab.analysis.fitting.causes import likely_cause
from chalklab.analysis.fitting.luck import Luck, measure_luck
from chalklab.analysis.fitting.misfits import misfits
from chalklab.analysis.fitting.offsets import Offset, offset_columns
from chalklab.analysis.fitting.search import Search, Solution
from chalklab.analysis.fitting.statistics import Uncertainty, decisive, rms, uncertainty
from chalklab.analysis.fitting.wording import either
from chalklab.errors import quoted
from chalklab.runtime.slow_work import Slices
from chalklab.text.messages import tr, tr_later

_POOR_FITS = {
    "large": tr_later(
        "The fit is poor: the residuals of {names} are large beside the changes in the data."
    ),
    "patterned": tr_later(
        "The fit is poor: the residuals of {names} follow a pattern, where noise would scatter."
    ),
}
#: If a random scene's errors are more than this share of the values, that deserves a warning.
_MUCH_LUCK = 0.1


class Review:
    """It runs the scene some more: with other seeds, and to find the cause of a poor fit."""

    def __init__(self, search: Search, found: Solution) -> None:
        self._search, self._found, self._free = search, found, search.free
        self.residuals = search.observed - found.predicted
        self._spread = self._uncertainty()
        self._luck: Luck | None = None
        self._cut_short = found.cut_short
        self.values: dict[str, float] = {}
        self.errors: dict[str, float] = {}
        self.warnings: list[str] = []
        self.notes: list[str] = []

    def carry_out(self) -> Slices[None]:
        search, found = self._search, self._found
        search.predictor.budget.stage = "reviewing"
        try:
            self._spread = yield from self._tangled_nearby()
            self._luck = yield from measure_luck(search, found)
        except SpentError:
            self._cut_short = True
        errors = np.maximum(self._spread.errors, found.grain)
        if self._luck:
            errors = np.maximum(errors, self._luck.errors)
        at = list(zip(self._free, found.place.tolist(), errors.tolist(), strict=True))
        self.values = {free.name: free.value(place) for free, place, _ in at}
        self.errors = {free.name: free.slope(place) * error for free, place, error in at}
        self.warnings = [*self._of_pairs(), *self._of_each(), *self._of_luck()]
        self.warnings += yield from self._of_model()
        if self._cut_short:
            problem = tr(
                "The fit was stopped at its limit of work, so its values and errors may be wrong. "
                "Give nearer first guesses, free fewer parameters, or fit a shorter stretch."
            )
            self.warnings.append(f"{problem} {more_time(search.predictor.budget)}")
        random = tr("The scene is random, and the errors allow for its luck.")
        self.notes = [random] if self._luck else []

    def _uncertainty(self) -> Uncertainty:
        """One row is not enough to tell an offset from a parameter.

        With both height and y_offset free, a search can put the ground just at the last row.
        """
        slopes, scales = self._found.slopes, self._search.scales
        others = np.where(decisive(self.residuals, slopes, scales), np.nan, self.residuals)
        wary = uncertainty(others, slopes, scales)
        if any(isinstance(self._free[n], Offset) for group in wary.tangled for n in group):
            return wary
        return uncertainty(self.residuals, slopes, scales)

    def _tangled_nearby(self) -> Slices[Uncertainty]:
        """A tangle can hide a member just where the search ended.

        A toss's top moves with the square of its speed, so at no speed y_offset seems decided.
        """
        spread, free, search = self._spread, self._free, self._search
        moved = [n for group in spread.tangled for n in group if not isinstance(free[n], Offset)]
        if not moved or not search.predictor.lifts or search.predictor.clock is None:
            return spread
        slopes = yield from search.slopes_beside(self._found.place, moved)
        nearby = uncertainty(self.residuals, slopes, search.scales).tangled
        members = {n for group in nearby for n in group}
        if not members > {n for group in spread.tangled for n in group}:
            return spread
        errors = np.where(np.isin(np.arange(len(free)), list(members)), np.inf, spread.errors)
        return spread._replace(errors=errors, tangled=nearby)

    def _is_loose(self, n: int, share: float) -> bool:
        """An offset's value depends on an arbitrary zero, so the data's range is its measure."""
        free = self._free[n]
        size = abs(self.values[free.name])
        if isinstance(free, Offset):
            size = free.size if self._luck else min(size, free.size)
        return share * size < self.errors[free.name]

    def _of_pairs(self) -> Iterator[str]:
        names, spread = list(self.values), self._spread
        for group in spread.tangled:
            yield tr(
                "The data cannot tell {names} apart: a change in one is undone by a change in "
                "another. Fix one of them, or measure something else as well.",
                names=with_and([names[n] for n in group]),
            )
        loose = [self._is_loose(n, 0.25) and spread.errors[n] < math.inf for n in range(len(names))]
        for a, b in np.argwhere(np.triu(np.abs(spread.correlation) > 0.99, 1)):
            if loose[a] and loose[b]:
                yield tr(
                    "The data can hardly tell {one} and {other} apart: their correlation is "
                    "{correlation:.4f}. Fix one of them, or measure something else as well.",
                    one=names[a],
                    other=names[b],
                    correlation=spread.correlation[a, b],
                )

    def _of_each(self) -> Iterator[str]:
        found = self._found
        for n, free in enumerate(self._free):
            place, error = found.place[n], self._spread.errors[n]
            if not found.slopes[..., n].any():
                yield tr(
                    "{name} has no effect on what was measured, so its value means nothing.",
                    name=free.name,
                )
            elif min(place - free.low, free.high - place) < 1e-5 + 0.01 * min(error, 1):
                limit = free.value(free.low if place - free.low < free.high - place else free.high)
                yield tr(
                    "{name} sits at its limit of {limit:g}, so its error is only a rough guide.",
                    name=free.name,
                    limit=limit,
                )
            elif found.rough[n] and not self._luck:
                yield tr(
                    "The scene does not change smoothly with {name}, so its error means little. "
                    "Fit a shorter stretch, and see whether other first guesses agree.",
                    name=free.name,
                )

    def _of_luck(self) -> Iterator[str]:
        if not self._luck:
            return
        names = [f.name for n, f in enumerate(self._free) if self._is_loose(n, _MUCH_LUCK)]
        if self._luck.reshuffles or names:
            problem = tr(
                "The scene is random, and luck has a large part in {names}.",
                names=with_and(names or list(self.values)),
            )
            typed = tr(
                "Fit again with several values of seed (--seed) and take the mean, "
                "or give the scene more particles."
            )
            yield f"{problem} {either(typed, tr('Give the scene more particles.'))}"

    def _of_model(self) -> Slices[list[str]]:
        search, found, doubts = self._search, self._found, []
        data, origins = search.predictor.data, search.predictor.origins(found.place)
        lacking = (np.isnan(self.residuals) & ~np.isnan(data.values)).sum(axis=0)
        for item, count in zip(data.measured, lacking, strict=True):
            if count:
                problem = tr_later(
                    "The scene has no value for {count} of the measurements of {name}."
                )
                doubts.append(tr(problem, count=count, name=quoted(item.name)))
        poor = misfits(
            data, search.all, found.predicted, origins, search.scales, 1e-3, found.slopes
        )
        # A scene that moves in jumps cannot be brought nearer than its grain.
        beyond_grain = rms(self.residuals) > rms(np.abs(found.slopes) @ found.grain)
        poor = {n: how for n, how in poor.items() if beyond_grain[n] or how == "large"}
        if self._luck:  # Its accidents make patterns of their own.
            beyond_luck = rms(self.residuals) > 2.5 * self._luck.scatter
            poor = {n: how for n, how in poor.items() if beyond_luck[n]}
        advice = (yield from self._advice()) if poor else ""
        for how in dict.fromkeys(poor.values()):
            names = [data.measured[n].name for n in poor if poor[n] == how]
            doubts.append(f"{tr(_POOR_FITS[how], names=with_and(names[:5]))} {advice}")
        # A row at the start, say, is the same for any gravity, and so is no test of it.
        telling = found.slopes.any(axis=-1) & ~np.isnan(self.residuals)
        if not poor and 0 < telling.sum() <= found.slopes.any(axis=(0, 1)).sum():
            problem = tr(
                "Too few of the measurements depend on {names} to test the fit: a wrong scene "
                "would match them as well. Measure more rows.",
                names=with_and(list(self.values)),
            )
            doubts.append(problem)
        return doubts

    def _advice(self) -> Slices[str]:
        with suppress(SpentError):
            if not self._luck and (cause := (yield from likely_cause(self._search, self._found))):
                return cause
        advice = tr("Check the units, the fixed parameters and the first guesses.")
        offsets = offset_columns(self._search.predictor.data)
        if unused := [name for name in offsets if name not in self.values][:3]:
            options = " ".join(f"--free {name}" for name in unused)
            zeros = either(
                tr("If the data have their own zeros, try: {options}.", options=options),
                tr("If the data have their own zeros, fit {names} too.", names=with_and(unused)),
            )
            return f"{advice} {zeros}"
        return advice


def with_and(names: Sequence[str]) -> str:
    others, last = ", ".join(names[:-1]), names[-1]
    return tr("{others} and {last}", others=others, last=last) if others else last
