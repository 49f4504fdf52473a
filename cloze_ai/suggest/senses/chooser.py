"""The definition that each gap of a word gets: the fewest senses that together are sure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...dictionary.entry import Sense
from ...files.pack_files import Floats
from ..gap import Gap, GuessedGap
from ..search import Search
from .asked_meaning import AskedMeaning
from .bags import Bag, sense_bag
from .evidence import SenseEvidence
from .masking import MOST_FRONT_CHARACTERS
from .network import sense_network
from .values import SURE, Definition, WordSense
from .word_senses import WordSenses

_MOST_SHOWN = 6


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


class SenseChooser:
    """Chooses among the senses of one reading, and a meaning that the search asks for."""

    def __init__(self, word: WordSenses, search: Search) -> None:
        self.word, self._search = word, search
        self._asked = (
            AskedMeaning.among(word.senses, word.listed, search) if search.meaning else None
        )
        if self._asked and self._asked.unlisted:
            word.add(self._asked.unlisted)

    @property
    def texts(self) -> tuple[str, ...]:
        """The senses as a card shows them."""
        return tuple(dict.fromkeys(sense.text for sense in self.word.senses))

    @cached_property
    def evidence(self) -> SenseEvidence:
        return SenseEvidence(self.word.listed, self._search)

    def cues(self) -> Bag:
        """The words that speak for the meaning that was asked for, where that can be missed."""
        word, language, lemma = self.word, self._search.language, self._search.target.lemma
        if not self._asked or len(self._asked.positions) in (0, len(word.senses)):
            return {}
        members = (i for position in self._asked.positions for i in word.senses[position].members)
        bags = (sense_bag(word.listed[i], language, lemma) for i in members)
        return {cue: weight for bag in bags for cue, weight in bag.items()}

    def senses_in(self, translation: str) -> int | None:
        """How many senses have a gloss in a translation. None where that cannot be told."""
        if not (translation and self.word.senses and self.evidence.usage.is_comparable):
            return None
        shown = self.evidence.usage.matcher.shown(translation)
        return sum(any(shown[i] for i in sense.members) for sense in self.word.senses)

    def _shares(self, scores: Floats) -> Floats:
        """Each sense's probability, from the network's scores for the listed ones."""
        of_listed = _softmax(scores[:-1])
        return np.array([of_listed[list(sense.members)].sum() for sense in self.word.senses])

    @cached_property
    def _usual_shares(self) -> Floats:
        """The senses' probabilities in any sentence."""
        return self._shares(sense_network().scores(self.evidence.of_word))

    @cached_property
    def _is_asked_unfounded(self) -> bool:
        times = float(self.evidence.usage.counts[len(self.word.listed) - 1])
        return bool(self._asked and self._asked.is_unfounded(times))

    def _as_worded_for(self, scores: Floats, example: tuple[int, Sense] | None) -> list[WordSense]:
        """The senses, where one that joins several definitions has that of the likeliest."""
        senses = []
        for sense in self.word.senses:
            likeliest = max(sense.members, key=scores.__getitem__)
            if example and example[0] == likeliest:
                sense = replace(self.word.worded(example[1], sense.members), id=sense.id)
            elif likeliest != sense.members[0] and not sense.sense.gloss:
                wording = self.word.listed[likeliest].sense
                sense = replace(self.word.worded(wording, sense.members), id=sense.id)
            senses.append(sense)
        return senses

    def _fewest_that_are_sure(self, senses: list[WordSense], shares: Floats) -> int:
        """How many of the senses, the likeliest first, reach `SURE` or fill a front."""
        count = 1
        while count < min(len(senses), _MOST_SHOWN) and shares[:count].sum() < SURE:
            if len(self.word.joined(senses[: count + 1])) > MOST_FRONT_CHARACTERS:
                break
            count += 1
        return count

    def _showing(self, senses: Sequence[WordSense]) -> Definition:
        first, is_alone = senses[0], len(senses) == 1
        return Definition(
            text=first.text if is_alone else self.word.joined(senses),
            sense=first.sense,
            sense_ids=frozenset(sense.id for sense in senses),
            entry=self.word.entry_for(first),
            is_of_last_part=bool(self.word.last_part),
            is_weak=first.is_weak and is_alone,
        )

    def _definition(self, text: str, scores: Floats) -> Definition:
        if not self._asked and (own := self.word.starter_only(text)):
            return replace(self._showing([own]), other_texts=self.texts)
        if example := self.word.exemplified_by(text):
            scores = np.where(np.arange(len(scores)) == example[0], 0, -np.inf).astype(np.float32)
        senses, shares = self._as_worded_for(scores, example), self._shares(scores)
        order, usual = np.argsort(-shares, kind="stable"), self._usual_shares
        likeliest = [senses[i] for i in order]
        count = self._fewest_that_are_sure(likeliest, shares[order])
        definition = replace(
            self._showing(likeliest[:count]),
            p_wrong=1 - float(shares[order][:count].sum()),
            p_not_first=1 - float(shares.max()),
            p_unlisted=float(_softmax(scores)[-1]),
            rarity=1 - float(usual[order[0]] / usual.max()),
        )
        if self._asked:
            definition = self._asked.applied_to(definition, senses, shares, usual)
        if self._is_asked_unfounded:
            definition = replace(definition, p_other_meaning=0.5 + definition.p_other_meaning / 2)
        others = (sense.text for sense in likeliest if sense.text != definition.text)
        return replace(definition, other_texts=tuple(dict.fromkeys(others)))

    def _may_lack_sense(self, gap: Gap) -> bool:
        """Whether the dictionaries lack the word's usual sense, and nothing shows another here."""
        usage = self.evidence.usage
        if self._asked or gap.written_for or not usage.lacks_usual_sense:
            return False
        return not usage.confirms(gap.passage.sentence.translation)

    def choose(self, gaps: Sequence[GuessedGap]) -> list[Definition]:
        """A definition for each gap."""
        if not self.word.senses:
            return [Definition()] * len(gaps)
        definitions = []
        for guessed, evidence in zip(gaps, self.evidence.of_gaps(gaps), strict=True):
            sentence, scores = guessed.gap.passage.sentence, sense_network().scores(evidence)
            if sentence.translation:
                scores[:-1] += self.evidence.usage.matcher.log_odds(sentence.translation)
            definition = self._definition(sentence.text, scores)
            if self._may_lack_sense(guessed.gap):
                definition = replace(definition, p_wrong=max(definition.p_wrong, 0.5))
            definitions.append(definition)
        return definitions
