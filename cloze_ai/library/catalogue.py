"""The corpora, dictionaries and models that their publishers offer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import ClozeError
from ..files.documents import read_lines
from ..messages import tr_data

_SENTENCE_MODEL = "meanings"
_BUNDLED = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Offer:
    """One thing that can be downloaded."""

    name: str
    """The name in the catalogue, and later in the library."""
    title: str
    kind: str
    language: str
    """Empty for a model of all languages."""
    url: str
    size: int
    """About how many bytes are fetched; 0 if the publisher does not say."""
    licence: str
    others: Sequence[Sequence[str]] = field(default=(), hash=False)
    """The address and licence of each source to try if the first fails."""
    translations: Sequence[str] = field(default=(), hash=False)
    """For Tatoeba's sentences: the addresses of their links, and of what those lead to. For a
    dictionary whose `url` has English headwords: that of the same in the learner's language."""
    goes_with: str = ""
    """The name of the offer that this one completes, and is fetched after."""
    is_optional: bool = False
    """Whether a first run leaves it out, even if there is no other of its kind."""
    # The rest are a model's, whose `url` is its page on Hugging Face.
    revision: str = "main"
    files: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The SHA-256 of each file, by name."""
    rank: float = 0
    """Of the installed models that know a language, the lowest decides."""
    trial: Sequence[str] = field(default=(), hash=False)
    """A sentence with `___`, and the word that the model must put first. For a sentence model:
    a text, its translation and another text."""
    meanings: "Offer | None" = field(default=None, hash=False)
    """The sentence model that comes with a gap model. `size` includes both."""

    @property
    def repository(self) -> str:
        return urlsplit(self.url).path.strip("/")

    def serves(self, language: str) -> bool:
        return self.language in (language, "")


def catalogue(path: Path | None = None) -> list[Offer]:
    try:
        # Telling a file's encoding takes a tenth of a second, and a search reads the bundled one.
        rows = json.loads("\n".join(read_lines(path)) if path else _BUNDLED.read_bytes())
        rows = [row | {"title": tr_data(row["title"])} for row in rows]
        parts = {row["name"]: Offer(**row) for row in rows if row["kind"] == _SENTENCE_MODEL}
        for row in rows:
            if row.get("meanings"):
                part = parts[row["meanings"]]
                row.update(meanings=part, size=row["size"] + part.size)
        return [Offer(**row) for row in rows if row["kind"] != _SENTENCE_MODEL]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ClozeError("{path}: not a catalogue ({cause})", path=path, cause=error) from error
