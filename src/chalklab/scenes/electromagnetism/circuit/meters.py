"""A voltmeter and a clamp ammeter, lying somewhere on a circuit (College Physics 2e §21.4).

Both are ideal: neither changes what it measures.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from chalklab.authoring import View
from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas
from chalklab.physics.circuits.bench import Reading
from chalklab.scenes.electromagnetism.circuit import instruments
from chalklab.scenes.electromagnetism.circuit.diagram import Diagram, draw_cached, inked
from chalklab.scenes.electromagnetism.circuit.labels import first_clear
from chalklab.text.numbers import value_text

Probes = tuple[Point, Point]


@lru_cache(maxsize=1)
def reading_of(now: View) -> Reading:
    """Taken once, for all the readouts of a moment."""
    return now.model.read(now.state)


def parked(x: float, y: float) -> dict[str, Any]:
    """Places for meters that are not in use: 2 wide and 2 high, from their lower left corner."""
    return {"probes": ((x + 1.7, y + 2), (x + 1.7, y + 1.2)), "clamp": (x + 0.2, y + 0.4)}


class Meters:
    def __init__(self, diagram: Diagram, probes: Probes, clamp: Point) -> None:
        self._diagram, self._probes, self._clamp = diagram, probes, clamp
        self._tips = np.array(probes)
        self._nodes = [diagram.node_at(tip) for tip in self._tips]
        self._span = diagram.span_at(np.array(clamp))
        self.probe_grips = self._tips + instruments.PROBE_GRIP
        self.clamp_grip = clamp + instruments.CLAMP_GRIP

    def voltage(self, reading: Reading) -> float | None:
        """Of the positive probe above the negative. None unless both touch the circuit."""
        first, second = self._nodes
        if first is None or second is None or not reading.currents:
            return None
        return reading.size(reading.across(first, second))

    def current(self, reading: Reading) -> float | None:
        """Counted rightward or upward."""
        if self._span is None or not reading.currents:
            return None
        return reading.size(self._diagram.current_along(self._span, reading))

    @property
    def clamp_is_upright(self) -> bool:
        """Whether the conductor that it is round runs up the page."""
        return self._span is not None and not np.ptp(self._diagram.spans[self._span, :, 0])

    def probes_held_at(self, index: int, grip: Point) -> list[list[float]]:
        tips = self._tips.copy()
        tips[index] = np.round(grip - instruments.PROBE_GRIP, 3)
        return [list(tip) for tip in tips]

    @staticmethod
    def clamp_held_at(grip: Point) -> list[float]:
        return list(np.round(grip - instruments.CLAMP_GRIP, 3))

    def draw(self, canvas: Canvas, reading: Reading) -> list[Box]:
        """Returns what they cover."""
        volts, amps = self.voltage(reading), self.current(reading)
        covered = _covered(self._diagram, self._probes, self._clamp, canvas.view, canvas.point)
        draw_cached(
            canvas, instruments.draw_voltmeter, self._probes, covered[0], _shown(volts, "V")
        )
        way = (
            None if amps is None or reading.phasors else (0, 1) if self.clamp_is_upright else (1, 0)
        )
        draw_cached(canvas, instruments.draw_clamp, self._clamp, covered[1], _shown(amps, "A"), way)
        return covered


@lru_cache(maxsize=8)
def _covered(
    diagram: Diagram, probes: Probes, clamp: Point, view: Box | None, point: float
) -> list[Box]:
    """The voltmeter's display and the ammeter's, each where it hides nothing, and then the rest."""
    tips = np.array(probes)
    held = [Box.around([tip, tip + instruments.PROBE_GRIP]) for tip in tips]
    held.append(Box.around([np.add(clamp, (-0.15, 0.15)), clamp + instruments.CLAMP_GRIP]))
    taken = [*inked(diagram, point), *held]
    volts = first_clear(instruments.voltmeter_places(point, probes), taken, view)
    leads = instruments.probe_boxes(point, probes, volts)
    amps = first_clear(instruments.clamp_places(point, clamp), [*taken, volts, *leads], view)
    return [volts, amps, *leads, *instruments.clamp_boxes(point, clamp, amps)]


def _shown(value: float | None, unit: str) -> str:
    return f"– {unit}" if value is None else value_text(value, unit, digits=3)
