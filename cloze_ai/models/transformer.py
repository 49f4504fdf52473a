"""A large pack's pretrained masked language model as a gap model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..files.manifest import read_manifest
from ..files.pack_files import Floats, loading, read_arrays
from ..language.tokens import fold
from .calibrations import TRANSFORMER
from .interface import RIVALS, Blank, Guess
from .onnx_session import open_model

_MOST_PIECES = 160
_PIECES_A_BATCH = 400


@dataclass(frozen=True)
class _Step:
    """The sentence with one piece of the answer, and the later ones, masked."""

    shown: list[int]
    place: int
    answer: int
    whole: tuple[int, ...]
    """The spans that are this piece alone."""


class Transformer:
    calibration = TRANSFORMER

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _parts(self) -> tuple[Any, dict[str, Any], Any]:
        from tokenizers import Tokenizer

        with loading(self.folder / "tokenizer.json") as path:
            tokenizer = Tokenizer.from_buffer(path.read_bytes())
        with loading(self.folder / "pieces.npz") as path:
            arrays = read_arrays(path)
            arrays["pieces"] = np.unique(arrays["rows"], return_index=True)[1]
        with loading(self.folder / "model.onnx") as path:
            return tokenizer, arrays, open_model(path)

    def check(self) -> None:
        with loading(self.folder / "model.onnx"):
            self.guess([Blank("a b", ((0, 1),))])

    def _steps(self, blank: Blank) -> list[_Step]:
        tokenizer, arrays, _ = self._parts
        encoded = tokenizer.encode(blank.text)
        rows, mask = arrays["rows"][encoded.ids].tolist(), int(arrays["mask"])
        of_span = [
            [i for i, (a, b) in enumerate(encoded.offsets) if a < end and start < b]
            for start, end in blank.spans
        ]
        hidden, steps = sorted({i for pieces in of_span for i in pieces}), []
        for done, place in enumerate(hidden):
            shown = [mask if i in hidden[done:] else row for i, row in enumerate(rows)]
            first = max(0, min(place - _MOST_PIECES // 2, len(rows) - _MOST_PIECES))
            # Before more masks, the model proposes only the beginnings of words.
            whole = tuple(i for i, pieces in enumerate(of_span) if pieces == [place])
            shown = shown[first : first + _MOST_PIECES]
            steps.append(_Step(shown, place - first, rows[place], whole))
        return steps

    def _scores(self, steps: Sequence[_Step]) -> Floats:
        """Steps by pieces: log-probabilities. The longest sentence comes first."""
        _, arrays, session = self._parts
        width, padding = len(steps[0].shown), int(arrays["padding"])
        feed = {
            "pieces": [step.shown + [padding] * (width - len(step.shown)) for step in steps],
            "real": [np.arange(width) < len(step.shown) for step in steps],
            "places": [step.place for step in steps],
        }
        scores: Floats = session.run(None, {k: np.array(v, np.int64) for k, v in feed.items()})[0]
        return scores

    def _rivals(self, scores: Floats, answer: str) -> dict[str, float]:
        """The likeliest pieces that are spelt as a word of their own is."""
        tokenizer, arrays, _ = self._parts
        rivals: dict[str, float] = {}
        most = min(RIVALS, len(scores) - 1)
        for row in np.argpartition(-scores, most)[:most].tolist():
            piece = int(arrays["pieces"][row])
            word = tokenizer.decode([piece]).strip()
            alone = tokenizer.encode(f" {word}", add_special_tokens=False).ids
            if word.isalpha() and fold(word) != fold(answer) and alone == [piece]:
                rivals[fold(word)] = rivals.get(fold(word), 0) + float(np.exp(scores[row]))
        return dict(sorted(rivals.items(), key=lambda rival: -rival[1]))

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        """A word's pieces are filled from left to right. Only a word of one piece has rivals."""
        waiting = [(step, i) for i, blank in enumerate(blanks) for step in self._steps(blank)]
        waiting.sort(key=lambda pair: -len(pair[0].shown))
        losses = [0.0] * len(blanks)
        rivals: list[list[dict[str, float]]] = [[{} for _ in blank.spans] for blank in blanks]
        while waiting:
            steps, owners = zip(
                *waiting[: _PIECES_A_BATCH // len(waiting[0][0].shown)], strict=True
            )
            del waiting[: len(steps)]
            for step, owner, scores in zip(steps, owners, self._scores(steps), strict=True):
                losses[owner] -= float(scores[step.answer])
                for i in step.whole:
                    answer = blanks[owner].text[slice(*blanks[owner].spans[i])]
                    rivals[owner][i] = self._rivals(scores, answer)
        return [Guess(loss, tuple(own)) for loss, own in zip(losses, rivals, strict=True)]

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        (start, end), text = blank.spans[0], blank.text
        blanks = [Blank(text[:start] + w + text[end:], ((start, start + len(w)),)) for w in words]
        return [-guess.cross_entropy for guess in self.guess(blanks)]


@lru_cache(1)
def _shared(folder: Path, stamp: int) -> Transformer:
    return Transformer(folder)


def open_transformer(folder: Path) -> Transformer:
    read_manifest(folder)
    return _shared(folder.absolute(), (folder / "manifest.json").stat().st_mtime_ns)
