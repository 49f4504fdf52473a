"""Word classes and genders from the labels that dictionaries use."""

import re
from collections.abc import Iterable

from ..language.rules import all_rules

_CLASSES = {
    "noun": "n nn noun subst сущ",
    "verb": "v vb vi vt verb гл",
    "adjective": "adj jj adjective прил",
    "adverb": "ab adv adverb нареч",
    "name": "name pm prop proper",
    "pronoun": "hp ps pron pronoun",
    "determiner": "art article det determiner",
    "conjunction": "kn conj conjunction",
    "subjunction": "ie sn subjunction",
    "preposition": "pp prep preposition postp postposition",
    "particle": "particle",
    "number": "rg num number numeral",
    "interjection": "in int intj interj interjection",
}
_GENDERS = {
    "common": "c u common common-gender",
    "neuter": "neut neuter",
    "masculine": "m masc masculine м",
    "feminine": "f fem feminine ж",
}
WITH_NEUTER = frozenset(
    {"be", "bg", "bs", "cs", "da", "de", "el", "fo", "hr", "is", "la", "lb", "mk", "nb", "nl", "nn"}
    | {"no", "pl", "ro", "ru", "sk", "sl", "sr", "sv", "uk"}
)
"""The languages in whose dictionaries "n" can be a gender, and not only "noun"."""


def _names(english: dict[str, str]) -> dict[str, str]:
    """The class or gender that each label names, in English or any described language."""
    tables = [english, *(rules.labels for rules in all_rules())]
    return {
        label: name for table in tables for name in english for label in table.get(name, "").split()
    }


_CLASS_OF = _names(_CLASSES)
_GENDER_OF = _names(_GENDERS)


def labels_in(text: str) -> list[str]:
    return re.findall(r"[\w-]+", text.lower())


def class_of(labels: Iterable[str]) -> str:
    return next((_CLASS_OF[label] for label in labels if label in _CLASS_OF), "")


def gender_of(labels: Iterable[str]) -> str:
    """The gender that the labels name, or nothing where they disagree."""
    genders = {_GENDER_OF[label] for label in labels if label in _GENDER_OF}
    return genders.pop() if len(genders) == 1 else ""
