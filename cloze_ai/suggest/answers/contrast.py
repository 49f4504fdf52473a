"""Sentences in which one of two words fits and the other does not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ...corpus.sentence import Sentence
from ...language.tokens import fold
from ...models.interface import Blank
from ...models.no_model import NoModel
from ..given_gap import gap_at
from ..resources import Resources
from ..values import Suggestion
from ..words.passage import Passage
from .gap_word import GapWord, Question, places_in
from .judge import judge
from .verdicts import Answers, Judgement, Verdict, answer_key

# Set by reading the sentences of eight pairs.
_LEAD, _LEAD_OVER_A_SYNONYM = 3.5, 4.5
"""By how many nats a gap model must prefer the answer, also once frequency is allowed for."""
_PMI_LEAD, _MOST_PMI = 7, 5
"""Without a model: how much more the clues must point at the answer, and at most at the other."""
_OTHER_FORMS = 2
"""The other word is also tried in its commonest forms, in case it was inflected wrongly."""


def _spellings(word: GapWord, other: GapWord) -> list[str]:
    """The other word as it could stand in the word's gap, the likeliest form first."""
    common = sorted(other.paradigm.forms, key=lambda form: -form.count)[:_OTHER_FORMS]
    heads = [word.inflected(other.paradigm), *(form.spelling for form in common)]
    if len(other.target.slots) > 1:
        heads = list(map(other.with_head, heads))
    word_class = other.paradigm.word_class
    return list(dict.fromkeys(word.language.written(head, word_class) for head in heads))


def _leads_by_model(word: GapWord, blanks: Iterable[Blank], least: float) -> bool:
    language = word.language

    def loss_and_rarity(blank: Blank) -> tuple[float, float]:
        passage = Passage(Sentence(blank.text), language)
        places = places_in(passage, blank.spans)
        by_token = Blank(blank.text, tuple(passage.spans[i] for i in places))
        rarity = -sum(language.frequencies.log_share(passage.folded[i]) for i in places)
        return word.resources.best_model.guess([by_token])[0].cross_entropy, rarity

    own_loss, own_rarity = loss_and_rarity(word.gap.blank)
    return all(
        loss - own_loss - max(0, rarity - own_rarity) > least
        for loss, rarity in map(loss_and_rarity, blanks)
    )


def _leads_by_clues(word: GapWord, blank: Blank) -> bool:
    passage = Passage(Sentence(blank.text), word.language)
    pmi = gap_at(passage, places_in(passage, blank.spans)).pmi
    return pmi < min(_MOST_PMI, gap_at(word.passage, word.gap.places).pmi - _PMI_LEAD)


def _refusing(one: Suggestion, spellings: Iterable[str], meaning: str) -> Suggestion:
    """The suggestion with the other word among its wrong answers, even if they share a gloss."""
    wrong = dict.fromkeys(map(answer_key, spellings), Judgement(Verdict.WRONG, meaning))

    def answers(suggestion: Suggestion, *, quick: bool = False) -> Answers:
        assert one.answers
        usual = one.answers(suggestion, quick=quick)
        return replace(usual, known={**usual.known, **wrong})

    return replace(one, answers=answers)


def excluding(
    suggestions: Iterable[Suggestion], rival: Suggestion, resources: Resources
) -> Iterator[Suggestion]:
    """Those suggestions whose gap the rival's word does not fit.

    Clues alone cannot tell two words of one gloss apart, so that takes a gap model.
    """
    other = GapWord(Question.of(rival), resources)
    entries = list(chain(*resources.entries([other.target.lemma])))
    for one in suggestions:
        word = GapWord(Question.of(one), resources)
        spellings = _spellings(word, other)
        if fold(spellings[0]) == fold(word.wanted):
            continue
        blanks = list(map(word.filled_with, spellings))
        is_synonym = judge(word, spellings[0]).verdict is Verdict.SYNONYM
        if isinstance(resources.best_model, NoModel):
            shares_a_gloss = is_synonym or word.meaning.told_apart(entries)
            leads = not shares_a_gloss and _leads_by_clues(word, blanks[0])
        else:
            leads = _leads_by_model(word, blanks, _LEAD_OVER_A_SYNONYM if is_synonym else _LEAD)
        if leads:
            yield _refusing(one, [rival.word, *spellings], rival.definition or "")
