import pytest

import chalklab
from chalklab.authoring.params import plain_data
from chalklab.formats.runs import Command
from chalklab.opening import resolve
from chalklab.runtime.session import Session

BOX = {"bodies": [{"position": (0, 0.5)}, {"position": (5, 3), "fixed": True}], "joints": []}


def test_the_pyramid_starts_as_its_benchmark_says():
    position = chalklab.start("stacking", preset="pyramid", rows=50).state["position"]
    assert position.shape == (1275, 2)
    assert position[[0, 1, 50, -1]].tolist() == [[-24.5, 0.5], [-23.5, 0.5], [-24, 1.5], [0, 49.5]]


def test_every_domino_falls_and_the_overhang_stands():
    assert (chalklab.run("stacking", preset="dominoes", until=6).state["angle"] < -60).all()
    assert abs(chalklab.run("stacking", preset="overhang", until=6).state["angle"]).max() < 0.5


def test_shapes_are_drawn_pinned_and_removed(drive):
    with drive("stacking", **BOX) as hand:
        hand.drag((2, 1), (3, 1.5))
        assert hand.scene.bodies[2].size == pytest.approx((1, 0.5), abs=0.03)
        for corner in ((1, 2), (2, 2), (1.5, 3), (1, 2)):
            hand.click(corner, "right")
        assert len(hand.scene.bodies[3].corners) == 3
        hand.move((1.5, 2.7))
        hand.key("P")
        hand.wait(1)
        assert hand.runner.view().position[1:, 1] == pytest.approx((0.25, 2.33), abs=0.03)
        hand.key("Backspace")
        assert len(hand.scene.bodies) == 3 and not hand.scene.joints and not hand.message


def test_a_body_is_dragged_and_hung_from_a_rod(drive):
    with drive("stacking", **BOX) as hand:
        hand.move((0, 0.8))
        hand.button(True)
        hand.move((3, 2))
        hand.wait(1)
        grip = hand.runner.model.pose(hand.runner.state, 0).apply((0, 0.3))
        assert grip == pytest.approx((3, 2), abs=0.1)
        assert hand.readouts["work"] > 100
    with drive("stacking", tool="rod", **BOX) as hand:
        hand.drag((2, 3), (0, 0.8))
        assert hand.scene.joints[0].end == pytest.approx((0, 0.8), abs=0.03)


def test_what_cannot_be_built_is_explained(drive):
    with drive("stacking", **BOX) as hand:
        hand.drag((1.5, 1.5), (0, 0.5))
        assert "would overlap" in hand.message
        for corner in ((1, 1), (3, 1), (2, 1.5), (2, 3), (1, 1)):
            hand.click(corner, "right")
        assert "concave" in hand.message
        hand.move((5, 3))
        hand.key("P")
        assert "holds nothing" in hand.message
        assert len(hand.scene.bodies) == 2 and not hand.scene.joints


def test_the_weight_is_offered_as_theory_only_once_all_is_still(drive):
    def theory():
        return next(v.theory for v in hand.player.frame.verdicts if v.check.name == "weight")

    with drive("stacking", bodies=[{"position": (0, 1), "size": (1, 1)}], joints=[]) as hand:
        hand.wait(0.25)
        assert theory() is None
        hand.wait(2)
        assert theory() == pytest.approx(98.1)
        hand.key("Space")
        hand.drag((2, 2), (3, 3))
        assert len(hand.scene.bodies) == 2 and theory() is None
        assert hand.readouts["support_force"] == pytest.approx(98.1, rel=1e-3)


def test_the_supporting_force_is_the_weight_straight_after_an_edit():
    stack = [{"position": (0, 0.5 + row), "size": (1, 1)} for row in range(3)]
    session = Session(resolve("stacking", {"bodies": stack, "joints": []}))
    assert session.runner.readouts()["support_force"] == pytest.approx(3 * 98.1, rel=1e-3)
    for _ in range(60):
        session.step()
    in_the_air = {"position": (3, 4), "size": (1, 1)}
    for changes, weight in [
        ({"bodies": [*stack, in_the_air]}, 3 * 98.1),
        ({"bodies": stack[:2]}, 2 * 98.1),
        ({"gravity": 2}, 2 * 20),
    ]:
        session.send(Command(0, changes=changes))
        assert session.runner.readouts()["support_force"] == pytest.approx(weight, rel=1e-3)


@pytest.mark.parametrize("preset", [None, "chain"])
def test_the_ledger_holds_when_joints_are_jerked(preset):
    run = chalklab.run("stacking", preset=preset, restitution=1, slope=45, until=6)
    assert abs(run.series["energy_error"]).max() < 1e-3 * run.final["heat"]


@pytest.mark.parametrize("at", [(3.6, 4.2), (1.65, 4.2)])
def test_the_chain_can_be_pinned_while_it_is_straight(drive, at):
    with drive("stacking", preset="chain") as hand:
        hand.move(at)
        hand.key("P")
        hand.wait(1)
        assert len(hand.scene.joints) == 13 and hand.runner.failure is None
        assert hand.runner.time > 0.9
        assert hand.runner.view().position[:5, 1] == pytest.approx(4.2, abs=0.1)


def test_an_edit_that_would_tear_a_joint_is_refused():
    bob, rod = {"position": (2, 4), "radius": 0.2}, {"start": (0, 4), "end": (2, 4)}
    session = Session(resolve("stacking", {"bodies": [bob], "joints": [rod]}))
    for _ in range(40):
        session.step()
    # The rod takes hold of this box in place of the wall, and they fall together.
    session.send(Command(0, changes={"bodies": [bob, {"position": (0, 4), "size": (0.3, 0.3)}]}))
    for _ in range(20):
        session.step()
    with pytest.raises(chalklab.InputError, match="tear"):
        session.send(Command(0, changes={"bodies": [bob]}))


def test_energy_from_nowhere_is_reported(drive):
    """Boxes that start a little inside one another are lifted as they part."""
    squeezed = [{"position": (0, 0.5 + 0.98 * n)} for n in range(20)]
    with pytest.warns(UserWarning, match="from nowhere") as caught:
        chalklab.run("stacking", bodies=squeezed, joints=[], until=1)
    assert len(caught) == 1
    with pytest.warns(UserWarning), drive("stacking", bodies=squeezed, joints=[]) as hand:
        hand.wait(1)
        assert "from nowhere" in hand.scene._description(hand.runner.view())


def test_a_tiny_scene_fills_the_picture():
    def height(side):
        tower = [{"position": (0, side * (n + 0.5)), "size": (side, side)} for n in range(20)]
        _, bottom, _, top = resolve("stacking", {"bodies": tower, "joints": []}).model.extent
        return top - bottom

    assert height(0.002) == pytest.approx(height(0.2) / 100)


def test_an_edit_leaves_fallen_dominoes_leaning_on_one_another():
    session = Session(resolve("stacking", preset="dominoes"))
    for _ in range(360):
        session.step()
    weight, bodies = session.runner.readouts()["support_force"], session.runner.scene.bodies
    before = session.runner.view().position.copy()
    fixed = {"position": (-20, 9), "fixed": True}
    session.send(Command(0, changes={"bodies": [*plain_data(bodies), fixed]}))
    assert session.runner.readouts()["support_force"] == pytest.approx(weight, rel=1e-3)
    for _ in range(10):
        session.step()
    assert session.runner.view().position == pytest.approx(before, abs=1e-4)


def test_a_new_body_may_not_overlap_one_that_has_moved():
    session = Session(resolve("stacking", {"bodies": [{"position": (0, 4)}], "joints": []}))
    for _ in range(90):
        session.step()
    with pytest.raises(chalklab.InputError, match="would overlap"):
        session.send(Command(0, changes={"bodies": [{"position": (0, 4)}, {"position": (0, 0.8)}]}))


def test_an_undo_that_is_refused_can_be_taken_once_there_is_room(drive):
    stack = [{"position": (0, 0.5)}, {"position": (0, 1.5)}]
    with drive("stacking", bodies=stack, joints=[]) as hand:
        hand.move((0, 0.5))
        hand.key("Backspace")
        hand.wait(1)
        hand.key("Z", control=True)
        assert "would overlap" in hand.message and len(hand.scene.bodies) == 1
        hand.move((0, 0.5))
        hand.button(True)
        hand.move((3, 1))
        hand.wait(1)
        hand.button(False)
        hand.key("Z", control=True)
        assert len(hand.scene.bodies) == 2
