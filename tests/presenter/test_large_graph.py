"""A plot opened large: reading it, selecting a stretch, fitting it, and keeping a run."""

import re

import numpy as np
import pytest
from PIL import Image

from chalklab.presenter.intents import PlotPointer, Set
from chalklab.runtime.catalogue import all_scenes


def share(hand, x, y=None):
    plot = hand.widget("large plot")
    up = 0.5 if y is None else (y - plot.y.low) / (plot.y.high - plot.y.low)
    return (x - plot.x.low) / (plot.x.high - plot.x.low), up


def sweep(hand, start, end, **more):
    for at, down in ((start, True), (end, True), (end, False)):
        hand.send(PlotPointer("large plot", at, down, **more))


def figure(hand, id, label):
    found = re.search(rf"(?<!\w){label}(?: =)? (−?[\d.e−]+)", hand.widget(id).words)
    return float(found[1].replace("−", "-"))


@pytest.fixture
def throw(drive):
    """Height against time, in a vacuum, for 2.5 s."""
    with drive("projectile", preset="vacuum", speed=20, angle=90) as hand:
        hand.wait(2.5)
        hand.click("plot 0")
        yield hand


def test_the_cursor_reads_the_curve_and_not_the_pointer(throw):
    throw.send(PlotPointer("large plot", (share(throw, 1)[0], 0.1)))
    assert throw.widget("graph cursor").words in ("At 1 s: 15.09 m", "At 1 s: 15.1 m")
    throw.click("section numbers")
    throw.type("graph at", "2000 ms")
    assert throw.widget("graph cursor").words == "At 2 s: 20.38 m"


def test_a_stretch_has_its_slope_area_and_mean(throw):
    sweep(throw, share(throw, 0.5), share(throw, 1.5))
    area = 10 * (1.5**2 - 0.25) - 9.81 / 6 * (1.5**3 - 0.125)
    assert figure(throw, "graph summary", "Slope") == pytest.approx(20 - 9.81, abs=0.1)
    assert figure(throw, "graph summary", "Area") == pytest.approx(area, rel=1e-4)
    assert figure(throw, "graph summary", "Mean") == pytest.approx(area, rel=1e-4)
    assert re.search(
        r"From 0.5 s to 1.5 s.* m/s; .* m·s; .* m$", throw.widget("graph summary").words
    )


def test_a_parabola_finds_gravity_and_a_line_leaves_residuals(throw):
    throw.pick("graph shape", "parabola")
    assert "a = −4.905 m/s²;  b = 20 m/s" in throw.widget("graph fit").words
    throw.pick("graph shape", "line")
    x, residuals = throw.mirror.points["residuals"][0]
    assert np.polyfit(x, residuals, 2)[0] == pytest.approx(-4.905)
    throw.pick("graph shape", "power")
    assert "above 0" in throw.widget("graph fit").words


def test_it_zooms_about_the_pointer_pans_and_goes_home(throw):
    whole, at = throw.widget("large plot"), share(throw, 2, 15)
    throw.send(PlotPointer("large plot", at, wheel=5))
    near = throw.widget("large plot")
    assert share(throw, 2, 15) == pytest.approx(at)
    assert near.x.high - near.x.low == pytest.approx((whole.x.high - whole.x.low) / 1.25**5)
    throw.pick("graph drag", "pan")
    sweep(throw, at, (0.2, 0.3))
    assert share(throw, 2, 15) == pytest.approx((0.2, 0.3))
    throw.click("graph whole")
    assert throw.widget("large plot").x == whole.x


def test_a_sine_finds_a_springs_period_and_units_are_si_whatever_the_axis_shows(drive):
    with drive("spring", mass=0.5, stiffness=20, displacement=0.004, damping=0) as hand:
        hand.wait(4)
        hand.click("plot 0 table")
        hand.pick("graph shape", "sine")
        assert figure(hand, "graph fit", "Period") == pytest.approx(2 * np.pi / 40**0.5, rel=1e-5)
        assert "A = 0.004 m" in hand.widget("graph fit").words


def test_a_kept_run_stays_beside_the_next_and_can_be_measured(throw):
    throw.click("keep run")
    throw.type("speed", "10")
    throw.wait(1)
    assert [line.label for line in throw.widget("plot 0").lines][:1] == ["Run 1"]
    throw.click("plot 0 table")
    throw.pick("graph shape", "parabola")
    assert figure(throw, "graph fit", "b") == pytest.approx(10)
    throw.pick("graph line", "Run 1")
    assert figure(throw, "graph fit", "b") == pytest.approx(20)
    throw.click("forget runs")
    assert not throw.find("graph line")


def test_it_exports_its_numbers_and_a_figure(throw, tmp_path):
    throw.pick("graph shape", "parabola")
    for name in ("a.csv", "a.svg"):
        throw.click("export graph")
        throw.send(Set("file", str(tmp_path / name)))
    time, height = np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1, encoding="utf-8").T
    assert len(time) > 290 and height == pytest.approx(20 * time - 4.905 * time**2, abs=1e-8)
    assert all(words in (tmp_path / "a.svg").read_text("utf-8") for words in ("Time (s)", "4.905"))
    assert throw.find("large plot")


@pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)
def test_every_scenes_first_plot_can_be_measured_and_its_trials_recorded(kind, drive):
    with drive(kind.id, simple=False) as hand:
        hand.wait(0.05)
        hand.pick("tools", "trials")
        hand.click("record")
        assert hand.find("trials") or "no reading yet" in hand.message
        if hand.find("plot 0"):
            hand.click("plot 0")
        if hand.find("large plot"):
            sweep(hand, (0.2, 0.5), (0.8, 0.5))
            hand.click("section numbers")
            for shape in ("line", "power", "sine"):
                hand.pick("graph shape", shape)
                assert not re.search(r"\b(nan|inf)\b", hand.widget("graph summary").words)
            assert "fault" not in hand.message


def test_in_the_window_a_mouse_opens_it_selects_zooms_and_exports(window, tmp_path):
    with window("projectile", preset="vacuum", speed=20, angle=90) as hand:
        hand.wait(2.5)
        hand.click("plot 0")
        hand.move("large plot", along=0.25)
        hand.button(True)
        hand.move("large plot", along=0.6)
        hand.button(False)
        hand.pick("graph shape", "parabola")
        assert hand.widget("graph summary").words.startswith("From 0.59")
        assert figure(hand, "graph fit", "a") == pytest.approx(-4.905)
        hand.move("large plot")
        hand.wheel(2)
        assert hand.widget("large plot").x.low > 0.3
        hand.front_end.folder = tmp_path
        hand.click("export graph")
        hand.type("file name", "a.png")
        assert np.asarray(Image.open(tmp_path / "a.png").convert("L")).std() > 5
        assert hand.find("large plot")
