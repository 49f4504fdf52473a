"""The words of a batch, with what their notes can give the new cards."""

import html
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from anki.notes import NoteId

from ...language.fields import plain_text, word_of
from ...language.readings import Reading
from ..draft import Media
from ..identity import Marks
from ..more_sentences import without_sentences
from ..sources import Columns, Table

_PICTURE = re.compile(r"""<img\b[^>]*?\ssrc=(?:"([^"]+)"|'([^']+)'|([^\s>"']+))""", re.IGNORECASE)
_AUDIO = re.compile(r"\[sound:([^\]]+)\]")
_BLANK = re.compile(r"(?:\s|&nbsp;|</?(?:br|div|p|span)\b[^<>]*>)*", re.IGNORECASE)
_MEANING_LENGTH = 200


@dataclass(frozen=True)
class Word:
    text: str
    meaning: str = ""
    picture: Media | None = None
    audio: Media | None = None
    note_id: NoteId | None = None
    problem: str = ""
    """Why it is skipped without a search."""
    marks: Marks = "", ""
    """Where it comes from a card of ours."""
    key: Reading | None = None
    count: int = 0
    """These two are of a word that was found in a text."""

    @property
    def reading(self) -> Reading:
        """Given to a search, it also keeps a long phrase from being taken for a sentence."""
        return Reading("", *self.marks)


def words_of(
    table: Table, columns: Columns, *, picture: bool = True, audio: bool = True, fill: str = ""
) -> list[Word]:
    """`fill` names the field that the sentences are to go in, if they make no new notes."""
    words = []
    for position, row in enumerate(table.rows):
        text = word_of(row[columns.word])
        problem = fill and _why_not_fill(table, row, fill)
        if not text:
            problem = "No word in the word field"
        fields = [row[columns.word], *row]  # the word's own recording before an example's
        word = Word(
            text or textwrap.shorten(plain_text(" ".join(row)), 30, placeholder="…"),
            "" if columns.meaning is None else _meaning(row[columns.meaning]),
            _first(_PICTURE, fields) if picture else None,
            _first(_AUDIO, fields) if audio else None,
            table.note_ids[position] if table.note_ids else None,
            problem,
            table.marks[position] if table.marks else ("", ""),
        )
        words.append(word)
    return words


def is_empty(field: str) -> bool:
    """The editor leaves line breaks behind. A picture or a sound is content."""
    return bool(_BLANK.fullmatch(field))


def _why_not_fill(table: Table, row: Sequence[str], field: str) -> str:
    if not table.note_ids or field not in table.columns:
        return f"Has no field “{field}”"
    return "" if is_empty(row[table.columns.index(field)]) else f"“{field}” is filled already"


def _meaning(field: str) -> str:
    text = plain_text(without_sentences(field)).replace("\n", "; ")
    return textwrap.shorten(text, _MEANING_LENGTH, placeholder="…")


def _first(pattern: re.Pattern[str], fields: list[str]) -> Media | None:
    found = pattern.search("\n".join(fields))
    return Media(html.unescape("".join(found.groups("")))) if found else None
