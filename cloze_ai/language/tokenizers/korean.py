"""Korean, analysed by Kiwi.

A verb or adjective keeps its endings (먹었어요) and stands under its form in -다. A particle or
the copula is a token of its own. Nouns that are written as one are one token, so that no gap falls
inside a compound or a name.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from kiwipiepy import Kiwi

from ..tags import Tagged
from ..tokens import Span
from . import SpanTokenizer

# The tags of the Sejong corpus. All others are particles or signs.
_TAGS = {
    "noun": "NNG NNB XR XPN SH",
    "name": "NNP SL",
    "verb": "VV XSV",
    "adjective": "VA XSA VCN",
    "auxiliary": "VX",
    "adverb": "MAG XSM",
    "conjunction": "MAJ",
    "determiner": "MM",
    "interjection": "IC",
    "number": "NR SN",
    "pronoun": "NP",
    "suffix": "XSN",
}
_CLASSES = {tag: name for name, tags in _TAGS.items() for tag in tags.split()}
_STEMS = frozenset(("VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA"))
_NOUN_PARTS = frozenset(("NNG", "NNP", "XR", "XPN", "XSN"))
_LOOSE_SUFFIXES = frozenset(("들", "씩", "쯤", "끼리", "네", "께", "짜리"))
"""These make no new word."""
_WORD_MAKING_AUXILIARIES = frozenset(("하", "지"))
"""좋아하다 and 없어지다 are words, while 먹어보다 is 먹다 and 보다."""


class _Morpheme(NamedTuple):
    form: str
    tag: str
    start: int
    end: int

    @property
    def lemma(self) -> str:
        return self.form + "다" if self.tag in _STEMS else self.form.lower()

    @property
    def is_ending(self) -> bool:
        return self.tag[0] in "EZ" or (self.form, self.tag) == ("요", "JX")


@dataclass
class _Word:
    start: int
    end: int
    lemma: str
    word_class: str
    last: _Morpheme
    endings: list[str] = field(default_factory=list)

    def tagged(self, text: str) -> Tagged:
        form = text[self.start : self.end]
        features = [*self.endings, "요"] if self.endings and form[-1] == "요" else self.endings
        return Tagged(form, self.lemma, self.word_class, "|".join(features))

    def is_extended_by(self, part: _Morpheme) -> bool:
        """Whether a morpheme makes a longer word of this one: 공부 and 하, or 선생 and 님."""
        if part.tag in ("XSV", "XSA", "XSM"):
            return self.last.tag in _NOUN_PARTS or self.last.tag == "MAG"
        if self.last.tag in _NOUN_PARTS and self.word_class != "suffix":
            if part.tag in _STEMS:
                return self.last.tag == "XPN" or part.form in ("하", "되")
            is_loose = part.tag == "XSN" and part.form in _LOOSE_SUFFIXES
            return part.tag in _NOUN_PARTS and not is_loose
        makes_verb = part.tag == "VV" or (
            part.tag == "VX" and part.form in _WORD_MAKING_AUXILIARIES
        )
        return makes_verb and self.endings == ["어"] and self.word_class in ("verb", "adjective")

    def extend(self, part: _Morpheme, text: str) -> None:
        before = text[self.start : part.start] if part.start == self.end else self.lemma
        self.lemma, self.endings = before + part.lemma, []
        if part.tag == "VX":
            self.word_class = "verb"
        elif part.tag not in _NOUN_PARTS or part.tag == "NNP":
            self.word_class = _CLASSES[part.tag]

    def take(self, part: _Morpheme, text: str) -> bool:
        """Add the morpheme that follows without a space, if it belongs to this word."""
        if part.is_ending and (self.endings or self.last.tag in _STEMS):
            self.endings.append(part.form.removeprefix("으"))
        elif self.is_extended_by(part):
            self.extend(part, text)
        elif part.start == self.end:  # else the two share a syllable, as 나 and 는 do in 난
            return False
        self.end, self.last = max(self.end, part.end), part
        return True


class Segmenter(SpanTokenizer):
    def __init__(self) -> None:
        # The list of names with spaces in them takes seconds to load.
        self._kiwi = Kiwi(num_workers=1, load_multi_dict=False)
        self._words = lru_cache(2048)(self._cut)

    def _cut(self, text: str) -> list[_Word]:
        words: list[_Word] = []
        for token in self._kiwi.tokenize(text.encode(errors="replace").decode()):
            part = _Morpheme(token.form, token.tag.partition("-")[0], token.start, token.end)
            if not (words and part.start <= words[-1].end and words[-1].take(part, text)):
                word_class = _CLASSES.get(part.tag, "particle")
                words.append(_Word(part.start, part.end, part.lemma, word_class, part))
        return [word for word in words if text[word.start : word.end].strip()]

    def spans(self, text: str) -> list[Span]:
        return [(word.start, word.end) for word in self._words(text)]

    def tags(self, text: str) -> tuple[Tagged, ...]:
        return tuple(word.tagged(text) for word in self._words(text))
