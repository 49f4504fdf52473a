"""What every corpus reader yields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..language.rules import Rules
from ..language.sentences import split_sentences
from ..language.spacing import restore_spacing
from ..language.tags import Tagged
from ..language.tokens import normalize
from .seams import closed_tokens

MAX_TOKENS = 100_000
"""In what a file marks as one sentence."""
# Web corpora hold Windows's quotation marks and dashes as these control codes.
_CONTROL = re.compile("[\x80\x85\x91-\x97]")


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a sentence stood, as far as its file says."""

    title: str = ""
    date: str = ""
    url: str = ""


NO_ORIGIN = Origin()


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """Normalised, and spaced as a writer would."""
    origin: Origin = NO_ORIGIN
    translation: str = ""
    tags: tuple[Tagged, ...] = ()
    """The corpus's own tokens. Their forms stand in `text` in this order."""


def cleaned(text: str, tokenised: bool = False) -> str:
    if not text.isprintable():
        text = _CONTROL.sub(lambda code: code[0].encode("latin-1").decode("cp1252"), text)
    text = normalize(text)
    if " 。" in text or " ？" in text or " ！" in text:
        return closed_tokens(text)
    return restore_spacing(text) if tokenised else text


def sentences_of(
    paragraph: str, rules: Rules, origin: Origin = NO_ORIGIN, tokenised: bool = False
) -> Iterator[Sentence]:
    for text in split_sentences(cleaned(paragraph, tokenised), rules):
        yield Sentence(text, origin)
