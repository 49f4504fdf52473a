"""What every corpus reader yields."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ..language.look_alikes import widened
from ..language.rules import Rules
from ..language.sentences import split_sentences
from ..language.spacing import restore_spacing
from ..language.tags import Tagged
from ..language.tokens import LOWER, UPPER, normalize
from .clip import Clip
from .line_joining import closed_tokens

MAX_TOKENS = 100_000
"""The most tokens in what a file marks as one sentence."""
# Web corpora hold Windows's quotation marks and dashes as these control codes.
_CONTROL = re.compile("[\x80\x85\x91-\x97]")
_NO_LETTER = re.compile(r"[\W_]+")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# "på Facebook.Han hoppas" has lost a paragraph break. An address has more dots, or no capital.
_LOST_BREAK = re.compile(
    rf"[.!?](?<=[{LOWER}\d]{{2}}.)(?=(?!Com |Org |Net )[{UPPER}][{LOWER}]*,? [\w\"”“„«])"
)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a sentence stood, as far as its file says."""

    title: str = ""
    date: str = ""
    url: str = ""
    clip: Clip | None = None
    """Where a film has the sentence. `title` is then the episode."""

    def credit(self, corpus: str) -> str:
        """How a card names the source of a sentence from this corpus."""
        if self.clip:
            title, name = (_NO_LETTER.sub("", text) for text in (self.title, corpus))
            is_namesake = title in name or title.startswith(name)
            parts = "" if is_namesake else corpus, self.title, self.clip.timing.clock
            return ", ".join(filter(None, parts))
        return ", ".join(filter(None, (corpus, self.title, self.date)))


NO_ORIGIN = Origin()


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """The text, normalised and spaced as a writer would."""
    origin: Origin = NO_ORIGIN
    translation: str = ""
    tags: tuple[Tagged, ...] = ()
    """The corpus's own tokens. Their forms stand in `text` in this order."""
    chapter: str = ""
    """The chapter of a book. The library does not store it."""


def _is_clean(text: str) -> bool:
    """Whether a text needs no cleaning, as most does not. This is several times as quick."""
    is_spaced = "  " not in text and text == text.strip()
    return is_spaced and text.isprintable() and unicodedata.is_normalized("NFKC", text)


def cleaned(text: str, tokenised: bool = False) -> str:
    """A text normalised. In a `tokenised` one, the spaces around punctuation are mended."""
    if not _is_clean(text):
        text = _CONTROL.sub(lambda code: code[0].encode("latin-1").decode("cp1252"), text)
        text = widened(text)
        text = normalize(_LIGATURE.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text))
    if " 。" in text or " ？" in text or " ！" in text:
        return closed_tokens(text)
    return restore_spacing(text) if tokenised else text


def _spaced_stop(stop: re.Match[str]) -> str:
    word = stop.string[max(0, stop.start() - 60) : stop.start()].rpartition(" ")[2]
    return stop[0] if any(sign in word for sign in "./@\\") else f"{stop[0]} "


def _without_button(text: str) -> str:
    """A text less a player's label: "Lyssna Nu har bron öppnat", but not "Lyssna Anna, nu"."""
    rest = text.partition(" ")[2]
    return rest if rest[0].isupper() and rest.partition(" ")[0][-1].isalnum() else text


@cache
def _buttons(rules: Rules) -> tuple[str, ...]:
    return tuple(f"{word.capitalize()} " for word in rules.buttons)


def sentences_of(
    paragraph: str, rules: Rules, origin: Origin = NO_ORIGIN, tokenised: bool = False
) -> Iterator[Sentence]:
    buttons = _buttons(rules)
    for text in split_sentences(
        _LOST_BREAK.sub(_spaced_stop, cleaned(paragraph, tokenised)), rules
    ):
        yield Sentence(_without_button(text) if text.startswith(buttons) else text, origin)
