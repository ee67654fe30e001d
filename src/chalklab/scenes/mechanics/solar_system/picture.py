"""Planets on their orbits, and crowds of stars, in 3D."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Canvas, View, Volume
from chalklab.authoring.bases.gravitating import FEW, describe_bodies
from chalklab.drawing import props
from chalklab.drawing.colours import series_role
from chalklab.physics.vectors import Array, length
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.solar_system.scene import SolarSystem

#: By a body's `name`, which is data, and is translated only as it is shown.
_ROLES = {
    tr_later("Sun"): "sun",
    tr_later("Mercury"): "muted",
    tr_later("Venus"): "series 2",
    tr_later("Earth"): "accent",
    tr_later("Mars"): "series 1",
    tr_later("Jupiter"): "warning",
    tr_later("Saturn"): "series 2",
    tr_later("Uranus"): "series 3",
    tr_later("Neptune"): "second body",
    tr_later("Comet"): "series 4",
}


def frame(scene: "SolarSystem", now: View) -> Volume:
    # Orbits are flat and the pane is wide, so a smaller ball than theirs will hold them.
    return Volume(tuple(now.model.centre(now.position)), 0.71 * scene.extent, elevation=27)


def narrow_frame(scene: "SolarSystem", now: View) -> Volume:
    """From higher up, to fill the height, and facing the side where Jupiter and Saturn start."""
    whole = frame(scene, now)
    if not scene.bodies:
        return whole
    return whole._replace(radius=scene.extent, azimuth=-125, elevation=36)


def draw(scene: "SolarSystem", now: View, canvas: Canvas) -> None:
    if len(now.position) > FEW or not scene.bodies:
        _draw_stars(canvas, now.position, now.velocity, scene.extent / 200)
    else:
        _draw_planets(scene, now, canvas)
    if (pace := scene.timing.pace) != 1:
        props.pace_note(canvas, pace)


def _draw_planets(scene: "SolarSystem", now: View, canvas: Canvas) -> None:
    """Bodies round the heaviest one, with the paths of those that orbit it."""
    cluster, position, mass = scene.cluster, now.position, scene.cluster.mass
    ellipses = cluster.ellipses(position, now.velocity) if canvas.shows("ellipses") else {}
    star, sizes = position[mass.argmax()], 4 + 7 * (mass / mass.max()) ** 0.15
    clear = (length(position - star) > 48 * canvas.point).tolist()
    for index, (body, place) in enumerate(zip(scene.bodies, position, strict=True)):
        name, role = tr(body.name), _ROLES.get(body.name, series_role(index + 2))
        if index in ellipses:
            path = ellipses[index]
            canvas.line(path, role, width=1.3, closed=True, opacity=0.6)
            # Stems down to the level of the star show the tilt.
            feet = path[::3].copy()
            feet[:, 2] = star[2]
            canvas.segments(path[::3], feet, role, width=1, opacity=0.25)
        canvas.circles(place, 0, role, at_least=sizes[index])
        if canvas.shows("names") and clear[index]:
            canvas.text(place, name, role, size=13)
        if index == cluster.planet:
            unnamed = tr("Following body {number}", number=index + 1)
            canvas.note(tr("Following {name}", name=name) if name else unnamed, role, swatch=True)
    if scene.starts is not None and scene.tip is not None:
        canvas.line([scene.starts[cluster.planet], scene.tip], "velocity", width=1.5)


def _draw_stars(canvas: Canvas, position: Array, velocity: Array, radius: float) -> None:
    speed = np.linalg.norm(velocity, axis=1)
    heat = np.minimum(speed / (2 * speed.mean() or 1), 1)
    canvas.circles(position, radius, hue=0.55 + 0.55 * heat, at_least=1.2)
    words = tr_count(
        "{count:,} body, from blue (slow) to orange (fast)",
        "{count:,} bodies, from blue (slow) to orange (fast)",
        len(position),
    )
    canvas.note(words, "muted")


def description(scene: "SolarSystem", now: View) -> str:
    if not scene.bodies:
        radius = spoken(scene.half_mass_radius(now), "m")
        words = tr_later("They are a cloud of stars, with half of its mass within {radius}.")
        return describe_bodies(scene, now, tr(words, radius=radius))
    index = scene.cluster.planet
    name = tr(scene.bodies[index].name) or tr("body {number}", number=index + 1)
    return describe_bodies(scene, now, tr("The one that is followed is {name}.", name=name))
