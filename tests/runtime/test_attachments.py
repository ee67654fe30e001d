import shutil
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Literal

import pytest
from PIL import Image

import chalklab
from chalklab.authoring import Scene, param, readout
from chalklab.formats.files import read_text
from chalklab.formats.meshes import read_mesh
from chalklab.formats.runs import read_run
from chalklab.opening import resolve
from chalklab.runtime import catalogue
from chalklab.runtime.attachments import unpacked


class Scales(Scene, id="scales", sections=["1.2"]):
    load: Literal["nothing"] = param("nothing", file=".load")

    def _referenced_files(self, name):
        return [Path(self.load).with_name("tare.txt")]

    @readout("kg", "Mass")
    def mass(self, now):
        if self.load == "nothing":
            return 0.0
        return float(read_text(Path(self.load))) - float(read_text(*self._referenced_files("load")))


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "_modules", lambda: {"scales": __name__})
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "lesson"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "Äpfel 1.LOAD").write_text("7")
    (folder / "data" / "tare.txt").write_text("2")
    return folder


def weighed():
    return chalklab.run("scales", load=Path("lesson/data/Äpfel 1.LOAD"))


def test_a_run_carries_its_files(lesson):
    weighed().save("a.chalk")
    shutil.rmtree(lesson)
    chalklab.run("a.chalk").save("b.chalk")
    assert chalklab.run("b.chalk").final["mass"] == 5
    assert chalklab.run("b.chalk", load="nothing").final["mass"] == 0


def test_a_set_up_moves_with_its_folder(lesson):
    weighed().save(lesson / "a.toml")
    assert chalklab.run(lesson.rename("moved") / "a.toml").final["mass"] == 5


def test_a_path_typed_on_windows_is_found(lesson):
    text = "format = 1\nscene = 'scales'\n[params]\nLoad = 'data\\Äpfel 1.LOAD'"
    (lesson / "a.toml").write_text(text, encoding="cp1252")
    assert chalklab.run("lesson/a.toml").final["mass"] == 5


@pytest.mark.parametrize("opened", [chalklab.run, chalklab.load])
def test_a_set_up_made_from_a_run_gets_lasting_copies(lesson, opened):
    weighed().save("a.chalk")
    shutil.rmtree(lesson / "data")
    opened("a.chalk").save(lesson / "a.toml")
    named = tomllib.loads(read_text(lesson / "a.toml"))["params"]["load"]
    assert not Path(named).is_absolute()
    assert chalklab.run(lesson.rename("moved") / "a.toml").final["mass"] == 5


def test_a_missing_file_is_named(lesson):
    with pytest.raises(chalklab.InputError, match=r"pears\.load does not exist"):
        chalklab.run("scales", load="pears.load")


def test_images_of_one_name_stay_apart_in_a_run_and_in_a_set_up_made_from_it(tmp_path):
    model = tmp_path / "project" / "model"
    written = ["skin.png", "a/skin.png", "b/skin.png", "../skin.png"]
    written += [model.parent / "c/skin.png", model / "bark.png", tmp_path / "skin.png"]
    obj, mtl = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\n", ""

    def paint(first):
        for shade, name in enumerate(written, first):
            (model / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("L", (1, 1), shade).save(model / name)

    def shades(saved):
        parts = read_mesh(resolve(saved).scene.mesh).parts
        return [material.texture[0, 0, 0] for _, material in parts]

    paint(0)
    for number, name in enumerate(written):
        obj += f"usemtl m{number}\nf 1/1 2/1 3/1\n"
        mtl += f"newmtl m{number}\nmap_Kd {name}\n"
    (model / "m.obj").write_text(obj)
    (model / "m.mtl").write_text(mtl)
    chalklab.run("cloth", mesh=model / "m.obj", until=0).save(tmp_path / "a.chalk")
    paint(100)
    chalklab.load(tmp_path / "a.chalk").save(tmp_path / "a.toml")
    assert shades(tmp_path / "a.chalk") == shades(tmp_path / "a.toml") == list(range(7))


@pytest.mark.parametrize("name", ["../../a.load", "/a.load", "C:\\..\\a.load", "x/" * 999 + "a"])
def test_a_name_in_a_run_stays_in_its_scratch_folder(lesson, tmp_path, monkeypatch, name):
    weighed().save("a.chalk")
    (scratch := tmp_path / "deep" / "scratch").mkdir(parents=True)
    monkeypatch.setattr("tempfile.mkdtemp", lambda prefix: str(scratch))
    run = replace(read_run(Path("a.chalk")), files={"load": {name: b"7"}})
    path = Path(unpacked(run).params["load"]).resolve()
    assert path.is_relative_to(scratch.resolve()) and path.read_bytes() == b"7"
