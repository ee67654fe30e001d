import json
import math
from typing import get_args

import numpy as np
import pytest

from chalklab.drawing.marks import Discs
from chalklab.presenter import intents
from chalklab.presenter.wire import from_bytes, to_bytes


def test_every_kind_of_intent_survives():
    sent = (
        intents.Press("play"),
        intents.Set("param speed", '“90” km/h \udc80 {"kind": 1}'),
        intents.Slide("timeline", 0.25, held=True),
        intents.Dismiss("file"),
        intents.Pointer((1.5, -math.inf), down=("left",), wheel=-1.0),
        intents.PlotPointer("large plot", (0.25, 1.5), down=True),
        intents.Nudge("aim", right=1, fine=True),
        intents.Key("Z", control=True),
        intents.Resize((390.0, 400.0)),
        intents.Open("a.chalk", bytes(range(255))),
        intents.Follow("pendulum?length=2"),
        intents.Fault("ValueError"),
        intents.Unheard("There is no device."),
    )
    received = from_bytes(to_bytes(sent))
    assert received == sent and tuple(map(type, received)) == get_args(intents.Intent)


def test_a_browser_could_read_it_in_place():
    """Strict JSON, and arrays that are aligned."""
    discs = Discs(np.ones((3, 2), np.float32)[:, ::-1], np.arange(3.0), (math.nan, 0, 0, 1))
    data = to_bytes((b"odd", discs))
    end = 4 + int.from_bytes(data[:4], "little")
    _, header = json.loads(data[4:end], parse_constant=pytest.fail)
    start = end + header["radius"]["start"]
    assert start % 8 == 0 and np.frombuffer(data, "<f8", 3, start).tolist() == [0, 1, 2]


@pytest.mark.parametrize("thing", [print, {"a": 1}, {1}, np.array([None]), object()])
def test_nothing_but_plain_data_crosses(thing):
    with pytest.raises(TypeError, match="not plain data"):
        to_bytes(intents.Set("id", thing))


def test_numbers_keep_their_types_whatever_was_sent_before():
    sent = [(1.0, 0.0), (1, 0), (True, False), (1.0, 0), (np.float64(1), math.inf), 1.0, 1, True]
    received = from_bytes(to_bytes(sent + [np.float32(0.5), np.int8(3), np.True_, np.str_("%s")]))
    assert repr(received) == (
        "((1.0, 0.0), (1, 0), (True, False), (1.0, 0), (1.0, inf), 1.0, 1, True, "
        "0.5, 3, True, '%s')"
    )


@pytest.mark.parametrize("kind", ["?", "u1", "i2", "i8", "f2", "f4", "f8"])
def test_arrays_of_any_type_and_shape_survive(kind):
    sent = [np.arange(15).reshape(3, 5).astype(kind).T, np.ones((0, 2), kind), np.ones((), kind)]
    for before, after in zip(sent, from_bytes(to_bytes(sent)), strict=True):
        assert np.array_equal(before, after) and after.dtype == kind.replace("f2", "f4")
