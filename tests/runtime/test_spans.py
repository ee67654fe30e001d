"""Steps that span ticks, and the rows that are worked out from them afterwards."""

import copy
import json
import math
import pickle

import numpy as np
import pytest

import chalklab
from chalklab.errors import BlowUpError
from chalklab.opening import resolve
from chalklab.physics import (
    CentralGravity,
    Field,
    Force,
    Ground,
    LinearDrag,
    LorentzForce,
    Particles,
    QuadraticDrag,
    UniformField,
    UniformGravity,
    World,
)
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import Flow
from chalklab.runtime import put_off_rows
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.runner import Runner
from chalklab.runtime.session import Session

FLOWS = [
    (kind.id, preset)
    for kind in all_scenes()
    if isinstance(resolve(kind.id).model, Flow)
    for preset in kind.presets
    if Runner(resolve(kind.id, preset=preset)).takes_spans
]


def same(a, b):
    return a.tolist() == b.tolist() or np.array_equal(a, b, equal_nan=True)


@pytest.mark.parametrize(("scene", "preset"), FLOWS)
def test_a_run_that_leaps_has_the_very_rows_of_one_that_ticks(scene, preset):
    session = Session(resolve(scene, preset=preset))
    for _ in range(150):
        session.step()
    ticked = session.history(session.method_runs[0])
    run = chalklab.run(scene, preset=preset, until=session.runner.time)
    for name, column in run.series.items():
        assert same(column, ticked[name]), name
    assert run.events == session.method_runs[0].record.events


@pytest.mark.parametrize(("scene", "preset"), FLOWS)
def test_spans_agree_with_steps_within_each_tick(scene, preset, monkeypatch):
    until = 150 * resolve(scene, preset=preset).dt
    spanned = chalklab.run(scene, preset=preset, until=until, every=until)
    monkeypatch.setattr(Flow, "takes_spans", lambda self, step: False)
    ticked = chalklab.run(scene, preset=preset, until=until, every=until)
    for name in ("position", "velocity"):
        size = np.abs(ticked.state[name]).max(initial=0)
        assert spanned.state[name] == pytest.approx(ticked.state[name], abs=1e-6 * size + 1e-300)
    assert [name for name, _ in spanned.events] == [name for name, _ in ticked.events]


def test_the_motion_does_not_depend_on_dt():
    ends = [chalklab.run("projectile", dt=dt, until="landing").final for dt in (1e-3, 0.01, 2)]
    assert ends[0]["x"] == ends[1]["x"] == ends[2]["x"]


def test_the_cost_goes_by_the_motion_and_not_by_the_ticks():
    runner, spans = Runner(resolve("pendulum", dt=1e-3)), 0
    for _ in range(2000):
        runner.step()
        spans += len(runner.course.begun)
    assert 10 < spans < 60


def test_rewinding_into_a_span_is_exact():
    session = Session(resolve("double-pendulum"))
    for _ in range(200):
        session.step()
    first = session.runner.readouts()
    session.seek(77)
    session.seek(200)
    assert all(
        np.array_equal(first[name], value) for name, value in session.runner.readouts().items()
    )


def test_rows_between_ticks_are_on_the_path():
    run = chalklab.run("projectile", air_density=0, angle=90, dt=0.25, every=0.07, until=1)
    time = run.series["time"]
    assert time == pytest.approx([*np.arange(15) * 0.07, 1])
    assert run.series["y"] == pytest.approx(3 + 20 * time - 9.81 / 2 * time**2, abs=1e-12)


def test_rows_can_be_any_distance_apart():
    assert len(chalklab.run("cyclotron", every=1e308).series["time"]) == 2


def test_a_readout_is_worked_out_only_when_it_is_read(monkeypatch):
    names, measure = [], put_off_rows.measure

    def noted(scene, name, now):
        names.append(name)
        return measure(scene, name, now)

    monkeypatch.setattr(put_off_rows, "measure", noted)
    series = chalklab.run("projectile").series
    assert isinstance(series, dict) and "y" in series and len(series["time"]) > 300 and not names
    assert series["y"] is series["y"] and set(names) == {"y"}


@pytest.mark.parametrize(
    "read",
    [
        dict,
        copy.copy,
        copy.deepcopy,
        lambda series: {**series},
        lambda series: series.copy(),
        lambda series: series | {},
        lambda series: {} | series,
        lambda series: dict(zip(series, series.values(), strict=True)),
        lambda series: {name: series.get(name) for name in series},
        lambda series: {name: series.pop(name) for name in list(series)},
        lambda series: pickle.loads(pickle.dumps(series)),
        lambda series: json.loads(json.dumps(series, default=np.ndarray.tolist)),
    ],
)
def test_every_way_of_reading_a_series_gives_its_columns(read):
    whole = dict(chalklab.run("projectile", until=0.05).series.items())
    columns = read(chalklab.run("projectile", until=0.05).series)
    assert list(columns) == list(whole)
    assert all(same(np.array(columns[name]), whole[name]) for name in whole)


def test_rows_are_written_when_too_many_spans_have_been_kept(monkeypatch):
    usual = chalklab.run("pendulum", until=3, every=0.013).series
    monkeypatch.setattr(put_off_rows, "_MOST_BYTES", 50_000)
    cramped = chalklab.run("pendulum", until=3, every=0.013).series
    assert type(cramped) is dict
    assert all(same(usual[name], cramped[name]) for name in usual)


class Kick(Force):
    def force(self, time, position, velocity, mass):
        return np.full(position.shape, 5.0 * (37.3 < time < 37.5))


class KickingDrag(LinearDrag):
    force = Kick.force


class Sheet(Field):
    def at(self, places):
        return 5.0 * ((places > 37.3) & (places < 37.5))


@pytest.mark.parametrize(
    ("law", "speed"),
    [
        (lambda time: 5.0 * (37.3 < time < 37.5), 2),
        (Kick(), 2),
        (KickingDrag(0), 2),
        (LorentzForce(1, Sheet()), math.sqrt(3)),
        (LorentzForce(1, UniformField((0,)) + Sheet()), math.sqrt(3)),
    ],
)
def test_a_brief_push_of_a_users_own_is_felt(law, speed):
    path = World(Particles([(0,)], [(1,)]), [law]).run(until=60, dt=0.1)
    assert path.velocity[-1, 0, 0] == pytest.approx(speed, rel=1e-6)


def test_a_graze_between_two_looks_is_an_event():
    world = World(Particles([(0,)], [(10,)]), [UniformGravity(10)])
    world.events = [Event("ceiling", lambda now, state: 5 - 5e-8 - now.position[0, 0])]
    assert world.run(3, 0.7, stop_at="ceiling").time[-1] == pytest.approx(1 - 1e-4, abs=1e-10)


def test_endless_bounces_end_when_they_should():
    world = World(Particles([(5,)]), [UniformGravity(10)], [Ground(restitution=0.5)])
    path = world.run(4, 0.01)
    moving = path.time[path.velocity[:, 0, 0] != 0]
    assert moving[-1] == pytest.approx(3, abs=0.011)
    assert np.abs(path.energy_error).max() < 1e-12


def test_a_lone_particle_moves_as_one_of_a_crowd_does():
    laws = [UniformGravity(), QuadraticDrag(1.2, 0.3), LinearDrag(0.1)]
    laws.append(LorentzForce(0.5, UniformField((1, 2, 3)), UniformField((3, -1, 2))))
    alone, together = (
        World(Particles([(0, 0, 0)] * count, (4, 5, 6), 2), laws).run(2, 0.5) for count in (1, 2)
    )
    assert alone.position[:, 0] == pytest.approx(together.position[:, 1], abs=1e-10)
    assert np.abs(alone.energy_error).max() < 1e-8


@pytest.mark.parametrize(
    "law",
    [
        LorentzForce([2], UniformField((1, 0))),
        QuadraticDrag(1, np.array([4.0]), 1),
        LinearDrag(np.array([[2.0]])),
    ],
)
def test_a_lone_particle_takes_its_constants_as_arrays_too(law):
    world = World(Particles([(0, 0)], [(1, 0)]), [law])
    spanned, stepped = (world.run(1, 0.005, method).position for method in ("adaptive", "rk4"))
    assert spanned == pytest.approx(stepped, abs=1e-8)


@pytest.mark.parametrize("start", [(0, 0), (1, 0)])
def test_a_fall_into_a_point_mass_is_a_blow_up(start):
    world = World(Particles([start]), [CentralGravity(1, 1)])
    with np.errstate(all="ignore"), pytest.raises(BlowUpError, match="too sharply"):
        world.run(2, 0.1)


def test_a_collision_stops_a_run_at_its_last_whole_tick():
    pair = [{"mass": 1e30, "position": (x, 0), "velocity": (0, 0)} for x in (-1e10, 1e10)]
    with pytest.warns(UserWarning, match="collide"):
        run = chalklab.run("orbits", bodies=pair, dt=1000, until=1e6)
    fall = math.pi / 2 * math.sqrt(2e10**3 / (2 * 6.6743e-11 * 2e30))
    assert run.series["time"].tolist() == list(range(0, int(fall), 1000))
