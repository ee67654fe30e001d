import time

import numpy as np
import pytest

from chalklab.authoring import Box, Curve, Scene, action, chart, param
from chalklab.presenter.intents import Key, Set, Slide
from chalklab.runtime.setups import make

#: The set-up's number, for each slice that has been done.
SLICES = []


class Slow(Scene, id="slow", sections=["2.1"]):
    slices: int = param(1000, slider=(1, 1000), live=True)

    def frame(self, now):
        return Box(0, 0, 1, 1)

    @chart("Slow", "x", "y")
    def slow(self):
        for _ in range(self.slices):
            SLICES.append(self.slices)
            time.sleep(0.01)
            yield
        return [Curve("", [0, 1], [0, self.slices])]

    @chart("Quick", "x", "y")
    def quick(self):
        return []

    plots = ["slow"]


@pytest.fixture
def slow(drive):
    SLICES.clear()
    with drive() as hand:
        hand.app.open_scene(make(Slow, {}))
        hand.wait(frames=30)
        yield hand


def test_a_slow_chart_comes_in_slices_and_gives_way_to_the_next_set_up(slow):
    assert slow.widget("plot 0").blank == "Working it out…" and SLICES == [1000] * 30
    slow.type("slices", "3")
    slow.wait(frames=6)
    assert SLICES[30:] == [3] * 3
    assert not slow.widget("plot 0").blank and slow.mirror.points["plot 0"][0][1].tolist() == [0, 3]


@pytest.mark.parametrize("intent", [Key("Escape"), Set("plot 0 y", "quick")])
def test_a_slow_chart_stops_when_it_is_no_longer_wanted(slow, intent):
    slow.send(intent)
    slow.wait(frames=5)
    assert len(SLICES) == 30


def test_a_theory_link_says_what_it_sets(drive):
    with drive("projectile") as hand:
        assert hand.widget("Range").link[0] == "set air density = 0"
        hand.wait(0.5)
        hand.click("Range")
        assert hand.scene.air_density == 0
        hand.wait(3.5)
        verdicts = [verdict for verdict in hand.player.frame.verdicts if verdict.theory]
        assert verdicts and all(verdict.passed for verdict in verdicts)


def test_a_plot_is_sent_only_its_new_points_and_follows_a_rewind(drive):
    def plotted():
        history = hand.player.frame.methods[0].history
        np.testing.assert_equal(hand.mirror.points["plot 0"], [(history["time"], history["angle"])])

    with drive("pendulum") as hand:
        hand.wait(2)
        screen = hand.frame(1 / 60)
        assert [(points.kept, len(points.x)) for points in screen.points] == [(241, 2)] * 2
        plotted()
        hand.player.seek(100)
        hand.wait()
        plotted()
        hand.type("amplitude", "10")
        hand.key("Space")
        hand.wait(1)
        plotted()


def test_a_folded_section_is_not_built_and_stays_folded_in_the_next_scene(drive):
    with drive("pendulum") as hand:
        hand.click("Readouts")
        assert not hand.find("readout angle")
        hand.app.open_scene(make(type(hand.scene), {}))
        hand.wait()
        assert not hand.widget("Readouts").open
        hand.click("Readouts")
        assert hand.find("readout angle")


class Loose(Scene, id="loose", sections=["2.1"]):
    """It gives what it can, in whatever form."""

    size: float = param(1, "m", 7, slider=(1, 5), live=True)
    exports = {".svg": "Its own"}
    refilled = []

    def frame(self, now):
        return Box(0, 0, 2, 2)

    def draw(self, now, canvas):
        canvas.circles((1, 1.5), 0, "theory")

    def export(self, now, path):
        path.write_text("mine")

    @chart("Pair", "x", "y")
    def pair(self, now):
        return tuple(Curve(n, np.arange(3), np.arange(3) * n * self.size) for n in (1, 2))

    @chart("Same", "x", "y")
    def same(self, now):
        self.refilled[:] = [Curve("", [0, 1], [0, self.size])]
        return self.refilled

    @action("A", button="One")
    def one(self, now, at): ...

    @action("A", "B", button="Two")
    def two(self, now, at): ...


@pytest.fixture
def loose(drive):
    with drive() as hand:
        hand.app.open_scene(make(Loose, {}))
        hand.wait()
        yield hand


def test_curves_may_come_in_any_sequence_and_labels_may_be_numbers(loose):
    loose.type("size", "3")
    assert [y[-1] for n in (0, 1) for _, y in loose.mirror.points[f"plot {n}"]] == [6, 12, 3]
    assert [line.label for line in loose.widget("plot 0").lines] == ["1", "2"]
    assert loose.widget("size").label == "7" and loose.find("One") and loose.find("Two")


def test_a_scene_s_own_kind_of_file_wins(loose, tmp_path):
    loose.click("Export")
    loose.type("file name", str(tmp_path / "a.svg"))
    assert (tmp_path / "a.svg").read_text() == "mine"


@pytest.mark.parametrize("hidden", [False, True])
def test_the_ruler_jumps_only_to_what_can_be_seen(loose, hidden):
    loose.app.view.hidden = hidden
    loose.pick("Tools", "Ruler")
    ends = loose.app.view.tools.ruler.instrument.ends
    loose.drag(tuple(ends[1]), (1.02, 1.5))
    assert ends[1] == pytest.approx((1.02 if hidden else 1, 1.5))


def test_a_run_of_arrow_keys_is_undone_whole(loose):
    for _ in range(3):
        loose.send(Slide("param size slider", steps=1))
    assert loose.scene.size > 1.1
    loose.key("Z", control=True)
    assert loose.scene.size == 1


@pytest.mark.parametrize("simple", [False, True])
def test_the_energy_bars_have_a_total(drive, simple):
    with drive("skatepark", simple=simple) as hand:
        hand.wait(1)
        bars = {bar.label: bar for bar in hand.widget("energy").bars}
        parts = [bars[name].length for name in ("Kinetic", "Potential", "Heat")]
        assert 0 < parts[0] < bars["Total"].length == pytest.approx(sum(parts))


@pytest.mark.parametrize(
    ("scene", "values"),
    [
        ("collisions", {"walls": False}),
        ("orbits", {}),
        ("solar-system", {}),
        ("slingshot", {"gravity": 0, "balls": [{"position": (4, 2), "velocity": (1, 1)}]}),
    ],
)
def test_conserved_momenta_stand_still_in_the_full_panel(drive, scene, values):
    def shown():
        return [hand.widget(f"readout {kind}momentum").cells[0] for kind in ("", "angular_")]

    with drive(scene, **values) as hand:
        before = shown()
        hand.wait(0.5)
        assert hand.readouts["time"] > 0 and shown() == before


def test_the_speed_slider_has_notches(drive):
    with drive("pendulum") as hand:
        hand.click("Playback speed", along=0.2)
        assert hand.widget("speed shown").words == "Speed 0.25×"
        hand.wait(1)
        assert hand.readouts["time"] == pytest.approx(0.25, abs=0.01)
        hand.send(Slide("playback speed", steps=3))
        assert hand.player.speed == 1
        hand.send(Slide("playback speed", steps=30))
        assert hand.player.speed == 10
