"""Keeping Anki's windows quick while Python runs on another thread.

Anki filters every Qt event in Python. So each of the hundreds of events that one repaint takes
waits for the interpreter's lock, which a busy thread keeps for 5 ms at a time.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_SHORT_TURN_SECONDS = 0.00005
_changing = Lock()
_tasks, _usual = 0, 0.0


@contextmanager
def giving_way() -> Iterator[None]:
    """Threads take short turns until the last such task ends."""
    global _tasks, _usual
    with _changing:
        if not _tasks:
            _usual = sys.getswitchinterval()
            sys.setswitchinterval(_SHORT_TURN_SECONDS)
        _tasks += 1
    try:
        yield
    finally:
        with _changing:
            _tasks -= 1
            if not _tasks:
                sys.setswitchinterval(_usual)
