"""A trained network's files in a pack, and the check that they score as it does."""

from pathlib import Path

import numpy as np

from ..errors import ClozeError
from ..language.building.word_tables import WordFacts
from ..models.lstm_network import TokenGap
from ..models.onnx_models import quantize
from ..models.pack import Pack
from .onnx_graph import onnx_model
from .run import TrainingRun

_MOST_DRIFT = 0.05
_PARITY_GAPS = 3000


def export_model(folder: Path, run: TrainingRun, facts: WordFacts) -> None:
    network, parts, answers = run.network, run.parts, run.answers
    (folder / "model.onnx").write_bytes(onnx_model(network))
    words, word_scales = quantize(network.vectors(answers.matrix).numpy())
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
        gram_names=np.frombuffer("\n".join(parts.grams).encode(), np.uint8),
        **facts.tag_arrays(len(run.vocabulary)),
    )


def check_parity(pack: Pack, run: TrainingRun) -> dict[str, float]:
    """Score held-out gaps both ways. Raises if the pack strays from the PyTorch network."""
    dev = run.dev
    blanks = [TokenGap(tokens, gap) for tokens, gaps in dev.sentences for gap in gaps]
    del blanks[_PARITY_GAPS:]
    exported = pack.network.cross_entropies(blanks)
    trained = dev.cross_entropies(run.network).numpy()[: len(blanks)]
    drift = float(np.abs(exported - trained).mean())
    if not drift < _MOST_DRIFT:
        raise ClozeError(
            "{path}: the exported model strays {drift:.3f} nats from PyTorch",
            path=pack.folder,
            drift=drift,
        )
    return {
        "gaps": len(blanks),
        "cross_entropy": round(float(exported.mean()), 3),
        "int8_cost": round(float((exported - trained).mean()), 4),
        "mean_difference_from_pytorch": round(drift, 4),
    }
