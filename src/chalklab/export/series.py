"""A dictionary of columns, each of which is worked out when it is first read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from typing import Any

from chalklab.physics.vectors import Array

_UNREAD: Any = object()


def _when_whole(method: Callable[..., Any]) -> Any:
    """A method of `dict` that looks at every value."""

    @wraps(method)
    def whole(self: "Series", *others: Any) -> Any:
        for each in (self, *others):
            if isinstance(each, Series):
                each._work_out(each)
        return method(self, *others)

    return whole


def _when_read(method: Callable[..., Any]) -> Any:
    """A method of `dict` that looks at one value."""

    @wraps(method)
    def read(self: "Series", name: str, *default: Any) -> Any:
        self._work_out([name])
        return method(self, name, *default)

    return read


class Series(dict[str, Array]):
    """It has all its keys from the first, and no way of reading it shows a value to be missing."""

    def __init__(
        self, names: Iterable[str], columns: Callable[[Sequence[str]], dict[str, Array]]
    ) -> None:
        super().__init__(dict.fromkeys(names, _UNREAD))
        self._columns = columns

    def _work_out(self, names: Iterable[str]) -> None:
        if unread := [name for name in names if dict.get(self, name) is _UNREAD]:
            self.update(self._columns(unread))
            if not any(value is _UNREAD for value in dict.values(self)):
                self._columns = lambda names: {}  # Let the spans go.

    def __iter__(self) -> Iterator[str]:
        """With one of our own, `dict(series)` and `**series` ask for each value in turn."""
        return super().__iter__()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)

    __getitem__, get = _when_read(dict.__getitem__), _when_read(dict.get)
    pop, setdefault = _when_read(dict.pop), _when_read(dict.setdefault)
    items, values = _when_whole(dict.items), _when_whole(dict.values)
    copy, popitem = _when_whole(dict.copy), _when_whole(dict.popitem)
    __eq__, __ne__ = _when_whole(dict.__eq__), _when_whole(dict.__ne__)
    __or__, __ror__ = _when_whole(dict.__or__), _when_whole(dict.__ror__)
    __repr__ = _when_whole(dict.__repr__)
