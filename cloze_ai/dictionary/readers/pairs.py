"""What the lists of word pairs have in common: either side can be the learner's language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ...language.rules import rules_of
from ..entry import Entry, Sense


def without_article(entry: Entry, language: str) -> Entry:
    """The entry less an article that marks a gender or a verb. Others may belong: "a lot"."""
    article, _, bare = entry.word.partition(" ")
    word_class, gender = rules_of(language).articles.get(article, ("", ""))
    if not (bare and (word_class == "verb" or (gender and " " not in bare))):
        return entry
    return replace(
        entry, word=bare, word_class=entry.word_class or word_class, gender=entry.gender or gender
    )


def joined_rows(entries: Iterable[Entry]) -> Iterator[Entry]:
    """One entry for neighbouring rows of a word, which give its translations, not its senses."""
    for bare, rows in groupby(entries, lambda entry: replace(entry, senses=())):
        gloss = ", ".join(sense.gloss for row in rows for sense in row.senses)
        yield replace(bare, senses=(Sense(gloss=gloss),))


def turned_round(entry: Entry, language: str) -> Iterator[Entry]:
    """An entry for each translation of an entry."""
    for sense in entry.senses:
        for word in re.split("[,;]", re.sub(r"\([^()]*\)", "", sense.gloss)):
            turned = Entry(word.strip(), (Sense(gloss=entry.word),), entry.word_class)
            yield without_article(turned, language)
