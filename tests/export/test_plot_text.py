"""A user's words come out of a plot as they went in."""

import io
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import chalklab
from chalklab.analysis.sweeps.plot import draw

WORDS = ["cost $5_ or $6^.cir", r"C:\$new\a$.cir", "_draft.cir", r"$\alpha$"]


def shown(figure):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(file := io.StringIO(), format="svg")
    pyplot.close(figure)
    return {each.text for each in ElementTree.fromstring(file.getvalue()).findall(".//{*}text")}


@pytest.mark.parametrize("against", ["$_$", "r"])
def test_a_sweep_along_the_bottom_and_in_the_legend(against):
    columns = {
        "$_$": np.repeat([*WORDS, "caf\udce9.cir"], 2),
        "r": np.tile([1.0, 2.0], 5),
        "v($^$)": np.arange(10.0),
    }
    figure = draw(Figure, columns, dict.fromkeys(columns, ""), ["$_$", "r"], (), against)
    assert shown(figure) >= {*WORDS, "caf\ufffd.cir", *columns}


def test_the_labels_of_runs():
    run = chalklab.run("projectile", until=0.1)
    assert shown(chalklab.plot(dict.fromkeys(WORDS, run), "y")) >= set(WORDS)


def test_a_vector_figure(tmp_path):
    from chalklab.drawing.shapes import Note
    from chalklab.export.pictures import captioned, save_figure
    from chalklab.opening import resolve
    from chalklab.runtime.replay import Replay

    setup = resolve("projectile")
    panes = captioned(Replay(setup, [setup.method]))
    panes[0][1].notes.append(Note(r"$\nothing$", "text", False))
    save_figure(tmp_path / "a.svg", panes)
    assert r">$\nothing$<" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_sweep_does_not_pick_a_readout_that_has_no_values():
    columns = {"file": np.array(WORDS), "meter": np.full(4, np.nan), "power": np.ones(4)}
    figure = draw(Figure, columns, dict.fromkeys(columns, ""), ["file"], (), None)
    assert figure.axes[0].get_ylabel() == "power"
