"""A sweep's plot: readouts against one swept name, with a line for each value of the others."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from chalklab.errors import choose
from chalklab.export.plot_text import AS_TYPED, add_legend, drawable
from chalklab.formats.tables import flat_columns, with_unit
from chalklab.text.numbers import value_text

Column = NDArray[Any]
_MOST_IN_LEGEND = 12


def draw(
    new_figure: Callable[..., Figure],
    columns: Mapping[str, Column],
    units: Mapping[str, str],
    swept: Sequence[str],
    names: Sequence[str],
    against: str | None,
) -> Figure:
    """Runs that differ only in their seed are dots, and the line goes through their means."""
    numeric = [name for name, column in columns.items() if column.dtype.kind != "U"]
    chosen = [choose("readout", name, numeric) for name in names]
    readouts = [name for name in numeric if name not in (*swept, "time")] or ["time"]
    readouts = [name for name in readouts if np.isfinite(columns[name]).any()] or readouts
    chosen = chosen or [next((n for n in readouts if _varies(columns[n])), readouts[0])]
    if against is None:
        against = max(swept, key=lambda name: _merit(name, columns[name]))
    against = choose("column", against, (n for n in columns if columns[n].ndim == 1 or n in swept))
    x = columns[against]
    if x.ndim > 1 or x.dtype.kind == "b":
        x = np.array([value_text(value, "", trim=True) for value in x.tolist()])
    along = against if against in swept else max(swept, key=lambda n: _merit(n, columns[n]))
    others = [n for n in swept if n not in (along, "seed") and _count(columns[n]) > 1]
    groups: dict[str, list[int]] = {}
    for row in range(len(x)):
        cells = (
            value_text(columns[n][row].tolist(), units[n], digits=6, trim=True) for n in others
        )
        groups.setdefault(", ".join(cells), []).append(row)

    figure = new_figure(figsize=(7, 2.4 + 2 * len(chosen)), layout="constrained")
    axes = figure.subplots(len(chosen), sharex=True, squeeze=False)[:, 0]
    for name, axis in zip(chosen, axes, strict=True):
        parts = list(flat_columns(name, columns[name]))
        lines = [
            (", ".join(filter(None, (key, part * (len(parts) > 1)))), x[rows], y[rows])
            for key, rows in groups.items()
            for part, y in parts
        ]
        drawn = []
        for index, (title, across, up) in enumerate(lines):
            shade = colormaps["viridis"](index / len(lines)) if len(lines) > 10 else f"C{index}"
            joined = against in swept and against != "seed"
            drawn.append(_line(axis, across, up.astype(float), title, shade, joined))
        axis.set_ylabel(with_unit(name, units[name]), **AS_TYPED)
        axis.grid(alpha=0.3)
        if len(lines) > 1:  # Of many lines, some are named, and the shades place the rest.
            named = drawn[:: -(-len(lines) // _MOST_IN_LEGEND)]
            add_legend(axis, named, title=", ".join(others) or None, fontsize="small")
        if against == "dt" or _by_ratios(x):
            axis.set_xscale("log")
            if _spans_decades(columns[name]):
                axis.set_yscale("log")
    axes[-1].set_xlabel(with_unit(against, units[against]), **AS_TYPED)
    if x.dtype.kind == "U":
        words = list(dict.fromkeys(x.tolist()))
        axes[-1].set_xticks(words, [drawable(word) for word in words], **AS_TYPED)
    return figure


def _line(axis: Axes, x: Column, y: Column, title: str, shade: Any, joined: bool) -> Line2D:
    if x.dtype.kind == "U" or not joined:
        return axis.plot(x, y, "o", color=shade, label=title, markersize=4)[0]
    places, which = np.unique(x, return_inverse=True)
    known = np.isfinite(y)
    counts = np.bincount(which, known)
    means = np.bincount(which, np.where(known, y, 0)) / np.where(counts, counts, np.nan)
    if len(places) < len(x):
        axis.plot(x, y, ".", color=shade, alpha=0.35)
    size = 4 - 3 * (len(places) > 60)
    return axis.plot(places, means, "o-", color=shade, label=title, markersize=size)[0]


def _count(column: Column) -> int:
    return len(np.unique(column, axis=0 if column.ndim > 1 else None))


def _merit(name: str, column: Column) -> tuple[bool, bool, bool, int]:
    """How well a swept name would do along the bottom."""
    count = _count(column)
    return count > 1, name != "seed", column.ndim == 1 and column.dtype.kind in "if", count


def _varies(column: Column) -> bool:
    return len(np.unique(column[np.isfinite(column)])) > 1


def _spans_decades(column: Column) -> bool:
    known = column[np.isfinite(column)]
    return bool(known.size and known.min() > 0 and known.max() >= 100 * known.min())


def _by_ratios(x: Column) -> bool:
    """Whether values such as 0.001, 0.01, 0.1 would crowd one end of an even scale."""
    if x.dtype.kind not in "if" or not _spans_decades(x):
        return False
    values = np.unique(x[np.isfinite(x)])
    return bool(np.median(values) < values[-1] / 4)
