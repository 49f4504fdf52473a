"""Verbs that stand in two parts, with a particle or a pronoun: "ruft … an", "se lève"."""

from collections.abc import Iterator

from ...language.building.lemmas import listed_lemma
from ...language.language import Language
from ...language.lexicon import Paradigm
from .passage import Passage

MOST_BETWEEN = 3
"""The most words that may stand between two parts of a phrase."""


def verbs_of(spelling: str, language: Language) -> list[Paradigm]:
    """The words of a spelling that are verbs, or whose class is not known."""
    words = language.paradigms(spelling) or language.guessed_paradigms(spelling)
    return [word for word in words if word.word_class in ("verb", "")]


def _clause(passage: Passage, place: int, step: int) -> Iterator[int]:
    """The positions on one side of a place, the nearest first, up to a sign or a conjunction."""
    for i in range(place + step, len(passage.tokens) if step > 0 else -1, step):
        if not passage.tokens[i][0].isalnum() or passage.classes[i] == "conjunction":
            return
        yield i


def _verb_of_particle(passage: Passage, particle: int) -> tuple[int, str] | None:
    """The place of the nearest verb before a particle, and the verb that the two make."""
    language, words = passage.language, passage.folded
    for i in _clause(passage, particle, -1):
        if passage.capitals[i] or (i and words[i - 1] == passage.rules.before_infinitive):
            continue
        if words[i] in passage.rules.function_words and passage.classes[i] != "verb":
            continue
        for verb in (paradigm.lemma for paradigm in verbs_of(words[i], language)):
            whole = words[particle] + verb
            if any(paradigm.lemma == whole for paradigm in language.paradigms(whole)):
                return i, whole
            if not language.lexicon.knows(verb) and listed_lemma(whole, language.code) == whole:
                return i, whole
        if passage.classes[i] == "verb":
            break
    return None


def separated_verbs(passage: Passage) -> dict[int, tuple[int, str]]:
    """For each verb whose particle closes the clause: the particle's place, and the whole verb."""
    rules, words = passage.rules, [*passage.folded, "."]
    if rules.separable.isdisjoint(words):
        return {}
    closing = (
        i
        for i in passage.words
        if words[i] in rules.separable
        and not passage.capitals[i]
        and (not words[i + 1][0].isalnum() or words[i + 1] in rules.after_particle)
    )
    return {verb[0]: (i, verb[1]) for i in closing if (verb := _verb_of_particle(passage, i))}


def _agrees(passage: Passage, pronoun: int) -> bool:
    """Whether a pronoun is the subject's own, as in "me levanto" and not in "me levantó"."""
    rules, words = passage.rules, passage.folded
    if endings := rules.agreeing_endings.get(words[pronoun]):
        return passage.at(pronoun + 1).endswith(tuple(endings.split()))
    subjects = rules.subjects.get(words[pronoun], "").split()
    near = list(_clause(passage, pronoun, -1))
    near = near[:2] if rules.reflexive_place == "before" else [*near, *_clause(passage, pronoun, 1)]
    return not subjects or any(words[i] in subjects for i in near)


def _pronoun_places(passage: Passage, verb: int, step: int) -> Iterator[int]:
    rules = passage.rules
    for distance, i in enumerate(_clause(passage, verb, step)):
        yield i
        is_auxiliary = not rules.auxiliaries.isdisjoint((passage.folded[i], passage.lemmas[i]))
        if rules.reflexive_place == "clause":
            if passage.classes[i] == "verb" and not is_auxiliary:
                return
        elif distance == MOST_BETWEEN or not is_auxiliary:
            return


def reflexive_of(passage: Passage, verb: int) -> int | None:
    """The place of a verb's reflexive pronoun. In "levantarse" that is the verb's own."""
    rules, words = passage.rules, passage.folded
    if not rules.reflexive_place:
        return None
    if (attached := rules.attached_reflexive(words, verb, passage.lemmas[verb])) is not None:
        return attached
    steps = (-1, 1) if rules.reflexive_place == "clause" else (-1,)
    near = (i for step in steps for i in _pronoun_places(passage, verb, step))
    return next((i for i in near if words[i] in rules.reflexives and _agrees(passage, i)), None)


def may_be_reflexive(passage: Passage, verb: int) -> bool:
    """Whether a verb has a pronoun that no subject settles: "de me lever", "levez-vous"."""
    rules, words = passage.rules, passage.folded
    if rules.reflexive_place != "before" or passage.classes[verb] != "verb":
        return False
    if passage.at(verb + 1) == "-":
        return passage.at(verb + 2) in rules.reflexives
    return verb > 0 and words[verb] == passage.lemmas[verb] and words[verb - 1] in rules.reflexives


def is_one_verb(passage: Passage, first: int, last: int) -> bool:
    """Whether two tokens are a verb with its separable particle or its reflexive pronoun."""
    particle, _ = separated_verbs(passage).get(first, (None, ""))
    return last in (particle, reflexive_of(passage, first)) or reflexive_of(passage, last) == first
