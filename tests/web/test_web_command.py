"""`chalklab web`, and what its build does when something is absent or in the way."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from chalklab.cli.main import main
from chalklab.errors import InputError, UnavailableError
from chalklab.web.site import cache, server, supply
from chalklab.web.site.cache import files_under
from chalklab.web.site.folder import write_folder
from chalklab.web.site.index_html import GENERATOR, LISTING, SERVICE_WORKER


@pytest.fixture
def web(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["chalklab", "web", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code, out, " ".join(err.split())

    return command


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def small_site(name):
    asset = f"assets/page.{name}.js"
    listing = f"{LISTING}{json.dumps({'files': {asset: ''}})};"
    return {"index.html": GENERATOR.encode(), SERVICE_WORKER: listing.encode(), asset: b""}


def get(url, path):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_it_writes_a_folder_or_one_file(web, site, single_file, tmp_path):
    assert web("-o", "my site")[:2] == web("-o", "one.HTML")[:2] == (0, "")
    assert files_under(tmp_path / "my site") == files_under(site)
    assert (tmp_path / "one.HTML").read_bytes() == single_file.read_bytes()


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("notes", "holds other files"),
        ("notes/index.html/site", "does not exist"),
        ("essay.txt", "it is a file"),
        ("absent/site", "does not exist"),
        ("absent/one.html", "does not exist"),
        ("", "needs the name"),
    ],
)
def test_it_writes_over_nothing_of_the_user_s(web, web_tools, tmp_path, output, words):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "index.html").write_text("My own page")
    (tmp_path / "essay.txt").write_text("My essay")
    before = files_under(tmp_path)
    code, _, err = web("-o", output)
    assert code == 2 and words in err
    assert files_under(tmp_path) == before


def test_a_new_site_replaces_just_the_files_of_the_old(tmp_path):
    (tmp_path / ".git").mkdir()
    write_folder(small_site("old"), tmp_path)
    added = {"CNAME": b"physics.example", "assets/photo.0123456789ab.png": b"mine"}
    for name, data in added.items():
        (tmp_path / name).write_bytes(data)
    write_folder(small_site("new"), tmp_path)
    assert files_under(tmp_path) == small_site("new") | added


def test_a_writing_that_was_cut_short_can_be_done_again(tmp_path):
    write_folder(small_site("old"), tmp_path)
    (tmp_path / "index.html").unlink()
    write_folder(small_site("new"), tmp_path)
    assert files_under(tmp_path) == small_site("new")


def test_another_site_s_service_worker_is_left_alone(tmp_path):
    (tmp_path / SERVICE_WORKER).write_text('cache("assets/theirs.js")')
    with pytest.raises(InputError, match="holds other files"):
        write_folder(small_site("new"), tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there.")
def test_it_serves_and_opens_a_browser_until_it_is_stopped(site):
    program = (
        "import signal, webbrowser; from chalklab.__main__ import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "webbrowser.open = lambda url: print('opened', url, flush=True)\n"
        "main()"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, "web"], **pipes) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            assert process.stdout.readline().split() == ["opened", url]
            assert get(url, "/?embed") == (200, (site / "index.html").read_bytes())
            assert get(url, "/absent")[0] == 404
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0 and "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_the_port_is_steady_if_it_is_free(monkeypatch):
    with socket.create_server((server.HOST, 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(server, "STEADY_PORT", port)
        with server.open_server({}) as opened:
            assert opened.server_address[1] != port
    with server.open_server({}) as opened:
        assert opened.server_address == ("127.0.0.1", port)


@pytest.mark.parametrize(
    ("programs", "version", "extra", "words"),
    [
        ((), "", True, "needs Node.js 20 or later. Install it"),
        (("node", "npm"), "v18.20.4", True, "and this is v18.20.4"),
        (("node",), "v22.1.0", True, "needs npm"),
        (("node", "npm"), "v20.0.0", False, 'pip install ".[web]"'),
    ],
)
def test_it_says_what_to_install(web, monkeypatch, programs, version, extra, words):
    monkeypatch.setattr(shutil, "which", lambda name: name if name in programs else None)
    monkeypatch.setattr(supply, "_version_of", lambda _: version)
    monkeypatch.setattr(supply, "find_spec", lambda _: extra)
    code, _, err = web("-o", "site")
    assert code == 1 and words in err and "--traceback" not in err
    assert not Path("site").exists()


@pytest.mark.parametrize("need", [supply.npm_folder, supply.numpy_wheel])
def test_with_no_network_it_says_so_and_keeps_nothing(empty_cache, monkeypatch, need):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    failed = subprocess.CompletedProcess([], 1, "", "getaddrinfo failed")
    monkeypatch.setattr(supply, "run", lambda *_: failed)
    with pytest.raises(UnavailableError, match=r"needs the internet.*\n.*getaddrinfo"):
        need()
    assert list(cache.folder("supply").iterdir()) == []


def test_the_cache_follows_its_inputs_and_survives_damage(empty_cache):
    assert cache.cached([{"a": b"1"}], lambda: "first") == "first"
    assert cache.cached([{"a": b"1"}], lambda: "again") == "first"
    assert cache.cached([{"a": b"2"}], lambda: "edited") == "edited"
    assert cache.cached([{"b": b"1"}], lambda: "renamed") == "renamed"
    for path in cache.folder("made").iterdir():
        path.write_bytes(path.read_bytes()[:-1])
    assert cache.cached([{"a": b"1"}], lambda: "mended") == "mended"


def test_builds_may_share_the_cache(empty_cache):
    made = bytes(1 << 20)
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda n: cache.cached([n // 8], lambda: made), range(32))
        assert all(result == made for result in results)


def test_the_other_commands_import_none_of_this():
    program = "import sys, chalklab.cli.main; print([m for m in sys.modules if 'lab.web' in m])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
