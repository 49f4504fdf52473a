"""Blind readings: a reader who sees only gapped sentences gives one word for each.

Those in `readings/` are model-labelled. They hold a sentence's hash, not its text.
"""

import csv
import hashlib
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.files.documents import read_lines
from cloze_ai.language.tokens import Span, fold
from cloze_ai.starter import Starter
from cloze_ai.suggest.given_gap import fill_blanks

from .word_sample import bare_library

_FOLDER = Path(__file__).with_name("readings")


@dataclass(frozen=True)
class Asked:
    text: str
    span: Span

    @property
    def answer(self) -> str:
        return fold(self.text[slice(*self.span)])

    @property
    def shown(self) -> str:
        return f"{self.text[: self.span[0]]}___{self.text[self.span[1] :]}"


@dataclass(frozen=True)
class Read:
    kind: str
    """How the gap came to be asked."""
    guess: str


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def open_gaps(language: str) -> list[Asked]:
    """Model-written sentences that lead to no word, as news has few of those."""
    lines = (line.split(" | ") for line in read_lines(_FOLDER / f"{language}-open.txt"))
    filled = (fill_blanks(frame, [word]) for frame, words in lines for word in words.split())
    return [Asked(text, span) for text, (span,) in filled]


def readings(language: str, part: str) -> dict[Asked, Read]:
    (corpus,) = bare_library(language, part).items("corpus")
    written = [text for entry in Starter(language) for text in entry.senses[0].examples]
    written += [gap.text for gap in open_gaps(language)]
    return answers_to(language, part, (*CorpusFile(corpus.path).texts(), *written))


def answers_to(language: str, part: str, sentences: Iterable[str]) -> dict[Asked, Read]:
    path, texts = _FOLDER / f"{language}-{part}.tsv", {short_hash(text): text for text in sentences}
    rows = csv.reader(read_lines(path) if path.exists() else (), "excel-tab")
    return {
        Asked(texts[key], (int(start), int(end))): Read(kind, guess)
        for key, start, end, kind, guess in rows
        if key in texts
    }


def sheets(gaps: Mapping[Asked, str], least: int = 1) -> list[list[Asked]]:
    """`gaps` gives the word of each. No sheet has a word or a sentence twice."""
    made: list[tuple[list[Asked], set[str]]] = [([], set()) for _ in range(least)]
    for gap in random.Random(1).sample(list(gaps), len(gaps)):
        free = [sheet for sheet in made if sheet[1].isdisjoint((gap.text, gaps[gap]))]
        if not free:
            made.append(([], set()))
        asked, seen = min(free, key=lambda sheet: len(sheet[0]), default=made[-1])
        asked.append(gap)
        seen.update((gap.text, gaps[gap]))
    return [asked for asked, _ in made]


def write_sheet(path: Path, gaps: Iterable[Asked]) -> None:
    path.write_text("".join(f"{n}\t{gap.shown}\n" for n, gap in enumerate(gaps, 1)), "utf-8")


def record(language: str, part: str, gaps: Mapping[Asked, str], answers: Path) -> None:
    """`gaps` are a sheet's, each with its kind. `answers` has a number and a word on each line."""
    guesses = dict(line.split(maxsplit=1) for line in read_lines(answers) if line.strip())
    with (_FOLDER / f"{language}-{part}.tsv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file, "excel-tab", lineterminator="\n").writerows(
            (short_hash(gap.text), *gap.span, kind, fold(guesses[str(number)].strip()))
            for number, (gap, kind) in enumerate(gaps.items(), 1)
        )


def in_bands(said: np.ndarray, found: np.ndarray, weights: np.ndarray) -> str:
    """Five cells of a table: said / found in per cent, and the number of gaps."""
    cells = []
    for band in range(5):
        inside = (np.minimum(said * 5 // 1, 4) == band) & (weights > 0)
        means = 100 * np.average([said, found], 1, weights * inside + 1e-12)
        cells.append(f"{means[0]:.0f} / {means[1]:.0f} ({inside.sum()})" if inside.any() else "")
    return " | ".join(cells)
