"""A word that was looked up, and the sentence around it."""

import hashlib
import re
from dataclasses import dataclass

from ....language.rules import Rules
from ....language.tokens import CLOSERS, ENDS, ends_with_stop, is_unspaced, lacks_capital
from ...damaged_text import drop_reason
from ...sentence import sentences_of

_OPENING = re.compile(r"[-–— \"“”„«»'‘(¿¡「『]*(\w)")
_AROUND = f" ,;:…“„‘(¿¡「『、，{ENDS}{CLOSERS}"


@dataclass(frozen=True)
class LookUp:
    word: str
    """The word as it stood in the text."""
    sentence: str
    """The one whole sentence that holds the word, or nothing."""
    book: str
    key: str
    """An id that is the same in every run."""


def look_up_key(*parts: object) -> str:
    return hashlib.sha256("\t".join(map(str, parts)).encode()).hexdigest()[:16]


def bare_word(word: str) -> str:
    """A word without the punctuation that a selection often takes along."""
    return word.strip(_AROUND)


def is_whole_sentence(sentence: str) -> bool:
    opening = _OPENING.match(sentence)
    trails_off = sentence.rstrip(CLOSERS + " ").endswith("..")
    is_ended = sentence.endswith(("」", "』")) or (ends_with_stop(sentence) and not trails_off)
    is_begun = opening and not lacks_capital(opening[1])
    return bool(is_begun and is_ended and not drop_reason(sentence))


def word_in_passage(word: str, passage: str, rules: Rules) -> tuple[str, str]:
    """The word as the passage spells it, and its sentence if all of that is there."""
    edge = "" if is_unspaced(word) else r"\w"
    pattern = "['’]".join(map(re.escape, re.split("['’]", word)))
    pattern = f"(?<!{edge}){pattern}(?!{edge})" if edge else pattern
    for sentence in sentences_of(passage, rules):
        if (match := re.search(pattern, sentence.text, re.IGNORECASE)) and is_whole_sentence(
            sentence.text
        ):
            return match[0], sentence.text
    return word, ""
