"""What one search learns of the phrases around its target."""

from collections import defaultdict
from contextlib import closing
from functools import cache, cached_property
from itertools import chain, islice

from ...corpus.search import CorpusFile
from ...corpus.sentence import Sentence
from ..resources import Resources
from .literal import free_word, is_translated_as, tells_of
from .passage import Passage
from .phrase_meaning import keeps_meaning
from .phrase_pattern import has_object, is_link, is_verbal
from .phrasebook import Cover, Phrasebook
from .target import Places, Slots, Target

_MOST_NAMES = 5
_SAMPLE = 60
_USUAL_SHARE = 0.15
"""A word that stands in a phrase this often does not do so by chance: "contar con"."""


class LongerEntries:
    """The phrases around one search's target. It notes those that take a sentence from it."""

    def __init__(self, target: Target, resources: Resources) -> None:
        self._target, self._resources = target, resources
        self._taken: dict[str, set[str]] = defaultdict(set)
        self._covers: dict[tuple[str, Places], Cover | None] = {}
        self.share = cache(self._share_of)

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
    def deponent_forms(self) -> set[str]:
        """A verb's forms in -s, if a dictionary has them as a verb of their own: "skämmas"."""
        word = self._target.readings[0]
        forms = {form.spelling for form in word.forms if form.name.endswith("s-form")}
        is_listed = f"{word.lemma}s" in forms and any(self._resources.entries([f"{word.lemma}s"]))
        return forms if is_listed else set()

    def _share_of(self, slots: Slots, fewest: int = 2) -> float:
        """Of the sentences with some of the target's words, the share that have all of it."""
        language, has_target = self._resources.language, []
        for item in self._resources.corpora:
            with closing(CorpusFile(item.path).find(slots)) as rows:
                for text, _ in islice(rows, _SAMPLE):
                    has_target.append(bool(self._target.find(Passage(Sentence(text), language))))
        return sum(has_target) / len(has_target) if sum(has_target) >= fewest else 0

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
        return self.share(target.slots[:-1]) < _USUAL_SHARE

    def may_be_chance(self, passage: Passage, gap: Places) -> bool:
        """Whether a verb and a preposition may be no phrase here: "ran across the street"."""
        rules, last = passage.rules, gap[-1]
        is_verbal = self._target.readings[0].word_class == "verb" and not rules.separable
        is_governing = is_link(passage, last) and has_object(passage, last)
        is_bare = all(passage.folded[i] in rules.reflexives for i in gap[1:-1])
        is_particle = passage.folded[last] in rules.particles
        return is_verbal and is_governing and is_bare and not is_particle and self._is_rarely_meant

    def may_be_literal(self, passage: Passage, gap: Places, definition: str) -> bool:
        """Whether the target's words may have their own meanings here, and not this definition."""
        main = free_word(passage, gap, self._target)
        if main is None or not definition or is_translated_as(passage, definition):
            return False
        entries = chain(*self._resources.entries([passage.lemmas[main]]))
        if tells_of(definition, passage, main, entries):
            return False
        if not is_verbal(self._target):  # an "old lady" is common
            return True
        slots = tuple(slot for slot in self._target.slots if passage.folded[main] in slot)
        return self.share(slots, 1) < _USUAL_SHARE  # a temper is there to be lost
