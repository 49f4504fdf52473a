"""What one search is about. It is made once, and every step reads it."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from ..language.language import Language
from ..language.readings import WordSet, word_set
from ..models.no_model import NoModel
from .resources import Resources
from .values import Options
from .words.target import Target


@dataclass(frozen=True)
class Effort:
    hits: int
    """Sentences fetched from the index and skimmed."""
    checked: int
    """Those that the rules read."""
    read: int
    """Those that the quick model reads."""
    finalists: int
    """Those that it finds best."""
    judged: int = 9
    """Those that a pretrained model reads."""

    def to_add_to(self, found: int, count: int) -> "Effort":
        """For the starter, which needs less where the corpora have filled the list."""
        few = max(4, self.finalists // 3)
        return Effort(6 * few, 2 * few, 2 * few, few) if found >= count else self


_HURRIED, _USUAL = Effort(200, 30, 20, 5), Effort(300, 48, 32, 12)
_THOROUGH = Effort(600, 80, 60, 16)
"""Beside a pretrained model's time, these stages cost little."""
_NO_QUICK_MODEL = Effort(0, 0, 0, 24, 20)
"""Clues and form alone choose less well, so a pretrained model needs more to choose among."""


def _effort(options: Options, resources: Resources) -> Effort:
    count = options.count
    needs = [
        _HURRIED if options.hurry else _THOROUGH if resources.has_two_models else _USUAL,
        Effort(8 * count, 6 * count, 4 * count, 2 * count, count + 2),
    ]
    needs += [_NO_QUICK_MODEL] * (
        resources.has_two_models and isinstance(resources.quick_model, NoModel)
    )
    return Effort(*map(max, zip(*map(astuple, needs), strict=True)))


@dataclass(frozen=True)
class Search:
    resources: Resources
    target: Target
    options: Options
    meaning: str
    """The learner's own translation."""
    effort: Effort
    partners: Mapping[str, float]
    """The lemmas that point at the target, with their PMI."""
    known: WordSet | None

    @classmethod
    def of(
        cls, resources: Resources, target: Target, options: Options, meaning: str = ""
    ) -> "Search":
        partners = resources.language.pmi.partners(target.readings[0].lemma)
        known = None if options.known is None else word_set(frozenset(options.known))
        return cls(
            resources, target, options, meaning, _effort(options, resources), partners, known
        )

    @property
    def language(self) -> Language:
        return self.resources.language
