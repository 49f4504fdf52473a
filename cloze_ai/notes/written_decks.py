"""The deck files that we have written before: which may be replaced, and their cards' guids.

Anki adds a note again unless its guid is the same. So a guid is made of the word alone, and not of
its sentence, which changes with the library, the models and the options.
"""

import hashlib
import json
import sqlite3
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from ..errors import ClozeError, Refused
from ..files.read_errors import reading
from ..language.fields import plain_text
from ..language.readings import Reading
from ..language.tokens import fold
from .fields import FIELDS, LANGUAGE_KEY
from .identity import class_and_gender_of
from .shared_ids import LONG_AGO

OF_LOOK_UPS = b"Cloze AI: cards of e-reader look-ups"
"""The comment of a deck whose words `mine` does not offer again."""
_GUID_LENGTH = 20
"""Version 1 made guids of 16 digits, of the word and its sentence."""
_DATABASE, _MOST_BYTES = "collection.anki21", 100 * 10**6
_FILE_VERSION = attrgetter("st_ino", "st_size", "st_mtime_ns", "st_ctime_ns")
_OTHERS_WORK = """select exists (select 1 from notes where mod != ?)
    or exists (select 1 from cards where queue != 0 or reps)"""


@dataclass(frozen=True)
class WrittenDeck:
    words: dict[str, Reading]
    """The word of each note, by its guid."""
    languages: frozenset[str]
    is_of_look_ups: bool


@dataclass(frozen=True)
class CardIdentity:
    name: str
    """What stays the same whenever the deck is made again, such as the word's line in the list."""
    word: Reading
    """The words that the name can stand for."""


def _read_deck(path: Path) -> WrittenDeck | None:
    """Read a deck as we wrote it. None for any other file, or one with an edit or a review."""
    return _read_version(path, _FILE_VERSION(path.stat())) if path.is_file() else None


@lru_cache  # each check of the output asks, but only a changed file is read again
def _read_version(path: Path, _version: object) -> WrittenDeck | None:
    try:
        with (
            reading(path),
            zipfile.ZipFile(path) as archive,
            closing(sqlite3.connect(":memory:")) as db,
        ):
            if archive.getinfo(_DATABASE).file_size > _MOST_BYTES:
                return None
            db.deserialize(archive.read(_DATABASE))
            if db.execute(_OTHERS_WORK, [LONG_AGO]).fetchone()[0]:
                return None
            note_types = json.loads(db.execute("select models from col").fetchone()[0]).values()
            languages = frozenset(note_type[LANGUAGE_KEY] for note_type in note_types)
            rows = db.execute("select guid, flds, tags from notes order by id")
            words = {guid: _word(fields, tags, min(languages)) for guid, fields, tags in rows}
            return WrittenDeck(words, languages, archive.comment == OF_LOOK_UPS)
    except (ClozeError, LookupError, ValueError, RuntimeError, sqlite3.Error):
        return None


def _word(fields: str, tags: str, language: str) -> Reading:
    named = dict(zip(FIELDS, fields.split("\x1f"), strict=True))
    word_class, gender = class_and_gender_of(tags.split(), named["Grammar"], language)
    return Reading(fold(plain_text(named["Word"])), word_class, gender)


def check_output(source: Path, output: Path, *, force: bool) -> None:
    """Raise unless a deck of the words in `source` can be written to `output`."""
    if output.suffix.lower() != ".apkg" or output.is_dir():
        raise ClozeError("{path}: Anki needs a file whose name ends in .apkg", path=output)
    if not output.parent.is_dir():
        raise ClozeError("{path}: the folder does not exist", path=output)
    if output.exists() and source.exists() and output.samefile(source):
        raise ClozeError("{path}: the words come from this file; choose another", path=output)
    if not force and output.is_file() and output.stat().st_size and not _read_deck(output):
        raise Refused("{path}: Cloze AI did not write this file; choose another name", path=output)


def check_keeps_cards(output: Path, guids: Collection[str], *, of_look_ups: bool) -> None:
    """Raise if a deck of these cards would replace look-ups that are offered no more."""
    earlier = _read_deck(output)
    if earlier and (of_look_ups or earlier.is_of_look_ups) and not earlier.words.keys() <= {*guids}:
        raise Refused(
            "{path}: it has cards that would not be offered again; choose another name", path=output
        )


def guids_for(cards: Sequence[CardIdentity], language: str, output: Path) -> list[str]:
    """The guid of each card: that of version 1, if a deck in the output's folder tells it."""
    others = (path for path in sorted(output.parent.glob("*.apkg")) if path != output)
    earlier = defaultdict[str, dict[str, Reading]](dict)
    for deck in map(_read_deck, (output, *others)):
        for guid, word in deck.words.items() if deck and language in deck.languages else ():
            if len(guid) < _GUID_LENGTH:
                earlier[word.lemma][guid] = word
    guids, seen = [], Counter[str]()
    for card in cards:
        seen[card.name] += 1
        identity = f"{language} {seen[card.name]} {card.name}".encode(errors="replace")
        guid = hashlib.sha256(identity).hexdigest()[:_GUID_LENGTH]
        for old_guid, word in earlier[card.word.lemma].items():
            if card.word.allows(word.word_class, word.gender):
                guid = old_guid
                del earlier[word.lemma][old_guid]
                break
        guids.append(guid)
    return guids
