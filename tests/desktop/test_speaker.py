"""The window's sound, through miniaudio's own stand-in for a device."""

import sys
import time

import miniaudio
import numpy as np
import pytest
from hearing import has_a_click, joined

from chalklab.desktop.speaker import Speaker
from chalklab.physics.waves.sound import OVERLAP, RATE, Synthesiser, Voice
from chalklab.presenter.screen import Samples


def pieces(count):
    synthesiser, voice = Synthesiser(), Voice([440], [1])
    return [Samples(synthesiser.piece(voice, 1000), RATE, OVERLAP) for _ in range(count)]


def test_a_device_is_given_every_sample_and_then_silence(monkeypatch):
    played, sent = [], pieces(5)

    def tapped(feed):
        count = yield b""
        while True:
            played.append(feed.send(count))
            count = yield played[-1]

    class Nowhere(miniaudio.PlaybackDevice):
        def __init__(self, *given, backends):
            assert miniaudio.Backend.NULL not in backends
            super().__init__(*given, backends=[miniaudio.Backend.NULL])

        def start(self, feed):
            self.feed, self.running = tapped(feed), True

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Nowhere)
    speaker = Speaker()
    for piece in sent:
        speaker.play(piece)
    device, device.running = speaker._device, False
    next(device.feed)
    super(Nowhere, device).start(device.feed)
    deadline = time.monotonic() + 20
    while sum(map(len, played)) < 4 * 12_000 and time.monotonic() < deadline:
        time.sleep(0.02)
    speaker.close()
    heard = np.frombuffer(b"".join(played), np.float32)
    assert len(heard) >= 12_000
    assert np.trim_zeros(heard) == pytest.approx(np.trim_zeros(joined(sent)), abs=1e-6)


def test_pieces_that_are_late_or_too_many_do_not_click_or_pile_up(monkeypatch):
    speaker = Speaker()
    monkeypatch.setattr(speaker, "_device", type("Device", (), {"running": True}))
    next(feed := speaker._feed())
    taken, heard = iter([4000, 0, 900, 3000, 5000, 100] + [0] * 94), b""
    for piece in pieces(100):
        speaker.play(piece)
        heard += feed.send(next(taken))
    rest = np.frombuffer(feed.send(RATE), np.float32)
    assert rest[: RATE // 4].any() and not rest[RATE // 2 :].any()
    assert not has_a_click(np.concatenate([np.frombuffer(heard, np.float32), rest]), 440)


@pytest.mark.parametrize("lacking", ["miniaudio", "no sound device"])
def test_the_window_says_what_it_lacks(window, monkeypatch, lacking):
    def refuse(*_, **__):
        raise miniaudio.MiniaudioError("failed to init device")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", refuse)
    if lacking == "miniaudio":
        monkeypatch.setitem(sys.modules, "miniaudio", None)
    with window("beats", simple=True) as hand:
        hand.click("Sound")
        hand.wait(0.5)
        assert lacking in hand.widget("sound note").words and hand.app.view.moving
