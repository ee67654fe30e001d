import numpy as np
import pytest

from chalklab.classroom.instruments import Instrument


@pytest.mark.parametrize(
    "instrument", [Instrument(0.02, 0, 0.001), Instrument(0, 0.25, 0.001), Instrument(0, 0, 0.05)]
)
def test_the_last_bits_of_a_value_do_not_change_its_reading(instrument):
    for true in (0.0, 0.125, 1.2953, 2.0, -7.5):
        readings = {instrument.read(true + error, "a") for error in (-1e-13, 0, 1e-13)}
        assert len(readings) == 1, true


def test_values_that_differ_by_far_less_than_the_noise_have_noise_of_their_own():
    values = 1000 + 0.01 * np.arange(400)
    noise = [Instrument(noise=1).read(true, "a") - true for true in values]
    assert np.std(np.diff(noise)) == pytest.approx(np.sqrt(2), rel=0.15)
