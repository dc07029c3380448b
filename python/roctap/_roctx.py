"""ROCTx's functions, which are loaded only if a profiler listens."""

from __future__ import annotations

import os
import sys

# Importing `typing` would take longer than all the rest of an untraced import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SONAME = "librocprofiler-sdk-roctx.so.1"


class Library:
    def __init__(self, path: str) -> None:
        import ctypes
        import threading

        # Unlike CDLL, it keeps the GIL, so a marker does not give other threads a turn.
        loaded = ctypes.PyDLL(path)

        def function(name: str, result: Any, *parameters: Any) -> Any:
            return ctypes.PYFUNCTYPE(result, *parameters)((name, loaded))

        text, number = ctypes.c_char_p, ctypes.c_uint64
        self.mark: Callable[[bytes], None] = function("roctxMarkA", None, text)
        self.push: Callable[[bytes], None] = function("roctxRangePushA", None, text)
        self.pop: Callable[[], None] = function("roctxRangePop", None)
        self.start: Callable[[bytes], int] = function("roctxRangeStartA", number, text)
        self.stop: Callable[[int], None] = function("roctxRangeStop", None, number)
        self.pause: Callable[[int], None] = function("roctxProfilerPause", None, number)
        self.resume: Callable[[int], None] = function("roctxProfilerResume", None, number)
        self.thread_id: Callable[[], int] = threading.get_native_id


def encode(text: object) -> bytes:
    """Takes any value, since a program that runs untraced must not fail when it is traced."""
    if not isinstance(text, bytes):
        try:
            # This restores the bytes of a file name that is not UTF-8.
            text = str(text).encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            text = str(text).encode("utf-8", "backslashreplace")
    return text.replace(b"\0", b"\\0")


def _candidates() -> list[str]:
    # This one has no SONAME, so a framework that is imported later still gets its own ROCTx.
    if private := os.environ.get("ROCTAP_ROCTX_LIBRARY"):
        return [private]
    if os.environ.get("ROCP_TOOL_LIBRARIES"):
        return [_SONAME, os.path.join(os.path.dirname(__file__), "lib", _SONAME)]
    return []


def _load() -> Library | None:
    errors = []
    for path in _candidates():
        try:
            return Library(path)
        except (ImportError, OSError) as error:
            errors.append(str(error))
    if errors:
        print(f"roctap: Python's markers are not recorded: {'; '.join(errors)}", file=sys.stderr)
    return None


library = _load()
