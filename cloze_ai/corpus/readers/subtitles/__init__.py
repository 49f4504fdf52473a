"""Subtitles. A sentence often runs over several cues."""

from collections.abc import Iterator
from itertools import islice

from ....files.documents import Document
from ...sentence import Sentence
from ..intake import Intake
from .cues import matches, read_cues
from .joining import sentences
from .languages import own_lines, own_styles
from .speech import spoken

__all__ = ["matches", "read"]

_BATCH = 20_000
"""Cues that are judged together. A film has a tenth of that."""


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    cues = read_cues(document)
    while batch := list(islice(cues, _BATCH)):
        yield from sentences(own_lines(spoken(own_styles(batch, intake)), intake), intake.rules)
