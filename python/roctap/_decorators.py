"""Puts a range around each kind of function. An untraced program does not import this."""

import functools
import inspect
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any

from ._roctx import Library, encode

Function = Callable[..., Any]

# The flags of code that can be suspended.
SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def decorate(function: Any, name: bytes | None, library: Library) -> Any:
    """The result is a function of the same kind, since frameworks ask `inspect` how to call it."""
    if isinstance(function, (classmethod, staticmethod)):
        return type(function)(decorate(function.__func__, name, library))
    if name is None:
        name = encode(getattr(function, "__qualname__", type(function).__qualname__))
    if inspect.isasyncgenfunction(function):
        wrap = _async_generator
    elif inspect.iscoroutinefunction(function):
        wrap = _coroutine
    elif inspect.isgeneratorfunction(function):
        wrap = _generator
    else:
        wrap = _plain
    return functools.wraps(function)(wrap(function, name, library))


def _plain(function: Function, name: bytes, library: Library) -> Function:
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        library.push(name)
        try:
            return function(*arguments, **keywords)
        finally:
            library.pop()

    return wrapper


def _coroutine(function: Function, name: bytes, library: Library) -> Function:
    async def wrapper(*arguments: Any, **keywords: Any) -> Any:
        started = library.start(name)
        try:
            return await function(*arguments, **keywords)
        finally:
            library.stop(started)

    return wrapper


class _Steps:
    """For `yield from`: a generator with a range around each of its steps."""

    def __init__(self, generator: Generator[Any, Any, Any], name: bytes, library: Library) -> None:
        self.send = _plain(generator.send, name, library)
        self.throw = _plain(generator.throw, name, library)
        self.close = _plain(generator.close, name, library)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.send(None)


def _generator(function: Function, name: bytes, library: Library) -> Function:
    def wrapper(*arguments: Any, **keywords: Any) -> Generator[Any, Any, Any]:
        steps: Any = _Steps(function(*arguments, **keywords), name, library)
        return (yield from steps)

    return wrapper


def _async_generator(function: Function, name: bytes, library: Library) -> Function:
    async def wrapper(*arguments: Any, **keywords: Any) -> AsyncGenerator[Any, Any]:
        generator = function(*arguments, **keywords)
        step = _first_step(generator)
        while True:
            started = library.start(name)
            try:
                # In a list, so that no variable keeps the item alive once it has been yielded.
                item = [await step]
            except StopAsyncIteration:
                return
            finally:
                library.stop(started)
            try:
                step = generator.asend((yield item.pop()))
            except BaseException as error:  # noqa: BLE001 (the generator decides what to catch)
                step = generator.athrow(error)

    return wrapper


def _first_step(generator: AsyncGenerator[Any, Any]) -> Awaitable[Any]:
    """Hides the generator from the event loop, which would close it while its wrapper does."""
    hooks = sys.get_asyncgen_hooks()
    sys.set_asyncgen_hooks(firstiter=None, finalizer=lambda _: None)
    try:
        return generator.asend(None)
    finally:
        sys.set_asyncgen_hooks(*hooks)
