"""Adding balls and ropes to a ball world's state, and taking them out."""

import math

import numpy as np
from numpy.typing import ArrayLike

from chalklab.physics.collisions.balls.records import BALL, BATCH, BOUNDARY_CONTACT, LINK, STRIPE
from chalklab.physics.collisions.balls.shapes import Chain
from chalklab.physics.collisions.records import table
from chalklab.physics.model import State
from chalklab.physics.vectors import Array

_BOUNDARIES = ("wall_contacts", "rope_contacts")


def empty() -> State:
    return {
        "balls": table(BALL, 0),
        "links": table(LINK, 0),
        "batches": table(BATCH, 0),
        "stripes": table(STRIPE, 1),
        "wall_contacts": table(BOUNDARY_CONTACT, 0),
        "rope_contacts": table(BOUNDARY_CONTACT, 0),
        "skin": np.zeros(()),
        # How fast any two things may be closing, and how far since neighbours were listed.
        "closing": np.zeros(2),
        "smallest_radius": np.array(math.inf),
        # Whether the forces are those of a step that these balls took, among these things.
        "solved": np.array(False),
        "heat": np.zeros(()),
        "work": np.zeros(()),
    }


def in_order(balls: Array, x: str, y: str) -> Array:
    """Two fields as (balls, 2), in order of creation."""
    result, number = np.empty((len(balls), 2)), balls["number"]
    result[number, 0], result[number, 1] = balls[x], balls[y]
    return result


def batches_in_use(state: State) -> Array:
    return state["batches"][: state["stripes"]["end_seam"][-1]]


def add_balls(
    state: State, position: Array, velocity: ArrayLike, radius: float, mass: float, hue: ArrayLike
) -> Array:
    """Append balls, and return their rows. A hue goes once round the rainbow from 0 to 1."""
    before = len(state["balls"])
    grown = table(BALL, before + len(position))
    # Copied as plain bytes: NumPy copies records field by field, ten times slower.
    grown[:before].view(np.uint8)[:] = state["balls"].view(np.uint8)
    new = grown[before:]
    new["x"], new["y"] = position.T
    new["vx"], new["vy"] = np.asarray(velocity, float).T
    new["radius"], new["inverse_mass"], new["hue"] = radius, 1 / mass, np.mod(hue, 1) * 65535
    new["number"] = np.arange(before, len(grown))
    state["balls"] = grown
    if len(new):
        state["smallest_radius"] = np.array(min(radius, float(state["smallest_radius"])))
        state["closing"][:] = state["closing"][0] + np.hypot(new["vx"], new["vy"]).max(), math.inf
    return new


def add_rope(
    state: State, chain: Chain, beads: Array, radii: Array, mass: float, number: int
) -> None:
    first = len(state["balls"])
    new = add_balls(state, beads, (0, 0), float(radii.min()), mass, 0)
    new["rope"], new["radius"] = number, radii
    new["inverse_mass"][[0, -1]] = 0, 1 / (mass * chain.end_mass) if chain.end_mass else 0
    links = table(LINK, len(state["links"]) + chain.links)
    links[: -chain.links] = state["links"]
    added = links[-chain.links :]
    added["first"] = first + np.arange(chain.links)
    added["second"], added["length"] = added["first"] + 1, chain.length / chain.links
    state["links"] = links


def keep_only(state: State, kept: Array) -> None:
    """Drop the other balls, and their links. What remains keeps its order and its forces."""
    moved_to = np.maximum(np.cumsum(kept) - 1, 0)
    balls = state["balls"] = state["balls"][kept]
    balls["number"][np.argsort(balls["number"])] = np.arange(len(balls))
    kept_links = kept[state["links"]["first"]]
    links = state["links"] = state["links"][kept_links]
    for end in ("first", "second"):
        links[end] = moved_to[links[end]]
    batches = batches_in_use(state)
    batches["force"] *= kept[batches["first"]] & kept[batches["second"]]
    for end in ("first", "second"):
        batches[end] = moved_to[batches[end]]
    if not len(balls):
        state["stripes"], state["closing"][0] = table(STRIPE, 1), 0
    renumber_others(state, "rope_contacts", np.where(kept_links, np.cumsum(kept_links) - 1, -1))
    for name in _BOUNDARIES:
        contacts = state[name] = state[name][kept[state[name]["ball"]]]
        for end in ("ball", "first", "second"):
            contacts[end] = moved_to[contacts[end]]
    state["smallest_radius"] = np.array(balls["radius"].min(initial=math.inf))
    state["closing"][1], state["solved"][...] = math.inf, False


def renumber_others(state: State, name: str, moved_to: Array) -> None:
    """Follow obstacles or links to their new rows. Contacts go with those that have -1."""
    others = moved_to[state[name]["other"]]
    order = np.argsort(others, kind="stable")[np.count_nonzero(others < 0) :]
    state[name] = state[name][order]
    state[name]["other"] = others[order]


def move(state: State, rows: Array, places: Array) -> None:
    """Lift some balls clear of all that they touch, and put them elsewhere at the same velocity."""
    balls = state["balls"]
    balls["x"][rows], balls["y"][rows] = places.T
    left = np.ones(len(balls), bool)
    left[rows] = False
    batches = batches_in_use(state)
    batches["force"] *= left[batches["first"]] & left[batches["second"]]
    for name in _BOUNDARIES:
        state[name]["force"] *= left[state[name]["ball"]]
    state["closing"][1], state["solved"][...] = math.inf, False


def forget_boundary_forces(state: State) -> None:
    state.update({name: table(BOUNDARY_CONTACT, 0) for name in _BOUNDARIES})
