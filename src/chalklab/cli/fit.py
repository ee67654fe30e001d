"""`chalklab fit`."""

from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from chalklab.cli import reports
from chalklab.cli.options import (
    Json,
    Method,
    Outputs,
    Preset,
    Seed,
    Step,
    Target,
    Threads,
    Until,
    Values,
    named,
)
from chalklab.cli.outputs import write_outputs
from chalklab.errors import InputError, quoted
from chalklab.export.results import check_output
from chalklab.formats.files import replacing
from chalklab.text.messages import tr, tr_later

_FIELDS = ("scene", "values", "errors", "scatter", "units", "warnings", "notes")


def fit(
    scene: Target,
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help=tr_later("A table of measurements."))
    ],
    values: Values = None,
    free: Annotated[
        list[str] | None,
        typer.Option(
            help=tr_later(
                "A parameter to find, or time_offset, or an offset such as y_offset. Once for each."
            )
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            help=tr_later('What a column holds: "Pos Y=y". With nothing after =, leave it out.')
        ),
    ] = None,
    preset: Preset = None,
    method: Method = None,
    dt: Step = None,
    until: Until = None,
    seed: Seed = None,
    threads: Threads = None,
    time_limit: Annotated[
        str | None,
        typer.Option(metavar="TIME", help=tr_later("The longest that it may take. Usually 120 s.")),
    ] = None,
    json: Json = False,
    output: Outputs = None,
) -> None:
    """Fit parameters to measurements. -o plots the residuals as .png, .svg or .pdf."""
    from chalklab.analysis.fitting import fit as fitting

    for path in output or ():
        check_output(path, (".png", ".svg", ".pdf"))
    names = [name for names in free or () for name in names.split(",")]
    columns = dict(map(_mapping, column or ()))
    settings = preset, method, dt, until, seed, threads, time_limit
    result = fitting.fit_scene(scene, data, names, columns, named(values), *settings, noisy=True)
    for note in result.notes:
        reports.note(note)
    for doubt in result.warnings:
        reports.note(tr("Warning: {doubt}", doubt=doubt))
    if json:
        reports.print_json({name: getattr(result, name) for name in _FIELDS})
    else:
        print("\n".join(fitting.report(result)).replace("−", "-"))
    if output:
        from chalklab.render.plot_fonts import AnyScriptFigure

        drawn = cache(lambda: fitting.draw(result, AnyScriptFigure()))

        def write(path: Path) -> None:
            with replacing(path) as scratch:
                drawn().savefig(scratch, dpi=150)

        write_outputs(output, write)


def _mapping(pair: str) -> tuple[str, str]:
    heading, equals, meaning = pair.rpartition("=")
    if not equals:
        raise InputError(
            tr('--column takes heading=readout, as in "Pos Y=y", not {value}.', value=quoted(pair))
        )
    return heading.strip(), meaning.strip()
