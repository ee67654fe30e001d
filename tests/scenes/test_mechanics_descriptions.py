"""The mechanics scenes tell someone who cannot see them which way things go."""

import pytest

from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make

KINDS = {kind.id: kind for kind in all_scenes()}
LONE_STAR = {"bodies": [{"mass": 1e30, "position": (0, 0)}]}


@pytest.mark.parametrize(
    ("scene", "given", "seconds", "expected"),
    [
        ("units", {"quantity": "55 mph", "to": "km/h"}, 0, "55 mph is 88.514 km/h."),
        ("free-fall", {"initial_velocity": 0, "gravity": 10}, 1, "5 m up, and falling at 10 m/s"),
        ("block", {"push": 180}, 0.1, "at rest, with 180 N of friction out of a possible 221 N"),
        ("block", {"push": 0, "initial_velocity": -8}, 0.1, "slides left at 7.71 m/s"),
        ("incline", {"initial_velocity": -8}, 0.1, "uphill"),
        ("incline", {"initial_velocity": -8}, 0.1, "slowing down"),
        ("atwood", {"mass_1": 1}, 0.1, "Mass 2 has fallen"),
        ("orbits", {}, 1e6, "closing in"),
        ("orbits", LONE_STAR, 0, "There is one body"),
        ("collisions", {}, 0, "The total momentum is 0.721 kg·m/s"),
        ("balance", {}, 1.5, "anticlockwise. The left end is down"),
        ("balance", {"loads": []}, 1.5, "The torques balance. The beam is level."),
        ("stacking", {"bodies": [], "joints": []}, 0, "no body that can move"),
        ("truss", {}, 0, "squeezed bar joins joints 4 and 5, with 10.7 kN"),
        ("truss", {"supports": []}, 0, "not rigid"),
        ("rolling", {}, 0.1, "15°. The sphere rolls"),
        ("spin", {"initial_spin": -4}, 0, "arms out. Seen from above, she spins clockwise"),
        ("gyroscope", {"spin": -40}, 0.5, "round clockwise"),
        ("spring", {}, 0.1, "stretched by 0.226 m. The mass moves toward the wall"),
        ("pendulum", {"amplitude": -30}, 0.1, "to the left of straight down. It is falling"),
    ],
)
def test_a_description_says_what_is_so(scene, given, seconds, expected):
    runner = Runner(make(KINDS[scene], given))
    while runner.time < seconds - runner.dt / 2:
        runner.step()
    assert expected in runner.scene._description(runner.view())
