"""What the Simple view of a scene holds, where its author has not said."""

from chalklab.authoring.offers import Simple
from chalklab.authoring.scene import Scene
from chalklab.classroom.student_scene import StudentScene
from chalklab.runtime.frames import in_panel

_CONTROLS, _READOUTS = 5, 4


def simple_view(scene: Scene) -> Simple:
    if declared := scene._simple:
        return declared
    controls = [name for name, each in scene.params.items() if in_panel(scene, each.panel)]
    readouts = [name for name, each in scene.all_readouts.items() if in_panel(scene, each.panel)]
    if isinstance(scene, StudentScene):  # Its teacher has chosen already.
        return Simple(tuple(controls), tuple(readouts))
    return Simple(
        tuple(controls[:_CONTROLS]), tuple(readouts[:_READOUTS]), 0, False, scene.side_by_side
    )
