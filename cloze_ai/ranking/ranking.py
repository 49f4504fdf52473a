"""From sentences that hold a word to ranked candidates: cheap tests first, the model last."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from ..files.pack_files import Floats
from ..language.lexicon import Paradigm
from ..language.tags import CONTENT_CLASSES
from ..models.pack import Pack
from .candidate import Candidate
from .clues import clue_weights
from .fair_gaps import gives_away, in_name, is_half_a_word
from .form_rules import form_faults
from .homographs import as_tagged
from .passage import Passage
from .target import Target

_RIVALS = 12
_NEGLIGIBLE = 0.001
"""A word less likely than this is no rival, which spares sorting the whole vocabulary."""
_LEAST_SHARE = 0.4
"""A sentence is dropped if the word in it is less likely than this to be the one asked for."""
_CLEAR_GRAMMAR = 5
"""Or else a rare reading stays where the grammar favours it so many times: "to book a table"."""


@dataclass(frozen=True)
class Effort:
    hits: int
    """Sentences fetched from the index and skimmed."""
    checked: int
    """Those that the rules read."""
    read: int
    """Those that the model reads."""
    exact: int
    """Those that get the full softmax and rivals."""

    def at_least(self, count: int) -> "Effort":
        """Enough to choose this many varied sentences."""
        return Effort(*map(max, astuple(self), (8 * count, 6 * count, 4 * count, 2 * count)))


THOROUGH, HURRIED = Effort(600, 80, 60, 16), Effort(300, 40, 30, 5)


class Ranker:
    def __init__(self, pack: Pack, target: Target) -> None:
        self._pack, self._target = pack, target
        self._head = target.readings[0].lemma
        self.partners = pack.pmi.partners(self._head)
        self._wanted = {paradigm.key for paradigm in target.readings}
        self._queries: dict[Candidate, Floats] = {}

    def is_fair(self, passage: Passage, gaps: tuple[int, ...]) -> bool:
        pack, target = self._pack, self._target
        head = (gaps[target.head], *gaps)
        return not (
            in_name(passage, pack, head[0])
            or is_half_a_word(passage, head[0])
            or gives_away(passage, pack, head, self._head, target.slots[target.head])
        )

    def candidate(self, passage: Passage, gaps: tuple[int, ...], source: str = "") -> Candidate:
        faults = form_faults(passage, self._pack, gaps)
        if between := gaps[-1] - gaps[0] + 1 - len(gaps):
            faults["split"] = between
        clues = clue_weights(passage, gaps, self.partners.get)
        return Candidate(passage, gaps, source, faults=faults, clues=clues)

    def usual_share(self, spelling: str) -> float:
        """How often this spelling is the word asked for, and not a homograph."""
        weights = [(p.key in self._wanted, p.weight(spelling)) for p in self._paradigms(spelling)]
        return sum(weight for wanted, weight in weights if wanted) / sum(w for _, w in weights)

    def _paradigms(self, spelling: str) -> list[Paradigm]:
        others = (p for p in self._pack.lexicon.paradigms(spelling) if p.key not in self._wanted)
        return [*self._target.readings, *others]

    def _promise(self, candidate: Candidate) -> float:
        gap = candidate.gaps[self._target.head]
        passage, reading = candidate.passage, self._target.readings[0]
        if candidate.written_for:
            return np.inf
        if passage.lemmas[gap] == reading.lemma or self.usual_share(passage.folded[gap]) > 0.5:
            return candidate.promise
        marks = self._pack.lists.articles.get(passage.folded[gap - 1])
        return candidate.promise - (marks != [reading.word_class, reading.gender])

    def _identify(self, candidate: Candidate, lifts: Floats) -> bool:
        """Settle which homograph the gap holds, and say whether it is one that was asked for."""
        passage, gap = candidate.passage, candidate.gaps[self._target.head]
        spelling = passage.folded[gap]
        analyses = self._pack.grammar.analyses(spelling, self._paradigms(spelling), lifts)
        if passage.sentence.tags:
            analyses = as_tagged(analyses, passage.sentence.tags[gap])
        wanted = [a for a in analyses if a.paradigm.key in self._wanted]
        share = 1 if candidate.written_for else sum(a.share for a in wanted)
        if wanted:
            candidate.analysis = wanted[0]
            first = self._target.readings[0]
            if wanted[0].paradigm.key != first.key and first.word_class in CONTENT_CLASSES:
                candidate.faults["other reading"] = 1
            if wanted[0].form.name == "present participle":
                candidate.faults["participle"] = 1
            if share < 0.9:
                candidate.faults["doubtful reading"] = 1 - share
        others = max((a.lift for a in analyses if a.paradigm.key not in self._wanted), default=0)
        return any(share >= _LEAST_SHARE or a.lift > _CLEAR_GRAMMAR * others for a in wanted)

    def _find_rivals(self, candidate: Candidate, shares: Floats) -> None:
        words, own = self._pack.vocabulary.words, self._target.slots[0]
        likely = np.flatnonzero(shares > _NEGLIGIBLE)
        rows = likely[np.argsort(-shares[likely])[:_RIVALS]].tolist()
        candidate.rivals = {
            words[row]: float(shares[row])
            for row in rows
            if words[row].isalpha() and words[row] not in own
        }

    def _guess(self, candidates: Sequence[Candidate], *, quick: bool) -> Floats:
        """Candidates by the target's words by the vocabulary."""
        model = self._pack.model
        answers = [blank.answer for candidate in candidates for blank in candidate.blanks]
        queries = np.concatenate([self._queries[candidate] for candidate in candidates])
        guesses = model.guess(queries, answers, quick=quick)
        totals = guesses.cross_entropies.reshape(len(candidates), -1).sum(1)
        for candidate, total in zip(candidates, totals.tolist(), strict=True):
            candidate.cross_entropy = total
            candidate.log_prior = min(model.word_log_prior(b.answer) for b in candidate.blanks)
        return guesses.shares.reshape(len(candidates), len(self._target.slots), -1)

    def shortlist(
        self, found: Iterable[Candidate], effort: Effort, *, any_reading: bool = False
    ) -> list[Candidate]:
        """The `effort.exact` best by a quick guess, for `settle`."""
        chosen = sorted(found, key=self._promise, reverse=True)[: effort.read]
        if not chosen:
            return []
        queries = self._pack.model.read([blank for c in chosen for blank in c.blanks])
        self._queries.update(zip(chosen, np.split(queries, len(chosen)), strict=True))
        lifts = self._pack.grammar.lifts(self._guess(chosen, quick=True)[:, self._target.head])
        right = [c for i, c in enumerate(chosen) if self._identify(c, lifts[i]) or any_reading]
        return sorted(right, key=lambda candidate: -candidate.score)[: effort.exact]

    def settle(self, finalists: list[Candidate]) -> list[Candidate]:
        """Give each its exact cross-entropy and its rivals. The best comes first."""
        shares = self._guess(finalists, quick=False) if finalists else ()
        for candidate, own in zip(finalists, shares, strict=True):
            self._find_rivals(candidate, own[0])
        return sorted(finalists, key=lambda candidate: -candidate.score)
