"""What an import tells the readers, and hears back from them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...errors import ClozeError
from ...files.documents import Document
from ...files.drop_reasons import DropCounts, DropReason
from ...language.rules import Rules, rules_of
from ...language.tokens import CLOSERS, ENDS
from ..sentence import Sentence

_STOPS = tuple(ENDS + CLOSERS + "…")
_MOSTLY = 0.75
"""Where this share of the sentences ends in a stop, one that does not is unfinished."""


class NoText(ClozeError):
    """A sound file that holds something other than sentences."""


@dataclass(frozen=True)
class Intake:
    language: str = ""
    """The language to take from a file that holds several."""
    skipped: DropCounts = field(default_factory=Counter)
    """How many rows and files were left out, by reason."""
    checked: Callable[[str, Iterator[Sentence]], Iterator[Sentence]] = lambda name, read: read
    """A filter that passes on the sentences of one file, and may refuse them."""
    notes: list[str] = field(default_factory=list)
    """Sentences for the report, on which columns of a table were read."""
    taken: frozenset[Path] = frozenset()
    """The files of a folder that are read elsewhere: films, and their subtitles."""

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.language)


def without_cut_end(
    sentences: Iterator[Sentence], document: Document, intake: Intake
) -> Iterator[Sentence]:
    """The sentences, less the last if the file stops in mid-line and mid-sentence."""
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
