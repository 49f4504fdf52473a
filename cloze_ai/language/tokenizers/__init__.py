"""Cutting text into words, in the way of each language."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from ...errors import ClozeError
from ..codes import language_name
from ..rules import Rules, rules_of
from ..tags import Tagged
from ..tokens import Span, fold, folded_words, is_word, token_spans, tokenize
from .headwords import Headwords

_SEGMENTERS = {"ja": "japanese", "ko": "korean", "zh": "chinese"}
_PART = re.compile(r"-|[^-]+")


class Parse(NamedTuple):
    """One way to read a Japanese word in some form. The sounds are in hiragana."""

    lemma: str
    lemma_sound: str
    sound: str
    cost: int
    """How much less likely than the first parse the segmenter finds it, in its own units."""
    pattern: str
    """The class by which it inflects."""


class Tokenizer:
    """Cuts at spaces and punctuation."""

    def spans(self, text: str) -> list[Span]:
        return token_spans(text)

    def tokens(self, text: str) -> list[str]:
        return tokenize(text)

    def words(self, text: str) -> list[str]:
        """The folded tokens that are no punctuation."""
        return folded_words(text)

    def tags(self, text: str) -> tuple[Tagged, ...]:
        """A tag for each token if the tokenizer has a dictionary, else no tags."""
        return ()

    def sound(self, text: str, span: Span | None = None) -> str:
        """How a text, or a token in it, is read, where the script does not tell."""
        return ""

    def parses(self, form: str) -> tuple[Parse, ...]:
        """Each word that a form with kanji can be, the likeliest first. No names or affixes."""
        return ()

    def with_headwords(self, headwords: Headwords) -> "Tokenizer":
        """A tokenizer whose cuts keep to these words, which are in the usual script."""
        return self

    def is_vocabulary(self, lemma: str) -> bool:
        """Whether a token is a word of the language, and no debris of a wrong cut."""
        return True

    def simplified(self, text: str) -> str:
        """The text in the more usual of the language's two scripts. Its length stays."""
        return text

    def spellings(self, word: str) -> list[str]:
        """The spellings under which a dictionary may list a folded word, the likeliest first."""
        return [word]


class SpanTokenizer(Tokenizer):
    """The base of the tokenizers that define only `spans`."""

    def tokens(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.spans(text)]

    def words(self, text: str) -> list[str]:
        return [fold(token) for token in self.tokens(text) if is_word(token)]


class ElisionTokenizer(SpanTokenizer):
    """Makes two words of "l'hôtel" and of "dis-moi"."""

    def __init__(self, rules: Rules) -> None:
        self._whole = rules.unsplit_words
        self._elided = re.compile(rf"(?:{'|'.join(rules.elisions)})['’](?=.)", re.IGNORECASE)
        self._hung_on = re.compile(rf"(?:-(?:{'|'.join(rules.hyphenated_words) or '(?!)'}))+$")

    def _parts(self, text: str, start: int, end: int) -> Iterator[Span]:
        while fold(text[start:end]) not in self._whole:
            if elided := self._elided.match(text, start, end):
                yield elided.span()
                start = elided.end()
            elif hung := self._hung_on.search(text, start, end):
                yield start, hung.start()
                yield from (part.span() for part in _PART.finditer(text, hung.start(), end))
                return
            else:
                break
        yield start, end

    def spans(self, text: str) -> list[Span]:
        spans: list[Span] = []
        for start, end in token_spans(text):
            is_plain = text[start:end].isalnum() or end - start == 1
            spans += [(start, end)] if is_plain else self._parts(text, start, end)
        return spans


@cache
def tokenizer_of(code: str) -> Tokenizer:
    """The language's tokenizer. Raises if that is a segmenter which is not installed."""
    rules = rules_of(code)
    if not rules.segmenter:
        return ElisionTokenizer(rules) if rules.elisions else Tokenizer()
    try:
        module = import_module(f".{_SEGMENTERS[rules.segmenter]}", __name__)
        segmenter: Tokenizer = module.Segmenter()
    except ImportError as error:
        raise ClozeError(
            "{language} needs its segmenter. In Anki, fetch it under Library → Downloads; "
            "otherwise add the extra: pip install 'cloze-ai[{extra}]'",
            language=language_name(code),
            extra=rules.segmenter,
        ) from error
    return segmenter
