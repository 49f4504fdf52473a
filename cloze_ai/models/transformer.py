"""A large pack: a pretrained masked language model that gives the finalists a second reading."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..files.manifest import read_manifest
from ..files.pack_files import loading, open_model, read_arrays
from ..language.tokens import Span
from ..ranking.candidate import Candidate
from ..ranking.weights import LARGE_SHARE

_MOST_PIECES = 160
_PIECES_A_BATCH = 400


class LargePack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _parts(self) -> tuple[Any, dict[str, Any], Any]:
        from tokenizers import Tokenizer

        with loading(self.folder / "tokenizer.json") as path:
            tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(self.folder / "pieces.npz") as path:
            arrays = read_arrays(path)
        with loading(self.folder / "model.onnx") as path:
            return tokenizer, arrays, open_model(path)

    def check(self) -> None:
        with loading(self.folder / "model.onnx"):
            self.cross_entropies([("a b", [(0, 1)])])

    def _steps(self, text: str, spans: Sequence[Span]) -> list[tuple[list[int], int, int]]:
        """For each piece of the gap: the sentence with it and the later ones masked."""
        tokenizer, arrays, _ = self._parts
        encoded = tokenizer.encode(text)
        rows, mask = arrays["rows"][encoded.ids].tolist(), int(arrays["mask"])
        hidden = [
            i
            for i, (a, b) in enumerate(encoded.offsets)
            if any(a < end and start < b for start, end in spans)
        ]
        steps = []
        for done, place in enumerate(hidden):
            shown = [mask if i in hidden[done:] else row for i, row in enumerate(rows)]
            first = max(0, min(place - _MOST_PIECES // 2, len(rows) - _MOST_PIECES))
            steps.append((shown[first : first + _MOST_PIECES], place - first, rows[place]))
        return steps

    def cross_entropies(self, gaps: Sequence[tuple[str, Sequence[Span]]]) -> list[float]:
        """A word's pieces are filled from left to right."""
        _, arrays, session = self._parts
        steps = [(*step, i) for i, gap in enumerate(gaps) for step in self._steps(*gap)]
        steps.sort(key=lambda step: -len(step[0]))
        totals = np.zeros(len(gaps))
        while steps:
            width = len(steps[0][0])
            shown, places, answers, owners = zip(*steps[: _PIECES_A_BATCH // width], strict=True)
            del steps[: len(shown)]
            padded = [row + [int(arrays["padding"])] * (width - len(row)) for row in shown]
            real = np.arange(width) < np.array(list(map(len, shown)))[:, None]
            feed = {"pieces": padded, "real": real, "places": places}
            scores = session.run(None, {k: np.array(v, np.int64) for k, v in feed.items()})[0]
            np.subtract.at(totals, list(owners), scores[range(len(shown)), answers])
        return list(totals.tolist())

    def reconsider(self, candidates: Sequence[Candidate]) -> None:
        """Blend its cross-entropy into the gap model's."""
        gaps = [(c.passage.text, c.passage.gap_spans(c.gaps)) for c in candidates]
        for candidate, own in zip(candidates, self.cross_entropies(gaps), strict=True):
            candidate.cross_entropy += LARGE_SHARE * (own - candidate.cross_entropy)


@lru_cache(1)
def _shared(folder: Path, stamp: int) -> LargePack:
    return LargePack(folder)


def open_large_pack(folder: Path) -> LargePack:
    read_manifest(folder)
    return _shared(folder.absolute(), (folder / "manifest.json").stat().st_mtime_ns)
