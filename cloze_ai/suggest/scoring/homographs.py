"""Whether a gap holds the word that was asked for, or another of its spelling."""

from collections.abc import Sequence
from dataclasses import replace

from ...language.homographs import Analysis
from ...language.language import Language
from ...language.lexicon import Form, Paradigm
from ...language.tags import CONTENT_CLASSES
from ..gap import Gap, GuessedGap
from ..problems import Fault
from ..words.genders import genders_at
from ..words.target import Target
from .weights import LEAST_SHARE, SURE_SHARE

_UNSHOWN_GENDER = 0.45
"""The share of a noun of two genders where nothing shows which it has. It is under LEAST_SHARE."""


def _goes_by_article(target: Target, language: Language) -> bool:
    """Whether only an article tells the target from its twin, as the counts are of both."""
    return target.gendered and not language.is_tagged and bool(language.rules.gender_markers)


def _genders(gap: Gap, target: Target) -> list[str]:
    """The genders that the noun in the gap may have. None if that cannot be told."""
    shown = genders_at(gap.passage.folded, gap.places[0], target.lemma, gap.passage.language)
    return shown or target.usual_gender.split()


def _contenders(target: Target, language: Language, spelling: str) -> list[Paradigm]:
    """The target's readings, then the other words of a spelling that some text has shown."""
    has_class = any(paradigm.word_class for paradigm in target.readings)
    twin = target.readings[0].key[:2] if _goes_by_article(target, language) else None
    others = (
        other
        for other in language.paradigms(spelling)
        if other.count and not target.wants(other) and (has_class or other.lemma != target.lemma)
        if other.key[:2] != twin
    )
    return [*target.readings, *others]


def usual_share(target: Target, language: Language, spelling: str) -> float:
    """How often this spelling is the word asked for, and not a homograph."""
    weights = [p.weight(spelling) for p in _contenders(target, language, spelling)]
    return sum(weights[: len(target.readings)]) / (sum(weights) or 1)


def read_in_context(
    guessed: GuessedGap, slot: int, paradigms: Sequence[Paradigm]
) -> list[Analysis]:
    """What one of a gap's words may be, with the help of the model's rivals for it."""
    gap = guessed.gap
    return gap.passage.analyses(gap.places[slot], paradigms, guessed.guess.rivals[slot])


def _share_among_twins(analysis: Analysis, analyses: Sequence[Analysis], target: Target) -> float:
    """The share, by counts, among words that no grammar tells apart: "tomten", plot or Santa."""
    tag = analysis.paradigm.tag(analysis.form)
    twins = (a for a in analyses if a.paradigm.tag(a.form) == tag and not target.wants(a.paradigm))
    return analysis.form.weight / (analysis.form.weight + sum(twin.form.count for twin in twins))


def identify(guessed: GuessedGap, target: Target, least: float = LEAST_SHARE) -> GuessedGap | None:
    """The gap with its analysis and the faults that follow, or None if it is likely another word.

    A definition is dropped if the analysis now names another of the target's readings.
    """
    gap, passage, first = guessed.gap, guessed.gap.passage, target.readings[0]
    head = target.head_among(passage, gap.places)
    spelling = passage.folded[gap.places[head]]
    if len(gap.places) > len(target.slots):  # the other part shows what it is
        return replace(guessed, analysis=Analysis(first, Form(spelling), 1))
    analyses = read_in_context(guessed, head, _contenders(target, passage.language, spelling))
    wanted = [analysis for analysis in analyses if target.wants(analysis.paradigm)]
    is_vouched_for = gap.written_for or target.is_unmistakable
    share = 1 if is_vouched_for else sum(analysis.share for analysis in wanted)
    if _goes_by_article(target, passage.language) and not is_vouched_for:
        if genders := _genders(gap, target):
            wanted = [analysis for analysis in wanted if analysis.paradigm.gender in ("", *genders)]
        elif wanted and wanted[0].paradigm.gender:
            share *= _UNSHOWN_GENDER
    if not wanted or share < least:
        return None
    best = wanted[0]
    if not (is_vouched_for or passage.sentence.tags):
        share = min(share, _share_among_twins(best, analyses, target))
        if not passage.language.is_tagged:  # "piatti" are plates, or flat: each has its definition
            own = best.paradigm.word_class
            share = min(share, sum(one.share for one in wanted if one.paradigm.word_class == own))
        if gap.places[head] == passage.first:  # with no word before it to go by
            share = min(share, 2 * usual_share(target, passage.language, spelling) ** 2)
    if guessed.analysis and guessed.analysis.paradigm != best.paradigm:
        guessed = replace(guessed, definition=None)
    faults = {
        Fault.OTHER_READING: best.paradigm.key != first.key and first.word_class in CONTENT_CLASSES,
        Fault.PARTICIPLE: best.form.name in passage.language.rules.weak_forms,
        Fault.DOUBTFUL_READING: 1 - share if share < SURE_SHARE else 0,
    }
    return replace(guessed, analysis=best).with_faults(faults)
