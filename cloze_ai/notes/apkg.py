"""Reading and writing .apkg files, through a collection that is thrown away."""

import hashlib
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
    NoteIdsLimit,
)
from anki.errors import AnkiException
from anki.lang import set_lang
from anki.notes import NoteId

from ..errors import ClozeError
from ..files.documents import reading
from ..language.fields import plain_text
from ..language.tokens import sentence_key
from .note_type import new_note_type
from .settings import Settings

# Anki imports what is newer over what it has, so an old date keeps the learner's edits.
_LONG_AGO = 1_600_000_000


@contextmanager
def scratch_collection(settings: Settings) -> Iterator[Collection]:
    """Its note type has the same id every time, so that many imports share one."""
    set_lang("en")
    with TemporaryDirectory() as folder:
        col = Collection(str(Path(folder, "scratch.anki2")))
        try:
            same_id = _LONG_AGO * 1000 + zlib.crc32(settings.language.encode())
            note_type = new_note_type(col, settings) | {"id": same_id, "mod": _LONG_AGO}
            col.models.update(note_type, preserve_usn=True)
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
    """A card's identity is its word and sentence, so no import adds or changes it again."""
    assert col.db
    for note in map(col.get_note, note_ids):
        identity = f"{note['Word']} {sentence_key(plain_text(note['Text']))}"
        guid = hashlib.sha256(identity.encode()).hexdigest()[:16]
        col.db.execute("update notes set guid = ?, mod = ? where id = ?", guid, _LONG_AGO, note.id)
    package = Path(col.path).with_suffix(".apkg")
    options = ExportAnkiPackageOptions(with_media=True, legacy=True)
    col.export_anki_package(out_path=str(package), options=options, limit=NoteIdsLimit(note_ids))
    partial = path.with_name(f".{path.name}.partial")
    try:
        with reading(path):
            shutil.copyfile(package, partial).replace(path)
    finally:
        partial.unlink(missing_ok=True)
