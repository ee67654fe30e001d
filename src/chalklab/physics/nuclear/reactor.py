"""Neutrons in a schematic, flat power reactor (College Physics 2e §32.6).

Each flies straight for a random distance, and then meets a nucleus. Fission makes fast neutrons.
The moderator slows them, unless uranium-238 catches them first, and only slow ones cause fission.
Any may leak out, and control rods swallow slow ones. The chances are chosen to teach, and are not
those of any real core.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.vectors import Array

WIDTH, HEIGHT = 2.0, 1.4
ROD_WIDTH = 0.05
ROD_PLACES = (np.arange(6) + 0.5) * WIDTH / 6
#: In m/s. A real fast neutron is thousands of times faster than a slow one.
SLOW_SPEED, FAST_SPEED = 2200.0, 5500.0
NEUTRONS_PER_FISSION = 2.42
#: Past so many neutrons the rods drop by themselves.
TRIP_LEVEL = 5000
#: What can end a neutron's flight, in the order of the columns of `Reactor.chances`.
SCATTERED, SLOWED, FISSION, CAPTURED, ROD, LEAKED = range(6)
#: A neutron's row of the state.
X, Y, HEADING, IS_SLOW, BORN = range(5)
#: How long a fission is remembered for, to be drawn.
AFTERGLOW = 1.2e-4


@dataclass(frozen=True)
class Reactor(Model):
    """Fuel and moderator evenly mixed, with rods let down from the top to a share of its height.

    `moderator` is 1 for the usual amount. With a `reflector`, no neutron leaks.
    """

    enrichment: float
    moderator: float
    rod_depth: float
    reflector: bool = False
    starting: int = 600
    seed: int = 0

    methods = ("monte-carlo",)
    event_names = ("trip", "shutdown")

    @cached_property
    def chances(self) -> Array:
        """Of each outcome in a metre of flight: rows for fast, slow, and slow within a rod."""
        light, heavy, water = self.enrichment, 1 - self.enrichment, self.moderator
        scattering = 6 + 5 * water
        captured = 7.4 * light + 0.2 * heavy + 0.2 * water
        return np.array(
            [
                [scattering, 2.2 * water, 0, 0.35 * heavy, 0],
                [scattering, 0, 44 * light, captured, 0],
                [0, 0, 0, 0, 40],
            ]
        )

    def predicted_multiplication(self) -> float:
        """With the rods out: k = ν p f P, the neutrons that one leaves for the next generation.

        p is its chance of being slowed, f that of then causing fission, and P that of not leaking.
        Diffusion gives P = 1 / (1 + L²B²) for each speed, where L² is a quarter of the mean square
        distance that it wanders. B² = (π/w)² + (π/h)² for a core that is taken to reach a further
        π/4 of a free path on each side.

        >>> core = Reactor(enrichment=0.03, moderator=1, rod_depth=0, reflector=True)
        >>> round(core.predicted_multiplication(), 2)
        1.43
        """
        k = NEUTRONS_PER_FISSION
        for chances, wanted in zip(self.chances, (SLOWED, FISSION), strict=False):
            free_path, whole_path = 1 / chances.sum(), 1 / chances[SLOWED:].sum()
            k *= chances[wanted] * whole_path
            if not self.reflector:
                reach = math.pi / 2 * free_path
                buckling = sum((math.pi / (side + reach)) ** 2 for side in (WIDTH, HEIGHT))
                k /= 1 + free_path * whole_path / 2 * buckling
        return float(k)

    def predicted_survivors(self, state: State) -> float | None:
        """With a reflector and no moderator, N = N₀ e^(-Σvt), where Σ is captures in a metre.

        None once the core has been changed, or neutrons added.
        """
        if state["counting from"] or len(state["neutrons"]) + state["fates"].sum() != self.starting:
            return None
        return self.starting * math.exp(-self.chances[0, CAPTURED] * FAST_SPEED * state["clock"])

    def start(self) -> State:
        state = {
            "neutrons": np.empty((0, 5)),
            "draws": np.zeros(()),
            "tripped": np.zeros(()),
            "fates": np.zeros(LEAKED + 1),
            # Where and when each recent fission was.
            "flashes": np.empty((0, 3)),
            # The birth time and number of children of each neutron that is yet to be counted.
            "uncounted": np.empty((0, 2)),
            # Parents and their children, among neutrons born since "counting from".
            "family": np.zeros(2),
            "counting from": np.zeros(()),
            "clock": np.zeros(()),
        }
        share = self._random(state).random((self.starting, 2))
        # A bare core settles to half a sine wave each way, and a reflected one to an even spread.
        share = share if self.reflector else np.arccos(1 - 2 * share) / math.pi
        self.add(state, share * (WIDTH, HEIGHT))
        return state

    def _random(self, state: State) -> np.random.Generator:
        """Seeded by a count in the state, so a rewind needs no generator to be restored."""
        state["draws"] += 1
        return np.random.default_rng([self.seed, int(state["draws"])])

    def add(self, state: State, places: Array) -> None:
        """Let fast neutrons go from these places."""
        born = np.full(len(places), float(state["clock"]))
        state["neutrons"] = np.vstack([state["neutrons"], _new(places, born, self._random(state))])

    def adopt(self, state: State, earlier: Model) -> None:
        if earlier != self:
            state["tripped"][...] = 0
            self._count_afresh(state)

    def _count_afresh(self, state: State) -> None:
        state["family"][:] = 0
        state["counting from"][...] = state["clock"]

    def depth(self, state: State) -> float:
        return 1.0 if state["tripped"] else self.rod_depth

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        events, end = [], step.time + step.dt
        # Short stages, so that the trip is never late.
        for stop in np.linspace(step.time, end, math.ceil(step.dt / 5e-5) + 1)[1:].tolist():
            if not len(state["neutrons"]):
                break
            self._fly(state, stop)
            self._count(state)
            name = "" if len(state["neutrons"]) else "shutdown"
            if len(state["neutrons"]) > TRIP_LEVEL and not state["tripped"]:
                name, state["tripped"][...] = "trip", 1
            if name:
                events.append(Occurrence(name, stop, copy_state(state)))
            if name == "trip":
                self._count_afresh(state)
        state["clock"][...] = end
        state["flashes"] = state["flashes"][state["flashes"][:, 2] > end - AFTERGLOW]
        return events

    def _fly(self, state: State, stop: float) -> None:
        """Woodcock's tracking: draw flights as if everywhere were as dense as a rod, and let the
        surplus collisions do nothing. No rod can then be skipped, however long the step."""
        random, thresholds = self._random(state), self.chances.cumsum(axis=1)
        densest, tips = thresholds.max(), HEIGHT * (1 - self.depth(state))
        flying, arrived = state["neutrons"].copy(), []
        clocks = np.full(len(flying), float(state["clock"]))
        while len(flying):
            slow = flying[:, IS_SLOW] > 0
            speed = np.where(slow, SLOW_SPEED, FAST_SPEED)
            density = np.where(slow, densest, thresholds[0, -1])
            next_hit = clocks + random.exponential(size=len(flying)) / (density * speed)
            hits, reached = next_hit < stop, np.minimum(next_hit, stop)
            leaked = self._move(flying, speed * (reached - clocks))
            across = np.abs(flying[:, X] % (2 * ROD_PLACES[0]) - ROD_PLACES[0])
            in_rod = slow & (across < ROD_WIDTH / 2) & (flying[:, Y] > tips)
            roll = random.random(len(flying)) * density
            outcome = (roll[:, None] >= thresholds[slow.astype(int) + in_rod]).sum(axis=1)
            outcome[~hits | (outcome > ROD)] = -1
            outcome[leaked] = LEAKED

            turned = (outcome == SCATTERED) | (outcome == SLOWED)
            flying[turned, HEADING] = random.uniform(0, math.tau, turned.sum())
            flying[outcome == SLOWED, IS_SLOW] = 1
            split, ended = outcome == FISSION, outcome >= FISSION
            # Two or three, with the right mean.
            children = split * (NEUTRONS_PER_FISSION + random.random(len(flying))).astype(int)
            state["fates"] += np.bincount(outcome[ended], minlength=LEAKED + 1)
            _append(state, "uncounted", flying[ended, BORN], children[ended])
            _append(state, "flashes", flying[split, :2], reached[split])

            arrived.append(flying[~hits & ~ended])
            born = _new(flying[:, :2].repeat(children, 0), reached.repeat(children), random)
            flying = np.vstack([flying[hits & ~ended], born])
            clocks = np.append(reached[hits & ~ended], born[:, BORN])
        state["neutrons"], state["clock"][...] = np.vstack(arrived), stop

    def _move(self, neutrons: Array, distance: Array) -> Array:
        """Returns which have left the core."""
        neutrons[:, X] += distance * np.cos(neutrons[:, HEADING])
        neutrons[:, Y] += distance * np.sin(neutrons[:, HEADING])
        leaked = np.zeros(len(neutrons), bool)
        for axis, side, turn in ((X, WIDTH, math.pi), (Y, HEIGHT, 0.0)):
            out = np.abs(neutrons[:, axis] - side / 2) > side / 2
            if self.reflector:
                neutrons[out, axis] = side - np.abs(side - np.abs(neutrons[out, axis]))
                neutrons[out, HEADING] = turn - neutrons[out, HEADING]
            else:
                leaked |= out
        return leaked

    def _count(self, state: State) -> None:
        """A neutron is counted once all that are older have ended too. Counting each as it ends
        would favour the short-lived, which are mostly those that leak."""
        born, children = state["uncounted"].T
        ready = born < state["neutrons"][:, BORN].min(initial=math.inf)
        counted = ready & (born >= state["counting from"])
        state["family"] += counted.sum(), children[counted].sum()
        state["uncounted"] = state["uncounted"][~ready]

    def multiplication(self, state: State) -> float | None:
        """Children for each parent, since the core was last changed."""
        parents, children = state["family"]
        return float(children / parents) if parents else None

    def multiplication_scatter(self, state: State) -> float:
        """Its standard error. The number of children varies by about 1.2 from parent to parent."""
        return 1.2 / float(max(state["family"][0], 1)) ** 0.5

    def position(self, state: State) -> Array:
        return state["neutrons"][:, :2]

    def velocity(self, state: State) -> Array:
        heading, slow = state["neutrons"][:, [HEADING, IS_SLOW]].T
        speed = np.where(slow, SLOW_SPEED, FAST_SPEED)
        return np.column_stack([speed * np.cos(heading), speed * np.sin(heading)])


def _new(places: Array, born: Array, random: np.random.Generator) -> Array:
    heading = random.uniform(0, math.tau, len(born))
    return np.column_stack([places, heading, np.zeros(len(born)), born])


def _append(state: State, name: str, *columns: Array) -> None:
    if len(columns[0]):
        state[name] = np.vstack([state[name], np.column_stack(columns)])
