"""A bubble chamber's photograph, and the marks that a scanner makes on it.

The film is dark in both themes, so the colours here are fixed.
"""

from functools import cache
from math import pi
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, Changes, View, action, handle, standard
from chalklab.drawing.canvas import Given
from chalklab.physics.nuclear.tracks import CHAMBER
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.modern.bubble_chamber.scene import BubbleChamber

BUBBLE, PENCIL = "#eaf3ff", "#9fe0c0"
MARKERS = ("#ffb347", "#5cc8ff")
FILM = Box.around([-CHAMBER, CHAMBER])

frame = standard.fixed_frame(FILM)


def narrow_frame(scene: "BubbleChamber", now: View) -> Box:
    """The part of the film with the marked tracks and the Vs to weigh, under room for notes."""
    heavy = [vee for vee in scene.exposure.vees.values() if vee.parent.rest_energy]
    starts = [vee.tracks[0].places[0] for vee in heavy]
    starts += [stretch.track.places[0] for stretch in scene.stretches]
    box = Box.around([*starts, *scene.ends], margin=0.07)
    half = min(max(box.right - box.left, 0.6) / 2, FILM.right)
    middle = min(max((box.left + box.right) / 2, FILM.left + half), FILM.right - half)
    return Box(middle - half, FILM.bottom - 0.02, middle + half, FILM.top + 0.08)


@cache
def _film() -> Array:
    """Grainy, and lit best in the middle."""
    y, x = np.mgrid[-1:1:110j, -1:1:250j]
    grain = np.random.default_rng(0).normal(1, 0.045, x.shape)
    glow = (0.3 + 0.7 * np.exp(-1.1 * x**2 - 0.8 * y**2)) * grain
    return np.asarray(glow[..., None] * (0.1, 0.145, 0.2), np.float32)


def draw_photograph(canvas: Canvas, bubbles: Array, right: float) -> None:
    """Its scale bar ends at `right`."""
    canvas.image(_film(), FILM)
    # Crosses etched on the window, by which the film is lined up.
    across, up = np.linspace(-0.8, 0.8, 5) * FILM.right, np.array([-0.7, 0.7]) * FILM.top
    crosses = np.array([(x, y) for y in up for x in across])
    for arm in ((0.006, 0.006), (0.006, -0.006)):
        canvas.segments(crosses - arm, crosses + arm, BUBBLE, width=1, opacity=0.45)
    canvas.circles(bubbles[::2], 0.0019, BUBBLE, at_least=1.6, opacity=0.07)
    canvas.circles(bubbles[::2], 0.0008, BUBBLE, at_least=0.75, opacity=0.85)
    canvas.circles(bubbles[1::2], 0.0005, BUBBLE, at_least=0.6, opacity=0.7)
    bar = [(right - 0.1, FILM.bottom - 0.019), (right, FILM.bottom - 0.019)]
    canvas.line(bar, "muted")
    canvas.text(bar[0], Given("10 cm"), "muted", side=(-1, 0), size=14)


def draw_template(canvas: Canvas, fitted: Array, onward: Array, role: str) -> None:
    """A circle laid over a track: bold where it was fitted, and dotted where it goes on."""
    canvas.line(fitted, role, width=5, opacity=0.4)
    inside = np.logical_and.accumulate((np.abs(onward) < FILM[2:]).all(axis=1))
    canvas.circles(onward[inside], 0, role, at_least=1, opacity=0.8)


def pencil(canvas: Canvas, at: Array, words: str, role: str = PENCIL) -> None:
    """A label above a place. It keeps to the film, on a shadow that hides the tracks behind it."""
    half = canvas.point * np.array([3 + 4 * len(words), 10])
    place = np.clip(at + (0, 20 * canvas.point), FILM[:2] + 1.6 * half, FILM[2:] - 1.6 * half)
    canvas.rectangle(tuple(place - half), tuple(place + half), "#0d141c", opacity=0.75)
    canvas.text(place, words, role, side=(0, 0), size=16)


def name_track(canvas: Canvas, places: Array, headings: Array, name: str) -> None:
    """Clear of where it starts, and before it curls up. A stub's name goes below it."""
    gone = np.hypot(*(places - places[0]).T)
    far = 0.3 if places[0, 0] == FILM.left else 0.12
    clear = np.logical_and.accumulate((np.abs(headings - headings[0]) < 0.9) & (gone < far))
    place = places[min(clear.sum() - 1, 3 * len(places) // 4)]
    pencil(canvas, place - (0, 44 * canvas.point * (gone.max() < 0.02)), name)


def draw(scene: "BubbleChamber", now: View, canvas: Canvas) -> None:
    exposure, canvas.dark = scene.exposure, True
    bubbles = np.vstack([track.bubbles for track in exposure.tracks])
    seen = narrow_frame(scene, now) if canvas.narrow else FILM
    draw_photograph(canvas, bubbles, seen.right)
    cramped = canvas.narrow or FILM.size < 600 * canvas.point
    canvas.text(
        (seen.left, FILM.bottom), Given(_caption(scene, cramped)), "muted", side=(1, -1), size=14
    )
    for which, (arc, role) in enumerate(zip(scene.arcs, MARKERS, strict=True)):
        if arc and canvas.shows("circles"):
            onward = arc.points(min(2 * pi / max(abs(arc.curvature), 1e-9), 0.6))
            draw_template(canvas, arc.points(arc.length), onward, role)
        radius = scene.track_radius(which)
        words = quantity(radius, "m", 3, "cm") if radius else "?"
        pencil(canvas, scene.ends[which], f"{'AB'[which]}: r = {words}", role)
    if canvas.shows("names"):
        for parent, _, origin, (track, _) in exposure.vees.values():
            canvas.line([origin, track.places[0]], PENCIL, width=1.2, dashed=True)
            pencil(canvas, (origin + track.places[0]) / 2, parent.symbol)
        for track in exposure.named:
            name_track(canvas, track.places, track.heading, track.particle.symbol)
    if (remark := _remark(scene)) and cramped:  # A note is wrapped to fit.
        canvas.note(remark, "warning")
    elif remark:
        canvas.text((0, FILM.top), remark, "warning")


def _caption(scene: "BubbleChamber", brief: bool) -> str:
    field = scene.magnetic_field
    if brief and field > 0:
        words = tr_later("B = {field:g} T out of the page")
    elif brief:
        words = tr_later("B = {field:g} T into the page") if field else tr_later("No field")
    elif field > 0:
        words = tr_later(
            "Liquid hydrogen, a π⁻ beam from the left, B = {field:g} T out of the page"
        )
    elif field < 0:
        words = tr_later("Liquid hydrogen, a π⁻ beam from the left, B = {field:g} T into the page")
    else:
        words = tr_later("Liquid hydrogen, a π⁻ beam from the left, B = 0")
    return tr("Photograph {number}.", number=scene.photograph) + "  " + tr(words, field=abs(field))


def _remark(scene: "BubbleChamber") -> str:
    if not scene.magnetic_field:
        return tr("With no field the tracks are straight, and tell nothing of momentum.")
    if scene.subject not in (*scene.exposure.vees, "pion") and not scene.marks:
        if scene.subject == "kaon":
            return tr("No kaon decays here. To make one, the beam must arrive with 900 MeV/c.")
        return tr("No lambda decays here. To make one, the beam must arrive with 900 MeV/c.")
    if None in scene.arcs:
        return tr("There are too few bubbles to fit a circle to. Drag the ring farther along.")
    if len(chain := scene.exposure.chain) == 3 and all(s.track in chain for s in scene.stretches):
        return tr("A π⁺ stops and makes a μ⁺, which stops and makes an e⁺. Neutrinos go unseen.")
    if not scene.vee:
        return tr("These two tracks are not one V, so they have no parent to weigh.")
    if not scene.vee.parent.rest_energy:
        return tr(
            "A photon has no mass. The pair has a little, since a nucleus took some momentum."
        )
    return ""


def ends(scene: "BubbleChamber") -> list[Array]:
    return [stretch.end for stretch in scene.stretches]


@handle(at="ends")
def mark(scene: "BubbleChamber", index: int, x: float, y: float) -> Changes:
    """Drag a ring onto a track to measure it"""
    marks = scene.ends
    marks[index] = scene.exposure.nearest(np.array([x, y])).end
    return {"marks": np.array(marks).tolist()}


@action("N", button="Next photograph")
def wind_on(scene: "BubbleChamber", now: View, at: Point) -> Changes:
    """Next photograph"""
    return {"photograph": scene.photograph + 1, "marks": None}


def linked_changes(scene: "BubbleChamber", changes: Changes) -> Changes:
    moved = changes.keys() - {"marks", "first_guess", "second_guess"}
    return {"marks": None} | changes if moved else changes


def description(scene: "BubbleChamber", now: View) -> str:
    said = [tr("Photograph {number} shows the tracks of a beam of pions.", number=scene.photograph)]
    momenta = scene.first_momentum(now), scene.second_momentum(now)
    for which, momentum in enumerate(momenta):
        if (radius := scene.track_radius(which)) and momentum:
            said.append(
                tr(
                    "Track {name} curves with a radius of {radius}, for a momentum of {momentum}.",
                    name="AB"[which],
                    radius=spoken(radius, "m", "cm"),
                    momentum=quantity(momentum, "kg*m/s", 4, "MeV/c", trim=True),
                )
            )
    if remark := _remark(scene):
        said.append(remark)
    elif (mass := scene.parent_mass(now)) is not None:
        words = tr_later("They form a V, and give its unseen parent a mass of {mass}.")
        said.append(tr(words, mass=quantity(mass, "kg", 4, "MeV/c^2", trim=True)))
    return " ".join(said)
