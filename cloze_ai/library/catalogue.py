"""The corpora and dictionaries that their publishers offer."""

import json
from dataclasses import dataclass
from pathlib import Path

from ..errors import ClozeError
from ..files.documents import read_lines


@dataclass(frozen=True)
class Offer:
    name: str
    """Its name in the library too."""
    title: str
    kind: str
    language: str
    url: str
    size: int
    """About how many bytes are fetched."""
    licence: str


def catalogue(path: Path | None = None) -> list[Offer]:
    path = path or Path(__file__).with_suffix(".json")
    try:
        return [Offer(**offer) for offer in json.loads("\n".join(read_lines(path)))]
    except (ValueError, TypeError) as error:
        raise ClozeError(f"{path}: not a catalogue ({error})") from error
