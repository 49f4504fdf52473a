"""Keeping Anki's windows quick while Python runs on another thread.

Anki filters every Qt event in Python. So each of the hundreds of events that one repaint takes
waits for the interpreter's lock, which a busy thread keeps for 5 ms at a time.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_SHORT_TURN_SECONDS = 0.00005
_lock = Lock()
_tasks, _usual_interval = 0, 0.0


@contextmanager
def short_thread_turns() -> Iterator[None]:
    """Make Python's threads take short turns, until the last task that asks for that ends."""
    global _tasks, _usual_interval
    with _lock:
        if not _tasks:
            _usual_interval = sys.getswitchinterval()
            sys.setswitchinterval(_SHORT_TURN_SECONDS)
        _tasks += 1
    try:
        yield
    finally:
        with _lock:
            _tasks -= 1
            if not _tasks:
                sys.setswitchinterval(_usual_interval)
