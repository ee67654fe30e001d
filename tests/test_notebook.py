"""Real kernels, which the tests start: the tutorial, interrupts, and the window."""

import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient

import chalklab
from chalklab.errors import UnavailableError

TUTORIAL = Path(__file__).parents[1] / "examples" / "notebook.ipynb"


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in ("MPLBACKEND", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def shown(outputs, kind):
    return [each["data"][kind] for each in outputs if kind in each.get("data", ())]


def printed(outputs):
    return "".join(each.get("text", "") for each in outputs)


def test_the_tutorial(tmp_path):
    notebook = nbformat.read(TUTORIAL, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    run, movie, plot, table, sweep, methods, orders, figure, energy = (c.outputs for c in cells)
    (summary,) = shown(run, "text/html")
    assert "landing at" in summary and summary.count("<img") == 1 and not shown(run, "image/png")
    assert "data:image/webp" in shown(movie, "text/html")[0]
    assert [len(shown(each, "image/png")) for each in (plot, sweep, methods, figure)] == [1] * 4
    assert "<th>vy</th>" in shown(table, "text/html")[0]
    assert 36 <= int(re.search(r"Farthest at (\d+)", printed(sweep))[1]) < 45
    assert printed(methods).count("lands at") == 3
    rows = [line.split() for line in shown(orders, "text/plain")[0].splitlines()[1:5]]
    assert [round(float(row[1])) for row in rows] == [1, 1, 2, 4]
    assert printed(energy).count("-0.39") == 2  # ½ × 1.1² − 1
    assert not [each for cell in cells for each in cell.outputs if each.get("name") == "stderr"]


@contextmanager
def kernel():
    manager = KernelManager()
    manager.start_kernel()
    client = manager.client()
    client.start_channels()

    def cell(code, interrupt_at=None):
        outputs = []

        def note(message):
            nonlocal interrupt_at
            outputs.append(message["content"])
            if interrupt_at and re.search(interrupt_at, printed(outputs)):
                interrupt_at = None
                manager.interrupt_kernel()

        reply = client.execute_interactive(code, output_hook=note, timeout=120)["content"]
        assert reply["status"] == "ok", reply
        return outputs

    try:
        client.wait_for_ready(120)
        cell("import chalklab")
        yield cell
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_long_run_shows_progress_and_an_interrupt_keeps_it():
    with kernel() as cell:
        code = "run = chalklab.run('pendulum', until=1e5, dt=0.01, every=1)"
        assert "Interrupted at t" in printed(cell(code, interrupt_at=r"pendulum: \d+%"))
        assert 0 < float(printed(cell("print(run.final['time'])"))) < 1e5
        for code in ("run.plot()", "figure = run.plot()", "figure", "display(run.plot()); 1"):
            assert len(shown(cell(code), "image/png")) == 1, code


@pytest.fixture
def screen(opengl, missing, monkeypatch, tmp_path):
    """A screen of our own, and settings that are not the user's."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    if absent := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        missing(f"{' and '.join(absent)} must be installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            yield
        finally:
            server.terminate()


def window_is_open():
    search = ["xdotool", "search", "--onlyvisible", "--name", "chalklab"]
    return subprocess.run(search, capture_output=True).returncode == 0


def wait_for(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.2)


def escape():
    subprocess.run(["xdotool", "mousemove", "400", "300", "key", "Escape"], check=True)


def test_a_notebook_carries_on_beside_the_window(screen):
    with kernel() as cell:
        cell("chalklab.show(chalklab.run('projectile', until=0.5))")
        nap = "import time\ntry: print('now', flush=True); time.sleep(99)\nexcept BaseException: 0"
        cell(nap, interrupt_at="now")
        time.sleep(0.5)
        assert window_is_open()
        wait_for(lambda: not window_is_open(), escape)
        assert printed(cell("print(6 * 7)")) == "42\n"


def test_a_script_waits_for_the_window(screen):
    program = "import chalklab; chalklab.show('projectile', speed='90 km/h', until='landing')"
    with subprocess.Popen([sys.executable, "-c", program]) as script:
        wait_for(window_is_open)
        time.sleep(0.5)
        assert script.poll() is None
        wait_for(lambda: script.poll() is not None, escape)
    assert script.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_why():
    with pytest.raises(UnavailableError, match="no display"):
        chalklab.show()


@pytest.mark.parametrize(
    ("scene", "values", "words"),
    [
        ("projectil", {}, "Did you mean 'projectile'"),
        ("projectile", {"sped": 3}, "Did you mean 'speed'"),
        (None, {"speed": 3}, "Name the scene"),
        (3, {}, "Name a scene"),
    ],
)
def test_show_refuses_bad_input_before_it_opens(scene, values, words):
    with pytest.raises(chalklab.InputError, match=words):
        chalklab.show(scene, **values)


def test_the_window_gets_what_was_asked_for(tmp_path):
    from test_docs import blocks

    from chalklab.launcher.show import Request, _checked, _for_run

    def sent(request):
        return Request(*json.loads(json.dumps(_checked(request)))).start()

    setup = sent(Request("projectile", {"Speed": "90 km/h"}, "cliff", "rk4", "5 ms"))
    assert (setup.scene.speed, setup.preset, setup.method, setup.dt) == (25, "cliff", "rk4", 0.005)
    (tmp_path / "toss.py").write_text(blocks("docs/scenes.md", "python")[0])
    for scene in ("projectile", tmp_path / "toss.py"):
        run = chalklab.run(scene, speed=7, method="euler", until=0.1)
        setup = sent(_for_run(run, Request(run, {}), tmp_path))
        assert (setup.scene.id, setup.scene.speed, setup.method) == (run.scene, 7, "euler")
    (tmp_path / "lesson.toml").write_text('format = 1\n[[step]]\nscene = "pendulum"\n')
    assert sent(Request(tmp_path / "lesson.toml", {})).steps

    planet = TUTORIAL.with_name("planet")
    lab = ["lab", planet / "planet.toml", planet / "class.csv", "-o", tmp_path / "class"]
    subprocess.run([sys.executable, "-m", "chalklab", *lab], check=True, capture_output=True)
    run = chalklab.run(next((tmp_path / "class").glob("*.toml")), until=3)
    assert sent(_for_run(run, Request(run, {}), tmp_path)).hidden == {"gravity"}
    assert re.findall(r"<code>(\w+)", run._repr_html_()) == ["period"]
