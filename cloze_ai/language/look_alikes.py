"""Letters that people type for one another.

Stored corpora and dictionaries hold words as they were typed, so a word is looked up in each of
its `spellings`, and the lexicon has them all as forms of one lemma.
"""

import re
import unicodedata
from dataclasses import dataclass

from .tokens import fold

Pairs = tuple[tuple[str, str], ...]
"""The right letter, and what is typed for it."""

_NARROW_KANA = re.compile("[\uff66-\uff9d][\uff9e\uff9f]?")
_WIDE_LATIN = {code: code + 0xFEE0 for code in b"abcdefghijklmnopqrstuvwxyz0123456789"}
_NARROW_LATIN = {wide: narrow for narrow, wide in _WIDE_LATIN.items()}
_STRESSED = "аеёиоуыэюя"
_STRESS = re.compile(f"(?<=[{_STRESSED}])'")


def widened(text: str) -> str:
    """A text with its half-width kana in full width."""
    return _NARROW_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def widened_offsets(text: str) -> list[int]:
    """Where each character of `widened(text)` starts in the text, and last the text's length."""
    pairs = (kana for kana in _NARROW_KANA.finditer(text) if len(widened(kana[0])) < len(kana[0]))
    marks = {kana.start() + 1 for kana in pairs}
    return [place for place in range(len(text) + 1) if place not in marks]


@dataclass(frozen=True)
class LookAlikes:
    wrong: Pairs = ()
    """What is typed is no letter of the language, so it can always be mended."""
    ligatures: Pairs = ()
    """What is typed is right in other words, but never makes another word."""
    plain: Pairs = ()
    """What is typed may make another word: небо and нёбо."""
    has_stress_apostrophes: bool = False
    has_narrow_kana: bool = False
    has_dotless_i: bool = False
    """I is the capital of ı. `fold` knows no language, and makes "işık" of "Işık"."""

    def folded(self, typed: str) -> str:
        """What a learner typed, as it is looked up."""
        return self.mended(fold(typed.replace("I", "ı") if self.has_dotless_i else typed))

    def mended(self, text: str) -> str:
        """A folded text less what is never right in it: "și" for "şi", "книга" for "кни'га"."""
        for right, typed in self.wrong:
            text = text.replace(typed, right)
        if self.has_stress_apostrophes and "'" in text:
            text = _STRESS.sub("", text)
        return widened(text) if self.has_narrow_kana else text

    def as_typed(self, word: str) -> str:
        """A mended word without the letters that keyboards lack: "soeur", "елка"."""
        for right, typed in self.ligatures + self.plain:
            word = word.replace(right, typed)
        return "i" + word[1:] if self.has_dotless_i and word.startswith("ı") else word

    def with_ligatures(self, word: str) -> str:
        for right, typed in self.ligatures:
            word = word.replace(typed, right)
        return word

    def spellings(self, word: str) -> list[str]:
        """A folded word, and each other way in which it may have been typed."""
        if self is NO_LOOK_ALIKES:
            return [word]
        mended = self.mended(word)
        ways = [word, mended, self.with_ligatures(mended), self.as_typed(mended)]
        if self.has_narrow_kana:  # JMdict has Ｔシャツ
            ways += [mended.translate(_WIDE_LATIN), mended.translate(_NARROW_LATIN)]
        for right, typed in self.wrong:
            ways += [way.replace(right, typed) for way in ways if right in way]
        return list(dict.fromkeys(ways))

    def stressed(self, word: str) -> list[str]:
        """A word with an apostrophe after each vowel in turn, as a dictionary may list it."""
        if not self.has_stress_apostrophes:
            return []
        ends = (i + 1 for i, letter in enumerate(word) if letter in _STRESSED)
        return [f"{word[:end]}'{word[end:]}" for end in ends]


NO_LOOK_ALIKES = LookAlikes()
_PERSIAN = LookAlikes(wrong=(("ی", "ي"), ("ی", "ى"), ("ک", "ك")))
LOOK_ALIKES = {
    "ar": LookAlikes(wrong=(("ي", "ی"), ("ك", "ک"))),
    "az": LookAlikes(wrong=(("ş", "ș"),), has_dotless_i=True),
    "fa": _PERSIAN,
    "fr": LookAlikes(ligatures=(("œ", "oe"), ("æ", "ae"))),
    "ja": LookAlikes(has_narrow_kana=True),
    "ro": LookAlikes(wrong=(("ș", "ş"), ("ț", "ţ"))),
    "ru": LookAlikes(plain=(("ё", "е"),), has_stress_apostrophes=True),
    "tr": LookAlikes(wrong=(("ş", "ș"),), has_dotless_i=True),
    "ur": _PERSIAN,
}
