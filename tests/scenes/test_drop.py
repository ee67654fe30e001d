import pytest

import chalklab


def test_enter_backspace_and_zero_work_the_clock(drive):
    with drive("drop") as hand:
        hand.wait(0.5)
        assert (hand.readouts["time"], hand.readouts["y"]) == (0, 8)
        hand.key("Enter")
        hand.wait(0.5)
        hand.key("Backspace")
        paused = hand.readouts["time"]
        hand.wait(0.5)
        assert hand.readouts["time"] == paused > 0
        hand.key("Enter")
        hand.wait(0.25)
        assert hand.readouts["time"] == pytest.approx(paused + 0.25, abs=0.02)
        hand.key("0")
        hand.wait(0.25)
        assert (hand.readouts["time"], hand.readouts["y"]) == (0, 8)
        hand.key("Enter")
        hand.wait(0.25)
        assert hand.readouts["time"] == pytest.approx(0.25, abs=0.02)
        hand.drag(hand.scene.release, (0, 6.04))
        assert hand.scene.height == 6


@pytest.mark.parametrize(
    ("mass", "name"),
    [
        (0.001, "Ping pong"),
        (0.003, "Racquet ball"),
        (7.99, "Bowling ball"),
        (50, "Industrial ball"),
    ],
)
def test_each_type_of_ball_excludes_its_upper_mass(mass, name):
    assert chalklab.run("drop", mass=mass, until=0).final["ball_type"] == name


def test_the_impact_that_ends_a_run_is_counted():
    run = chalklab.run("drop", height=1, drag_multiplier=0)  # Rebounds: 3.1, 2.2 and 1.5 m/s.
    assert run.final["impacts"] == 3 and run.events[-1].name == "rest"


def test_a_ball_that_floats_ends_its_run_at_the_lid():
    run = chalklab.run("drop", preset="floating")
    assert [event.name for event in run.events] == ["lid"]
    assert run.final["y"] == pytest.approx(2) and run.final["vy"] == 0
    with pytest.raises(chalklab.InputError, match="nothing more can happen"):
        chalklab.run("drop", preset="floating", until="landing")
