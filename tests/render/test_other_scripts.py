"""Text in other scripts, on a system whose one font draws their letters as solid blocks."""

import io
import warnings

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

import chalklab
from chalklab.drawing.camera import Box, Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import DARK
from chalklab.drawing.orbit import camera_for
from chalklab.render import fonts, system_fonts
from chalklab.render.figures import paint_pixels, write_figure

LETTERS = "中あ한कก"
#: Large enough that labels keep their size.
SIZE = (800, 480)


def write_font(path):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 800), (900, 800), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "block"])
    font.setupCharacterMap(dict.fromkeys(map(ord, LETTERS), "block"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "block": (1000, 100)})
    font.setupHorizontalHeader(ascent=1200, descent=-400)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


@pytest.fixture(autouse=True)
def blocks(monkeypatch, tmp_path_factory):
    (folder := tmp_path_factory.getbasetemp() / "fonts").mkdir(exist_ok=True)
    (folder / "a damaged one.ttf").write_text("not a font")
    if not (folder / "blocks.ttf").exists():
        write_font(folder / "blocks.ttf")
    monkeypatch.setattr(system_fonts, "folders", lambda: [folder])
    forget()
    yield folder / "blocks.ttf"
    forget()


def forget():
    for cached in (system_fonts._installed, system_fonts.font_for, fonts.font_file, fonts.advance):
        cached.cache_clear()
    system_fonts._found.clear()
    system_fonts._misses.clear()


def solid_blocks(ink, side):
    """How many patches of ink hold a square of this side, which no ordinary letter does."""
    from scipy import ndimage

    return ndimage.label(ndimage.binary_erosion(ink, np.ones((side, side))))[1]


def test_only_what_our_fonts_lack_is_borrowed(blocks):
    assert fonts.borrowed_fonts("Zoë: ∇×E → Ω, Жук, Nguyễn") == []
    assert [fonts.font_file(letter) for letter in LETTERS] == [blocks] * 5
    assert fonts.text_width(LETTERS, 10) == pytest.approx(50)
    assert fonts.font_file("அ") == fonts.SYMBOL_FONT


@pytest.fixture
def panes():
    canvas = Canvas()
    canvas.text((0, 0), f"A {LETTERS}", size=30)
    return [(Rect(0, 0, *SIZE), canvas, camera_for(Box(-1, -1, 1, 1), SIZE))]


def test_in_a_scene(opengl, panes):
    from chalklab.render.context import Target, offscreen_context
    from chalklab.render.painter import Painter

    with offscreen_context() as context:
        picture = Painter(context).photograph(Target.offscreen(context, SIZE), panes, DARK)
    assert solid_blocks(np.array(picture.convert("L")) > 150, 22) == 5


def test_in_a_figure(panes, tmp_path):
    with warnings.catch_warnings(action="error", category=UserWarning):
        picture = paint_pixels(panes, DARK, SIZE)
        write_figure(tmp_path / "figure.pdf", panes)
    assert solid_blocks(np.array(picture.convert("L")) > 150, 22) == 5


def test_hindis_short_i_is_drawn_before_its_consonants(monkeypatch):
    from chalklab.desktop.controls import literal

    typed, drawn = ("क\u093f", "स्थ\u093fर", "गत\u093f"), ("\u093fक", "\u093fस्थर", "ग\u093fत")
    assert tuple(map(literal, typed)) == drawn
    atlas, asked = fonts.Atlas(), []
    monkeypatch.setattr(atlas, "_glyph", lambda x, *_: asked.append(x) or fonts._Glyph(*[0] * 6))
    atlas.quads("".join(typed), 15)
    assert "".join(asked) == "".join(drawn)


def test_in_a_plot():
    from matplotlib import pyplot

    figure, file = chalklab.run("projectile", until=0.1).plot("y"), io.BytesIO()
    figure.suptitle(f"A {LETTERS}", size=20)
    figure.savefig(file, format="png", dpi=72)
    pyplot.close(figure)
    assert solid_blocks(np.array(Image.open(file).convert("L")) < 100, 14) == 5


def test_in_the_panels_whether_it_is_sent_or_typed(window, monkeypatch):
    monkeypatch.setattr("chalklab.desktop.fonts._borrowed", borrowed := [])
    for show in (lambda: hand.app.shell.say(LETTERS), lambda: hand.type("search", LETTERS)):
        borrowed.clear()
        with window(size=(800, 480)) as hand:
            hand.type("search", "no such scene")
            show()
            hand.wait(frames=3)
            assert solid_blocks(np.array(hand.picture().convert("L")) > 200, 9) >= 5
