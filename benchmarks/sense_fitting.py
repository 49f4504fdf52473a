"""Fitting the sense network to questions, and scoring it on them."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.special import softmax

from cloze_ai.suggest.senses.network import SenseNetwork, rows_of
from cloze_ai.suggest.senses.values import SURE

from .sense_questions import Question

_HIDDEN, _STEPS, _DECAY = 8, 300, 15.0
_NOISE = 0.1
"""The share of labels that are taken to be chance, such as a gloss that translates another word.
Without it, the network learns to give every rare sense a few per cent."""


def fitted(questions: Sequence[Question], kinds: Sequence[str]) -> SenseNetwork:
    """The network under which the right senses, or else the unlisted one, are likeliest."""
    blocks = [rows_of(question.evidence, kinds) for question in questions]
    rows = np.concatenate(blocks)
    scales = rows.std(0) + 1e-3
    inputs = torch.tensor(rows / scales)
    owner = torch.tensor(np.repeat(np.arange(len(blocks)), list(map(len, blocks))))
    is_right = torch.tensor([r for q in questions for r in (*q.right, not any(q.right))])
    is_listed = torch.tensor(
        [listed for q in questions for listed in [True] * len(q.right) + [False]]
    )
    by_chance = torch.tensor([np.mean(question.right) for question in questions])
    torch.manual_seed(1)
    width = inputs.shape[1]
    shapes = (width,), (width, _HIDDEN), (_HIDDEN,), (_HIDDEN,)
    linear, hidden, bias, output = weights = [
        (torch.randn(s) / 20).requires_grad_() for s in shapes
    ]
    optimizer = torch.optim.LBFGS(weights, max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        scores = inputs @ linear + torch.tanh(inputs @ hidden + bias) @ output
        odds, nothing = scores.double().exp(), torch.zeros(len(blocks), dtype=torch.double)
        total = nothing.index_add(0, owner, odds)
        right = nothing.index_add(0, owner[is_right], odds[is_right])
        listed = nothing.index_add(0, owner[is_listed], odds[is_listed])
        right = torch.where(
            by_chance > 0, (1 - _NOISE) * right + _NOISE * by_chance * listed, right
        )
        decay = _DECAY * (linear.square().sum() + 3 * hidden.square().sum() + output.square().sum())
        value = ((total / right).log().sum() + decay) / len(blocks)
        value.backward()
        return value

    optimizer.step(loss)
    linear, hidden, bias, output = (weight.detach().numpy() for weight in weights)
    return SenseNetwork(kinds, linear / scales, hidden / scales[:, None], bias, output)


def scores(network: SenseNetwork, questions: Sequence[Question]) -> dict[str, float]:
    """Of the questions with a right and a wrong sense: the loss, and what fronts would hold."""
    rows = []
    for question in questions:
        right = np.array([any(question.right[i] for i in group) for group in question.groups])
        if right.any() and not right.all():
            listed = softmax(network.scores(question.evidence)[:-1])
            shares = np.array([listed[list(group)].sum() for group in question.groups])
            order = np.argsort(-shares)
            shown = order[: np.searchsorted(shares[order].cumsum(), SURE) + 1]
            loss = -np.log(shares[right].sum())
            rows.append((loss, right[0], right[order[0]], right[shown].any(), len(shown) > 1))
    names = "loss", "first listed", "likeliest", "front", "several"
    return {"questions": len(rows), **dict(zip(names, np.mean(rows, 0), strict=True))}
