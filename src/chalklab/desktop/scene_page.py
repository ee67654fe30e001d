"""Lays out a scene's page: the stage, with bars, plots and the panel round it."""

from typing import NamedTuple

from chalklab.desktop import boards, inputs, layout
from chalklab.desktop.sizes import Sizes
from chalklab.desktop.style import apply, look, px, scaled
from chalklab.desktop.widgets import Widgets
from chalklab.drawing.camera import Point, Rect
from chalklab.drawing.colours import NIGHT
from chalklab.presenter.widgets import Choice, Group, KeyHelp, Stage, Widget
from chalklab.render.context import Target
from chalklab.render.painter import Painter


class Places(NamedTuple):
    """In pixels. The stage is drawn at `scale` pixels to the point."""

    top: Rect
    board: Rect
    stage: Rect
    keys: Rect
    plots: Rect
    panel: Rect
    bottom: Rect
    scale: float

    @property
    def stage_size(self) -> Point:
        return self.stage.width / self.scale, self.stage.height / self.scale


class ScenePage:
    def __init__(self, painter: Painter, widgets: Widgets) -> None:
        self._painter, self._widgets, self._mirror = painter, widgets, widgets.mirror
        #: In points, as it was last drawn.
        self._keys_height = 20.0

    def places(
        self, parts: dict[str, Group], page: list[Widget], size: Point, sizes: Sizes
    ) -> Places:
        width, height = size
        bar, left = round(40 * sizes.bars), width - round(376 * sizes.panel)
        board = Rect(0, bar * ("top bar" in parts), width, height)
        top = bar + boards.height(self._mirror, parts, board)
        plots = round(min(0.25 * height, 230 * sizes.panel)) * ("plots" in parts)
        floor = height - bar * ("bottom bar" in parts)
        keys = px(self._keys_height + 8) * any(isinstance(each, KeyHelp) for each in page)
        stage = Rect(0, top, left, floor - plots - keys - top)
        return Places(
            Rect(0, 0, width, bar),
            board,
            stage,
            Rect(0, floor - plots - keys, left, keys),
            Rect(0, floor - plots, left, plots),
            Rect(left, top, width - left, floor - top),
            Rect(0, floor, width, bar),
            sizes.within(stage.height),
        )

    def show(
        self,
        target: Target,
        parts: dict[str, Group],
        page: list[Widget],
        places: Places,
        sizes: Sizes,
    ) -> None:
        widgets, children = self._widgets, self._mirror.children
        boards.show(widgets, parts, places.board)
        apply(look.theme, places.scale)  # What is not scaled below takes this.
        if "top bar" in parts:
            with scaled(sizes.bars), layout.region("top", places.top):
                # In a narrow window, or in large type, icons stand for the words.
                wordy = layout.room() >= px(1200)
                widgets.bar(children(parts["top bar"]), places.top.width - px(12), wordy)
            if "panel" not in parts:
                below = places.board._replace(y=places.stage.y)
                with layout.region("waiting", below, role="background"):
                    pass
        for widget in page:
            if isinstance(widget, Stage):
                self._stage(target, widget, places)
            elif isinstance(widget, KeyHelp):
                with layout.region("keys", places.keys, (12, 6)):
                    self._keys_height = layout.key_help(widget.entries) / look.scale
        boxes = [each for each in page if isinstance(each, Group) and each.style == "floating"]
        for floating in boxes:
            with layout.floating(floating.id, places.stage, first=len(boxes) == 1):
                widgets.column(children(floating), wrap=False)
        with scaled(sizes.panel):
            if "plots" in parts:
                self._plots(parts["plots"], places.plots)
            if "panel" in parts:
                with layout.region("panel", places.panel, (12, 0), scroll=True):
                    widgets.column(children(parts["panel"]))
        if "bottom bar" in parts:
            with scaled(sizes.bars), layout.region("transport", places.bottom):
                widgets.bar(children(parts["bottom bar"]), places.bottom.width - px(12))

    def _stage(self, target: Target, stage: Stage, places: Places) -> None:
        zoom, (left, top) = target.size[0] / places.top.width, places.stage[:2]
        for pane in self._mirror.panes:
            x, y, width, height = pane.place.scaled(places.scale)
            pixels = Rect(left + x, top + y, width, height).scaled(zoom)
            theme, space = NIGHT if pane.dark else look.theme, self._mirror.space(pane)
            self._painter.paint_marks(target, pixels, pane.marks, pane.camera, theme, space)
        if stage.grabbable:
            inputs.show_hand()

    def _plots(self, plots: Group, area: Rect) -> None:
        for holder, rect in zip(
            self._mirror.children(plots), area.columns(len(plots.children)), strict=True
        ):
            assert isinstance(holder, Group)
            with layout.region(holder.id, rect, (8, 5)):
                parts = self._mirror.children(holder)
                with layout.font(14):
                    width = min(px(160), (layout.room() - px(104)) / 2)
                    for index, widget in enumerate(parts[:-1]):
                        if index:
                            layout.beside()
                        self._widgets.draw(widget, width if isinstance(widget, Choice) else 0)
                self._widgets.column(parts[-1:])
