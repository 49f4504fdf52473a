"""Where lines, cues and tokens meet: whether a sentence ends there, and what joins them."""

import re
from itertools import pairwise

from ..language.tokens import CLOSERS, ENDS, UNSPACED, is_unspaced

STOPS = (*ENDS, "…", *(f".{sign}" if sign in "'’" else sign for sign in CLOSERS))
"""What a finished line ends with. An apostrophe may end a word."""
_WIDE = f"[{UNSPACED}\u3001-\u3011\uff01-\uff5e]"
_SIGN = "[\u3001-\u3011\uff01-\uff0f\uff1a-\uff1f]"
# Chinese and Japanese may have a space beside a word in another script.
_NO_SPACE = re.compile(
    rf" (?:(?<={_WIDE} )(?={_WIDE}|[\W\d])|(?<=[\W\d] )(?={_WIDE})|(?<={_SIGN} )|(?={_SIGN}))"
)


def seam(left: str, right: str) -> str:
    """What joins two texts: a space, but none inside Chinese and Japanese."""
    return "" if _NO_SPACE.match(f"{left[-1:]} {right[:1]}", 1) else " "


def unwrapped(text: str) -> str:
    """A text without those line breaks that would become spaces inside Chinese or Japanese."""
    if "\n" not in text or not is_unspaced(text):
        return text
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    return lines[0] + "".join(seam(*pair) + pair[1] for pair in pairwise(lines))


def closed_tokens(text: str) -> str:
    """Tokens that were joined by spaces, with none left inside Chinese and Japanese."""
    return _NO_SPACE.sub("", text) if is_unspaced(text) else text
