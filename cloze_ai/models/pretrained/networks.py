"""Converted models at work: the encoder, as a masked language model and as a sentence model."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from ...files.pack_files import Floats, loading, read_arrays
from ..interface import Blank, Encoding, MaskQuery
from ..onnx_models import THREADS, open_model
from .table import EmbeddingTable
from .tokenizer import PieceTokenizer, piece_spelling

ATTENTION_MASK = "hidden"
"""The name of that input in the stored graphs."""
_PADDING_SCORE = -1e4
_PIECES_A_BATCH = 128
_SENTENCES_A_BATCH = 12
_MOST_EMBEDDED_PIECES = 128

_Request = tuple[tuple[int, ...], Sequence[int]]
"""A text's pieces, and the places whose states are wanted."""


def _open(path: Path, threads: int = 1) -> Any:
    with loading(path):
        return open_model(path, threads)


class _Encoder:
    def __init__(self, folder: Path) -> None:
        with loading(folder / "network.json") as path:
            files = range(json.loads(path.read_bytes())["files"])
        self._layers = [_open(folder / f"layers-{number}.onnx") for number in files]
        self._table, self._tokenizer = EmbeddingTable(folder), PieceTokenizer(folder)

    def _run(self, batch: Sequence[_Request]) -> Floats:
        lengths = np.array([[len(shown)] for shown, _ in batch])
        is_text = np.arange(lengths.max()) < lengths
        pieces = np.zeros(is_text.shape, np.int64)
        pieces[is_text] = np.concatenate([shown for shown, _ in batch])
        states = self._table.vectors(pieces).reshape(pieces.size, -1)
        mask = np.where(is_text, 0, _PADDING_SCORE).astype(np.float32)
        feed: dict[str, Any] = {ATTENTION_MASK: mask[:, None, None]}
        kept = [row * is_text.shape[1] + i for row, (_, places) in enumerate(batch) for i in places]
        for layers in self._layers:
            if layers is self._layers[-1]:
                feed["places"] = np.array(kept, np.int64)
            (states,) = layers.run(None, feed | {"states": states})
        return states

    def _states(
        self, requests: Sequence[_Request], finish: Callable[[Floats], Floats] = np.asarray
    ) -> list[Floats]:
        """The wanted states of each request, passed through `finish`.

        Texts of like length go together. A thread for each batch beats threads that share one.
        """
        waiting, batches = sorted(dict.fromkeys(requests), key=lambda text: -len(text[0])), []
        most = -(-len(waiting) // THREADS)  # so that a few texts keep every thread busy
        while waiting:
            batches.append(waiting[: max(1, min(most, _PIECES_A_BATCH // len(waiting[0][0])))])
            del waiting[: len(batches[-1])]
        states_of: dict[_Request, Floats] = {}
        with ThreadPoolExecutor(THREADS) as pool:
            finished = pool.map(lambda batch: finish(self._run(batch)), batches)
            for batch, states in zip(batches, finished, strict=True):
                ends = np.cumsum([len(places) for _, places in batch])
                states_of.update(zip(batch, np.split(states, ends[:-1]), strict=True))
        return [states_of[request] for request in requests]


class ConvertedLM(_Encoder):
    """A `MaskedLM` in the files that `convert` writes."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._head, self.mask = _open(folder / "head.onnx"), self._tokenizer.mask
        self.encode, self.spelling = self._tokenizer.encode, self._tokenizer.spelling

    def fill(self, queries: Sequence[MaskQuery]) -> Iterator[Floats]:
        places: dict[tuple[int, ...], tuple[int, ...]] = defaultdict(tuple)
        for query in queries:
            places[query.shown] += (query.place,)
        requests = [(query.shown, places[query.shown]) for query in queries]
        filled = self._states(requests, lambda rows: self._head.run(None, {"states": rows})[0])
        pairs = zip(queries, filled, strict=True)
        directions = [rows[places[query.shown].index(query.place)] for query, rows in pairs]
        highest = [max(*query.shown, query.answer or 0) for query in queries]
        return self._table.log_softmax(directions, highest)


class Embedder(_Encoder):
    """A `MeaningModel`: texts that mean the same lie close, in any of its languages."""

    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        encodings = self._tokenizer.encode([blank.text for blank in blanks])
        shown = (tuple(encoding.pieces[:_MOST_EMBEDDED_PIECES]) for encoding in encodings)
        texts, rows = self._states([(pieces, range(len(pieces))) for pieces in shown]), []
        for blank, encoding, states in zip(blanks, encodings, texts, strict=True):
            spans = encoding.spans[:_MOST_EMBEDDED_PIECES]
            inside = [any(a < end and start < b for start, end in blank.spans) for a, b in spans]
            rows.append([states.mean(0), states[inside if any(inside) else slice(None)].mean(0)])
        vectors = np.array(rows, np.float32)
        vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
        return vectors


class OneFileLM:
    """A `MaskedLM` in a large pack whose whole network is one model.onnx, as users have installed.

    Such a pack kept only one language's word pieces, and numbers them by its rows.
    """

    def __init__(self, folder: Path) -> None:
        with loading(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            self._rows, self._padding = arrays["rows"], int(arrays["padding"])
            self._numbers = np.unique(self._rows, return_index=True)[1]
            self.mask = int(arrays["mask"])
        self._session = _open(folder / "model.onnx", THREADS)

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        encoded = map(self._tokenizer.encode, texts)
        return [Encoding(self._rows[text.ids].tolist(), text.offsets) for text in encoded]

    def spelling(self, piece: int) -> str:
        return piece_spelling(self._tokenizer, int(self._numbers[piece]))

    def fill(self, queries: Sequence[MaskQuery]) -> Iterator[Floats]:
        for start in range(0, len(queries), _SENTENCES_A_BATCH):
            batch = queries[start : start + _SENTENCES_A_BATCH]
            width = max(len(query.shown) for query in batch)
            feed = {
                "pieces": [q.shown + (self._padding,) * (width - len(q.shown)) for q in batch],
                "real": [np.arange(width) < len(query.shown) for query in batch],
                "places": [query.place for query in batch],
            }
            arrays = {name: np.array(values, np.int64) for name, values in feed.items()}
            yield from self._session.run(None, arrays)[0]
