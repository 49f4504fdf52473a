"""A RoBERTa's or a BERT's files as published. The weights are read a few at a time."""

import json
import math
from pathlib import Path

import numpy as np

from ...files.pack_files import Floats

FILES = CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"
_KINDS = ("roberta", "xlm-roberta", "camembert", "bert")
_USUAL = {"position_embedding_type": "absolute", "tie_word_embeddings": True}


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / CONFIG).read_bytes())
        self.tokenizer = json.loads((folder / TOKENIZER).read_bytes())
        if self.config["model_type"] not in _KINDS or self.config["hidden_act"] != "gelu":
            raise ValueError(f"it is a {self.config['model_type']} model, not a RoBERTa")
        for setting, usual in _USUAL.items():
            if self.config.get(setting, usual) != usual:
                raise ValueError(f"its {setting} is not {usual}")
        self._path = folder / WEIGHTS
        with self._path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            tensors, self._start = json.loads(file.read(size)), 8 + size
        self._tensors = {name.removeprefix("roberta."): own for name, own in tensors.items()}
        self.fills_gaps = "lm_head.bias" in self._tensors
        self.first_place = (
            0 if self.config["model_type"] == "bert" else self.config["pad_token_id"] + 1
        )

    def __call__(self, name: str, rows: slice = slice(None)) -> Floats:
        tensor = self._tensors[name]
        if tensor["dtype"] != "F32":
            raise ValueError(f"{name} is stored as {tensor['dtype']}, not F32")
        height, *rest = tensor["shape"]
        (first, end, _), width = rows.indices(height), math.prod(rest)
        offset = self._start + tensor["data_offsets"][0] + 4 * first * width
        values = np.fromfile(self._path, np.float32, (end - first) * width, offset=offset)
        return values.reshape(end - first, *rest)
