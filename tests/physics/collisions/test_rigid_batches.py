"""Packing contacts into batches changes how fast they are solved, and nothing else."""

import numpy as np
import pytest

from chalklab.physics.collisions.rigid import batches, contact_solver
from chalklab.physics.collisions.rigid.layouts import pyramid
from chalklab.physics.collisions.rigid.records import BATCH, LANES
from chalklab.physics.collisions.rigid.shapes import Body, disc, rectangle
from chalklab.physics.collisions.rigid.world import RigidWorld
from chalklab.physics.model import Step

BOX, NO_ROOM = rectangle(1, 1), np.empty(0, BATCH)
WORLDS = {
    "struck pyramid": (
        *(Body(BOX, centre) for centre in pyramid(10)),
        Body(disc(0.7), (-5.8, 1), velocity=(8, 0)),
    ),
    # The plank has more contacts than there are colours, and each needs a batch of its own.
    "crowded plank": (
        Body(rectangle(110, 1), (0, 0.5)),
        *(Body(BOX, (1.5 * n - 52, 1.5), velocity=(n % 3 - 1, 0)) for n in range(70)),
    ),
}


@pytest.fixture(params=WORLDS)
def state(request):
    world = RigidWorld(WORLDS[request.param])
    state = world.start()
    for tick in range(6):
        world.advance(state, Step(tick / 60, 1 / 60, "impulse"))
    return state


def test_each_touching_pair_has_one_lane_and_no_batch_has_a_moving_body_twice(state):
    bodies, contacts = state["bodies"], state["contacts"]
    packed, _ = batches.pack(bodies, contacts, NO_ROOM)
    rows = [batch["row"][: batch["count"]] for batch in packed]
    assert np.concatenate(rows).tolist() == np.flatnonzero(contacts["points"]).tolist()
    for some in rows:
        ends = np.concatenate([contacts["first"][some], contacts["second"][some]])
        moving = ends[bodies["mass"][ends] > 0]
        assert len(set(moving)) == len(moving)


def test_boxes_side_by_side_fill_their_batches_though_they_share_the_floor():
    state = RigidWorld(tuple(Body(BOX, (2 * n, 0.5)) for n in range(2 * LANES + 1))).start()
    packed, _ = batches.pack(state["bodies"], state["contacts"], NO_ROOM)
    assert packed["count"].tolist() == [LANES, LANES, 1]


def test_a_sweep_in_batches_is_a_sweep_of_one_contact_after_another(state):
    def swept(groups):
        bodies, contacts = state["bodies"].copy(), state["contacts"].copy()
        bodies["vy"][:-1] -= np.linspace(0, 1, len(bodies) - 1)
        for group in groups:
            packed, _ = batches.pack(bodies, contacts[group], NO_ROOM)
            contact_solver.solve(bodies, packed, 1e-3, 0.6, 20.0, 0.05, False)
            batches.unpack(packed, contacts[group])
        return bodies, contacts

    together = swept([slice(None)])
    in_turn = swept(slice(row, row + 1) for row in range(len(state["contacts"])))
    for table, names in enumerate(["vx vy spin", "force_1 force_2 friction"]):
        for name in names.split():
            assert together[table][name] == pytest.approx(in_turn[table][name], rel=1e-9, abs=1e-9)
    assert (together[1]["force_1"] != state["contacts"]["force_1"]).any()
