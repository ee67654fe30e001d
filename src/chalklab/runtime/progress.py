"""Progress, for jobs that turn out to take more than a moment."""

import sys
import threading
import time
from contextlib import suppress
from typing import Any, Self

from chalklab.physics import kernel_cache
from chalklab.runtime.jupyter import in_notebook
from chalklab.text.messages import tr

_QUIET_SECONDS, _SECONDS_A_LINE = 1.5, 5.0


class Progress:
    """A bar on a terminal, and a line in a notebook. Elsewhere lines, and only if `always`."""

    def __init__(self, title: str, *, always: bool = False) -> None:
        self._title = title
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._notebook = in_notebook()
        self._wanted = always or self._terminal or self._notebook
        self._done: float = 0.0
        self._total: float | None = None
        self._over = threading.Event()
        # A thread of its own, because the compiler holds ours for seconds at a time.
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __call__(self, done: float, total: float | None) -> None:
        self._done, self._total = done, total

    def __enter__(self) -> Self:
        if self._wanted:
            self._thread.start()
        return self

    def __exit__(self, *_: Any) -> None:
        self._over.set()
        if self._wanted:
            self._thread.join()

    def _text(self) -> str:
        title = self._title
        if kernel_cache.compiling:
            return tr(
                "{title}: compiling the engine, which is slow only the first time", title=title
            )
        if self._total:
            return tr("{title}: {share:.0%}", title=title, share=self._done / self._total)
        if not self._done:
            return tr("{title}: working", title=title)
        return f"{title}: t = {self._done:.4g} s"

    def _rewrite_a_line(self) -> None:
        shown = ""
        while not self._over.is_set():
            if (words := self._text().ljust(len(shown))) != shown:
                print(f"\r{(shown := words)}", end="", flush=True)
            self._over.wait(0.5)
        print(f"\r{' ' * len(shown)}\r", end="", flush=True)

    def _print_lines(self) -> None:
        """One every few seconds, and one as soon as compiling begins."""
        due, told = 0.0, False
        while True:
            begins = bool(kernel_cache.compiling) and not told
            if begins or time.monotonic() >= due:
                print(self._text(), file=sys.stderr, flush=True)
                due, told = time.monotonic() + _SECONDS_A_LINE, told or begins
            if self._over.wait(0.1):
                return

    def _watch(self) -> None:
        with suppress(OSError):  # The terminal has been closed, or the pipe.
            self._show()

    def _show(self) -> None:
        if self._over.wait(_QUIET_SECONDS):
            return
        if self._notebook:
            self._rewrite_a_line()
            return
        if not self._terminal:
            self._print_lines()
            return
        from rich import progress
        from rich.console import Console

        label = progress.TextColumn("{task.description}", markup=False)
        columns = (label, progress.BarColumn(), progress.TimeRemainingColumn())
        with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(self._text(), total=None)
            while not self._over.wait(0.1):
                bar.update(task, description=self._text(), completed=self._done, total=self._total)
