"""Names the phases of a Python program in a trace, and pauses the recording.

    with roctap.range("step"):
        roctap.mark("halfway")

Run the program under `roctap trace`. Untraced, these functions do next to nothing.
"""

from ._ranges import Range, range
from ._roctx import encode as _encode
from ._roctx import library as _library

__all__ = ["Range", "is_traced", "mark", "pause", "range", "resume"]


def is_traced() -> bool:
    """Whether a profiler listens to this process, paused or not."""
    return _library is not None


def mark(message: str | bytes) -> None:
    """Records an instant."""
    if _library:
        _library.mark(_encode(message))


def pause(*, this_thread: bool = False) -> None:
    """Stops recording the process, or only the calling thread."""
    if _library:
        _library.pause(_library.thread_id() if this_thread else 0)


def resume(*, this_thread: bool = False) -> None:
    """Records the process again, or only the calling thread."""
    if _library:
        _library.resume(_library.thread_id() if this_thread else 0)
