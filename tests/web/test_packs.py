"""The Python that a browser is sent has all that it can ask for, and little else."""

import ast
import json
import re
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from sample_files import glb, text_stl, written

from chalklab.runtime.catalogue import all_scenes
from chalklab.web.site import libraries, modules
from chalklab.web.site.cache import PACKAGE
from chalklab.web.site.compile_script import imports_in
from chalklab.web.site.pyodide_node import run_in_pyodide

#: What a module imports only where it does not run in a browser. Add none without a way round it.
DESKTOP_ONLY = {
    "chalklab.export.results": {
        "chalklab.export.animation",
        "chalklab.export.pictures",
        "chalklab.formats.movies",
        "pandas",
    },
    "chalklab.export.run_plots": {"matplotlib", "chalklab.render.plot_fonts"},
    "chalklab.export.summary": {"chalklab.export.animation"},
    "chalklab.formats.faces": {"mapbox_earcut"},
    "chalklab.formats.textures": {"PIL"},
    "chalklab.physics.circuits.nodal": {"scipy"},
    "chalklab.physics.compiled": {
        "chalklab.physics.compiled.native",
        "chalklab.physics.compiled.lanes",
        "chalklab.physics.compiled.openmp",
    },
    "chalklab.physics.numerics.banded": {"scipy"},
    "chalklab.runtime.algebra_threads": {"threadpoolctl"},
    "chalklab.runtime.jupyter": {"matplotlib", "chalklab.render.plot_fonts"},
    "chalklab.runtime.progress": {"rich"},
    "chalklab.storage.disk": {"chalklab.export.pictures"},
}

LOOK = """
import copy, importlib, json, sys, warnings
asked = json.load(open("asked.json"))
seen = {}

from chalklab.web.worker.start import start
start()
seen["at_start"] = list(sys.modules)

def failures(action, names):
    found = {}
    for name in names:
        try:
            action(name)
        except Exception as error:
            found[name] = repr(error)
    return found

def resolve(name):
    first, *rest = name.split(".")
    found = importlib.import_module(first)
    for part in rest:
        if hasattr(found, part):
            found = getattr(found, part)
        else:
            found = importlib.import_module(f"{found.__name__}.{part}")
    assert getattr(found, "__new__", True) is not None, "It is a stand-in."

warnings.simplefilter("ignore")
seen["modules"] = failures(importlib.import_module, asked["modules"])
seen["names"] = failures(resolve, asked["names"])

import numpy, segno, tomli_w
from chalklab.authoring.unit_names import registry
from chalklab.runtime.catalogue import all_scenes
seen["scenes"] = [[s.id, s.summary, [c.about for c in s.checks.values()]] for s in all_scenes()]
seen["metres"] = registry().Quantity("3 ft").to("m").magnitude
seen["draws"] = copy.deepcopy(numpy.random.default_rng(7)).random(3).tolist()
seen["code"] = segno.make("chalklab", micro=False).symbol_size(border=0)
seen["toml"] = tomli_w.dumps({"a": 1})
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def shipped(packs):
    from chalklab.web.site.packs import paths_in

    paths = [path for pack in packs for path in paths_in(pack)]
    return {modules.module_of(path): path for path in paths if path.endswith((".pyc", ".so"))}


@pytest.fixture(scope="module")
def uses(shipped):
    """For each of our modules, all that it imports anywhere, and all that it takes from NumPy."""
    found = {}
    for name, path in shipped.items():
        if name.startswith("chalklab") and path.endswith(".pyc"):
            tree = ast.parse((PACKAGE.parent / path[:-1]).read_bytes())
            package = ".".join(Path(path).parent.parts)
            dotted = (ast.unparse(n) for n in ast.walk(tree) if isinstance(n, ast.Attribute))
            from_numpy = {
                "numpy" + text[2:] for text in dotted if re.fullmatch(r"np(\.\w+)+", text)
            }
            found[name] = {*imports_in(tree, package), *from_numpy}
    return found


def test_what_is_sent_is_whole(packs, shipped, uses, tmp_path):
    # The standard library has modules for other systems, which it does not import here.
    ours = ("chalklab", "numpy", "segno", "tomli_w", "pint")
    asked = {
        "modules": [name for name in shipped if name.startswith(ours)],
        "names": sorted(set().union(*uses.values())),
    }
    (tmp_path / "asked.json").write_text(json.dumps(asked))
    ran = run_in_pyodide(LOOK, packs=packs, folder=tmp_path)
    assert ran.returncode == 0, ran.stderr
    seen = json.loads(ran.stdout)

    assert seen["modules"] == {}
    gaps = {
        (user, name)
        for user, names in uses.items()
        for name in names & seen["names"].keys()
        if DESKTOP_ONLY.get(user, set()).isdisjoint(modules.with_parents(name))
    }
    assert not gaps, "\n".join(f"{user} {name}" for user, name in sorted(gaps))

    scenes = [[s.id, s.summary, [c.about for c in s.checks.values()]] for s in all_scenes()]
    assert seen["scenes"] == scenes
    assert seen["metres"] == pytest.approx(0.9144)
    assert seen["draws"] == np.random.default_rng(7).random(3).tolist()
    assert (seen["code"], seen["toml"]) == ([21, 21], "a = 1\n")
    slow = ("pint", "segno", "chalklab.scenes.")
    assert [name for name in seen["at_start"] if name.startswith(slow)] == []


READ = """
import sys, numpy, openpyxl
from chalklab.formats.meshes import read_mesh
print([numpy.ptp(read_mesh(name).vertices, axis=0).tolist() for name in sys.argv[1:]])
print(list(openpyxl.load_workbook("a.xlsx", read_only=True).active.values))
"""


def test_the_extra_libraries_are_apart_and_read_their_files(packs, tmp_path):
    from chalklab.web.site.packs import paths_in

    *first, _, extras = ({path.split("/")[0] for path in paths_in(pack)} for pack in packs)
    assert set(libraries.EXTRAS) <= extras - set().union(*first)
    written({"a.stl": text_stl().encode(), "a.glb": glb(materials=[{}])}, tmp_path)
    (book := Workbook()).active.append(["t", 1.5])
    book.save(tmp_path / "a.xlsx")
    ran = run_in_pyodide(READ, "a.stl", "a.glb", packs=packs, folder=tmp_path)
    assert ran.stdout == f"{[[1.0, 2.0, 3.0]] * 2}\n[('t', 1.5)]\n", ran.stderr


def test_nothing_of_the_desktop_or_the_build_is_sent(shipped):
    assert {"chalklab.presenter.presenter", "numpy.linalg", *libraries.STAND_INS} <= shipped.keys()
    unwanted = ("chalklab.desktop", "chalklab.cli", "chalklab.web.site", "numpy.f2py", "unittest")
    assert [name for name in shipped if name.startswith(unwanted)] == []


def test_imports_are_found_wherever_they_can_run():
    source = """
import a.b
from . import c
if TYPE_CHECKING:
    import never
else:
    from ..d import e
class F:
    def g(self):
        try:
            import h
        except ImportError:
            import i
"""
    assert list(imports_in(ast.parse(source), "p.q")) == ["a.b", "p.q.c", "p.d.e", "h", "i"]


def test_a_script_has_its_arguments_its_folder_and_its_status(web_tools, tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import sys; print(sys.platform, sys.argv); open('out', 'w').close(); 1 / 0")
    ran = run_in_pyodide(script, "a b", "é", folder=tmp_path)
    assert ran.stdout == "emscripten ['script.py', 'a b', 'é']\n"
    assert ran.returncode == 1 and "ZeroDivisionError" in ran.stderr
    assert (tmp_path / "out").exists()
