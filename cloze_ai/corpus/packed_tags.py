"""A sentence's tags in seven bytes a token, so that a tagged corpus stays small on disk."""

import struct
from collections.abc import Callable, Iterable
from functools import lru_cache

from ..language.tags import Tagged, stored_class
from ..language.tokens import Span, token_spans
from .sentence import Sentence

# The token's offset in the text, its head's position plus one, and two codes.
_TOKEN = struct.Struct("<HBHH")
_MOST_CODES = _NOT_IN_TEXT = 0xFFFF
_NO_CODE = "\t\t"


class TagPacker:
    """Numbers each distinct analysis, and each distinct way from a form to its lemma."""

    def __init__(self, codes: Iterable[str] = ()) -> None:
        self.codes = {code: number for number, code in enumerate(codes)} or {_NO_CODE: 0}
        self._numbers = lru_cache(1 << 16)(self._numbers_of)

    def _number(self, code: str) -> int:
        if len(self.codes) < _MOST_CODES:
            return self.codes.setdefault(code, len(self.codes))
        return self.codes.get(code, 0)

    def _numbers_of(self, form: str, lemma: str, *analysis: str) -> tuple[int, int]:
        form, lemma = form.lower(), lemma.lower()
        kept = next(i for i in range(len(lemma), -1, -1) if form.startswith(lemma[:i]))
        rule = self._number(f"{len(form) - kept}\t{lemma[kept:]}\t") if lemma else 0
        return self._number("\t".join(analysis)), rule

    def pack(self, sentence: Sentence) -> bytes:
        packed = []
        end = 0
        find = sentence.text.find
        for tag in sentence.tags:
            start = find(tag.form, end)
            if start < 0:
                start = _NOT_IN_TEXT
            else:
                end = start + len(tag.form)
            codes = self._numbers(tag.form, tag.lemma, tag.word_class, tag.features, tag.relation)
            packed.append(_TOKEN.pack(start, tag.head + 1 if tag.head < 255 else 0, *codes))
        return b"".join(packed)


@lru_cache(1 << 12)
def _analysis(code: str) -> tuple[str, str, str]:
    word_class, features, relation = code.split("\t")[:3]
    return stored_class(word_class, features, relation), features, relation


def unpack_tags(
    text: str, packed: bytes, code_of: Callable[[int], str], spans: list[Span] | None = None
) -> tuple[Tagged, ...]:
    """A tag for each of the text's tokens."""
    rows, spans = list(_TOKEN.iter_unpack(packed)), spans or token_spans(text)
    position = {start: i for i, (start, _) in enumerate(spans)}
    tags = [Tagged(text[start:end]) for start, end in spans]
    for start, head, analysis, rule in rows:
        if start in position:
            form = tags[position[start]].form
            word_class, features, relation = _analysis(code_of(analysis))
            cut, ending = code_of(rule).split("\t")[:2]
            lemma = form.lower()[: len(form) - int(cut)] + ending if cut else ""
            head = position.get(rows[head - 1][0], -1) if 0 < head <= len(rows) else -1
            tags[position[start]] = Tagged(form, lemma, word_class, features, head, relation)
    return tuple(tags)
