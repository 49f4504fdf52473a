"""A quick guess at how poor a card a sentence makes, so that a search meets good ones first."""

import re

from ..language.tokens import ENDS, UPPER, rough_length

_DIGITS = "".join(filter(str.isdecimal, map(chr, [*range(0x1100), *range(0xFF10, 0xFF1A)])))
# One plain class in front, with no \d in it, lets the search skip ahead. A number counts once.
_NOISE = re.compile(rf"[{UPPER}{_DIGITS}\"”“«»「（:;()\[\]/|–—*=<>_\ufffd](?:(?<=\d)\d*)?")


def roughness(text: str) -> int:
    words = rough_length(text)
    length = 2 * (7 - words) if words < 7 else (words - 12) // 2 if words > 12 else 0
    opener = text[0] in "¿¡" or (text[0].isalpha() and not text[0].islower())
    broken = not opener or text[-1] not in ENDS
    return length + 2 * len(_NOISE.findall(text, 1)) + 10 * broken
