"""What every scene offers a newcomer, a finger, a screen reader and a phone."""

import re
from inspect import signature

import pytest
from pseudo_language import english_in, pseudo_language, without_typed

from chalklab.drawing.camera import Rect, margin_in
from chalklab.drawing.colours import DARK
from chalklab.drawing.layout import lay_out
from chalklab.drawing.marks import Label
from chalklab.drawing.orbit import camera_for
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.frames import in_panel
from chalklab.runtime.overlays import MethodView, Overlays, default_overlays, grips
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make

pytestmark = pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)

WIDE, NARROW = (904.0, 430.0), (390.0, 370.0)
DRAGS = {"left press", "left drag", "left release"}
#: Second names for an input that removes something.
SYNONYMS = {"Delete", "Backspace"}
#: Actions that only repeat what a scene's `more_controls` do, and the name of one such row.
GIVEN_BY_ROWS = {
    ("rolling", "toggle"): "hoop",
}


def presets(kind):
    return {preset: make(kind, {}, preset) for preset in kind.presets}


def has_control(scene, name):
    declared = scene.params[name]
    plain = declared.numeric or declared.choices or declared.file or declared.kind in (bool, str)
    return bool(plain) and in_panel(scene, declared.panel)


def has_reading(scene, name):
    """The Simple view shows one that it names, unless it belongs to another mode."""
    if name not in scene.all_readouts:
        return name in event_readouts(scene)
    panel = scene.all_readouts[name].panel
    return panel is False or in_panel(scene, panel)


def event_readouts(scene):
    checks = scene.checks.values()
    return {f"{check.readout} at {check.at}" for check in checks if isinstance(check.at, str)}


def test_the_simple_view_holds_a_few_things_that_exist(kind):
    setups = presets(kind)
    scenes = {preset: setup.scene for preset, setup in setups.items()}
    readouts = event_readouts(kind).union(*(scene.all_readouts for scene in scenes.values()))
    for preset, scene in scenes.items():
        simple = scene._simple
        assert simple is not None
        assert set(simple.controls) <= set(kind.params)
        assert set(simple.readouts) <= readouts
        assert simple.plot is None or 0 <= simple.plot < len(scene.plots), preset
        assert scene.energy_bars or not simple.energy, preset
        controls = [name for name in simple.controls if has_control(scene, name)]
        has_button = any(action.button for action in scene.offered_actions)
        assert controls or has_button or scene.more_controls(Runner(setups[preset]).view()), preset
        assert len(controls) <= 5, preset
        assert 1 <= sum(has_reading(scene, name) for name in simple.readouts) <= 4, preset


def test_the_description_is_made_from_the_state_in_any_language(kind):
    said = set()
    for preset, setup in presets(kind).items():
        runner = Runner(setup)
        for ticks in (0, 2 if setup.model.compiled else 20):
            for _ in range(ticks if setup.model.methods else 0):
                if not runner.finished:
                    runner.step()
            scene, now = runner.scene, runner.view()
            said.add(text := scene._description(now))
            assert text.strip(), preset
            assert not re.search(r"\b(nan|None|inf)\b|[{}]", text), (preset, text)
            with pseudo_language():
                assert not english_in(without_typed(scene._description(now), scene)), preset
    assert len(said) > 1


def test_nothing_needs_a_key_or_a_right_click(kind):
    for preset, setup in presets(kind).items():
        scene = setup.scene
        touch = scene._touch_controls or ()
        assert all(scene.action_for(control.input) and control.label for control in touch), preset
        assert len({control.label for control in touch}) == len(touch), preset
        for action in scene.offered_actions:
            if row := GIVEN_BY_ROWS.get((kind.id, action.name)):
                rows = scene.more_controls(Runner(setup).view())
                assert row in [control.declared.name for control in rows]
                continue
            given = {control.input for control in touch} | DRAGS
            given |= {action.input} if action.button else set()
            assert given & {*action.on, action.input}, (preset, action.name)
            if "key" in signature(getattr(scene, action.name)).parameters:
                assert set(action.on) <= given | SYNONYMS, (preset, action.name)


def test_every_handle_has_a_name_for_a_keyboard(kind):
    assert not [name for name, handle in kind.handles.items() if not handle.about]


def test_a_narrow_pane_has_legible_labels_and_loses_no_grip(kind):
    for preset, setup in presets(kind).items():
        runner, overlays = Runner(setup), Overlays()
        scene, now = runner.scene, runner.view()
        wide = camera_for(overlays.watch(scene, now), WIDE, margin_in(WIDE))
        narrow = camera_for(overlays.watch(scene, now, narrow=True), NARROW, margin_in(NARROW))
        for grip in grips(scene, now):
            if Rect(0, 0, *WIDE).contains(wide.point_to_screen(grip.at)):
                assert Rect(0, 0, *NARROW).contains(narrow.point_to_screen(grip.at)), (preset, grip)
        shown = default_overlays(scene)
        (canvas,) = overlays.draw([MethodView(runner, now, None)], 1 / narrow.scale, shown)
        marks = lay_out(canvas, narrow, DARK, lambda text, size: size * len(text) / 2, grid=False)
        assert marks, preset
        assert not [m.text for m in marks if isinstance(m, Label) and m.size < 12], preset
