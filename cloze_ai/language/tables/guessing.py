"""Which column holds what, told by its heading, its script, its language and its neighbours."""

from collections.abc import Collection, Sequence

from ...files.read_errors import FormatError
from ..building.lemmas import listed_lemma, share_listed
from ..codes import code_named
from ..detection import language_fit, script_fit, word_fit
from ..fields import first_item
from ..rules import rules_of
from .cells import MOSTLY, NEARLY_ALL, Column
from .columns import Columns
from .headings import Role, language_named, role_named

_RUNS, _RUN = 6, 10
"""The sample has runs of rows, as only neighbours show that a topic or a source repeats."""
_OPEN = Role.UNKNOWN, Role.SIDE
_AS_WORDS = {Role.WORD: 2, Role.IN_LANGUAGE: 2, Role.SIDE: 1, Role.UNKNOWN: 1, Role.MEANING: 0.5}
_AS_WORDS |= {Role.DEFINITION: 0.5, Role.SENTENCE: 0.5}
"""What a heading weighs. The cells outweigh it where only they are plainly in the language."""
_ANY_OTHER, _AS_PHRASES, _FIRST, _NO_FIT = 0.1, 0.3, 1.3, 0.2
_CLEAR_LEAD = 0.25
"""By so much a column's `language_fit` must be higher, for the other to be another language."""
_AS_HEADED = Role.WORD_CLASS, Role.GENDER, Role.INFLECTIONS, Role.SYNONYMS, Role.STATUS


def _first(columns: Sequence[Column], *roles: Role) -> Column | None:
    """The first column with the first of the roles that any has."""
    return next((column for role in roles for column in columns if column.role is role), None)


def _lemmas(column: Column, language: str, common: Collection[str]) -> int:
    words = (word for word in column.words if word)
    return sum(word in common or listed_lemma(word, language) == word for word in words)


def _listed_articles(columns: Sequence[Column], own: str) -> Column | None:
    """A column of articles that are themselves the words: "el, the", and not "el, perro"."""
    first, *others = [column for column in columns if column.filled] or columns
    if len(others) != 1 or first.role is not Role.GENDER:
        return None

    def is_meaning(text: str) -> bool:
        word = first_item(text).lower()
        if word in rules_of(own).function_words:
            return True
        return word_fit([word], own) == 1 and not word_fit([word, word.title()], first.rules.code)

    return first if others[0].share(is_meaning) > NEARLY_ALL else None


def _word_column(columns: Sequence[Column], language: str, common: Collection[str]) -> Column:
    def shape(column: Column) -> float:
        count: float = len(set(column.words) - {""})
        if not column.position:  # a list of idioms, whose meanings may be single words
            count = max(count, _AS_PHRASES * len(set(column.filled)))
        if not column.position and len(columns) == 2:  # a dictionary with a row for each sense
            count = max(count, _AS_PHRASES * len(column.filled))
        return count / len(column.words) * _AS_WORDS.get(column.role, _ANY_OTHER)

    def fit(column: Column) -> float:
        return _NO_FIT + word_fit([w for w in column.words if w] or column.filled, language, common)

    wordy = [c for c in columns if any(c.words) or (c.filled and not c.position)]
    wordy = [
        c for c in wordy if not any(c.reads(other) for other in wordy if other is not c)
    ] or wordy
    most = max(map(shape, wordy), default=0)
    rivals = [column for column in wordy if shape(column) > _NO_FIT / (1 + _NO_FIT) * most]
    if len(rivals) < 2:
        return next(iter(rivals or [column for column in columns if column.filled] or columns))
    usual = [sum(word.rpartition(" ")[2].lower() in common for word in c.words) for c in rivals]
    if shape(rivals[0]) == most and usual[0] > max(MOSTLY * len(rivals[0].words), *usual[1:]):
        return rivals[0]  # with no need to open a list of the language's words
    best = max(rivals, key=lambda c: shape(c) * fit(c) * (_FIRST if c is rivals[0] else 1))
    # Saved words come both as they stood in the text and in their dictionary form.
    twins = [c for c in rivals if c is not best and c.role is best.role and best.inflects(c)]
    if not twins or best.rules.is_unspaced:
        return best
    return max([best, *twins], key=lambda column: _lemmas(column, language, common))


def _translation(sentence: Column, others: Sequence[Column]) -> Column | None:
    """The column that is headed so, or else the first of prose as long, in another language."""
    alike = (
        column
        for column in others
        if column.role in (*_OPEN, Role.MEANING)
        and column.is_prose
        and column.has_stops == sentence.has_stops
        and 0.4 < column.length / sentence.length < 2.5
        and (column.has_stops or column.variety > MOSTLY * sentence.variety)
    )
    return _first(others, Role.TRANSLATION) or next(
        (column for column in alike if column.is_foreign), None
    )


def _of_sentences(columns: list[Column], language: str) -> dict[Role, Column | None]:
    named = [c for c in columns if c.role in (Role.SENTENCE, Role.IN_LANGUAGE) and c.filled]
    prose = [c for c in columns if c.is_prose and c.role in (*_OPEN, Role.WORD, Role.MEANING)]
    prose = [c for c in prose if 2 * len(c.filled) >= len(c.texts)]
    rivals = [c for c in named if c.is_prose] or [c for c in named if c.role is Role.SENTENCE]
    if not (rivals := rivals or prose or named):
        raise FormatError('cannot tell which column holds the sentences; head it "text"')
    if len(rivals) > 1:
        fits = {
            c: script_fit(c.filled, language) + language_fit(c.filled, language) for c in rivals
        }
        own = [c for c in rivals if fits[c] >= max(fits.values()) - _CLEAR_LEAD]
        longest = max(column.length * column.variety for column in own)
        rivals = [c for c in own if c.length * c.variety >= MOSTLY * longest]
        rivals.sort(key=lambda c: (not c.has_stops, 0 if named else -round(fits[c], 1)))
    others = [column for column in columns if column is not rivals[0] and column.filled]
    translation = _translation(rivals[0], others)
    if not (translation or _first(others, Role.WORD, Role.IN_LANGUAGE)):
        translation = _first(others, Role.MEANING)
    return {Role.SENTENCE: rivals[0], Role.TRANSLATION: translation}


def _example(word: Column, others: Sequence[Column]) -> Column | None:
    shown = (c for c in others if c.role in (*_OPEN, Role.IN_LANGUAGE, Role.WORD) and c.shows(word))
    # An example may have an irregular form of its word, but no definition has a translation.
    translated = (
        column
        for i, column in enumerate(others)
        if column.role in _OPEN
        and column.has_stops
        and not column.is_foreign
        and _translation(column, others[i + 1 : i + 2])
    )
    return _first(others, Role.SENTENCE) or next(shown, None) or next(translated, None)


def _in_own_language(first: Column, rivals: Sequence[Column], own: str) -> Column:
    """The first column of meanings, unless another is plainly in the learner's own language."""
    if not own or len(rivals) < 2:
        return first
    if named := next((column for column in rivals if column.language == own), None):
        return named

    def fit(column: Column) -> float:
        lead = _CLEAR_LEAD if column is first else 0
        words = [word for word in column.words if word]
        return lead + (word_fit(words, own) if words else 0)

    return max((c for c in rivals if c is first or not c.language), key=fit)


def _meaning(word: Column, others: Sequence[Column], own: str) -> Column | None:
    """Of the columns with no heading, the first in another language that has a text of its own."""
    if headed := _first(others, Role.MEANING, Role.DEFINITION):
        full = [c for c in others if c.role is headed.role and c.variety > MOSTLY * headed.variety]
        return _in_own_language(headed, full, own)
    least = MOSTLY * word.variety if len(others) > 1 else 0
    rivals = [c for c in others if c.role in (*_OPEN, Role.WORD) and c.variety > least]
    rivals = rivals or [c for c in others if c.role is Role.REMARK and c.variety > MOSTLY]
    rivals = [column for column in rivals if not column.shows(word)]
    if len(others) > 1:  # alone, "taxi" is the meaning of "taxi"
        rivals = [column for column in rivals if not column.inflects(word)]
    fullest = max((column.variety for column in rivals), default=0)
    rivals = [column for column in rivals if column.variety >= NEARLY_ALL * fullest]
    last_before = word.position if len(rivals) > 2 else 0
    rivals.sort(key=lambda column: (column.position < last_before, column.has_stops))
    foreign = [c for c in rivals if len(rivals) == 1 or c.is_foreign]
    return _in_own_language(foreign[0], foreign, own) if foreign else next(iter(rivals), None)


def _is_lone_meaning(column: Column, word: Column, own: str) -> bool:
    """Whether the only column beside the words gives their meanings, though it looks like readings
    ("тест, test") or examples ("teacher, one who teaches")."""
    if column.role is not Role.UNKNOWN or column.has_stops:
        return False
    if column.reads(word):
        spellings = column.filled, [text.lower() for text in column.filled]
        return any((share_listed(texts, own or "en") or 0) > NEARLY_ALL for texts in spellings)
    return column.shows(word) and column.share(lambda text: text[0].islower()) > MOSTLY


def _of_words(word: Column, columns: list[Column], own: str) -> dict[Role, Column | None]:
    others = [c for c in columns if c is not word and (c.filled or c.role is Role.STATUS)]
    if len(others) == 1 and _is_lone_meaning(others[0], word, own):
        return {Role.WORD: word, Role.MEANING: others[0]}
    readings = [c for c in others if c.role is Role.READING]
    readings += (c for c in others if c.role in _AS_WORDS and c.reads(word))
    others = [column for column in others if column not in readings]
    sentence = _example(word, others)
    others = [column for column in others if column is not sentence]
    translation = _translation(sentence, others) if sentence else None
    if translation and translation.role is Role.MEANING and not translation.has_stops:
        translation = None
    others = [column for column in others if column is not translation]
    meaning, definition = _meaning(word, others, own), _first(others, Role.DEFINITION)
    if definition and definition is meaning:
        meaning, definition = (meaning, None) if meaning.is_foreign else (None, meaning)
    # Of several readings, one in kana can choose between homographs.
    readings.sort(key=lambda column: script_fit(column.filled, word.rules.code) < MOSTLY)
    roles = {role: _first(others, role) for role in _AS_HEADED}
    return roles | {
        Role.WORD: word,
        Role.READING: next(iter(readings), None),
        Role.MEANING: meaning,
        Role.DEFINITION: definition,
        Role.SENTENCE: sentence,
        Role.TRANSLATION: translation,
    }


def guess_columns(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    language: str,
    about: Role = Role.WORD,
    *,
    common: Collection[str] = (),
    own_language: str = "",
    word: int | None = None,
) -> Columns:
    """The roles in a table that is `about` words or sentences. It has a heading, perhaps empty, for
    each column. `common` are some words of the language, `own_language` chooses among columns of
    meanings, and `word` is the column that the learner has chosen."""
    starts = range(0, len(rows), max(_RUN, len(rows) // _RUNS))
    sample, rules = [row for at in starts for row in rows[at : at + _RUN]], rules_of(language)
    first = 0 if any(letter.isalpha() for row in sample for letter in row[0]) else 1
    columns = [
        Column(
            i,
            role_named(name, language),
            [r[i] for r in sample],
            rules,
            language_named(name),
            max(0, i - first),
        )
        for i, name in enumerate(headings)
    ]
    if about is Role.SENTENCE:
        roles = _of_sentences(columns, language)
    elif len(columns) == 1:
        return Columns(0)
    else:
        chosen = _listed_articles(columns, own_language or "en") if word is None else columns[word]
        chosen = chosen or _word_column(columns, language, common)
        roles = _of_words(chosen, columns, own_language)
    # Without a heading, a column of languages may be that of the translations.
    of_rows = (c for c in columns if c.role is Role.LANGUAGE and c not in roles.values())
    roles[Role.LANGUAGE] = next(
        (c for c in of_rows if c.heading is c.role or language in map(code_named, c.filled)), None
    )
    return Columns(**{role: column.position for role, column in roles.items() if column})
