"""Whether a gap holds the word that was asked for, or another of its spelling."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...language.homographs import Analysis
from ...language.language import Language
from ...language.lexicon import Form, Paradigm
from ...language.tags import CONTENT_CLASSES
from ..words.target import Target
from .gap import Gap, Guessed
from .score import promise, score
from .weights import HOPELESS, LEAST_SHARE, SURE_SHARE, USUALLY_ANOTHER_WORD


def _contenders(target: Target, language: Language, spelling: str) -> list[Paradigm]:
    """A word that no text has shown does not outvote the one that was asked for."""
    named = any(paradigm.word_class for paradigm in target.readings)
    others = (
        other
        for other in language.paradigms(spelling)
        if other.count and not target.wants(other) and (named or other.lemma != target.lemma)
    )
    return [*target.readings, *others]


def usual_share(target: Target, language: Language, spelling: str) -> float:
    """How often this spelling is the word asked for, and not a homograph."""
    weights = [p.weight(spelling) for p in _contenders(target, language, spelling)]
    return sum(weights[: len(target.readings)]) / (sum(weights) or 1)


def _is_likely(gap: Gap, target: Target) -> bool:
    passage, place = gap.passage, gap.places[target.head_among(gap.passage, gap.places)]
    return (
        len(gap.places) > len(target.slots)
        or passage.lemmas[place] == target.readings[0].lemma
        or passage.language.rules.articles.get(passage.folded[place - 1])
        == target.readings[0].key[1:]
        or usual_share(target, passage.language, passage.folded[place]) > 0.5
    )


def most_promising(gaps: Iterable[Gap], target: Target, most: int, needed: int) -> list[Gap]:
    """Those that are worth the model's time, where `needed` of them are to be chosen."""
    likely = {gap: _is_likely(gap, target) for gap in gaps}
    worth = {
        gap: math.inf if gap.written_for else promise(gap) - USUALLY_ANOTHER_WORD * (not is_likely)
        for gap, is_likely in likely.items()
    }
    ordered = sorted(worth, key=worth.__getitem__, reverse=True)[:most]
    rivals = [worth[gap] for gap in ordered if likely[gap] and not gap.written_for]
    least = rivals[needed - 1] - HOPELESS if len(rivals) >= needed else -math.inf
    return [gap for gap in ordered if worth[gap] >= least]


def read_in_context(found: Guessed, slot: int, paradigms: Sequence[Paradigm]) -> list[Analysis]:
    """What one of a gap's words may be, with the help of the model's rivals for it."""
    return found.gap.passage.analyses(found.gap.places[slot], paradigms, found.guess.rivals[slot])


def _share_among_twins(own: Analysis, read: Sequence[Analysis], target: Target) -> float:
    """No grammar tells "tomten", the plot, from "tomten", Santa."""
    tag = own.paradigm.tag(own.form)
    twins = (a for a in read if a.paradigm.tag(a.form) == tag and not target.wants(a.paradigm))
    return own.form.weight / (own.form.weight + sum(twin.form.count for twin in twins))


def identified(found: Guessed, target: Target, least: float = LEAST_SHARE) -> Guessed | None:
    """With its analysis and the faults that follow. None if it is likely another word."""
    passage, first = found.gap.passage, target.readings[0]
    head = target.head_among(passage, found.gap.places)
    spelling = passage.folded[found.gap.places[head]]
    if len(found.gap.places) > len(target.slots):  # the other part shows what it is
        return replace(found, analysis=Analysis(first, Form(spelling), 1))
    read = read_in_context(found, head, _contenders(target, passage.language, spelling))
    wanted = [analysis for analysis in read if target.wants(analysis.paradigm)]
    if not wanted:
        return None
    share = 1 if found.gap.written_for else sum(analysis.share for analysis in wanted)
    if share < least:
        return None
    if not (found.gap.written_for or passage.sentence.tags):
        share = min(share, _share_among_twins(wanted[0], read, target))
        if found.gap.places[head] == passage.first:  # with no word before it to go by
            share = min(share, 2 * usual_share(target, passage.language, spelling) ** 2)
    faults = {
        "other reading": wanted[0].paradigm.key != first.key
        and first.word_class in CONTENT_CLASSES,
        "participle": wanted[0].form.name in passage.language.rules.weak_forms,
        "doubtful reading": (1 - share) * (share < SURE_SHARE),
    }
    return replace(found, analysis=wanted[0]).with_faults(faults)


def best_of_the_target(
    found: Iterable[Guessed], target: Target, count: int, least: float = LEAST_SHARE
) -> list[Guessed]:
    """The best that hold it. Being identified only lowers a score, so the rest need not be."""
    kept: list[tuple[float, Guessed]] = []
    for most, one in sorted(((score(one), one) for one in found), key=lambda pair: -pair[0]):
        if len(kept) == count and most <= kept[-1][0]:
            break
        if right := identified(one, target, least):
            kept = sorted([*kept, (score(right), right)], key=lambda pair: -pair[0])[:count]
    return [right for _, right in kept]
