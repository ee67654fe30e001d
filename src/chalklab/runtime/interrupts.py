"""Ctrl-C, and the signals that mean the same, held until stopping would lose nothing."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

#: From `kill`, from a terminal that is closed, and from Ctrl-Break on Windows.
_LIKE_CTRL_C = ("SIGTERM", "SIGHUP", "SIGBREAK")
#: `timeout` and a closing terminal send theirs twice, which is still one request.
_ECHO_SECONDS = 1.0


@dataclass
class _State:
    holding: bool = False
    pending: bool = False
    last_signal: float = -math.inf


_state = _State()


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _on_ctrl_c(*_: object) -> None:
    if _state.holding and not _state.pending:
        _state.pending = True
        return
    _state.pending = False
    raise KeyboardInterrupt


def _on_other_signal(*_: object) -> None:
    if (now := time.monotonic()) - _state.last_signal > _ECHO_SECONDS:
        _state.last_signal = now
        _on_ctrl_c()


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """For a program of ours, and not for the library. What `nohup` ignores stays ignored."""
    numbers = [getattr(signal, name) for name in _LIKE_CTRL_C if hasattr(signal, name)]
    taken = [n for n in numbers if _is_main_thread() and signal.getsignal(n) == signal.SIG_DFL]
    _state.last_signal = -math.inf
    for number in taken:
        signal.signal(number, _on_other_signal)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def held() -> Iterator[None]:
    """Ctrl-C waits for `stop_if_asked`. A second one does not wait."""
    if _state.holding or not _is_main_thread():
        yield
        return
    ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    _state.holding, _state.pending = True, False
    try:
        if ours:
            signal.signal(signal.SIGINT, _on_ctrl_c)
        yield
    finally:
        _state.holding = _state.pending = False
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def not_held() -> Iterator[None]:
    """Inside `held`, for work that is not worth waiting for."""
    before, _state.holding = _state.holding, False
    try:
        stop_if_asked()
        yield
    finally:
        _state.holding = before


def stop_if_asked() -> None:
    if _state.pending and _is_main_thread():
        _state.pending = False
        raise KeyboardInterrupt
