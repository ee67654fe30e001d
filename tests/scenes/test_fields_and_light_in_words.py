"""The descriptions of the electrical, optical and quantum scenes say what the physics does."""

import pytest

from chalklab.opening import resolve
from chalklab.runtime.runner import Runner

CASES = [
    ("circuit", "ohm", {}, "At the ammeter, 2.5 A flows up."),
    ("circuit", "rc", {}, "Switch S2 is open."),
    ("circuit", "empty", {}, "no battery"),
    ("charges", "single", {"probe": (0, -0.3)}, "200 N/C, pointing 270°"),
    ("charges", "alike", {"probe": (0, 0)}, "The field there is zero."),
    ("charges", None, {"probe": (0.2, 0)}, "The probe is on a charge"),
    ("charges", None, {"charges": []}, "There are no charges"),
    ("magnets", None, {}, "circles anticlockwise. At the probe, at x = 0.05 m, y = 0 m"),
    ("magnets", None, {}, "100 µT, pointing 90°"),
    ("magnets", "solenoid", {}, "north end to the right"),
    ("magnets", "solenoid", {}, "pointing 0°"),
    ("magnets", None, {"wires": []}, "there is no field"),
    ("cyclotron", None, {}, "It turns clockwise"),
    ("cyclotron", "electron", {}, "It turns anticlockwise"),
    ("cyclotron", "helix", {}, "on a helix"),
    ("faraday", "by-hand", {}, "at rest at x = −12 cm"),
    ("rlc", "resonance", {}, "driven at resonance"),
    ("rlc", None, {"frequency": 2000}, "above the resonance at 1299 Hz"),
    ("em-wave", "crossed", {}, "After a polariser at 90°, 0 % is left."),
    ("optics-bench", "flat-mirror", {}, "virtual image at x = 0.2 m, y = 0.04 m"),
    ("optics-bench", None, {"rays": [], "glass": [], "mirrors": []}, "There is no light."),
    ("refraction", "out-of-water", {}, "away from the normal, to 67.8°"),
    ("refraction", "total-reflection", {}, "total internal reflection"),
    ("lenses", "magnifier", {}, "virtual and upright, and 2.5 times as tall. It is 0.3 m before"),
    ("lenses", "convex-mirror", {}, "behind the mirror"),
    ("lenses", "telescope", {}, "inverted, and 3 times as large"),
    ("lenses", None, {"object_distance": 0.2}, "there is no image"),
    ("eye", None, {}, "in front of the retina"),
    ("eye", "long-sight", {}, "behind the retina"),
    ("slits", "single", {}, "first dark fringes 7.27°"),
    ("relativity", "from-the-ship", {}, "the ground moves left at 0.6 c"),
    ("photoelectric", None, {"voltage": 0.9}, "turns them all back"),
    ("photoelectric", "too-red", {}, "No electrons leave"),
    ("wave-packet", "well", {}, "a well 1 eV deep"),
    ("bohr", "lyman", {}, "122 nm, too short to see"),
    ("bohr", "one-atom", {}, "visible light of 656 nm"),
]


@pytest.mark.parametrize(("scene", "preset", "values", "wanted"), CASES)
def test_a_description_makes_the_scenes_point(scene, preset, values, wanted):
    runner = Runner(resolve(scene, values, preset))
    assert wanted in runner.scene._description(runner.view()).replace("\xa0", " ")
