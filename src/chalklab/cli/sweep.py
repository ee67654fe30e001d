"""The `sweep` command."""

from typing import Annotated

import typer

from chalklab.authoring.readout_names import readout_named
from chalklab.cli import reports
from chalklab.cli.options import (
    FAILED,
    STOPPED,
    Json,
    Method,
    Outputs,
    Preset,
    Seed,
    Step,
    Target,
    Until,
    Values,
    named,
)
from chalklab.cli.outputs import write_outputs
from chalklab.errors import InputError, quoted
from chalklab.export.results import check_output
from chalklab.runtime import interrupts
from chalklab.text.messages import tr, tr_later

_MOST_PRINTED = 200


def sweep(
    scene: Target,
    values: Values = None,
    over: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUES", help=tr_later("angle=15,45,75, or speed=10:30:5 for a range.")
        ),
    ] = None,
    seeds: Annotated[
        int | None, typer.Option(help=tr_later("Repeat each with so many seeds."))
    ] = None,
    preset: Preset = None,
    method: Method = None,
    dt: Step = None,
    until: Until = None,
    seed: Seed = None,
    threads: Annotated[
        int | None, typer.Option(help=tr_later("For a compiled engine, in each run."))
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(help=tr_later("Local processes. By default, all cores when that pays.")),
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help=tr_later("A Dask scheduler: tcp://HOST:PORT.")),
    ] = None,
    readout: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=tr_later("One to print and plot."))
    ] = None,
    json: Json = False,
    output: Outputs = None,
) -> None:
    """Run a scene over a grid of values, or seeds. -o writes .csv, .png, .svg or .pdf."""
    from chalklab.analysis.sweeps.plan import Plan
    from chalklab.analysis.sweeps.sweep import carry_out
    from chalklab.analysis.sweeps.table import SUFFIXES

    settings = {"preset": preset, "method": method, "dt": dt, "seed": seed}
    fixed = named(values) | {name: value for name, value in settings.items() if value is not None}
    plan = Plan(scene, _axes(over or []), seeds, fixed, until)
    offered = ("time", *plan.sample.scene.all_readouts)
    wanted = [readout_named(name, offered) for name in readout or ()]
    for path in output or ():
        check_output(path, SUFFIXES)
    for remark in plan.sample.scene.remarks:
        reports.note(remark)
    with interrupts.held():
        table = carry_out(plan, threads, workers, None, cluster)
        wanted = [name for name in wanted if name in table]
        try:  # The files come before a pipe that may have closed.
            write_outputs(output, lambda path: table._save(path, wanted))
        finally:
            if json:
                summary = {"scene": table.scene, "over": list(plan.axes), "units": table.units}
                columns = {name: table[name] for name in table}
                reports.print_json(summary | {"columns": columns, "failures": table.failures})
            else:
                print(table._text(wanted, _MOST_PRINTED))
            if trouble := table._trouble():
                reports.note(trouble)
    if trouble:
        raise typer.Exit(STOPPED if table._stopped() else FAILED)


def _axes(pairs: list[str]) -> dict[str, str]:
    axes: dict[str, str] = {}
    for pair in pairs:
        name, equals, values = pair.partition("=")
        if not equals:
            problem = tr(
                "--over takes name=values, as in angle=15,45 or speed=10:30:5, not {value}.",
                value=quoted(pair),
            )
            raise InputError(problem)
        if name in axes:
            raise InputError(tr("{name} is given twice.", name=name))
        axes[name] = values
    return axes
