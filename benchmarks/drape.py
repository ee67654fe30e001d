"""Drape and Three drapes: 64×64 cloths fall over a sphere, in chalklab and in MuJoCo's flex.

Stack measures how closely the default scene's three cloths lie on its table.
"""

import argparse
import time
from typing import NamedTuple

import numpy as np
from crossings import crossings
from measuring import conclude, timed

import chalklab
from chalklab.opening import resolve
from chalklab.scenes.playgrounds.cloth.statues import STATUES

TICKS, SUBSTEPS, RESOLUTION = 120, 8, 64
SIDE, MASS, START, RADIUS, FRICTION = 1.0, 0.2, (0.013, 0.007, 0.6), 0.25, 0.5
SPACING = SIDE / (RESOLUTION - 1)


class Run(NamedTuple):
    cost: float
    #: (ticks, cloths, rows, columns, 3)
    history: np.ndarray


def quality(history: np.ndarray) -> tuple[float, float, int]:
    """Peak stretch and depth in the sphere, and the most crossings at any tenth tick."""
    longest = max(np.linalg.norm(np.diff(history, axis=axis), axis=-1).max() for axis in (2, 3))
    # The true sphere holds the faceted one, so this errs on the deep side, by 0.3 mm at most.
    depth = RADIUS - np.linalg.norm(history - (0, 0, RADIUS), axis=-1).min()
    return longest / SPACING - 1, max(depth, 0.0), max(map(crossings, history[::-10]))


def peer_model() -> str:
    """Its edges keep MuJoCo's default softness: stiffer ones stretch less, but slow it down."""
    corners = " ".join(map(str, (RADIUS * STATUES["sphere"]().vertices).ravel()))
    return f"""
    <mujoco>
      <size memory="1G"/>
      <option timestep="{1 / 60 / SUBSTEPS}" solver="CG" tolerance="1e-6" jacobian="sparse"/>
      <default><geom friction="{FRICTION}"/></default>
      <asset><mesh name="sphere" vertex="{corners}"/></asset>
      <worldbody>
        <geom type="plane" size="2 2 0.1"/>
        <geom type="mesh" mesh="sphere"/>
        <flexcomp name="cloth" type="grid" dim="2" count="{RESOLUTION} {RESOLUTION} 1"
                  spacing="{SPACING} {SPACING} {SPACING}" pos="{" ".join(map(str, START))}"
                  mass="{MASS}" radius="0.004">
          <edge equality="true"/>
          <contact condim="3" friction="{FRICTION}" selfcollide="auto"/>
        </flexcomp>
      </worldbody>
    </mujoco>"""


def peer() -> Run:
    import mujoco

    model = mujoco.MjModel.from_xml_string(peer_model())
    data, history, total = mujoco.MjData(model), [], 0.0
    for _ in range(TICKS):
        began = time.perf_counter()
        mujoco.mj_step(model, data, SUBSTEPS)
        total += time.perf_counter() - began
        history.append(data.flexvert_xpos.reshape(1, RESOLUTION, RESOLUTION, 3).copy())
    if data.warning.number.any():
        raise SystemExit("MuJoCo gave a warning, so its run is no fair measure.")
    return Run(1000 * total / TICKS, np.array(history))


def ours(cloths: int, threads: int) -> Run:
    history = []

    def watch(simulation: chalklab.Simulation) -> None:
        grids = simulation.state["position"].reshape(cloths, RESOLUTION, RESOLUTION, 3)
        history.append(grids.astype(float))

    values = {"preset": "drape", "resolution": RESOLUTION, "cloths": cloths, "threads": threads}
    cost, _ = timed("cloth", TICKS, watch, **values)
    return Run(cost, np.array(history))


def stack() -> dict[str, bool]:
    """Gaps are from the table to the middle of the lowest cloth, and from middle to middle."""
    scene, history = resolve("cloth").scene, []
    shape = scene.cloths, scene.resolution, scene.resolution, 3
    cost, _ = timed(
        "cloth", 240, lambda run: history.append(run.state["position"].reshape(shape)), threads=1
    )
    heights = [grid[np.hypot(grid[..., 0], grid[..., 1]) < 0.2, 2].mean() for grid in history[-1]]
    gaps, crossed = np.diff([scene.obstacle.top, *heights]), max(map(crossings, history[::-10]))
    listed = ", ".join(f"{1000 * gap:.1f}" for gap in gaps)
    print(f"{'Stack, 1 thread':22} {cost:7.2f} ms a tick  gaps {listed} mm  crossings {crossed}")
    return {
        "Stack: layers within 15 mm": scene.thickness <= gaps.min() <= gaps.max() <= 0.015,
        "Stack: no crossing triangles": not crossed,
    }


def report(name: str, run: Run, theirs: Run | None) -> tuple[float, float, int]:
    stretch, depth, crossed = quality(run.history)
    ratio = f"{theirs.cost / run.cost:5.1f}x  " if theirs else ""
    print(
        f"{name:22} {run.cost:7.2f} ms a tick  {ratio}stretch {stretch:.2%}  "
        f"inside {1000 * depth:.2f} mm  crossings {crossed}  "
        f"top {run.history[-1, ..., 2].max():.3f} m"
    )
    return stretch, depth, crossed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="judge quality alone")
    theirs = None if parser.parse_args().no_peer else peer()
    if theirs:
        report("MuJoCo, one cloth", theirs, theirs)
    targets = stack()
    for name, cloths, limit, threads, ratio in (
        ("Drape", 1, 0.05, 1, 50),
        ("Three drapes", 3, 0.06, 2, 12),
    ):
        runs = {count: ours(cloths, count) for count in (1, 2)}
        judged = [report(f"{name}, {count} thread", run, theirs) for count, run in runs.items()]
        stretch, depth, crossed = np.max(judged, axis=0)
        targets |= {
            f"{name}: stretch {limit:.0%}": stretch <= limit,
            f"{name}: no particle 1 mm inside": depth < 0.001,
            f"{name}: no crossing triangles": not crossed,
            f"{name}: the same bits on either": np.array_equal(runs[1].history, runs[2].history),
        }
        if theirs:
            fast = theirs.cost >= ratio * runs[threads].cost
            targets[f"{name}: {ratio}x on {threads} thread"] = fast
    conclude(targets)


if __name__ == "__main__":
    main()
