"""What an import tells the readers, and hears back from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...errors import ClozeError
from ...files.drop_reasons import DropCounts
from ...language.rules import Rules, rules_of
from ..sentence import Sentence


class NoText(ClozeError):
    """A sound file that holds something else than sentences."""


@dataclass(frozen=True)
class Intake:
    language: str = ""
    """The one to take from a file that holds several."""
    fit: Callable[[Iterable[str]], float] = lambda texts: 0.0
    """The higher, the more like that language some texts look."""
    skipped: DropCounts = field(default_factory=Counter)
    """Rows and files, by reason."""
    checked: Callable[[str, Iterator[Sentence]], Iterator[Sentence]] = lambda name, found: found
    """Passes on the sentences of one file, and may refuse them."""

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.language)
