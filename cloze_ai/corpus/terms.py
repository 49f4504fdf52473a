"""What the index knows a text by. It needs no segmenter, so a corpus outlives any change of one."""

import re
from itertools import pairwise

from ..language.tokens import UNSPACED, unmarked

_NEEDS_CUTTING = re.compile("[İ-\U0010ffff](?<=[İ\u0300-\u036f\u0483-\u1dff\u2070-\U0010ffff])")
"""What SQLite, which knows Unicode 6.1 and no Chinese, cuts otherwise."""
_RUN = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)")


def terms(text: str) -> list[str]:
    """Runs of letters and digits. Those of Chinese and Japanese come as pairs of characters."""
    found = []
    for unspaced, word in _RUN.findall(text):
        found += list(map("".join, pairwise(unspaced))) or [unspaced or word]
    return found


def indexed_text(text: str) -> str:
    """With the single characters too, as each can be a word."""
    if text.isascii() or not _NEEDS_CUTTING.search(text):
        return text
    text = unmarked(text.lower())
    return " ".join([*terms(text), *"".join(unspaced for unspaced, _ in _RUN.findall(text))])
