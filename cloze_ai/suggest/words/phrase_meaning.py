"""Whether some words make a phrase, and whether that changes what one of them means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import all_glosses, glosses
from ...language.tokens import fold, folded_words
from .passage import Passage
from .phrase_pattern import has_object, is_link
from .target import Places, Target

_PHRASE_AND_GLOSS = re.compile(r"(.{3,60}?)(?: [-–—=] |: )(.+)|\(([^()]{3,60})\) (.+)")
_REFLEXIVE = re.compile(r"\((?:[^()]*, |takes a )?(?:reflexive(?! or non-)|pronominal)\b")
_LONGEST_PHRASE = 6
_SHORTEST_CONTENT_WORD = 5
"""Of a gloss's words after its first, the shorter are taken for prepositions: "rely on"."""
_EVERYDAY = -4.3
"""The log share of running text of a language's two or three commonest prepositions."""


def is_reflexive(sense: Sense) -> bool:
    """Whether a sense is labelled as that of the verb with its pronoun."""
    return bool(_REFLEXIVE.match(sense.gloss))


def inner_phrases(entry: Entry) -> Iterator[Entry]:
    """The phrases that a word's entry explains: "~ la pena: to be worth it", "(on ~) aboard"."""
    word = fold(entry.word)
    for sense in entry.senses:
        for text in (sense.text, *sense.examples):
            if match := _PHRASE_AND_GLOSS.fullmatch(text):
                phrase, gloss = (match[1] or match[3]).replace("~", word), match[2] or match[4]
                words = fold(phrase).split()
                is_sentence = phrase.endswith((".", "!", "?")) or len(words) > _LONGEST_PHRASE
                is_usage_note = bool(match[3]) and "~" not in match[3] and words[0] != word
                if word in words and len(words) > 1 and not (is_sentence or is_usage_note):
                    yield Entry(phrase, (Sense(gloss=gloss),))


def own_senses(entry: Entry) -> tuple[Sense, ...]:
    """A word's senses, less those that are a phrase's."""
    alone = ((sense, replace(sense, examples=())) for sense in entry.senses)
    return tuple(s for s, text in alone if not any(inner_phrases(Entry(entry.word, (text,)))))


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
    first, own = phrase[0].senses[0], all_glosses(s for entry in word for s in own_senses(entry))
    if is_strict:
        return target.lemma in first.synonyms or not own.isdisjoint(glosses(first.gloss))
    said = " ".join(folded_words(first.text))
    wanted = [*map(_without_preposition, own), *target.slots[target.head]]
    return any(f" {one}{plural} " in f" {said} " for one in wanted for plural in ("", "s"))


def is_everyday_preposition(passage: Passage, gap: Places, places: Places) -> bool:
    """Whether a phrase only adds a preposition that follows any word, as "go to" does."""
    last, log_share = places[-1], passage.language.frequencies.log_share
    is_added = places[:-1] == gap and is_link(passage, last)
    return is_added and log_share(passage.folded[last]) > _EVERYDAY


def may_be_chance(passage: Passage, gap: Places, places: Places, verb: int | None) -> bool:
    """Whether a phrase's other words could stand by the gap's word in any sentence.

    `verb` is the place of the phrase's verb, if it has one.
    """
    rules, words, classes = passage.rules, passage.folded, passage.classes
    others = [i for i in places if i not in gap]
    if any(words[i] in rules.particles or words[i] in rules.reflexives for i in others):
        return False
    if verb in others and classes[gap[0]] in ("noun", ""):  # "Recht haben"
        return False
    for i in others:
        is_small = not rules.function_words.isdisjoint((words[i], passage.lemmas[i]))
        if not (is_small or classes[i] == "pronoun" or is_link(passage, i)):
            return False
    if not all(is_link(passage, i) for i in others):
        return True  # "do it", "be given", "on the table"
    if places[0] in others:  # "on board", but not "in any way" or "para empezar"
        return places[-1] - places[0] >= len(places) or classes[gap[0]] == "verb"
    # "go on holiday", but not "go on."
    return classes[gap[0]] != "verb" or has_object(passage, places[-1])
