"""A pretrained model's folder at work in one search: its gap model, and its sentence model."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..files.manifest import read_manifest
from ..files.pack_files import Floats, loading
from ..language.tokens import fold
from .calibrations import FURTHER_PIECE, LOSS_IN_TURN, SURE_RIVALS, USUAL_SURE_RIVAL, calibration
from .interface import RIVALS, Blank, Encoding, Guess, MaskedLM, MaskQuery
from .loaded import loaded

MEANINGS_FOLDER = "meanings"
"""The sentence model's folder, inside the gap model's."""
MOST_PIECES = 160
"""How many word pieces round a gap the model is shown."""
_BLANKS_AT_A_TIME = 48
_MOST_FURTHER_PIECES = 2
_NEGLIGIBLE = math.log(0.001)


@dataclass(frozen=True)
class _Step(MaskQuery):
    """One query towards a guess. A step with no answer asks only for rivals."""

    span: int | None = None
    """The span whose rivals the step gives."""


_Reply = tuple[float, dict[str, float]]
"""The answer's loss, and the probabilities of the likeliest other pieces."""


def _step(shown: list[int], place: int, answer: int | None, span: int | None) -> _Step:
    first = max(0, min(place - MOST_PIECES // 2, len(shown) - MOST_PIECES))
    return _Step(tuple(shown[first : first + MOST_PIECES]), place - first, answer, span)


def _steps(blank: Blank, text: Encoding, mask: int, at_once: bool) -> Iterator[_Step]:
    """The queries that fill a blank's masked pieces, from left to right or all at once.

    Those of the second kind show the same pieces, so one pass through the network answers all.
    """
    of_span = [
        [i for i, (a, b) in enumerate(text.spans) if a < end and start < b]
        for start, end in blank.spans
    ]
    masked = sorted({i for pieces in of_span for i in pieces})
    for done, place in enumerate(masked):
        hidden = masked if at_once else masked[done:]
        shown = [mask if i in hidden else piece for i, piece in enumerate(text.pieces)]
        span = next((i for i, pieces in enumerate(of_span) if pieces[:1] == [place]), None)
        last = place if span is None else of_span[span][-1]
        yield _step(shown, place, text.pieces[place], span if last == place else None)
        if last != place:  # before more masks, the model proposes only the beginnings of words
            yield _step(shown[: place + 1] + shown[last + 1 :], place, None, span)


def _reply(step: _Step, scores: Floats, model: MaskedLM) -> _Reply:
    likely = (scores > _NEGLIGIBLE).nonzero()[0]
    best = likely[(-scores[likely]).argsort()[:RIVALS]].tolist()
    loss = 0 if step.answer is None else -float(scores[step.answer])
    # By its spelling alone, an uncased model's "cafe" would be a rival of "café".
    others = (piece for piece in best if piece != step.answer)
    return loss, {model.spelling(piece): math.exp(scores[piece]) for piece in others}


def _rivals(pieces: dict[str, float], blank: Blank, span: int) -> dict[str, float]:
    """The pieces that start a word, less names: those with a capital that the answer lacks."""
    start, end = blank.spans[span]
    answer, after_space = blank.text[start:end], blank.text[:start].endswith(" ")
    rivals: dict[str, float] = {}
    for piece, share in pieces.items():
        word, starts_a_word = piece.strip(), piece.startswith(" ") or not after_space
        if starts_a_word and word.isalpha() and (word == word.lower() or answer != answer.lower()):
            rivals[fold(word)] = rivals.get(fold(word), 0) + share
    rivals.pop(fold(answer), None)
    return dict(sorted(rivals.items(), key=lambda rival: -rival[1]))


def _length_adjusted(loss: float, further_pieces: int) -> float:
    """The loss of a word of several pieces, on the scale of a word of one piece."""
    factor = FURTHER_PIECE ** max(0, min(further_pieces, _MOST_FURTHER_PIECES))
    return max(0, loss + math.log((1 + (factor - 1) * math.exp(-loss)) / factor))


def masked_lm_in(folder: Path) -> MaskedLM:
    """The network of a downloaded model or of a large pack."""
    from .pretrained.networks import ConvertedLM, OneFileLM  # these import tokenizers

    is_one_file = (folder / "model.onnx").exists() and not (folder / "network.json").exists()
    load: Callable[[Path], MaskedLM] = OneFileLM if is_one_file else ConvertedLM
    return loaded("gaps", load, folder, folder / "manifest.json")


class Transformer:
    """A `GapModel` that caches the replies of one search, and is loaded when first used."""

    def __init__(self, folder: Path, language: str = "") -> None:
        manifest = read_manifest(folder)
        self.folder, self.language = folder, language or manifest["language"]
        self.name = str(manifest.get("model", ""))
        self.calibration = calibration(self.name, self.language)
        self._sure_rival = SURE_RIVALS.get(self.name, USUAL_SURE_RIVAL)
        self._quick_replies: dict[_Step, _Reply] = {}
        """Kept because the best few gaps of a quick guess come back for a full one."""

    def check(self) -> None:
        """Raise ClozeError unless the model runs."""
        with loading(self.folder):
            self.guess([Blank("a b", ((0, 1),))])

    def _ask(self, model: MaskedLM, plans: Sequence[Sequence[_Step]]) -> dict[_Step, _Reply]:
        steps = dict.fromkeys(step for plan in plans for step in plan)
        new = [step for step in steps if step not in self._quick_replies]
        filled = model.fill(new)
        replies = {step: _reply(step, row, model) for step, row in zip(new, filled, strict=True)}
        return {step: replies.get(step) or self._quick_replies[step] for step in steps}

    def _guess(self, blanks: Sequence[Blank], quick: bool, with_rivals: bool) -> Iterator[Guess]:
        model = masked_lm_in(self.folder)
        encodings = model.encode([blank.text for blank in blanks])
        pairs = zip(blanks, encodings, strict=True)
        plans = [list(_steps(*pair, model.mask, at_once=quick)) for pair in pairs]
        if quick or not with_rivals:
            plans = [[step for step in plan if step.answer is not None] for plan in plans]
        replies = self._ask(model, plans)
        if quick:
            self._quick_replies.update(replies)
        for blank, plan in zip(blanks, plans, strict=True):
            losses = [replies[step][0] for step in plan if step.answer is not None]
            loss = sum(losses[:1]) + sum(losses[1:]) * (LOSS_IN_TURN if quick else 1)
            loss = _length_adjusted(loss, len(losses) - len(blank.spans))
            likely = {step.span: replies[step][1] for step in plan}
            rivals = [_rivals(likely.get(i, {}), blank, i) for i in range(len(blank.spans))]
            sure = (word for word, share in rivals[0].items() if share > self._sure_rival)
            yield Guess(loss, tuple(rivals), tuple(sure))

    def _guesses(self, blanks: Sequence[Blank], quick: bool, with_rivals: bool) -> list[Guess]:
        starts = range(0, len(blanks), _BLANKS_AT_A_TIME)
        batches = (blanks[start : start + _BLANKS_AT_A_TIME] for start in starts)
        return [guess for batch in batches for guess in self._guess(batch, quick, with_rivals)]

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        """A guess for each blank. A quick guess takes one pass, however long the answer is."""
        return self._guesses(blanks, quick, with_rivals=True)

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        (start, end), text = blank.spans[0], blank.text
        blanks = [Blank(text[:start] + w + text[end:], ((start, start + len(w)),)) for w in words]
        return [-guess.cross_entropy for guess in self._guesses(blanks, False, with_rivals=False)]


class SentenceModel:
    """A `MeaningModel` that caches the vectors of one search, and is loaded when first used."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._vectors: dict[Blank, Floats] = {}

    def vectors(self, blanks: Sequence[Blank]) -> Floats:
        if new := [blank for blank in dict.fromkeys(blanks) if blank not in self._vectors]:
            from .pretrained.networks import Embedder  # it imports tokenizers

            embedder = loaded("meanings", Embedder, self._folder, self._folder)
            self._vectors.update(zip(new, embedder.vectors(new), strict=True))
        return np.array([self._vectors[blank] for blank in blanks])


def meanings_beside(gap_model: Path) -> SentenceModel | None:
    folder = gap_model / MEANINGS_FOLDER
    return SentenceModel(folder) if folder.is_dir() else None
