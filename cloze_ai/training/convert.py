"""From a Hugging Face masked language model to a large pack."""

import logging
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.manifest import FORMAT
from ..language.language import Language
from ..models.transformer import Transformer
from .checks import check_output
from .model_card import write_manifest
from .staging import staged_pack

_SCRATCH_BYTES = 1_500_000_000
_WORDS_A_LINE = 200


class _Filler(nn.Module):
    """Log-probabilities at one place of each sentence, so that the output layer runs once."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: Tensor, real: Tensor, places: Tensor) -> Tensor:
        def keep_places(_module: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor]:
            states = inputs[0]
            return (states.gather(1, places[:, None, None].expand(-1, 1, states.shape[2])),)

        hidden = (1 - real[:, None, None].float()) * -1e4
        with self.model.get_output_embeddings().register_forward_pre_hook(keep_places):
            scores: Tensor = self.model(input_ids=pieces, attention_mask=hidden).logits
        return scores[:, 0].log_softmax(1)


class _EvenLinear(nn.Module):
    """Scales each piece's input to one range. int8 has one scale for a whole batch, which a few
    huge activations would otherwise take for themselves."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    def forward(self, states: Tensor) -> Tensor:
        scale = states.abs().amax(-1, keepdim=True) + 1e-6
        product = (states / scale) @ self.weight.T * scale
        return product if self.bias is None else product + self.bias


def _even_out(model: Any) -> None:
    for name, layer in list(model.base_model.named_modules()):
        if isinstance(layer, nn.Linear):
            model.base_model.set_submodule(name, _EvenLinear(layer))


def _load(name: str) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        loader = transformers.AutoModelForMaskedLM
        return tokenizer, loader.from_pretrained(name, attn_implementation="eager").eval()
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ClozeError(
            f"{name}: cannot be loaded as a masked language model ({cause})"
        ) from error


def _word_lines(language: Language) -> Iterator[str]:
    """The language's words, as they stand inside a sentence and at its start."""
    listed = (paradigm.lemma for paradigm in language.lexicon)
    for words in (iter(language.vocabulary.words), listed):
        while some := list(islice(words, _WORDS_A_LINE)):
            yield " " + " ".join(some + [word.capitalize() for word in some])
    yield from map(str.capitalize, language.vocabulary.words)
    yield " ".join(map(str, range(2100)))


def _kept_pieces(tokenizer: Any, language: Language) -> list[int]:
    """The special pieces keep their numbers' order, as some models count positions from one."""
    kept = {*tokenizer.all_special_ids, *range(tokenizer.pad_token_id)}
    for pieces in tokenizer.backend_tokenizer.encode_batch(list(_word_lines(language))):
        kept.update(pieces.ids)
    signs = (
        n for piece, n in tokenizer.get_vocab().items() if not any(map(str.isalpha, piece[1:]))
    )
    return sorted(kept.union(n for n in signs if all(ord(c) < 0x2030 for c in tokenizer.decode(n))))


def _prune(model: Any, kept: list[int]) -> None:
    inputs, outputs = model.get_input_embeddings(), model.get_output_embeddings()
    inputs.weight, outputs.weight = (
        nn.Parameter(layer.weight[kept]) for layer in (inputs, outputs)
    )
    if outputs.bias is not None:
        outputs.bias = nn.Parameter(outputs.bias[kept])


def _export(model: Any, path: Path) -> None:
    floats, example = path.with_suffix(".floats"), torch.ones(2, 8, dtype=torch.int64)
    axes = {0: "sentences", 1: "pieces"}
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                _Filler(model).eval(),
                (example, example.clone(), example[:, 0].clone()),
                floats,
                input_names=["pieces", "real", "places"],
                dynamic_axes={"pieces": axes, "real": axes, "places": {0: "sentences"}},
                opset_version=17,
                dynamo=False,
            )
            # Seven bits cannot overflow on processors without VNNI.
            quantize_dynamic(
                floats, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
            )
    finally:
        logging.disable(logging.NOTSET)
    floats.unlink()


def convert_model(name: str, language: Language, output: Path, licence: str = "") -> dict[str, Any]:
    """The language's words say which pieces to keep."""
    check_output(output)
    check_room(output, _SCRATCH_BYTES)
    tokenizer, model = _load(name)
    kept = _kept_pieces(tokenizer, language)
    rows = np.full(len(tokenizer), kept.index(tokenizer.unk_token_id), np.int32)
    rows[kept] = range(len(kept))
    manifest = {
        "format": FORMAT,
        "kind": "large",
        "language": language.code,
        "name": f"{Path(name).name} ({language.code})",
        "licence": licence,
        "words": len(kept),
        "model": Path(name).name if Path(name).is_dir() else name,
        "scores": {},
    }
    with staged_pack(output) as new:
        tokenizer.backend_tokenizer.no_padding()
        tokenizer.backend_tokenizer.no_truncation()
        tokenizer.backend_tokenizer.save(str(new / "tokenizer.json"), pretty=False)
        mask, padding = rows[[tokenizer.mask_token_id, tokenizer.pad_token_id]]
        np.savez_compressed(new / "pieces.npz", rows=rows, mask=mask, padding=padding)
        _prune(model, kept)
        _even_out(model)
        _export(model, new / "model.onnx")
        write_manifest(new, manifest)
        Transformer(new).check()
    return manifest
