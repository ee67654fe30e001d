"""The way in to `measurements`, whose code a browser fetches only when it is first wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from chalklab.drawing.marks import Mark
from chalklab.presenter.nodes import Node
from chalklab.runtime.frames import Frame

if TYPE_CHECKING:
    from chalklab.presenter.measurements.dialog import MeasurementsDialog
    from chalklab.presenter.scene_view import SceneView

#: The files that are taken for measurements when they are dropped on a scene.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".zip")


class MeasurementsTool:
    def __init__(self, view: "SceneView") -> None:
        self._view = view
        self.dialog: MeasurementsDialog | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.dialog and self.dialog.is_open)

    @property
    def working(self) -> bool:
        return bool(self.dialog and self.dialog.analysis.working)

    def open(self, file: Path | None = None) -> None:
        def show() -> None:
            from chalklab.presenter.measurements.dialog import MeasurementsDialog

            self.dialog = self.dialog or MeasurementsDialog(self._view)
            self.dialog.open(file)

        self._view.shell.host.with_features(show)

    def node(self, frame: Frame) -> Node | None:
        return self.dialog.node(frame) if self.dialog else None

    def marks(self, frame: Frame) -> Sequence[Mark]:
        return self.dialog.overlay.marks(frame) if self.dialog else ()

    def close(self) -> None:
        if self.dialog:
            self.dialog.analysis.clear()
