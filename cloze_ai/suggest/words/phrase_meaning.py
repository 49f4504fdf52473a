"""What the dictionaries say of a phrase beside one of its words."""

import re
from collections.abc import Iterator, Sequence

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import all_glosses, glosses
from ...language.tokens import fold, folded_words
from .target import Target

_PHRASE_AND_GLOSS = re.compile(r"(.{3,60}?)(?: [-–—=] |: )(.+)|\(([^()]{3,60})\) (.+)")
_LONGEST_PHRASE = 6
_SHORTEST_CONTENT_WORD = 5
"""Of a gloss's words after its first, the shorter are taken for prepositions: "rely on"."""


def inner_phrases(entry: Entry) -> Iterator[Entry]:
    """The phrases that a word's entry explains: "~ la pena: to be worth it", "(on ~) aboard"."""
    word = fold(entry.word)
    for sense in entry.senses:
        for text in (sense.gloss or sense.definition, *sense.examples):
            if match := _PHRASE_AND_GLOSS.fullmatch(text):
                phrase, gloss = (match[1] or match[3]).replace("~", word), match[2] or match[4]
                words = fold(phrase).split()
                is_sentence = phrase.endswith((".", "!", "?")) or len(words) > _LONGEST_PHRASE
                is_usage_note = bool(match[3]) and "~" not in match[3] and words[0] != word
                if word in words and len(words) > 1 and not (is_sentence or is_usage_note):
                    yield Entry(phrase, (Sense(gloss=gloss),))


def _without_preposition(gloss: str) -> str:
    first, *rest = gloss.split()
    return first if len(rest) == 1 and len(rest[0]) < _SHORTEST_CONTENT_WORD else gloss


def keeps_meaning(
    phrase: Sequence[Entry], word: Sequence[Entry], target: Target, *, is_strict: bool
) -> bool:
    """Whether a word's own definition stays true in a phrase, as "landing" in "landing strip".

    With `is_strict` the two must mean the same: "give up" is no kind of giving.
    """
    if not phrase:
        return False
    first, senses = phrase[0].senses[0], [sense for entry in word for sense in entry.senses]
    own = all_glosses(senses)
    if is_strict:
        return target.lemma in first.synonyms or not own.isdisjoint(glosses(first.gloss))
    said = f" {' '.join(folded_words(first.gloss or first.definition))} "
    if any(
        f" {one} " in said for one in (*map(_without_preposition, own), *target.slots[target.head])
    ):
        return True
    name = f" {fold(phrase[0].word)} "
    return any(name in f" {fold(example)} " for sense in senses for example in sense.examples)
