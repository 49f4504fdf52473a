"""The development gaps that readers have tried, and what each model makes of them."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from cloze_ai.language.language import Language
from cloze_ai.models.calibrations import FURTHER_PIECE
from cloze_ai.models.interface import Blank, Guess
from cloze_ai.models.transformer import Transformer
from cloze_ai.suggest.gap import Gap
from cloze_ai.suggest.given_gap import gap_from_blanks
from cloze_ai.training.evaluation.norms import read_norms

from .data import CACHE, DATA
from .reader import readings

_LEAST_SHARE = 0.05
_AT_A_TIME = 200


@dataclass(frozen=True)
class Answered:
    gap: Gap
    shown: str
    word: str
    kind: str
    """A reading's, or "people"."""
    found: float
    """The share of readers who gave the word."""


def _gap(language: Language, shown: str, word: str, kind: str) -> Gap:
    is_starter = kind in ("written", "starter")
    return replace(
        gap_from_blanks(language, shown, [word]),
        is_starter=is_starter,
        written_for=kind == "written",
    )


def answered(language: Language) -> list[Answered]:
    rows = [
        (asked.shown, asked.text[slice(*asked.span)], read.kind, float(read.guess == asked.answer))
        for asked, read in readings(language.code, "dev").items()
    ]
    if language.code == "en":
        norms = read_norms(DATA / "en/dev/peelle2020-half.tsv")
        rows += [
            (sentence, word, "people", share)
            for (sentence, word), share in norms.items()
            if share >= _LEAST_SHARE and " " not in word
        ]
    return [
        Answered(_gap(language, shown, word, kind), shown, word, kind, found)
        for shown, word, kind, found in rows
    ]


class Remembered(Transformer):
    """Keeps its cross-entropies on disk, so that a fit is quick to repeat. It has no rivals."""

    def key(self, blank: Blank) -> str:
        return hashlib.sha256(repr((self.name, FURTHER_PIECE, blank)).encode()).hexdigest()

    def guess(self, blanks: Sequence[Blank], *, quick: bool = False) -> list[Guess]:
        with closing(sqlite3.connect(CACHE / "losses.sqlite", timeout=60)) as db:
            db.execute("create table if not exists losses (key primary key, loss)")
            known = dict(db.execute("select * from losses"))
            new = [blank for blank in blanks if self.key(blank) not in known]
            for start in range(0, len(new), _AT_A_TIME):
                some = new[start : start + _AT_A_TIME]
                pairs = zip(some, super().guess(some), strict=True)
                found = {self.key(blank): guess.cross_entropy for blank, guess in pairs}
                db.executemany("replace into losses values (?, ?)", found.items())
                db.commit()
                known |= found
        return [Guess(known[self.key(blank)], ({},) * len(blank.spans)) for blank in blanks]
