"""Damaged text: garbled letters, missing words and leftovers of markup.

An import drops what is surely damaged (`drop_reason`), a search meets the cleanest sentences first
(`noise_score`), and a card warns of what may be damaged (`has_debris`).
"""

import re

from ..files.drop_reasons import DropReason
from ..language.tokens import ENDS, LOWER, UPPER, lacks_capital, rough_length, stops_of

MAX_CHARACTERS = 600
_LETTER = re.compile(r"[^\W\d_]")
# UTF-8 that was read as Latin-1 or Windows-1252. One class in front lets the search skip ahead.
_GARBLED = re.compile("[\ufffd\x80-\x9fÃÂâ](?:(?<![ÃÂâ])|(?<=[ÃÂ])[\x80-\xbf€…„–]|(?<=â)€)")
_MISSING_WORD = re.compile(r"[ ][.,](?:[ ]|$)|\([ ]?[,;)]|[,;][ ]?\)")
_DEBRIS = re.compile(
    rf"""{_GARBLED.pattern} | {_MISSING_WORD.pattern}
    | [|*=<>_#@^~{{}}\[\]\\•©] | www\. | https?: | &\w+;                  # markup
    | \ [.,;:!?)] | [,;:][,;.] | \.\. | … | "" | \ /\                     # perhaps a missing word
    | [{LOWER}]{{2}}[.!?,][{UPPER}] | [^\W\d_]\?[^\W\d_]                  # lost spaces and signs
    | [{LOWER}]{{2}}[.!?][-–]\  | \b[{LOWER}]{{4,}}\d                     # two run together
    | [{LOWER}]{{7}}\.\ [{LOWER}]                                         # a stop in mid-sentence
    | [{LOWER}]{{3}}[{UPPER}]{{4}} | \b[{LOWER}]{{4,}}[{UPPER}][{LOWER}]
    | ^\d+[,.):]\  | [a-z]\.\d | \d\.?[{UPPER}][{LOWER}]{{3}}             # numbering, footnotes
    | (?:\d[\d.,:–-]*\W+){{3}}\d                                          # a table's row
    | (?:\ -\ [^-]*){{3}}                                                 # a web page's title
    """,
    re.VERBOSE,
)
_ONLY_WORDS = re.compile(rf"[^\W\d_ÃÂ][{LOWER}]*+(?:,? [^\W\d_ÃÂ][{LOWER}]*+)*+[.!?]")
"""Most sentences match this pattern, and need no search for debris."""
_SPACED_SIGN = re.compile(" (?=[;:!?»])")
_DIGITS = "".join(filter(str.isdecimal, map(chr, [*range(0x1100), *range(0xFF10, 0xFF1A)])))
# One plain class in front, with no \d in it, lets the search skip ahead. A number counts once.
_NOISE = re.compile(rf"[{UPPER}{_DIGITS}\"”“«»「（:;()\[\]/|–—*=<>_\ufffd](?:(?<=\d)\d*)?")


def drop_reason(text: str) -> DropReason | None:
    """Why a sentence is not worth storing, or None if it is."""
    if len(text) > MAX_CHARACTERS:
        return DropReason.TOO_LONG
    is_one_word = " " not in text and rough_length(text) < 2
    if is_one_word or not (text[0].isalpha() or _LETTER.search(text)):
        return DropReason.TOO_SHORT
    if (" ." in text or " ," in text or ")" in text) and _MISSING_WORD.search(text):
        return DropReason.MISSING_WORD
    if not text.isascii() and _GARBLED.search(text):
        return DropReason.GARBLED
    return None


def has_debris(text: str, *, spaced_signs: bool = False) -> bool:
    """Whether a sentence shows any sign of damage. `spaced_signs` allows French "Quoi ?"."""
    if spaced_signs:
        text = _SPACED_SIGN.sub("", text)
    return not _ONLY_WORDS.fullmatch(text) and bool(_DEBRIS.search(text))


def noise_score(text: str) -> int:
    """A quick guess at how poor a card a sentence makes: 0 for 7 to 12 plain words."""
    words = rough_length(text)
    score = 2 * (7 - words) if words < 7 else max(0, words - 12) // 2
    opens_well = text[0] in "¿¡" or (text[0].isalpha() and not lacks_capital(text))
    ends_well = text[-1] in ENDS or text[-1] in stops_of(text)
    if not (opens_well and ends_well):
        score += 10
    return score + 2 * len(_NOISE.findall(text[:-1] if ends_well else text, 1))
