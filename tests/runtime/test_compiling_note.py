"""The note about compiling is shown while the compiler works, and at no other time."""

import io
import sys
from queue import SimpleQueue

from chalklab.physics import kernel_cache
from chalklab.runtime import progress
from chalklab.runtime.player import Player


def test_on_the_command_line(monkeypatch):
    lines = SimpleQueue()

    class Pipe(io.StringIO):
        def write(self, text):
            if text.strip():
                lines.put(text)

    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_SECONDS_A_LINE", 1000)
    monkeypatch.setattr(sys, "stderr", Pipe())
    with progress.Progress("gas", always=True):
        assert lines.get(timeout=10) == "gas: working"
        monkeypatch.setattr(kernel_cache, "compiling", 1)
        assert lines.get(timeout=10).startswith("gas: compiling the engine")


def test_in_the_window(drive, monkeypatch):
    with drive("projectile") as hand:
        monkeypatch.setattr(Player, "waiting", 3.0)
        hand.wait()
        assert hand.widget("waited").words == "Working.  3 s"
        monkeypatch.setattr(kernel_cache, "compiling", 1)
        hand.wait()
        assert "has to be compiled" in hand.widget("waited").words
