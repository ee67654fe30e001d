"""Fourier's series for a uniform body, and the grids and moments at which it is compared."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import View, check
from chalklab.physics.thermal.conduction import fourier_series
from chalklab.physics.vectors import Array

if TYPE_CHECKING:
    from chalklab.scenes.thermal.conduction.scene import Conduction

SERIES = r"T = T_{steady} + \sum b_n \sin\frac{n\pi x}{L}\, e^{-n^2\pi^2\alpha t/L^2}"
#: The error goes as the square of a cell's length, so a bound belongs to one grid.
FINE_ROD = {"dimensions": 1, "cells": 600}


def exact_profile(scene: "Conduction", now: View, along: Array) -> tuple[Array, Array] | None:
    if not now.time or now.state["edited"] or scene.paints.max() >= 0:
        return None
    age = now.time / scene.soak_time
    left, right = now.model.ends
    return fourier_series(along, age, left, right, scene.initial_temperature)


@check("mid_temperature", SERIES, at=10.0, when=FINE_ROD, tolerance=1e-5)
def fourier_temperature(scene: "Conduction", now: View) -> float | None:
    """In a uniform body, each sine wave in the profile dies away at its own rate."""
    series = exact_profile(scene, now, np.array([0.5]))
    return series[0][0] if series else None


@check("mid_temperature", SERIES, at=10.0, when={"dimensions": 2}, tolerance=4e-4)
def plate_temperature(scene: "Conduction", now: View) -> float | None:
    """An unpainted plate warms as a rod does, though its grid is coarser."""
    return fourier_temperature(scene, now)


@check("heat_flux", r"q = -k\,\partial T / \partial x", at=10.0, when=FINE_ROD, tolerance=2e-4)
def fourier_flux(scene: "Conduction", now: View) -> float | None:
    """The slope of the Fourier series at the right end gives the flux there, unless it is next to
    nothing, or the heat has soaked through only a few cells.
    """
    series = exact_profile(scene, now, np.array([1.0]))
    if not series or now.time < scene.timing.dt:
        return None
    left, right = now.model.ends
    slope, fading = series[1][0], series[1][0] - (right - left)
    # A share of a small difference between two large terms says nothing about either.
    if abs(slope) < max(abs(fading) / 2, 1e-4 * np.ptp(now.model.span)):
        return None
    return -scene.conductivity * slope / scene.length
