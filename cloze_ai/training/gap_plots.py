"""The plots of Eng's paper, for any scored gaps."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..language.spacing import join_tokens
from ..language.tokens import fold, is_word
from ..messages import tr, tr_n
from ..models.pack import Pack
from .page import ReportPage

_LONGEST = 40
_LENGTH_BANDS = {
    tr("Under 5 words"): range(5),
    tr("5–25"): range(5, 26),
    tr("Over 25"): range(26, 10**6),
}
_LEAST_GAPS = 10
_EASIEST = 20
_CLASSES = 10


@dataclass(frozen=True)
class ScoredGap:
    tokens: Sequence[str]
    position: int
    cross_entropy: float

    @property
    def words(self) -> int:
        return sum(map(is_word, self.tokens))

    @property
    def shown(self) -> str:
        return join_tokens(f"[{t}]" if i == self.position else t for i, t in enumerate(self.tokens))


def add_text_plots(page: ReportPage, pack: Pack, corpora: Mapping[str, Sequence[str]]) -> None:
    lengths, classes = {}, {}
    index, class_of = pack.language.vocabulary.index, pack.language.vocabulary.classes
    for name, texts in corpora.items():
        sentences = list(map(pack.tokenizer.words, texts))
        sizes = Counter(map(len, sentences))
        lengths[name] = [(size, 100 * sizes[size] / len(texts)) for size in range(1, _LONGEST + 1)]
        rows = (index.get(word) for words in sentences for word in words)
        counts = Counter((row and class_of[row]) or tr("unknown") for row in rows)
        classes[name] = {kind: float(count) for kind, count in counts.most_common(_CLASSES)}
    page.heading(tr("Sentence length"))
    page.lines(tr("Words"), tr("Sentences, %"), lengths)
    page.heading(tr("Word classes"))
    page.bars(tr("Each word's commonest class"), tr("Words"), classes)


def _mean_loss(losses: Sequence[float]) -> str:
    if not losses:
        return "–"
    mean = np.mean(losses)
    return tr_n("{mean:.2f} ({count} gap)", "{mean:.2f} ({count} gaps)", len(losses), mean=mean)


def add_loss_by_length(page: ReportPage, corpora: Mapping[str, Sequence[ScoredGap]]) -> None:
    curves, rows = {}, []
    for name, gaps in corpora.items():
        by_length = defaultdict(list)
        for gap in gaps:
            by_length[gap.words].append(gap.cross_entropy)
        curves[name] = [
            (length, float(np.mean(by_length[length])))
            for length in range(_LONGEST + 1)
            if len(by_length[length]) >= _LEAST_GAPS
        ]
        bands = ([g.cross_entropy for g in gaps if g.words in b] for b in _LENGTH_BANDS.values())
        rows.append((name, *map(_mean_loss, bands)))
    page.lines(tr("Words in the sentence"), tr("Mean cross-entropy, nats"), curves)
    page.table((tr("Corpus"), *_LENGTH_BANDS), rows)


def add_easiest(page: ReportPage, gaps: Sequence[ScoredGap]) -> None:
    """Add a table of the easiest gaps, one for each word."""
    hardest_first = sorted(gaps, key=lambda gap: -gap.cross_entropy)
    by_word = {fold(gap.tokens[gap.position]): gap for gap in hardest_first}
    easiest = sorted(by_word.values(), key=lambda gap: gap.cross_entropy)[:_EASIEST]
    page.table(
        (tr("Nats"), tr("Gap")), [(f"{gap.cross_entropy:.3f}", gap.shown) for gap in easiest]
    )
