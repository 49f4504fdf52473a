"""The last sentence of a file that may be cut short, in a format that has no mark at its end."""

from collections.abc import Iterator

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...language.tokens import CLOSERS, ENDS
from ..sentence import Sentence
from .intake import Intake

_STOPS = tuple(ENDS + CLOSERS + "…")
_MOSTLY = 0.75
"""Where so many sentences end in a stop, one that does not is unfinished."""


def without_cut_end(
    sentences: Iterator[Sentence], document: Document, intake: Intake
) -> Iterator[Sentence]:
    """A file that stops in mid-line and mid-sentence loses that sentence, and the report tells."""
    last, count, stopped, translated = None, 0, 0, 0
    for sentence in sentences:
        if last:
            count += 1
            stopped += last.text.endswith(_STOPS)
            translated += last.translation.endswith(_STOPS)
            yield last
        last = sentence
    if not last:
        return
    parts = (last.text, stopped), (last.translation, translated)
    is_unfinished = any(n > _MOSTLY * count and not text.endswith(_STOPS) for text, n in parts)
    if is_unfinished and document.ends_in_mid_line:
        intake.skipped[DropReason.CUT_SHORT] += 1
    else:
        yield last
