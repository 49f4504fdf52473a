"""Comparing a dictionary's IPA with espeak's, and writing it in the letters that a voice knows.

The two differ in convention and accent far more often than in fact. So two pronunciations agree
if they stress the same syllable, with about the same vowel.
"""

import re
import unicodedata
from collections.abc import Mapping
from difflib import SequenceMatcher

_VOWELS = "aeiouyæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻ"
_NEAR = (
    *("iɪɨᵻ", "eɛ", "aæɑɐ", "ɛæ", "əɜɚɝɘ", "ʌɐəɜ", "əe", "oə", "oɔɒ", "ɑɒɔ", "uʊ", "yʏʉɵ", "ʉɵu"),
    *("øœɶ", "yɨ", "rɹɾʁʀɻ", "ɡɣ", "bβ", "dðɖ", "tʈ", "lɫɭ", "xχçɧ", "vʋ", "nŋɲɳ", "ʃʂɕ", "ʒʐʑ"),
    *("jʝ", "hɦ"),
)
"""Letters that transcriptions use for one another. The earlier group is the closer."""
_STRESSED = re.compile(f"ˈ([{_VOWELS}])")
_SYLLABLE = re.compile(f"[{_VOWELS}]+")
_KEPT_MARKS = "ˈˌːʲ\u0303\u0327"
_LEAST_LIKENESS = 0.5
"""Below this a pronunciation is no IPA of the word, but a respelling or another word's."""


def as_espeak_writes(ipa: str) -> str:
    """The first of some transcriptions, without fine detail, and with stress just before vowels.

    It is "" for a respelling, whose letters such as å are no IPA.
    """
    first = re.split(r"[,;~/\]\\ ]", ipa.strip("/[\\ "))[0]
    text = unicodedata.normalize("NFD", re.sub(r"\(.*?\)", "", first))
    if re.search("[\u0308\u030a]", text):
        return ""
    text = re.sub("(.)[\u0329\u030d]", r"ə\1", text).translate(str.maketrans("g:'", "ɡːˈ", "ʔ"))
    text = "".join(c for c in text if c in _KEPT_MARKS or unicodedata.category(c) in ("Ll", "Lo"))
    text = re.sub(f"([ˈˌ])([^{_VOWELS}ˈˌ]+)", r"\2\1", text)
    if "ˈ" not in text and len(_SYLLABLE.findall(text)) == 1:
        return _SYLLABLE.sub(r"ˈ\g<0>", text.replace("ˌ", ""))
    return text


def from_respelling(text: str, vowels: Mapping[str, str]) -> str:
    """A pronunciation that writes vowels as its language does, in IPA; "" if it has others."""
    vowel = re.compile("|".join(sorted(vowels, key=len, reverse=True)))
    if not vowels or _SYLLABLE.search(vowel.sub("", text)):
        return ""
    ipa = as_espeak_writes(vowel.sub(lambda letter: vowels[letter[0]], text))
    return re.sub(f"(?<![{_VOWELS}])ː", "", ipa)


def stresses_a_vowel(text: str) -> bool:
    """Whether the stress mark stands inside a syllable, where IPA never has it."""
    return bool(re.search(f"[^{_VOWELS}ː²¹ ]ˈ[{_VOWELS}]", text))


def without_last_vowel(ipa: str) -> str:
    """A pronunciation less a last vowel that has no stress."""
    return re.sub(f"(?<!ˈ)[{_VOWELS}]$", "", ipa)


def _near(letter: str) -> str:
    return letter + "".join(group for group in _NEAR if letter in group)


def agree(one: str, other: str) -> bool:
    """Whether two pronunciations stress one syllable and vowel. One without stress always does."""
    first, second = _STRESSED.search(one), _STRESSED.search(other)
    if not (first and second):
        return True
    before = {len(_SYLLABLE.findall(found.string[: found.start()])) for found in (first, second)}
    return len(before) == 1 and first[1] in _near(second[1])


def likeness(one: str, other: str) -> float:
    """How alike two pronunciations are, from 0 to 1. Stress and length do not count."""
    first, second = (re.sub(f"[{_KEPT_MARKS}]", "", text) for text in (one, other))
    alike = "".join(next((near for near in _near(c) if near in first), c) for c in second)
    return SequenceMatcher(None, first, alike).ratio()


def is_same_word(one: str, other: str) -> bool:
    return likeness(one, other) >= _LEAST_LIKENESS


def in_letters(ipa: str, known: str) -> str:
    """The pronunciation in the `known` letters, or "" if it has a sound that they lack."""
    wanted = [letter for letter in ipa if letter in known or letter not in _KEPT_MARKS]
    letters = [next((near for near in _near(letter) if near in known), "") for letter in wanted]
    return "".join(letters) if all(letters) else ""
