"""Pyramid: 1,275 touching boxes stand for ten seconds, in chalklab and in Box2D v3."""

import time

import numpy as np
import pyb2d3 as box2d
from measuring import TICKS, conclude, timed

import chalklab


def peer(start: np.ndarray) -> tuple[float, np.ndarray]:
    """At its defaults, except that nothing sleeps."""
    world = box2d.World(gravity=(0, -9.81))
    rough = box2d.shape_def(material=box2d.surface_material(friction=0.6, restitution=0))
    world.create_static_body(position=(0, -1)).create_shape(rough, box2d.box(100, 1))
    bodies = [world.create_dynamic_body(position=tuple(at), enable_sleep=False) for at in start]
    for body in bodies:
        body.create_shape(rough, box2d.box(0.5, 0.5))
    began = time.perf_counter()
    for _ in range(TICKS):
        world.step(1 / 60, 4)
    cost = 1000 * (time.perf_counter() - began) / TICKS
    return cost, np.array([tuple(body.position) for body in bodies])


def main() -> None:
    pyramid = {"preset": "pyramid", "rows": 50}
    start = chalklab.start("stacking", **pyramid).state["position"]
    cost, simulation = timed("stacking", threads=1, **pyramid)
    results = {"Box2D v3": peer(start), "1 thread": (cost, simulation.state["position"])}
    drifts = {name: np.linalg.norm(end[-1] - start[-1]) for name, (_, end) in results.items()}
    theirs = results["Box2D v3"][0]
    for name, (each, _) in results.items():
        print(
            f"{name:9} {each:6.2f} ms a tick  {theirs / each:5.1f}x  "
            f"top box drifts {drifts[name]:.3f} m"
        )
    conclude(
        {
            "no more drift": drifts["1 thread"] <= min(drifts["Box2D v3"], 0.18),
            "1.5x on one thread": theirs >= 1.5 * cost,
        }
    )


if __name__ == "__main__":
    main()
