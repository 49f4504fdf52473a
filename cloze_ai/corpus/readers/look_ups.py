"""The words that were looked up on a Kindle, in KOReader or on a Kobo, with their sentences."""

import hashlib
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from ...errors import ClozeError
from ...files.conversion import SLOW_SUFFIXES
from ...files.database import sqlite_uri
from ...files.documents import Document, documents
from ...files.drop_reasons import DropReason
from ...files.read_errors import reading
from ...language.rules import Rules
from ...language.sentences import split_sentences
from ...language.tokenizers import tokenizer_of
from ...language.tokens import (
    CLOSERS,
    ends_with_stop,
    is_unspaced,
    lacks_capital,
    sentence_key,
)
from ..damaged_text import drop_reason
from ..line_joining import seam
from ..sentence import cleaned, sentences_of
from . import clippings
from .clippings import bare_word
from .intake import Intake

_OPENING = re.compile(r"[-–— \"“”„«»'‘(¿¡「『]*(\w)")
DATABASE_NAMES = ("vocab.db", "vocabulary_builder.sqlite3", "koboreader.sqlite")
_MAGIC = b"SQLite format 3\0"
_CODE = re.compile(r"-?([a-z]{2})(?:[-_]|$)")
_SAME_LANGUAGE = {"nb": "no", "nn": "no", "jp": "ja"}
_SHORT_CONTEXT = 12
"""KOReader keeps some 15 words on either side, so fewer were not cut."""


@dataclass(frozen=True)
class LookUp:
    word: str
    """The word as it stood in the text."""
    sentence: str
    """The one whole sentence that holds the word, or nothing."""
    book: str
    key: str
    """An id that is the same in every run."""


def _key(*parts: object) -> str:
    return hashlib.sha256("\t".join(map(str, parts)).encode()).hexdigest()[:16]


def _is_whole(sentence: str) -> bool:
    opening = _OPENING.match(sentence)
    trails_off = sentence.rstrip(CLOSERS + " ").endswith("..")
    is_ended = sentence.endswith(("」", "』")) or (ends_with_stop(sentence) and not trails_off)
    is_begun = opening and not lacks_capital(opening[1])
    return bool(is_begun and is_ended and not drop_reason(sentence))


def _in_passage(word: str, passage: str, rules: Rules) -> tuple[str, str]:
    """The word as the passage spells it, and its sentence if all of that is there."""
    edge = "" if is_unspaced(word) else r"\w"
    pattern = "['’]".join(map(re.escape, re.split("['’]", word)))
    pattern = f"(?<!{edge}){pattern}(?!{edge})" if edge else pattern
    for text in (sentence.text for sentence in sentences_of(passage, rules)):
        if (match := re.search(pattern, text, re.IGNORECASE)) and _is_whole(text):
            return match[0], text
    return _by_lemma(word, passage, rules) if rules.segmenter in ("ja", "ko") else (word, "")


def _by_lemma(word: str, passage: str, rules: Rules) -> tuple[str, str]:
    """A Kindle stores the dictionary form of a Japanese word: 襲う for 襲った."""
    tokenizer = tokenizer_of(rules.code)
    for text in filter(_is_whole, (sentence.text for sentence in sentences_of(passage, rules))):
        for token in tokenizer.tags(text):
            if token.lemma == word:
                return token.form, text
    return word, ""


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection. Even to read, SQLite writes beside a file that has a log, so that is copied."""
    with TemporaryDirectory() as folder:
        logs = (path.with_name(path.name + ending) for ending in ("-wal", "-journal"))
        if pending := [log for log in logs if log.is_file() and log.stat().st_size]:
            for file in (path, *pending):
                shutil.copyfile(file, Path(folder, file.name))
            address = sqlite_uri(Path(folder, path.name))
        else:
            address = f"{sqlite_uri(path.absolute())}?mode=ro&immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            yield db


def _rows(db: sqlite3.Connection, query: str) -> Iterator[list[str]]:
    return (["" if cell is None else str(cell) for cell in row] for row in db.execute(query))


def _is_wanted(language: str, intake: Intake) -> bool:
    code = _CODE.match(language.lower())
    codes = {_SAME_LANGUAGE.get(c, c) for c in (code[1] if code else "", intake.language) if c}
    if len(codes) > 1:
        intake.skipped[DropReason.OTHER_LANGUAGE] += 1
    return len(codes) < 2


def _kindle(db: sqlite3.Connection, intake: Intake) -> Iterator[LookUp]:
    query = """select l.id, w.word, w.lang, l.usage, b.title from lookups l
        join words w on w.id = l.word_key left join book_info b on b.id = l.book_key
        order by l.timestamp, l.rowid"""
    for number, word, language, usage, book in _rows(db, query):
        if _is_wanted(language, intake):
            word, sentence = _in_passage(bare_word(cleaned(word)), usage, intake.rules)
            yield LookUp(word, sentence, cleaned(book), _key("kindle", number))


def _between(before: str, word: str, after: str, rules: Rules) -> str:
    """The sentence of a word, from as much as was kept of the text on either side."""
    _, starts_paragraph, before = before.rpartition("\n")
    after = after.partition("\n")[0]
    before += seam(before, word) if before[-1:].isalnum() else ""
    after = (seam(word, after) if after[:1].isalnum() else "") + after
    kept = len(before) if is_unspaced(before) else len(before.split())
    left = len(sentence_key(cleaned(before)))
    for i, sentence in enumerate(split_sentences(cleaned(before + word + after), rules)):
        left -= len(sentence_key(sentence))
        if left < 0:
            has_start = i or starts_paragraph or kept < _SHORT_CONTEXT
            return sentence if has_start and _is_whole(sentence) else ""
    return ""


def _koreader(db: sqlite3.Connection, intake: Intake) -> Iterator[LookUp]:
    """KOReader's look-ups. Its versions differ in columns; `highlight` is the form in the text."""
    present = {row[1] for row in db.execute("pragma table_info(vocabulary)")}
    later = [c if c in present else "''" for c in ("highlight", "prev_context", "next_context")]
    later.append("create_time > review_time" if "review_time" in present else "0")
    title = "(select name from title where id = title_id)"
    query = f"""select word, create_time, {title if "title_id" in present else "book_title"},
        {", ".join(later)} from vocabulary order by create_time, rowid"""
    for headword, time, book, highlight, before, after, is_repeated in _rows(db, query):
        word = highlight or headword
        sentence = _between(before, word, after, intake.rules) if before or after else ""
        # A later look-up in the base form stores its context, and leaves the earlier form.
        if is_repeated == "1" and word.lower() != headword.lower():
            word, sentence = headword, ""
        key = _key("koreader", headword, time)
        yield LookUp(bare_word(cleaned(word)), sentence, cleaned(book), key)


def _kobo(db: sqlite3.Connection, intake: Intake, has_titles: bool) -> Iterator[LookUp]:
    """A Kobo's look-ups, which have no sentence. "-de" or "-de-en" tells the language."""
    title = "(select title from content where contentid = w.volumeid)" if has_titles else "''"
    query = f"""select text, dictsuffix, datecreated, volumeid, {title} from wordlist w
        order by datecreated, rowid"""
    for word, dictionary, time, volume, book in _rows(db, query):
        if _is_wanted(dictionary, intake):
            if not book and volume.startswith("file:"):
                book = PurePosixPath(unquote(volume)).stem.removesuffix(".kepub")
            yield LookUp(bare_word(cleaned(word)), "", cleaned(book), _key("kobo", word, time))


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def _of_device(db: sqlite3.Connection, intake: Intake) -> Iterator[LookUp] | None:
    query = "select lower(name), lower(sql) from sqlite_master where type = 'table'"
    tables = dict(db.execute(query).fetchall())
    if {"lookups", "words", "book_info"} <= tables.keys():
        return _kindle(db, intake)
    if "due_time" in tables.get("vocabulary", ""):
        return _koreader(db, intake)
    if "dictsuffix" in tables.get("wordlist", ""):
        return _kobo(db, intake, "content" in tables)
    return None


def database_look_ups(path: Path, intake: Intake) -> list[LookUp] | None:
    """The look-ups in an e-reader's SQLite file, or None for any other file."""
    with reading(path):
        if not (path.is_file() and _is_sqlite(path)):
            return None
        try:
            with _opened(path) as db:
                # SQLite notices a missing page, but fills up a cut one with zeros.
                if path.stat().st_size % db.execute("pragma page_size").fetchone()[0]:
                    raise sqlite3.DatabaseError("cut short")
                items = _of_device(db, intake)
                return None if items is None else [item for item in items if item.word]
        except sqlite3.Error as error:
            raise ClozeError(
                "{path}: damaged ({cause}); copy it from the device again", path=path, cause=error
            ) from error


def _clipped(document: Document, intake: Intake) -> Iterator[LookUp]:
    """The short highlights, each with a sentence where a longer highlight covers its place."""
    highlights = clippings.highlights_in(document)
    passages: dict[str, list[clippings.Highlight]] = {}
    for highlight in highlights:
        if not highlight.is_look_up:
            passages.setdefault(highlight.book, []).append(highlight)
    for short in (highlight for highlight in highlights if highlight.is_look_up):
        around = (long for long in passages.get(short.book, ()) if short.place.start in long.place)
        passage = next((long.text for long in around if short.text in long.text), "")
        word, sentence = _in_passage(bare_word(short.text), passage, intake.rules)
        yield LookUp(word, sentence, short.book, _key(short.book, short.about, short.text))


def look_ups(path: Path, intake: Intake) -> list[LookUp] | None:
    """The look-ups in their order, or None if the file is no e-reader's.

    Those in another language are left out and counted, where the file tells.
    """
    if (stored := database_look_ups(path, intake)) is not None:
        return stored
    if path.is_file() and path.stat().st_size and path.suffix.lower() not in SLOW_SUFFIXES:
        for document in documents(path, wanted=lambda member: False, errors="replace"):
            with reading(document.name):
                if clippings.matches(document):
                    return list(dict.fromkeys(_clipped(document, intake)))
    return None
