"""The target that a query, or a verb of a sentence, stands for; and the other readings."""

from collections.abc import Sequence
from dataclasses import replace

from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.readings import Reading
from ...language.tags import CONTENT_CLASSES
from ...language.terms import tr_terms
from ...language.tokens import fold
from ..resources import Resources
from .genders import genders_in_text, usual_gender, with_asked_gender
from .look_up import (
    BOUND_CLASSES,
    LookedUp,
    by_likelihood,
    has_meaning,
    is_real,
    look_up,
)
from .passage import Passage
from .phrases import asked_phrase
from .query import Query
from .spoken_target import as_asked
from .target import Placed, Placement, Target, spellings
from .verb_parts import separable_parts, separated_verbs

_RARE_READING = 0.02


def word_target(
    wanted: Sequence[Paradigm], resources: Resources, looked_up: LookedUp | None = None
) -> Target:
    """The target for some readings of one lemma. `looked_up` is the lemma's look-up, if at hand."""
    lemma, has_gender = wanted[0].lemma, any(paradigm.gender for paradigm in wanted)
    twins = (looked_up or look_up(lemma, resources)).paradigms if has_gender else ()
    gendered = len({twin.gender for twin in twins if twin.lemma == lemma} - {""}) > 1
    target = Target(lemma, (spellings(wanted),), tuple(wanted), gendered=gendered)
    if gendered:
        target = replace(target, usual_gender=usual_gender(genders_in_text(lemma, resources)))
    parts = separable_parts(wanted[0], resources.language)
    return replace(target, placement=Placement.CLAUSE_END, parts=parts) if parts else target


def _wanted(
    query: Query, looked_up: LookedUp, likely: list[Paradigm], language: Language
) -> list[Paradigm]:
    """The readings to search for. Each thing asked for narrows them, if any reading agrees."""
    asked, wanted = query.asked, likely
    # "essen" is not "Essen", but "hund" is "Hund".
    lemmas = (p for p in likely if p.lemma == query.text and p.word_class not in ("noun", "name"))
    is_small = language.capital_nouns and any(p.count or p.word_class == "verb" for p in lemmas)
    for narrowed in (
        lambda p: p.lemma == (asked.lemma and fold(asked.lemma)),
        lambda p: p.word_class == asked.word_class != "",
        lambda p: is_small and p.word_class not in ("noun", "name"),
        lambda p: p.gender == asked.gender != "",
        lambda p: has_meaning(p, looked_up, query.meaning)[0],
    ):
        wanted = list(filter(narrowed, wanted)) or wanted
    return [paradigm for paradigm in wanted if paradigm.lemma == wanted[0].lemma]


def labelled(paradigm: Paradigm, language: Language) -> Reading:
    """The reading with a label, such as "ett får (noun)"."""
    word, word_class = language.with_article(paradigm), paradigm.word_class
    return Reading(*paradigm.key, f"{word} ({tr_terms(word_class)})" if word_class else word)


def resolve(query: Query, resources: Resources) -> tuple[Target, tuple[Reading, ...]]:
    """What to search for, and the choices to offer, with the searched one first."""
    return as_asked(query, *_by_spelling(query, resources), resources)


def _by_spelling(query: Query, resources: Resources) -> tuple[Target, tuple[Reading, ...]]:
    if target := asked_phrase(query, resources):
        return target, (Reading(target.lemma, label=target.lemma, spellings=target.shorter_names),)
    word = query.words[0]
    looked_up = look_up(word, resources)
    likely = by_likelihood(word, looked_up, query.meaning)
    wanted = _wanted(query, looked_up, likely, resources.language)
    most = max(paradigm.weight(word) for paradigm in likely)
    if word != wanted[0].lemma == resources.language.rules.as_typed(word):  # "ёлка" keeps its dots
        likely = [p for p in likely if p not in wanted]
        wanted = [replace(paradigm, lemma=word) for paradigm in wanted]
    first = wanted[0]
    offered = [
        paradigm
        for paradigm in likely
        if paradigm is not first
        and (paradigm.word_class in CONTENT_CLASSES or paradigm.lemma != first.lemma)
        and paradigm.word_class not in BOUND_CLASSES
        and (paradigm.lemma == word or paradigm.weight(word) > max(1, _RARE_READING * most))
        and is_real(paradigm, resources)
    ]
    target = word_target(wanted, resources, looked_up if first.lemma == word else None)
    target = with_asked_gender(target, word, query.asked.gender, looked_up)
    choices = target.readings[0], *offered
    return target, tuple(labelled(paradigm, resources.language) for paradigm in choices)


def separable_verbs(passage: Passage, resources: Resources) -> list[Placed]:
    return [
        (resolve(Query.parse(whole, resources.language), resources)[0], (verb, particle))
        for verb, (particle, whole) in separated_verbs(passage).items()
    ]
