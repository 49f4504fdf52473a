"""One search: the whole way of a word, from the index to finished suggestions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from ..corpus.sentence import Sentence
from ..language.tokens import sentence_key
from ..ranking.candidate import Candidate
from ..ranking.passage import Passage
from ..ranking.ranking import HURRIED, THOROUGH, Ranker
from ..ranking.skim import Skimmer
from ..ranking.target import Target
from ..ranking.variety import varied
from ..starter import SOURCE
from .definitions import Definer
from .senses import fits
from .stock import Stock
from .values import Options, Suggestion
from .wording import suggestion

_STARTER_PLACES, _PLACES = 2, 5
"""The most that the starter takes, from the top down, where a corpus can fill the rest."""
_LARGE_PACK_READS = 24


class Search:
    def __init__(self, stock: Stock, target: Target, options: Options, meaning: str = "") -> None:
        self._stock, self._pack, self._target, self._options = stock, stock.pack, target, options
        self._meaning = meaning
        self._large_pack = None if options.hurry else stock.large_pack
        self.ranker = Ranker(stock.pack, target)
        self._skimmer = Skimmer(stock.pack, target, self.ranker.partners, options.known)
        self.effort = (HURRIED if options.hurry else THOROUGH).at_least(options.count)
        if self._large_pack:
            self.effort = replace(self.effort, exact=max(self.effort.exact, _LARGE_PACK_READS))
        self.dropped: Counter[str] = Counter()
        """Sentences that hold the word but were left out, by reason."""
        self._seen: set[str] = set()

    def suggestions(self) -> list[Suggestion]:
        """The starter's sentences are ranked apart, so that they take no place from a corpus."""
        effort = self.effort
        imported = list(self._imported())
        finalists = self.ranker.shortlist(imported, effort)
        if len(finalists) >= self._options.count:
            few = max(4, effort.exact // 3)
            effort = replace(effort, hits=6 * few, checked=2 * few, read=2 * few, exact=few)
        starter = list(islice(self._from_starter(effort.hits // 2), effort.checked))
        finalists += self.ranker.shortlist(starter, effort)
        if not finalists:
            self.dropped["another word of this spelling"] += len(imported) + len(starter)
        return self.finish(finalists)

    def _imported(self) -> Iterator[Candidate]:
        """A spelling that is mostly another word ("får") must not crowd out the sure ones."""
        target, slots, effort = self._target, list(self._target.slots), self.effort
        sure = frozenset(s for s in slots[target.head] if self.ranker.usual_share(s) > 0.3)
        for spellings, part in ((sure, 1), (slots[target.head] - sure, 3 if sure else 1)):
            if spellings:
                slots[target.head] = spellings
                limit = effort.hits * min(len(slots), 3) // part
                hits = self._stock.sentences(slots, limit, self._skimmer.cost)
                yield from islice(self._candidates(hits), effort.checked // part)

    def _from_starter(self, limit: int) -> Iterator[Candidate]:
        """Those written for the word come first; those for a homograph of it are left out."""
        starter, target = self._stock.starter, self._target
        if not starter:
            return
        written_for = {
            text: len(target.slots) > 1 or any(fits(entry, reading) for reading in target.readings)
            for entry in starter.entries([target.lemma])
            for text in entry.senses[0].examples
        }
        others = starter.sentences_with(target.slots[0], limit * len(target.slots) ** 3)
        texts = chain(written_for, sorted(others, key=self._skimmer.cost))
        hits = ((Sentence(text), SOURCE) for text in texts if written_for.get(text, True))
        for candidate in self._candidates(hits):
            candidate.written_for = candidate.passage.text in written_for
            yield candidate

    def _candidates(self, hits: Iterable[tuple[Sentence, str]]) -> Iterator[Candidate]:
        for sentence, source in hits:
            key = sentence_key(sentence.text)
            if key in self._seen:
                continue
            self._seen.add(key)
            passage = Passage(sentence, self._pack)
            if gaps := self._target.find(passage):
                if reason := self._objection(passage, gaps, key):
                    self.dropped[reason] += 1
                else:
                    yield self.candidate(passage, gaps, source)

    def _objection(self, passage: Passage, gaps: tuple[int, ...], key: str) -> str:
        options = self._options
        if key in options.used:
            return "already on a card"
        if not options.min_words <= len(passage.words) <= options.max_words:
            return "outside your length limits"
        if options.blocked and any(
            not options.blocked.isdisjoint((passage.folded[i], self._pack.lemma(passage.folded[i])))
            for i in passage.words
            if i not in gaps
        ):
            return "with a blocked word"
        return "" if self.ranker.is_fair(passage, gaps) else "in a name or given away"

    def candidate(self, passage: Passage, gaps: tuple[int, ...], source: str) -> Candidate:
        candidate = self.ranker.candidate(passage, gaps, source)
        if (known := self._options.known) is not None:
            candidate.unknown = tuple(
                i for i in passage.words if i not in gaps and self._is_new(passage, i, known)
            )
            candidate.faults["unknown word"] = len(candidate.unknown)
        return candidate

    def _is_new(self, passage: Passage, i: int, known: frozenset[str]) -> bool:
        word = passage.folded[i]
        if word in known or passage.lemmas[i] in known or word in self._pack.lists.function_words:
            return False
        if i in passage.names or word[0].isdigit() or passage.classes[i] == "number":
            return False
        paradigms = self._pack.lexicon.paradigms(word.partition("'")[0])
        unlisted_name = not paradigms and passage.tokens[i][0].isupper()
        return not unlisted_name and all(paradigm.lemma not in known for paradigm in paradigms)

    def finish(self, finalists: list[Candidate]) -> list[Suggestion]:
        """Score them in full, attach the senses, let those weigh in, and put look-alikes down."""
        ranked = self.ranker.settle(finalists)
        if self._large_pack:
            self._large_pack.reconsider(ranked)
        definer = Definer(self._stock, self._target, self._meaning)
        meanings = {candidate: definer.meaning(candidate) for candidate in ranked}
        definer.weigh_rivals(meanings)
        for candidate, meaning in meanings.items():
            if meaning.other_than_meant:
                candidate.faults["other sense"] = 1
        scores = dict(varied(ranked, lambda c: meanings[c].senses[:1]))
        return [
            suggestion(c, scores[c], self._target, definer, meanings[c], self._pack)
            for c in self._without_crowding(list(scores))
        ]

    def _without_crowding(self, ranked: list[Candidate]) -> list[Candidate]:
        count, waiting = self._options.count, ranked.copy()
        most = max(1, count * _STARTER_PLACES // _PLACES)
        chosen: list[Candidate] = []
        while waiting and len(chosen) < count:
            room = min(most, _STARTER_PLACES * (len(chosen) // _PLACES + 1))
            full = sum(found.source == SOURCE for found in chosen) >= room
            allowed = (found for found in waiting if not full or found.source != SOURCE)
            chosen.append(next(allowed, waiting[0]))
            waiting.remove(chosen[-1])
        return chosen
