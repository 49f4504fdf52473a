"""The masked language model of a large pack, which `cloze-ai convert` made."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ..files.pack_files import Floats, loading, read_arrays
from .filler import Cut, Question
from .onnx_session import open_model

_SENTENCES_A_BATCH = 12


class LargePack:
    """Its pieces are the rows that the pack kept of its tokenizer's."""

    def __init__(self, folder: Path) -> None:
        with loading(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            self._rows, self._padding = arrays["rows"], int(arrays["padding"])
            self._numbers = np.unique(self._rows, return_index=True)[1]
            self.mask = int(arrays["mask"])
        with loading(folder / "model.onnx") as path:
            self._session = open_model(path.read_bytes())

    def cut(self, texts: Sequence[str]) -> list[Cut]:
        found = map(self._tokenizer.encode, texts)
        return [Cut(self._rows[encoded.ids].tolist(), encoded.offsets) for encoded in found]

    def spelling(self, piece: int) -> str:
        number = int(self._numbers[piece])
        word = str(self._tokenizer.decode([number])).strip()
        alone = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return " " * (alone == [number]) + word

    def fill(self, questions: Sequence[Question]) -> Iterator[Floats]:
        for start in range(0, len(questions), _SENTENCES_A_BATCH):
            some = questions[start : start + _SENTENCES_A_BATCH]
            width = max(len(asked.shown) for asked in some)
            feed = {
                "pieces": [q.shown + (self._padding,) * (width - len(q.shown)) for q in some],
                "real": [np.arange(width) < len(asked.shown) for asked in some],
                "places": [asked.place for asked in some],
            }
            arrays = {name: np.array(values, np.int64) for name, values in feed.items()}
            yield from self._session.run(None, arrays)[0]
