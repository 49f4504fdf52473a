"""Word classes and genders from the labels that dictionaries use."""

import re
from collections.abc import Iterable

from ..language.rules import all_rules

# What only dictionaries mean so. The languages' files have the labels that word lists use too.
_CLASSES = {
    "noun": "nn",
    "verb": "vt",
    "adjective": "adj jj",
    "adverb": "ab adv",
    "name": "name pm prop",
    "pronoun": "hp ps",
    "determiner": "",
    "conjunction": "kn",
    "subjunction": "ie sn subjunction",
    "preposition": "pp postp postposition",
    "particle": "",
    "number": "rg",
    "interjection": "in int intj",
}
_GENDERS = {
    "common": "c u common common-gender",
    "neuter": "",
    "masculine": "m м",
    "feminine": "f ж",
}
WITH_NEUTER = frozenset(
    {"be", "bg", "bs", "cs", "da", "de", "el", "fo", "hr", "is", "la", "lb", "mk", "nb", "nl", "nn"}
    | {"no", "pl", "ro", "ru", "sk", "sl", "sr", "sv", "uk"}
)
"""The languages in whose dictionaries "n" can be a gender, and not only "noun"."""


def _names(own: dict[str, str]) -> dict[str, str]:
    """The class or gender that each label names, here or in any described language."""
    tables = [own, *(rules.labels for rules in all_rules())]
    return {
        label: name for table in tables for name in own for label in table.get(name, "").split()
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
