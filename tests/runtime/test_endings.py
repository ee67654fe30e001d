import signal

import pytest
from pseudo_language import english_in, pseudo_language

import chalklab
from chalklab.api import run_setup
from chalklab.formats.runs import Command
from chalklab.opening import resolve
from chalklab.physics import World
from chalklab.runtime.replay import Replay
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr

VACUUM = {"speed": 10, "angle": 90, "height": 0, "gravity": 10, "air_density": 0}


def test_a_run_saved_at_an_event_stops_there_again_before_the_jump(tmp_path):
    first = chalklab.run("projectile", **VACUUM, until="landing")
    first.save(tmp_path / "a.chalk")
    again = chalklab.run(tmp_path / "a.chalk")
    assert again.final["vy"] == first.final["vy"] == pytest.approx(-10)
    assert chalklab.run(tmp_path / "a.chalk", speed=30).final["time"] == pytest.approx(6)


def test_input_after_the_end_is_not_replayed():
    scene = resolve("projectile", VACUUM).scene
    setup = Setup(scene, chosen_dt=0.1, commands=(Command(6, changes={"gravity": 20}),))
    assert run_setup(setup, 0.55).final["work"] == 0
    assert run_setup(setup, 0.6).final["work"] == pytest.approx(0.145 * 10 * 4.2)


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
def test_ctrl_c_within_a_tick_leaves_a_state_that_matches_its_time(monkeypatch, method):
    advance, ends = World.advance, []

    def interrupted(self, state, step):
        happened = advance(self, state, step)
        if step.end > 0.35:
            ends.append(step.end)
            signal.raise_signal(signal.SIGINT)
        return happened

    monkeypatch.setattr(World, "advance", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.warns(UserWarning, match="Interrupted"):
            run = chalklab.run("projectile", **VACUUM, dt=0.1, method=method)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert [run.final["time"]] == ends
    assert len(run.series["time"]) == round(ends[0] / 0.1) + 1
    assert run.series["vy"] == pytest.approx(10 - 10 * run.series["time"])


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    chalklab.run("projectile", speed=7, until=0).save("~/a.toml")
    assert (tmp_path / "a.toml").exists()
    assert chalklab.run("~/a.toml", until=0).params["speed"] == 7


def test_a_misplaced_setting_is_not_called_an_unknown_parameter():
    with pytest.raises(chalklab.InputError, match="`compare` takes `methods`"):
        chalklab.compare("projectile", method="rk4")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("scene", "values", "advised"),
    [
        (
            "projectile",
            {"method": "euler", "mass": 0.01, "diameter": 1, "angle": 0, "gravity": 0},
            True,
        ),
        ("bohr", {"dt": 1e9, "until": 1e9}, False),
    ],
)
def test_a_smaller_dt_is_advised_only_where_the_reason_has_no_advice(scene, values, advised):
    with pseudo_language():
        failure = chalklab.run(scene, **{"until": 1} | values).failure
        assert failure.endswith(tr("Try a smaller dt, or another method.")) == advised
    assert not english_in(failure)


def test_a_replay_of_what_never_moves_ends_at_once():
    replay = Replay(resolve("circuit", {"analysis": "op"}), [""])
    replay.run_to(1.0, last=True)
    assert replay.method_runs[0].runner.time == 0
