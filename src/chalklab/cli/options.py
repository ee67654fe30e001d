"""The arguments, options and exit codes that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from chalklab.authoring.scene import RESERVED
from chalklab.errors import InputError, quoted
from chalklab.text.messages import tr, tr_later

FAILED, BAD_INPUT, STOPPED = 1, 2, 130

Target = Annotated[
    str,
    typer.Argument(
        metavar="SCENE|FILE", help=tr_later("A scene's id, or a .toml, .chalk or .py file.")
    ),
]
Values = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME=VALUE]...", help=tr_later('Parameters: speed=25 height="20 ft".')
    ),
]
Preset = Annotated[str | None, typer.Option(help=tr_later("A named set of values to start from."))]
Method = Annotated[str | None, typer.Option(help=tr_later("The numerical method."))]
Step = Annotated[str | None, typer.Option(help=tr_later('The time step: 0.01, 1/120 or "5 ms".'))]
Until = Annotated[
    str | None,
    typer.Option(help=tr_later('A time or an event to stop at, or a value, as in "x = 25 m".')),
]
Every = Annotated[str | None, typer.Option(help=tr_later("The time between recorded rows."))]
Seed = Annotated[int | None, typer.Option(help=tr_later("For anything random."))]
Threads = Annotated[
    int | None, typer.Option(help=tr_later("For compiled engines. By default, all."))
]
Json = Annotated[bool, typer.Option("--json", help=tr_later("Print JSON."))]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help=tr_later("A file to write, by its suffix.")
    ),
]


def named(pairs: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals or not name:
            problem = tr(
                "{value} should be name=value, with no spaces round the sign. "
                'Quote a value that has a unit: height="20 m".',
                value=quoted(pair),
            )
            raise InputError(problem)
        if name in values:
            raise InputError(tr("{name} is given twice.", name=name))
        if name.lower() in RESERVED:
            problem = tr(
                "{name} is an option, not a parameter. Write --{option} {value}",
                name=name,
                option=name.lower(),
                value=value,
            )
            raise InputError(problem)
        values[name] = value
    return values
