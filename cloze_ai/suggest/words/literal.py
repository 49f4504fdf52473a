"""Phrases that may be meant word for word: "wash one's hands", "black cat", "come home".

A dictionary lists the idiom and leaves out the plain meaning. So a phrase is doubted if it is built
as any words may be, and nothing speaks for its definition.
"""

from collections.abc import Iterable

from ...dictionary.entry import Entry
from ...dictionary.glosses import all_glosses, glosses
from ...language.tokens import folded_words
from .passage import Passage
from .phrase_pattern import Phrase, follows_article
from .target import Placed, Places, Target

_NOUN_PHRASES = ["adjective", "noun"], ["noun", "adjective"], ["noun", "preposition", "noun"]
_STEM = 4
"""The letters by which a gloss's word is known in a translation, which may inflect it."""


def free_word(passage: Passage, places: Places, phrase: Target) -> int | None:
    """The place of the main word, if a phrase is built as any words may be. Else None."""
    rules, classes = passage.rules, [passage.classes[i] for i in places]
    if not isinstance(phrase, Phrase) or phrase.lemma.replace(" ", "_") in rules.formulas:
        return None
    words, last = phrase.lemma.split(), places[-1]
    takes_objects = rules.phrases_split and not (rules.separable or rules.only_subjects_split)
    is_pair = takes_objects and phrase.is_verbal and len(places) == 2
    is_split = places[0] + 1 < last and classes[-1] in ("verb", "adjective")  # "make me do this"
    is_loose = is_pair and (is_split or words[-1] in rules.reflexives)  # "lower oneself"
    if is_loose or rules.literal_words.issuperset(words):
        return places[phrase.head_among(passage, places)]
    if classes in _NOUN_PHRASES and not phrase.is_verbal:
        return places[classes.index("noun")]
    for i, word_class in zip(places, classes, strict=True):  # one word, a determiner and a noun
        has_article = len(places) == 3 and i - 1 in places and follows_article(passage, i)
        has_owner = len(places) == 2 and phrase.after_placeholder and i == places[-1]
        if word_class in ("noun", "") and (has_article or has_owner):
            return i
    return None


def tells_of(definition: str, passage: Passage, place: int, entries: Iterable[Entry]) -> bool:
    """Whether a definition holds a token's word or a gloss of it: "to lend a hand" for "mano"."""
    own = {"~", passage.lemmas[place], *all_glosses(s for entry in entries for s in entry.senses)}
    said = definition.replace(",", " ").split() + folded_words(definition)
    is_in_compound = any(word in definition for word in own if len(word) >= _STEM)  # "bathroom"
    return not own.isdisjoint(said) or (is_in_compound and passage.classes[place] != "verb")


def is_translated_as(passage: Passage, definition: str) -> bool:
    """Whether the sentence's translation holds one of a definition's glosses."""
    stems = {word[:_STEM] for word in folded_words(passage.sentence.translation)}
    return any(stems >= {word[:_STEM] for word in gloss.split()} for gloss in glosses(definition))


def taken_places(passage: Passage, phrases: Iterable[Placed]) -> set[int]:
    """The places that phrases have to themselves. "black cat" leaves its words to be listed."""
    return {i for one, places in phrases if free_word(passage, places, one) is None for i in places}
