"""Whip: a rope of 100 links, with an end 100 times as heavy as a bead, is released level."""

import numpy as np
from measuring import conclude, timed

import chalklab

LINK = 0.1


def whip(method: str) -> tuple[float, float]:
    stretches = []

    def watch(simulation: chalklab.Simulation) -> None:
        links = np.linalg.norm(np.diff(simulation.state["position"], axis=0), axis=1)
        stretches.append(links.max() / LINK - 1)

    cost, _ = timed("sandbox", watch=watch, preset="whip", method=method, threads=1)
    print(f"{method:8} {cost:.2f} ms a tick  peak stretch of any link {max(stretches):.2%}")
    return cost, max(stretches)


if __name__ == "__main__":
    costs, stretches = zip(whip("impulse"), whip("verlet"), strict=True)
    conclude(
        {"stretch at most 0.5%": max(stretches) <= 0.005, "real time": max(costs) <= 1000 / 60}
    )
