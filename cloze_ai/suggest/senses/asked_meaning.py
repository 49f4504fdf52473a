"""Which of a word's senses the learner's own translation names, and what the card then says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...files.pack_files import Floats
from ...language.tokens import folded_words
from ...models.interface import Blank
from ..resources import Resources
from ..search import Search
from .bags import GlossTranslator, bag_of, gloss_relatedness, sense_bag
from .evidence import sense_text
from .gloss_overlap import content_words, meaning_overlap
from .masking import front_text
from .translations import is_english
from .values import Definition, ListedSense, WordSense

_LEAST_OVERLAP, _AS_GOOD = 0.25, 0.75
_LEAST_LIKENESS, _LEAST_RELATEDNESS = 0.45, 0.6
_PLAINLY_ANOTHER = 0.1
"""Where the meaning that is asked for is less likely than this, a card shows the sentence's."""
_MOST_PARTNERS, _FOUNDED = 30, 1.25
"""One in ten of other words' glosses is so related to a word's usual company."""
_TRUST = 2
"""An unlisted meaning's odds before the sentence is read, where no model can tell it from a listed
one's synonym."""
_BITS_A_WORD = 5
"""So much PMI between two glosses counts as one word in common."""


def _words_for(meaning: str, lemma: str, resources: Resources) -> list[str]:
    """The words but `lemma` that the dictionaries gloss with the meaning, or with a word of it."""
    by_gloss = resources.words_by_gloss(glosses(meaning) | content_words(glosses(meaning)), lemma)
    return [word for words in by_gloss.values() for word in words]


def _likeness_in_other_words(
    meaning: str, senses: Sequence[ListedSense], lemma: str, resources: Resources
) -> list[float]:
    """For each sense, a number that is positive if it is near enough to the meaning."""
    if resources.meanings:
        texts = [t for s in senses for t in (sense_text(s.sense), Blank(s.sense.gloss, ()))]
        asked, *vectors = resources.meanings.vectors([Blank(meaning, ()), *texts])[:, 0]
        near = [float(asked @ v) if t.text else 0 for v, t in zip(vectors, texts, strict=True)]
        return [max(pair) - _LEAST_LIKENESS for pair in zip(near[::2], near[1::2], strict=True)]
    language = resources.language
    bag = bag_of(
        [*_words_for(meaning, lemma, resources), *language.words(meaning)], language, lemma
    )
    return [
        sum(bag.get(word, 0) for word in sense_bag(s, language, lemma))
        + gloss_relatedness(meaning, s.sense.text) / _BITS_A_WORD
        - _LEAST_RELATEDNESS
        for s in senses
    ]


def _matching(meaning: str, senses: Sequence[ListedSense], search: Search) -> set[int]:
    """The positions of the senses that best match a meaning in the learner's own words."""
    scores = [meaning_overlap(meaning, one.sense) for one in senses]
    if senses and max(scores) < _LEAST_OVERLAP:
        scores = _likeness_in_other_words(meaning, senses, search.target.lemma, search.resources)
    return {i for i, score in enumerate(scores) if 0 < score >= _AS_GOOD * max(scores)}


@dataclass(frozen=True)
class AskedMeaning:
    """The meaning that a search asks for, among the word's senses."""

    search: Search
    positions: tuple[int, ...]
    """Empty for a meaning in a language that nothing here can compare with the dictionaries'."""
    unlisted: ListedSense | None = None
    """A meaning that the dictionaries lack. It is to follow their senses, as one more."""

    @classmethod
    def among(
        cls, senses: Sequence[WordSense], listed: Sequence[ListedSense], search: Search
    ) -> "AskedMeaning":
        meaning, resources = search.meaning, search.resources
        named = [i for i, s in enumerate(senses) if s.id in search.sense_ids or s.text == meaning]
        if not named:
            matching = _matching(meaning, listed, search)
            named = [i for i, sense in enumerate(senses) if matching.intersection(sense.members)]
        if named:
            return cls(search, tuple(named))
        words = _words_for(meaning, search.target.lemma, resources)
        in_english = is_english(meaning) and is_english(" ".join(s.sense.gloss for s in senses))
        if senses and not (resources.meanings or words or in_english):
            return cls(search, ())
        is_from_list = any(one.is_from_list for one in listed)
        unlisted = ListedSense(Sense(gloss=meaning), 0, is_from_list, same_gloss=tuple(words))
        return cls(search, (len(senses),), unlisted)

    def is_unfounded(self, times_translated: float) -> bool:
        """Whether nothing speaks for a meaning that the dictionaries lack for a word they have.

        Without a sentence model or translations, only the words that it usually meets can.
        Dictionaries say little of phrases, so there the learner is trusted.
        """
        search, language = self.search, self.search.language
        if not self.unlisted or self.positions == (0,) or len(search.target.slots) > 1:
            return False
        if search.resources.meanings or times_translated:
            return False
        partners, log_share = search.partners, language.frequencies.log_share
        usual = sorted(partners, key=lambda w: partners[w] + log_share(w))[-_MOST_PARTNERS:]
        translator = GlossTranslator(search.resources)
        return translator.relatedness(dict.fromkeys(usual, 1), [search.meaning])[0] < _FOUNDED

    def _front(self, listed: WordSense) -> tuple[str, bool]:
        """The learner's words, unless the dictionary's front has them and says more."""
        search = self.search
        if search.meaning == listed.text:
            return listed.text, listed.is_weak
        if search.sense_ids:
            return search.meaning, False
        text, is_weak = front_text(Sense(gloss=search.meaning), search.target, search.language, "")
        says_more = set(" ".join(glosses(text)).split()) <= set(folded_words(listed.text))
        if says_more or (is_weak and not listed.is_weak):
            return listed.text, listed.is_weak
        return text, is_weak

    def applied_to(
        self, found: Definition, senses: Sequence[WordSense], shares: Floats, usual: Floats
    ) -> Definition:
        """The definition that a gap gets in place of the one that was `found` without asking.

        `shares` are the senses' probabilities in the gap, and `usual` those in any sentence.
        """
        positions = list(self.positions)
        p_asked = float(shares[positions].sum() if positions else shares @ usual)
        if self.unlisted and len(senses) > 1 and not self.search.resources.meanings:
            p_usual = float(usual[positions].sum())
            weight = _TRUST * p_asked * (1 - p_usual)
            p_asked = weight / (weight + (1 - p_asked) * p_usual)
        if p_asked < _PLAINLY_ANOTHER:
            return replace(found, p_other_meaning=1 - p_asked)
        best = senses[max(positions or range(len(senses)), key=lambda i: shares[i])]
        text, is_weak = self._front(best)
        return replace(
            found,
            text=text,
            sense=best.sense,
            sense_ids=self.search.sense_ids or frozenset([best.id]),
            is_weak=is_weak,
            p_wrong=1 - p_asked if self.search.sense_ids else 0,
            p_not_first=0,
            p_other_meaning=1 - p_asked,
            rarity=0,
        )
