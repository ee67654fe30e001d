"""What was saved of the workbench in format 1 opens, and means what it did."""

from pathlib import Path

import pytest

import chalklab

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
MASS = 1.4381


def test_a_run_in_which_a_body_was_selected():
    saved, again = (
        chalklab.load(SAMPLES / "workbench-1.chalk"),
        chalklab.run(SAMPLES / "workbench-1.chalk"),
    )
    assert saved.final["ay(load)"] == pytest.approx(9.81 / 32)
    assert again.final["y(weight)"] == pytest.approx(saved.final["y(weight)"], rel=1e-9)


def test_a_lab_whose_unknown_is_the_mass_of_the_cart():
    run = chalklab.run(SAMPLES / "workbench-lab-1.toml", until=0.1, **{"weight.mass": 1})
    assert run.final["ax(cart)"] == pytest.approx(9.81 * (1 - 0.1 * MASS) / (1 + MASS), abs=1e-3)
