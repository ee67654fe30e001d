"""Lets a Matplotlib plot show text in scripts that its own font lacks."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

from chalklab.render.fonts import borrowed_fonts


class AnyScriptFigure(Figure):
    """Its text falls back on the system's fonts. The user's own choice of font comes first."""

    def draw(self, renderer: RendererBase) -> None:
        for text in self.findobj(Text):
            if families := [_family(file) for file in borrowed_fonts(text.get_text())]:
                wanted = dict.fromkeys([*text.get_fontfamily(), *filter(None, families)])
                text.set_fontfamily(list(wanted))
        super().draw(renderer)


@cache
def _family(file: Path) -> str | None:
    # Matplotlib's list is as old as its first use, and the font may be newer.
    with suppress(OSError, RuntimeError):
        font_manager.fontManager.addfont(file)
        return str(font_manager.get_font(file).family_name)
    return None
