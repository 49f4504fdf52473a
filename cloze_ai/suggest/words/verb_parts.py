"""Verbs that stand in two parts, with a particle or a pronoun: "ruft … an", "se lève"."""

from collections.abc import Collection, Iterator
from itertools import islice

from ...language.building.lemmas import listed_lemma
from ...language.language import Language
from ...language.lexicon import Paradigm
from .passage import Passage

MOST_BETWEEN = 3
"""The most words that may stand between two parts of a phrase."""
IMPERATIVE = "imperative"
"""Among a pronoun's subjects, says that a command has it without any."""
_SHORT_IMPERATIVE = 3
"""The letters of an imperative that takes a pronoun without an accent: "ponte", "hazte"."""


def verbs_of(spelling: str, language: Language) -> list[Paradigm]:
    """The words of a spelling that are verbs, or whose class is not known."""
    words = language.paradigms(spelling) or language.guessed_paradigms(spelling)
    return [word for word in words if word.word_class in ("verb", "")]


def separable_parts(verb: Paradigm, language: Language) -> tuple[frozenset[str], ...]:
    """The spellings of a separable verb's plain verb, and its particle. None for another word."""
    particles = language.rules.separable if verb.word_class in ("verb", "") else ()
    for particle in sorted(filter(verb.lemma.startswith, particles), key=len, reverse=True):
        rest = verb.lemma.removeprefix(particle)
        if plain := [paradigm for paradigm in verbs_of(rest, language) if paradigm.lemma == rest]:
            return frozenset(f.spelling for one in plain for f in one.forms), frozenset([particle])
    return ()


def is_auxiliary(passage: Passage, place: int) -> bool:
    return not passage.rules.auxiliaries.isdisjoint((passage.folded[place], passage.lemmas[place]))


def _is_loose_hyphen(passage: Passage, place: int) -> bool:
    """Whether a token is the hyphen of a word whose end is left out: "drei- bis viermal"."""
    is_glued = place > 0 and passage.spans[place - 1][1] == passage.spans[place][0]
    return passage.tokens[place] == "-" and is_glued


def _clause(passage: Passage, place: int, step: int) -> Iterator[int]:
    """The positions on one side of a place, the nearest first, up to a sign or a conjunction."""
    for i in range(place + step, len(passage.tokens) if step > 0 else -1, step):
        is_pronoun = passage.folded[i] in passage.rules.reflexives  # "s'" is "si" too
        if is_pronoun or (passage.tokens[i][0].isalnum() and passage.classes[i] != "conjunction"):
            yield i
        elif not (_is_loose_hyphen(passage, i) or _is_loose_hyphen(passage, i - 1)):
            return


def clause_of(passage: Passage, place: int) -> list[int]:
    """The other positions of a place's clause."""
    return [*_clause(passage, place, -1), *_clause(passage, place, 1)]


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
        and not (words[i + 1] == "-" and _is_loose_hyphen(passage, i + 1))  # "auf- und abbauen"
    )
    return {verb[0]: (i, verb[1]) for i in closing if (verb := _verb_of_particle(passage, i))}


def _agrees(passage: Passage, pronoun: int) -> bool:
    """Whether a pronoun is the subject's own, as in "me levanto" and not in "me levantó"."""
    rules, words = passage.rules, passage.folded
    if endings := rules.agreeing_endings.get(words[pronoun]):
        return passage.at(pronoun + 1).endswith(tuple(endings.split()))
    subjects = rules.subjects.get(words[pronoun], "").split()
    before = list(_clause(passage, pronoun, -1))
    if rules.reflexive_place == "before":
        inverted = [pronoun + 3] if passage.at(pronoun + 2) == "-" else []  # "te rends-tu"
        return not subjects or any(passage.at(i) in subjects for i in before[:2] + inverted)
    if IMPERATIVE in subjects and before == [passage.first] and passage.text[-1] != "?":
        return True
    return not subjects or any(words[i] in subjects for i in clause_of(passage, pronoun))


def _pronoun_places(passage: Passage, verb: int, step: int) -> Iterator[int]:
    rules = passage.rules
    for distance, i in enumerate(_clause(passage, verb, step)):
        yield i
        if rules.reflexive_place == "clause":
            if passage.classes[i] == "verb" and not is_auxiliary(passage, i):
                return
        elif distance == MOST_BETWEEN or not is_auxiliary(passage, i):
            return


def _free_pronoun(passage: Passage, verb: int, pronouns: Collection[str]) -> int | None:
    steps = (-1, 1) if passage.rules.reflexive_place == "clause" else (-1,)
    near = (i for step in steps for i in _pronoun_places(passage, verb, step))
    return next((i for i in near if passage.folded[i] in pronouns and _agrees(passage, i)), None)


def reflexive_of(passage: Passage, verb: int) -> int | None:
    """The place of a verb's reflexive pronoun. In "levantarse" that is the verb's own."""
    rules, words = passage.rules, passage.folded
    if not rules.reflexive_place:
        return None
    if (attached := rules.attached_reflexive(words, verb, passage.lemmas[verb])) is not None:
        return attached
    return _free_pronoun(passage, verb, rules.reflexives)


def pronoun_in_phrase(passage: Passage, verb: int, forms: Collection[str]) -> int | None:
    """As `reflexive_of`, where a phrase's other words vouch for a pronoun that could be an object.

    That is one in the dative, any that is joined on, as in "date prisa", and one that stands
    before an infinitive or the verb that governs it: "me voy a dar prisa".
    """
    rules, word = passage.rules, passage.folded[verb]
    if (pronoun := reflexive_of(passage, verb)) is not None:
        return pronoun
    for stem, is_infinitive, has_joint in rules.without_pronouns(word):
        is_verb = is_infinitive or has_joint or len(stem) <= _SHORT_IMPERATIVE
        if is_verb and stem in forms and word[len(stem) :] in rules.reflexives:
            return verb
    if rules.reflexive_place == "before" and word == passage.lemmas[verb]:
        for i in islice(_clause(passage, verb, -1), MOST_BETWEEN):
            if passage.folded[i] in rules.reflexives and (i == verb - 1 or _agrees(passage, i)):
                return i
    return _free_pronoun(passage, verb, rules.subjects)


def may_be_reflexive(passage: Passage, verb: int) -> bool:
    """Whether a verb has a pronoun that no subject settles: "de me lever", "levez-vous"."""
    rules, words = passage.rules, passage.folded
    if rules.reflexive_place != "before" or passage.classes[verb] != "verb":
        return False
    if passage.at(verb + 1) == "-":
        return passage.at(verb + 2) in rules.reflexives
    return verb > 0 and words[verb] == passage.lemmas[verb] and words[verb - 1] in rules.reflexives
