"""Every check agrees with theory, can fail, and holds wherever the sliders are.

CHALKLAB_CHECK_SEEDS="1 2 3" tries other settings of the sliders.
"""

import math
import os
import random
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from chalklab import authoring
from chalklab.analysis.verify import run_until, setup_for, verdict_of
from chalklab.authoring.view import RunTotals, Tally, View
from chalklab.errors import InputError
from chalklab.physics import Particles, UniformGravity, World
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.runner import measure, theory
from chalklab.runtime.verdicts import Verdict

SEEDS = os.environ.get("CHALKLAB_CHECK_SEEDS", "0").split()
#: The share of the free sliders that each try moves. Fewer move if a theory has nothing to say.
SHARES = (1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.25, 0.25, 0.25, 0.25, 0, 0, 0, 0, 0)

each_scene = pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)


def sharing_a_run(kind):
    def run_of(check):
        return repr((sorted(check.given.items()), sorted(check.when.items()), check.at))

    ordered = sorted(kind.checks.values(), key=run_of)
    return [list(checks) for _, checks in groupby(ordered, run_of)]


def told(verdict):
    return (
        f"{verdict.check.name}: simulated {verdict.simulated}, theory {verdict.theory}, "
        f"allowed {verdict.allowed:.2g}"
    )


def frozen(runner):
    """The last moment of a run, had the clock gone on and the state stayed as it began.

    A clock that the model keeps in its state goes on too. It is given twice: with no events, and
    with all of them at the wrong times, so that a readout which waits for one has a value.
    """
    state = runner.model.start()
    for name, start in state.items():
        end = runner.state.get(name)
        if start.dtype.kind == "f" and np.shape(end) == start.shape and runner.time:
            is_clock = (start == 0) & np.isclose(end, runner.time, rtol=1e-9, atol=0)
            state[name] = np.where(is_clock, end, start)
    tallies = {
        name: Tally(count, *(time and time / 3 for time in times))
        for name, (count, *times) in runner.totals.tallies.items()
    }
    return [
        View(runner.model, state, runner.time, RunTotals(runner.totals.start_energy, tallies=each))
        for each in ({}, tallies)
    ]


def faults_of(kind):
    faults, moves, fails_by_value = [], False, False
    for checks in sharing_a_run(kind):
        runner = run_until(setup_for(kind, checks[0]), checks[0].at)
        scene, moves = runner.scene, moves or bool(runner.model.methods)
        for check in checks:
            if not (verdict := verdict_of(runner, check)).passed:
                faults.append(f"disagrees with theory, {told(verdict)}")
            if check.kind == "simulated" and runner.model.methods:
                stills = [
                    Verdict(check, measure(scene, check.readout, now), theory(scene, check, now))
                    for now in frozen(runner)
                    if not isinstance(check.at, str) or now.count(check.at)
                ]
                if passed := [still for still in stills if still.passed]:
                    faults.append(f"passes frozen, so is conserved or derived, {told(passed[0])}")
                else:  # A frozen model may have measured nothing. That fails, but proves less.
                    fails_by_value |= any(still.difference is not None for still in stills)
    if moves and not fails_by_value:
        faults.append("no simulated check has a wrong value when the model is frozen")
    return faults


@each_scene
def test_its_checks_agree_with_theory_and_the_simulated_ones_fail_when_it_is_frozen(kind):
    faults = faults_of(kind)
    assert not faults, "\n".join(faults)


def somewhere_on(declared, chance):
    low, high = declared.slider
    if declared.log and low > 0:
        value = math.exp(chance.uniform(math.log(low), math.log(high)))
    else:
        value = chance.uniform(low, high)
    return round(value) if declared.kind is int else min(max(float(f"{value:.4g}"), low), high)


def random_sliders(kind, check, usual, share, chance):
    """A compiled engine is given no more bodies than usual, since they would take minutes."""
    free = [p for name, p in kind.params.items() if p.numeric and name not in check.when]
    moved = chance.sample(free, min(len(free), max(1, round(share * len(free)))))
    values = {declared.name: somewhere_on(declared, chance) for declared in moved}
    for declared in moved:
        if declared.kind is int and usual.model.compiled:
            values[declared.name] = min(values[declared.name], getattr(usual.scene, declared.name))
    return values


def length(setup, at):
    return at if isinstance(at, int | float) else setup.scene.timing.duration


def ticks(setup, at):
    return length(setup, at) / setup.dt


def comparisons_wanted(setup, at):
    """Fewer, the more that a run costs."""
    if not setup.model.methods:
        return 8
    return 1 if setup.model.compiled or ticks(setup, at) > 600 else 2


def speaks_unstepped(setup, check):
    """Whether the theory has a value at the end of a run in which nothing moved."""
    now = View(setup.model, setup.model.start(), length(setup, check.at))
    return theory(setup.scene, check, now) is not None


def run_within(most_ticks, setup, at):
    """An event may never come, so the ticks are counted on the way too."""

    def count(time, end):
        if time > most_ticks * setup.dt:
            raise TimeoutError

    count(length(setup, at), None)
    return run_until(setup, at, count)


def random_faults_of(kind, seed):
    faults = []
    for checks in sharing_a_run(kind):
        first = checks[0]
        usual, chance = setup_for(kind, first), random.Random(f"{seed} {kind.id} {first.name}")
        wanted = comparisons_wanted(usual, first.at)
        compared = dict.fromkeys((check.name for check in checks), 0)
        # These theories need no run to say whether they apply, which spares most useless runs.
        foreseen = {check.name for check in checks if speaks_unstepped(usual, check)}
        for share in SHARES:
            if not (waiting := [check for check in checks if compared[check.name] < wanted]):
                break
            values = random_sliders(kind, first, usual, share, chance)
            try:
                setup = setup_for(kind, replace(first, given={**first.given, **values}))
                if all(c.name in foreseen and not speaks_unstepped(setup, c) for c in waiting):
                    continue
                runner = run_within(max(2000, 3 * ticks(usual, first.at)), setup, first.at)
            except (InputError, TimeoutError):  # It cannot be built, or would take too long.
                continue
            if runner.failure:
                faults.append(f"{runner.failure} With {values}")
            for check in checks:
                verdict = verdict_of(runner, check)
                if verdict.difference is None:
                    continue
                compared[check.name] += 1
                error = runner.scene._statistical_error(check.readout, runner.view())
                if not (verdict := verdict._replace(statistical_error=error)).passed:
                    faults.append(f"{told(verdict)}, with {values}")
        faults += [f"{name} was never compared" for name, count in compared.items() if not count]
    return faults


@pytest.mark.parametrize("seed", SEEDS)
@each_scene
def test_its_checks_hold_at_random_settings_of_the_sliders(kind, seed):
    faults = random_faults_of(kind, seed)
    assert not faults, "\n".join(faults)


class Clocked(World):
    def start(self):
        return super().start() | {"clock": np.array(0.0)}

    def advance(self, state, step):
        happened = super().advance(state, step)
        state["clock"] = np.array(step.time + step.dt)
        return happened


def falling(measured, expected=lambda scene, now: -scene.gravity * now.time**2 / 2, **options):
    """A scene with one check, to show that the tests above find what they should."""

    class Falling(authoring.Scene, id="falling"):
        gravity: float = authoring.param(10, slider=(1, 20))

        def build(self):
            return Clocked(Particles([(0, 0)]), [UniformGravity(self.gravity)])

        @authoring.readout("m", "Height")
        def y(self, now):
            return measured(self, now)

        @authoring.check(y, "y", at=0.1, **options)
        def fall(self, now):
            return expected(self, now)

    return Falling


def height(scene, now):
    return now.position[0, 1]


def test_an_honest_check_has_no_faults():
    assert faults_of(falling(height)) == random_faults_of(falling(height), "0") == []


@pytest.mark.parametrize(
    "measured",
    [lambda _, now: -5 * now.time**2, lambda _, now: -5 * now.state["clock"] ** 2],
    ids=["the run's", "the model's"],
)
def test_a_readout_that_is_a_formula_of_a_clock_is_caught(measured):
    assert faults_of(falling(measured))[0].startswith("passes frozen")
    assert faults_of(falling(measured, kind="derived"))[0].startswith("no simulated check")


def test_a_formula_that_only_waits_for_motion_is_not_enough():
    kind = falling(lambda _, now: -5 * now.time**2 if now.velocity.any() else None)
    assert faults_of(kind)[0].startswith("no simulated check")


def test_a_theory_that_is_right_only_at_the_defaults_is_caught():
    wrong = falling(height, lambda *_: -0.05)
    silent = falling(height, lambda scene, _: -0.05 if scene.gravity == 10 else None)
    assert faults_of(wrong) == faults_of(silent) == []
    assert random_faults_of(wrong, "0")[0].startswith("fall: simulated")
    assert random_faults_of(silent, "0") == ["fall was never compared"]


def test_an_unknown_kind_is_refused():
    with pytest.raises(TypeError, match="simulated, conserved, derived"):
        falling(height, kind="measured")


def test_the_panel_says_what_each_agreement_shows(drive):
    with drive("incline") as hand:
        assert "by another road" in hand.widget("readout distance").tip
        assert "uses this law itself" in hand.widget("readout normal_force").tip
