"""The words of a sentence that are worth a card, with the verbs that take more than one token."""

from itertools import chain

from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import has_han
from ..resources import Resources
from .passage import Passage
from .patterns import Places, reflexive_of, separated_verbs
from .query import Query
from .resolving import reflexive_target, resolve, verb_phrase
from .target import Target

_REACH = 3

Placed = tuple[Target, Places]


def is_worth_a_card(lemma: str, word_class: str, language: Language) -> bool:
    return (
        word_class in (*CONTENT_CLASSES, "adverb", "")
        and (len(lemma) > 1 or has_han(lemma))
        and lemma.replace("-", "").isalpha()
        and lemma not in language.rules.function_words
    )


def phrase_at(passage: Passage, place: int, verb: Paradigm, resources: Resources) -> Placed | None:
    """A verb with its particle or reflexive, where the language's data or a dictionary has it."""
    rules = resources.language.rules
    if (pronoun := reflexive_of(passage, place)) is not None:
        return reflexive_target(verb, resources.language), tuple(sorted({pronoun, place}))
    for between, word in enumerate(passage.folded[place + 1 : place + 1 + _REACH]):
        if word in rules.reflexives:
            names = [f"{verb.lemma} {reflexive}" for reflexive in rules.reflexives]
        else:
            names = [f"{verb.lemma} {word}"] if word in rules.particles else []
        listed = [entry.word.lower() for entry in chain(*resources.entries(names))]
        # "Vad ser du till vänster?" has no "se till", but "tycker inte om" has its phrase.
        is_close = set(passage.classes[place + 1 : place + 1 + between]) <= {"adverb"}
        if is_close and f"{verb.lemma}_{word}" in rules.formulas:
            listed.append(f"{verb.lemma} {word}")
        for name in listed[:1]:
            target = verb_phrase(verb, name.split(), resources.language)
            if (places := target.find(passage))[:1] == (place,):
                return target, places
    return None


def separable_verbs(passage: Passage, resources: Resources) -> list[Placed]:
    return [
        (resolve(Query.parse(whole, resources.language), resources)[0], (verb, particle))
        for verb, (particle, whole) in separated_verbs(passage).items()
    ]
