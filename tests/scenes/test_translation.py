"""All that a scene writes as it runs can be translated."""

import pytest
from pseudo_language import english_in, pseudo_language, without_typed

from chalklab.drawing import shapes
from chalklab.runtime import frames
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.overlays import MethodView
from chalklab.runtime.replay import Replay
from chalklab.runtime.setups import make
from chalklab.text.messages import tr


def setups(kind):
    yield from (make(kind, {}, preset) for preset in kind.presets)
    for name, declared in kind.params.items():
        for choice in declared.choices or (False, True) * (declared.kind is bool):
            yield make(kind, {name: choice})


def written(replay):
    runner = replay.method_runs[0].runner
    scene, now = runner.scene, runner.view()
    box = replay.overlays.watch(scene, now)
    views = [MethodView(runner, now, None)]
    (canvas,) = replay.overlays.draw(views, box.size / 600, scene.overlays)
    for shape in canvas.shapes:
        yield from (getattr(shape, field, "") for field in ("text", "label", "title"))
        yield from shape.forces if isinstance(shape, shapes.FreeBody) else ()
    yield from (*(note.text for note in canvas.notes), *canvas.alerts, *scene.remarks)
    yield from (label for label, _ in scene.energy_bars)
    for control in scene.more_controls(now):
        yield control.label or tr(control.declared.label)
        yield from (
            control.options.values() if control.options else map(tr, control.declared.choices)
        )
    yield from (tr(value) for value in runner.readouts().values() if isinstance(value, str))
    for readout in scene.all_readouts.values():
        yield from map(tr, getattr(scene, readout.parts) if readout.parts else ())
    for chart in scene.charts:
        if frames.follows_the_state(scene, chart):
            yield from (curve.label for curve in getattr(scene, chart)(now))


@pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)
def test_a_scene_writes_no_english_in_another_language(kind):
    texts = set()
    with pseudo_language():
        for setup in setups(kind):
            replay = Replay(setup, [setup.method])
            for ticks in (0, 3 if setup.model.compiled else 40):
                replay.run_to(ticks * setup.dt, last=False)
                texts.update(without_typed(text, setup.scene) for text in written(replay))
    assert not sorted(text for text in texts if english_in(text))
