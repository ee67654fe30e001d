import numpy as np

from chalklab.drawing.camera import Box
from chalklab.drawing.colours import DARK
from chalklab.drawing.heatmaps import pixels
from chalklab.drawing.shapes import Heatmap


def test_values_take_their_places_on_the_ramp_and_nan_is_clear():
    values = np.array([(-np.inf, -1, 0), (0.5, 7, np.nan)], np.float32).T
    found = pixels(Heatmap(values, Box(0, 0, 1, 1), "signed", (-1, 1), "", "", True), DARK)
    expected = DARK.ramp("signed")[np.array([(0, 0, 128), (191, 255, 0)]).T]
    expected[2, 1, 3] = 0
    np.testing.assert_array_equal(found, expected)
