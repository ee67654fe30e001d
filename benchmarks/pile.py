"""Pile: 10,000 smooth balls settle in an open box, in chalklab and in Box2D v3."""

import time

import numpy as np
import pyb2d3 as box2d
from measuring import TICKS, conclude, timed
from scipy.spatial import KDTree

import chalklab

RADIUS, WIDTH = 0.05, 10.0


def quality(position: np.ndarray, velocity: np.ndarray) -> tuple[float, float, int]:
    """Mean overlap in radii, rms speed, and how many have escaped."""
    first, second = KDTree(position).query_pairs(2 * RADIUS, output_type="ndarray").T
    overlap = 2 - np.linalg.norm(position[first] - position[second], axis=1) / RADIUS
    x, y = position.T
    escaped = np.count_nonzero(~((x > 0) & (x < WIDTH) & (y > 0)))
    return overlap.mean(), np.sqrt((velocity**2).sum(axis=1).mean()), escaped


def peer(start: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """It needs 16 substeps and 120 Hz contacts to hold the pile up as well as we do."""
    world = box2d.World(gravity=(0, -9.81))
    world.set_contact_tuning(120, 10, 3)
    smooth = box2d.shape_def(material=box2d.surface_material(friction=0, restitution=0))
    for centre, half in (((5, -1), (7, 1)), ((-1, 30), (1, 31)), ((11, 30), (1, 31))):
        world.create_static_body(position=centre).create_shape(smooth, box2d.box(*half))
    bodies = [world.create_dynamic_body(position=tuple(at), enable_sleep=False) for at in start]
    for body in bodies:
        body.create_shape(smooth, box2d.circle(radius=RADIUS))
    began = time.perf_counter()
    for _ in range(TICKS):
        world.step(1 / 60, 16)
    cost = 1000 * (time.perf_counter() - began) / TICKS
    position = np.array([tuple(body.position) for body in bodies])
    return cost, position, np.array([tuple(body.linear_velocity) for body in bodies])


def main() -> None:
    pile = {"preset": "pile", "count": 10_000}
    results = {"Box2D v3": peer(chalklab.start("sandbox", **pile).state["position"])}
    for threads in (1, 2):
        cost, simulation = timed("sandbox", threads=threads, **pile)
        results[f"{threads} thread"] = cost, *simulation.state.values()
    theirs, one, two = results.values()
    for name, (cost, *state) in results.items():
        overlap, speed, escaped = quality(*state)
        print(
            f"{name:9} {cost:6.2f} ms a tick  {theirs[0] / cost:5.1f}x  overlap {overlap:.2%}  "
            f"rms speed {speed:.1e} m/s  escaped {escaped}"
        )
    overlap, speed, escaped = quality(*one[1:])
    conclude(
        {
            "overlap 2.5%, speed 0.01 m/s, none escaped": (
                overlap <= 0.025 and speed <= 0.01 and not escaped
            ),
            "12x on one thread": theirs[0] >= 12 * one[0],
            "16x on two threads": theirs[0] >= 16 * two[0],
            "the same bits on either": all(map(np.array_equal, one[1:], two[1:])),
        }
    )


if __name__ == "__main__":
    main()
