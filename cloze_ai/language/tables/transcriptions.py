"""Telling a word's reading from its meaning: kana, pinyin, IPA, stress marks, Latin letters."""

import re
import unicodedata
from difflib import SequenceMatcher

from ..detection import is_latin
from ..furigana import furigana, is_kana
from ..rules import Rules
from ..tokens import as_hiragana, has_han, is_unspaced

_IPA = re.compile("^/[^/]+/$|^\\[[^\\[\\]]+\\]$|[\u0250-\u02af\u02c8\u02cc\u02d0]")
_BEFORE_MEANING = re.compile(r"[/\[].+[/\]]\W+\w")
_ZHUYIN = re.compile("[\u3105-\u312f\u02c7-\u02d9 ]+")
_KANA_LINE = re.compile("[\u3041-\u30ff ~〜～,;/、()（）.-]+")
_PINYIN = re.compile(
    r"(?>(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iuv]?(?:a[io]?|ei?|ou?)|u?i|i?u|v)"
    r"(?:ng(?![aeiou])|n(?![aeiou])|r(?![aeiou]))?[0-5]?[ ',;/-]*)+"
)
_ROMAJI = re.compile(
    r"(?>(?:[kgsztdnhbpmr]y?|sh|ch|ts|[jfwy])?[aeiou]|n|([kstp])(?=\1|ch)|m(?=[bp])|[ ',;/-])+"
)
_TONE = re.compile("[\u0304\u0301\u030c\u0300]|[a-z][1-5]")
_NOT_A_LETTER = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f'’`´·|.]")
_SOUND_ALIKE = str.maketrans("gqcdbfvzjl", "kkktpppssr", "aeiouyhw '-")
_GAP = re.compile(r"\s*[\n;:|,、(（]\s*| [-–—=/] |\s+")
_LEAST_LIKENESS, _LONGEST = 0.75, 80


def _bare(text: str) -> str:
    """A text in small letters, without accents, stress and vowel points."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFD", text.lower()))


def _consonants(word: str) -> str:
    """Roughly how a word in another script sounds, by the names that Unicode gives its letters."""
    sounds = []
    for letter in word:
        name = unicodedata.name(letter, " ").lower()
        own = name.replace(" final ", " ").partition(" with ")[0].rpartition(" ")[2]
        sound = own.translate(_SOUND_ALIKE)
        is_vowel = own[:1] in "aeiouy" and (len(own) > 2 or "cyrillic" not in name)
        sounds.append(sound if name.startswith("hangul") else "" if is_vowel else sound[:1])
    return "".join(sounds)


def _is_transliteration(text: str, word: str) -> bool:
    own, given = (re.sub(r"(.)\1", r"\1", s) for s in (_consonants(word), text))
    return bool(own) and SequenceMatcher(None, own, given).ratio() >= _LEAST_LIKENESS


def _is_pinyin(text: str, word: str) -> bool:
    syllables = len(re.findall("[aeiouv]+", _bare(text)))
    is_as_long = syllables in (sum(map(has_han, word)), sum(map(has_han, word.removesuffix("儿"))))
    return is_as_long and len(text) <= _LONGEST and bool(_PINYIN.fullmatch(_bare(text)))


def may_be_reading(text: str, word: str, rules: Rules) -> bool:
    """Whether a text can be a word's reading. "man" can be pinyin, so ask of a whole column."""
    if not text or len(text) > _LONGEST:
        return False
    if _bare(text) == _bare(word):
        return True
    if not _BEFORE_MEANING.match(text) and _IPA.search(text):
        return True
    if not is_unspaced(word):
        is_romanised = is_latin(text) and not is_latin(word)
        return is_romanised and _is_transliteration(_bare(text).translate(_SOUND_ALIKE), word)
    if rules.segmenter == "zh":
        return bool(_ZHUYIN.fullmatch(text)) or _is_pinyin(text, word)
    return bool(_KANA_LINE.fullmatch(text) or _ROMAJI.fullmatch(_bare(text)))


def _is_surely_reading(text: str, word: str, rules: Rules) -> bool:
    """Whether a text is a word's reading, and can be no meaning in any language."""
    if not is_unspaced(word) or not is_latin(text):
        is_marked = text != word and _bare(text) == _bare(word) and not is_latin(word)
        is_enclosed = text[0] == "/" or (text[0] == "[" and not text.isascii())
        is_sound = is_enclosed or (has_han(word) and not is_latin(text))
        if is_kana(text):
            return rules.segmenter != "zh" and bool(furigana(word, as_hiragana(text)))
        return is_marked or (is_sound and text != word and may_be_reading(text, word, rules))
    has_tone = bool(_TONE.search(unicodedata.normalize("NFD", text)))
    return rules.segmenter == "zh" and has_tone and _is_pinyin(text, word)


def split_reading(meaning: str, word: str, rules: Rules) -> tuple[str, str]:
    """The reading that opens a meaning, and the rest: "ねこ (cat)", "wài tào - coat"."""
    if not meaning or (meaning.isascii() and meaning[0] != "/" and not has_han(word)):
        return "", meaning
    if _is_surely_reading(meaning, word, rules):
        return meaning, ""
    for gap in _GAP.finditer(meaning[:_LONGEST]):
        opening, rest = meaning[: gap.start()], meaning[gap.end() :]
        bare = opening.strip("()（）[]【】") if is_unspaced(word) else opening
        if bare and _is_surely_reading(bare, word, rules):
            is_enclosed = gap[0].strip() in ("(", "（")
            return bare, (rest.rstrip(")）") if is_enclosed else rest).lstrip("-–—=:; ")
    return "", meaning
