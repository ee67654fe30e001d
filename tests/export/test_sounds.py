"""A WAV file's spectrum, against the textbook's pitches."""

import subprocess
import sys
from math import pi, sin, sqrt

import numpy as np
import pytest
from hearing import RATE, has_a_click, loudness, peaks, read_wav
from labbing import hand_out

import chalklab
from chalklab.errors import InputError


@pytest.fixture
def hear(tmp_path):
    def heard(scene, **values):
        chalklab.run(scene, **values).save(tmp_path / "a.wav")
        samples = read_wav(tmp_path / "a.wav")
        assert np.abs(samples).max() <= 0.2501
        return samples

    return heard


@pytest.mark.parametrize(
    ("given", "heard"), [((440, 444), 440), ((20, 23), 320), ((1e6, 1e6 + 5), 1000)]
)
def test_beats_have_both_tones_and_throb_at_their_difference(hear, given, heard):
    samples = hear("beats", frequency_1=given[0], frequency_2=given[1], amplitude_2=0.5, until=3)
    beat, (frequencies, heights) = given[1] - given[0], peaks(samples)
    assert len(samples) == 3 * RATE and not has_a_click(samples, heard + beat)
    assert frequencies == pytest.approx([heard, heard + beat], abs=0.05)
    assert heights == pytest.approx([1, 0.5], abs=0.01)
    middles = (np.arange(300) + 0.5) / 100
    envelope = np.abs(1 + 0.5 * np.exp(2j * pi * beat * middles)) / 16
    assert loudness(samples)[1:-1] == pytest.approx(envelope[1:-1], abs=0.005)


@pytest.mark.parametrize(
    ("frequency", "speed", "factor"), [(150, 35, 1), (440, -170, 1), (20, 100, 32)]
)
def test_a_source_is_heard_approaching_and_then_receding(hear, frequency, speed, factor):
    samples = hear("doppler", frequency=frequency, source_velocity=speed, sound_speed=340)
    for half, approach in zip(np.array_split(samples, 2), (speed, -speed), strict=True):
        pitch = factor * frequency * 340 / (340 - approach)
        assert peaks(half)[0] == pytest.approx([pitch], abs=0.1)
    assert not has_a_click(samples, factor * frequency * 340 / (340 - abs(speed)))


def test_nothing_is_heard_ahead_of_a_supersonic_source(hear):
    ahead, behind = np.split(hear("doppler", preset="supersonic"), 2)
    assert not ahead[: -RATE // 50].any() and peaks(behind)[0] == pytest.approx([440 / 3], abs=0.1)


def test_a_saved_sound_follows_what_was_done_in_the_run(drive, tmp_path):
    with drive("doppler", source_velocity=0) as hand:
        hand.folder = tmp_path
        hand.wait(1)
        hand.type("source_velocity", "100")
        hand.wait(3)
        for name, button in (("a.wav", "export"), ("a.chalk", "save")):
            hand.click(button)
            hand.type("file name", name)
    samples = read_wav(tmp_path / "a.wav")
    for start, pitch in ((0, 440), (1.5, 440 * 343 / 243), (3, 440 * 343 / 443)):
        part = samples[int(start * RATE) :][: RATE // 2]
        assert peaks(part)[0] == pytest.approx([pitch], abs=0.3)
    chalklab.load(tmp_path / "a.chalk").save(tmp_path / "b.wav")
    assert np.array_equal(read_wav(tmp_path / "b.wav"), samples)


@pytest.mark.parametrize(("length", "tension", "factor"), [(0.5, 121, 1), (2, 4, 32)])
def test_a_plucked_string_has_the_harmonics_of_its_triangle(hear, length, tension, factor):
    samples = hear("string", drive="pluck", pluck_point=0.25, length=length, tension=tension)
    frequencies, heights = peaks(samples, least=0.018)
    orders = np.array([1, 2, 3, 5, 6, 7])  # The fourth has a node where it was plucked.
    lowest = factor * sqrt(tension / 0.01) / (2 * length)
    assert frequencies == pytest.approx(lowest * orders, rel=1e-3)
    shares = np.abs(np.sin(orders * pi / 4)) / orders**2 / sin(pi / 4)
    assert heights == pytest.approx(shares, rel=0.02)


def test_a_free_end_leaves_the_odd_harmonics_and_damping_fades_them(hear):
    samples = hear("string", drive="pluck", end="free", damping=2, until=2)
    assert peaks(samples)[0] == pytest.approx(80 * np.array([1, 3, 5]), rel=3e-3)
    early, late = (samples[start : start + RATE // 5].std() for start in (RATE // 5, RATE * 6 // 5))
    assert late / early == pytest.approx(np.exp(-1), rel=0.03)


def test_a_shaken_string_sounds_the_hand_and_an_absorbing_end_has_no_note(hear):
    assert peaks(hear("string", preset="travelling-wave"))[0] == pytest.approx([800], abs=0.1)
    assert not hear("string", end="absorbing").any()


def test_a_lab_and_a_silent_scene_write_none(hear, tmp_path):
    lab = hand_out(tmp_path, "string", {"tension": [2, 9]}, {"y": {"noise": 0.001}})[0][0]
    for scene, words in ((lab, "a lab has no sound"), ("pendulum", "pendulum has no sound")):
        with pytest.raises(InputError, match=words):
            hear(scene, until=0.1)
    assert not (tmp_path / "a.wav").exists()


def test_the_command_and_the_file_say_how_the_pitch_was_shifted(tmp_path):
    command = [sys.executable, "-m", "chalklab", "run", "beats", "-o", "b.WAV"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "raised by 300 Hz" in done.stderr
    assert b"raised by 300 Hz" in (tmp_path / "b.WAV").read_bytes()
    assert peaks(read_wav(tmp_path / "b.WAV"))[0] == pytest.approx([320, 321], abs=0.05)
