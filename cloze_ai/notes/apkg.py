"""Reading and writing .apkg files, through a collection that is thrown away."""

import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
    NoteIdsLimit,
)
from anki.errors import AnkiException, BackendError
from anki.lang import set_lang
from anki.models import NotetypeDict
from anki.notes import NoteId

from ..errors import ClozeError
from ..files.atomic_write import check_room, written_aside
from ..files.read_errors import reading
from .note_type import OPTIONS_KEY, new_note_type, set_options
from .rotation import VERSION, add_rotation
from .settings import Settings
from .shared_ids import LONG_AGO, shared_id
from .speech import SPOKEN

_SCRATCH_BYTES = 5 * 10**6
# Anki tells of a full disk, a quota or a limit on a file's size in words only.
_NO_ROOM = re.compile(r"DiskFull|StorageFull|SystemIoFailure|os error (?:27|28|112|122)\b")


def _note_type(col: Collection, settings: Settings) -> NotetypeDict:
    """The note type of a deck file. Its id and name follow from the card options, so files with
    the same options share one, and importing a file leaves the others' alone."""
    note_type = new_note_type(col, settings.language)
    set_options(note_type, settings)
    note_type.pop(OPTIONS_KEY, None)  # a file's options do not follow the learner's settings
    options = ["typed"] if settings.type_answer else []
    options += [f"spoken {voice}" for voice in SPOKEN.findall(note_type["tmpls"][0]["afmt"])]
    label = id_name = ", ".join([settings.language, *options])
    date = LONG_AGO + VERSION if settings.type_answer else LONG_AGO
    if settings.rotate > 1:
        add_rotation(note_type)
        label = ", ".join([settings.language, "rotating", *options])
        # The id stays that of script version 1. A later date updates earlier imports' script.
        id_name, date = f"{label}1", LONG_AGO + VERSION
    return note_type | {"id": shared_id(id_name), "name": f"Cloze AI ({label})", "mod": date}


@contextmanager
def scratch_collection(settings: Settings) -> Iterator[Collection]:
    set_lang("en")
    check_room(Path(gettempdir()), _SCRATCH_BYTES)  # or Anki prints its own complaints
    try:
        with TemporaryDirectory() as folder, closing(Collection(f"{folder}/scratch.anki2")) as col:
            col.models.update(_note_type(col, settings), preserve_usn=True)
            yield col
    except BackendError as error:
        if _NO_ROOM.search(str(error)):
            raise ClozeError("{path}: the disk is full", path=gettempdir()) from error
        raise


def import_package(col: Collection, path: Path, *, with_scheduling: bool = False) -> None:
    """Import a file. Without its scheduling, Anki also drops the tags of leeches."""
    options = ImportAnkiPackageOptions(with_scheduling=with_scheduling)
    with reading(path):
        path.open("rb").close()
    try:
        col.import_anki_package(ImportAnkiPackageRequest(package_path=str(path), options=options))
    except AnkiException as error:
        if _NO_ROOM.search(str(error)):
            raise
        raise ClozeError("{path}: not a whole Anki package; export it again", path=path) from error


def export_notes(col: Collection, guids: Mapping[NoteId, str], path: Path, comment: bytes) -> None:
    """Write notes to an .apkg file, each under the given guid, with `comment` as the zip's.

    Anki imports a note only if its guid is new or its date is later. So their old date keeps the
    learner's edits.
    """
    assert col.db
    rows = [(guid, LONG_AGO, note_id) for note_id, guid in guids.items()]
    col.db.executemany("update notes set guid = ?, mod = ? where id = ?", rows)
    package = Path(col.path).with_suffix(".apkg")
    options = ExportAnkiPackageOptions(with_media=True, legacy=True)
    col.export_anki_package(out_path=str(package), options=options, limit=NoteIdsLimit(list(guids)))
    with written_aside(path) as partial:
        with zipfile.ZipFile(package, "a") as archive:
            archive.comment = comment
        shutil.copyfile(package, partial)
