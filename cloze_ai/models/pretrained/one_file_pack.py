"""Reading a large pack whose whole network is one model.onnx. Users have such packs installed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ...files.pack_files import Floats, loading, read_arrays
from ..interface import Encoding, MaskQuery
from ..onnx_models import open_model
from .tokenizer import piece_spelling

_SENTENCES_A_BATCH = 12


class OneFileLM:
    """A `MaskedLM` that kept only one language's word pieces, and numbers them by its own rows."""

    def __init__(self, folder: Path) -> None:
        with loading(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            self._rows, self._padding = arrays["rows"], int(arrays["padding"])
            self._numbers = np.unique(self._rows, return_index=True)[1]
            self.mask = int(arrays["mask"])
        with loading(folder / "model.onnx") as path:
            self._session = open_model(path)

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
