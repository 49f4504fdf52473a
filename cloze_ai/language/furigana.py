"""Laying a Japanese word's reading over its kanji."""

import re
from functools import lru_cache
from itertools import groupby

from .tokens import as_hiragana, has_han, written_stem

Ruby = tuple[int, int, str]
"""The start and end of some letters, and the sound that is written above them."""

_KANA = re.compile("[\u3041-\u3096\u30a1-\u30f4\u30fc]+")
_LONGEST_WORD, _MOST_KANA_A_KANJI = 16, 5


def is_kana(text: str) -> bool:
    return bool(_KANA.fullmatch(text))


def differ_only_in_kana(one: str, other: str) -> bool:
    """Of two words that sound alike: whether one has all the other's kanji, as 追い掛ける has."""
    few, many = sorted(({c for c in word if has_han(c)} for word in (one, other)), key=len)
    return bool(few) and few <= many


@lru_cache(4096)
def furigana(word: str, sound: str) -> tuple[Ruby, ...]:
    """The part of a sound in hiragana that belongs to each run of kanji. The kana stay bare.

    Empty if the sound does not fit the word's kana.
    """
    if len(word) > _LONGEST_WORD or not is_kana(sound):
        return ()
    pattern, spans, start = "", [], 0
    for are_kana, letters in groupby(word, is_kana):
        run = "".join(letters)
        if are_kana:
            pattern += as_hiragana(run)
        else:
            pattern += f"(.{{1,{_MOST_KANA_A_KANJI * len(run)}}}?)"
            spans.append((start, start + len(run)))
        start += len(run)
    if not (match := re.fullmatch(pattern, sound)):
        return ()
    return tuple((*span, part) for span, part in zip(spans, match.groups(), strict=True))


def with_ending_of(word: str, sound: str, form: str) -> str:
    """The sound of another form of a word: おこなった from 行う, おこなう and 行った."""
    stem = written_stem(word)
    if not form.startswith(stem):
        return ""
    return sound.removesuffix(word.removeprefix(stem)) + as_hiragana(form.removeprefix(stem))
