"""The sentence model that comes with a pretrained gap model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..files.pack_files import Floats
from .interface import Blank
from .loaded import embedder_in

FOLDER = "meanings"
"""The sentence model's folder, inside the gap model's."""


class Meanings:
    """A `MeaningModel` that caches the vectors of one search, and is loaded when first used."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[Blank, Floats] = {}

    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        if new := [blank for blank in dict.fromkeys(blanks) if blank not in self._read]:
            self._read.update(zip(new, embedder_in(self._folder).vectors(new), strict=True))
        return np.array([self._read[blank] for blank in blanks])


def meanings_beside(gap_model: Path) -> Meanings | None:
    return Meanings(gap_model / FOLDER) if (gap_model / FOLDER).is_dir() else None
