"""Held-out gaps scored in PyTorch: for early stopping, and to check the exported model against."""

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor

from ..language.building.dataset import MAX_TOKENS
from ..language.tokens import capitals, is_word, model_form, tokenize
from ..models.spelling import CAPITAL, END, START
from .answers import Answers, vectors_of
from .networks import GapNetwork
from .word_parts import word_parts

_COMMONEST = 150
IsGap = Callable[[list[str], int], bool]


class DevSet:
    """The gaps are all words but names and the commonest, unless `is_gap` chooses them."""

    def __init__(
        self,
        texts: Sequence[str],
        vocabulary: list[str],
        grams: list[str],
        lemmas: Mapping[str, str],
        answers: Answers,
        *,
        punctuation: bool,
        is_gap: IsGap | None = None,
    ) -> None:
        self._answers, self._size = answers, len(vocabulary)
        index = {word: i for i, word in enumerate(vocabulary)}
        common = min(_COMMONEST, self._size // 10)
        self.sentences: list[tuple[list[str], list[int]]] = []
        """The tokens of each, and the positions of its gaps."""
        self._ids = []
        for text in texts:
            tokens = [t for t in tokenize(text) if punctuation or is_word(t)][:MAX_TOKENS]
            ids = [index.setdefault(model_form(token), len(index)) for token in tokens]
            gaps = [
                i
                for i, capital in enumerate(capitals(tokens))
                if tokens[i].isalpha() and ids[i] >= common and not capital
            ]
            if is_gap:
                gaps = [i for i in range(len(tokens)) if is_gap(tokens, i)]
            if gaps:
                self.sentences.append((tokens, gaps))
                self._ids.append(torch.tensor([START, *ids, END]))
        self._matrix = word_parts(list(index), self._size, grams, lemmas).matrix

    @torch.no_grad()
    def cross_entropies(self, network: GapNetwork) -> Tensor:
        device, width = network.table.weight.device, network.context.width
        words = vectors_of(self._matrix, network).to(device)
        inputs = words[:, : network.shape.embedding]
        queries, asked = [], []
        for (tokens, gaps), ids in zip(self.sentences, self._ids, strict=True):
            capital = torch.tensor([False, *capitals(tokens), False], device=device)
            vectors = inputs[ids]
            if not network.shape.window:
                vectors = vectors + capital[:, None] * inputs[CAPITAL]
            queries.append(network.context(vectors[:, None], torch.tensor(gaps, device=device)))
            asked.append(ids[1:][gaps])
        query, answer = torch.cat(queries), torch.cat(asked).to(device)

        choices = vectors_of(self._answers.matrix, network)[:, -width:].to(device)
        log_prior = torch.from_numpy(self._answers.log_prior).to(device)
        total = torch.cat(
            [torch.addmm(log_prior, rows, choices.T).logsumexp(1) for rows in query.split(128)]
        )
        rare = answer >= self._size
        prior = log_prior[answer.masked_fill(rare, 0)].masked_fill(
            rare, self._answers.rare_log_prior
        )
        own = (query * words[answer, -width:]).sum(1) + prior
        return (torch.where(rare, total.logaddexp(own), total) - own).cpu()

    def loss(self, network: GapNetwork) -> float:
        return float(self.cross_entropies(network).mean())
