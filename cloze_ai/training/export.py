"""A trained network's files in a pack, and the check that they score as it does."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import ClozeError
from ..language.building.word_tables import WordFacts
from ..models.lstm_network import TokenGap
from ..models.pack import Pack
from .answers import vectors_of
from .learner import Learner
from .onnx_graph import onnx_model, quantize

_MOST_DRIFT = 0.05
_PARITY_GAPS = 3000


def _joined(texts: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def export_model(folder: Path, learner: Learner, facts: WordFacts) -> None:
    network, parts, answers = learner.network, learner.parts, learner.answers
    (folder / "model.onnx").write_bytes(onnx_model(network))
    words, word_scales = quantize(vectors_of(answers.matrix, network).numpy())
    table = network.table.weight.detach().cpu().numpy()
    grams, gram_scales = quantize(table[parts.size : parts.size + len(parts.grams)])
    np.savez_compressed(
        folder / "vectors.npz",
        words=words,
        word_scales=word_scales,
        log_prior=answers.log_prior,
        rare_log_prior=answers.rare_log_prior,
        grams=grams,
        gram_scales=gram_scales,
        gram_names=_joined(parts.grams),
        **facts.tag_arrays(len(learner.vocabulary)),
    )


def check_parity(pack: Pack, learner: Learner) -> dict[str, float]:
    """Score held-out gaps both ways. Raises if the pack strays from the PyTorch network."""
    dev = learner.dev
    blanks = [TokenGap(tokens, gap) for tokens, gaps in dev.sentences for gap in gaps][
        :_PARITY_GAPS
    ]
    exported = pack.network.cross_entropies(blanks)
    trained = dev.cross_entropies(learner.network).numpy()[: len(blanks)]
    drift = float(np.abs(exported - trained).mean())
    if not drift < _MOST_DRIFT:
        raise ClozeError(f"{pack.folder}: the exported model strays {drift:.3f} nats from PyTorch")
    return {
        "gaps": len(blanks),
        "cross_entropy": round(float(exported.mean()), 3),
        "int8_cost": round(float((exported - trained).mean()), 4),
        "mean_difference_from_pytorch": round(drift, 4),
    }
