"""What one search learns of the phrases around its target."""

from collections import defaultdict
from contextlib import closing
from functools import cached_property
from itertools import chain, islice

from ...corpus.search import CorpusFile
from ..resources import Resources
from .passage import Passage
from .phrase_meaning import keeps_meaning
from .phrase_pattern import has_object, is_link
from .phrasebook import Cover, Phrasebook
from .target import Places, Target

_MOST_NAMES = 5
_SAMPLE = 60
_USUAL_SHARE = 0.15
"""A verb that has its preposition this often does not meet it by chance: "contar con"."""


class LongerEntries:
    """The phrases around one search's target. It notes those that take a sentence from it."""

    def __init__(self, target: Target, resources: Resources) -> None:
        self._target, self._resources = target, resources
        self._taken: dict[str, set[str]] = defaultdict(set)
        self._covers: dict[tuple[str, Places], Cover | None] = {}

    @cached_property
    def _phrasebook(self) -> Phrasebook:
        return Phrasebook(self._resources)

    def cover(self, passage: Passage, gap: Places) -> Cover | None:
        if (key := (passage.text, gap)) not in self._covers:
            self._covers[key] = self._phrasebook.cover(passage, gap, self._target)
        return self._covers[key]

    def takes(self, passage: Passage, gap: Places) -> bool:
        """Whether the gap surely stands in a longer entry, so that it is no use of the target."""
        if not ((cover := self.cover(passage, gap)) and cover.is_sure):
            return False
        self._taken[cover.phrase.name].add(passage.text)
        return True

    @property
    def names(self) -> tuple[str, ...]:
        """The phrases that have taken most sentences so far."""
        names = sorted(self._taken, key=lambda name: -len(self._taken[name]))
        return tuple(names[:_MOST_NAMES])

    @cached_property
    def share_of_verb(self) -> float:
        """How often a verb stands close before its phrase's last word, as "lita" before "på"."""
        language, slots = self._resources.language, self._target.slots
        verb, count, together = slots[self._target.head], 0, 0
        for item in self._resources.corpora:
            with closing(CorpusFile(item.path).find(slots[:-1])) as rows:
                for words in (language.words(text) for text, _ in islice(rows, _SAMPLE)):
                    after = (
                        words[i + 1 : i + len(slots) + 1] for i, w in enumerate(words) if w in verb
                    )
                    count += 1
                    if not slots[-1].isdisjoint(chain(*after)):
                        together += 1
        return together / count if together > 1 else 0

    @cached_property
    def _is_rarely_meant(self) -> bool:
        """Whether the target's words mostly mean what they do apart, when they meet."""
        target, resources = self._target, self._resources
        if target.lemma.replace(" ", "_") in resources.language.rules.formulas:
            return False
        verb = Target(target.readings[0].lemma, (target.slots[target.head],), target.readings)
        phrase, own = (list(chain(*resources.entries([one.lemma]))) for one in (target, verb))
        if not (phrase and own) or keeps_meaning(phrase, own, verb, is_strict=True):
            return False
        return self.share_of_verb < _USUAL_SHARE

    def may_be_chance(self, passage: Passage, gap: Places) -> bool:
        """Whether a verb and a preposition may be no phrase here: "ran across the street"."""
        rules, last = passage.rules, gap[-1]
        is_verbal = self._target.readings[0].word_class == "verb" and not rules.separable
        is_governing = is_link(passage, last) and has_object(passage, last)
        is_bare = all(passage.folded[i] in rules.reflexives for i in gap[1:-1])
        is_particle = passage.folded[last] in rules.particles
        return is_verbal and is_governing and is_bare and not is_particle and self._is_rarely_meant
