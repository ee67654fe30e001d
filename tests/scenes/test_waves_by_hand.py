import numpy as np
import pytest

import chalklab


def test_a_string_plucked_by_hand_sounds_its_fundamental(drive):
    with drive("string") as hand:
        hand.wait(0.75)
        hand.drag((1.0, 0.0), (1.2, 0.2))
        for _ in range(100):
            hand.runner.step()
        assert hand.runner.readouts()["fundamental"] == pytest.approx(5, rel=1e-3)
        assert hand.runner.totals.posted_work


def test_a_drawn_wall_goes_into_the_running_tank(drive):
    with drive("ripple-tank") as hand:
        hand.wait(0.25)
        before = hand.runner.tick
        hand.drag((0.25, 0.05), (0.25, 0.25))
        assert not hand.runner.model.speeds[30:120, 125].any()
        assert hand.runner.tick >= before > 0


def test_a_source_outside_the_tank_is_refused():
    with pytest.raises(chalklab.InputError, match="outside the tank"):
        chalklab.run("ripple-tank", sources=[(2, 0)], until=0)


@pytest.mark.parametrize(("preset", "frequency"), [(None, 4), ("two-slits", 10)])
def test_the_front_of_a_wave_is_given_no_wavelength(preset, frequency):
    lengths = chalklab.run("ripple-tank", preset=preset, frequency=frequency).series["wavelength"]
    given = lengths[np.isfinite(lengths)]
    assert len(given) > 100 and given == pytest.approx(0.25 / frequency, rel=0.03)


def test_a_short_wave_has_no_false_calm_line_on_the_slope_of_its_fringe():
    values = {"wave_speed": 0.2077, "frequency": 12.94, "slit_width": 0.029, "courant": 0.6821}
    run = chalklab.run("ripple-tank", preset="one-slit", barrier=0.05, **values)
    # sin θ = λ / D gives 35°, where the arc that is searched is about to leave the tank.
    assert run.final["first_minimum"] in (None, pytest.approx(35, rel=0.05))
