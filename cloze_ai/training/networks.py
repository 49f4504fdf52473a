"""The gap models. Each turns a gap's context into a query; a word's score is query · vector."""

from typing import NamedTuple

import torch
from scipy.sparse import csr_matrix
from torch import Tensor, nn
from torch.nn import functional

from .recipe import Architecture


class TrainingBatch(NamedTuple):
    """One step's input. The first four fields give its words as weighted bags of table rows."""

    rows: Tensor
    members: Tensor
    offsets: Tensor
    weights: Tensor
    tokens: Tensor
    """The batch's words as an array of positions by sentences, between a start and an end mark."""
    is_capital: Tensor
    capital_word: Tensor
    gaps: Tensor
    """Indices into the flattened positions, the marks left out."""
    choices: Tensor
    choice_bias: Tensor
    answers: Tensor


class ByteDropout(nn.Dropout):
    """Dropout that draws eight chances from each random number, which saves a tenth of a step."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        numbers = input.new_empty(-(-input.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        chances = numbers.view(torch.uint8)[: input.numel()].view(input.shape)
        dropped = round(256 * self.p)
        return input * (chances >= dropped).to(input.dtype).mul_(256 / (256 - dropped))


class TwoTower(nn.Module):
    """An LSTM for each side of the gap, and a gated sum of all the other words for the topic."""

    def __init__(self, config: Architecture) -> None:
        super().__init__()
        self.width = config.embedding
        joined = 2 * config.hidden + config.embedding
        self.left = nn.LSTM(config.embedding, config.hidden)
        self.right = nn.LSTM(config.embedding, config.hidden)
        self.gate = nn.Linear(config.embedding, 1)
        self.mix = nn.Linear(joined, 2 * config.hidden)
        self.out = nn.Linear(2 * config.hidden, config.embedding)
        self.skip = nn.Linear(joined, config.embedding)
        self.dropout = ByteDropout(config.dropout)

    def forward(self, vectors: Tensor, gaps: Tensor) -> Tensor:
        # Autocast gives cuDNN's LSTM float16 whatever is asked for, and small gradients vanish.
        with torch.autocast("cuda", enabled=False):
            left = self.left(vectors[:-2])[0]
            right = self.right(vectors[2:].flip(0))[0].flip(0)
        gated = vectors * self.gate(vectors).sigmoid()
        topic = (gated.sum(0) - gated[1:-1]) * (len(vectors) - 1) ** -0.5
        sides = [side.flatten(0, 1).index_select(0, gaps) for side in (left, right, topic)]
        joined = self.dropout(torch.cat(sides, 1))
        query: Tensor = self.out(self.mix(joined).relu()) + self.skip(joined)
        return query


class WindowLstm(nn.Module):
    """Eng's model: one LSTM or BiLSTM over the words nearest the gap, zero-padded."""

    def __init__(self, config: Architecture) -> None:
        super().__init__()
        directions = 2 if config.name == "window-bilstm" else 1
        self.width = directions * config.hidden
        self.cells = nn.ModuleList(
            nn.LSTMCell(config.embedding, config.hidden) for _ in range(directions)
        )
        self.dropout = ByteDropout(config.dropout)
        self._window, self._hidden = config.window, config.hidden

    def _run(self, cell: nn.Module, steps: list[Tensor]) -> Tensor:
        state = memory = steps[0].new_zeros(len(steps[0]), self._hidden)
        # Input and recurrent dropout keep one mask for all steps, as Keras's do.
        keep_input, keep_state = (self.dropout(torch.ones_like(t)) for t in (steps[0], state))
        for step in steps:
            state, memory = cell(step * keep_input, (state * keep_state, memory))
        return state

    def forward(self, vectors: Tensor, gaps: Tensor) -> Tensor:
        size, sentences = self._window, vectors.shape[1]
        padded = functional.pad(vectors[1:-1], (0, 0, 0, 0, size, size)).flatten(0, 1)
        offsets = [offset for offset in range(2 * size + 1) if offset != size]
        steps = [padded.index_select(0, gaps + offset * sentences) for offset in offsets]
        orders = (steps, steps[::-1])
        return torch.cat([self._run(c, o) for c, o in zip(self.cells, orders, strict=False)], 1)


class GapNetwork(nn.Module):
    """A context reader with its word table. A window model's answers have columns of their own."""

    def __init__(self, config: Architecture, rows: int) -> None:
        super().__init__()
        self.config = config
        self.context = WindowLstm(config) if config.window else TwoTower(config)
        columns = config.embedding + (self.context.width if config.window else 0)
        self.table = nn.Embedding(rows, columns, sparse=True)
        nn.init.normal_(self.table.weight, std=0.05)
        self.dropout = ByteDropout(0 if config.window else config.dropout)

    def vectors(self, parts: csr_matrix) -> Tensor:
        """The present vectors of words, given as weights of the table's rows. No gradient."""
        return torch.from_numpy(parts @ self.table.weight.detach().cpu().numpy())

    def forward(self, batch: TrainingBatch) -> Tensor:
        """The summed loss of the batch's gaps."""
        bags = batch.members, self.table(batch.rows), batch.offsets
        words = functional.embedding_bag(*bags, mode="sum", per_sample_weights=batch.weights)
        choices = words.index_select(0, batch.choices)[:, -self.context.width :]
        inputs = self.dropout(words[:, : self.config.embedding])
        vectors = functional.embedding(batch.tokens, inputs)
        if not self.config.window:
            vectors = vectors + batch.is_capital[..., None] * inputs[batch.capital_word]
        scores = torch.addmm(batch.choice_bias, self.context(vectors, batch.gaps), choices.T)
        return functional.cross_entropy(scores.float(), batch.answers, reduction="sum")
