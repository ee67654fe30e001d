"""The desktop's fonts, cut down for the page, and the table by which the worker measures them."""

import io
import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from chalklab.drawing.lettering import is_sign
from chalklab.render.fonts import SYMBOL_FONT, TEXT_FONT, advance, own_font
from chalklab.web.site import supply
from chalklab.web.site.cache import PACKAGE
from chalklab.web.worker.measure import TABLE

#: What a scene is likely to show. The system's own fonts supply whatever else is typed.
_LIKELY = (
    "0020-007e 00a0-017f 0218-021b"  # Latin
    " 0300-030c 0384-03ce 03d1 03d5 03f5"  # Accents, and Greek
    " 1d62-1d65 2070-209c 2c7c"  # Superscripts and subscripts
    " 2009-2027 202f-2033 20ac 20d7 2103 210f 2113 2126 212b 2153-215e"  # Punctuation, units
    " 2190-2199 21ba-21bb 21cc 21d0-21d4"  # Arrows
    " 2202-2248 2260-226b 2295-2299 22a5 22c5 27e8-27e9"  # Mathematics
    " 25a0-25a1 25b2-25c0 25cb 25cf 2605 2609 266d-266f 2713 2717"  # Shapes
)

#: What an equation is likely to have besides. Its letters are set in the mathematical italics.
_MATHEMATICS = (
    "0020-007e 00ac-00b7 00d7 02c6-02dc 0300-030c 0332 0391-03c9 03d5 03f5 2016 2026 2032-2033"
    " 203e 20d7 210e-2113 2130 2190-2194 21d2 2202-222e 223c-2248 2260-226b 22a5 22c5 22ef"
    " 239b-23ae 23b7 27e8-27e9 1d434-1d467 1d6e2-1d71b"
)


def equation_font() -> bytes:
    """Phones have no font that can stretch a root or a bracket, which MathML needs."""
    package = supply.npm_folder() / "node_modules" / "@fontsource" / "stix-two-math"
    font = package / "files" / "stix-two-math-latin-400-normal.woff"
    return _cut_down(font, _spanned(_MATHEMATICS), ["dtls"], keeps_mathematics=True)


@cache
def font_files() -> dict[str, bytes]:
    """Each character is in just the font that the desktop sets it in, if that one has it."""
    wanted = _wanted()
    text = {letter for letter in wanted & _characters(TEXT_FONT) if not is_sign(letter)}
    return {
        "fonts/regular.woff": _cut_down(TEXT_FONT, text),
        "fonts/bold.woff": _cut_down(TEXT_FONT.with_name("Roboto-Bold.ttf"), text),
        "fonts/signs.woff": _cut_down(SYMBOL_FONT, wanted - text),
    }


@cache
def worker_files() -> dict[str, bytes]:
    letters: dict[float, str] = defaultdict(str)
    for font in (TEXT_FONT, SYMBOL_FONT):
        for letter in sorted(_characters(font)):
            if own_font(letter) == font:
                letters[advance(letter)] += letter
    table = json.dumps(sorted(letters.items()), ensure_ascii=False, separators=(",", ":"))
    return {f"chalklab/web/worker/{TABLE}": table.encode()}


def font_licences() -> dict[str, str]:
    """The text of each, by the font's name."""
    return {
        "Roboto": TEXT_FONT.with_name("LICENSE.txt").read_text(encoding="utf-8"),
        "DejaVu Sans": SYMBOL_FONT.with_name("LICENSE_DEJAVU").read_text(encoding="utf-8"),
    }


def _spanned(spans: str) -> set[str]:
    ends = [(span.partition("-")[0], span.rpartition("-")[2]) for span in spans.split()]
    return {chr(code) for first, last in ends for code in range(int(first, 16), int(last, 16) + 1)}


def _wanted() -> set[str]:
    """The likely characters, and all that are in our source."""
    wanted = _spanned(_LIKELY)
    for file in PACKAGE.rglob("*.py"):
        wanted.update(file.read_text(encoding="utf-8"))
    return wanted


@cache
def _characters(font: Path) -> frozenset[str]:
    with TTFont(font, lazy=True) as opened:
        return frozenset(map(chr, opened.getBestCmap()))


def _cut_down(
    font: Path,
    characters: set[str],
    features: Sequence[str] = ("kern", "mark", "tnum"),
    keeps_mathematics: bool = False,
) -> bytes:
    """The same bytes each time, so that a browser can keep them from one build to the next."""
    options = subset.Options(hinting=False, layout_features=list(features))
    options.drop_tables += ["FFTM"] if keeps_mathematics else ["FFTM", "MATH"]
    cutter, written = subset.Subsetter(options), io.BytesIO()
    cutter.populate(unicodes=map(ord, characters))
    with TTFont(font, lazy=True, recalcTimestamp=False, recalcBBoxes=False) as opened:
        cutter.subset(opened)
        opened.flavor = "woff"
        opened.save(written)
    return written.getvalue()
