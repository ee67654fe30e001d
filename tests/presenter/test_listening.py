"""The samples that a front end is sent."""

import numpy as np
import pytest
from hearing import RATE, has_a_click, joined, loudness, peaks
from labbing import hand_out

from chalklab.presenter.intents import Pointer, Slide, Unheard


def listen(hand, seconds, intents=lambda share: ()):
    """Frames come unevenly."""
    lengths = np.resize([0.016, 0.05, 0.004, 0.03], round(40 * seconds)).tolist()
    screens = [hand.frame(dt, *intents(n / len(lengths))) for n, dt in enumerate(lengths)]
    return [screen.sound for screen in screens if screen.sound]


def test_there_is_sound_only_when_it_is_asked_for_and_playing(drive):
    with drive("beats", preset="tuning", through_bytes=True) as hand:
        assert not listen(hand, 0.2)
        hand.click("Sound")
        samples = joined(listen(hand, 3))
        assert len(samples) / RATE == pytest.approx(3, abs=0.03)
        assert peaks(samples)[0] == pytest.approx([440, 442], abs=0.05)
        assert not has_a_click(samples, 442) and not hand.find("sound note")
        hand.key("Space")
        assert not listen(hand, 0.2)
        hand.key("Space")
        assert listen(hand, 0.2)
        hand.click("gallery")
        assert not listen(hand, 0.2)
        hand.click("card doppler")
        assert not listen(hand, 0.2) and not hand.widget("Sound").on


def test_a_lull_is_heard_when_it_is_seen_even_after_a_rewind(drive):
    with drive("beats") as hand:
        hand.wait(0.7)
        hand.click("Sound")
        assert "raised by 300 Hz" in hand.widget("sound note").words
        listen(hand, 0.3)
        hand.key("R")
        listen(hand, 2)
        heard = loudness(joined(listen(hand, 1)))[2:-2]
        assert 2.02 + heard.argmin() / 100 == pytest.approx(2.5, abs=0.03)


@pytest.mark.parametrize(
    ("scene", "slider", "highest"),
    [("beats", "frequency_2", 1300), ("doppler", "source_velocity", 900)],
)
def test_a_slider_changes_the_pitch_with_no_click(drive, scene, slider, highest):
    with drive(scene, preset="at-rest" if scene == "doppler" else None) as hand:
        hand.click("Sound")
        (id,) = [
            w.id for w in hand.mirror.widgets.values() if getattr(w, "box", "").endswith(slider)
        ]
        samples = joined(listen(hand, 1.4, lambda share: [Slide(id, 0.5 + share / 5, held=True)]))
        assert not has_a_click(samples, highest) and 0.1 < np.abs(samples).max() <= 0.25
        first, last = (peaks(part, 0.5)[0].max() for part in (samples[6000:12000], samples[-6000:]))
        assert last > 1.1 * first


def test_either_listener_can_be_chosen(drive):
    with drive("doppler", preset="train") as hand:
        hand.click("Sound")
        both = peaks(joined(listen(hand, 3)), 0.5)[0]
        assert both == pytest.approx([150 * 340 / 375, 150 * 340 / 305], abs=0.3)
        hand.pick("Listener", "Behind")
        assert peaks(joined(listen(hand, 3)))[0] == pytest.approx([150 * 340 / 375], abs=0.1)


def test_a_string_is_silent_until_it_is_let_go(drive):
    with drive("string", drive="pluck") as hand:
        hand.click("Sound")
        assert "5 octaves (×32)" in hand.widget("sound note").words
        hand.move((1, 0.2))
        hand.button(True)
        assert not joined(listen(hand, 0.3)[1:]).any()
        hand.send(Pointer(hand.screen((1, 0.2))))
        assert peaks(joined(listen(hand, 1)))[0] == pytest.approx([160, 480], abs=0.5)


def test_with_no_device_there_is_a_note_and_the_scene_goes_on(drive):
    with drive("beats") as hand:
        hand.click("Sound")
        hand.send(Unheard())
        assert "no sound device" in hand.widget("sound note").words
        assert not listen(hand, 0.2) and hand.app.view.moving and not hand.widget("Sound").on


def test_a_lab_is_silent(drive, tmp_path):
    lab = hand_out(tmp_path, "beats", {"frequency_2": [21, 25]}, {"envelope": {"noise": 0.1}})
    with drive(lab[0][0]) as hand:
        hand.app.shell.listening.switch(True)
        assert not hand.find("Sound") and not listen(hand, 0.2)
        hand.click("export")
        assert ".wav" not in [kind.id for kind in hand.widget("file").kinds]
