"""Unsaved set-ups are kept as they change, and offered back."""

import os
import shutil
from contextlib import contextmanager

import pytest
from hands import drive

from chalklab.presenter.widgets import Button
from chalklab.storage.disk import Disk


@pytest.fixture
def visit(tmp_path):
    """Each visit is a new app, which is never told that it is ending: it might have crashed."""

    @contextmanager
    def visiting(*scene, **values):
        with drive(*scene, host={"storage": Disk(None, tmp_path / "settings.json")}, **values) as h:
            h.folder = tmp_path
            yield h

    return visiting


def offers(hand):
    shown = hand.mirror.widgets.values()
    return [w.id for w in shown if isinstance(w, Button) and w.id.startswith("restore ")]


def build(hand, row=0):
    """Lay a wire on the empty board."""
    before = hand.scene
    hand.drag((1, 1 + row), (2, 1 + row), (3, 1 + row))
    assert hand.scene != before
    return hand.scene


def test_a_circuit_comes_back_after_escape(visit):
    with visit() as hand:
        hand.click("card circuit")
        hand.pick("preset", "empty")
        built = build(hand)
        assert not offers(hand)
        hand.key("Escape")
        assert "is kept" in hand.message
        hand.click("card circuit")
        assert hand.scene != built
        hand.click("Bring it back")
        assert hand.scene == built and not offers(hand)


def test_a_circuit_comes_back_after_a_crash_and_goes_on_being_kept(visit):
    with visit("circuit", preset="empty") as hand:
        first = build(hand)
    with visit("circuit") as hand:
        hand.click("Bring it back")
        assert hand.scene == first
        second = build(hand, 2)
    with visit("circuit") as hand:
        (only,) = offers(hand)
        hand.click(only)
        assert hand.scene == second


def test_other_work_does_not_write_over_what_was_built(visit):
    built = []
    for row in range(2):
        with visit("circuit", preset="empty") as hand:
            built.append(build(hand, row))
    for step in ("1 ms", "2 ms"):
        with visit("circuit") as hand:
            hand.type("dt", step)
    with visit("circuit") as hand:
        values, *buildings = offers(hand)
        hand.click(values)
        assert hand.runner.dt == 0.002
        for offer, scene in zip(buildings, reversed(built), strict=True):
            hand.click(offer)
            assert hand.scene == scene


def test_a_preset_sets_aside_what_was_built(visit):
    with visit("circuit", preset="empty") as hand:
        built = build(hand)
        hand.pick("preset", "rc")
        hand.click("Bring it back")
        assert hand.scene == built


@pytest.mark.parametrize("ending", ["save", "undo", "discard", "preset"])
def test_nothing_is_offered_that_was_saved_or_given_up(visit, ending):
    with visit("pendulum") as hand:
        hand.type("length", "1.7")
        if ending == "save":
            hand.key("S", control=True)
            hand.type("file name", "mine.toml")
        elif ending == "undo":
            hand.key("Z", control=True)
        elif ending == "preset":
            hand.pick("preset", "moon")
    with visit("pendulum") as hand:
        assert len(offers(hand)) == (ending == "discard")
        if ending == "discard":
            hand.click("Discard")
            assert not offers(hand)
    with visit("pendulum") as hand:
        assert not offers(hand)


def test_a_live_change_is_kept_and_belongs_to_its_own_scene(visit):
    with visit("projectile") as hand:
        hand.wait(0.3)
        hand.type("gravity", "3.7")
    with visit("pendulum") as hand:
        assert not offers(hand)
    with visit("projectile", simple=True) as hand:
        hand.click("Bring it back")
        assert hand.scene.gravity == 3.7


def test_only_so_many_are_kept(visit, tmp_path):
    with visit("circuit", preset="empty") as hand:
        build(hand)
    (kept,) = (tmp_path / "unsaved").iterdir()
    for age in range(12):
        os.utime(shutil.copy(kept, kept.with_name(f"circuit.built.{age}.toml")), (age, age))
    with visit("circuit", preset="empty") as hand:
        build(hand, 1)
    names = {file.stem for file in kept.parent.iterdir()}
    assert len(names) == 10 and kept.stem in names and "circuit.built.11" in names


def test_a_damaged_draft_says_so_and_leaves_the_scene_alone(visit, tmp_path):
    with visit("pendulum") as hand:
        hand.type("length", "1.7")
    (kept,) = (tmp_path / "unsaved").iterdir()
    kept.write_text("format = [")
    with visit("pendulum", length=2) as hand:
        hand.click("Bring it back")
        assert kept.name in hand.message and hand.scene.length == 2


def test_it_warns_where_nothing_can_be_kept(visit, tmp_path):
    (tmp_path / "unsaved").write_text("in the way")
    with visit("circuit", preset="empty") as hand:
        build(hand)
        assert "cannot be kept" in hand.message
