"""Held-out gaps scored in PyTorch: for early stopping, and to check the exported model against."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor

from ..language.building.dataset import MAX_TOKENS
from ..language.tokens import capitals, is_word, model_form
from ..models.lstm_network import CAPITAL, END, START
from .run import TrainingRun

_COMMONEST = 150
IsGap = Callable[[list[str], int], bool]


class DevSet:
    """Sentences with a gap at each word but names and the commonest, or where `is_gap` says."""

    def __init__(self, run: TrainingRun, texts: Iterable[str], is_gap: IsGap | None = None) -> None:
        self._run, parts = run, run.parts
        index = {word: i for i, word in enumerate(parts.vocabulary)}
        common = min(_COMMONEST, parts.size // 10)
        self.sentences: list[tuple[list[str], list[int]]] = []
        """The tokens of each sentence, and the positions of its gaps."""
        self._ids = []
        for tokens in map(run.recipe.tokenizer.tokens, texts):
            tokens = list(filter(is_word, tokens) if run.network.config.window else tokens)
            del tokens[MAX_TOKENS:]
            ids = [index.setdefault(model_form(token), len(index)) for token in tokens]
            if is_gap:
                gaps = [i for i in range(len(tokens)) if is_gap(tokens, i)]
            else:
                plain = (i for i, capital in enumerate(capitals(tokens)) if not capital)
                gaps = [i for i in plain if tokens[i].isalpha() and ids[i] >= common]
            if gaps:
                self.sentences.append((tokens, gaps))
                self._ids.append(torch.tensor([START, *ids, END]))
        self._matrix = parts.matrix_of(list(index))

    @torch.no_grad()
    def cross_entropies(self) -> Tensor:
        network, parts, priors = self._run.network, self._run.parts, self._run.priors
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

        choices = network.vectors(parts.matrix[priors.softmax_words])[:, -width:].to(device)
        log_prior = torch.from_numpy(priors.log_of_softmax_words).to(device)
        scores = (torch.addmm(log_prior, rows, choices.T) for rows in query.split(128))
        total = torch.cat([rows.logsumexp(1) for rows in scores])
        rare = answer >= parts.size
        prior = log_prior[answer.masked_fill(rare, 0)]
        prior[rare] = priors.log_of_rare_word
        score = (query * words[answer, -width:]).sum(1) + prior
        return (torch.where(rare, total.logaddexp(score), total) - score).cpu()

    def loss(self) -> float:
        return float(self.cross_entropies().mean())
