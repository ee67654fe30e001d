"""The page's painter, held to the desktop's pictures."""

import base64
import io
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from chalklab.drawing.camera import Camera, Rect
from chalklab.drawing.colours import DARK, LIGHT, NIGHT
from chalklab.drawing.marks import Discs, Fill, Glows, Label, Picture, Strokes
from chalklab.drawing.meshes import BALL, ROD, Material, Surface, placement
from chalklab.drawing.orbit import Volume, camera_for
from chalklab.presenter.mirror import Mirror
from chalklab.presenter.screen import Asset, Pane, PlacedSolid, Screen
from chalklab.presenter.wire import to_bytes

SIZE = (480, 320)
RED, GREEN, FAINT = (0.9, 0.2, 0.2, 1.0), (0.2, 0.8, 0.4, 1.0), (0.3, 0.5, 1.0, 0.5)
#: Of 255, in the worst square of 8 pixels. A thin line that was missing would make it about 20.
MOST_DIFFERENCE = 12
#: Pillow and the browser each move a glyph's edges to their own grid, by up to a third of a pixel.
MOST_IN_TEXT = 26


class Easel:
    """A page with `easel.ts` on it."""

    def __init__(self, browser, html):
        self.page, self.faults = browser.new_page(), []
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        self.page.set_content(html)

    def call(self, name, *arguments):
        address = self.page.evaluate(f"given => {name}(...given)", list(arguments))
        assert not self.faults
        return address and Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def paint(self, panes, assets=(), theme="dark", size=SIZE, ratio=1):
        return self.call("paint", packed(panes, assets), theme, size, ratio)


def packed(panes, assets):
    return base64.b64encode(to_bytes((panes, assets))).decode()


@pytest.fixture(scope="module")
def html(web_tools):
    from chalklab.web.site import supply
    from chalklab.web.site.first_screen import first_screen
    from chalklab.web.site.fonts import font_files

    esbuild = supply.npm_folder() / "node_modules" / "esbuild" / "bin" / "esbuild"
    bundled = supply.run([supply.node(), esbuild, "--bundle", Path(__file__).with_name("easel.ts")])
    assert not bundled.returncode, bundled.stderr
    fonts = {
        name: [f"data:font/woff;base64,{base64.b64encode(font).decode()}", "font/woff", len(font)]
        for name, font in font_files().items()
    }
    return f"""
        <script type="application/json" id="first-screen">{first_screen().decode()}</script>
        <script type="application/json" id="assets">{json.dumps(fonts)}</script>
        <script>{bundled.stdout}</script>"""


@pytest.fixture(scope="module")
def easel(browser, html):
    easel = Easel(browser, html)
    easel.call("loadFonts")
    yield easel
    easel.page.close()


def on_the_desktop(panes, assets=(), theme="dark", size=SIZE, ratio=1):
    from chalklab.render.context import Target, offscreen_context
    from chalklab.render.painter import Painter

    mirror, colours = Mirror(), DARK if theme == "dark" else LIGHT
    mirror.apply(Screen(panes=panes, assets=assets))
    with offscreen_context() as context:
        painter = Painter(context)
        painter.solids.can_tessellate = False
        target = Target.offscreen(context, tuple(round(length * ratio) for length in size))
        target.framebuffer.clear(*colours.colour("background"))
        for pane in panes:
            look = NIGHT if pane.dark else colours
            place, space = pane.place.scaled(ratio), mirror.space(pane)
            painter.paint_marks(target, place, pane.marks, pane.camera, look, space)
        return target.capture()


def difference(one, other):
    """The mean over the worst square of 8 pixels, in its worst channel."""
    assert one.size == other.size
    apart = np.abs(np.array(one.convert("RGB"), int) - np.array(other.convert("RGB")))
    return np.array(Image.fromarray(apart.astype(np.uint8)).reduce(8)).max()


def assert_as_on_the_desktop(easel, panes, *rest):
    unlabelled = tuple(
        pane._replace(marks=tuple(mark for mark in pane.marks if not isinstance(mark, Label)))
        for pane in panes
    )
    for shown, most in ((unlabelled, MOST_DIFFERENCE), (panes, MOST_IN_TEXT)):
        assert difference(easel.paint(shown, *rest), on_the_desktop(shown, *rest)) <= most


def flat(*marks):
    return (Pane(Rect(0, 0, *SIZE), Camera(0, 0, 1, SIZE), marks),)


def every_mark():
    random = np.random.default_rng(1)
    turn = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    star = np.stack([np.cos(turn), np.sin(turn)], axis=1) * np.tile([60, 22], 5)[:, None]
    square = np.array([(0, 0), (14, 0), (14, 14), (0, 14)])
    path = np.array([(10, 300), (100.5, 250), (200, 310), (470, 270)], np.float32)
    pixels = random.integers(0, 256, (3, 5, 4), np.uint8)
    crowd = random.uniform(-5, 110, (300, 2))
    rays = np.array([(250.0, 20), (250, 60)]), np.array([(470.0, 70), (470, 30)])
    return (
        Discs(crowd, random.uniform(1, 5, 300), random.random((300, 4), np.float32)),
        Discs(np.array([(170, 60), (170, 60)]), np.array([15, 50]), GREEN, ring=3),
        Fill(star + (70, 190), FAINT),
        Fill(star[::-1] + (110, 190), RED),
        Fill(np.array([square + (200 + 20 * n, 130) for n in range(3)]), GREEN),
        Glows(*rays, 6, np.array([(1, 0.2, 0), (0, 0.6, 1)]), np.array([(2, 14), (9, -9)])),
        Picture(np.array([(280.0, 176), (368, 120)]), pixels, True),
        # Its cells meet between pixels, since a tie at a pixel's centre may go either way.
        Picture(np.array([(384.0, 168), (464, 120)]), pixels, False),
        Strokes(path[:-1], path[1:], 3, GREEN, dashed=True),
        Strokes(path[:-1] - 12, path[1:] - 12, 7, FAINT),
        Label((200.5, 200), "v_x = −3 m/s², ω_max → ∞, snake_case", 14, RED),
        Label((200, 222), "Δp ≤ ħ/2", 24, GREEN),
    )


def lit_things():
    random = np.random.default_rng(2)
    squares = np.kron(random.integers(60, 256, (4, 8, 3)), np.ones((8, 8, 1))).astype(np.uint8)
    waves = np.sin(np.arange(64) * np.pi / 4)
    bumps = (127 + 127 * np.outer(waves, waves)).astype(np.uint8)
    normals = np.dstack([bumps // 2 + 64, bumps.T[::-1] // 2 + 64, np.full_like(bumps, 230)])
    corners = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1.0)])
    faces = np.array([(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
    things = [
        (BALL, Material(colour=(1, 1, 1), texture=squares, bump_map=bumps), [(-1.6, 0, 1)]),
        (BALL, Material("#e08040", normal_map=normals, gloss=1), [(0.6, 0.6, 1)]),
        (ROD, Material("velocity", sheen=1), [(-1, 3, 0), (-3, 2, 0.5)]),
        (Surface(corners, faces, colours=corners, closed=True), Material("body"), [(1.5, -1.5, 0)]),
    ]
    assets = [
        Asset(2 * n + m, part) for n, thing in enumerate(things) for m, part in enumerate(thing[:2])
    ]
    solids = tuple(
        PlacedSolid(2 * n, 2 * n + 1, np.array([placement(at) for at in places]), None)
        for n, (*_, places) in enumerate(things)
    )
    camera = camera_for(Volume((0.2, 0.3, 0.8), 2.6), SIZE)
    row = np.linspace((40, 150), (440, 170), 12)
    depths = camera.depth(np.linspace(0.85, 1.1, 12))
    marks = (
        Strokes(row[:1], row[-1:], 5, RED, depth=depths[None, [0, -1]]),
        Discs(row + 12, 12.0, GREEN, depth=depths),
    )
    return (Pane(Rect(0, 0, *SIZE), camera, marks, False, solids, 0.0, True),), tuple(assets)


@pytest.mark.parametrize(
    ("scene", "theme"),
    [("pendulum", "light"), ("charges", "dark"), ("refraction", "light"), ("gyroscope", "dark")],
)
def test_a_scene_looks_as_on_the_desktop(easel, opengl, drive, scene, theme):
    with drive(scene, theme=theme) as hand:
        hand.wait(0.25)
        assets = tuple(Asset(*entry) for entry in hand.mirror._assets.items())
        shown = hand.mirror.panes, assets, theme, (904, 432)
    assert_as_on_the_desktop(easel, *shown)


@pytest.mark.parametrize("ratio", [1.25, 2])
def test_every_kind_of_mark_looks_as_on_the_desktop(easel, opengl, ratio):
    (pane,) = flat(*every_mark())
    panes = pane, pane._replace(place=Rect(0, 324, 240, 160), dark=True)
    shown = panes, (), "light", (480, 484), ratio
    assert_as_on_the_desktop(easel, *shown)


def test_the_comparison_would_miss_no_mark_and_no_label_out_of_place(easel):
    marks = every_mark()
    whole = easel.paint(flat(*marks))
    for index in range(len(marks)):
        lacking = easel.paint(flat(*marks[:index], *marks[index + 1 :]))
        assert difference(whole, lacking) > MOST_IN_TEXT
    (x, y), *rest = marks[-1]
    assert (
        difference(whole, easel.paint(flat(*marks[:-1], Label((x, y + 1), *rest)))) > MOST_IN_TEXT
    )


@pytest.mark.parametrize("elevation", [0.4, -0.3], ids=["above", "below the floor"])
def test_solids_look_as_on_the_desktop(easel, opengl, elevation):
    (pane,), assets = lit_things()
    turned = pane.camera.orbited(0, 160 * (elevation - pane.camera.elevation))
    shown = (pane._replace(camera=turned),), assets, "light"
    assert difference(easel.paint(*shown), on_the_desktop(*shown)) <= MOST_DIFFERENCE


def test_assets_are_kept_just_while_a_pane_uses_them(easel):
    panes, assets = lit_things()
    first = easel.paint(panes, assets)
    assert difference(easel.paint(panes), first) == 0
    bare = easel.paint([panes[0]._replace(solids=())])
    assert difference(easel.paint(panes), bare) == 0 < difference(bare, first)


def test_bad_marks_leave_the_rest_to_be_painted(easel):
    nowhere, none = np.array([(math.nan, 5), (math.inf, 5)]), np.empty((0, 2))
    bad = (
        Discs(nowhere, 50.0, RED),
        Discs(None, 50.0, RED),
        Discs(none, 1.0, RED),
        Strokes(nowhere, np.ones((2, 2)), 9, RED, dashed=True),
        Strokes(np.ones((2, 2)), none, 9, RED),
        Fill(np.vstack([nowhere, (0, 0), (300, 300)]), RED),
        Fill(none, RED),
        Picture(np.array([(0.0, 99), (99, 0)]), np.empty((0, 0, 4), np.uint8), True),
        Label((math.nan, 0), "lost", 14, RED),
        Label((0, 0), "vast", 1e9, RED),
    )
    marks = every_mark()
    mixed = easel.paint(flat(*bad, *marks[:6], *bad, *marks[6:]))
    assert difference(mixed, easel.paint(flat(*marks))) == 0


def test_text_is_whole_after_its_texture_has_filled(easel):
    def alphabet(size):
        return flat(Label((0, 0), "WMQ@&%abcdefghijklmnopqrstuvwxyz"[::-1], size, RED))

    first = easel.paint(alphabet(200))
    for size in range(201, 209):
        last = easel.paint(alphabet(size))
        assert 0.9 < np.array(last).std(axis=(0, 1))[0] / np.array(first).std(axis=(0, 1))[0] < 1.1
    assert difference(easel.paint(alphabet(200)), first) == 0


def test_a_new_frame_makes_no_new_webgl_objects(easel):
    panes, assets = lit_things()
    panes += (flat(*every_mark())[0]._replace(place=Rect(0, 0, 240, 160)),)
    easel.paint(panes, assets)
    before = easel.page.evaluate("objectsMade")
    easel.paint(panes, assets[::2])  # The surfaces are new, as a cloth's is.
    assert easel.page.evaluate("objectsMade") == before > 0


def test_it_paints_again_by_itself_when_a_lost_context_is_restored(easel):
    panes, assets = lit_things()
    panes += (flat(*every_mark())[0]._replace(place=Rect(0, 0, 240, 160), dark=True),)
    expected = easel.paint(panes, assets)
    easel.paint(panes[:1])
    easel.call("lose")
    easel.page.evaluate("given => painter.take(...unpacked(given))", packed(panes, ()))
    easel.page.evaluate("size => painter.paint('dark', size, 1)", SIZE)
    assert difference(easel.call("restore"), expected) == 0


def test_labels_are_painted_again_when_the_fonts_come(easel, browser, html):
    panes, early = flat(*every_mark()[-2:]), Easel(browser, html)
    expected = easel.paint(panes)
    assert difference(early.paint(panes), expected) > 0
    assert difference(early.call("loadFonts"), expected) == 0
    early.page.close()


def test_photographs_match_the_stage_and_never_take_its_context(easel):
    panes = flat(*every_mark())
    expected = easel.paint(panes, ratio=2)
    picture = easel.call("photograph", packed(panes, ()), "dark", 2)
    assert picture.format == "PNG" and difference(picture, expected) == 0
    for _ in range(17):  # A page that holds more than 16 contexts loses its oldest.
        easel.call("photograph", packed(flat(), ()), "dark", 0.1)
    assert difference(easel.paint(panes, ratio=2), expected) == 0
