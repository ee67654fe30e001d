"""What is different in a notebook. IPython is never imported unless it is already running us."""

import base64
import io
import sys
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def in_notebook() -> bool:
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    return hasattr(get_shell(), "kernel")


def new_figure(**options: Any) -> "Figure":
    """A pyplot figure that a notebook shows once, whether or not it is the cell's last value."""
    from matplotlib import pyplot

    from chalklab.render.plot_fonts import AnyScriptFigure

    figure = pyplot.figure(FigureClass=AnyScriptFigure, **options)
    if in_notebook() and "inline" in pyplot.get_backend():
        vars(figure)["_ipython_display_"] = partial(_display, figure)
    return figure


def _display(figure: "Figure") -> None:
    from matplotlib import pyplot

    del vars(figure)["_ipython_display_"]
    pyplot.close(figure)  # Or it would be shown again as the cell ends.
    sys.modules["IPython.display"].display(figure)


def text(words: str) -> str:
    """Words as HTML. Between two bare dollar signs, a notebook would typeset mathematics."""
    return escape(words).replace("$", "<span>$</span>")


def image_tag(data: bytes, kind: str, about: str, width: int) -> str:
    """The picture is in the page itself, so it is saved with the notebook."""
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img src="{source}" alt="{escape(about)}" width="{width}" style="max-width:100%">'


def figure_tag(figure: "Figure", about: str) -> str:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=140, facecolor="white")
    return image_tag(file.getvalue(), "png", about, round(90 * figure.get_figwidth()))
