"""Two gap models that guess as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .interface import RIVALS, Blank, GapModel, Guess


@dataclass(frozen=True)
class Blend:
    main: GapModel
    other: GapModel
    share: float
    """The main model's part, in the cross-entropy and in the rivals alike."""

    @property
    def calibration(self) -> Mapping[str, float]:
        return self.main.calibration

    def _mixed(self, main: float, other: float) -> float:
        return self.share * main + (1 - self.share) * other

    def _rivals(self, main: Mapping[str, float], other: Mapping[str, float]) -> dict[str, float]:
        mixed = {w: self._mixed(main.get(w, 0), other.get(w, 0)) for w in (*main, *other)}
        return dict(sorted(mixed.items(), key=lambda rival: -rival[1])[:RIVALS])

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        main, other = (model.guess(blanks, quick=quick) for model in (self.main, self.other))
        return [
            Guess(
                self._mixed(one.cross_entropy, two.cross_entropy),
                tuple(map(self._rivals, one.rivals, two.rivals)),
            )
            for one, two in zip(main, other, strict=True)
        ]

    def fits(self, blank: Blank, words: Sequence[str]) -> list[float]:
        return list(map(self._mixed, self.main.fits(blank, words), self.other.fits(blank, words)))
