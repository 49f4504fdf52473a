"""Subtitles. A sentence often runs over several cues."""

from collections.abc import Iterator
from itertools import islice

from ....files.documents import Document
from ...sentence import Sentence
from ..intake import Intake
from .cues import matches, read_cues
from .joining import joined_sentences
from .languages import lines_in_language, styles_in_language
from .speech import spoken_lines

__all__ = ["matches", "read"]

_BATCH = 20_000
"""How many cues are judged together. A film has a tenth of that."""


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    cues = read_cues(document)
    while batch := list(islice(cues, _BATCH)):
        lines = spoken_lines(styles_in_language(batch, intake.language))
        yield from joined_sentences(lines_in_language(lines, intake.language), intake.rules)
