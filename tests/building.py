"""Each of the workbench's presets, built by hand from an empty board, in any front end.

Places are as a hand would hit them: a little off. Snapping has to make the build exact.
"""

import numpy as np

import chalklab


class Builder:
    def __init__(self, hand):
        self.hand = hand

    def tile(self, tool):
        left, bottom, right, top = self.hand.scene.bench.tray[tool]
        return (left + right) / 2, (bottom + top) / 2

    def drop(self, tool, place, **values):
        """Drag it out of the tray."""
        self.hand.drag(self.tile(tool), place)
        self.set(**values)

    def draw(self, tool, *places, **values):
        self.hand.click(self.tile(tool))
        self.hand.drag(*places)
        self.set(**values)

    def tap(self, tool, *places, **values):
        for place in (self.tile(tool), *places):
            self.hand.click(place)
        self.set(**values)

    def set(self, **values):
        """A row's id has a space where its keyword has two underscores."""
        for key, value in values.items():
            row = key.replace("__", " ")
            if folded := not self.hand.find(f"row {row}"):
                self.hand.click("section details")
            if isinstance(value, bool):
                self.hand.click(f"row {row}")
            elif row in ("selected", "meets"):
                self.hand.pick(f"row {row}", value)
            else:
                self.hand.type(f"row {row}", str(value))
            if folded:
                self.hand.click("section details")
            if row == "board":  # The view glides to its new size.
                self.hand.wait(2)


def cart_and_pulley(b):
    b.draw("surface", (-1.79, 1.21), (0.61, 1.17))
    b.drop(
        "box", (-1.31, 1.36), mass=2, static_friction__surface=0.15, kinetic_friction__surface=0.1
    )
    b.drop("pulley", (0.72, 1.27))
    b.drop("box", (1.01, 0.84), mass="500 g")
    b.tap("string", (-1.27, 1.33), (0.98, 0.81))
    return {"ax(box)": "ax(cart)", "vy(box_2)": "vy(weight)", "tension(string)": "tension(string)"}


def stacked_blocks(b):
    b.draw("surface", (-1.98, 0.01), (1.99, -0.02))
    b.draw("box", (-1.81, 0.01), (-0.59, 0.21), mass=3, kinetic_friction__surface=0.2)
    b.drop("box", (-0.94, 0.27), static_friction__box=0.4, kinetic_friction__box=0.3)
    b.draw("force", (-1.21, 0.09), (-0.7, 0.12), size=25, start=0.3, stops=True, stop=0.9)
    return {"vx(box)": "vx(base)", "friction(box,box_2)": "friction(top,base)", "heat": "heat"}


def lift(b):
    b.set(board=8)
    b.draw("box", (-1.52, 0.02), (1.48, 0.21), mass=428, turns=False)
    b.draw("box", (-0.41, 0.21), (0.38, 0.32), mass=2)
    b.draw("box", (-0.21, 0.31), (0.22, 1.88), mass=70)
    b.draw("force", (-1.31, 0.11), (-1.28, 1.2), size="4.905 kN")
    b.draw("force", (1.31, 0.11), (1.28, 1.2), size=600, start=0.5, stops=True)
    b.draw("force", (1.31, 0.11), (1.33, -0.39), size=600, start=2.1, stops=True)
    return {"normal(box_3,box_2)": "normal(rider,scale)", "y(box_3)": "y(rider)"}


def ballistic_pendulum(b):
    b.drop("box", (0.01, 0.41), mass=2, turns=False)
    b.draw("string", (0.04, 1.89), (0.02, 0.43))
    b.drop("disc", (-1.49, 0.39), mass=0.02, radius="2 cm", velocity__x=250, meets="box")
    b.set(sticky__box=True)
    return {"x(box)": "x(block)", "heat": "heat"}


def ramp_and_spring(b):
    b.draw("surface", (-1.49, 0.01), (1.89, 0.02), slope=30)
    b.drop(
        "box", (0.96, 1.56), mass=2, static_friction__surface=0.15, kinetic_friction__surface=0.1
    )
    b.tap("spring", (-1.56, 0.09), (0.95, 1.55), stiffness=200, length=1.1, push_only=True)
    return {"speed(box)": "speed(block)", "normal(box,surface)": "normal(block,ramp)"}


def ladder(b):
    b.draw("surface", (-1.99, 0.01), (0.51, -0.01))
    b.draw("surface", (0.52, 0.02), (0.48, 1.99))
    b.drop("box", (-0.7, 1.1), mass=10, width=2, height=0.05, angle=65)
    b.hand.drag((-0.7, 1.1), (0.06, 0.94))
    b.set(static_friction__surface=0.5, kinetic_friction__surface=0.4)
    b.draw("force", (0.26, 1.37), (0.28, 0.8), size=200)
    return {
        "friction(box,surface)": "friction(ladder,floor)",
        "normal(box,surface_2)": "normal(ladder,wall)",
    }


def hanging_sign(b):
    b.draw("surface", (-1.01, 1.99), (-0.98, -0.11))
    b.drop("box", (-0.19, 1.01), mass=4, width=1.6, height=0.05)
    b.drop("hinge", (-0.99, 1.01))
    b.tap("string", (0.59, 1.01), (-0.99, 1.91))
    b.draw("box", (0.06, 0.19), (0.74, 0.61), mass=10)
    b.tap("string", (0.41, 0.99), (0.39, 0.59))
    return {"tension(string)": "tension(tie)", "force(hinge)": "force(hinge)"}


def block_and_tackle(b):
    b.drop("surface", (0, 0))
    b.drop("box", (-0.21, 0.36), mass=10)
    b.drop("pulley", (-0.19, 0.62))
    b.drop("pulley", (0.11, 1.64), radius=0.2)
    b.drop("box", (0.39, 1.31), mass=5.5)
    b.tap("string", (-0.36, 1.89), (0.38, 1.3))
    return {"ay(box)": "ay(load)", "tension(string)": "tension(rope)"}


def tug_of_war(b):
    b.draw("surface", (-1.98, 0.01), (1.99, -0.02))
    b.draw("box", (-1.06, 0.01), (-0.54, 0.51), mass=60)
    b.draw("box", (0.16, 0.01), (0.64, 0.49), mass=90)
    b.draw("string", (-0.79, 0.26), (0.41, 0.24))
    b.draw("force", (-0.81, 0.24), (-1.5, 0.27), size=400)
    b.tap("force", (0.39, 0.26), size=420)
    return {"tension(string)": "tension(rope)", "vx(box)": "vx(left)"}


def forearm(b):
    b.set(board=0.8)
    b.draw("box", (0.001, -0.011), (0.401, 0.009), mass=2.5)
    b.drop("hinge", (0.002, 0.001))
    b.tap("string", (0.041, 0.001), (0.043, 0.28))
    b.drop("box", (0.351, 0.035), mass=4)
    return {"tension(string)": "tension(biceps)", "force(hinge)": "force(elbow)"}


RECIPES = {
    recipe.__name__.replace("_", "-"): recipe
    for recipe in (
        cart_and_pulley,
        stacked_blocks,
        lift,
        ballistic_pendulum,
        ramp_and_spring,
        ladder,
        hanging_sign,
        block_and_tackle,
        tug_of_war,
        forearm,
    )
}


def assert_runs_as_preset(values, preset, same, until=0.6):
    """`same` pairs readouts of what was built with those of the preset."""
    built = chalklab.run("workbench", until=until, **values).final
    wanted = chalklab.run("workbench", until=until, preset=preset).final
    for ours, theirs in same.items():
        assert np.abs(wanted[theirs]).max() > 0.01
        np.testing.assert_allclose(built[ours], wanted[theirs], rtol=1e-6, err_msg=ours)
