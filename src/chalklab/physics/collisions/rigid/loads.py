"""The forces that rigid bodies' contacts and joints are carrying (College Physics 2e §9.2)."""

import numpy as np

from chalklab.physics.model import State
from chalklab.physics.vectors import Array


def upward_force(state: State) -> float:
    """Of everything fixed, on everything that moves."""
    contacts, rows, fixed = state["contacts"], state["joint_rows"], state["bodies"]["mass"] == 0
    normal = contacts["force_1"] + contacts["force_2"]
    lift = normal * contacts["ny"] + contacts["friction"] * contacts["nx"]
    total = lift @ (1.0 * fixed[contacts["first"]] - fixed[contacts["second"]])
    held = rows["force"] * rows["ny"]
    return float(total + held @ (1.0 * fixed[rows["first"]] - fixed[rows["second"]]))


def carry_forces(old: State, new: State, sources: Array) -> None:
    """Keep the load on each contact that outlasts an edit, or a stack would sag for a moment.

    `sources` gives the old row of each new body, or -1 if it has none.
    """
    before = old["contacts"]
    pairs = zip(before["first"].tolist(), before["second"].tolist(), strict=True)
    row_of = {pair: row for row, pair in enumerate(pairs)}
    contacts = new["contacts"]
    ends = sources[contacts["first"]].tolist(), sources[contacts["second"]].tolist()
    rows = np.array([row_of.get(pair, -1) for pair in zip(*ends, strict=True)], np.int64)
    for name in ("force_1", "force_2", "friction"):
        contacts[name][rows >= 0] = before[name][rows[rows >= 0]]
