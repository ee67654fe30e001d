"""Bodies that move under one another's gravity alone (College Physics 2e §6.5, §6.6)."""

import math
from functools import cached_property

import numpy as np

from chalklab.errors import BlowUpError, InputError, OutOfReachError
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.mechanics.world import World
from chalklab.physics.model import Occurrence, State, Step
from chalklab.physics.numerics.curves import Slopes
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.integrators import Adaptive, Integrator, Phase
from chalklab.physics.numerics.spans import Course
from chalklab.physics.vectors import Array, cross, dot, length, perpendicular, unit
from chalklab.text.messages import tr, tr_later

#: Only so many of the heaviest bodies are searched for what a body orbits, or is about to hit.
_HEAVIEST = 32
_MOST_SWEEP_ROWS = 1500
#: From this many bodies on, NumPy is too slow for real time, and the sum over pairs is compiled.
CROWD = 80
#: Steps in a tick times pairs of bodies: past this, an adaptive tick would take many seconds.
_MOST_EFFORT = 3e8


def star_cloud(count: int, gravity: NewtonianGravity, seed: int = 0) -> Particles:
    """Equal stars, 1 kg in all, in a Gaussian ball with a deviation of 1 m along each axis.

    Such a ball has PE = -G M² / 2√π σ. The stars mill about and circle the z axis with half of the
    kinetic energy that would hold it up (2 KE = -PE), so it falls in before it settles.
    """
    position, milling = np.random.default_rng(seed).normal(size=(2, count, 3))
    velocity = milling + np.cross((0, 0, 1), position)
    position, velocity = position - position.mean(axis=0), velocity - velocity.mean(axis=0)
    mean_square = gravity.gravitational_constant / (4 * math.sqrt(math.pi))
    velocity *= math.sqrt(mean_square / dot(velocity, velocity).mean())
    return Particles(position, velocity, 1 / count)


class Cluster(World):
    """Point masses and their mutual gravity, in any number of dimensions.

    The state keeps the latest sum over pairs: the "field" and "potential" with the bodies
    "summed_at" some places. A tick begins where the last one ended, and gravity does not depend on
    velocity, so Verlet needs one new sum a tick, and the energy needs none.
    """

    def __init__(self, bodies: Particles, gravity: NewtonianGravity) -> None:
        super().__init__(bodies, [gravity])
        self.bodies, self.gravity = bodies, gravity
        self.compiled = len(self.mass) >= CROWD and bodies.position.shape[1] <= 3
        self.heaviest = np.argsort(-self.mass, kind="stable")[:_HEAVIEST]
        #: G (m₁ + m₂), for each body with each of the heaviest.
        self._strengths = gravity.gravitational_constant * np.add.outer(
            self.mass, self.mass[self.heaviest]
        )
        taken: dict[tuple[float, ...], int] = {}
        for index, place in enumerate(bodies.position.tolist()):
            if (other := taken.setdefault(tuple(place), index)) != index:
                words = tr_later(
                    "Bodies {first} and {second} start at the same position. Two bodies "
                    "cannot be on one spot, so move one of them."
                )
                raise InputError(tr(words, first=other + 1, second=index + 1))

    def integrator(self, method: str) -> Integrator:
        if method != "adaptive" or not self.compiled:
            return super().integrator(method)
        patient = Adaptive()
        patient.most_steps = int(np.clip(_MOST_EFFORT / len(self.mass) ** 2, 20, 5000))
        return patient

    def start(self) -> State:
        state = super().start()
        return state | self._sum(state, state["coordinates"])

    def _sum(self, state: State, position: Array) -> State:
        """The entries of the state that hold the sum over pairs, for bodies at these places."""
        if "summed_at" in state and state["summed_at"].tobytes() == position.tobytes():
            return {name: state[name] for name in ("summed_at", "field", "potential")}
        threads = int(state.get("threads", 1)) or None
        field, potential = self.gravity.pull(position, self.mass, self.compiled, threads)
        return {"summed_at": position.copy(), "field": field, "potential": np.array(potential)}

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        state.update(self._sum(state, q))
        return state["field"], np.zeros(2)

    def is_smooth(self, course: Course) -> bool:
        """A crowd's sums are too dear to make sixteen of them within one frame."""
        return not self.compiled

    def slopes(self, state: State) -> Slopes:
        shape, count, no_power = state["coordinates"].shape, state["coordinates"].size, (0.0, 0.0)

        def slopes(time: float, row: Array) -> Array:
            field = self.gravity.accelerations(row[:count].reshape(shape), self.mass)
            return np.concatenate((row[count : 2 * count], field, no_power), axis=None)

        return slopes

    def acceleration(self, state: State, time: float) -> Array:
        return self._sum(state, state["coordinates"])["field"].copy()

    def forces(self, state: State, time: float) -> dict[str, Array]:
        return {self.gravity.symbol: self.mass[:, None] * self.acceleration(state, time)}

    def potential_energy(self, state: State) -> float:
        return float(self._sum(state, state["coordinates"])["potential"])

    def between(self, earlier: State, later: State, fraction: float) -> State:
        """The sum is blended too, so that a picture costs no pass over the pairs."""
        state = super().between(earlier, later, fraction)
        if earlier["field"].shape == later["field"].shape:
            for name in ("field", "potential"):
                state[name] = np.array(earlier[name] + (later[name] - earlier[name]) * fraction)
            state["summed_at"] = state["coordinates"]
        return state

    def momentum(self, state: State) -> Array:
        """p = Σ m v (§8.1). Where the terms cancel, what rounding leaves of them is no momentum."""
        total, speeds = super().momentum(state), length(self.velocity(state))
        return np.where(np.abs(total) > 1e-12 * (self.mass @ speeds), total, 0.0)

    def angular_momentum(self, state: State) -> Array:
        """L = Σ m r × v, about the origin (§10.5), summed in the order that the start's is."""
        return self.mass @ cross(self.position(state), self.velocity(state))

    @cached_property
    def starting_angular_momentum(self) -> Array:
        return self.mass @ cross(self.bodies.position, self.bodies.velocity)

    def half_mass_radius(self, position: Array) -> float:
        """That of the smallest ball round the centre of mass that holds half of the mass."""
        distance = length(position - self.centre(position))
        order = np.argsort(distance)
        within = np.cumsum(self.mass[order])
        return float(distance[order[np.searchsorted(within, within[-1] / 2)]])

    def centre(self, vectors: Array) -> Array:
        """The mean by mass: of positions the centre of mass, and of velocities its velocity."""
        return self.mass @ vectors / self.mass.sum()

    @cached_property
    def radius(self) -> float:
        """How far the bodies start from their centre of mass. A lone one gets a 2π s orbit's."""
        if len(self.mass) == 1:
            orbit = np.cbrt(self.gravity.gravitational_constant * self.mass[0])
            # Or as far as it goes in a second: a tiny radius would make for a tiny tick.
            return float(max(orbit, length(self.bodies.velocity[0]))) or 1.0
        return float(length(self.bodies.position - self.centre(self.bodies.position)).max())

    @cached_property
    def typical_speed(self) -> float:
        """That of a circular orbit at `radius`, unless the bodies are far too fast to orbit."""
        circular = math.sqrt(self.gravity.gravitational_constant * self.mass.sum() / self.radius)
        return max(circular, float(length(self.bodies.velocity).max()) / 3) or 1.0

    @cached_property
    def time_scales(self) -> Array:
        """Roughly, each body's period round whichever heavier one turns it fastest.

        That is Kepler's third law, with the semi-major axis from v² = G M (2/r - 1/a). For a body
        that is too fast to be held, it is the time to cover 2π r.
        """
        offset, velocity = self._relative(self.bodies.position, self.bodies.velocity)
        distance = np.hypot(length(offset), self.gravity.softening)
        with np.errstate(all="ignore"):
            inverse_axis = 2 / distance - dot(velocity, velocity) / self._strengths
            axis = 1 / np.maximum(inverse_axis, 1 / (3 * distance))
            held = np.sqrt(axis**3 / self._strengths)
            times = 2 * math.pi * np.where(inverse_axis > 0, held, distance / length(velocity))
        rank = np.argsort(np.argsort(-self.mass, kind="stable"))
        shortest = times.min(axis=1, where=rank[self.heaviest] < rank[:, None], initial=math.inf)
        shortest = shortest[np.isfinite(shortest)]
        alone = 2 * math.pi * self.radius / self.typical_speed
        return shortest if shortest.size else np.array([alone])

    def _relative(self, position: Array, velocity: Array) -> tuple[Array, Array]:
        """Each body as seen from each of the heaviest: (bodies, heaviest, dimensions)."""
        heavy = self.heaviest
        return position[:, None] - position[heavy], velocity[:, None] - velocity[heavy]

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        # Integrators hand `rates` nothing but the state, so for this tick it carries the threads.
        working = state | {"threads": np.array(step.threads or 0)}
        happened = self._advance_unless_colliding(working, step)
        working |= self._sum(working, working["coordinates"])
        for each in (working, *(event.state for event in happened)):
            del each["threads"]
        state.update(working)
        return happened

    def _advance_unless_colliding(self, state: State, step: Step) -> list[Occurrence]:
        if self.gravity.softening or not self.gravity.gravitational_constant:
            return super().advance(state, step)
        fall, head_on = self._falls(state, step.dt)
        # A fixed step would leap the collision, or be flung back by it, so it stops sooner.
        doomed = head_on & (fall >= (1 - 1e-9 if step.method == "adaptive" else 0.4))
        if doomed.any():
            raise self._collision(fall * doomed)
        try:
            return super().advance(state, step)
        except BlowUpError:
            if fall.max() > 0.3:
                raise self._collision(fall) from None
            raise

    def _falls(self, state: State, dt: float) -> tuple[Array, Array]:
        """The least share of its gap that each pair closes in `dt`, and which are in line."""
        offset, velocity = self._relative(state["coordinates"], state["rates"])
        distance, direction = length(offset), unit(offset)
        distance[distance == 0] = math.inf
        closing = -dot(velocity, direction)
        sideways = length(velocity + closing[..., None] * direction)
        fall = (closing * dt + 0.5 * self._strengths * (dt / distance) ** 2) / distance
        return fall, sideways <= 1e-9 * np.abs(closing)

    def _collision(self, fall: Array) -> BlowUpError:
        body, partner = np.unravel_index(fall.argmax(), fall.shape)
        first, second = sorted((int(body) + 1, int(self.heaviest[partner]) + 1))
        words = tr_later(
            "bodies {first} and {second} collide, and the pull between point masses grows without "
            "limit. Add some softening to let them pass"
        )
        return OutOfReachError(tr(words, first=first, second=second))


class PlanetarySystem(Cluster):
    """A cluster that follows one `planet` round the heaviest body, its `star`.

    The planet is chosen by its `number` among the other bodies, from 1. The event "lap" comes
    whenever it is back in the direction in which it began.
    """

    def __init__(self, bodies: Particles, gravity: NewtonianGravity, number: int = 1) -> None:
        super().__init__(bodies, gravity)
        self.star = int(self.heaviest[0])
        self.planet = min(number - (number <= self.star), len(self.mass) - 1)
        self._first_arm = self.arm(bodies.position)
        self._ahead = _ahead(self._first_arm, self.arm(bodies.velocity))
        self.events = [Event("lap", self._short_of_start, when=self._on_starting_side)]

    def arm(self, vectors: Array) -> Array:
        """The planet's position or velocity, as seen from the star."""
        return vectors[self.planet] - vectors[self.star]

    def _short_of_start(self, now: Phase, state: State) -> float:
        return float(dot(self._first_arm - self.arm(now.position), self._ahead))

    def _on_starting_side(self, now: Phase, state: State) -> bool:
        return bool(dot(self.arm(now.position), self._first_arm) > 0)

    @cached_property
    def is_two_body(self) -> bool:
        """Whether Kepler's laws hold: no softening, and any other bodies too light to matter."""
        others = np.delete(self.mass, [self.star, self.planet]).sum()
        alone = others <= 1e-9 * self.mass[self.star]
        return bool(alone and self.planet != self.star and not self.gravity.softening)

    @cached_property
    def kepler_period(self) -> float | None:
        """T² = 4π² a³ / G (M + m) for the planet as it starts, or None if it does not orbit."""
        strength, velocity = self._strengths[self.planet, 0], self.arm(self.bodies.velocity)
        if not (strength and self._ahead.any()):
            return None
        inverse_axis = 2 / length(self._first_arm) - dot(velocity, velocity) / strength
        return 2 * math.pi / math.sqrt(strength * inverse_axis**3) if inverse_axis > 0 else None

    @cached_property
    def disturbance(self) -> float:
        """Roughly, the share of the pull on the planet that is not the star's G M m / r².

        A body farther out pulls star and planet almost alike: what is left falls off as its cube.
        """
        distance = length(self.bodies.position - self.bodies.position[self.star])
        own = distance[self.planet]
        if not own:
            return math.inf
        shares = self.mass / self.mass[self.star] * (own / np.maximum(distance, own)) ** 3
        others = np.delete(shares, [self.star, self.planet]).sum()
        return float(others + 1.5 * (self.gravity.softening / own) ** 2)

    def ellipses(self, position: Array, velocity: Array, points: int = 180) -> dict[int, Array]:
        """The path that each of the heaviest bodies would take from here, with the star alone.

        A conic is r = p / (1 + e · r̂), with p = h² / G M and e its eccentricity vector. Left out
        are paths that do not close, and pairs with too little of the mass for a fair guess.
        """
        if not self.gravity.gravitational_constant:
            return {}
        bodies = self.heaviest[1:]
        r, v = position[bodies] - position[self.star], velocity[bodies] - velocity[self.star]
        pair = self.mass[bodies, None] + self.mass[self.star]
        eccentricity = (_dot(v, v) * r - _dot(r, v) * v) / self._strengths[bodies, :1] - unit(r)
        e = length(eccentricity)[:, None]
        fair = ((e < 0.99) & (pair > 0.8 * self.mass.sum()))[:, 0]
        bodies, r, v, pair, eccentricity, e = (
            a[fair] for a in (bodies, r, v, pair, eccentricity, e)
        )

        axis = (length(r)[:, None] + _dot(eccentricity, r)) / (1 - e * e)
        near, ahead, outward = unit(np.where(e > 1e-9, eccentricity, r)), _ahead(r, v), unit(r)
        across = _dot(near, outward) * ahead - _dot(near, ahead) * outward
        # The points go along the last axis, since NumPy is slow to work along a short one.
        turn = np.arange(points) * (2 * math.pi / points)
        x, y = np.cos(turn) - e, np.sqrt(1 - e * e) * np.sin(turn)
        shape = x[:, None] * near[..., None] + y[:, None] * across[..., None]
        share = self.mass[bodies, None] / pair  # Both go round their centre of mass.
        focus, size = position[self.star] + share * r, (1 - share) * axis
        paths = focus[..., None] + size[..., None] * shape
        return dict(zip(bodies.tolist(), paths.swapaxes(1, 2).copy(), strict=True))


def _dot(a: Array, b: Array) -> Array:
    """Row by row, as a column that can scale other rows."""
    return dot(a, b)[:, None]


def _ahead(arm: Array, velocity: Array) -> Array:
    """The direction across an arm in which it is turning, or zero if it is not."""
    if arm.shape[-1] == 2:
        return np.sign(cross(arm, velocity))[..., None] * perpendicular(unit(arm))
    return unit(cross(cross(arm, velocity), arm))


class PlanarCluster(PlanetarySystem):
    """One in the plane. `state["sweep"]` has the planet's latest (time, x, y) from the star."""

    traces = ("sweep",)

    def start(self) -> State:
        return super().start() | {"sweep": np.array([[0.0, *self._first_arm]])}

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        happened = super().advance(state, step)
        row = (step.time + step.dt, *self.arm(state["coordinates"]))
        state["sweep"] = np.vstack([state["sweep"][-_MOST_SWEEP_ROWS:], row])
        return happened

    def area_rate(self, position: Array, velocity: Array) -> float:
        """How fast the line from star to planet sweeps out area, anticlockwise: ½ r × v."""
        return float(cross(self.arm(position), self.arm(velocity))) / 2

    def sectors(self, state: State, span: float, count: int) -> dict[int, tuple[Array, float]]:
        """The latest sectors that were each swept in the time `span`, by number.

        Each is its outline from the star, and the area of that outline. The last is still growing.
        """
        time, x, y = state["sweep"].T
        latest, found = int(time[-1] / span), {}
        for number in range(max(latest - count + 1, math.ceil(time[0] / span)), latest + 1):
            begin, end = number * span, min((number + 1) * span, time[-1])
            moments = np.r_[begin, time[(time > begin) & (time < end)], end]
            rim = np.stack([np.interp(moments, time, x), np.interp(moments, time, y)], axis=1)
            found[number] = np.vstack([(0, 0), rim]), abs(cross(rim[:-1], rim[1:]).sum()) / 2
        return found

    def expected_paths(self) -> Array:
        """Points on the starting `ellipses`, and the star's answering ones, cut if very long."""
        position, paths = self.bodies.position, [self.bodies.position]
        for body, ellipse in self.ellipses(position, self.bodies.velocity, 48).items():
            ratio = self.mass[body] / self.mass[self.star]
            centre = (position[self.star] + ratio * position[body]) / (1 + ratio)
            reach = np.minimum(length(ellipse - centre), 8 * length(position[body] - centre))
            arms = reach[:, None] * unit(ellipse - centre)
            paths += [centre + arms, centre - ratio * arms]
        return np.concatenate(paths)

    def circular_velocity(self, state: State, place: Array) -> Array:
        """To circle, anticlockwise, whichever body's tide is strongest at a place: v² = G M / r."""
        offset = place - state["coordinates"]
        distance = np.hypot(length(offset), self.gravity.softening)
        host = np.argmin(distance**3 / self.mass)
        spin = math.sqrt(
            self.gravity.gravitational_constant * self.mass[host] / distance[host] ** 3
        )
        return state["rates"][host] + spin * perpendicular(offset[host])
