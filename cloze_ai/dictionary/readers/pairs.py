"""What the lists of word pairs have in common: either side can be the learner's language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ...language.rules import rules_of
from ..entry import Entry, Sense


def without_article(entry: Entry, language: str) -> Entry:
    """An article that marks no gender or verb may be part of the word: "a lot", "the end"."""
    article, _, bare = entry.word.partition(" ")
    word_class, gender = rules_of(language).articles.get(article, ("", ""))
    if not (bare and (word_class == "verb" or (gender and " " not in bare))):
        return entry
    return replace(
        entry, word=bare, word_class=entry.word_class or word_class, gender=entry.gender or gender
    )


def joined(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Neighbouring rows of one word give its translations, not its senses."""
    for bare, rows in groupby(entries, lambda entry: replace(entry, senses=())):
        gloss = ", ".join(sense.gloss for row in rows for sense in row.senses)
        yield replace(bare, senses=(Sense(gloss=gloss),))


def turned_round(entry: Entry, language: str) -> Iterator[Entry]:
    """An entry for each of its translations."""
    for sense in entry.senses:
        for word in re.split("[,;]", re.sub(r"\([^()]*\)", "", sense.gloss)):
            turned = Entry(word.strip(), (Sense(gloss=entry.word),), entry.word_class)
            yield without_article(turned, language)
