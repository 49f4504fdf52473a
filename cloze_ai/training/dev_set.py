"""Held-out gaps scored in PyTorch: for early stopping, and to check the exported model against."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor

from ..language.tokens import capitals, model_form
from ..models.spelling import CAPITAL, END, START
from .networks import GapNetwork
from .word_parts import SoftmaxWords, WordParts

_COMMONEST = 150
IsGap = Callable[[list[str], int], bool]


class DevSet:
    """Sentences with a gap at each word but names and the commonest, or where `is_gap` says."""

    def __init__(
        self,
        network: GapNetwork,
        parts: WordParts,
        answers: SoftmaxWords,
        sentences: Iterable[list[str]],
        is_gap: IsGap | None,
    ) -> None:
        self._network, self._answers, self._size = network, answers, parts.size
        index = {word: i for i, word in enumerate(parts.vocabulary)}
        common = min(_COMMONEST, self._size // 10)
        self.sentences: list[tuple[list[str], list[int]]] = []
        """The tokens of each sentence, and the positions of its gaps."""
        self._ids = []
        for tokens in sentences:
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
        self._matrix = parts.matrix_of(list(index))

    @torch.no_grad()
    def cross_entropies(self) -> Tensor:
        network = self._network
        device, width = network.table.weight.device, network.context.width
        words = network.vectors(self._matrix).to(device)
        inputs = words[:, : network.config.embedding]
        queries, asked = [], []
        for (tokens, gaps), ids in zip(self.sentences, self._ids, strict=True):
            vectors = inputs[ids]
            if not network.config.window:
                vectors[torch.tensor([False, *capitals(tokens), False])] += inputs[CAPITAL]
            queries.append(network.context(vectors[:, None], torch.tensor(gaps, device=device)))
            asked.append(ids[1:][gaps])
        query, answer = torch.cat(queries), torch.cat(asked).to(device)

        choices = network.vectors(self._answers.matrix)[:, -width:].to(device)
        log_prior = torch.from_numpy(self._answers.log_prior).to(device)
        total = torch.cat(
            [torch.addmm(log_prior, rows, choices.T).logsumexp(1) for rows in query.split(128)]
        )
        rare = answer >= self._size
        prior = log_prior[answer.masked_fill(rare, 0)]
        prior[rare] = self._answers.rare_log_prior
        score = (query * words[answer, -width:]).sum(1) + prior
        return (torch.where(rare, total.logaddexp(score), total) - score).cpu()

    def loss(self) -> float:
        return float(self.cross_entropies().mean())
