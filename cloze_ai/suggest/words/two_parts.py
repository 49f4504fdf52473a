"""Verbs that stand in two parts: "ruft … an", "se lève"."""

from collections.abc import Iterator

from ...language.building.lemmas import listed_lemma
from ...language.language import Language
from .passage import Passage

_MOST_BEFORE = 3


def _verbs(spelling: str, language: Language) -> list[str]:
    found = language.paradigms(spelling) or language.unlisted(spelling)
    return [paradigm.lemma for paradigm in found if paradigm.word_class in ("verb", "")]


def _clause(passage: Passage, place: int, step: int) -> Iterator[int]:
    """The words on one side, the nearest first, as far as a sign or a conjunction."""
    for i in range(place + step, len(passage.tokens) if step > 0 else -1, step):
        if not passage.tokens[i][0].isalnum() or passage.classes[i] == "conjunction":
            return
        yield i


def _owner(passage: Passage, particle: int) -> tuple[int, str] | None:
    """The nearest verb before a particle, if the two make one."""
    language, words = passage.language, passage.folded
    for i in _clause(passage, particle, -1):
        if passage.capitals[i] or (i and words[i - 1] == language.rules.before_infinitive):
            continue
        if words[i] in language.rules.function_words and passage.classes[i] != "verb":
            continue
        for verb in _verbs(words[i], language):
            whole = words[particle] + verb
            is_new = not language.lexicon.knows(verb)
            if whole in (p.lemma for p in language.paradigms(whole)) or (
                is_new and listed_lemma(whole, language.code) == whole
            ):
                return i, whole
        if passage.classes[i] == "verb":
            break
    return None


def separated(passage: Passage) -> dict[int, tuple[int, str]]:
    """For each verb whose particle closes the clause: the particle's place, and the whole verb."""
    rules, words = passage.language.rules, [*passage.folded, "."]
    if rules.separable.isdisjoint(words):
        return {}
    closing = (
        i
        for i in passage.words
        if words[i] in rules.separable
        and not passage.capitals[i]
        and (not words[i + 1][0].isalnum() or words[i + 1] in rules.after_particle)
    )
    return {own[0]: (i, own[1]) for i in closing if (own := _owner(passage, i))}


def _agrees(passage: Passage, pronoun: int) -> bool:
    """ "Me levanto" is reflexive, and "me levantó" is not."""
    rules, words = passage.language.rules, passage.folded
    if endings := rules.agreeing_endings.get(words[pronoun]):
        return "".join(words[pronoun + 1 : pronoun + 2]).endswith(tuple(endings.split()))
    subjects, near = (
        rules.subjects.get(words[pronoun], "").split(),
        [*_clause(passage, pronoun, -1)],
    )
    near = near[:2] if rules.reflexive_place == "before" else [*near, *_clause(passage, pronoun, 1)]
    return not subjects or any(words[i] in subjects for i in near)


def _near(passage: Passage, verb: int, step: int) -> Iterator[int]:
    rules = passage.language.rules
    for distance, i in enumerate(_clause(passage, verb, step)):
        yield i
        is_auxiliary = not rules.auxiliaries.isdisjoint((passage.folded[i], passage.lemmas[i]))
        if rules.reflexive_place == "clause":
            if passage.classes[i] == "verb" and not is_auxiliary:
                return
        elif distance == _MOST_BEFORE or not is_auxiliary:
            return


def reflexive_of(passage: Passage, verb: int) -> int | None:
    """The place of a verb's reflexive pronoun. That is its own in "levantarse"."""
    rules, words = passage.language.rules, passage.folded
    if not (rules.reflexive_place and passage.language.is_counted):
        return None
    ending, lemma = rules.joined_reflexive, passage.lemmas[verb]
    if ending and words[verb].endswith(ending):
        stem = words[verb].removesuffix(ending)
        if "-" in ending or stem.endswith("ndo") or (stem[-1:] == "r" and lemma.startswith(stem)):
            return verb
    if words[verb + 1 : verb + 2] == ["-"] and rules.hung_reflexive in words[verb + 2 : verb + 3]:
        return verb + 2
    steps = (-1, 1) if rules.reflexive_place == "clause" else (-1,)
    near = (i for step in steps for i in _near(passage, verb, step))
    return next((i for i in near if words[i] in rules.reflexives and _agrees(passage, i)), None)


def may_be_reflexive(passage: Passage, verb: int) -> bool:
    """Where no subject settles it: "de me lever", "levez-vous"."""
    rules, words = passage.language.rules, passage.folded
    if rules.reflexive_place != "before" or passage.classes[verb] != "verb":
        return False
    if words[verb + 1 : verb + 2] == ["-"]:
        return not rules.reflexives.isdisjoint(words[verb + 2 : verb + 3])
    return verb > 0 and words[verb] == passage.lemmas[verb] and words[verb - 1] in rules.reflexives


def is_one_verb(passage: Passage, gaps: tuple[int, ...]) -> bool:
    if len(gaps) != 2:
        return False
    first, last = gaps
    return (
        separated(passage).get(first, (None,))[0] == last
        or reflexive_of(passage, first) == last
        or reflexive_of(passage, last) == first
    )
