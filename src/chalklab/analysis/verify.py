"""Theory against simulation, for every check that a scene declares."""

from chalklab.authoring.members import Check
from chalklab.authoring.scene import Scene
from chalklab.runtime import batch
from chalklab.runtime.runner import Runner, measure, theory
from chalklab.runtime.setups import Setup, make
from chalklab.runtime.verdicts import Verdict


def verify(kind: type[Scene], check: Check, report: batch.Report = lambda *_: None) -> Verdict:
    return verdict_of(run_until(setup_for(kind, check), check.at, report), check)


def setup_for(kind: type[Scene], check: Check) -> Setup:
    values = {**check.given, **check.when}
    settings = {name: values.pop(name, None) for name in ("preset", "method", "dt")}
    return make(kind, values, **settings)


def run_until(
    setup: Setup, at: str | float | None, report: batch.Report = lambda *_: None
) -> Runner:
    runner = batch.execute(setup, at, setup.scene.timing.duration, None, report).runner
    if isinstance(runner.failure, batch.Interruption):
        raise KeyboardInterrupt
    return runner


def verdict_of(runner: Runner, check: Check) -> Verdict:
    now = runner.view()
    simulated = None if runner.failure else measure(runner.scene, check.readout, now)
    return Verdict(check, simulated, theory(runner.scene, check, now))
