"""A word that was looked up, and the sentence around it."""

import hashlib
import re
from dataclasses import dataclass

from ....language.rules import Rules
from ....language.tokens import CLOSERS, ENDS, is_unspaced, lacks_capital
from ...damaged_text import drop_reason
from ...sentence import sentences_of

_WHOLE = re.compile(rf"[-–— \"“”„«»'‘(¿¡「『]*(\w).*(?:[{ENDS}](?<!\.\.)[ {CLOSERS}]*|[」』])")
_AROUND = f" ,;:…“„‘(¿¡「『、，{ENDS}{CLOSERS}"


@dataclass(frozen=True)
class LookUp:
    word: str
    """As it stood in the text."""
    sentence: str
    """The one whole sentence that holds it, or nothing."""
    book: str
    key: str
    """The same in every run, and another for every other look-up."""


def key_of(*parts: object) -> str:
    return hashlib.sha256("\t".join(map(str, parts)).encode()).hexdigest()[:16]


def bare(word: str) -> str:
    """A selection often takes the punctuation along."""
    return word.strip(_AROUND)


def is_whole(sentence: str) -> bool:
    whole = _WHOLE.fullmatch(sentence)
    return bool(whole and not lacks_capital(whole[1]) and not drop_reason(sentence))


def in_passage(word: str, passage: str, rules: Rules) -> tuple[str, str]:
    """The word as the passage spells it, and its sentence if all of that is there."""
    edge = "" if is_unspaced(word) else r"\w"
    pattern = "['’]".join(map(re.escape, re.split("['’]", word)))
    pattern = f"(?<!{edge}){pattern}(?!{edge})" if edge else pattern
    for sentence in sentences_of(passage, rules):
        if (found := re.search(pattern, sentence.text, re.IGNORECASE)) and is_whole(sentence.text):
            return found[0], sentence.text
    return word, ""
