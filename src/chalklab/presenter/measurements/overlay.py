"""Measurements over the simulation: as points on the scene's plots, and on its stage."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from chalklab.analysis.fitting.data import Observations
from chalklab.analysis.fitting.offsets import SUFFIX, TIME_OFFSET
from chalklab.analysis.fitting.task import Outcome
from chalklab.authoring.scene import Plot
from chalklab.drawing.camera import Camera
from chalklab.drawing.colours import NIGHT, Theme
from chalklab.drawing.marks import Discs, Mark
from chalklab.physics.vectors import Array
from chalklab.presenter.nodes import Kept
from chalklab.runtime.frames import Frame

if TYPE_CHECKING:
    from chalklab.presenter.scene_view import SceneView

_MOST_MARKS = 400


class Overlay:
    def __init__(self, view: "SceneView") -> None:
        self._view = view
        self._shown: Kept[None] = Kept()
        self._places = np.empty((0, 2))
        self._marks: Kept[list[Mark]] = Kept()

    def show(self, data: Observations | None, fitted: Outcome | None, frame: Frame) -> None:
        def place(*_given: object) -> None:
            columns = _columns(data, fitted.values if fitted else {}) if data else {}
            is_new = columns.keys() != self._view.graphs.measured.keys()
            self._view.graphs.measured, self._places = columns, _places(data, columns)
            if is_new:
                self._choose_plots(columns, frame)

        self._shown.get(place, data, fitted)

    def _choose_plots(self, columns: Mapping[str, Array], frame: Frame) -> None:
        """Each readout gets a plot while there are any to spare, the Simple view's first."""
        chosen, simple = self._view.graphs.chosen, self._view.simple
        names = [name for name in columns if name in frame.scene.all_readouts]
        if "time" in columns:
            wanted = [Plot(name) for name in names]
        else:
            wanted = [Plot(name, names[0]) for name in names[1:]]
        places = sorted(range(len(chosen)), key=lambda n: not (simple and n == simple.plot))
        showing = [n for n in places if getattr(chosen[n], "y", "") in names]
        showing = [n for n in showing if getattr(chosen[n], "x", "") in columns]
        if simple and places[:1] != showing[:1]:
            showing = []
        wanted = [plot for plot in wanted if all(chosen[n][0] != plot.y for n in showing)]
        for n, plot in zip([n for n in places if n not in showing], wanted, strict=False):
            chosen[n] = plot

    def marks(self, frame: Frame) -> Sequence[Mark]:
        camera, theme = self._view.viewport.camera, self._view.shell.theme
        if len(self._places) and isinstance(camera, Camera) and frame.scene.to_scale == "xy":
            theme = NIGHT if frame.canvases[0].dark else theme
            return self._marks.get(_rings, self._places, camera, theme)
        return ()


def _columns(data: Observations, fitted: Mapping[str, float]) -> dict[str, Array]:
    """From the scene's own zeros. Rows with different settings are not of one run, so have none."""
    if any(setting != data.settings[0] for setting in data.settings):
        return {}
    columns = {
        item.name: column - fitted.get(item.name + SUFFIX, 0.0)
        for item, column in zip(data.measured, data.values.T, strict=True)
    }
    if data.times is not None:
        columns["time"] = data.times - fitted.get(TIME_OFFSET, 0.0)
    return columns


def _places(data: Observations | None, columns: Mapping[str, Array]) -> Array:
    """Of x and y, or of a part's: x(cart) and y(cart)."""
    lengths = {item.name for item in data.measured if item.unit == "m"} if data else set()
    pairs = [
        np.column_stack([columns[name], columns["y" + name[1:]]])
        for name in columns
        if name.partition("(")[0] == "x" and {name, "y" + name[1:]} <= lengths
    ]
    places = np.concatenate([np.empty((0, 2)), *pairs])
    places = places[np.isfinite(places).all(axis=1)]
    return places[:: len(places) // _MOST_MARKS + 1]


def _rings(places: Array, camera: Camera, theme: Theme) -> list[Mark]:
    centres = camera.to_screen(places)
    return [Discs(centres, 4.0, theme.colour("text"), 1.5)]
