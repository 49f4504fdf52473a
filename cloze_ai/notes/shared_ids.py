"""Decks and note types that get the same id on every computer.

Anki takes ids from the clock. So two computers that each make "Cloze AI" before they sync end up
with two, and a note type can be removed only with a full sync. Anki cannot undo an addition under
a chosen id, and forgets its undo history. A collection that has never synced is spared that, as its
first sync is a full one.
"""

import zlib
from itertools import accumulate

from anki.collection import Collection
from anki.decks import DeckId
from anki.models import NotetypeDict

LONG_AGO = 1_600_000_000
"""The date of what we make. In a sync or an import, any edit is newer and wins."""
_UNSENT = -1


def shared_id(name: str) -> int:
    return LONG_AGO * 1000 + zlib.crc32(name.encode())


def _has_synced(col: Collection) -> bool:
    assert col.db
    return bool(col.db.scalar("select ls from col"))


def _free_id(col: Collection, table: str, name: str) -> int:
    """The shared id of a name, or the next if a renamed or deleted row of the table has had it."""
    assert col.db
    query = f"select 1 from {table} where id = ?1 union select 1 from graves where oid = ?1"
    free = shared_id(name)
    while col.db.scalar(query, free):
        free += 1
    return free


def share_note_type(col: Collection, note_type: NotetypeDict, name: str) -> None:
    """Save a copy of this new note type, if the collection syncs. Call it before an undo step."""
    if _has_synced(col):
        fixed = {"id": _free_id(col, "notetypes", name), "mod": LONG_AGO, "usn": _UNSENT}
        col.models.update(note_type | fixed, preserve_usn=True)


def share_deck(col: Collection, name: str) -> None:
    """Make a deck and its parents, if the collection syncs. Call it before an undo step."""
    parts = [part.strip() for part in name.split("::")] if _has_synced(col) else []
    for path in accumulate(parts, "{}::{}".format):
        if not col.decks.id_for_name(path):
            fixed = {"id": _free_id(col, "decks", path.casefold()), "mod": LONG_AGO, "usn": _UNSENT}
            deck = col.decks.new_deck_legacy(filtered=False) | fixed | {"name": path}
            col.decks.update(deck, preserve_usn=True)


def deck_named(col: Collection, name: str) -> DeckId:
    """The id of a deck, which is made if it is missing, as a part of the open undo step."""
    return DeckId(col.decks.add_normal_deck_with_name(name).id)
