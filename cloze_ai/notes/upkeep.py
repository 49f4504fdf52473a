"""Mending what a sync has undone, and what an update of the add-on has left behind."""

from contextlib import suppress
from copy import deepcopy

from anki.collection import Collection
from anki.models import NotetypeDict

from ..errors import ClozeError
from .fields import language_of
from .marks import copy_marks
from .more_sentences import LIST_CLASS
from .note_type import set_options
from .rotation import add_rotation, has_had_script, has_old_script
from .settings import load_settings, reconcile_settings


def keep_up(col: Collection) -> None:
    """Restore settings, marks, card options and scripts. Call it after a sync, never before one.

    A sync keeps only the newer copy of a note type. So a change to ours that came first would
    wipe out an edit from another computer.
    """
    with suppress(ClozeError):  # a full disk: the next sync tries again
        reconcile_settings(col)
    copy_marks(col)
    settings = load_settings(col)
    for note_type in map(deepcopy, filter(language_of, col.models.all())):
        is_changed = set_options(note_type, settings, before=settings)
        if has_old_script(note_type) or _has_lost_script(col, note_type):
            with suppress(ClozeError):  # the next card that rotates says what its templates need
                is_changed |= add_rotation(note_type, may_edit_template=True)
        if is_changed:
            col.models.update_dict(note_type)


def _has_lost_script(col: Collection, note_type: NotetypeDict) -> bool:
    """Whether a note type has rotating notes, but never had a script for the learner to remove."""
    assert col.db
    query = "select 1 from notes where mid = ? and instr(flds, ?) limit 1"
    return not has_had_script(note_type) and bool(col.db.scalar(query, note_type["id"], LIST_CLASS))
