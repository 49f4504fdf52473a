"""A converted sentence model: texts that mean the same lie close, in any of its languages."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...files.pack_files import Floats
from ..interface import Blank
from .encoder import Encoder
from .pieces import Pieces

_MOST_PIECES = 128


class Embedder:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._pieces = Encoder(folder), Pieces(folder)

    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        cuts = self._pieces.cut([blank.text for blank in blanks])
        shown = (tuple(cut.pieces[:_MOST_PIECES]) for cut in cuts)
        asked = [(pieces, range(len(pieces))) for pieces in shown]
        found, rows = self._encoder.read(asked), []
        for blank, cut, own in zip(blanks, cuts, asked, strict=True):
            spans = cut.spans[:_MOST_PIECES]
            inside = [any(a < end and start < b for start, end in blank.spans) for a, b in spans]
            states = found[own]
            rows.append([states.mean(0), states[inside if any(inside) else slice(None)].mean(0)])
        vectors = np.array(rows, np.float32)
        vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
        return vectors
