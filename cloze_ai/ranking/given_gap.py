"""Scoring a gap that someone else has chosen, as `cloze-ai score` and the evaluations do."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..language.tokens import normalize
from ..models.pack import Pack
from ..models.transformer import LargePack
from .candidate import Candidate
from .clues import clue_weights
from .passage import Passage

BLANK = re.compile(r"_{3,}")


def filled(pack: Pack, sentence: str, words: Sequence[str]) -> Candidate:
    """A sentence with `___` for each of the words. It is not scored yet."""
    text, *pieces = BLANK.split(normalize(sentence))
    if len(pieces) != len(words):
        raise ClozeError(f"the sentence has {len(pieces)} blanks (___) for {len(words)} words")
    spans = []
    for word, piece in zip(map(normalize, words), pieces, strict=True):
        spans.append((len(text), len(text) + len(word)))
        text += word + piece
    if any(start == end for start, end in spans):
        raise ClozeError("the word is empty")
    passage = Passage(Sentence(text), pack)
    inside = (i for i, (a, b) in enumerate(passage.spans) if any(a < d and c < b for c, d in spans))
    return Candidate(passage, tuple(inside))


def score_gaps(pack: Pack, candidates: Sequence[Candidate], large: LargePack | None = None) -> None:
    """Fill in each one's cross-entropy and clues."""
    partners = lru_cache(256)(pack.pmi.partners)
    losses = iter(pack.model.cross_entropies([b for c in candidates for b in c.blanks]).tolist())
    for candidate in candidates:
        passage, blanks = candidate.passage, candidate.blanks
        candidate.cross_entropy = sum(next(losses) for _ in blanks)
        candidate.log_prior = min(pack.model.word_log_prior(blank.answer) for blank in blanks)
        candidate.clues = {}
        for gap in candidate.gaps:
            found = clue_weights(passage, (gap,), partners(pack.lemma(passage.folded[gap])).get)
            for i in found.keys() - set(candidate.gaps):
                candidate.clues[i] = candidate.clues.get(i, 0) + found[i]
    if large:
        large.reconsider(candidates)
