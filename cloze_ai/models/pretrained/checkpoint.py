"""A BERT's or a RoBERTa's files as published. The weights are read a few at a time."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import ClozeError
from ...files.pack_files import Floats

CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"
VOCABULARY, TOKENIZER_CONFIG = "vocab.txt", "tokenizer_config.json"
"""The files that many BERTs have in place of a tokenizer.json."""
WORD_TABLE = "embeddings.word_embeddings.weight"

_MODEL_TYPES = "bert", "distilbert", "roberta", "xlm-roberta", "camembert"
_SUPPORTED_SETTINGS: dict[str, tuple[object, ...]] = {
    "hidden_act": ("gelu", "gelu_new", "gelu_pytorch_tanh"),  # closer to each other than int8 is
    "position_embedding_type": ("absolute",),
    "tie_word_embeddings": (True,),
    "is_decoder": (False,),
}
_DISTILBERT_SETTINGS = {
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "activation": "hidden_act",
}
_ROBERTA_NAMES = {
    # Parts of BERT's tensor names, then of DistilBERT's, and what RoBERTa has in their place.
    "LayerNorm.gamma": "LayerNorm.weight",
    "LayerNorm.beta": "LayerNorm.bias",
    "cls.predictions": "lm_head",
    "lm_head.transform.dense": "lm_head.dense",
    "lm_head.transform.LayerNorm": "lm_head.layer_norm",
    "lm_head.decoder.bias": "lm_head.bias",
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    "vocab_transform": "lm_head.dense",
    "vocab_layer_norm": "lm_head.layer_norm",
    "vocab_projector.bias": "lm_head.bias",
}
_DTYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


def _roberta_name(name: str) -> str:
    prefix, _, rest = name.partition(".")
    name = rest if prefix in _MODEL_TYPES else name
    for published, roberta in _ROBERTA_NAMES.items():
        name = name.replace(published, roberta)
    return name


def read_config(path: Path) -> dict[str, Any]:
    """A model's settings, by BERT's names. Raises for a model that cannot be converted."""
    try:
        published = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ClozeError("{path}: damaged or unreadable", path=path) from error
    config = {_DISTILBERT_SETTINGS.get(key, key): value for key, value in published.items()}
    config = {"model_type": None, "layer_norm_eps": 1e-12, "pad_token_id": 1} | config
    for setting, supported in {"model_type": _MODEL_TYPES, **_SUPPORTED_SETTINGS}.items():
        if config.get(setting, supported[0]) not in supported:
            raise ClozeError(
                "{folder}: a model whose {setting} is {value} cannot be converted; "
                "choose a standard BERT, DistilBERT, RoBERTa, XLM-RoBERTa or CamemBERT",
                folder=path.parent,
                setting=setting,
                value=config[setting],
            )
    return config


class Weights:
    """The tensors of a safetensors file, as float32 and by RoBERTa's names."""

    def __init__(self, path: Path) -> None:
        self._path, size = path, path.stat().st_size
        try:
            with path.open("rb") as file:
                self._start = 8 + int.from_bytes(file.read(8), "little")
                header = dict(json.loads(file.read(self._start - 8) if self._start < size else ""))
            header.pop("__metadata__", None)
            is_whole = all(self._start + t["data_offsets"][1] <= size for t in header.values())
        except (ValueError, LookupError, TypeError):
            is_whole = False
        if not is_whole:
            raise ClozeError("{path}: it is cut short or damaged; fetch it again", path=path)
        self.tensors = {_roberta_name(name): tensor for name, tensor in header.items()}

    def read(self, name: str, rows: slice = slice(None)) -> Floats:
        tensor = self.tensors[name]
        dtype, (height, *rest) = np.dtype(_DTYPES[tensor["dtype"]]), tensor["shape"]
        (first, end, _), width = rows.indices(height), math.prod(rest)
        offset = self._start + tensor["data_offsets"][0] + dtype.itemsize * first * width
        values = np.fromfile(self._path, dtype, (end - first) * width, offset=offset)
        if tensor["dtype"] == "BF16":  # the upper half of a float32
            values = (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32, copy=False).reshape(end - first, *rest)


class Checkpoint(Weights):
    """The weights in a model's folder, with its settings."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.config = folder, read_config(folder / CONFIG)
        super().__init__(folder / WEIGHTS)
        self.piece_count, self.width = map(int, self.tensors[WORD_TABLE]["shape"])

    def position_vectors(self) -> Floats:
        """What is added to the word piece at each place of a text."""
        is_bert = self.config["model_type"] in ("bert", "distilbert")
        first = 0 if is_bert else self.config["pad_token_id"] + 1
        return self.read("embeddings.position_embeddings.weight")[first:]
