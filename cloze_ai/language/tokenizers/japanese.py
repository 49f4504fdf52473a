"""Japanese, cut by Lindera with the IPA dictionary. A word keeps its endings: 食べませんでした."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import lindera

from ..furigana import differ_only_in_kana, is_kana
from ..heteronyms import heteronyms, proved_reading
from ..look_alikes import widened, widened_offsets
from ..tags import Tagged
from ..tokens import Span, as_hiragana, has_han
from . import Parse, SpanTokenizer
from .headwords import Headwords
from .japanese_morphemes import PLAIN, Morpheme, fitted, morphemes_of, with_whole_adjectives

_JOINING_PARTICLES = frozenset(("て", "で", "ば", "たり", "だり"))
_CONTRACTED = frozenset(("てる", "でる", "ちゃう", "じゃう", "とく", "なさる"))
_BOUND_CLASSES, _ADJECTIVE_STEM = ("name", "prefix", "suffix"), "ガル接続"
_MOST_PATHS = 24
_TIME_WORD = re.compile("[毎今昨翌明][朝晩夜日週]|毎[月年]")
_SUFFIXES_OF_TIME = frozenset("中内分末頃辺付号版的用間前後")
_CASUAL_ENDING = re.compile("[けげせでべめれ][えぇー]|(?<=[かがさたばまらわゃえけせれく])ね[えぇ]")
_BEFORE_I = dict(
    zip("けげせでべめれね", ("か", "がご", "さそ", "ど", "ば", "ま", "らろ", "な"), strict=True)
)


@dataclass
class _Word:
    head: Morpheme
    end: int
    sound: str
    conjugation: str
    """The conjugation of the word's last morpheme."""
    endings: list[str] = field(default_factory=list)

    def tagged(self, text: str) -> Tagged:
        head = self.head
        endings = ["れる", *self.endings] if head.is_potential else self.endings
        features = "|".join(endings) or self.conjugation
        return Tagged(text[head.start : self.end], head.lemma.lower(), head.word_class, features)

    def takes(self, ending: Morpheme) -> bool:
        if self.head.word_class not in ("verb", "adjective") or self.conjugation == "*":
            return False
        if self.conjugation == PLAIN:  # what follows is a word of its own, but for ませんでした
            return self.endings[-1:] == ["ん"] and ending.surface == "でし"
        return (
            ending.kind == "助動詞"
            or (ending.kind == "動詞" and (ending.subkind == "接尾" or ending.lemma in _CONTRACTED))
            or (ending.kind == "助詞" and ending.surface in _JOINING_PARTICLES)
        )


def _ending(morpheme: Morpheme) -> str:
    if morpheme.pattern == "特殊・タ":
        return "たら" if morpheme.surface.endswith("ら") else "た"
    return morpheme.surface if morpheme.kind == "助詞" else morpheme.lemma


def _with_endings(morphemes: Iterable[Morpheme]) -> list[_Word]:
    words: list[_Word] = []
    for one in morphemes:
        sound = one.sound or as_hiragana(one.surface)
        if words and (last := words[-1]).end == one.start and last.takes(one):
            last.end, last.conjugation, last.sound = one.end, one.conjugation, last.sound + sound
            last.endings.append(_ending(one))
        else:
            words.append(_Word(one, one.end, sound, one.conjugation))
    return words


@cache
def _lindera() -> Any:
    return lindera.Tokenizer(lindera.load_dictionary("embedded://ipadic"), "normal")


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _in_plain_speech(text: str) -> str:
    """The text with the -ee of casual speech undone, where that reads better: すごい for すげえ."""
    for match in _CASUAL_ENDING.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        tried = (f"{before}{kana}い{after}" for kana in _BEFORE_I[match[0][0]])
        if adjectives := [plain for plain in tried if _ends_adjective(plain, match.end())]:
            text = min(text, *adjectives, key=_cost)
    return text


def _ends_adjective(text: str, end: int) -> bool:
    last = next((m for m in morphemes_of(text, _lindera().tokenize(text)) if m.end == end), None)
    return last is not None and (last.kind == "形容詞" or last.lemma == "ない")


def _cost(text: str) -> int:
    return int(_lindera().tokenize_nbest(text, 1)[0][1])


def _freed(one: Morpheme, before: Morpheme | None) -> Morpheme:
    """A noun that was taken for the suffix of a word of time: the 網 of 毎朝網を直す."""
    if one.word_class == "suffix" and before and _TIME_WORD.fullmatch(before.surface):
        alone, *rest = morphemes_of(one.surface, _lindera().tokenize(one.surface))
        if alone.word_class == "noun" and not rest and one.surface not in _SUFFIXES_OF_TIME:
            return alone._replace(start=one.start)
    return one


class Segmenter(SpanTokenizer):
    def __init__(self, headwords: Headwords | None = None) -> None:
        self._tokenize, self._headwords = _lindera().tokenize, headwords or Headwords()
        self._words = lru_cache(2048)(self._cut)
        self._spellings = lru_cache(4096)(self._listed_spellings)
        self._parses = lru_cache(8192)(self._every_parse)

    def with_headwords(self, headwords: Headwords) -> "Segmenter":
        return Segmenter(headwords)

    def _cut(self, text: str) -> list[_Word]:
        if (wide := widened(text)) != text:  # the dictionary has no half-width kana
            words, offsets = self._cut(wide), widened_offsets(text)
            for word in words:
                word.head = word.head._replace(start=offsets[word.head.start])
                word.end = offsets[word.end]
            return words
        plain = _in_plain_speech(_encodable(text))
        morphemes = with_whole_adjectives(morphemes_of(plain, self._tokenize(plain)))
        morphemes = list(map(_freed, morphemes, [None, *morphemes]))
        words = _with_endings(fitted(morphemes, self._headwords) if self._headwords else morphemes)
        return [self._as_proved(word, text) for word in words]

    def _as_proved(self, word: _Word, text: str) -> _Word:
        """Of two verbs with one form, the one that the context proves: 行く in 駅へ行った."""
        if word.head.word_class == "verb" and heteronyms(word.head.lemma):
            span = word.head.start, word.end
            parses = {parse[:2]: parse for parse in self.parses(text[slice(*span)])}
            lemmas = {lemma for lemma, _ in parses}
            reading = proved_reading(lemmas, text, span) if len(lemmas) > 1 else None
            if reading and (parse := parses.get((reading.lemma, reading.kana))):
                word.head, word.sound = word.head._replace(lemma=parse.lemma), parse.sound
        return word

    def spans(self, text: str) -> list[Span]:
        return [(word.head.start, word.end) for word in self._words(text)]

    def tags(self, text: str) -> tuple[Tagged, ...]:
        return tuple(word.tagged(text) for word in self._words(text))

    def sound(self, text: str, span: Span | None = None) -> str:
        start, end = span or (0, len(text))
        return "".join(word.sound for word in self._words(text) if start <= word.head.start < end)

    def _every_parse(self, form: str) -> tuple[Parse, ...]:
        parses: dict[tuple[str, str], Parse] = {}
        heads, least = set(), None
        for tokens, cost in _lindera().tokenize_nbest(_encodable(form), _MOST_PATHS):
            if not tokens or tokens[0].word_id in heads:
                continue
            first, *others = _with_endings(morphemes_of(form, tokens))
            head = first.head
            is_bound = head.word_class in _BOUND_CLASSES or first.conjugation == _ADJECTIVE_STEM
            if head.sound and not (others or is_bound):
                heads.add(tokens[0].word_id)
                least = cost if least is None else least
                pattern = head.pattern.partition("・")[0]
                parse = Parse(head.lemma, head.lemma_sound, first.sound, cost - least, pattern)
                parses.setdefault(parse[:2], parse)
        return tuple(parses.values())

    def parses(self, form: str) -> tuple[Parse, ...]:
        return self._parses(form) if has_han(form) else ()

    def spellings(self, word: str) -> list[str]:
        return self._spellings(word)

    def _listed_spellings(self, word: str) -> list[str]:
        """A word that is no headword may be one with more or fewer kanji: 追い掛ける."""
        if word in self._headwords or not has_han(word[:1]):
            return [word]
        sound, near = self.sound(word), self._headwords.by_first_letter.get(word[0], ())
        alike = (w for w in near if w[-1] in (word[-1], sound[-1]) and differ_only_in_kana(w, word))
        return [word, *(other for other in alike if self.sound(other) == sound)]

    def is_vocabulary(self, lemma: str) -> bool:
        """Short runs of kana are the usual debris of a wrong cut, so need a dictionary's word."""
        if lemma in self._headwords:
            return not lemma.isascii()
        if is_kana(lemma) and len(lemma) < 3 and self._headwords.is_large:
            return False
        return has_han(lemma) or (is_kana(lemma) and all(w.head.sound for w in self._words(lemma)))
