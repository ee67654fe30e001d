"""Sweeps on threads, processes and a Dask cluster, and what befalls them there."""

import json
import multiprocessing
import os
import pickle
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import chalklab
from chalklab.analysis.sweeps import executors as sweep_places
from chalklab.analysis.sweeps import work as sweep_work
from chalklab.errors import InputError, UnavailableError

# Each run leaves a mark in `folder` as it starts, and those from `held` up wait for the file "go".
SCENE = '''
"""A dropped ball that tells where it ran."""
import os, pathlib, time
from chalklab.authoring import Scene, param, readout
from chalklab.physics import Particles, UniformGravity, World

class Drop(Scene, id="marked-drop"):
    height: float = param(1, "m")
    held: float = param(1e9)
    fatal: float = param(-1)
    folder: str = param("")

    def build(self):
        return World(Particles(position=[(0, self.height)]), [UniformGravity(10)])

    @readout("m", "Height")
    def y(self, now):
        if self.height == self.fatal:
            os._exit(9)
        if self.folder:
            pathlib.Path(self.folder, f"{self.height:g}-{os.getpid()}.mark").touch()
            while self.height >= self.held and not pathlib.Path(self.folder, "go").exists():
                time.sleep(0.02)
        return now.position[0, 1] + 0 / (self.height - 13)

    @readout("", "Process")
    def process(self, now):
        return os.getpid()
'''
DIVIDER = "Divider\nV1 in 0 DC {}\nR1 in out 1k\nR2 out 0 3k\n.op\n.end\n"
posix = pytest.mark.skipif(os.name != "posix", reason="It signals a process group.")


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "drop.py").write_text(SCENE)
    return tmp_path / "drop.py"


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def assert_same(table, other):
    assert list(table) == list(other) and table.failures == other.failures == [None] * len(table)
    for name in table:
        assert table[name].tobytes() == other[name].tobytes(), name


@pytest.mark.parametrize(
    ("name", "over"),
    [("double-pendulum", {"method": ["rk4", "adaptive"]}), ("gas", {"seed": range(4)})],
)
def test_the_same_bits_everywhere(name, over):
    values = {"until": 50 * chalklab.describe(name)["dt"]}
    here = chalklab.sweep(name, over, workers=1, **values)
    limits = {each["filepath"]: each["num_threads"] for each in threadpool_info()}
    with ThreadPoolExecutor(4) as threads:
        assert_same(here, chalklab.sweep(name, over, executor=threads, **values))
    assert limits.items() <= {(each["filepath"], each["num_threads"]) for each in threadpool_info()}
    assert_same(here, chalklab.sweep(name, over, workers=2, **values))


def test_a_fresh_workers_first_run_has_the_same_bits():
    values = {"seeds": 2, "until": 3 * chalklab.describe("potential")["dt"]}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = chalklab.sweep("potential", executor=pool, **values)
    assert_same(there, chalklab.sweep("potential", workers=1, **values))


def test_processes_start_only_when_they_pay(scene, monkeypatch):
    monkeypatch.setattr(sweep_work, "cores", lambda: 2)
    monkeypatch.setattr(sweep_work, "WORTH_SHARING", 1e9)
    assert set(chalklab.sweep(scene, seeds=4, until=0.1)["process"]) == {os.getpid()}
    monkeypatch.setattr(sweep_work, "WORTH_SHARING", 0)
    assert len(set(chalklab.sweep(scene, seeds=4, until=0.1)["process"]) - {os.getpid()}) == 2


def test_a_script_needs_no_guard_and_opens_no_socket(scene):
    script = scene.with_name("script.py")
    script.write_text(
        "import sys\n"
        "sys.addaudithook(lambda name, _: name == 'socket.__new__' and print('socket'))\n"
        "import chalklab\n"
        "print([name for name in ('joblib', 'distributed', 'pandas') if name in sys.modules])\n"
        "table = chalklab.sweep('drop.py', {'height': [10, 20]}, until=1, workers=2)\n"
        "print(table['y'].round(6).tolist(), len(set(table['process'])))\n"
    )
    done = subprocess.run(
        [sys.executable, script], cwd=scene.parent, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "[]\n[5.0, 15.0] 2\n"), done.stderr


@pytest.mark.parametrize("ours", [True, False], ids=["our processes", "their pool"])
def test_a_worker_that_dies_loses_no_other_run(scene, ours, monkeypatch):
    monkeypatch.setattr(sweep_work, "cores", lambda: 2)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        place = {"workers": 2} if ours else {"executor": pool}
        with pytest.warns(UserWarning, match="2 of 5 runs failed"):
            table = chalklab.sweep(scene, {"height": range(10, 15)}, fatal=11, until=1, **place)
    np.testing.assert_allclose(table["y"], [5, np.nan, 7, np.nan, 9])
    assert "worker died" in table.failures[1]
    assert table.failures[3].startswith("drop.py, line 24: ZeroDivisionError")


class Elsewhere(Executor):
    """Does each run from a copy of its task, while the user's folder is not to be found."""

    def __init__(self, folder):
        self.folder = folder

    def submit(self, function, task):
        away, future = self.folder.rename(self.folder.with_name("away")), Future()
        future.set_result(function(pickle.loads(pickle.dumps(task))))
        away.rename(self.folder)
        return future


def test_files_travel(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "drop.py").write_text(SCENE)
    netlists = [folder / "a.cir", folder / "b.cir"]
    for volts, path in zip((4, 8), netlists, strict=True):
        path.write_text(DIVIDER.format(volts))
    (folder / "roof.obj").write_text("v 0 1 0\nv 1 0 0\nv 0 0 1\nv -1 0 -1\nf 1 3 2\nf 1 4 3\n")
    (folder / "cloth.toml").write_text('format = 1\nscene = "cloth"\n[params]\nmesh = "roof.obj"\n')
    place = {"executor": Elsewhere(folder), "until": 0}
    assert chalklab.sweep(folder / "drop.py", {"height": [3]}, **place)["y"] == [3]
    table = chalklab.sweep("circuit", {"netlist": netlists}, **place)
    assert table["v(out)"] == pytest.approx([3, 6])
    for target in (netlists[0], folder / "cloth.toml"):
        here = chalklab.sweep(target, seeds=2, until=0, workers=1)
        assert_same(here, chalklab.sweep(target, seeds=2, **place))


def test_a_scene_of_ones_own_takes_its_saved_setup(scene):
    chalklab.run(scene, height=7, until=0).save(saved := scene.with_name("tall.toml"))
    assert chalklab.sweep(scene, seeds=1, preset=str(saved), until=0)["y"] == [7]


def test_a_parameter_with_a_keywords_name(scene):
    scene.write_text(SCENE.replace("fatal", "cluster"))
    with pytest.raises(InputError, match="both a keyword"):
        chalklab.sweep(scene, seeds=2, cluster=3)
    assert chalklab.sweep(scene, {"cluster": [3]}, until=0)["cluster"] == [3]


@posix
@pytest.mark.parametrize(("workers", "name"), [(1, "SIGINT"), (2, "SIGINT"), (2, "SIGHUP")])
def test_ctrl_c_keeps_the_finished_rows(scene, workers, name):
    number = getattr(signal, name)
    folder = scene.parent
    line = f"sweep drop.py held=3 folder=. --over height=1:6:1 --until 1 --workers {workers}"
    with subprocess.Popen(
        [sys.executable, "-m", "chalklab", *line.split(), "--json", "-o", "t.csv"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background would hand down its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        try:
            wait_for(lambda: list(folder.glob(f"{2 + workers}-*.mark")))
            assert process.stderr.readline().startswith("marked-drop, 6 runs: ")
            os.killpg(process.pid, number)  # To its workers too, as a terminal does.
            if workers == 1:
                (folder / "go").touch()
            out, err = process.communicate(timeout=60)
        finally:
            (folder / "go").touch()
            process.kill()
    assert process.returncode == 130 and "2 of 6 runs done" in err and "Traceback" not in err
    assert json.loads(out)["columns"]["y"] == pytest.approx([-4, -3, None, None, None, None])
    assert len((folder / "t.csv").read_text().splitlines()) == 7


@posix
def test_workers_do_not_outlive_a_sweep_that_is_killed(scene):
    line = "sweep drop.py held=0 folder=. --seeds 1 --until 1 --workers 2"
    command = [sys.executable, "-m", "chalklab", *line.split()]
    with subprocess.Popen(command, cwd=scene.parent, stdout=subprocess.PIPE) as process:
        try:
            wait_for(lambda: list(scene.parent.glob("*.mark")))
        finally:
            process.kill()
        assert process.communicate(timeout=30)[0] == b""  # A worker would hold the pipe open.


# Dask looks for the machine's own address by aiming a socket outward, unless that is refused.
DASK = """
import sys
def loopback_only(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise OSError("The tests keep to loopback.")
sys.addaudithook(loopback_only)
from dask.__main__ import main
main()
"""


def test_a_cluster_that_loses_a_worker(scene, tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    common = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file at"

    def address():
        try:
            return json.loads((theirs / "at").read_text())["address"]
        except (OSError, ValueError):
            return None

    with ExitStack() as stack:

        def start(line):
            command = [sys.executable, "-c", DASK, *f"{line} {common}".split()]
            process = stack.enter_context(subprocess.Popen(command, cwd=theirs))
            stack.callback(process.kill)
            return process

        def stop_one():
            try:
                marks = wait_for(lambda: list(tmp_path.glob("[5-9]-*.mark")))
                stopped = int(marks[0].stem.split("-")[1])
                next(worker for worker in workers if worker.pid == stopped).kill()
                return stopped, int(marks[0].name[0])
            finally:
                (tmp_path / "go").touch()

        start("scheduler --port 0")
        line = "worker --no-nanny --nthreads 2 --local-directory ."
        workers = [start(line), start(line)]
        over, cluster = {"height": range(1, 10)}, wait_for(address)
        stopping = stack.enter_context(ThreadPoolExecutor(1)).submit(stop_one)
        table = chalklab.sweep(scene, over, held=5, folder=str(tmp_path), until=1, cluster=cluster)
        seeded = chalklab.sweep("decay", seeds=3, until=1, cluster=cluster)
        stopped, height = stopping.result()
    assert table.failures == [None] * 9
    assert table["y"].tobytes() == chalklab.sweep(scene, over, until=1, workers=1)["y"].tobytes()
    assert {table["process"][height - 1], stopped} == {worker.pid for worker in workers}
    assert_same(seeded, chalklab.sweep("decay", seeds=3, until=1, workers=1))


def test_a_cluster_that_cannot_be_used(monkeypatch):
    monkeypatch.setattr(sweep_places, "PATIENCE", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=f"No Dask scheduler answered at {address}"):
            chalklab.sweep("projectile", seeds=2, cluster=address)
        held.listen()  # It now takes the call, and says nothing.
        with pytest.raises(UnavailableError, match="No Dask scheduler answered"):
            chalklab.sweep("projectile", seeds=2, cluster=address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(UnavailableError, match="the extra 'cluster'"):
            chalklab.sweep("projectile", seeds=2, cluster=address)
    for mistake in ("", True):
        with pytest.raises(InputError, match="tcp://HOST:PORT"):
            chalklab.sweep("projectile", seeds=2, cluster=mistake)
