"""Reading and writing .apkg files, through a collection that is thrown away."""

import hashlib
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
    NoteIdsLimit,
)
from anki.errors import AnkiException
from anki.lang import set_lang
from anki.models import NotetypeDict
from anki.notes import NoteId

from ..errors import ClozeError
from ..files.documents import reading
from ..files.room import check_room, written_aside
from ..language.fields import plain_text
from ..language.tokens import sentence_key
from .more_sentences import sentences_in
from .note_type import new_note_type
from .rotation import VERSION, add_rotation
from .settings import Settings
from .speech import SPOKEN

# Anki imports what is newer over what it has, so an old date keeps the learner's edits.
_LONG_AGO = 1_600_000_000


def _note_type(col: Collection, settings: Settings) -> NotetypeDict:
    """Files with the same options share a note type, and leave those of all others alone."""
    note_type, rotates = new_note_type(col, settings), settings.rotate > 1
    if rotates:
        add_rotation(note_type, settings.language)
    voices = [f"spoken {voice}" for voice in SPOKEN.findall(note_type["tmpls"][0]["afmt"])]
    options = [*["rotating"] * rotates, *["typed"] * settings.type_answer, *voices]
    label = ", ".join([settings.language, *options])
    same_id = _LONG_AGO * 1000 + zlib.crc32((label + str(VERSION) * rotates).encode())
    return note_type | {"id": same_id, "name": f"Cloze AI ({label})", "mod": _LONG_AGO}


_SCRATCH_BYTES = 5 * 10**6


@contextmanager
def scratch_collection(settings: Settings) -> Iterator[Collection]:
    set_lang("en")
    check_room(Path(gettempdir()), _SCRATCH_BYTES)  # or Anki prints its own complaints
    with TemporaryDirectory() as folder:
        col = Collection(str(Path(folder, "scratch.anki2")))
        try:
            col.models.update(_note_type(col, settings), preserve_usn=True)
            yield col
        finally:
            col.close()


def import_package(col: Collection, path: Path) -> None:
    with reading(path):
        path.open("rb").close()
    try:
        col.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
    except AnkiException as error:
        raise ClozeError(f"{path}: not a whole Anki package; export it from Anki again") from error


def export_notes(col: Collection, note_ids: list[NoteId], path: Path) -> None:
    """A card's identity is its word and first sentence, so no import adds or changes it again.

    One that rotates is another card: Anki would skip it, as the plain one has another note type.
    """
    assert col.db
    for note in map(col.get_note, note_ids):
        identity = f"{note['Word']} {sentence_key(plain_text(note['Text']))}"
        identity += " rotating" * bool(sentences_in(note["Extra"]))
        guid = hashlib.sha256(identity.encode()).hexdigest()[:16]
        col.db.execute("update notes set guid = ?, mod = ? where id = ?", guid, _LONG_AGO, note.id)
    package = Path(col.path).with_suffix(".apkg")
    options = ExportAnkiPackageOptions(with_media=True, legacy=True)
    col.export_anki_package(out_path=str(package), options=options, limit=NoteIdsLimit(note_ids))
    with written_aside(path) as partial:
        shutil.copyfile(package, partial)
