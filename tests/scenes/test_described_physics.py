"""A description gives the physics of the moment: the right direction, state and figures."""

import pytest

from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make

KINDS = {kind.id: kind for kind in all_scenes()}


@pytest.mark.parametrize(
    ("scene", "values", "seconds", "expected"),
    [
        ("drop", {"drag_multiplier": 0}, 1, "falling at 9.81 m/s"),
        ("drop", {"fluid_density": 998, "buoyancy": True}, 0, "so it floats"),
        ("slingshot", {"balls": []}, 0, "holds 0 balls"),
        ("sandbox", {"count": 0, "ropes": [], "obstacles": []}, 0, "holds 0 balls"),
        ("buoyancy", {"density": 2700}, 3, "bottom of a pool. The liquid pushes it up with 589 N"),
        ("pipe-flow", {"flow_rate": -0.005}, 0, "from right to left"),
        ("pipe-flow", {"outlet_radius": 0.04, "throat_radius": 0.01}, 0, "would boil"),
        ("wind-tunnel", {"shape": "none"}, 0, "Nothing is in its way"),
        ("gas", {"piston": 0.5}, 0, "moving in"),
        ("conduction", {"right_temperature": 400}, 0, "Heat enters on the right"),
        ("heat-engine", {}, 0.5, "gives heat to the cold reservoir. Each cycle turns 40%"),
        ("string", {"drive": "pluck"}, 0, "0.02 m upward, 0.5 m from the hand"),
        ("beats", {"frequency_2": 22}, 0, "once every 0.5 s"),
        ("beats", {"amplitude_2": 0}, 0, "no beats"),
        ("ripple-tank", {"sources": []}, 0, "No regular ripples"),
        ("doppler", {"source_velocity": -171.5}, 0.01, "left, 880 Hz is heard"),
        ("decay", {"count": 1}, 0, "1 of its 1 parent nucleus"),
        ("chain-reaction", {"rod_depth": 1, "starting_neutrons": 3000}, 1e-3, "subcritical"),
        ("bubble-chamber", {"magnetic_field": 0}, 0, "tracks are straight"),
        ("expansion", {"starting_scale": 1}, 0, "recede, by 70 km/s"),
    ],
)
def test_a_description_says_what_is_happening(scene, values, seconds, expected):
    runner = Runner(make(KINDS[scene], values))
    while runner.view().time < seconds - 1e-9:
        runner.step()
    assert expected in runner.scene._description(runner.view())
