"""A model's word pieces.

With all of XLM-R's pieces, `tokenizers` takes 270 MB that it never gives back, and holds up every
window for a second as it loads. So a text is cut with only those pieces that occur in it.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from tokenizers import Tokenizer, models

from ...files.pack_files import loading, read_arrays
from ..filler import Cut

_SPECIAL = "<s>", "</s>", "<mask>", "<unk>"
_LONGEST_PIECE = 16
_NOT_LATIN = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff\u2c00-\ufdff\ufe70-\uffff]")


def write_pieces(tokenizer: dict[str, Any], folder: Path, count: int) -> tuple[list[int], int]:
    """Returns the publisher's numbers in our order, which has Latin first, and how many that is.

    The special pieces are kept apart, so that "<mask>" in a sentence is text like any other.
    """
    numbers = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    model, order, latin = tokenizer["model"], list(range(count)), count
    arrays: dict[str, Any] = {}
    if "unk_id" in model:
        pieces = [("" if name in numbers else name, score) for name, score in model["vocab"]]
        other = [bool(_NOT_LATIN.search(name)) for name, _ in pieces]
        order, latin = sorted(range(len(pieces)), key=other.__getitem__), other.count(False)
        names, arrays["scores"] = zip(*map(pieces.__getitem__, order), strict=True)
        arrays["names"] = np.frombuffer("\n".join(names).encode(), np.uint8)
        model = model | {"vocab": [["<unk>", 0]], "unk_id": 0}
    bare: dict[str, Any] = tokenizer | {"model": model, "added_tokens": []}
    bare |= dict.fromkeys(("truncation", "padding", "post_processor"))
    (folder / "tokenizer.json").write_text(json.dumps(bare), "utf-8")
    special = [order.index(numbers[name]) for name in _SPECIAL]
    np.savez(folder / "pieces.npz", special=special, **arrays)
    return order, latin


class _Names:
    def __init__(self, lines: str) -> None:
        self.names = lines.split("\n") if lines else []
        self.numbers = {name: number for number, name in enumerate(self.names)}


_in_memory: WeakValueDictionary[bytes, _Names] = WeakValueDictionary()
"""XLM-R and its sentence model have the same pieces."""


class Pieces:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            self._start, self._end, self.mask, self._unknown = arrays["special"].tolist()
            self._scores = arrays.get("scores", np.zeros(1))
            names = arrays["names"].tobytes() if "names" in arrays else b""
            key = hashlib.sha256(names).digest()
            self._shared = _in_memory.get(key) or _in_memory.setdefault(key, _Names(names.decode()))
        self._names, self._numbers = self._shared.names, self._shared.numbers

    def _found_in(self, texts: Sequence[str]) -> list[int]:
        normalise = self._tokenizer.normalizer.normalize_str
        split = self._tokenizer.pre_tokenizer.pre_tokenize_str
        words = {word for text in set(texts) for word, _ in split(normalise(text))}
        parts = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1)
        }
        return sorted(self._numbers[part] for part in parts if part in self._numbers)

    def _tokenizer_for(self, texts: Sequence[str]) -> tuple[Any, Sequence[int]]:
        """With the model's number for each of its pieces."""
        if not self._names:
            return self._tokenizer, range(self._tokenizer.get_vocab_size())
        found = self._found_in(texts)
        # No word holds a space, so that can stand for the unknown piece.
        few = [(" ", self._scores.min()), *((self._names[n], self._scores[n]) for n in found)]
        tokenizer = Tokenizer(models.Unigram(few, 0))
        tokenizer.normalizer = self._tokenizer.normalizer
        tokenizer.pre_tokenizer = self._tokenizer.pre_tokenizer
        return tokenizer, [self._unknown, *found]

    def cut(self, texts: Sequence[str]) -> list[Cut]:
        tokenizer, numbers = self._tokenizer_for(texts)
        return [
            Cut(
                [self._start, *(numbers[piece] for piece in encoded.ids), self._end],
                [(0, 0), *encoded.offsets, (0, 0)],
            )
            for encoded in map(tokenizer.encode, texts)
        ]

    def spelling(self, piece: int) -> str:
        if self._names:
            return self._names[piece].replace("▁", " ")
        return str(self._tokenizer.decode([piece]))
