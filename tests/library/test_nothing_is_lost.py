import itertools
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.errors import ClozeError

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and resource limits")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def lines(word, count):
    return [f"Vi såg {number} {word} i går." for number in range(count)]


def in_child(work):
    """The exit code of a process that does `work`."""
    if not (child := os.fork()):
        try:
            os._exit(work())
        finally:
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@contextmanager
def counting_steps(kill_at=None):
    """A step is a line run in the code that writes, so that a kill can fall between any two."""
    steps = itertools.count()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.endswith(
            ("disk.py", "build.py", "corpora.py", "shutil.py")
        ):
            return None
        if frame.f_code.co_name != "read_json" and next(steps) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield steps
    finally:
        sys.settrace(earlier)


@needs_fork
@pytest.mark.parametrize("job", ["new", "add", "remove"])
def test_fifty_kills(library, texts, job):
    kept, old, new = texts("first"), set(lines("rävar", 2)), set(lines("ugglor", 2))
    before, after = {"new": (None, new), "add": (old, old | new), "remove": (old, None)}[job]

    def attempt(kill_at):
        with counting_steps(kill_at) as steps:
            if job == "remove":
                library.remove(library.find("second"))
            else:
                library.import_text("\n".join(new), "fi", name="second")
        return next(steps)

    def reset():
        for item in library.named("second"):
            library.remove(item)
        if before:
            library.import_text("\n".join(old), "fi", name="second")
        library.switch(library.find("first"), True)
        assert not list(library.home.glob(".work-*"))

    reset()
    outcomes = []
    for step in random.Random(1).sample(range(attempt(None)), 50):
        reset()
        assert in_child(lambda step=step: attempt(step)) == -signal.SIGKILL
        assert not any(item.problem for item in library.items("corpus"))
        assert texts("first") == kept
        outcomes.append(texts("second") if library.named("second") else None)
    assert outcomes.count(before) + outcomes.count(after) == 50
    assert before in outcomes and after in outcomes


@needs_fork
@pytest.mark.parametrize("room", [0, 10_000, 60_000])
def test_full_disk(library, write, snapshot, room):
    path = write("a.txt", "\n".join(lines("rävar", 3000)))

    def work():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        for name in ("first", "new"):
            with pytest.raises(ClozeError, match=f"^{library.home}: cannot write the library"):
                library.import_corpus([path], "sv", name=name)
        library.remove(library.find("spare"))
        return 0

    before = snapshot()
    library.import_text("Det regnar nu.", "sv", name="spare")
    assert in_child(work) == 0
    assert snapshot() == before


@pytest.mark.parametrize("name", ["first", "new"])
def test_imports_into_one_corpus_at_once(library, write, texts, name):
    expected = texts("first") if name == "first" else set()
    all_built = threading.Barrier(3, timeout=60)

    def add(word):
        waits = [all_built.wait]
        path = write(f"{word}.txt", "\n".join([*lines(word, 50), "Alla har den här."]))
        return library.import_corpus(
            [path], "sv", name=name, progress=lambda done: done == 1 and waits and waits.pop()()
        )

    words = ["rävar", "ugglor", "möss"]
    with ThreadPoolExecutor(3) as pool:
        assert sorted(report.kept for report in pool.map(add, words)) == [50, 50, 51]
    assert texts(name) == expected.union(*(lines(w, 50) for w in words), ["Alla har den här."])


@needs_fork
def test_searching_while_another_process_imports(library):
    if not (child := os.fork()):
        try:
            for count in range(1, 9):
                library.import_text("\n".join(lines("rävar", 200 * count)), "sv", name="first")
        finally:
            os._exit(0)
    while os.waitpid(child, os.WNOHANG) == (0, 0):
        first = library.find("first")
        library.switch(first, True)  # also sweeps, and must spare the child's work
        assert len(list(CorpusFile(first.path).find([["ugglan"]]))) == 1
        time.sleep(0.005)
    assert library.find("first").count == 1602
