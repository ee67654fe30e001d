"""How large each part of the window is drawn."""

from typing import NamedTuple

from chalklab.drawing.camera import Rect

#: Of the window, before the desktop scales it.
FIRST_SIZE, LEAST_SIZE = (1280, 720), (800, 480)
#: Large type is this much larger than the usual, in the panel and in the picture.
_PANEL, _PICTURE = 1.25, 1.5
#: In points. In a lower picture than this, the labels of many scenes crowd each other.
_LEAST_HEIGHT = 330


class Sizes(NamedTuple):
    """Pixels to the point. The bars are for the teacher alone, so large type leaves them be."""

    bars: float = 1.0
    panel: float = 1.0
    picture: float = 1.0

    def within(self, height: float) -> float:
        """For a picture of this height: where a lesson and plots squeeze it, labels give way."""
        return min(self.picture, max(self.panel, 16 * height // _LEAST_HEIGHT / 16))


def first_place(
    wanted: tuple[int, int], work_area: Rect, frame: tuple[int, int, int, int]
) -> tuple[int, ...]:
    """The x, y, width and height of a new window: centred, with all of its frame in view.

    The frame's thickness is given at the left, top, right and bottom. Scaling never takes a window
    past nine tenths of the room, lest it look like a full screen.

    >>> first_place((1920, 1080), Rect(0, 0, 1920, 1040), frame=(0, 40, 0, 0))
    (96, 90, 1728, 900)
    """
    corner, size = [], []
    for axis in (0, 1):
        room = work_area[2 + axis] - frame[axis] - frame[2 + axis]
        size.append(min(wanted[axis], room, max(0.9 * room, FIRST_SIZE[axis])))
        corner.append(work_area[axis] + frame[axis] + (room - size[axis]) // 2)
    return tuple(int(value) for value in (*corner, *size))


def sizes_for(window: tuple[int, int], density: float, zoom: float, large_type: bool) -> Sizes:
    """
    >>> sizes_for((1280, 720), 1, 1, large_type=True)
    Sizes(bars=1.0, panel=1.25, picture=1.5)
    """
    width, height = window
    most = min(width / 1000, height / 540)
    # Text grows with a large window, since that is usually a projector.
    bars = panel = picture = min(max(density, height / 864, 1) * zoom, most)
    if large_type:
        usual = min(width / 1280, height / 720) * zoom
        panel = max(min(usual * _PANEL, most), bars)
        picture = panel * _PICTURE / _PANEL
    return Sizes(*(round(scale * 16) / 16 for scale in (bars, panel, picture)))
