"""No run of a scene's default length may take over 5 s of CPU, wherever its sliders are.

    python benchmarks/sliders.py [SCENE ...] [--tries 6] [--seed 0]

Every preset is run as it is, and then with its sliders and choices drawn at random: by turns at
their ends and anywhere along them. Each slow run is printed as a command.
"""

import _thread
import argparse
import math
import random
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from measuring import conclude

import chalklab
from chalklab.authoring import Scene
from chalklab.authoring.params import Param
from chalklab.errors import InputError
from chalklab.runtime.batch import Interruption
from chalklab.runtime.catalogue import all_scenes

MOST_SECONDS, CUT_OFF = 5.0, 10.0
#: The crowds of the compiled engines, which have benchmarks of their own.
CROWDS = {"sandbox", "stacking", "cloth", "gas", "wind-tunnel", "solar-system cloud"}


def drawn(declared: Param, at_an_end: bool, chance: random.Random) -> Any:
    if not declared.numeric:
        return chance.choice(declared.choices or (False, True))
    assert declared.slider
    low, high = declared.slider
    if at_an_end:
        value = chance.choice((low, high))
    elif declared.log and low > 0:
        value = float(f"{math.exp(chance.uniform(math.log(low), math.log(high))):.3g}")
    else:
        value = float(f"{chance.uniform(low, high):.3g}")
    value = min(max(value, low), high)
    return round(value) if declared.kind is int else value


def controls(kind: type[Scene]) -> list[Param]:
    return [p for p in kind.params.values() if p.numeric or p.choices or p.kind is bool]


def settings(kind: type[Scene], tries: int, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Some tries move only half of the controls, since moving all is often refused."""
    yield {}
    for turn in range(tries if controls(kind) else 0):
        moved = [p for p in controls(kind) if turn % 4 < 2 or chance.random() < 0.5]
        yield {p.name: drawn(p, turn % 2 == 0, chance) for p in moved}


@contextmanager
def cut_off() -> Iterator[None]:
    """Press Ctrl-C once the time is up. One that somebody else pressed goes on its way."""
    over, deadline = threading.Event(), time.process_time() + CUT_OFF

    def watch() -> None:
        while not over.wait(0.5):
            if time.process_time() > deadline:
                _thread.interrupt_main()
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        if time.process_time() <= deadline:
            raise
    finally:
        over.set()


def seconds_for(scene: str, preset: str, values: dict[str, Any]) -> float:
    began = time.process_time()
    with cut_off(), warnings.catch_warnings(action="ignore"):
        run = chalklab.run(scene, preset=preset, **values)
        _ = run.final
        if isinstance(run.failure, Interruption):
            raise KeyboardInterrupt
    return time.process_time() - began


def command(scene: str, preset: str, values: dict[str, Any]) -> str:
    words = [f"{name}={value}" for name, value in values.items()]
    return " ".join(["chalklab run", scene, "--preset", preset, *words])


def times_of(kind: type[Scene], tries: int, seed: int) -> list[float]:
    times = []
    for preset in kind.presets:
        if f"{kind.id} {preset}" in CROWDS:
            continue
        for values in settings(kind, tries, random.Random(f"{seed} {kind.id} {preset}")):
            with suppress(InputError):  # These settings do not go together.
                times.append(seconds := seconds_for(kind.id, preset, values))
                if seconds > MOST_SECONDS:
                    print(f"  {seconds:.1f} s: {command(kind.id, preset, values)}", flush=True)
    return times


if __name__ == "__main__":
    kinds = {kind.id: kind for kind in all_scenes() if kind.id not in CROWDS}
    parser = argparse.ArgumentParser(description="Time whole runs at random sliders.")
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="all of them, if none is named")
    parser.add_argument("--tries", type=int, default=6, help="for each preset")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if unknown := set(asked.scenes) - set(kinds):
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(kinds)}")
    every: list[float] = []
    for name in asked.scenes or kinds:
        every += (times := times_of(kinds[name], asked.tries, asked.seed))
        print(f"{name:16}{len(times):4} runs, and the slowest took {max(times):.2f} s", flush=True)
    print(f"{len(every)} runs took {sum(every):.0f} s, and the slowest {max(every):.2f} s")
    conclude({f"every run in at most {MOST_SECONDS:g} s of CPU": max(every) <= MOST_SECONDS})
