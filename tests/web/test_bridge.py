"""The worker's Python, run here, with a page that is played by the test."""

import io
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from PIL import Image
from sample_files import GREEN, LAB, LESSON, NETLIST, SAMPLES, glb, gltf, mesh, written

import chalklab
from chalklab.classroom.lessons import load_lesson
from chalklab.opening import resolve
from chalklab.presenter.intents import Follow, Key, Press, Set
from chalklab.presenter.mirror import Mirror
from chalklab.presenter.screen import Screen
from chalklab.presenter.wire import from_bytes, to_bytes
from chalklab.render.fonts import text_width
from chalklab.web.site.gallery_index import worker_files
from chalklab.web.worker import bridge, storage
from chalklab.web.worker.messages import Decoded, Given, Named, Needs, Outcome, Start, Supply, Turn


@pytest.fixture(scope="module", autouse=True)
def built_tables(tmp_path_factory):
    ((name, index),) = worker_files().items()
    assert storage.INDEX.as_posix().endswith(name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storage, "INDEX", tmp_path_factory.mktemp("index") / "gallery.json")
        storage.INDEX.write_bytes(index)
        patch.setattr(bridge, "text_width", text_width)
        yield


@dataclass
class Database:
    notes: dict = field(default_factory=dict)
    shelf: dict = field(default_factory=dict)


def decoded(name, contents):
    try:
        image = Image.open(io.BytesIO(contents))
    except OSError:
        return Decoded(name, 0, b"", "damaged")
    return Decoded(name, image.width, image.convert("RGBA").tobytes(), "")


class Tab:
    def __init__(self, link="", database=None, can_keep=True):
        self.database, self.link, self.mirror = database or Database(), link, Mirror()
        self.downloads, self.photographs = {}, []
        notes = tuple(Named(*note) for note in self.database.notes.items())
        bridge.answer(to_bytes(Start(notes=notes, can_keep=can_keep)))
        self.conversation = bridge._conversation
        self.conversation.presenter.shell.host.unhurried = True
        self.send(Follow(link))

    def reloaded(self):
        return Tab(self.link, self.database)

    def ask(self, question):
        bridge._conversation = self.conversation
        return from_bytes(bridge.answer(to_bytes(question)))

    def turn(self, *intents, elapsed=1e-6, **more):
        answer = self.ask(Turn(intents, elapsed, **more))
        while isinstance(answer, Needs):
            shelved = tuple(Named(name, self.database.shelf.get(name)) for name in answer.shelved)
            answer = self.ask(Supply(shelved, tuple(decoded(*image) for image in answer.images)))
        if isinstance(answer, Outcome):
            self.downloads |= dict(answer.downloads)
            self.photographs += answer.photographs
            self.database.notes |= dict(answer.notes)
            self.database.shelf |= dict(answer.shelved)
            answer = answer.screen
        self.mirror.apply(answer)
        self.link = answer.address.link if answer.address else self.link

    def send(self, *intents, **more):
        self.turn(*intents, **more)
        self.turn()
        view, deadline = self.conversation.presenter.view, time.monotonic() + 300
        while view and view.player.waiting and time.monotonic() < deadline:
            self.turn()

    def give(self, files, picker=None):
        named = tuple(Named(*file) for file in files.items())
        self.send(given=(Given(named, picker, sum(len(data or b"") for data in files.values())),))

    def save(self, name, verb="save"):
        self.send(Set("files", verb))
        self.send(Set("file", name))

    def add_step(self, title, name):
        self.send(Set("tools", "add to lesson"))
        self.send(Set("step title", title), Press("choose lesson"))
        self.send(Set("file", name))

    def record(self):
        self.send(Key("R"))
        for _ in range(8):
            self.turn(elapsed=0.25)
        self.send(Press("record"))

    def words(self, id="message"):
        return self.mirror.widgets[id].words

    @property
    def scene(self):
        return self.conversation.presenter.view.player.frame.scene

    @property
    def trials(self):
        return self.mirror.widgets["trials"].rows


def texture(scene):
    assert scene.file.notes == []
    return tuple(scene.file.parts[0][1].texture[0, 0])


def test_a_turn_with_no_files_is_answered_by_a_screen_alone():
    tab = Tab("pendulum?length=2")
    assert type(tab.ask(Turn((), 1 / 60))) is Screen and tab.scene.length == 2


def test_a_choice_outlasts_a_reload():
    tab = Tab("pendulum")
    tab.send(Set("view", "full"))
    assert not tab.reloaded().conversation.presenter.shell.simple
    assert Tab("pendulum").conversation.presenter.shell.simple


def test_what_is_saved_opens_in_the_library(tmp_path):
    tab = Tab("pendulum?length=2")
    tab.turn(elapsed=0.25)
    for name, verb in (("a.toml", "save"), ("a.chalk", "save"), ("a.csv", "export")):
        tab.save(name, verb)
    setup, run, table = written(tab.downloads, tmp_path)
    assert resolve(setup).scene.length == 2
    times = chalklab.load(run).series["time"]
    assert times[-1] == pytest.approx(0.25, abs=0.01)
    assert len(table.read_text("utf-8").splitlines()) == 1 + len(times)


def test_a_picture_is_laid_out_for_the_page_and_a_film_is_not_offered():
    tab = Tab("pendulum")
    tab.send(Set("files", "export"))
    assert [kind.id for kind in tab.mirror.widgets["file"].kinds] == [".csv", ".png"]
    tab.send(Set("file", "a.png"))
    ((name, (pane,), _, theme),) = tab.photographs
    assert (name, theme, pane.place) == ("a.png", "dark", tab.mirror.panes[0].place) and pane.marks
    for name in ("a.svg", "a.gif"):
        tab.save(name, "export")
        assert "desktop app" in tab.words() and not tab.downloads


def test_a_name_stays_a_name():
    tab = Tab("pendulum")
    tab.save('../<b>"a\u202e\n.toml')
    assert list(tab.downloads) == ["_b__a__.toml"]


def test_a_netlist_opens_exports_and_is_downloaded_for_one_who_had_only_the_link(tmp_path):
    tab = Tab()
    tab.give(NETLIST)
    tab.save("a.toml")
    tab.save("a.cir", "export")
    assert list(tab.downloads) == ["a.toml", "a.cir"]
    other = Tab(tab.link)
    other.save("b.toml")
    assert other.downloads["divider.cir"] == NETLIST["divider.cir"]
    assert chalklab.run(written(other.downloads, tmp_path)[0]).final["v(b)"] == pytest.approx(6)


def test_a_set_up_finds_its_netlist_with_it_or_before_it_and_otherwise_says_so():
    setup = {"a.toml": b'format = 1\nscene = "circuit"\nparams.netlist = "files/divider.cir"'}
    tab = Tab()
    tab.give(setup)
    assert tab.words() == "a.toml needs divider.cir. Choose or drop both together."
    for files in (NETLIST | setup, setup):
        tab.send(Follow(""))
        tab.give(files)
        assert Path(tab.scene.netlist).read_bytes() == NETLIST["divider.cir"]


@pytest.mark.parametrize("large", [False, True])
def test_a_mesh_keeps_its_texture_through_a_reload_and_a_saved_run(large, monkeypatch):
    monkeypatch.delattr("chalklab.formats.textures._with_pillow")
    tab = Tab()
    tab.give(mesh(large))
    assert texture(tab.scene) == texture(tab.reloaded().scene) == GREEN
    stranger = Tab(tab.link)
    if large:
        assert stranger.words("bad link words").startswith("This link needs prism.obj")
        stranger.give(mesh(large))
        stranger.send(Follow(tab.link))
    assert texture(stranger.scene) == GREEN
    tab.save("a.chalk")
    (stranger := Tab()).give(tab.downloads)
    assert texture(stranger.scene) == GREEN


@pytest.mark.parametrize("files", [{"a.glb": glb()}, gltf()], ids=["glb", "gltf"])
def test_the_page_decodes_the_images_of_a_gltf_model(files):
    tab = Tab()
    tab.give(files)
    assert tab.scene.file.notes == []
    assert tuple(tab.scene.file.parts[0][1].texture[0, 0]) == GREEN


def test_a_damaged_texture_is_only_a_note():
    tab = Tab()
    tab.give(mesh() | {"Skin.PNG": b"no image"})
    assert tab.scene.file.notes == ["Skin.PNG is damaged, or is not an image such as PNG or JPEG."]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": (SAMPLES / "scene_by_hand_1.py").read_bytes()}, "A scene from a .py file"),
        ({"a.toml": b'format = 1\nscene = "a"\nscene_file = "a.py"'}, "A scene from a .py file"),
        ({"a.mtl": b"newmtl a"}, "a.mtl is not a set-up"),
        ({"a.toml": b'format = 1\nscene = "pendulum"\nparams.mass = -1'}, "a.toml"),
        ({"a.chalk": b"PK"}, "a.chalk is damaged"),
        ({"a.cir": b"A\nQ1 a b c\n"}, "a.cir"),
        ({"models": None}, "Cannot read models."),
    ],
)
def test_a_bad_file_is_refused_by_its_name_alone_and_the_scene_stays(files, words):
    tab = Tab("pendulum")
    tab.send(Set("files", "open"))
    tab.give(files, "file")
    assert tab.words().startswith(words)
    assert tab.scene.id == "pendulum" and "file" not in tab.mirror.widgets


def test_too_much_is_refused_unread():
    tab = Tab()
    tab.send(given=(Given((Named("a.obj", None),), None, 150 << 20),))
    assert "100 MiB at once, and that is 150.0 MiB" in tab.words()


def test_a_lesson_grows_across_reloads_and_tabs(tmp_path):
    tab = Tab()
    tab.give({name: b"# Mine.\n" + text for name, text in LESSON.items()})
    tab.add_step("Third", "week 1.toml")
    assert (
        tab.downloads["week 1.toml"].startswith(b"# Mine.") and tab.words("step count") == "1 of 3"
    )
    tab.reloaded().add_step("Fourth", "week 1.toml")
    other = Tab("pendulum", tab.database)
    other.add_step("Fifth", "week 1.toml")
    lesson = load_lesson(*written(other.downloads, tmp_path))
    assert [step.title for step in lesson.steps[1:]] == ["A swing", "Third", "Fourth", "Fifth"]


def test_two_tabs_keep_each_others_trials():
    one = Tab()
    one.give(LAB)
    other = one.reloaded()
    for tab in (one, other, one):
        tab.record()
    one.send(Set("trials", 0))
    assert len(one.reloaded().trials) == 2
    one.send(Press("undelete"))
    later = one.reloaded()
    # As numbers, since a table writes 1.3 as 1.30 beside 1.28.
    expected = (one.trials[0], *other.trials, one.trials[1])
    assert [float(cell) for (cell,) in later.trials] == [float(cell) for (cell,) in expected]
    later.send(Press("export trials"))
    later.send(Set("file", "trials.csv"))
    assert len(later.downloads["trials.csv"].splitlines()) == 4


@pytest.mark.parametrize("at_first", [False, True])
def test_trials_that_cannot_be_kept_are_not_called_saved(at_first):
    tab = Tab(can_keep=at_first)
    tab.give(LAB)
    tab.record()
    assert ("trials note" in tab.mirror.widgets) == at_first
    tab.send(note_lost=at_first)
    assert "cannot keep" in tab.words("trials problem") and len(tab.trials) == 1
    assert "trials note" not in tab.mirror.widgets


def test_the_worker_starts_without_scenes_exports_or_heavy_libraries():
    script = "import sys, chalklab.web.worker.bridge; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = "PIL matplotlib moderngl numba rich typer scipy pint chalklab.scenes chalklab.export"
    assert set(heavy.split()).isdisjoint(loaded) and "chalklab.presenter" in loaded
