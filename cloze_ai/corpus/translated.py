"""Tatoeba's sentences with their translations, from the three files in which it publishes them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..files.documents import read_lines
from ..files.progress import Progress, part_of
from ..language.tokens import normalize
from .readers import Intake, read_corpus
from .sentence import Sentence


def _rows(path: Path, progress: Progress) -> Iterator[list[str]]:
    return (line.split("\t") for line in read_lines(path, progress))


def translated(
    sentences: Path, links: Path, others: Path, progress: Progress, intake: Intake
) -> Iterator[Sentence]:
    """Each sentence with the first translation that is linked to it."""
    linked: dict[str, str] = {}
    for row in _rows(links, part_of(progress, 0, 0.1)):
        linked.setdefault(row[0], row[-1])
    wanted, rows = set(linked.values()), _rows(others, part_of(progress, 0.1, 0.5))
    texts = {row[0]: row[-1] for row in rows if row[0] in wanted}
    for sentence in read_corpus(sentences, part_of(progress, 0.5, 1), intake):
        number = sentence.origin.url.rpartition("/")[2]
        yield replace(sentence, translation=normalize(texts.get(linked.get(number, ""), "")))
