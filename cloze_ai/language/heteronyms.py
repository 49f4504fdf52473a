"""The Japanese spellings of several readings, and the contexts that prove each: 角を曲がる is かど.

The table is a decision list, as in speech synthesis. It needs no dictionary and no translation.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .tokens import HAN, Span, written_stem

_TABLE = Path(__file__).parent / "data" / "ja-heteronyms.tsv"
_JOINS = f"[{HAN}ァ-ー0-9０-９]"
_SHORTHANDS = str.maketrans(
    {"W": f"(?<!{_JOINS})_(?!{_JOINS})", "K": _JOINS, "N": "[0-9０-９一二三四五六七八九十百千何]"}
)


class Heteronym(NamedTuple):
    """One reading of a spelling."""

    row: int
    lemma: str
    kana: str
    gloss: str
    context: str


@cache
def _table() -> dict[str, list[Heteronym]]:
    by_lemma: dict[str, list[Heteronym]] = {}
    for row, line in enumerate(_TABLE.read_text("utf-8").splitlines()):
        if line and not line.startswith("#"):
            lemmas, kana, gloss, context = line.split("\t")
            for lemma in lemmas.split():
                reading = Heteronym(row, lemma, kana, gloss, context.translate(_SHORTHANDS))
                by_lemma.setdefault(lemma, []).append(reading)
    return by_lemma


def heteronyms(lemma: str) -> list[Heteronym]:
    return _table().get(lemma, [])


def proved_reading(lemmas: Iterable[str], text: str, span: Span) -> Heteronym | None:
    """The reading that the text around a token proves. `lemmas` are the words that it may be."""
    start, text = span[0], text.replace("_", " ")
    text = f"{text[:start]}_{text[start + len(written_stem(text[slice(*span)])) :]}"
    rows = sorted(reading for lemma in lemmas for reading in heteronyms(lemma))
    return next((reading for reading in rows if re.search(reading.context, text)), None)
