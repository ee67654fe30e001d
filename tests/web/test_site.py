"""The real site and the single file: their size, their policy, and how they start."""

import gzip
import re
from collections import Counter

import pytest

from chalklab.runtime.catalogue import scene_ids
from chalklab.web.site import index_html, libraries
from chalklab.web.site.cache import files_under

MEGABYTE = 1_000_000
PATIENCE = 120_000
PENDULUM = "#pendulum?length=50%20cm&until=0.1"


class Counted(dict):
    """Files that know how often each has been served."""

    def __init__(self, files):
        super().__init__(files)
        self.served = Counter()

    def get(self, name):
        self.served[name] += 1
        return super().get(name)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.requests, page.errors = [], []
        context.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        yield page


def time_when_paused(page):
    page.wait_for_selector("main[data-state=paused], main[data-state=failed]", state="attached")
    assert page.get_attribute("main", "data-state") == "paused", page.errors
    return float(page.get_attribute("main", "data-time"))


def test_a_first_visit_is_small_and_later_ones_need_no_network(site, serving, page):
    files = Counted(files_under(site))
    with serving(files) as server:
        page.goto(server.url + "#pendulum?until=0.1")
        assert time_when_paused(page) == pytest.approx(0.1)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert page.errors == []
    assert [
        url for url in page.requests if not url.removeprefix("blob:").startswith(server.url)
    ] == []
    assert [name for name, count in files.served.items() if count > 1] == []
    assert [name for name in files.served if "extras" in name or "features" in name] == []
    sent = (files[name] for name in files.served)
    assert sum(min(len(data), len(gzip.compress(data, 6))) for data in sent) < 10 * MEGABYTE

    page.goto("about:blank")
    page.goto(server.url + "index.html" + PENDULUM)
    assert time_when_paused(page) == pytest.approx(0.1)
    page.evaluate("location.hash = '#gas?until=1e-13'")
    page.wait_for_selector("main[data-state=paused]:not([data-time^='0.1'])", state="attached")
    assert 0 < time_when_paused(page) < 1e-6


def test_the_single_file_needs_nothing_else(single_file, page, tmp_path):
    alone = tmp_path / "a memory stick.html"
    alone.write_bytes(single_file.read_bytes())
    page.context.set_offline(True)
    page.goto(alone.as_uri() + PENDULUM)
    assert time_when_paused(page) == pytest.approx(0.1)
    assert page.errors == []
    assert [url for url in page.requests if not url.startswith(("blob:", alone.as_uri()))] == []


def test_the_single_file_has_room_to_grow(single_file, site):
    """To 82 scenes, if each costs its share of the pictures and of all our Python."""
    growing = [*site.glob("assets/*.webp"), *site.glob("assets/chalklab.*")]
    each = sum(path.stat().st_size for path in growing) * 4 / 3 / len(scene_ids())
    assert single_file.stat().st_size + max(0, 82 - len(scene_ids())) * each < 20 * MEGABYTE


@pytest.mark.parametrize("which", ["site/index.html", "chalklab.html"])
def test_the_policy_is_strict(built, which):
    text = (built / which).read_text("utf-8")
    found = re.search(r'<meta http-equiv="Content-Security-Policy" content="([^"]*)">', text)
    policy = {rule.split()[0]: rule.split()[1:] for rule in found[1].split("; ")}
    assert found.start() < min(text.index("<script"), text.index("<link"))
    assert policy["default-src"] == policy["base-uri"] == policy["form-action"] == ["'none'"]
    for source in policy["script-src"]:
        assert re.fullmatch(r"'(self|wasm-unsafe-eval|sha256-\S+)'", source)
    for source in (source for sources in policy.values() for source in sources):
        assert re.fullmatch(r"'(none|self|wasm-unsafe-eval|sha256-\S+)'|blob:|data:", source)


@pytest.mark.parametrize(
    "ageing",
    [
        "delete window.WebAssembly",
        "WebAssembly.validate = () => false",
        "delete window.DecompressionStream",
        "HTMLCanvasElement.prototype.getContext = () => null",
        "delete window.HTMLDialogElement",
    ],
)
def test_an_old_browser_is_told_so(site_url, page, ageing):
    page.add_init_script(ageing)
    page.goto(site_url + PENDULUM)
    assert page.get_attribute("main", "data-state") == "failed"
    assert "too old" in page.get_by_role("alert").inner_text()
    assert not [url for url in page.requests if url.endswith(".bin")]


@pytest.mark.parametrize("damage", [None, b"", b"<html>Sign in to the school's network</html>"])
def test_a_download_that_fails_is_reported(site, serving, page, damage):
    files = files_under(site)
    files[next(name for name in files if "/chalklab." in name)] = damage
    with serving(files) as server:
        page.goto(server.url + PENDULUM)
        page.wait_for_selector("main[data-state=failed]", state="attached")
    assert "could not be loaded" in page.inner_text("main")


def test_text_in_the_page_stays_text(page, tmp_path):
    text = "</script><!--<script>"
    script = b"""document.title = [
      JSON.parse(document.getElementById("first-screen").textContent), "<!--<script>"].join()"""
    parts = index_html.Parts(script, b"", f'"{text}"'.encode(), {})
    (path := tmp_path / "page.html").write_bytes(index_html.single_page(parts))
    page.goto(path.as_uri())
    assert page.title() == text + ",<!--<script>"
    page.evaluate("""() => {
      const added = document.createElement("script");
      added.textContent = "document.title = 'ran'";
      document.body.append(added);
    }""")
    assert page.title() != "ran"


def test_the_licences_are_carried(site):
    text = next(site.glob("assets/licences.*.txt")).read_text("utf-8")
    headings = " ".join(re.findall(r"^=+\n(.+)\n=+$", text, re.MULTILINE)).lower()
    others = "chalklab pyodide cpython emscripten numpy lapack preact uplot temml roboto dejavu"
    for name in (*libraries.DISTRIBUTIONS, *others.split()):
        assert name in headings.replace("tomli-w", "tomli_w")
    assert "Mozilla Public License Version 2.0" in text
