"""What is written when the command is stopped, or the disk or the file will not have it."""

import errno
import io
import json
import os
import signal
import stat
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from chalklab import InputError
from chalklab.cli import reports
from chalklab.cli.main import main
from chalklab.export import pictures, results
from chalklab.formats.files import write_bytes
from chalklab.runtime.progress import Progress

posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX's signals, links or limits.")
NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
SIGNALS = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
THROW = "run projectile --until 0.1"
SWEEP = "sweep projectile --over angle=10,20,30 --until 0.1 --workers 1"


@pytest.fixture
def chalklab(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    # A test run in the background is handed deafness to some of them.
    before = {number: signal.signal(number, signal.SIG_DFL) for number in SIGNALS}
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["chalklab", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capfd.readouterr()

    yield command
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture
def send(monkeypatch):
    """Raise signals just before a call, the first time that `when` holds of its arguments."""

    def arrange(owner, name, *numbers, when=lambda *_: True):
        real, left = getattr(owner, name), list(numbers)

        def signalled(*given):
            while left and when(*given):
                assert signal.getsignal(left[0]) != signal.SIG_DFL, "It would end the tests."
                signal.raise_signal(left.pop(0))
            return real(*given)

        monkeypatch.setattr(owner, name, signalled)

    return arrange


def listing():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("number", SIGNALS)
def test_a_stopped_run_keeps_what_it_computed(chalklab, send, number):
    send(Progress, "__call__", number, when=lambda _, time, end: time > 0.49)
    code, out, err = chalklab("run pendulum --dt 0.1 --until 9 --json -o a.csv")
    assert code == 130 and "Interrupted at t = " in err
    assert json.loads(out)["final"]["time"] == pytest.approx(0.5)
    assert len(Path("a.csv").read_text().splitlines()) == 1 + 6
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize("number", SIGNALS[1:])
def test_a_sweep_keeps_its_rows_though_the_signal_comes_twice(chalklab, send, number):
    send(Progress, "__call__", number, when=lambda _, done, total: done > 2)
    send(reports, "note", number)
    code, out, err = chalklab(f"{SWEEP} --json -o a.csv -o b.csv")
    assert code == 130 and "2 of 3 runs done" in err and listing() == ["a.csv", "b.csv"]
    assert json.loads(out)["columns"]["time"] == [0.1, 0.1, None]


@posix
def test_nohup_is_respected(chalklab, send):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    send(Progress, "__call__", signal.SIGHUP)
    assert chalklab(THROW)[0] == 0


@pytest.mark.parametrize("number", SIGNALS[:2])
@pytest.mark.parametrize(
    "place", [(reports, "print_runs"), (results, "write_table"), (pictures, "save_figure")]
)
def test_ctrl_c_while_writing_keeps_the_data_and_says_so(chalklab, send, place, number):
    send(*place, number)
    code, _, err = chalklab(f"{THROW} -o a.gif -o a.svg -o a.csv -o a.chalk")
    assert code == 130 and listing() == ["a.chalk", "a.csv"]
    assert [line for line in err.splitlines() if not line.endswith(("%", "working"))] == [
        "Wrote a.csv",
        "Wrote a.chalk",
        "Interrupted, so a.svg was not written.",
        "Interrupted, so a.gif was not written.",
    ]


def test_a_second_ctrl_c_does_not_wait(chalklab, send):
    send(results, "write_table", signal.SIGINT, signal.SIGINT)
    code, _, err = chalklab(f"{THROW} -o a.toml -o a.csv -o a.chalk")
    assert code == 130 and listing() == ["a.toml"] and err.count("was not written") == 2


def test_a_closed_terminal_costs_no_file(chalklab, monkeypatch):
    class Closed(io.StringIO):
        def write(self, _):
            raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        patch.setattr(sys, "stderr", Closed())
        chalklab(f"{THROW} -o a.csv -o a.chalk")
    assert listing() == ["a.chalk", "a.csv"]


@contextmanager
def room_for(size):
    """Past this many bytes, a write fails as it does on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Python would keep the bytecode of a module that it imports meanwhile, cut short.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        sys.dont_write_bytecode = usual


@posix
@pytest.mark.parametrize(
    ("line", "file"),
    [(f"{THROW} --every 0.001", f"a{suffix}") for suffix in (".csv", ".chalk")]
    + [(THROW, f"a{suffix}") for suffix in results.PICTURES]
    + [(SWEEP, "a.pdf")],
)
def test_a_full_disk_is_explained_and_the_old_file_is_whole(chalklab, line, file):
    Path(file).write_text("old")
    with room_for(1500):
        code, _, err = chalklab(f"{line} -o {file}")
    assert code == 2 and "Traceback" not in err and "Exception" not in err
    assert err.endswith(
        f"Cannot write {file}: File too large. Make room on that disk, or choose another.\n"
    )
    assert listing() == [file] and Path(file).read_text() == "old"


@posix
def test_one_failure_does_not_cost_the_other_files(chalklab):
    with room_for(1500):
        code, _, err = chalklab(f"{THROW} --every 0.001 -o a.csv -o a.toml")
    assert code == 2 and listing() == ["a.toml"]
    assert "Wrote a.toml\na.csv was not written.\n" in err


@posix
def test_a_full_disk_behind_stdout(tmp_path):
    command = [sys.executable, "-B", "-m", "chalklab", *THROW.split()]
    with (tmp_path / "out").open("w") as out, room_for(10):
        ended = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "chalklab: Cannot write the results: File too large.\n",
    )


@pytest.mark.parametrize("suffix", results.SUFFIXES)
def test_a_read_only_file_is_refused_before_the_run(chalklab, suffix):
    (path := Path(f"a{suffix}")).write_text("old")
    path.chmod(0o444)
    code, out, err = chalklab(f"{THROW} -o {path}")
    assert (code, out, path.read_text()) == (2, "", "old") and "it is read-only" in err


@pytest.mark.parametrize("name", ["a.toml", "a.chalk", "a.csv", "a.cir"])
def test_the_window_leaves_a_read_only_file(tmp_path, name):
    from chalklab.opening import resolve
    from chalklab.runtime.session import Session
    from chalklab.storage.disk import Disk

    (path := tmp_path / name).write_text("old")
    path.chmod(0o444)
    setup = resolve("circuit")
    with pytest.raises(InputError, match="it is read-only"):
        Disk(print).save(path, Session(setup, [setup.method]))
    assert path.read_text() == "old"


@posix
def test_replacing_follows_a_link_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    link.symlink_to(real)
    write_bytes(link, b"first")
    real.chmod(0o640)
    write_bytes(link, b"second")
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640
    real.chmod(0o464)
    with pytest.raises(InputError, match="read-only"):
        write_bytes(link, b"third")
    assert real.read_bytes() == b"second"
    for target, words in (("link", "Cannot write"), ("gone/file", "gone does not exist")):
        link.unlink()
        link.symlink_to(target)
        with pytest.raises(InputError, match=words):
            write_bytes(link, b"")


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.csv")
    read = []
    reader = threading.Thread(target=lambda: read.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_bytes(pipe, b"rows")
    reader.join(10)
    assert pipe.is_fifo() and read == [b"rows"]


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_redirected_output_keeps_its_symbols(chalklab, monkeypatch, encoding):
    def printed(line, stream):
        with monkeypatch.context() as patch:
            patch.setattr(sys, stream, file := io.TextIOWrapper(io.BytesIO(), encoding))
            chalklab(line)
        file.flush()
        return file.buffer.getvalue().decode("utf-8")

    assert " Ω" in printed("describe rlc", "stdout")
    assert "吴Ω" in printed("run rlc resistance=吴Ω", "stderr")
    Path("吴Ω.cir").write_text("title\nV1 a 0 5\nR1 a 0 1k\n.op\n.end\n")
    result = json.loads(printed("run circuit netlist=吴Ω.cir --until 0 --json", "stdout"))
    assert result["params"]["netlist"].endswith("吴Ω.cir")


def test_a_file_that_ends_too_soon_is_not_taken_for_ctrl_d(chalklab, monkeypatch):
    def fail(*_):
        raise EOFError("Ran out of input")

    monkeypatch.setattr(reports, "print_runs", fail)
    code, _, err = chalklab(THROW)
    assert code == 1 and "Ran out of input" in err and "Aborted" not in err
