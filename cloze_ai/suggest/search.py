"""What one search is about. It is made once, and every step reads it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..language.language import Language
from ..language.readings import WordSet, word_set
from ..language.tokens import sentence_key
from ..models.no_model import NoModel
from .resources import Resources
from .values import Options
from .words.longest_entry import LongerEntries
from .words.target import Target


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The most sentences that each step takes for a top five."""

    skimmed: int
    """Fetched and skimmed."""
    checked: int
    """Read by the rules."""
    least_checked: int = 12
    """Of the corpora's hits, before the skim is trusted."""
    guessed: int
    """Read by the quick model."""
    judged: int
    """Read by the best model, and given a sense."""


_ONE_MODEL = Effort(skimmed=240, checked=40, guessed=28, judged=12)
_TWO_MODELS = Effort(skimmed=600, checked=80, least_checked=48, guessed=60, judged=9)
"""Beside a pretrained model's time, the first steps cost little."""
_PRETRAINED_ALONE = replace(_TWO_MODELS, judged=20)
"""Clues and form alone choose less well, so a pretrained model needs more to choose among."""


@dataclass(frozen=True)
class Search:
    resources: Resources
    target: Target
    options: Options
    effort: Effort
    partners: Mapping[str, float]
    """The lemmas that point at the target, with their PMI."""
    known: WordSet | None
    longer: LongerEntries
    """The phrases that hold the target. It notes those that take a sentence from it."""
    meaning: str = ""
    """The meaning that is asked for, in any words."""
    sense_ids: frozenset[str] = frozenset()
    """The senses that `meaning` stands for, where that is known beforehand."""

    @classmethod
    def of(
        cls, resources: Resources, target: Target, options: Options, meaning: str = ""
    ) -> "Search":
        effort = _ONE_MODEL
        if resources.has_two_models:
            is_alone = isinstance(resources.quick_model, NoModel)
            effort = _PRETRAINED_ALONE if is_alone else _TWO_MODELS
        partners = resources.language.pmi.partners(target.readings[0].lemma)
        known = None if options.known is None else word_set(frozenset(options.known))
        longer = LongerEntries(target, resources)
        return cls(resources, target, options, effort, partners, known, longer, meaning)

    def without(self, sentences: Iterable[str]) -> "Search":
        """The same search with these sentences left out. It copies the keys of all used ones."""
        used = self.options.used.union(map(sentence_key, sentences))
        return replace(self, options=replace(self.options, used=used))

    @property
    def language(self) -> Language:
        return self.resources.language
