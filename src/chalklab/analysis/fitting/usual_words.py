"""What data loggers and students call a quantity, and the readouts that each name may mean."""

import re
from collections.abc import Iterable

#: In lower case. An axis, before the word or after it, narrows the choice.
_READOUTS = {
    "pos|position": r"x|y|distance",
    "displacement": r"x|distance",
    "v|vel|velocity": r"velocity|vx|vy",
    "a|acc|accel|(?:linear )?acceleration": r"acceleration|ax|ay",
    "angle|angular position|θ|theta": r"(?:upper_|lower_)?angle",
    "angular (?:velocity|speed)|ω|omega": r"angular_velocity",
    "force": r"force|tension(?:_\d)?",
    "voltage|potential(?: difference)?": r"voltmeter|emf|potential|\w+_voltage|v\(.*\)",
    "current": r"current|ammeter|i\(.*\)",
    "temp|temperature": r"(?:\w+_)?temperature",
}
_TIME = re.compile(r"t|(?:elapsed |relative )?time(?: elapsed)?")
#: The socket or number of the sensor: "Position, Ch 1+2", "Potential 2".
_SENSOR = re.compile(r"(?: \d)?(?:,? ch(?:annel)? ?[\w+&: ]+)?$")
_AXES = {"x": "x", "horizontal": "x", "y": "y", "vertical": "y"}


def usual_meanings(name: str, readouts: Iterable[str]) -> list[str]:
    """
    >>> [usual_meanings(name, ["x", "y", "vy"]) for name in ("Position", "Y Position", "v_{y}")]
    [['x', 'y'], ['y'], ['vy']]
    """
    plain = " ".join(re.sub(r"[-_{}]", " ", name.lower()).split())
    words = _SENSOR.sub("", plain, count=1).replace(",", "").split()
    if _TIME.fullmatch(" ".join(words)):
        return ["time"]
    axes = [_AXES[word] for word in words if word in _AXES]
    quantity = " ".join(word for word in words if word not in _AXES) or "position" * len(axes)
    means = next((means for usual, means in _READOUTS.items() if re.fullmatch(usual, quantity)), "")
    means = means or re.escape("_".join(words))
    return [
        readout
        for readout in readouts
        if re.fullmatch(means, readout) and all(re.fullmatch(f"[va]?{x}", readout) for x in axes)
    ]
