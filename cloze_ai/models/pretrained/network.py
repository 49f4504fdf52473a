"""A converted model that fills gaps."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...files.pack_files import Floats
from ..filler import Question
from .encoder import Encoder, opened
from .pieces import Pieces


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._head = Encoder(folder), opened(folder / "head.onnx")
        pieces = Pieces(folder)
        self.mask, self.cut, self.spelling = pieces.mask, pieces.cut, pieces.spelling

    def fill(self, questions: Sequence[Question]) -> Iterator[Floats]:
        asked = [(question.shown, (question.place,)) for question in questions]
        found = self._encoder.read(asked, lambda rows: self._head.run(None, {"states": rows})[0])
        latest = [max(*question.shown, question.answer or 0) for question in questions]
        return self._encoder.table.choices([found[own][0] for own in asked], latest)
