"""Words in a Matplotlib plot, shown as they were typed.

Left alone, it typesets what lies between dollar signs, and hides a label that starts with "_".
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: For any text of Matplotlib's. A user's own style may have turned LaTeX on.
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}


def drawable(words: str) -> str:
    """A file's name can hold bytes that are no letters, and a font refuses those."""
    return "".join("\ufffd" if "\ud800" <= letter <= "\udfff" else letter for letter in words)


def add_legend(axis: "Axes", artists: Sequence[Any], **options: Any) -> None:
    """Each is named by its label."""
    legend = axis.legend(artists, ["-"] * len(artists), **options)
    for text, artist in zip(legend.get_texts(), artists, strict=True):
        text.set(text=drawable(artist.get_label()), **AS_TYPED)
    legend.get_title().set(**AS_TYPED)
