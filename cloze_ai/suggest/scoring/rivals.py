"""Rivals, the other words that fit a gap: which the definition rules out, and which to show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ...dictionary.glosses import glosses
from ...language.homographs import Analysis
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold
from ..gap import Gap, GuessedGap
from ..search import Search
from .weights import LEAST_SHARE

_WEIGHED_RIVALS = 12


def _likeliest_rivals(guessed: GuessedGap, search: Search) -> dict[str, float]:
    """The rivals for the gap's first word, with their probabilities. Its own forms are none."""
    likeliest = islice(guessed.guess.rivals[0].items(), _WEIGHED_RIVALS)
    return {word: share for word, share in likeliest if word not in search.target.slots[0]}


def weigh_rivals(gaps: list[GuessedGap], search: Search) -> list[GuessedGap]:
    """Set `p_synonyms` by the rivals that share a gloss with a gap's sense, and `p_ruled_out` by
    the other rivals that a dictionary lists."""
    senses = [guessed.definition.sense if guessed.definition else None for guessed in gaps]
    if len(search.target.slots) > 1 or not any(senses):
        return gaps
    lemma_of = search.language.lemma
    lemmas = {lemma_of(rival) for guessed in gaps for rival in _likeliest_rivals(guessed, search)}
    meanings: dict[str, set[str]] = defaultdict(set)
    for entry in (entry for entries in search.resources.entries(lemmas) for entry in entries):
        for listed in entry.senses[:3]:
            meanings[fold(entry.word)].update(glosses(listed.gloss), listed.synonyms)
    weighed = []
    for guessed, sense in zip(gaps, senses, strict=True):
        p_synonyms = p_ruled_out = 0.0
        if sense:
            names = glosses(sense.gloss) | {search.target.lemma}
            for rival, share in _likeliest_rivals(guessed, search).items():
                lemma = lemma_of(rival)
                if lemma in sense.synonyms or not names.isdisjoint(meanings.get(lemma, ())):
                    p_synonyms += share
                elif lemma in meanings:
                    p_ruled_out += share
        weighed.append(replace(guessed, p_synonyms=p_synonyms, p_ruled_out=p_ruled_out))
    return weighed


def _has_same_form(rival: str, gap: Gap, analysis: Analysis | None) -> bool:
    """Whether a rival has the answer's class, gender and form. Without classes, any word does."""
    passage, place = gap.passage, gap.places[0]
    paradigms = passage.language.paradigms(rival)
    if not (analysis and analysis.paradigm.word_class):
        return bool(paradigms) or rival in passage.language.vocabulary.index
    gender = passage.language.rules.gender_after(passage.folded[place - 1])
    alike = sum(
        form.weight
        for paradigm in paradigms
        for form in paradigm.forms
        if (form.spelling, form.name) == (rival, analysis.form.name or form.name)
        and paradigm.word_class == analysis.paradigm.word_class
        and gender in ("", paradigm.gender or gender)
    )
    return alike > LEAST_SHARE / 2 * sum(paradigm.weight(rival) for paradigm in paradigms)


def rivals_to_show(guessed: GuessedGap) -> Sequence[str]:
    """Real words that the model is sure of, one form of each, the likeliest first."""
    gap, analysis, language = guessed.gap, guessed.analysis, guessed.gap.passage.language
    if len(gap.places) > 1:
        return ()
    taken = {*gap.passage.lemmas, *language.rules.sensitive}
    if not analysis or analysis.paradigm.word_class in (*CONTENT_CLASSES, ""):
        taken |= language.rules.function_words
    rivals = []
    for rival in guessed.guess.sure_rivals:
        lemma = language.lemma(rival)
        if (
            taken.isdisjoint((rival, lemma))
            and len(rival) > 1
            and not language.is_name(rival)
            and _has_same_form(rival, gap, analysis)
        ):
            taken.add(lemma)
            rivals.append(rival)
    return rivals
