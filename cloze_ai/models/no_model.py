"""What stands in for a gap model where there is none."""

from collections.abc import Sequence

from ..language.language import Language
from ..language.tokens import fold
from .calibrations import NO_MODEL, calibration
from .interface import Blank, Guess


class NoModel:
    """A `GapModel` by which a word is as likely in any gap as in running text."""

    def __init__(self, language: Language) -> None:
        self._language, self.calibration = language, calibration(NO_MODEL, language.code)

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        answers = ([fold(b.text[i:j]) for i, j in b.spans] for b in blanks)
        log_share = self._language.frequencies.log_share
        return [Guess(-sum(map(log_share, words)), ({},) * len(words)) for words in answers]

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        return list(map(self._language.frequencies.log_share, words))
