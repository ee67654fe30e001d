from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

import chalklab
from chalklab.export.results import finished_run
from chalklab.formats.runs import Command
from chalklab.opening import resolve
from chalklab.physics.collisions.balls.room import clearance
from chalklab.runtime.session import Session

#: Saved by a release whose new obstacles and ropes deleted the balls in their way.
OLD_RUN = Path(__file__).parents[1] / "formats/samples/balls-deleted-by-edits.chalk"


def played(setup, ticks):
    session = Session(setup, threads=1)
    for _ in range(ticks):
        session.step()
    return session


def test_the_pile_starts_as_its_benchmark_says():
    position = chalklab.start("sandbox", preset="pile", count=10_000).state["position"]
    assert position.shape == (10_000, 2)
    assert np.abs(position[82:] - position[:-82] - (0, 0.12)).max() <= 0.015
    assert position.min() > 0.05 and position[:, 0].max() < 9.95


def test_the_whip_lists_its_anchor_and_then_its_masses():
    simulation = chalklab.start("sandbox", preset="whip")
    assert np.diff(simulation.state["position"], axis=0) == pytest.approx(
        np.tile((0.1, 0), (100, 1))
    )
    assert simulation.readouts["potential_energy"] == pytest.approx(19.9 * 9.81 * 12)


def test_the_galton_board_makes_a_bell():
    x, y = chalklab.run("sandbox", preset="galton", until=45, every=45).state["position"].T
    landed = x[y < 3.6] - 6
    assert len(landed) > 350 and abs(landed.mean()) < 0.15
    assert 0.6 < landed.std() < 1.6
    assert np.mean(np.abs(landed) < landed.std()) == pytest.approx(0.68, abs=0.1)


def test_the_launch_modes_differ():
    def headings(mode, seed=0):
        run = chalklab.run("sandbox", preset="hammock", launch_mode=mode, gravity=0, stream_width=1,
                           ropes=[], launch_speed=6, seed=seed, until=0.7)  # fmt: skip
        return np.degrees(np.arctan2(*run.state["velocity"].T[::-1]))

    assert headings("manual") == pytest.approx(-90)
    assert (np.diff(headings("sweep")) > 0).all()
    assert headings("random").std() > 10 and headings("random")[0] != headings("random", 1)[0]


def test_what_cannot_be_placed_is_explained(drive):
    with drive("sandbox", count=0) as hand:
        hand.move((9, 3.4))
        hand.key("3")
        assert "rope" in hand.message and len(hand.scene.obstacles) == 3
        hand.click((12, 2.4), "right")
        hand.click((15, 2.4), "right")
        assert "through an obstacle" in hand.message and len(hand.scene.ropes) == 1


def test_methods_side_by_side_get_a_view_each_and_the_same_input(drive):
    with drive("sandbox", count=0) as hand:
        hand.pick("Compare", "verlet")
        hand.move((12, 7))
        hand.button(True)
        hand.wait(0.3)
        assert len(hand.app.view.viewport.panes) == 2
        assert [lane.readouts["ball_count"] > 10 for lane in hand.player.frame.methods] == [
            True,
            True,
        ]


def test_each_key_and_button_does_what_the_help_says(drive):
    with drive("sandbox", count=0, obstacles=[], ropes=[]) as hand:
        for key in "12345":
            hand.move((3 * int(key) - 1.5, 2))
            hand.key(key)
        sizes = [obstacle.size for obstacle in hand.scene.obstacles]
        assert sizes == [(0.5, 0.5), (1, 1), (2, 2), (3, 0.3), (0.3, 3)]
        hand.click((4, 6), "right")
        hand.click((9, 6), "right")
        hand.move((6, 8))
        hand.button(True)
        hand.wait(0.25)
        hand.button(False)
        assert hand.readouts["ball_count"] > 5 and hand.readouts["rope_count"] == 1
        hand.key("Backspace")
        assert len(hand.runner.state["balls"]) == 0 and len(hand.scene.obstacles) == 5
        hand.key("Enter")
        assert not hand.scene.obstacles


def test_balls_too_large_to_pour_are_explained(drive):
    with pytest.raises(chalklab.InputError, match="do not fit where they are poured"):
        chalklab.run("sandbox", preset="galton", radius=0.3)
    with drive("sandbox", preset="galton") as hand:
        hand.type("radius", "30 cm")
        hand.wait(2)
        (alert,) = hand.player.frame.canvases[0].alerts
        assert "do not fit" in alert


def test_a_stream_that_jams_on_the_pegs_says_so(drive):
    with drive("sandbox", preset="galton", radius=0.25) as hand:
        hand.wait(0.5)
        assert not hand.player.frame.canvases[0].alerts
        hand.wait(6)
        assert "blocked" in hand.player.frame.canvases[0].alerts[0]


def test_a_ball_that_coasts_keeps_its_angular_momentum():
    run = chalklab.run("sandbox", preset="hammock", launch_mode="manual", gravity=0, ropes=[],
                       count=1, stream_width=1, until=1)  # fmt: skip
    assert run.final["angular_momentum"] == pytest.approx(-0.1 * 3 * 8, rel=1e-3)


@pytest.mark.parametrize("method", ["impulse", "verlet"])
@pytest.mark.parametrize(
    "edit",
    [
        Command(0, "3", (5, 0.3)),
        Command(0, "4", (0.2, 0.2)),
        Command(0, changes={"ropes": [{"start": (1, 0.3), "end": (4, 0.3), "slack": 0}]}),
    ],
    ids=["square", "bar in a corner", "rope"],
)
def test_balls_in_the_way_of_an_edit_are_moved_aside_and_the_work_is_posted(edit, method):
    session = played(resolve("sandbox", {"count": 600}, "pile", method), 60)
    before = session.runner.readouts()
    session.send(edit)
    runner, after = session.runner, session.runner.readouts()
    balls = runner.state["balls"][runner.state["balls"]["rope"] == 0]
    places = np.stack([balls["x"], balls["y"]], axis=1)
    assert after["ball_count"] == 600 and after["work"] > 1
    assert after["energy_error"] == pytest.approx(before["energy_error"], abs=1e-9)
    assert clearance(runner.model._solids, places).min() > 0.045
    assert KDTree(places).query(places, 2)[0][:, 1].min() > 0.09
    for _ in range(30):
        session.step()
    assert abs(runner.readouts()["energy_error"] - after["energy_error"]) < 0.01 * after["energy"]


def test_an_obstacle_that_leaves_no_room_is_refused_and_nothing_is_lost():
    box = {"count": 380, "width": 2.5, "height": 2.5, "lid": True}
    session = played(resolve("sandbox", box, "pile"), 2)
    before = session.runner.view().position.copy()
    with pytest.raises(chalklab.InputError, match="no room to move"):
        session.send(Command(0, "3", (1.25, 1)))
    assert not session.runner.scene.obstacles
    assert np.array_equal(session.runner.view().position, before)


def test_an_old_run_still_loses_its_balls_and_new_edits_in_it_lose_none(tmp_path):
    saved, session = chalklab.load(OLD_RUN), played(resolve(OLD_RUN), 3)
    assert session.runner.readouts()["ball_count"] == saved.final["ball_count"] < 300
    assert session.runner.view().position == pytest.approx(saved.state["position"], abs=1e-3)
    session.send(Command(0, "2", (8, 0.3)))
    session.step()
    again = finished_run(session.setup, session.method_runs[0], session.log.up_to(4))
    again.save(tmp_path / "again.chalk")
    replayed = chalklab.run(tmp_path / "again.chalk")
    assert replayed.final["ball_count"] == saved.final["ball_count"]
    assert np.array_equal(replayed.state["position"], again.state["position"])


def test_clear_balls_leaves_the_ropes(drive):
    with drive("sandbox", count=20) as hand:
        hand.wait(0.5)
        assert hand.readouts["ball_count"] == 20
        hand.click("Clear balls")
        assert (hand.readouts["ball_count"], hand.readouts["rope_count"]) == (0, 1)
        assert len(hand.runner.state["links"]) == hand.scene.ropes[0].chain.links


@pytest.mark.parametrize("method", ["impulse", "verlet"])
def test_the_supporting_force_is_the_weight_straight_after_an_edit(method):
    session = played(resolve("sandbox", {"count": 200}, "pile", method), 300)
    rope = {"start": (2, 6), "end": (6, 6)}

    def support_after(command):
        session.send(command)
        return session.runner.readouts()["support_force"]

    assert support_after(Command(0, "1", (8, 5))) == pytest.approx(200 * 0.981, rel=0.01)
    assert support_after(Command(0, changes={"gravity": 5})) == pytest.approx(200 * 0.5, rel=0.01)
    with_rope = support_after(Command(0, changes={"ropes": [rope]}))
    beads = session.runner.scene.ropes[0].chain.links - 1
    assert 200 * 0.5 < with_rope < (200 + beads) * 0.5  # It must stretch to take up all its load.
    for _ in range(20):
        session.step()
    cleared = support_after(Command(0, "button:clear_only_balls"))
    assert cleared == pytest.approx(beads * 0.5, rel=0.01)


def test_a_last_creep_does_not_read_as_a_force_after_an_edit():
    session = played(resolve("sandbox", {"count": 50}, "pile"), 60)
    session.runner.state["balls"]["vy"] = -0.001
    session.send(Command(0, changes={"gravity": 5}))
    assert session.runner.readouts()["support_force"] == pytest.approx(50 * 0.5, rel=1e-3)


def test_the_weight_is_not_offered_as_theory_while_an_edit_has_left_balls_in_the_air():
    session = played(resolve("sandbox", {"count": 200}, "pile"), 300)
    runner = session.runner
    assert runner.scene.weight(runner.view()) == pytest.approx(200 * 0.981)
    session.send(Command(0, "3", (5, 0.3)))
    assert runner.scene.weight(runner.view()) is None
