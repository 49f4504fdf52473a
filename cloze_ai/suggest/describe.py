"""From a ranked gap to a suggestion: the parts of its card, its warnings and its remarks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..language.tokens import fold, has_han
from .answers.likely import answers_later
from .furigana import sentence_furigana
from .gap import Gap, GuessedGap
from .grammar import Grammar
from .hard_words import hard_words
from .problems import REMARKS, Concern, Fault, Problem, Remark, Trait
from .scoring.order import Ranked
from .scoring.rivals import rivals_to_show
from .scoring.score import guessability, is_hard_to_guess, score
from .scoring.weights import FAULTS, SYNONYM_HINT_SHARE
from .search import Search
from .senses.values import Definition
from .sounds import may_sound_otherwise
from .values import Suggestion
from .words.resolving import labelled

_DOUBTFUL_READING, _OTHER_MEANING = 0.25, 0.5
"""The chances at which another word, or another meaning than the asked one, brings a warning."""
_FAULT_WORTH_A_REMARK, _LIKENESS_WORTH_A_REMARK = 0.28, 1.5
_STRONG_CLUE = 3.0
_MOST_CLUES, _MOST_RIVALS = 3, 4
_LEAST_SYNONYMS = 0.01


def describe(ranking: Iterable[Ranked], search: Search) -> Iterator[Suggestion]:
    grammar, answers = Grammar(search), answers_later(search)
    for guessed, value in ranking:
        yield replace(_suggestion(guessed, value, search, grammar), answers=answers)


def _suggestion(
    guessed: GuessedGap, final_score: float, search: Search, grammar: Grammar
) -> Suggestion:
    target, language, gap, passage = (
        search.target,
        search.language,
        guessed.gap,
        guessed.gap.passage,
    )
    paradigm = guessed.analysis.paradigm if guessed.analysis else target.readings[0]
    definition = guessed.definition or Definition()
    is_word = len(target.slots) == 1 and not target.is_reflexive
    label = labelled(paradigm, language).label if is_word else target.lemma
    word = language.written(target.lemma, paradigm.word_class) if is_word else target.name
    if paradigm.word_class == "name" and fold(held := passage.tokens[gap.places[0]]) == word:
        word = held
    rivals = [rival for rival in rivals_to_show(guessed) if rival not in target.slots[0]]
    return Suggestion(
        sentence=passage.text,
        gaps=passage.gap_spans(gap.places),
        word=word,
        cross_entropy=round(guessed.guess.cross_entropy, 3),
        pmi=round(gap.pmi, 2),
        score=round(final_score, 3),
        guessability=round(guessability(guessed), 3),
        rivals=tuple(map(language.written, rivals[:_MOST_RIVALS])),
        definition=definition.text or None,
        sense_ids=definition.sense_ids,
        other_senses=definition.other_texts,
        form=grammar.wanted_form(guessed, definition.entry),
        hint=_hint(guessed),
        grammar=grammar.line(gap, paradigm, definition.entry),
        translation=passage.sentence.translation,
        source=passage.sentence.origin.credit(gap.source),
        url=passage.sentence.origin.url,
        clip=passage.sentence.origin.clip,
        remarks=_remarks(guessed, definition, final_score),
        clues=tuple(passage.spans[i] for i in _strong_clues(gap)),
        unknown=tuple(passage.spans[i] for i in gap.unknown),
        furigana=sentence_furigana(gap, search, definition.entry),
        hard_words=hard_words(gap, search),
        reading=replace(target.reading(paradigm), label=label),
        concerns=_concerns(guessed, definition, search),
    )


def _concerns(guessed: GuessedGap, definition: Definition, search: Search) -> tuple[Concern, ...]:
    """The card's warnings, the worst first."""
    faults = {} if guessed.gap.written_for else guessed.gap.faults
    applies = {
        Problem.OTHER_MEANING: definition.p_other_meaning >= _OTHER_MEANING,
        Problem.OTHER_READING: may_sound_otherwise(guessed.gap, search),
        Problem.OTHER_WORD: faults.get(Fault.DOUBTFUL_READING, 0) > _DOUBTFUL_READING,
        Problem.OTHER_SENSE: definition.is_unsure,
        Problem.PARTLY_DEFINED: definition.is_of_last_part,
        Problem.FRAGMENT: Fault.FRAGMENT in faults,
        Problem.DEBRIS: Fault.DEBRIS in faults,
        Problem.OTHER_PHRASE: Fault.OTHER_PHRASE in faults,
        Problem.LITERAL: not guessed.gap.written_for
        and search.longer.may_be_literal(guessed.gap.passage, guessed.gap.places, definition.text),
        Problem.SET_PHRASE: Fault.FORMULA in faults,
        Problem.NO_DEFINITION: not definition.text,
        Problem.WEAK_DEFINITION: definition.is_weak,
        Problem.HARD_TO_GUESS: is_hard_to_guess(guessed, definition),
    }
    return tuple(
        Concern(problem, search.meaning if problem is Problem.OTHER_MEANING else "")
        for problem in applies
        if applies[problem]
    )


def _strong_clues(gap: Gap) -> list[int]:
    strongest = sorted(gap.clues, key=gap.clues.__getitem__, reverse=True)
    return sorted(i for i in strongest[:_MOST_CLUES] if gap.clues[i] >= _STRONG_CLUE)


def _hint(guessed: GuessedGap) -> str:
    """The answer's first letter, where a synonym fits about as well."""
    answer = guessed.gap.passage.tokens[guessed.gap.places[0]]
    p_answer = math.exp(-guessed.guess.cross_entropy)
    is_needed = guessed.p_synonyms > max(_LEAST_SYNONYMS, SYNONYM_HINT_SHARE * p_answer)
    return f"{answer[0]}…" if is_needed and len(answer) > 2 and not has_han(answer[0]) else ""


def _remarks(guessed: GuessedGap, definition: Definition, final_score: float) -> tuple[Remark, ...]:
    gap = guessed.gap
    if is_hard_to_guess(guessed, definition):
        remarks = [Remark(Trait.HARD_TO_GUESS)]
    elif clues := tuple(gap.passage.tokens[i] for i in _strong_clues(gap)):
        remarks = [Remark(Trait.CLUES, clues)]
    else:
        remarks = [Remark(Trait.USUAL_PLACE)]
    if _hint(guessed):
        remarks.append(Remark(Trait.SYNONYM_FITS))
    costs = {f: FAULTS[f] * gap.faults.get(f, 0) for f in REMARKS if isinstance(f, Fault)}
    worst = sorted(costs, key=costs.__getitem__, reverse=True)[:2]
    remarks += [Remark(fault) for fault in worst if costs[fault] > _FAULT_WORTH_A_REMARK]
    if score(guessed) - final_score > _LIKENESS_WORTH_A_REMARK:
        remarks.append(Remark(Trait.LIKE_ONE_ABOVE))
    return tuple(remarks)
