"""The object, the lenses or mirror, and the image, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.optics.lenses.scene import Lenses


#: By whether it is a mirror, and whether it converges.
_ALONE = {
    (False, True): tr_later(
        "An object is {distance} from a converging lens of focal length {focus}."
    ),
    (False, False): tr_later(
        "An object is {distance} from a diverging lens of focal length {focus}."
    ),
    (True, True): tr_later(
        "An object is {distance} from a concave mirror of focal length {focus}."
    ),
    (True, False): tr_later(
        "An object is {distance} from a convex mirror of focal length {focus}."
    ),
}
#: By whether the image is virtual, and whether it is upright.
_IMAGES = {
    (False, False): tr_later("The image is real and inverted, and {size} times as tall."),
    (False, True): tr_later("The image is real and upright, and {size} times as tall."),
    (True, False): tr_later("The image is virtual and inverted, and {size} times as tall."),
    (True, True): tr_later("The image is virtual and upright, and {size} times as tall."),
}
#: By whether the light ends at a mirror, and whether the image is virtual.
_PLACES = {
    (False, False): tr_later("It is {distance} beyond the last lens."),
    (False, True): tr_later("It is {distance} before the last lens."),
    (True, False): tr_later("It is {distance} in front of the mirror."),
    (True, True): tr_later("It is {distance} behind the mirror."),
}


def description(scene: "Lenses", now: View) -> str:
    distance, count = spoken(scene.object_distance, "m"), len(scene.lenses)
    if count == 1:
        focus = scene.lenses[0].focal_length
        bench = tr(_ALONE[scene.mirror, focus > 0], distance=distance, focus=spoken(focus, "m"))
    elif scene.mirror:
        bench = tr_count(
            "An object is {distance} from {count} lens with a mirror behind it.",
            "An object is {distance} from {count} lenses with a mirror behind them.",
            count - 1,
            distance=distance,
        )
    else:
        bench = tr(
            "An object is {distance} from the first of {count} lenses.",
            distance=distance,
            count=count,
        )
    if not (image := scene.traced):
        return " ".join([bench, tr("The rays leave parallel, so there is no image.")])
    if (power := scene.angular_magnification(now)) is not None:
        words = tr_later("It looks upright, and {size} times as large.")
        if power < 0:
            words = tr_later("It looks inverted, and {size} times as large.")
        return " ".join([bench, tr(words, size=spoken(abs(power), ""))])
    virtual, size = image.distance < 0, spoken(abs(image.magnification), "")
    kind = tr(_IMAGES[virtual, image.magnification > 0], size=size)
    place = tr(_PLACES[scene.mirror, virtual], distance=spoken(abs(image.distance), "m"))
    return " ".join([bench, kind, place])
