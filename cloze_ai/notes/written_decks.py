"""The deck files that we have written before: which may be replaced, and their cards' guids.

Anki adds a note again unless its guid is the same. So a guid is made of the word alone, and not of
its sentence, which changes with the library, the models and the options.
"""

import hashlib
import json
import sqlite3
import zipfile
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ..errors import ClozeError, Refused
from ..files.documents import reading
from ..language.fields import plain_text
from ..language.readings import Reading
from ..language.tokens import fold
from .fields import FIELDS
from .identity import marks_of
from .note_type import LANGUAGE
from .shared_ids import LONG_AGO

OF_LOOK_UPS = b"Cloze AI: cards of e-reader look-ups"
"""The comment of a deck whose words `mine` does not offer again."""
_GUID_LENGTH = 20
"""Version 1 made guids of 16 digits, of the word and its sentence."""
_DATABASE, _MOST_BYTES = "collection.anki21", 100 * 10**6
_OTHERS_WORK = """select exists (select 1 from notes where mod != ?)
    or exists (select 1 from cards where queue != 0 or reps)"""


@dataclass(frozen=True)
class WrittenDeck:
    words: dict[str, Reading]
    """By the guid of each note."""
    languages: frozenset[str]
    is_of_look_ups: bool


@dataclass(frozen=True)
class CardIdentity:
    name: str
    """What stays the same whenever the deck is made again, such as the word's line in the list."""
    word: Reading
    """The words that the name can stand for."""


def read_written(path: Path) -> WrittenDeck | None:
    """None for any file but a deck as we wrote it, with no edit, review or other note in it."""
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
            languages = frozenset(note_type[LANGUAGE] for note_type in note_types)
            rows = db.execute("select guid, flds, tags from notes order by id")
            words = {guid: _word(fields, tags, min(languages)) for guid, fields, tags in rows}
            return WrittenDeck(words, languages, archive.comment == OF_LOOK_UPS)
    except (ClozeError, LookupError, ValueError, RuntimeError, sqlite3.Error):
        return None


def _word(fields: str, tags: str, language: str) -> Reading:
    named = dict(zip(FIELDS, fields.split("\x1f"), strict=True))
    marks = marks_of(tags.split(), named["Grammar"], language)
    return Reading(fold(plain_text(named["Word"])), *marks)


def check_output(source: Path, output: Path, *, force: bool) -> None:
    """Raise unless a deck can be written there."""
    if output.suffix.lower() != ".apkg" or output.is_dir():
        raise ClozeError(f"{output}: Anki needs a file whose name ends in .apkg")
    if not output.parent.is_dir():
        raise ClozeError(f"{output}: the folder does not exist")
    if output.exists() and source.exists() and output.samefile(source):
        raise ClozeError(f"{output}: this is the file that the words come from; choose another")
    if not force and output.is_file() and output.stat().st_size and not read_written(output):
        raise Refused(f"{output}: Cloze AI did not write this file; choose another name")


def check_keeps_cards(output: Path, guids: Collection[str], *, of_look_ups: bool) -> None:
    """Raise if a deck of these cards would replace look-ups that are offered no more."""
    earlier = read_written(output)
    if earlier and (of_look_ups or earlier.is_of_look_ups) and not earlier.words.keys() <= {*guids}:
        raise Refused(
            f"{output}: it has cards that would not be offered again; choose another name"
        )


def guids_for(cards: Sequence[CardIdentity], language: str, output: Path) -> list[str]:
    """A word keeps its guid of version 1, if a deck in the output's folder still tells it."""
    earlier, guids, seen = _earlier_guids(language, output), [], Counter[str]()
    for card in cards:
        seen[card.name] += 1
        identity = f"{language} {seen[card.name]} {card.name}".encode(errors="replace")
        guid = hashlib.sha256(identity).hexdigest()[:_GUID_LENGTH]
        listed = earlier.get(card.word.lemma, [])
        if same := [own for own in listed if card.word.allows(own[1].word_class, own[1].gender)]:
            guid = same[0][0]
            listed.remove(same[0])
        guids.append(guid)
    return guids


def _earlier_guids(language: str, output: Path) -> dict[str, list[tuple[str, Reading]]]:
    """By lemma. Those of the file that is to be replaced come first."""
    words: dict[str, Reading] = {}
    for path in dict.fromkeys([output, *sorted(output.parent.glob("*.apkg"))]):
        if path.is_file() and (deck := read_written(path)) and language in deck.languages:
            words |= {guid: word for guid, word in deck.words.items() if len(guid) < _GUID_LENGTH}
    by_lemma: dict[str, list[tuple[str, Reading]]] = {}
    for guid, word in words.items():
        by_lemma.setdefault(word.lemma, []).append((guid, word))
    return by_lemma
