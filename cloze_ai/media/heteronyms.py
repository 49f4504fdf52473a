"""The table of each language's sounds, and of its spellings that have several."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from ..language.tokens import fold


@cache
def sound_table(language: str) -> dict[str, Any]:
    """A language's part of heteronyms.toml, which explains the keys."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return dict(tables.get(language, {}))


def is_heteronym(word: str, word_class: str, language: str) -> bool:
    """Whether a spelling is listed as having several sounds within a word class, or within any."""
    listed = sound_table(language).get("heteronyms", {})
    lists = [listed.get(word_class, "")] if word_class else listed.values()
    return any(fold(word) in words.split() for words in lists)
