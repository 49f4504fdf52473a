"""The corpora, dictionaries and models that their publishers offer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import ClozeError
from ..files.documents import read_lines


@dataclass(frozen=True)
class Offer:
    name: str
    """Its name in the library too."""
    title: str
    kind: str
    language: str
    """Empty for a model of all languages."""
    url: str
    size: int
    """About how many bytes are fetched."""
    licence: str
    # The rest are a model's, whose `url` is its page on Hugging Face.
    revision: str = "main"
    files: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The SHA-256 of each."""
    rank: float = 0
    """Of the installed models that know a language, the lowest decides."""
    trial: Sequence[str] = field(default=(), hash=False)
    """A sentence with `___`, and the word that the model must put first."""

    @property
    def repository(self) -> str:
        return urlsplit(self.url).path.strip("/")

    def serves(self, language: str) -> bool:
        return self.language in (language, "")


def catalogue(path: Path | None = None) -> list[Offer]:
    path = path or Path(__file__).with_suffix(".json")
    try:
        return [Offer(**offer) for offer in json.loads("\n".join(read_lines(path)))]
    except (ValueError, TypeError) as error:
        raise ClozeError(f"{path}: not a catalogue ({error})") from error
