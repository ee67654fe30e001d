"""A window on the galaxies, a map of the universes to choose from, and their charts."""

from functools import lru_cache
from math import ceil, sqrt
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, Changes, Curve, View, action, chart, handle, standard
from chalklab.drawing.arrow_grid import many_arrows
from chalklab.drawing.canvas import Given
from chalklab.drawing.inset_graph import InsetGraph
from chalklab.physics.cosmology.friedmann import GYR, KM_S_MPC, Universe, knife_edge
from chalklab.physics.cosmology.galaxies import MEGAPARSEC, SPACING, Galaxies
from chalklab.physics.vectors import Array, Point, length
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import number, round_step, spoken

if TYPE_CHECKING:
    from chalklab.scenes.modern.expansion.scene import Expansion

#: Half the window's width and height. Home is in its middle, at the origin.
WINDOW = np.array([6.9, 4.4])
#: The densities of matter and dark energy that the map covers, and where it lies on the page.
DENSITIES, MAP = Box(0, -1, 3, 2), Box(8.1, -3.4, 13.4, 3.7)
_GRAPH = InsetGraph(MAP, DENSITIES)
#: From the left, the borders of the universes with no big bang, and of those that recollapse.
_BOUNCE, _RECOLLAPSE = knife_edge(np.linspace(0, 0.5, 20)), knife_edge(np.geomspace(1e3, 2.07, 90))

# The sky is dark in both themes, so these colours are fixed.
_NIGHT, _INK, _HOME, _AWAY, _TOWARD = "#070a14", "#dfe6f2", "#ffd75e", "#ff9377", "#6db9ff"
_TINTS = ("#a9c4ff", "#e9e4ff", "#ffe0b0")
_TURN = np.linspace(0, 2 * np.pi, 12, endpoint=False)
_WINDING = np.linspace(0.25, 1, 8)
#: A galaxy of radius 1, seen face on, as x + iy: its rim, and then its two arms.
_SPIRAL = np.concatenate([np.exp(1j * _TURN), *np.outer((1, -1), _WINDING * np.exp(5j * _WINDING))])

frame = standard.fixed_frame(Box(-6.9, -4.4, 13.4, 4.4))
#: The sky and the map are both touched, so neither can move. The sky runs off the left edge.
narrow_frame = standard.fixed_frame(Box(-2.2, -4.4, 13.4, 6.4))


def in_window(places: Array, margin: float = 0.0) -> Array:
    return np.asarray((np.abs(places) < WINDOW - margin).all(axis=-1))


def draw_galaxies(canvas: Canvas, places: Array, looks: Array) -> None:
    """`looks` are three numbers from 0 to 1 for each. They shrink on the page only in a crowd."""
    canvas.rectangle(tuple(-WINDOW), tuple(WINDOW), _NIGHT)
    size = min(0.3, 3.6 / max(len(places), 1) ** 0.5)
    seen = in_window(places, 0.7 * size)
    kinds = np.where(seen, (3 * looks[:, 0]).astype(int), -1)
    for kind, tint in enumerate(_TINTS):
        chosen = kinds == kind
        centres, (_, tilt, turn) = places[chosen], looks[chosen].T[..., None]
        if size > 0.1:
            flat = _SPIRAL.real + 1j * (0.35 + 0.6 * tilt) * _SPIRAL.imag
            # As complex numbers, which NumPy adds far more quickly than pairs.
            middles = centres[:, :1] + 1j * centres[:, 1:]
            points = flat * (size * np.exp(1j * np.pi * turn))
            # In a crowd they are too small to show detail, and too many to afford it.
            fine = size > 0.25
            rim, shares = points[:, : 12 : 2 - fine], (1, 0.65, 0.35) if fine else (1, 0.55)
            for share in shares:
                canvas.polygons(_pairs(middles + share * rim), tint, opacity=0.51 / len(shares))
            if kind < 2 and fine:  # The third kind are ellipticals.
                arms = _pairs(middles + points[:, 12:]).reshape(-1, len(_WINDING), 2)
                canvas.segments(arms[:, :-1], arms[:, 1:], tint, width=1.1, opacity=0.5)
        canvas.circles(centres, 0.15 * size, tint, at_least=1.1)


def _pairs(points: Array) -> Array:
    return points[..., None].view(float)


def draw_motion(canvas: Canvas, places: Array, arrows: Array) -> None:
    """Red for those that recede, and blue for those that approach."""
    seen = in_window(places) & in_window(places + arrows, 0.1)
    receding = np.vecdot(places, arrows) > 0
    for some, role in ((seen & receding, _AWAY), (seen & ~receding, _TOWARD)):
        many_arrows(canvas, places[some], arrows[some], role, width=1.6, opacity=0.85)


def draw_marker(canvas: Canvas, place: Array, name: str, is_home: bool) -> None:
    if in_window(place, 0.4):
        role = _HOME if is_home else _INK
        canvas.circles(place, 0.38, role, ring=2 if is_home else 1)
        middle, half = place + (0, 0.66), canvas.point * np.array([4 + 3.8 * len(name), 10])
        canvas.rectangle(tuple(middle - half), tuple(middle + half), _NIGHT, opacity=0.8)
        canvas.text(middle, name, role, side=(0, 0), size=14)


def draw_captions(canvas: Canvas, when: str, story: str, megaparsec: float) -> None:
    """`megaparsec` is the length of one on the page."""
    (right, top), span = WINDOW, round_step(1.0 / megaparsec)
    canvas.rectangle((-right, top - 0.8), (right, top), _NIGHT, opacity=0.8)
    if canvas.narrow:
        canvas.note(when)
    else:
        canvas.text((0.05 - right, top - 0.4), when, _INK, side=(1, 0), size=18)
    if canvas.narrow or _is_cramped(canvas):  # A note is wrapped to fit.
        canvas.note(story)
    else:
        canvas.rectangle((-right, -top), (right, 0.65 - top), _NIGHT, opacity=0.8)
        canvas.text((0.05 - right, 0.33 - top), story, _INK, side=(1, 0), size=14)
    bar = [(right - 0.25 - span * megaparsec, top - 0.4), (right - 0.25, top - 0.4)]
    canvas.line(bar, _INK)
    canvas.text(bar[0], Given(f"{number(span, trim=True)} Mpc"), _INK, side=(-1, 0), size=13)


def _is_cramped(canvas: Canvas) -> bool:
    return 2 * WINDOW[0] < 480 * canvas.point


def on_map(densities: Array | Point) -> Array:
    """A universe that is off the map goes on its edge."""
    return _GRAPH.place(*np.clip(densities, DENSITIES[:2], DENSITIES[2:]).T)


@lru_cache(maxsize=64)
def _spot(matter: float, dark_energy: float) -> Point:
    """One place on the map. Most are those of its labels, which never move."""
    x, y = on_map((matter, dark_energy)).tolist()
    return x, y


#: On the page, each region's border, its whole outline, and its colour.
_REGIONS = [
    (on_map(border), on_map(np.vstack([border, corners])), role)
    for border, corners, role in (
        (_BOUNCE, [(0, 2)], "series 4"),
        (_RECOLLAPSE, [(3, -1), (0, -1), (0, 0)], "heat"),
    )
]


def draw_map(canvas: Canvas, chosen: Point) -> None:
    canvas.rectangle(MAP[:2], MAP[2:], "panel")
    for border, outline, role in _REGIONS:
        canvas.polygon(outline, role, opacity=0.22)
        canvas.line(border, role, width=1.5)
    canvas.line([_spot(0, 1), _spot(2, -1)], "muted", width=1.2, dashed=True)
    canvas.circles(_spot(*chosen), 0, "accent", at_least=4.5)
    canvas.text((MAP.left - 0.7, MAP.top + 0.42), tr("Dark energy"), side=(1, 0), size=15)
    below = MAP.bottom - max(0.42, 16 * canvas.point)
    canvas.text(((MAP.left + MAP.right) / 2, below), tr("Matter"), side=(0, -1), size=15)
    for step in range(4):
        canvas.text(_spot(step, -1), Given(str(step)), "muted", side=(0, -1), size=13)
        up = number(step - 1, trim=True)
        canvas.text(_spot(0, step - 1), Given(up), "muted", side=(-1, 0), size=13)
    canvas.text(_spot(0.42, 1.86), tr("← no big bang"), "series 4", side=(1, 0), size=14)
    cramped = _is_cramped(canvas)
    regions = [
        ((1.75 if cramped else 1.9, 1.1), tr("expands for ever"), "text"),
        ((2.1 if cramped else 2.25, -0.35), tr("recollapses"), "heat"),
        ((1.15, 0.33), tr("closed"), "muted"),
        ((0.33, 0.22), tr("open"), "muted"),
        ((1.5, -0.75), tr("flat"), "muted"),
    ]
    for place, words, role in regions[: 2 if cramped else None]:
        canvas.text(_spot(*place), words, role, side=(0, 0), size=14)


def map_point(scene: "Expansion") -> Array:
    return np.array(_spot(scene.matter_density, scene.dark_energy_density))


def sky_view(scene: "Expansion", now: View) -> tuple[Array, Array, float]:
    """The galaxies in view, their places on the page, and a metre's length there."""
    a = max(scene.scale_factor(now), 1e-9)
    gap = 1.3 * min(max(a, 0.12), 4.1)  # The view zooms only when it must.
    cells = Galaxies.around(scene.home, *(ceil(half / gap + 1) for half in WINDOW))
    places = scene.galaxies.places(cells, scene.home) * gap / SPACING
    seen = in_window(places)
    return cells[seen], places[seen], gap / (a * SPACING)


def draw(scene: "Expansion", now: View, canvas: Canvas) -> None:
    cells, places, metre = scene.sky_view(now)
    draw_galaxies(canvas, places, scene.galaxies.looks(cells))
    if canvas.shows("recession") and (slope := scene.hubble_slope(now)):
        stride = ceil(sqrt(len(cells) / 130))
        some = ~((cells - scene.home) % stride).any(axis=1)
        draw_motion(canvas, places[some], places[some] * np.clip(slope * 3 * GYR, -0.4, 0.4))
    when = tr("The big crunch") if now.state["crunched"] else _date(scene.time_from_today(now))
    draw_captions(canvas, when, _story(scene.universe), metre * MEGAPARSEC)
    draw_marker(canvas, np.zeros(2), tr("You") if any(scene.home) else tr("Milky Way"), True)
    if any(scene.home):
        ours = scene.galaxies.places(np.zeros(2, int), scene.home) * scene.scale_factor(now)
        draw_marker(canvas, ours * metre, tr("Milky Way"), False)
    draw_map(canvas, (scene.matter_density, scene.dark_energy_density))


def _date(from_today: float) -> str:
    if (billions := abs(from_today) / GYR) < 0.005:
        return tr("Today")
    if from_today < 0:
        return tr("{number} billion years ago", number=number(billions, 3))
    return tr("{number} billion years from now", number=number(billions, 3))


def _story(universe: Universe) -> str:
    if universe.smallest:
        words = tr_later("No big bang, so no age: dark energy made it bounce at scale {scale:.2g}.")
        return tr(words, scale=universe.smallest)
    if universe.age is None:
        return tr("No big bang, so no age: with dark energy alone it has always been growing.")
    words = tr_later("Its big bang was {age} billion years before today, and it expands for ever.")
    if universe.largest:
        words = tr_later(
            "Its big bang was {age} billion years before today, "
            "and it turns round at scale {scale}."
        )
    return tr(words, age=number(universe.age / GYR, 3), scale=number(universe.largest or 0, 3))


@handle(at="map_point")
def mix(scene: "Expansion", x: float, y: float) -> Changes:
    """Drag the ring to change the universe"""
    densities = _GRAPH.read(*np.clip((x, y), MAP[:2], MAP[2:]))
    matter, dark_energy = (round(20 * density) / 20 for density in densities)
    return {"matter_density": matter, "dark_energy_density": dark_energy}


@action("left press")
def visit(scene: "Expansion", now: View, at: Point) -> Changes:
    """Watch from a galaxy"""
    cells, places, _ = scene.sky_view(now)
    nearest = cells[length(places - at).argmin()]
    return {"home": nearest.tolist()} if in_window(np.array(at)) else {}


@chart("Hubble plot", "Distance (Mpc)", "Speed (km/s)")
def hubble_plot(scene: "Expansion", now: View) -> list[Curve]:
    if now.state["crunched"]:
        return []
    distance, speed = scene.recession(now)
    line = np.array([0, distance.max()])
    slope = line / MEGAPARSEC, scene.hubble_constant * line / 1e3
    return [
        Curve(tr("today's slope"), *slope, "theory", "dashed"),
        Curve(tr("galaxies"), distance / MEGAPARSEC, speed / 1e3, "velocity", "dots"),
    ]


@chart("Past and future", "Time from today (Gyr)", "Scale factor")
def growth(scene: "Expansion", now: View) -> list[Curve]:
    times, sizes = scene.universe.history
    shown = [scene.time_from_today(now) / GYR], [scene.scale_factor(now)]
    return [
        Curve("", times / GYR, sizes),
        Curve(tr("today"), [0], [1], "theory", "dots"),
        Curve(tr("shown"), *shown, "sun", "dots"),
    ]


def description(scene: "Expansion", now: View) -> str:
    story = _story(scene.universe)
    if now.state["crunched"]:
        return " ".join([tr("The universe has ended in a big crunch."), story])
    home = tr("You watch from the Milky Way.")
    if any(scene.home):
        home = tr("You watch from another galaxy than the Milky Way.")
    motion = tr_later("The others recede, by {speed} km/s for each megaparsec of distance.")
    if (slope := scene.hubble_slope(now) or 0.0) < 0:
        motion = tr_later("The others approach, by {speed} km/s for each megaparsec of distance.")
    scale, speed = spoken(scene.scale_factor(now), ""), spoken(abs(slope) / KM_S_MPC, "")
    size = tr("The universe is {scale} times its size today.", scale=scale)
    return " ".join([home, tr(motion, speed=speed), size, story])
