"""Advice names a flag for someone who typed the fit, and a control for someone in the app."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_APP = ContextVar("in_app", default=False)


def either(typed: str, in_app: str) -> str:
    return in_app if _IN_APP.get() else typed


@contextmanager
def for_the_app() -> Iterator[None]:
    token = _IN_APP.set(True)
    try:
        yield
    finally:
        _IN_APP.reset(token)
