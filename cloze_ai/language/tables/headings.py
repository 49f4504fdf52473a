"""What a column's heading or a field's name says of it, and which row is a table's header."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache

from ...files.tables import Cells
from ..codes import TATOEBA_CODES, code_named
from ..detection import is_latin
from ..fields import NUMBERING, ends_as_sentence
from ..rules import headings
from ..tokens import ends_with_stop


class Role(StrEnum):
    """What a column holds. Those up to `LANGUAGE` are the fields of `Columns`."""

    WORD = auto()
    MEANING = auto()
    READING = auto()
    SENTENCE = auto()
    TRANSLATION = auto()
    DEFINITION = auto()
    WORD_CLASS = auto()
    GENDER = auto()
    INFLECTIONS = auto()
    SYNONYMS = auto()
    STATUS = auto()
    LANGUAGE = auto()
    IN_LANGUAGE = auto()
    """Words or sentences, under the name of the language that is learnt."""
    SIDE = auto()
    """A side of a card, which can hold anything."""
    REMARK = auto()
    OTHER = auto()
    UNKNOWN = auto()


# A heading of several words has the role that stands first here: "Word Audio", "VocabDef".
_HEADINGS = {
    Role.OTHER: "audio sound image images picture screenshot tag tags id guid uuid index rank freq "
    "frequency count occurrences level levels cefr hsk jlpt lesson chapter unit deck "
    "skill category topic meaninglanguage "
    "hint mnemonic personal source title url link date time created added "
    "pitch parent number no nr grammar radical radicals",
    Role.REMARK: "note notes comment comments extra",
    Role.LANGUAGE: "language lang",
    Role.STATUS: "status state known mark learned learnt",
    Role.WORD_CLASS: "class classes pos speech",
    Role.GENDER: "gender genus artikel",
    Role.SENTENCE: "text sentence sentences sent content body article example examples context "
    "usage subtitle",
    Role.READING: "reading readings kana hiragana furigana romaji pinyin zhuyin jyutping ipa "
    "pronunciation phonetic phonetics transcription transliteration romanization romanisation "
    "accented stressed",
    Role.INFLECTIONS: "inflection inflections forms plural conjugation",
    Role.SYNONYMS: "synonyms synonym",
    Role.DEFINITION: "definition definitions def explanation",
    Role.MEANING: "translation translations meaning meanings gloss glosses glossary native",
    Role.WORD: "word words headword term terms lemma vocab vocabulary expression target spelling "
    "kanji hanzi simplified characters bare",
    Role.SIDE: "front back question answer phrase type traditional",
}
_OF_LANGUAGE_FILES = {
    Role.WORD: ("word",),
    Role.MEANING: ("translation",),
    Role.DEFINITION: ("definition",),
    Role.READING: ("pronunciation",),
    Role.SENTENCE: ("sentence", "example"),
    Role.WORD_CLASS: ("class",),
    Role.GENDER: ("gender",),
    Role.INFLECTIONS: ("inflections",),
    Role.SYNONYMS: ("synonyms",),
    Role.OTHER: ("title", "date", "url"),
}
_OF_THREE_LETTERS = {three: code for code, three in TATOEBA_CODES.items()}
_HEADING_WORD = re.compile(r"[A-Z]{2,}(?![a-zß-ÿ])|[^\W\d_][^\W\d_A-Z]*")
_NUMBERED = re.compile(r"(?i)(?:lesson|chapter|unit|level|hsk|jlpt)[ _n-]*\d+")
_JOINED_WORDS = re.compile(r"[a-z][-_]?[A-Z]|[a-z]_[a-z]")
_MAIN = {Role.WORD, Role.SENTENCE, Role.IN_LANGUAGE}
MEANINGS = {Role.MEANING, Role.DEFINITION}
_MOST_WORDS = 6
MOST_TITLE_ROWS = 20


@cache
def _roles() -> dict[str, Role]:
    of_files = {
        name: role
        for role, keys in _OF_LANGUAGE_FILES.items()
        for key in keys
        for name in headings(key)
    }
    return of_files | {name: role for role, names in _HEADINGS.items() for name in names.split()}


def _language_in(words: Sequence[str], *, has_role: bool) -> str:
    """The language that a heading names. Among unknown words, "de" or "in" is no code."""
    for word in reversed(words):
        code = code_named(word) or (_OF_THREE_LETTERS.get(word, "") if has_role else "")
        if code and word not in _roles() and (len(word) > 3 or word == words[-1]):
            return code if has_role or len(word) > 3 or len(words) == 1 else ""
    return ""


def _words_in(heading: str) -> list[str]:
    return [word.lower() for word in _HEADING_WORD.findall(heading)]


def language_named(heading: str) -> str:
    """The language of a column that is headed "Deutsch" or "translations_de"."""
    return _language_in(_words_in(heading), has_role=True)


@lru_cache(1000)
def role_named(heading: str, language: str) -> Role:
    """The role that a heading such as "Example translation", "SentKanji" or "English" names."""
    words = _words_in(heading)
    if not 0 < len(words) <= _MOST_WORDS:
        return Role.UNKNOWN
    named = {_roles()[word] for word in words if word in _roles()}
    role = next((role for role in _HEADINGS if role in named), Role.UNKNOWN)
    code = _language_in(words, has_role=bool(named))
    is_foreign = bool(code) and code != language
    if role is Role.LANGUAGE and len(words) > 1:  # "Native language", "Translation language"
        return Role.SIDE
    if role is Role.SENTENCE and (Role.READING in named or "cloze" in heading.lower()):
        return Role.OTHER
    if role is Role.SENTENCE and (is_foreign or (not code and Role.MEANING in named)):
        return Role.TRANSLATION
    if code and role in (Role.MEANING, Role.WORD, Role.SIDE, Role.UNKNOWN):
        return Role.MEANING if is_foreign else Role.IN_LANGUAGE
    return role


def _is_only_heading(cell: str) -> bool:
    """Whether a cell is one of the headings, and not "the back" or "example of a word"."""
    words = _words_in(cell)
    return all(word in _roles() or code_named(word) or word in ("of", "part") for word in words)


def _is_unlike(cells: Cells, below: Cells) -> bool:
    """Whether a row is written as headings are, and the next one is not."""
    others = [cell for cell in below if cell[:1].isalpha()]
    return any(
        all(map(fits, cells)) and not all(map(fits, others))
        for fits in (is_latin, lambda cell: cell[0].isupper(), lambda c: not ends_as_sentence(c))
    )


def is_doubtful(header: Cells) -> bool:
    """Whether a header could as well be a word, alone or with its meaning: "Wort", "word, szó"."""
    cells = [cell for cell in header if cell]
    return len(cells) == 1 or (len(cells) == 2 and not all(map(_is_only_heading, cells)))


def _are_two_parts(roles: set[Role]) -> bool:
    """Whether two headings name different parts of a card, unlike "phrase" and "sentence"."""
    if roles & MEANINGS:
        return not roles <= MEANINGS
    if Role.SIDE in roles:
        return roles <= {Role.SIDE, Role.IN_LANGUAGE, Role.REMARK, Role.OTHER}
    return bool(roles & {Role.WORD, Role.IN_LANGUAGE})


def _is_header(row: Cells, below: Cells, language: str, about: Role) -> bool:
    """Whether a row heads its columns. "palabra, word" and "espalda, back" are words of a list."""
    cells = [cell for cell in row if cell]
    if any(_is_content(cell) for cell in cells):
        return False
    roles = [role_named(cell, language) for cell in cells]
    named = [role for role in roles if role is not Role.UNKNOWN]
    sure = [role for role, cell in zip(roles, cells, strict=True) if _is_only_heading(cell)]
    if sum(bool(_JOINED_WORDS.search(cell)) for cell in cells) > 1 and len(set(named)) > 1:
        return True
    if len(cells) > 2 or all(map(_JOINED_WORDS.search, cells)):
        if _is_unlike(cells, below) and set(named) - {Role.OTHER} and not _repeats_word(sure):
            return True
        return bool(sure) and (len(set(named)) > 1 or (len(named) == 1 and sure[0] in _MAIN))
    if len(named) == 2:
        is_pair = named[0] is named[1] is not Role.SIDE or cells[0].lower() == cells[1].lower()
        are_parts = about is not Role.WORD or (len(sure) == 2 and _are_two_parts(set(named)))
        if not sure or is_pair or _is_languages_name(cells):
            return False
        return are_parts or cells[0].lower() == "word" or _is_unlike(cells, below)
    if about is Role.WORD and len(cells) == 2:  # "body, cuerpo" and "term, plazo" are words too
        is_plain = cells[0].lower() == "word" or roles[0] is Role.IN_LANGUAGE
        return is_plain or (roles[0] in _MAIN and bool(sure) and _is_unlike(cells, below))
    if about is Role.WORD and Role.SENTENCE in sure:  # "frase" above "perro" is a word
        return _is_unlike(cells, below)
    return bool(sure) and (Role.SENTENCE in sure or (roles[0] in _MAIN and sure[0] is roles[0]))


def _repeats_word(sure: Sequence[Role]) -> bool:
    """Whether the only headings in a row are a word and its translation: "Wort, Word"."""
    return len(sure) > 1 and len(set(sure)) == 1


def _is_languages_name(cells: Cells) -> bool:
    return code_named(cells[0]) == code_named(cells[1]) != ""


def _is_content(cell: str) -> bool:
    spaces = cell.count(" ")
    is_number = cell.isdigit() or bool(_NUMBERED.fullmatch(cell) or NUMBERING.match(cell))
    return is_number or spaces >= _MOST_WORDS or (spaces > 1 and ends_with_stop(cell))


def _less_values(row: Cells, below: Sequence[Cells]) -> Cells:
    """A wide row with "?" for each cell that comes again below it, as "Word" does among kinds."""
    again = {cell for other in below if other != row for cell in enumerate(other) if cell[1]}
    return ["?" if (i, c) in again else c for i, c in enumerate(row)] if row[3:] else row


def header_position(top: Sequence[Cells], language: str, about: Role) -> int | None:
    """Which of a table's first rows is its header. Only titles and comments can stand above it."""
    filled = [0 if row[:1] and row[0].startswith("# ") else sum(map(bool, row)) for row in top]
    has_cells = 2 * filled.count(1) <= len(top) - filled.count(0)
    for position, row in enumerate(top):
        above = max(filled[:position], default=0)
        is_apart = (
            position <= 4 and not filled[position - 1] and not (above > 1 and is_doubtful(row))
        )
        stands_out = filled[position] > above or is_apart
        is_title = filled[position] == 1 and has_cells
        below = next(filter(any, top[position + 1 :]), [])
        if not (filled[position] and stands_out) or is_title:
            continue
        if _is_header(_less_values(row, top[position + 1 :]), below, language, about):
            return position
    return None
