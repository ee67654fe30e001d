"""Checking the numbers that a user hands to the library."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError, quoted
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr


def finite(name: str, value: object) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise InputError(
            tr("{name} must be a finite number, not {value}.", name=name, value=quoted(value))
        )
    return float(value)


def not_negative(name: str, value: object) -> float:
    if (number := finite(name, value)) < 0:
        raise InputError(tr("{name} must be 0 or more, not {value:g}.", name=name, value=number))
    return number


def positive(name: str, value: object) -> float:
    if (number := finite(name, value)) <= 0:
        raise InputError(tr("{name} must be above 0, not {value:g}.", name=name, value=number))
    return number


def vector(name: str, value: ArrayLike, axes: int | None = None) -> Array:
    """With no count of `axes`, it may have one, two or three."""
    try:
        numbers = np.array(value, float)
    except (TypeError, ValueError):
        numbers = np.array(math.nan)
    if numbers.shape in ([(axes,)] if axes else [(1,), (2,), (3,)]) and np.isfinite(numbers).all():
        return numbers
    if axes:
        problem = tr(
            "{name} must be {count} finite numbers, not {value}.",
            name=name,
            count=axes,
            value=quoted(value),
        )
    else:
        problem = tr(
            "{name} must have a finite number for each axis, not {value}.",
            name=name,
            value=quoted(value),
        )
    raise InputError(problem)
