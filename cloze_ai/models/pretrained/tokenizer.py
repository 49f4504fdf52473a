"""Cutting text into a converted model's word pieces.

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
from tokenizers import BertWordPieceTokenizer, Tokenizer, models

from ...files.pack_files import loading, read_arrays
from ..interface import Encoding
from .checkpoint import TOKENIZER, TOKENIZER_CONFIG, VOCABULARY

_ROBERTA_MARKS = "<s>", "</s>", "<mask>", "<unk>"
_BERT_MARKS = "[CLS]", "[SEP]", "[MASK]", "[UNK]"
_LONGEST_PIECE = 16
_NOT_LATIN = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff\u2c00-\ufdff\ufe70-\uffff]")


def _published_tokenizer(source: Path) -> Any:
    """The contents of a model's tokenizer.json, or of the one that its vocab.txt stands for."""
    if (source / TOKENIZER).exists():
        return json.loads((source / TOKENIZER).read_bytes())
    settings = dict(json.loads((source / TOKENIZER_CONFIG).read_bytes()))
    if "BertTokenizer" not in settings.get("tokenizer_class", "BertTokenizer"):
        raise ValueError(settings["tokenizer_class"])  # such as the Japanese one, with MeCab
    pieces = (source / VOCABULARY).read_text("utf-8").removesuffix("\n").split("\n")
    tokenizer = BertWordPieceTokenizer(
        {piece: number for number, piece in enumerate(pieces)},
        lowercase=settings.get("do_lower_case", True),
        strip_accents=settings.get("strip_accents"),
        handle_chinese_chars=settings.get("tokenize_chinese_chars", True),
    )
    return json.loads(tokenizer.to_str())


def write_tokenizer(source: Path, folder: Path, count: int) -> tuple[list[int], int]:
    """Return the publisher's piece numbers in our order, Latin first, and how many are Latin.

    The special pieces are kept apart, so that "<mask>" in a sentence is text like any other.
    """
    tokenizer = _published_tokenizer(source)
    numbers = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    model, order, latin = tokenizer["model"], list(range(count)), count
    arrays: dict[str, Any] = {}
    if "unk_id" in model:  # a Unigram model; WordPiece and BPE are kept whole
        pieces = [("" if name in numbers else name, score) for name, score in model["vocab"]]
        is_other = [bool(_NOT_LATIN.search(name)) for name, _ in pieces]
        order, latin = sorted(range(len(pieces)), key=is_other.__getitem__), is_other.count(False)
        names, arrays["scores"] = zip(*map(pieces.__getitem__, order), strict=True)
        arrays["names"] = np.frombuffer("\n".join(names).encode(), np.uint8)
        model = model | {"vocab": [["<unk>", 0]], "unk_id": 0}
    bare: dict[str, Any] = tokenizer | {"model": model, "added_tokens": []}
    bare |= dict.fromkeys(("truncation", "padding", "post_processor"))
    (folder / "tokenizer.json").write_text(json.dumps(bare), "utf-8")
    marks = _BERT_MARKS if "[CLS]" in numbers else _ROBERTA_MARKS
    np.savez(folder / "pieces.npz", special=[order.index(numbers[m]) for m in marks], **arrays)
    return order, latin


def piece_spelling(tokenizer: Any, piece: int) -> str:
    """A word piece's text, with a space first if the piece starts a word."""
    text = str(tokenizer.decode([piece]))
    if text[:1] != " " and tokenizer.encode(f" {text}", add_special_tokens=False).ids == [piece]:
        return f" {text}"
    return text


class _Vocabulary:
    def __init__(self, lines: str) -> None:
        self.names = lines.split("\n") if lines else []
        self.numbers = {name: number for number, name in enumerate(self.names)}


_in_memory: WeakValueDictionary[bytes, _Vocabulary] = WeakValueDictionary()
"""XLM-R and its sentence model have the same pieces."""


class PieceTokenizer:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            self._start, self._end, self.mask, self._unknown = arrays["special"].tolist()
            self._scores = arrays.get("scores", np.zeros(1))
            names = arrays["names"].tobytes() if "names" in arrays else b""
            key = hashlib.sha256(names).digest()
            if (vocabulary := _in_memory.get(key)) is None:
                vocabulary = _in_memory[key] = _Vocabulary(names.decode())
        self._vocabulary, self._names = vocabulary, vocabulary.names

    def _pieces_in(self, texts: Sequence[str]) -> list[int]:
        if normalizer := self._tokenizer.normalizer:
            texts = list(map(normalizer.normalize_str, set(texts)))
        split, numbers = self._tokenizer.pre_tokenizer.pre_tokenize_str, self._vocabulary.numbers
        words = {word for text in texts for word, _ in split(text)}
        parts = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1)
        }
        return sorted(numbers[part] for part in parts if part in numbers)

    def _tokenizer_for(self, texts: Sequence[str]) -> tuple[Any, Sequence[int]]:
        """A tokenizer that is enough for the texts, and the model's number for each piece of it."""
        if not self._names:
            return self._tokenizer, range(self._tokenizer.get_vocab_size())
        needed = self._pieces_in(texts)
        # No word holds a space, so that can stand for the unknown piece.
        few = [(" ", self._scores.min()), *((self._names[n], self._scores[n]) for n in needed)]
        tokenizer = Tokenizer(models.Unigram(few, 0))
        tokenizer.normalizer = self._tokenizer.normalizer
        tokenizer.pre_tokenizer = self._tokenizer.pre_tokenizer
        return tokenizer, [self._unknown, *needed]

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        tokenizer, numbers = self._tokenizer_for(texts)
        return [
            Encoding(
                [self._start, *(numbers[piece] for piece in encoded.ids), self._end],
                [(0, 0), *encoded.offsets, (0, 0)],
            )
            for encoded in map(tokenizer.encode, texts)
        ]

    def spelling(self, piece: int) -> str:
        if self._names:
            return self._names[piece].replace("▁", " ")
        return piece_spelling(self._tokenizer, piece)
