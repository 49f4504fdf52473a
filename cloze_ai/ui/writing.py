"""A write that may first need the learner's consent to change their note type."""

from collections.abc import Callable

from anki.collection import Collection
from aqt.operations import CollectionOp, ResultWithChanges

from ..notes.rotation import EditedNoteType
from .plain import question
from .window import Window
from .work import show_failure


def write(
    window: Window,
    change: Callable[[Collection, bool], ResultWithChanges],
    done: Callable[[ResultWithChanges], object],
    not_done: Callable[[], object],
    agreed: bool = False,
) -> None:
    """`change` is told whether the learner has agreed. A failure is shown after `not_done`."""

    def fail(error: Exception) -> None:
        if isinstance(error, EditedNoteType) and not window.closed:
            box = question(window, str(error), "Add the script")
            box.accepted.connect(lambda: write(window, change, done, not_done, agreed=True))
            box.rejected.connect(not_done)
        else:
            not_done()
            show_failure(window, error)

    operation = CollectionOp(window, lambda col: change(col, agreed))
    operation.success(done).failure(fail).run_in_background()
