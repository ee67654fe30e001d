"""What a sweep gives back: a row for each run, and a column for each swept name and readout."""

import html
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from chalklab.analysis.sweeps.plan import Plan
from chalklab.analysis.sweeps.task import Outcome, failed
from chalklab.errors import UnavailableError, choose, located
from chalklab.export.results import check_output
from chalklab.formats.files import replacing, typed_path
from chalklab.formats.tables import flat_columns, with_unit, write_table
from chalklab.runtime.batch import Interruption
from chalklab.runtime.jupyter import new_figure
from chalklab.runtime.record import Record, finished_column
from chalklab.text.messages import tr, tr_count
from chalklab.text.numbers import value_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".csv", ".png", ".svg", ".pdf")
_MOST_SHOWN, _WIDTH, _WIDEST_CELL = 20, 100, 32

Column = NDArray[Any]


class Sweep:
    """`table["x"]` is a column, in grid order. Numbers are SI, except that angles are degrees."""

    def __init__(
        self,
        scene: str,
        swept: Sequence[str],
        columns: dict[str, Column],
        units: dict[str, str],
        failures: list[str | None],
    ) -> None:
        self._swept, self._columns = list(swept), columns
        self.scene, self.units = scene, units
        #: For each row, why it has no readouts, or None.
        self.failures = failures

    def __len__(self) -> int:
        return len(self.failures)

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __getitem__(self, name: str) -> Column:
        exact = isinstance(name, str) and name in self._columns
        return self._columns[name if exact else choose("column", name, self._columns)]

    def plot(self, *names: str, against: str | None = None) -> "Figure":
        """Plot readouts against a swept name, with a line for each value of the others."""
        from chalklab.analysis.sweeps.plot import draw

        return draw(new_figure, self._columns, self.units, self._swept, names, against)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table as .csv, or its plot as .png, .svg or .pdf."""
        self._save(path, ())

    def _save(self, path: str | os.PathLike[str], plotted: Sequence[str]) -> None:
        check_output(path := typed_path(path), SUFFIXES)
        if path.suffix.lower() == ".csv":
            write_table(path, self._with_failures(), self.units)
            return
        from chalklab.analysis.sweeps.plot import draw
        from chalklab.render.plot_fonts import AnyScriptFigure

        figure = draw(AnyScriptFigure, self._columns, self.units, self._swept, plotted, None)
        with replacing(path) as scratch:
            figure.savefig(scratch, dpi=150)

    def to_pandas(self) -> Any:
        """A DataFrame, with the units in its `attrs`. An array takes a column for each entry."""
        try:
            import pandas
        except ImportError:
            raise UnavailableError(tr("to_pandas needs pandas. Run: pip install pandas")) from None
        columns = self._with_failures().items()
        frame = pandas.DataFrame(dict(flat for each in columns for flat in flat_columns(*each)))
        frame.attrs["units"] = dict(self.units)
        return frame

    def _with_failures(self) -> dict[str, Column]:
        name = "run failure" if "failure" in self._columns else "failure"
        return self._columns | {name: np.array([why or "" for why in self.failures], object)}

    def _stopped(self) -> int:
        return sum(isinstance(why, Interruption) for why in self.failures)

    def _trouble(self) -> str:
        """The first few failures, each with its row's values."""
        rows = [
            n for n, why in enumerate(self.failures) if why and not isinstance(why, Interruption)
        ]
        total = len(self)
        lines = [tr("{count:,} of {total:,} runs failed.", count=len(rows), total=total)] * bool(
            rows
        )
        for row in rows[:5]:
            values = ", ".join(f"{name}={self._cell(name, row)}" for name in self._swept)
            lines.append("  " + located(values, self.failures[row]))
        lines += ["  " + tr("And {count:,} more.", count=len(rows) - 5)] * (len(rows) > 5)
        if stopped := self._stopped():
            lines.append(
                tr(
                    "Interrupted, with {count:,} of {total:,} runs done.",
                    count=total - stopped,
                    total=total,
                )
            )
        return "\n".join(lines)

    def _cell(self, name: str, row: int) -> str:
        value = self._columns[name][row]
        value = value.item() if isinstance(value, np.generic) else value
        text = value_text(value, "", digits=6, trim=True).replace("−", "-").replace("–", "-")
        return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + "…"

    def _cells(self, name: str, most: int) -> list[str]:
        """A column's heading and values, without the middle if there are too many."""
        head = with_unit(name, self.units[name])
        if len(self) <= most:
            return [head, *(self._cell(name, row) for row in range(len(self)))]
        ends = [self._cell(name, row) for row in (*range(most // 2), *range(-most // 2, 0))]
        return [head, *ends[: most // 2], "…", *ends[most // 2 :]]

    def _text(self, names: Sequence[str] = (), most: int = _MOST_SHOWN) -> str:
        """The swept names and those given, or else as many readouts as fit across."""
        columns: list[list[str]] = []
        order, across = list(dict.fromkeys([*self._swept, *(names or self._columns)])), 0
        for name in order:
            cells = self._cells(name, most)
            width = max(map(len, cells))
            across += width + 2
            if across > _WIDTH and not names and len(columns) > len(self._swept):
                break
            columns.append([cell.rjust(width) for cell in cells])
        lines = ["  ".join(row) for row in zip(*columns, strict=True)]
        if rest := order[len(columns) :]:
            left = ", ".join(rest[:5] if rest[6:] else rest)
            if rest[6:]:
                left = tr("{names} and {count} more", names=left, count=len(rest) - 5)
            lines.append(tr("Not shown: {names}", names=left))
        return "\n".join(lines)

    def _title(self) -> str:
        return tr_count(
            "Sweep of {scene}: {count} run",
            "Sweep of {scene}: {count:,} runs",
            len(self),
            scene=self.scene,
        )

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self._title(), self._text(), self._trouble())))

    def _repr_html_(self) -> str:
        rows = zip(*(self._cells(name, _MOST_SHOWN) for name in list(self)[:60]), strict=True)

        def line(cells: Sequence[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

        head, body = line(next(rows), "th"), "".join(line(row, "td") for row in rows)
        trouble = f"<pre>{html.escape(text)}</pre>" if (text := self._trouble()) else ""
        return (
            f"<p><b>{html.escape(self._title())}</b></p><div style='overflow-x: auto'>"
            f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>{trouble}"
        )


def tabulate(plan: Plan, outcomes: Mapping[int, Outcome]) -> Sweep:
    unfinished = failed(Interruption(tr("Interrupted before this run was done.")))
    rows = [outcomes.get(row, unfinished) for row in range(plan.rows)]
    places = np.unravel_index(np.arange(plan.rows), [len(axis) for axis in plan.axes.values()])
    columns = {
        name: _axis(plan.shown(name))[at] for name, at in zip(plan.axes, places, strict=True)
    }
    units = {name: plan.unit(name) for name in plan.axes}
    record, seen = Record(), dict[str, set[str]]()
    for row in rows:
        record.append(row.final)
        for name, unit in row.units.items():
            seen.setdefault(name, set()).add(unit)
    if not seen:  # A script can still ask for its columns.
        declared = plan.sample.scene.all_readouts
        seen = {"time": {"s"}} | {name: {readout.unit} for name, readout in declared.items()}
    measured = record.columns()
    for name in (name for name in seen if name not in plan.axes):
        columns[name] = finished_column(measured.get(name, np.full(plan.rows, np.nan)))
        units[name] = min(seen[name]) if len(seen[name]) == 1 else ""
        if len(seen[name]) > 1:
            columns[f"{name}_unit"] = np.array([row.units.get(name, "") for row in rows])
            units[f"{name}_unit"] = ""
    return Sweep(plan.kind.id, list(plan.axes), columns, units, [row.failure for row in rows])


def _axis(values: list[Any]) -> Column:
    """Numbers, or lists of them padded with NaN, or else text."""
    if all(isinstance(value, int | float) for value in values):
        return np.array(values)
    if not all(isinstance(value, list) for value in values):
        return np.array([str(value) for value in values])
    longest = max(map(len, values))
    return np.array([value + [np.nan] * (longest - len(value)) for value in values], float)
