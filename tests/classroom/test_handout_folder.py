"""A lab that is stopped, or killed outright, while it writes."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from chalklab import InputError
from chalklab.classroom.handout_folder import KEY, UNFINISHED
from chalklab.classroom.handouts import set_lab

PLAN = Path(__file__).parents[2] / "examples/planet/planet.toml"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def names(tmp_path):
    (path := tmp_path / "class.txt").write_text("Ada Byron\nNiels Bohr\nMarie Curie\n")
    return path


@pytest.fixture
def killed(tmp_path, names, monkeypatch):
    """The folder as a kill would leave it before and after each file, and then the whole lab."""
    whole, copies, replace = tmp_path / "whole", [], os.replace

    def watched(*paths):
        copies.append(shutil.copytree(whole, tmp_path / str(len(copies))))
        replace(*paths)
        copies.append(shutil.copytree(whole, tmp_path / str(len(copies))))

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", watched)
        set_lab(PLAN, names, whole)
    return copies, contents(whole)


def test_a_killed_lab_is_finished_with_the_same_unknowns(killed, names):
    (untouched, *begun), whole = killed
    assert len(begun) == 9 and len(whole) == 4
    assert len(set_lab(PLAN, names, untouched)) == 3
    for folder in begun:
        assert (folder / UNFINISHED).exists()
        set_lab(PLAN, names, folder)
        assert contents(folder) == whole
    with pytest.raises(InputError, match="already"):
        set_lab(PLAN, names, folder)


def test_a_late_student_can_join_but_no_written_file_loses_its_answer(killed, names):
    copies, whole = killed
    folder = copies[5]
    before = contents(folder)
    (first,) = (name for name in before if name.endswith(".toml"))
    with pytest.raises(InputError, match="cut short"):
        set_lab(PLAN, names, folder, seed=1)
    names.write_text("Niels Bohr\nMarie Curie\n")
    with pytest.raises(InputError, match="cut short"):
        set_lab(PLAN, names, folder)
    assert contents(folder) == before
    names.write_text("Ada Byron\nNiels Bohr\nMarie Curie\nEmmy Noether\n")
    set_lab(PLAN, names, folder)
    after = contents(folder)
    assert len(after) == 5 and after[first] == whole[first] and after[KEY].startswith(whole[KEY])


def test_ctrl_c_leaves_no_part_of_a_class(tmp_path, names, monkeypatch):
    replace, folder = os.replace, tmp_path / "out"

    def pressed(scratch, path):
        replace(scratch, path)
        if Path(path).suffix == ".toml":
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "replace", pressed)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            set_lab(PLAN, names, folder)
    finally:
        signal.signal(signal.SIGINT, before)
    assert contents(folder) == {}
