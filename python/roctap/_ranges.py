"""Ranges, as context managers and as decorators."""

from __future__ import annotations

import sys

from ._roctx import encode, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, TypeVar, overload

    Function = TypeVar("Function", bound=Callable[..., Any])

if library:
    from ._decorators import SUSPENDS, decorate


def _user_of(frame: FrameType) -> FrameType:
    """The function whose block it is, also through an `ExitStack` or another context manager."""
    while frame.f_back and (
        frame.f_code.co_name in ("__enter__", "__exit__")
        or frame.f_globals.get("__name__") == "contextlib"
    ):
        frame = frame.f_back
    return frame


class Range:
    """What `roctap.range` returns. Threads and tasks may share one, and it may nest in itself."""

    __slots__ = ("_name", "_pushed", "_started")

    def __init__(self, name: str | bytes | None) -> None:
        if library:
            self._name = None if name is None else encode(name)
            self._pushed: list[None] = []
            self._started: dict[FrameType, list[int]] = {}

    def __enter__(self) -> None:
        if library:
            frame = _user_of(sys._getframe(1))
            name = encode(frame.f_code.co_name) if self._name is None else self._name
            # Other code runs at a `yield` or an `await`, so the thread's ranges would not nest.
            if frame.f_code.co_flags & SUSPENDS:
                self._started.setdefault(frame, []).append(library.start(name))
            else:
                self._pushed.append(None)
                library.push(name)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if library:
            frame = _user_of(sys._getframe(1))
            if frame not in self._started and not self._pushed:
                # Another function ends it than the one that began it.
                frame = next(reversed(self._started), frame)
            if started := self._started.get(frame):
                library.stop(started.pop())
                if not started:
                    del self._started[frame]
            else:
                del self._pushed[-1:]
                library.pop()

    def __call__(self, function: Function) -> Function:
        if isinstance(function, type):
            raise TypeError(f"roctap.range cannot decorate {function}; decorate its methods")
        if library:
            function = decorate(function, self._name, library)
        return function


# Making an object for each block would double what it costs untraced.
_UNTRACED = Range(None)

if TYPE_CHECKING:

    @overload
    def range(name: str | bytes | None = None, /) -> Range: ...
    @overload
    def range(name: Function, /) -> Function: ...


def range(name: Any = None, /) -> Any:
    """A range around a `with` block, or around each call of the function that it decorates.

    Without a name it takes the function's.
    """
    if callable(name) or type(name) is classmethod:
        return Range(None)(name)
    return Range(name) if library else _UNTRACED
