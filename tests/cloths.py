"""What the tests of the cloth engine share."""

import numpy as np

from chalklab.physics.cloth.obstacle import Obstacle, stand
from chalklab.physics.cloth.weave import Weave
from chalklab.physics.model import Step
from chalklab.scenes.playgrounds.cloth.statues import STATUES

DT = 1 / 60
X, Y, Z = np.eye(3)
SMALL = Weave(1, 16, 16, 0.025, mass=0.03)


def ticks(world, count, method="xpbd", threads=1, state=None):
    state = state or world.start()
    for tick in range(count):
        world.advance(state, Step(tick * DT, DT, method, threads))
        yield state


def after(*arguments, **options):
    return list(ticks(*arguments, **options))[-1]


def sphere():
    shape = STATUES["sphere"]()
    return stand(shape.vertices, shape.triangles, 0.5, "z")[0]


def sheet(*corners):
    return Obstacle(np.array(corners, float), np.arange(len(corners)).reshape(-1, 3))


def distances(point, corners):
    """To every triangle: to its plane if the foot lies within it, or else to the nearest edge."""
    corners = corners.astype(float) - point
    edges = np.roll(corners, -1, axis=1) - corners
    share = np.clip(-np.vecdot(corners, edges) / (np.vecdot(edges, edges) + 1e-300), 0, 1)
    to_edge = np.linalg.norm(corners + share[..., None] * edges, axis=2).min(axis=1)
    sides = np.stack([edges[:, 0], -edges[:, 2]], axis=2)
    weights = np.linalg.pinv(sides) @ -corners[:, 0, :, None]
    within = (weights >= 0).all(axis=(1, 2)) & (weights.sum(axis=(1, 2)) <= 1)
    to_plane = np.linalg.norm(corners[:, 0] + (sides @ weights)[..., 0], axis=1)
    return np.where(within, np.minimum(to_plane, to_edge), to_edge)
