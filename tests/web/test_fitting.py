"""Fitting in a browser: it gives what `chalklab.fit` gives, and is fetched only when wanted."""

import json
from pathlib import Path

import pytest
from visiting import visit

import chalklab
from chalklab.web.site.cache import files_under
from chalklab.web.site.packs import paths_in
from chalklab.web.site.pyodide_node import run_in_pyodide

VIDEO = Path(__file__).parents[2] / "examples" / "fit" / "video.csv"
FREE = ["gravity", "initial_velocity"]
TRIALS = "length (cm)\tperiod (s)\n25\t1,63\n50\t2,32\n75\t2,82\n"

FIT = """
import json, sys
from chalklab.presenter.intents import Follow, Press, Set
from chalklab.web.worker.bridge import Conversation
from chalklab.web.worker.messages import Start, Turn

talk = Conversation(Start())
for link, text, free in json.loads(sys.argv[1]):
    ticks = [Set(f"free {name}", True) for name in free]
    opening = Follow(link), Set("tools", "measurements"), Set("pasted", text)
    for intent in (*opening, *ticks, Press("fit or stop")):
        talk.begin(Turn((intent,), 0.0))
        while talk.presenter.view.measurements.working or not talk.presenter.view.player.frame:
            talk.begin(Turn((), 0.0))
    outcome = talk.presenter.view.measurements.dialog.analysis.fitted
    print(json.dumps([outcome.values, outcome.errors, outcome.warnings]))
"""


def test_pyodide_gives_what_the_library_gives(packs, tmp_path):
    (tmp_path / "trials.txt").write_text(TRIALS)
    cases = [
        ("free-fall?height=20", VIDEO.read_text(), FREE),
        ("pendulum?amplitude=10", TRIALS, ["gravity"]),
    ]
    ran = run_in_pyodide(FIT, json.dumps(cases), packs=packs[:3])
    assert ran.returncode == 0, ran.stderr
    expected = [
        chalklab.fit("free-fall", VIDEO, FREE, height=20),
        chalklab.fit("pendulum", tmp_path / "trials.txt", "gravity", amplitude=10),
    ]
    for line, native in zip(ran.stdout.splitlines(), expected, strict=True):
        values, errors, warnings = json.loads(line)
        assert values == pytest.approx(native.values, rel=1e-7)
        assert errors == pytest.approx(native.errors, rel=1e-4)
        assert warnings == native.warnings


def test_the_fitting_code_is_not_in_a_first_visit(packs):
    wanted = "chalklab/analysis/fitting/search.pyc"
    assert [wanted in paths_in(pack) for pack in packs] == [False, False, True, False]


def fit_the_video(visitor):
    visitor.go("free-fall?height=20&until=0")
    if visitor["unfold"].is_visible():
        visitor["unfold"].click()
    visitor["tools"].click()
    visitor.page.get_by_text("Measurements…").click()
    visitor["pasted"].fill(VIDEO.read_text())
    for name in FREE:
        visitor[f"free {name}"].click()
        visitor[f"guess {name}"].wait_for()
    visitor["fit or stop"].click()
    words = visitor["fitted gravity"].inner_text()
    assert words.startswith("gravity = ") and words in repr(
        chalklab.fit("free-fall", VIDEO, FREE, height=20)
    )
    visitor["apply fit"].click()
    visitor.until("/gravity=9[.]8[0-9]{4}/.test(location.hash)")


def test_it_is_fetched_when_wanted_and_then_needs_no_network(browser, site, serving):
    files = files_under(site)
    (name,) = (name for name in files if "features" in name)
    features = files.pop(name)
    with serving(files) as server, visit(browser, server.url, service_workers="allow") as visitor:
        visitor.go("free-fall?until=0")
        visitor.until("Boolean(navigator.serviceWorker.controller)")
        for said in ("could not be downloaded", "Head each column"):
            visitor["tools"].click()
            visitor.page.get_by_text("Measurements…").click()
            visitor.page.get_by_text(said).first.wait_for()
            files[name] = features
        visitor.until(f"caches.match('{name}').then(Boolean)")
        files.clear()
        visitor.page.goto("about:blank")
        fit_the_video(visitor)


def test_the_single_file_fits_on_a_phone(browser, single_file):
    with visit(browser, single_file.as_uri(), "phone", offline=True) as visitor:
        fit_the_video(visitor)
        assert visitor.errors == []
