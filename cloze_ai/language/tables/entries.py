"""What one row of a table says of its word."""

import re
from collections.abc import Sequence

from ..fields import plain_text, sound_of
from ..furigana import is_kana
from ..readings import Reading
from ..rules import Rules
from ..word_labels import labelled_word, marks_of
from .cells import NOT_KNOWN
from .columns import Columns
from .headings import Role
from .transcriptions import split_reading

_GLOSSARY = re.compile(r'<ul\b[^<>]*data-sc-content="glossary".*?</ul>', re.DOTALL)
_YOMITAN_TAGS = re.compile(r"(?:^|(?<=>))\s*<i>\([^<>]{1,200}\)</i>")
_CLASS_TAG = r"(?:n|v[15sitk][\w-]*|adj-\w+|adv|exp|prt), "
_OPENING_LABEL = re.compile(
    rf"^(?:\((?:[^()]*(?:JMdict|Jitendex|\[\d{{4}}-\d\d-\d\d\])|(?:[^(), ]+, )*{_CLASS_TAG})"
    r"(?:[^()]|\([^()]*\))*\)|(?:n|v|vt|vi|adj|adv)\.) (?=[\w(])",
    re.MULTILINE,
)
_PLECO_CLASS = re.compile(
    r"^(?:noun|verb|adjective|adverb|pronoun|preposition|conjunction) (?!(?:phrase|form|of|or)\b)",
    re.MULTILINE,
)
_NEUTER = re.compile(r"\bn\b", re.IGNORECASE)
_LEAST_KNOWN_STATUS = 4
"""Lute, LWT and LingQ count from 1 for a new word, up to 99 for a well known one."""


def without_tags(field: str) -> str:
    """A meaning's field without what Yomitan adds: tags, the dictionary's name and examples."""
    return (
        _YOMITAN_TAGS.sub("", "".join(_GLOSSARY.findall(field)) or field) if "<" in field else field
    )


def split_meaning_cell(text: str, word: str, rules: Rules) -> tuple[str, str]:
    """The reading that opens a plain meaning, and the meaning less that and its word class."""
    reading, meaning = split_reading(text, word, rules)
    meaning = _PLECO_CLASS.sub("", meaning) if rules.segmenter == "zh" else meaning
    return reading, _OPENING_LABEL.sub("", meaning)


def listed_word(fields: Sequence[str], columns: Columns, rules: Rules) -> tuple[Reading, str]:
    """The word in a row of HTML fields, with any class, gender and kana; and its plain meaning."""
    field, said = columns.cell(fields, Role.WORD), columns.cell(fields, Role.READING)
    word = labelled_word(field, rules)
    if len(fields) == 1 and word.lemma == field:
        return word, ""
    if not word.lemma and is_kana((in_kana := labelled_word(said, rules)).lemma):
        word = in_kana  # a word that has no kanji
    given = columns.cell(fields, Role.MEANING) or columns.cell(fields, Role.DEFINITION)
    opening, meaning = split_meaning_cell(plain_text(without_tags(given)), word.lemma, rules)
    genders = _NEUTER.sub("neuter", plain_text(columns.cell(fields, Role.GENDER)))
    labels = f"{plain_text(columns.cell(fields, Role.WORD_CLASS))} {genders}"
    # A list and a segmenter often disagree about a word's class: 好き, 勉強.
    word_class, gender = ("", "") if rules.segmenter else marks_of(labels, rules)
    sounds = (sound_of(text, word.lemma) for text in (field, said, opening) if text)
    sound = next(filter(None, sounds), "")
    reading = Reading(word.lemma, word.word_class or word_class, word.gender or gender, sound=sound)
    return reading, meaning


def is_known(status: str, heading: str) -> bool:
    """Whether a row's status says that its word is known. Under "known", a 1 or an x is a yes."""
    status = status.lower()
    if heading.lower() in ("known", "learned", "learnt"):
        return status not in ("", "0", "n", *NOT_KNOWN)
    return int(status) >= _LEAST_KNOWN_STATUS if status.isdecimal() else status not in NOT_KNOWN
