import pytest

import chalklab


@pytest.mark.parametrize("until", [0, 3.3e-9, None])
@pytest.mark.parametrize("amplitude", [0, 7.5e-6, 13, 1e11])
def test_homework(amplitude, until):
    final = chalklab.run("em-wave", electric_amplitude=amplitude, until=until).final
    assert final["magnetic_amplitude"] == pytest.approx(amplitude / 299792458, rel=1e-8, abs=0)
    assert final["intensity"] == pytest.approx(1.327209365e-3 * amplitude**2, rel=1e-8, abs=0)


def test_a_third_polariser_lets_light_through_crossed_ones(drive):
    with drive("em-wave", preset="crossed") as hand:
        assert hand.readouts["transmittance"] == 0
        hand.type("middle_angle", "30")
        hand.wait(0.25)
        assert hand.scene.polarisers == 3
        assert hand.readouts["transmittance"] == pytest.approx(3 / 16)
        hand.nudge(hand.player.frame.grips[2].at, 0, 200)
        assert hand.scene.middle_angle > 90
        hand.type("middle_angle", "45")
        hand.wait(2.5)
        assert hand.readouts["transmittance"] == pytest.approx(1 / 4)


def test_no_share_is_given_while_the_meters_see_different_waves(drive):
    with drive("em-wave", first_angle=60) as hand:
        hand.type("electric_amplitude", "100")
        shares = []
        for _ in range(300):
            hand.runner.step()
            shares.append(hand.runner.readouts()["transmittance"])
        assert shares[0] is None and shares[-1] is not None
        assert {round(share, 9) for share in shares if share is not None} == {0.25}
