"""The likely cause of a poor fit: the one further freedom that would remove most of the misfit."""

from dataclasses import replace

import numpy as np

from chalklab.analysis.fitting.offsets import SUFFIX, TIME_OFFSET, half_swings
from chalklab.analysis.fitting.params import Free
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Search, Solution
from chalklab.analysis.fitting.statistics import unexplained
from chalklab.analysis.fitting.wording import either
from chalklab.authoring.entries import find_entry, with_entries
from chalklab.errors import InputError
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices
from chalklab.text.messages import tr, tr_later

#: A cure must leave no more than this share of the sum of squares.
_LEFT = 0.15
_STEP = 1e-4


def likely_cause(search: Search, found: Solution) -> Slices[str | None]:
    causes = [(yield from _mirrored(search)), (yield from _missing_freedom(search, found))]
    return " ".join(filter(None, causes)) or None


def _mirrored(search: Search) -> Slices[str | None]:
    """A fall that is measured downward has the scene's shape, upside down. No offset mends that."""
    if (guessed := (yield from search.predict(search.start, search.some))) is None:
        return None
    for n, item in enumerate(search.predictor.data.measured):
        pair = np.array([search.observed[search.some, n], guessed[:, n]])
        pair = pair[:, np.isfinite(pair).all(axis=0)]
        if pair.shape[1] > 3 and np.ptp(pair, axis=1).all() and np.corrcoef(pair)[0, 1] < -0.99:
            return tr(
                "{readout} may be measured in the opposite direction: try changing its sign.",
                readout=item.name,
            )
    return None


def _missing_freedom(search: Search, found: Solution) -> Slices[str | None]:
    """Each freedom is judged by its slope alone, which takes one run or none."""
    predictor, rows, scales = search.predictor, search.some, search.scales
    observed, predicted = search.observed[rows], found.predicted[rows]
    residuals = (observed - predicted) / scales
    enough = _LEFT * float(np.nansum(residuals**2))
    if cause := (yield from _held_at_a_limit(search, enough)):
        return cause
    slopes = list(np.moveaxis(found.slopes[rows] / scales[:, None], -1, 0))
    if np.isfinite(residuals).sum() < len(slopes) + 2:  # Any freedom at all would fit exactly.
        return None
    others = yield from _other_slopes(search, found.place, predicted)
    left = {name: _left_over(residuals, [*slopes, others[name] / scales]) for name in others}
    # From the wrong origin a search ends far away, where slopes mislead. So ask at its start too.
    if (first := (yield from _linearised(search, predictor))) is not None:
        for name, lift in _lifts(search).items():
            left[name] = min(left[name], _left_over(first[0], [*first[1], lift]))
    least = min(left.values(), default=np.inf)
    if least < enough:
        # Several may do as well as each other, and only the user knows which is in doubt.
        names = [name for name in left if left[name] < min(enough, 2 * least + 1e-3 * enough)]
        # Its slope is the least fair to the time offset, which moves a curve a long way.
        late = [TIME_OFFSET] if left.get(TIME_OFFSET, np.inf) < enough else []
        return " ".join(map(_advice, dict.fromkeys([*names[:3], *late])))
    if predictor.clock is None and predictor.data.times is not None:
        missed_at_once = np.nan_to_num(np.abs(residuals[0])).max() > 0.3
        if missed_at_once and half_swings(search.observed) > 1:
            return _advice(TIME_OFFSET)
    return None


def _advice(name: str) -> str:
    if name == TIME_OFFSET:
        words = either(
            tr_later("The data's clock may not start when the motion does: try --free {name}."),
            tr_later("The data's clock may not start when the motion does: fit {name} too."),
        )
    elif name.endswith(SUFFIX):
        words = either(
            tr_later("{readout} may be measured from another origin: try --free {name}."),
            tr_later("{readout} may be measured from another origin: fit {name} too."),
        )
    else:
        words = either(
            tr_later("The fixed value of {name} may be wrong: correct it, or try --free {name}."),
            tr_later("The fixed value of {name} may be wrong: correct it, or fit it too."),
        )
    return tr(words, name=name, readout=name.removesuffix(SUFFIX))


def _left_over(residuals: Array, slopes: list[Array]) -> float:
    if not (known := np.isfinite(residuals)).any():
        return np.inf
    return unexplained(residuals[known], np.nan_to_num(np.array(slopes)[:, known].T))[0]


def _fixed(predictor: Predictor) -> list[Free]:
    scene = predictor.setup.scene
    taken = {item.name for item in (*predictor.free, *predictor.data.varied)}
    numbers = [name for name, value in scene.values().items() if isinstance(value, float)]
    return [Free(find_entry(scene, name)) for name in numbers if name not in taken]


def _lifts(search: Search) -> dict[str, Array]:
    """The slope of each readout's offset."""
    measured = search.predictor.data.measured
    shape = len(search.some), len(measured)
    return {
        item.name + SUFFIX: np.broadcast_to(row, shape)
        for item, row in zip(measured, np.eye(len(measured)), strict=True)
    }


def _changed(predictor: Predictor, fixed: Free, value: float) -> Predictor | None:
    try:
        scene = with_entries(predictor.setup.scene, {fixed.steps: value})
    except InputError:
        return None
    return replace(predictor, setup=replace(predictor.setup, scene=scene))


def _tried(predictor: Predictor | None, place: Array, rows: Array) -> Slices[Array | None]:
    try:
        return None if predictor is None else (yield from predictor(place, rows))
    except (InputError, ArithmeticError):
        return None


def _linearised(
    search: Search, predictor: Predictor | None
) -> Slices[tuple[Array, list[Array]] | None]:
    """The residuals and the slopes at the first guess."""
    start, scales = search.start, search.scales
    places = [start, *(start + _STEP * np.eye(len(start)))]
    runs = []
    for at in places:
        if (run := (yield from _tried(predictor, at, search.some))) is None:
            return None
        runs.append(run)
    residuals = (search.observed[search.some] - runs[0]) / scales
    return residuals, [(run - runs[0]) / scales for run in runs[1:]]


def _other_slopes(search: Search, place: Array, here: Array) -> Slices[dict[str, Array]]:
    predictor, data, slopes = search.predictor, search.predictor.data, {}
    for fixed in _fixed(predictor):
        step = _STEP if fixed.start + _STEP < fixed.high else -_STEP
        changed = _changed(predictor, fixed, fixed.value(fixed.start + step))
        there = yield from _tried(changed, place, search.some)
        if there is not None and (np.abs(there - here) > 1e-8 * search.scales).any():
            slopes[fixed.name] = there - here
    slopes |= _lifts(search)
    if data.times is not None and predictor.clock is None:
        later = replace(data, times=data.times + 1e-5 * np.ptp(data.times))
        there = yield from _tried(replace(predictor, data=later), place, search.some)
        if there is not None:
            slopes[TIME_OFFSET] = there - here
    return slopes


def _held_at_a_limit(search: Search, enough: float) -> Slices[str | None]:
    """A ball that starts on the ground cannot fall. Try it higher, with the origin moved too."""
    observed = search.observed[search.some]
    here, lifts = (yield from search.predict(search.start, search.some)), _lifts(search)
    if here is None or not (np.ptp(here, axis=0) < 0.1 * np.nanstd(observed, axis=0)).any():
        return None
    for fixed in _fixed(search.predictor):
        if fixed.start != fixed.low or fixed.declared.default == fixed.value(fixed.start):
            continue
        for value in (fixed.declared.default, *(fixed.declared.slider or ())[1:]):
            first = yield from _linearised(search, _changed(search.predictor, fixed, value))
            if first is None:
                continue
            for name, lift in lifts.items():
                if _left_over(first[0], [*first[1], lift]) < 0.1 * enough:
                    return _advice_at_limit(fixed, value, name)
    return None


def _advice_at_limit(fixed: Free, value: float, offset: str) -> str:
    problem = tr(
        "With {parameter} = {limit:g}, the scene's {readout} cannot go where the data go.",
        parameter=fixed.name,
        limit=fixed.value(fixed.start),
        readout=offset.removesuffix(SUFFIX),
    )
    cure = either(
        tr_later(
            "If they are measured from the starting point, give {parameter}={value:g} and "
            "--free {name}."
        ),
        tr_later(
            "If they are measured from the starting point, set {parameter} to {value:g} and "
            "fit {name} too."
        ),
    )
    return f"{problem} {tr(cure, parameter=fixed.name, value=value, name=offset)}"
