"""Which word of its spelling a note is about. A tag says so: `cloze-ai::noun::neuter`."""

from collections.abc import Iterable

from ..language.fields import plain_text
from ..language.readings import Reading
from ..language.rules import rules_of
from ..language.tags import GENDERS, WORD_CLASSES

TAG = "cloze-ai"
CHECK_TAG = "cloze-ai-check"
"""Of a note that was added with a warning."""

Marks = tuple[str, str]
"""Word class and gender. What is empty is not known, and matches any."""


def tags_for(reading: Reading) -> list[str]:
    marked = "::".join(filter(None, (TAG, reading.word_class, reading.gender)))
    return [TAG, marked] if reading.word_class else [TAG]


def _by_tags(tags: Iterable[str]) -> Marks | None:
    for tag in tags:
        top, word_class, gender, *_ = *tag.lower().split("::"), "", ""
        if top == TAG and word_class in WORD_CLASSES:
            return word_class, gender if gender in GENDERS else ""
    return None


def _by_grammar(field: str, language: str) -> Marks:
    """The line opens with "ett får · noun" or, where no article tells, "neuter noun"."""
    parts = plain_text(field).split(" · ")[:2]
    for place, part in enumerate(parts):
        gender, _, word_class = part.rpartition(" ")
        if word_class in WORD_CLASSES and (not gender or gender in GENDERS):
            article = parts[0].partition(" ")[0] if place else ""
            return word_class, gender or rules_of(language).gender_after(article)
    return "", ""


def marks_of(tags: Iterable[str], grammar: str = "", language: str = "") -> Marks:
    """A note from before the tag has its Grammar field to go by."""
    return _by_tags(tags) or (_by_grammar(grammar, language) if grammar else ("", ""))
