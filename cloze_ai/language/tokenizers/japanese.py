"""Japanese, cut by Lindera with the IPA dictionary. A word keeps its endings: 食べませんでした."""

from dataclasses import dataclass, field
from functools import lru_cache

import lindera

from ..tags import Tagged
from ..tokens import Span, as_hiragana
from . import SpanTokenizer

_CLASSES = {
    "名詞": "noun",
    "動詞": "verb",
    "形容詞": "adjective",
    "副詞": "adverb",
    "連体詞": "determiner",
    "接続詞": "conjunction",
    "感動詞": "interjection",
    "記号": "punctuation",
    "接頭詞": "prefix",
}
_NOUNS = {
    "固有名詞": "name",
    "代名詞": "pronoun",
    "数": "number",
    "形容動詞語幹": "adjective",
    "接尾": "suffix",
    "非自立": "particle",
}
_JOINING_PARTICLES = frozenset(("て", "で", "ば", "たり", "だり"))
_CONTRACTED = frozenset(("てる", "でる", "ちゃう", "じゃう", "とく", "なさる"))
_PLAIN = "基本形"
_DETAILS = 9


@dataclass
class _Word:
    start: int
    end: int
    lemma: str
    word_class: str
    sound: str
    conjugation: str
    """The conjugation of the word's last morpheme."""
    endings: list[str] = field(default_factory=list)

    def tagged(self, text: str) -> Tagged:
        features = "|".join(self.endings) or self.conjugation
        return Tagged(text[self.start : self.end], self.lemma.lower(), self.word_class, features)

    def takes(self, surface: str, kind: str, subkind: str, base: str) -> bool:
        if self.word_class not in ("verb", "adjective") or self.conjugation == "*":
            return False
        if self.conjugation == _PLAIN:  # what follows is a word of its own, but for ませんでした
            return self.endings[-1:] == ["ん"] and surface == "でし"
        return (
            kind == "助動詞"
            or (kind == "動詞" and (subkind == "接尾" or base in _CONTRACTED))
            or (kind == "助詞" and surface in _JOINING_PARTICLES)
        )


def _ending(surface: str, kind: str, pattern: str, base: str) -> str:
    if pattern == "特殊・タ":
        return "たら" if surface.endswith("ら") else "た"
    return surface if kind == "助詞" else base


class Segmenter(SpanTokenizer):
    def __init__(self) -> None:
        self._tokenizer = lindera.Tokenizer(lindera.load_dictionary("embedded://ipadic"), "normal")
        self._words = lru_cache(2048)(self._cut)

    def _cut(self, text: str) -> list[_Word]:
        words: list[_Word] = []
        end = 0
        for token in self._tokenizer.tokenize(text.encode(errors="replace").decode()):
            surface, details = token.surface, [*token.details, *"*" * _DETAILS]
            kind, subkind, _, _, pattern, conjugation, base, sound = details[:8]
            start = max(end, text.find(surface, end))
            is_joined, end = start == end, start + len(surface)
            is_listed = base != "*"
            sound = as_hiragana(sound) if is_listed else surface
            if words and is_joined and (last := words[-1]).takes(surface, kind, subkind, base):
                last.end, last.conjugation, last.sound = end, conjugation, last.sound + sound
                last.endings.append(_ending(surface, kind, pattern, base))
            elif not surface.isspace():
                word_class = (kind == "名詞" and _NOUNS.get(subkind)) or _CLASSES.get(kind)
                if kind == "動詞" and subkind in ("非自立", "接尾"):  # the いる of ている
                    word_class = "auxiliary"
                lemma = base if is_listed else surface
                words.append(_Word(start, end, lemma, word_class or "particle", sound, conjugation))
        return words

    def spans(self, text: str) -> list[Span]:
        return [(word.start, word.end) for word in self._words(text)]

    def tags(self, text: str) -> tuple[Tagged, ...]:
        return tuple(word.tagged(text) for word in self._words(text))

    def sound(self, text: str, span: Span | None = None) -> str:
        start, end = span or (0, len(text))
        return "".join(word.sound for word in self._words(text) if start <= word.start < end)
