"""A lab's stand-in passes on, or holds back, each group of a scene's hooks whole."""

import numpy as np
import pytest
from labbing import hand_out

from chalklab.authoring import Scene, hooks
from chalklab.classroom.student_scene import StudentScene
from chalklab.opening import resolve
from chalklab.runtime.runner import Runner

#: What a stand-in declares for itself, since it is what makes it a scene.
DECLARATION = """
    id title sections summary try_this leaves_out params readouts all_readouts checks handles
    actions charts presets equations overlays seed create from_values spelled values changed
    replacing editing action_for build draw timing plots _entry _with_addressed _listed_by_place
    _has_fixed_parts
"""
GROUPS = (hooks.StagingHooks, hooks.EditingHooks, hooks.ResultHooks, hooks.GalleryHooks)


def test_every_hook_is_in_just_one_group():
    grouped = [name for group in GROUPS for name in hooks.hooks_of(group)]
    present = [name for name in dir(Scene) if not name.startswith("__") and name != "_fill"]
    assert sorted(grouped) == sorted(set(present) - set(DECLARATION.split()))


def test_no_editing_hook_is_left_out_and_no_result_is_let_through():
    own = vars(StudentScene).keys()
    # A lab's file gives every value, so no default is ever needed.
    assert own >= {*hooks.hooks_of(hooks.EditingHooks)} - {"_dependent_defaults"}
    assert own & {*hooks.hooks_of(hooks.ResultHooks)} == {"read"}  # Through its instruments.


@pytest.mark.parametrize(
    ("scene", "unknown", "readout", "to_scale"),
    [
        ("pendulum", {"gravity": [3, 25]}, "period", "xy"),
        ("rlc", {"resistance": [10, 100]}, "impedance", ""),
        ("string", {"tension": [10, 100]}, "fundamental", "x"),
        ("doppler", {"sound_speed": [300, 400]}, "frequency_ahead", "xy"),
    ],
)
def test_the_staging_is_the_real_scene_s(tmp_path, scene, unknown, readout, to_scale):
    path, value = hand_out(tmp_path, scene, unknown, {readout: {"noise": 0.1}})[0]
    lab, real = Runner(resolve(path)), Runner(resolve(scene, dict.fromkeys(unknown, value)))
    assert lab.scene.to_scale == to_scale
    for name in hooks.hooks_of(hooks.StagingHooks):
        answers = [getattr(each.scene, name) for each in (lab, real)]
        if callable(answers[0]):
            given = [*unknown] * 2 if name == "_referenced_files" else [lab.view(), real.view()]
            answers = [ask(argument) for ask, argument in zip(answers, given, strict=True)]
        np.testing.assert_equal(*answers, err_msg=name)
