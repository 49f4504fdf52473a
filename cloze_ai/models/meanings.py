"""The sentence model that comes with a pretrained gap model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..files.pack_files import Floats
from .interface import Blank
from .loaded import embedder_in

MEANINGS_FOLDER = "meanings"
"""The sentence model's folder, inside the gap model's."""


class SentenceModel:
    """A `MeaningModel` that caches the vectors of one search, and is loaded when first used."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._vectors: dict[Blank, Floats] = {}

    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        if new := [blank for blank in dict.fromkeys(blanks) if blank not in self._vectors]:
            self._vectors.update(zip(new, embedder_in(self._folder).vectors(new), strict=True))
        return np.array([self._vectors[blank] for blank in blanks])


def meanings_beside(gap_model: Path) -> SentenceModel | None:
    folder = gap_model / MEANINGS_FOLDER
    return SentenceModel(folder) if folder.is_dir() else None
