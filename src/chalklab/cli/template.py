"""A ball swings and bounces on a spring.

Try this: find the stiffness at which it bounces twice in each swing.

Leaves out: the spring's own mass, and any limit to its stretch.
"""

# The window shows the words above. Open this file with `chalklab open`, and edit it: the scene
# reloads each time you save. Numbers are SI, and y is up.

import numpy as np

from chalklab.authoring import (
    Box,
    Canvas,
    Equation,
    Mechanical,
    Plot,
    View,
    check,
    handle,
    param,
    readout,
)
from chalklab.physics import ConservativeForce, LinearDrag, Particles, UniformGravity, World


class MyScene(Mechanical, id="my-scene", title="My scene", sections=["16.1"]):
    # Each parameter gets a control, and a name on the command line. `slider` is a hint, and
    # `limits` are a rule. A `live` one can change without starting the run again.
    mass: float = param(1, "kg", slider=(0.2, 2), limits=(0.001, 1000))
    stiffness: float = param(30, "N/m", slider=(15, 100), limits=(0.001, 1e5))
    length: float = param(1, "m", "Relaxed length", slider=(0.5, 1.5), limits=(0.01, 100))
    gravity: float = param(9.81, "m/s^2", slider=(1, 25), limits=(0, 1000), live=True)
    drag: float = param(0, "kg/s", slider=(0, 2), limits=(0, 1000), live=True)
    start_x: float = param(-0.9, "m", "Start x", slider=(-1.5, 1.5))
    start_y: float = param(-0.7, "m", "Start y", slider=(-2, -0.3), limits=(-100, -0.01))

    presets = {"bounce": {"start_x": 0}, "in-syrup": {"drag": 1}}
    equations = [Equation(r"F = -k\,(r - L)", "Hooke's law", "16.1")]
    plots = [Plot("stretch"), Plot("speed")]

    def build(self) -> World:
        """The physics: some particles, and the forces on them."""

        # A force is a function of `position`, `velocity`, `time` and `mass`, or of any of them.
        def pull(position: np.ndarray) -> np.ndarray:
            r = np.linalg.norm(position)
            return -self.stiffness * (r - self.length) * position / r

        def stored(position: np.ndarray) -> float:
            return self.stiffness * float(np.linalg.norm(position) - self.length) ** 2 / 2

        ball = Particles(position=[self.start], velocity=[(0, 0)], mass=self.mass)
        spring = ConservativeForce(pull, potential=stored)  # With no potential, just `pull`.
        return World(ball, [UniformGravity(self.gravity), spring, LinearDrag(self.drag)])

    # A readout measures the present moment. `now.position` has a row for each particle.
    @readout("m", "Stretch", role="potential")
    def stretch(self, now: View) -> float:
        return float(np.linalg.norm(now.position[0])) - self.length

    @readout("m/s", "Speed", role="velocity")
    def speed(self, now: View) -> float:
        return float(np.linalg.norm(now.velocity[0]))

    # A check is what theory says a readout should be. `chalklab verify` tests it.
    # This one would hold even if nothing moved, so its kind is not the usual "simulated".
    @check(speed, r"\tfrac12 m v^2 = -\Delta PE", when={"drag": 0}, margin=1e-4, kind="conserved")
    def speed_from_energy(self, now: View) -> float:
        """With no drag, the potential energy that is lost has become kinetic."""
        first_stretch = np.linalg.norm(self.start) - self.length
        lost = self.mass * self.gravity * (self.start_y - now.position[0, 1])
        lost += self.stiffness * (first_stretch**2 - self.stretch(now) ** 2) / 2
        return (2 * max(lost, 0) / self.mass) ** 0.5

    @property
    def start(self) -> tuple[float, float]:
        return self.start_x, self.start_y

    # A handle is a ring to drag. It returns new values for some parameters.
    @handle(at="start")
    def move(self, x: float, y: float) -> dict[str, float]:
        """Drag the ring to where the ball starts"""
        return {"start_x": round(x, 2), "start_y": round(y, 2)}

    def frame(self, now: View) -> Box:
        """The region to keep in view. It grows if the ball leaves it."""
        return Box(-1.5, -2.2, 1.5, 0.1).union(Box.around(now.position, margin=0.15))

    def draw(self, now: View, canvas: Canvas) -> None:
        """Back to front, in metres. A role such as "body" picks a colour that suits the theme."""
        ball = now.position[0]
        across = np.array([-ball[1], ball[0]]) / np.linalg.norm(ball)
        sway = np.array([0, 0, *[0.05, -0.05] * 9, 0, 0, 0])
        canvas.line(np.linspace((0, 0), ball, len(sway)) + np.outer(sway, across), "potential")
        canvas.rectangle((-0.4, 0), (0.4, 0.07), "solid")
        canvas.circles(ball, 0.09 * self.mass ** (1 / 3), "body")
        canvas.note(f"Stretched by {100 * self.stretch(now):.0f} cm", "potential")
