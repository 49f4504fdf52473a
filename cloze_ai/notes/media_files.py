"""Our files in the collection's media folder. Anki's undo knows nothing of media.

So a file that a change has written or let go of is watched until Anki closes: it lies in Anki's
trash whenever no note uses it, and comes back when one does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from anki.collection import Collection

from ..cards.card import Draft, Media, SentenceMedia

_OUR_FILE = re.compile(r"cloze-ai-\w+\.\w+")
_watched = defaultdict[str, set[str]](set)
"""The names of the watched files, by the path of their collection."""


def with_media_saved(col: Collection, draft: Draft) -> Draft:
    """Write a draft's files. Call it after every check, so that a refusal leaves none behind."""

    def saved(file: Media | None) -> Media | None:
        if not (file and file.data):
            return file
        name = col.media.write_data(file.name, file.data)
        watch_files(col, [name])
        return Media(name)

    own = {
        one.sentence: SentenceMedia(saved(media.sound), saved(media.frame))
        for one, media in zip(draft.sentences, draft.media_in_order, strict=True)
    }
    return replace(
        draft, picture=saved(draft.picture), audio=saved(draft.audio), sentence_media=own
    )


def watch_files(col: Collection, fields: Iterable[str]) -> None:
    """Watch our files in these fields, as a change may leave them unused."""
    _watched[col.path].update(_OUR_FILE.findall(" ".join(fields)))


def tidy_media(col: Collection) -> None:
    """Trash the watched files that no note uses, and bring back those that one does."""
    if not (watched := set(_watched[col.path])):
        return
    assert col.db
    notes = col.db.list("select flds from notes where instr(flds, 'cloze-ai-')")
    used = watched.intersection(_OUR_FILE.findall(" ".join(notes)))
    col.media.trash_files([name for name in watched - used if col.media.have(name)])
    for name in used:
        in_trash = Path(col.path).with_name("media.trash") / name
        if not col.media.have(name) and in_trash.is_file():
            col.media.add_file(str(in_trash))
            in_trash.unlink()
