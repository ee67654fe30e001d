"""The force in each part of a mechanism, and all the forces on each body."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chalklab.physics.mechanics.mechanism.balance import Balance
from chalklab.physics.mechanics.mechanism.links import Floor, Pin, Rod, Strand
from chalklab.physics.mechanics.mechanism.loads import AppliedLoad, BuoyantLoad, SpringLoad
from chalklab.physics.mechanics.mechanism.poses import Push, Vector, dot
from chalklab.physics.vectors import Array

_SYMBOLS = {
    Rod: "T",
    Strand: "T",
    Pin: "F_h",
    Floor: "N",
    SpringLoad: "F_s",
    AppliedLoad: "F",
    BuoyantLoad: "F_B",
}


class Exerted(NamedTuple):
    """One arrow of a free-body diagram (College Physics 2e §4.7)."""

    symbol: str
    #: The part that exerts it. A law such as gravity has none.
    part: int | None
    place: Vector
    force: Vector


class Readings:
    def __init__(self, now: Balance) -> None:
        self.now, self._assembly = now, now.assembly
        self._solved = list(zip(*now.equations[:2], now.answer.forces.tolist(), strict=True))

    def tension(self, part: int, end: int = 0) -> float:
        """In a rod, or at one end of a string."""
        strands = [n for n, limit in enumerate(self._assembly.limits) if limit.part == part]
        for _, (kind, number, parts), force in self._solved:
            if parts == (part,) and (kind == "joint" or number == strands[-end]):
                return force
        return 0.0

    def pin_force(self, part: int) -> list[float]:
        return [force for _, source, force in self._solved if source.parts == (part,)]

    def extension(self, part: int) -> float:
        (spring,) = (load for load in self._assembly.loads if load.part == part)
        assert isinstance(spring, SpringLoad)
        return spring.stretch(self.now.pose)[0]

    @cached_property
    def contact_forces(self) -> dict[tuple[str, frozenset[int]], float]:
        """The size of the "normal" force and of the "friction", between parts that touch."""
        sums: dict[tuple[str, frozenset[int]], complex] = defaultdict(complex)
        for row, (kind, _, parts), force in self._solved:
            if kind in ("normal", "friction"):
                push = max(row.pushes, key=lambda each: each.body)
                sums[kind, frozenset(parts)] += force * push.force
        return {key: abs(force) for key, force in sums.items()}

    def forces_on(self, body: int) -> list[Exerted]:
        """A force that is spread over a side, or that holds a pulley, is given as one."""
        now, freedoms = self.now, self._assembly.freedoms
        centre, links = now.pose.centre[body], (*self._assembly.joints, *self._assembly.limits)
        found = [
            Exerted(law.symbol, None, centre, freedoms.vector(forces[body]))
            for law, forces in zip(self._assembly.laws, now.central_forces, strict=True)
        ]
        symbols = {link.part: _SYMBOLS[type(link)] for link in (*links, *self._assembly.loads)}
        groups: dict[tuple[str, int, int], list[Push]] = defaultdict(list)
        for load, effort in zip(self._assembly.loads, now.efforts, strict=True):
            groups[symbols[load.part], load.part, 0] += [p for p in effort.pushes if p.body == body]
        for row, (kind, number, parts), force in self._solved:
            part = parts[-1] if parts[0] == body else parts[0]
            symbol = {"normal": "N", "friction": "f", "twist": ""}.get(kind, symbols.get(part, ""))
            if kind in ("normal", "friction") and number in now.mode.welds:
                symbol = "F_w"
            for index, push in enumerate(row.pushes):
                if push.body == body and symbol and dot(push.force, push.force):
                    which = index + 1000 * number if kind == "limit" else number * (kind != "joint")
                    groups[symbol, part, which].append(push._replace(force=force * push.force))
        for (symbol, part, _), pushes in groups.items():
            if total := sum(sizes := [dot(each.force, each.force) ** 0.5 for each in pushes]):
                arm = sum(size * each.arm for size, each in zip(sizes, pushes, strict=True)) / total
                found.append(
                    Exerted(symbol, part, centre + arm, sum(each.force for each in pushes))
                )
        return found

    @cached_property
    def undecided(self) -> bool:
        """Whether statics alone would allow other values of the forces that can be read."""
        answer, sources = self.now.answer, self.now.equations.sources
        if answer.rank == len(answer.held):
            return False
        # Each column is a set of forces that cancel on every body, and so could be added.
        spare = np.linalg.svd(self.now.equations.problem.jacobian[answer.held])[0][:, answer.rank :]
        sums: dict[object, Array] = defaultdict(lambda: np.zeros(spare.shape[1]))
        for row, shares in zip(answer.held, spare, strict=True):
            kind, number, parts = sources[row]
            sums[kind, parts, number * (kind in ("joint", "limit"))] += shares
        return any(np.abs(each).max() > 1e-6 for each in sums.values())
