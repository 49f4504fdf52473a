"""How the learner's own translated corpora use a word: how often, and where, each sense."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice

import numpy as np

from ...corpus.search import CorpusFile
from ...corpus.sentence import Sentence
from ...dictionary.glosses import glosses
from ...files.pack_files import Floats
from ...language.language import Language
from ..search import Search
from ..words.passage import Passage
from .translations import GlossMatcher, is_english, rough_stems

_MOST_PAIRS, _MOST_READ = 60, 200
_FIRST_FEW = 3
"""A corpus whose first few hits have no translation is taken to have none."""
_SMOOTHING = 1.0
_LEAST_USES, _MOSTLY = 4, 0.8

Context = tuple[set[str], set[str]]
"""The word's form and its neighbours, and the other lemmas of its sentence."""


def context_of(words: Sequence[str], place: int, language: Language) -> Context:
    """The context of the word at a place among a sentence's folded words."""
    lemmas = ["", *map(language.lemma, words), ""]
    beside = {f"{lemmas[place]} <", f"> {lemmas[place + 2]}", words[place]}
    others = {*lemmas[1 : place + 1], *lemmas[place + 2 : -1]}
    return beside, others - language.rules.function_words


def _translated(search: Search) -> Iterator[Sentence]:
    for item in search.resources.all_corpora:
        with closing(CorpusFile(item.path).find(search.target.slots)) as rows:
            for number, (_, unpack) in enumerate(islice(rows, _MOST_READ)):
                if (sentence := unpack()).translation:
                    yield sentence
                elif number < _FIRST_FEW:
                    break


def _pairs(search: Search) -> Iterator[tuple[Context, str]]:
    """The context and the translation of each translated sentence that holds the target."""
    target, language = search.target, search.language
    for sentence in _translated(search):
        if len(target.slots) > 1 and not target.find(Passage(sentence, language)):
            continue
        words = language.words(sentence.text)
        places = [i for i, word in enumerate(words) if word in target.slots[target.head]]
        if places:
            yield context_of(words, places[0], language), sentence.translation


class Usage:
    """Counts for each sense, and last for the translations that have none of the glosses."""

    def __init__(self, glosses_of_each: Sequence[str], search: Search) -> None:
        self.matcher, size = GlossMatcher(glosses_of_each), len(glosses_of_each) + 1
        self.counts = np.zeros(size, np.float32)
        self._by_key: dict[str, Floats] = defaultdict(lambda: np.zeros(size, np.float32))
        pairs = list(islice(_pairs(search), _MOST_PAIRS)) if any(glosses_of_each) else []
        self._search, self._glosses = search, glosses(", ".join(glosses_of_each))
        self._translations = [translation for _, translation in pairs]
        shown = [self.matcher.shown(translation) for _, translation in pairs]
        translations = " ".join(translation for _, translation in pairs[:_FIRST_FEW])
        is_one_language = is_english(translations) and is_english(" ".join(glosses_of_each))
        self.is_comparable = is_one_language or any(map(any, shown))
        """Whether the translations are in the glosses' language."""
        if not self.is_comparable:
            return
        for ((beside, others), _), senses in zip(pairs, shown, strict=True):
            vote = np.array([*senses, not any(senses)], np.float32)
            vote /= vote.sum()
            self.counts += vote
            for key in beside | others:
                self._by_key[key] += vote

    @property
    def shares(self) -> Floats:
        smoothed = self.counts + _SMOOTHING / len(self.counts)
        shares: Floats = smoothed / smoothed.sum()
        return shares

    @cached_property
    def _related_stems(self) -> set[str]:
        """The stems of the word's glosses, and of those of other words that share one of them."""
        entries = self._search.resources.glossed(self._glosses)
        every = (glosses(sense.gloss) for entry in entries for sense in entry.senses)
        alike = (gloss for own in every if not self._glosses.isdisjoint(own) for gloss in own)
        return rough_stems(" ".join([*self._glosses, *alike]))

    def confirms(self, translation: str) -> bool:
        """Whether a translation has a word of a gloss, or a synonym or a derivative of one."""
        return not self._related_stems.isdisjoint(rough_stems(translation))

    @cached_property
    def lacks_usual_sense(self) -> bool:
        """Whether translators mostly mean something else by the word than the dictionaries do."""
        total = self.counts.sum()
        if total < _LEAST_USES or self.counts[-1] < _MOSTLY * total:
            return False
        return bool(sum(map(self.confirms, self._translations)) <= (1 - _MOSTLY) * total)

    def lifts(self, keys: set[str]) -> Floats:
        """For each sense, the log of how much commoner it is beside these keys (naive Bayes)."""
        lifts, shares = np.zeros_like(self.counts), self.shares
        seen = sorted(keys & self._by_key.keys())
        for counts in map(self._by_key.__getitem__, seen):
            lifts += np.log((counts / shares + _SMOOTHING) / (counts.sum() + _SMOOTHING))
        lifts /= max(1, len(seen)) ** 0.5
        return lifts
