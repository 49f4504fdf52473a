"""The search behind every window and command."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from .card import Word

if TYPE_CHECKING:
    from ..suggest import Options, Result, Suggester

MIN_WORDS, MAX_WORDS = 4, 30
"""The length of a card's sentence, unless the learner sets other limits."""


def search(word: Word, suggester: Suggester, options: Options) -> Result:
    """A word's suggestions, the doubtful last. Changes nothing, so words can go in any order."""
    options = replace(options, sound_first=True)
    if word.in_text:
        return suggester.suggest_new(replace(word.in_text, meaning=word.meaning), options)
    return suggester.suggest(word.text, options, meaning=word.meaning, reading=word.reading)
