"""Where a word or phrase stands in a sentence, also in two parts: "ruft … an", "se lève"."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ...language.building.lemmas import listed_lemma
from ...language.language import Language
from ...language.lexicon import Paradigm
from .passage import Passage

_MOST_BETWEEN = 3
_NEVER_BETWEEN = ("verb", "preposition", "particle", "subjunction", "conjunction")

Slots = tuple[frozenset[str], ...]
"""For each word, the folded spellings that it can have."""
Places = tuple[int, ...]


class Placement(Enum):
    """Where the rest of a pattern stands, seen from its first word."""

    ADJACENT = auto()
    NEARBY = auto()
    """A few words on: "tycker inte om"."""
    CLAUSE_END = auto()
    """Where a separable verb has its particle: "ruft ihre Mutter an"."""
    REFLEXIVE = auto()
    """Where the language has a reflexive pronoun that agrees with the subject: "me levanto"."""


@dataclass(frozen=True)
class Pattern:
    slots: Slots
    placement: Placement = Placement.ADJACENT

    def find(self, passage: Passage) -> Places:
        """The positions of the words of the first match, or none."""
        if self.placement is Placement.CLAUSE_END:
            # By the lemma, as the lexicon may lack the form that a learner's own sentence has.
            wholes = {particle + verb for verb in self.slots[0] for particle in self.slots[1]}
            split = separated_verbs(passage).items()
            return next(((verb, end) for verb, (end, whole) in split if whole in wholes), ())
        starts = (i for i, word in enumerate(passage.folded) if word in self.slots[0])
        return next(filter(None, (self._from(passage, start) for start in starts)), ())

    def _from(self, passage: Passage, start: int) -> Places:
        if self.placement is Placement.REFLEXIVE:
            pronoun = reflexive_of(passage, start)
            return () if pronoun is None else tuple(sorted({pronoun, start}))
        if len(self.slots) == 1 and start in separated_verbs(passage):
            return ()  # the "ruft" of "ruft … an" is no form of "rufen"
        places = [start]
        while len(places) < len(self.slots):
            if (place := self._next(passage, places)) is None:
                return ()
            places.append(place)
        return tuple(places)

    def _next(self, passage: Passage, places: list[int]) -> int | None:
        slot, last, tags = self.slots[len(places)], places[-1], passage.sentence.tags
        reach = _MOST_BETWEEN if self.placement is Placement.NEARBY else 0
        for i in range(last + 1, min(last + reach + 2, len(passage.tokens))):
            if passage.folded[i] in slot:
                head = tags[i].head if tags and tags[i].word_class == "particle" else -1
                return i if head == -1 or head in places else None
            if i not in passage.words or passage.classes[i] in _NEVER_BETWEEN:
                break
        return None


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


def _owner(passage: Passage, particle: int) -> tuple[int, str] | None:
    """The place of the nearest verb before a particle, and the verb that the two make."""
    language, words = passage.language, passage.folded
    for i in _clause(passage, particle, -1):
        if passage.capitals[i] or (i and words[i - 1] == language.rules.before_infinitive):
            continue
        if words[i] in language.rules.function_words and passage.classes[i] != "verb":
            continue
        for verb in (paradigm.lemma for paradigm in verbs_of(words[i], language)):
            whole = words[particle] + verb
            is_new = not language.lexicon.knows(verb)
            if whole in (p.lemma for p in language.paradigms(whole)) or (
                is_new and listed_lemma(whole, language.code) == whole
            ):
                return i, whole
        if passage.classes[i] == "verb":
            break
    return None


def separated_verbs(passage: Passage) -> dict[int, tuple[int, str]]:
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
    return {owner[0]: (i, owner[1]) for i in closing if (owner := _owner(passage, i))}


def _agrees(passage: Passage, pronoun: int) -> bool:
    """Whether a pronoun is the subject's own, as in "me levanto" and not in "me levantó"."""
    rules, words = passage.language.rules, passage.folded
    if endings := rules.agreeing_endings.get(words[pronoun]):
        return "".join(words[pronoun + 1 : pronoun + 2]).endswith(tuple(endings.split()))
    subjects = rules.subjects.get(words[pronoun], "").split()
    near = list(_clause(passage, pronoun, -1))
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
        elif distance == _MOST_BETWEEN or not is_auxiliary:
            return


def reflexive_of(passage: Passage, verb: int) -> int | None:
    """The place of a verb's reflexive pronoun. In "levantarse" that is the verb's own."""
    rules, words = passage.language.rules, passage.folded
    if not rules.reflexive_place:
        return None
    if (attached := rules.attached_reflexive(words, verb, passage.lemmas[verb])) is not None:
        return attached
    steps = (-1, 1) if rules.reflexive_place == "clause" else (-1,)
    near = (i for step in steps for i in _near(passage, verb, step))
    return next((i for i in near if words[i] in rules.reflexives and _agrees(passage, i)), None)


def may_be_reflexive(passage: Passage, verb: int) -> bool:
    """Whether a verb has a pronoun that no subject settles: "de me lever", "levez-vous"."""
    rules, words = passage.language.rules, passage.folded
    if rules.reflexive_place != "before" or passage.classes[verb] != "verb":
        return False
    if words[verb + 1 : verb + 2] == ["-"]:
        return not rules.reflexives.isdisjoint(words[verb + 2 : verb + 3])
    return verb > 0 and words[verb] == passage.lemmas[verb] and words[verb - 1] in rules.reflexives


def is_one_verb(passage: Passage, gaps: Places) -> bool:
    """Whether two gaps are a verb with its separable particle or its reflexive pronoun."""
    if len(gaps) != 2:
        return False
    first, last = gaps
    return (
        separated_verbs(passage).get(first, (None,))[0] == last
        or reflexive_of(passage, first) == last
        or reflexive_of(passage, last) == first
    )
