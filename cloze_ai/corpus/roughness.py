"""A quick guess at how poor a card a sentence makes, so that a search meets good ones first."""

import re

from ..language.tokens import UPPER

# One class in front lets the search skip ahead. A number counts once.
_NOISE = re.compile(rf"[{UPPER}\d\"”“«»:;()\[\]/|–—*=<>_\ufffd](?:(?<=\d)\d*)?")


def roughness(text: str) -> int:
    words = text.count(" ") + 1
    length = 2 * (7 - words) if words < 7 else max(0, words - 12) // 2
    broken = not text[0].isupper() or text[-1] not in ".!?"
    return length + 2 * len(_NOISE.findall(text, 1)) + 10 * broken
