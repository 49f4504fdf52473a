"""Which word a spelling stands for in a sentence.

The words that the model would put in the gap say what grammar it asks for: after "ett" it
proposes neuter nouns, so "får" there is the sheep.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..files.pack_files import Floats
from ..language.lexicon import Form, Paradigm
from ..language.tags import CONTENT_CLASSES, Tagged, form_name, gender
from ..models.lstm import GapModel

# Chosen on Talbanken's development set by `python -m benchmarks.homographs --dev`.
CONTEXT_POWER = 1.0
COUNT_POWER = 1.0
_FLOOR = 1e-4


@dataclass(frozen=True, slots=True)
class Analysis:
    paradigm: Paradigm
    form: Form
    share: float
    lift: float
    """How much likelier than usual the sentence makes a word of this grammar."""


class GrammarReader:
    def __init__(self, model: GapModel) -> None:
        self._shares = model.tag_shares
        self._columns = {tag: column for column, tag in enumerate(model.tags)}
        prior = np.exp(model.log_prior[: len(self._shares)])
        self._usual = prior @ self._shares / prior.sum()

    def lifts(self, word_shares: Floats) -> Floats:
        """Gaps by tags: how many times likelier than usual each tag is in each gap."""
        common = word_shares[:, : len(self._shares)]
        expected = common @ self._shares / (common.sum(1, keepdims=True) + 1e-9)
        lifts: Floats = (expected + _FLOOR) / (self._usual + _FLOOR)
        return lifts

    def analyses(
        self, spelling: str, paradigms: Sequence[Paradigm], lifts: Floats
    ) -> list[Analysis]:
        """The likeliest first."""
        found = []
        for paradigm in paradigms:
            for form in (form for form in paradigm.forms if form.spelling == spelling):
                column = self._columns.get(paradigm.tag(form))
                lift = 0.3 if column is None else float(lifts[column])
                weight = form.weight**COUNT_POWER * lift**CONTEXT_POWER
                found.append(Analysis(paradigm, form, weight, lift))
        return _as_shares(sorted(found, key=lambda analysis: -analysis.share))


def _as_shares(analyses: list[Analysis]) -> list[Analysis]:
    total = sum(analysis.share for analysis in analyses)
    return [Analysis(a.paradigm, a.form, a.share / total, a.lift) for a in analyses]


def as_tagged(analyses: list[Analysis], tag: Tagged) -> list[Analysis]:
    """Keep those that agree with a corpus's own tags, if any do."""
    if tag.word_class not in CONTENT_CLASSES:
        return analyses
    for feature, wanted in (
        (lambda a: a.paradigm.lemma, tag.lemma),
        (lambda a: a.paradigm.word_class, tag.word_class),
        (lambda a: a.paradigm.gender, gender(tag.word_class, tag.features)),
        (lambda a: a.form.name, form_name(tag.word_class, tag.features)),
    ):
        analyses = [a for a in analyses if feature(a) == wanted] or analyses  # type: ignore[no-untyped-call]
    return _as_shares(analyses)
