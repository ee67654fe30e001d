"""Values are addressed by their parts' names wherever a parameter can be given."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from typer.testing import CliRunner

import chalklab
from chalklab import InputError
from chalklab.classroom.lessons import load_lesson
from chalklab.cli.main import app
from chalklab.export.snippets import as_python
from chalklab.launcher.show import Request, _checked
from chalklab.opening import resolve
from chalklab.storage.linked_files import LinkedFiles
from chalklab.storage.links import follow, link_to

G = 9.81
#: Names that could be taken for a unit, an entry or a parameter.
AWKWARD = {
    "bodies": [
        {"name": "cart in front", "mass": 2, "position": [0, 0.1], "turns": False},
        {"name": "mass", "position": [5, 0.1]},
    ],
    "surfaces": [{"name": "board", "points": [[-9, 0], [9, 0]]}],
    "forces": [{"name": "m", "body": "cart in front", "force": [4, 0]}],
}


def acceleration(cart=2.0, weight=0.5, friction=0.1):
    return (weight - friction * cart) * G / (cart + weight)


def bench(values, preset=None):
    return resolve("workbench", values, preset).scene


def test_a_run_takes_values_by_name_or_by_place():
    values = {"CART.Mass": 3, "bodies[1].mass": "800 g", "table.cart.kinetic_friction": 0.12}
    run = chalklab.run("workbench", until="VX( cart ) = 1", **values)
    assert run.final["time"] == pytest.approx(1 / acceleration(3, 0.8, 0.12))
    assert len(run.params["contacts"]) == 1
    started = chalklab.start("workbench", preset="stacked-blocks", **{"top.velocity[0]": 2})
    assert started.readouts["vx(top)"] == 2


def test_a_pair_gains_one_entry():
    values = {
        "mass.board.restitution": 0.5,
        "Board.mass.static_friction": 0.3,
        "board.points[0][0]": -8,
    }
    scene = bench(AWKWARD | values | {"cart in front.mass.sticky": True, "mass.mass": 7})
    pairs = {frozenset(contact.between): contact for contact in scene.contacts}
    assert len(scene.contacts) == 2 and pairs[frozenset(("cart in front", "mass"))].sticky
    contact = pairs[frozenset(("mass", "board"))]
    assert (contact.restitution, contact.static_friction) == (0.5, 0.3)
    assert scene.bodies[1].mass == 7 and scene.surfaces[0].points[0] == (-8, 0)


def test_one_number_of_a_vector_outlasts_the_whole():
    scene = bench({"cart.velocity[1]": 3, "cart.velocity": "[1, 2]"})
    assert scene.bodies[0].velocity == (1, 3)


def test_the_named_parts_of_other_scenes_have_addresses_too():
    scene = resolve("solar-system", {"earth.mass": 1e25}).scene
    assert [body.mass for body in scene.bodies if body.name == "Earth"] == [1e25]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"kart.mass": 1}, "Unknown part 'kart'. Did you mean 'cart'?"),
        ({"cart.mas": 1}, "Did you mean 'mass'?"),
        ({"cart.tabel.restitution": 1}, "Did you mean 'table'?"),
        ({"cart.mass": -1}, "cart.mass must be from"),
        ({"cart.velocity[2]": 1}, r"cart.velocity has no entry '\[2\]'"),
        ({"string.ends[0].at[0]": 1}, "no value yet"),
        ({"cart.mass": 1, "bodies[0].mass": 2}, "given twice"),
        ({"cart.floor.sticky": 1, "floor.cart.sticky": 0}, "given twice"),
        ({"bodies": [{"name": "a"}, {"name": "A"}], "a.mass": 2}, "Two parts are named"),
    ],
)
def test_a_wrong_address_is_explained(values, words):
    with pytest.raises(InputError, match=words):
        bench(values)


def test_files_and_lessons_take_addresses(tmp_path):
    lines = 'cart.mass = 3\n"weight.velocity[1]" = -1\ntable.cart.restitution = 0.5\n'
    values = {"cart.mass": 3, "weight.velocity[1]": -1, "cart.table.restitution": 0.5}
    (path := tmp_path / "a.toml").write_text(f'format = 1\nscene = "workbench"\n[params]\n{lines}')
    assert resolve(path).scene == bench(values)
    assert resolve(path, {"cart.mass": 4}).scene == bench(values | {"cart.mass": 4})
    path.write_text(path.read_text().replace("cart.mass", "kart.mass"))
    with pytest.raises(InputError, match="line 4: Unknown part 'kart'"):
        resolve(path)
    path.write_text(f'format = 1\n[[step]]\nscene = "workbench"\n[step.params]\n{lines}')
    assert load_lesson(path).steps[0].setup.scene == bench(values)


def test_the_window_is_handed_addresses():
    request = _checked(Request("workbench", {"cart.velocity": np.array([1.0, 0.0])}))
    assert Request(*json.loads(json.dumps(request))).start().scene.bodies[0].velocity == (1, 0)


@pytest.mark.parametrize(
    ("values", "preset", "is_short"),
    [
        ({"cart.mass": 3, "gravity": 2}, None, True),
        ({"left pull.force[0]": -300}, "tug-of-war", True),
        ({"cart.size": None, "cart.radius": 0.1}, None, False),
        ({"weight.floor.restitution": 0.5}, None, False),
        (AWKWARD, None, False),
    ],
)
def test_a_build_comes_back_from_each_export(values, preset, is_short, tmp_path, capsys):
    setup, files = resolve("workbench", values, preset), LinkedFiles()
    link = link_to(setup, 0, files).text
    assert follow(link, files).opened.scene == setup.scene
    assert link.startswith("workbench?") == is_short and " " not in link
    code, made = as_python(setup).replace('"workbench",', '"workbench", until=0.05,'), {}
    exec(code, made)
    run = made["run"]
    assert run.final == chalklab.run("workbench", preset=preset, until=0.05, **values).final
    assert not is_short or "bodies" not in code
    for suffix in ("toml", "chalk", "csv"):
        run.save(tmp_path / f"run.{suffix}")
    assert resolve(tmp_path / "run.toml").scene == setup.scene
    assert chalklab.load(tmp_path / "run.chalk").series.keys() == run.series.keys()
    with (tmp_path / "run.csv").open(newline="") as file:
        headings, *rows = csv.reader(file)
    name = next(name for name in run.final if "," in name)
    assert float(rows[-1][headings.index(f"{name} (N)")]) == run.final[name]


@pytest.mark.parametrize("threaded", [False, True])
def test_a_sweep_goes_over_addresses(threaded):
    over = {"weight.mass": "500:900:400 g", "table.cart.kinetic_friction": [0, "5 %"]}
    with ThreadPoolExecutor(1) as pool:
        place = {"executor": pool} if threaded else {"workers": 1}
        table = chalklab.sweep("workbench", over, until=0.02, **place, **{"bodies[0].mass": 1})
    masses, frictions = table["weight.mass"], table["table.cart.kinetic_friction"]
    assert masses == pytest.approx([0.5, 0.5, 0.9, 0.9]) and table.units["weight.mass"] == "kg"
    assert table["ax(cart)"] == pytest.approx(acceleration(1, masses, frictions))
    assert table.plot("ax(cart)").axes[0].get_xlabel() == "weight.mass (kg)"


def test_a_sweep_refuses_a_wrong_address_before_it_runs():
    with pytest.raises(InputError, match="Did you mean 'cart'"):
        chalklab.sweep("workbench", {"kart.mass": [1, 2]})
    with pytest.raises(InputError, match="given twice"):
        chalklab.sweep("workbench", {"cart.mass": [1, 2]}, **{"bodies[0].mass": 1})


def test_a_fit_takes_trials_by_name(tmp_path):
    rows = [f"{g},{1.7 * G},{acceleration(1.7, g / 1000, 0.07)}" for g in (400, 600, 900)]
    heading = "weight.mass (g),normal(cart, table) (N),ax(cart)"
    (path := tmp_path / "trials.csv").write_text("\n".join([heading, *rows]))
    free = ["Cart.mass", "table.cart.kinetic_friction", "bodies[0].mass"]
    fit = chalklab.fit("workbench", path, free, until=0.01, **{"cart.mass": 1.5})
    assert fit.values == pytest.approx({free[0]: 1.7, free[1]: 0.07}, rel=1e-5)
    assert fit.scatter.keys() == {"normal(cart,table)", "ax(cart)"}
    with pytest.raises(InputError, match=r"weight\.mass is a column of the data"):
        chalklab.fit("workbench", path, "bodies[1].mass", until=0.01)


@pytest.mark.parametrize(
    ("heading", "scale"),
    [("x(cart in front)", 1), ("X(cart in front) (cm)", 100), ("x( cart in front ) / mm", 1000)],
)
def test_a_name_in_a_heading_is_no_unit(heading, scale):
    times = np.array([0.02, 0.04, 0.06])
    data = {"t": times, heading: scale * 0.5 * (5 / 2) * times**2}
    fit = chalklab.fit("workbench", data, "m.force[0]", **AWKWARD)
    assert fit.values["m.force[0]"] == pytest.approx(5, rel=1e-5) and not fit.notes


def test_the_commands_list_each_pair_once():
    def printed(*words):
        result = CliRunner().invoke(app, words)
        assert result.exit_code == 0, result.output
        return result.stdout

    report = printed("run", "workbench", "cart.mass=1", "selected=1", "--until", "0.01")
    pairs = [line.split()[0] for line in report.splitlines() if line.startswith(("normal", "fric"))]
    assert pairs == ["normal(cart,table)", "friction(cart,table)"]
    assert "normal(floor,weight)" in printed("run", "workbench", "--until", "0", "--json")
    described = printed("describe", "workbench")
    assert "normal(weight,floor)" in described and "normal(floor,weight)" not in described
    assert "cart.table" in described
