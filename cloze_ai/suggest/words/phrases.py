"""Targets of several words: phrases, and verbs with their pronoun."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import is_word
from ..resources import Resources
from .look_up import (
    by_likelihood,
    look_up,
)
from .passage import Passage
from .query import Query
from .target import Placed, Placement, Target, spellings
from .verb_parts import MOST_BETWEEN, reflexive_of


def _reflexive_target(verb: Paradigm, language: Language) -> Target:
    name, forms = language.rules.reflexive_name(verb.lemma), spellings([verb])
    parts = forms, language.rules.reflexives
    return Target(name, (forms,), (verb,), placement=Placement.REFLEXIVE, parts=parts)


def asked_reflexive(query: Query, resources: Resources) -> Target | None:
    language, rules = resources.language, resources.language.rules
    rest = [word for word in query.words if word not in rules.reflexives]
    if not (rules.reflexive_place and len(rest) == 1):
        return None
    has_pronoun = len(query.words) == 2
    for word in rest if has_pronoun else rules.plain_verbs(query.text):
        for verb in by_likelihood(word, look_up(word, resources)):
            is_named = rules.reflexive_name(verb.lemma) == query.text and len(verb.forms) > 1
            is_verb = verb.word_class == "verb" or verb.key[:2] == (word, "")
            if is_verb and (has_pronoun or is_named):
                return _reflexive_target(verb, language)
    return None


def _verb_phrase(verb: Paradigm, words: Sequence[str], language: Language, head: int = 0) -> Target:
    """The target for a phrase whose word at `head` is the verb, in any of its forms."""
    slots = fixed_slots(words, language)
    slots[head] = spellings([verb])
    lemma = " ".join([*words[:head], verb.lemma, *words[head + 1 :]])
    splits = language.rules.phrases_split and not head
    placement = Placement.NEARBY if splits else Placement.ADJACENT
    return Target(lemma, tuple(slots), (verb,), head, placement)


def fixed_slots(words: Sequence[str], language: Language) -> list[frozenset[str]]:
    reflexives = language.rules.reflexives
    return [reflexives if word in reflexives else frozenset([word]) for word in words]


def phrase_target(query: Query, resources: Resources) -> Target:
    """The target for a query of several words. Its verb inflects, or else its last word."""
    language, words, asked = resources.language, query.words, query.asked.word_class
    each = [by_likelihood(word, look_up(word, resources)) for word in words]
    slots = fixed_slots(words, language)
    if language.is_segmented:  # only the last part of 勉強する or 誕生日 can inflect
        slots[-1] |= spellings([p for p in each[-1] if p.lemma == words[-1]])
        return Target(query.text, tuple(slots), tuple(each[-1]), len(words) - 1)
    first, last = each[0], [p for p in each[-1] if p.word_class == "noun"][:1]
    for head, likely in enumerate(each[:1] if language.rules.verb_opens_phrase else each):
        verbs = (p for p in likely if p.word_class == "verb" and (p.count or p is likely[0]))
        verb = None if asked == "noun" else next(verbs, None)
        if verb and (asked == "verb" or verb is likely[0] or not (last or head)):
            lemma = query.text.replace(words[head], verb.lemma, 1)
            return replace(_verb_phrase(verb, words, language, head), lemma=lemma)
    if last and first[0].word_class in CONTENT_CLASSES:
        slots[-1] = spellings(last)
        if first[0].word_class == "adjective":
            slots[0] = spellings(first[:1])
        return Target(query.text, tuple(slots), tuple(last), len(words) - 1)
    head = max(range(len(words)), key=lambda i: (is_word(words[i]), len(words[i])))
    return Target(query.text, tuple(slots), tuple(each[head]), head)


def phrase_at(passage: Passage, place: int, verb: Paradigm, resources: Resources) -> Placed | None:
    """A verb with its particle or reflexive, where the language's data or a dictionary has it."""
    if (pronoun := reflexive_of(passage, place)) is not None:
        return _reflexive_target(verb, resources.language), tuple(sorted({pronoun, place}))
    rules = passage.rules
    for between, word in enumerate(passage.folded[place + 1 : place + 1 + MOST_BETWEEN]):
        seconds = rules.reflexives if word in rules.reflexives else rules.particles & {word}
        names = [f"{verb.lemma} {second}" for second in seconds]
        listed = [entry.word.lower() for entry in chain(*resources.entries(names))]
        # "Vad ser du till vänster?" has no "se till", but "tycker inte om" has its phrase.
        is_close = set(passage.classes[place + 1 : place + 1 + between]) <= {"adverb"}
        if is_close and f"{verb.lemma}_{word}" in rules.formulas:
            listed.append(f"{verb.lemma} {word}")
        for name in listed[:1]:
            target = _verb_phrase(verb, name.split(), resources.language)
            if (places := target.find(passage))[:1] == (place,):
                return target, places
    return None
