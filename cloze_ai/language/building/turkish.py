"""The words that a Turkish spelling may be a form of, by the order of its suffixes.

A word has too many forms for any list. simplemma's also has a verb under its stem, and "öldürmek"
(to kill) under "öl" (to die), so it only tells which stems exist.
"""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

_VOWELS, _FRONT = "aeıioöuüâîû", "eiöüî"
_HIGH = dict(zip(_VOWELS, "ıiıiuüuüıiu", strict=True))
_UNVOICED = {"b": "p", "c": "ç", "d": "t", "ğ": "k", "g": "k"}
_SHORTEST_UNLISTED = 3
# Capitals stand for the letters that harmony and voicing choose from, as in grammars. Y, N and S
# stand only after a vowel, and H only after a consonant.
_LETTERS = str.maketrans(
    {"A": "[ae]", "I": "[ıiuü]", "D": "[dt]", "C": "[cç]", "K": "[kğ]"}
    | {
        capital: f"(?:(?<=[{_VOWELS}]){letter}|(?<![{_VOWELS}]))"
        for capital, letter in (("Y", "y"), ("N", "[ny]"), ("S", "[sy]"))
    }
    | {"H": f"(?:(?<=[{_VOWELS}])|(?<![{_VOWELS}])[ıiuü])"}
)
_CASE = "(YI|YA|DA|DAn|NIn|YlA|CA)"
_CASE_AFTER_THIRD = "(nI|nA|ndA|ndAn|nIn|ylA|ncA)"
_KI = f"((?<=[aen])ki(lAr{_CASE}?|{_CASE_AFTER_THIRD})?)?"
_NOUN = f"(lAr)?((H[mn](Iz)?)?{_CASE}?|SI{_CASE_AFTER_THIRD}?){_KI}"
_SHORT_PERSON, _PERSON = "(m|n|k|nIz|lAr)?", "(YIm|sIn|YIz|sInIz|lAr)?"
_COPULA = f"(Y(DI|sA){_SHORT_PERSON}|YmIş{_PERSON}|Yken|{_PERSON}(DIr(lAr)?)?)"
_AORIST = f"(?<![{_VOWELS}])[aeıiuü]r | (?<=[{_VOWELS}])r | (?<=m[ae])z"
_TENSE = f"(mIş | YAcAK | mAlI | mAktA | {_AORIST} | m?Iyor | (?<=^[dy]i)yor)"
_VERB = f"""(YAbil|YIver)? ((YA)?mA|YA(?=mIyor))? (YAbil)? (
    {_TENSE} (lAr)? {_COPULA} | (DI|sA) {_SHORT_PERSON} (Y(DI|sA){_SHORT_PERSON})?
    | (mAK|mA|DIK|YAcAK|YAn|mIş) {_NOUN} {_COPULA}
    | YIp | YArAk | YIncA(yA)? | mAksIzIn
    | (YA)?mA(m|yIz) | sIn(lAr)? | YAlIm | YAyIm | YIn(Iz)? | )"""
_IMPERATIVE, _ONLY_OF_VERBS = "(YIn(Iz)?|sIn)?", ".*(Iyor|AcAK|mAk(tA|lA)|mIştIr|DIğIn|Abil|ArAk)"
_VERB_ENDINGS = "mış", "miş", "muş", "müş", "malı", "meli"
_PASSIVE = re.compile("(.*[^l])[ıiuü]l|(.*l)[ıiuü]n|(.*[aeıioöuü])n(?:[ıiuü]l)?")
_MOOD = re.compile("(.{2,}?)(?:y?[ae](?:bil|m[ae])?|m[ae])")
_DERIVED = ".{2,}(lI|lIk|sIz|CI|Iş)"
"""simplemma lists such a word under the one that it is made of."""


@cache
def _suffixes(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.translate(_LETTERS), re.VERBOSE)


def _last_vowel(stem: str) -> str:
    return next((letter for letter in reversed(stem) if letter in _VOWELS), "e")


def _in_harmony(stem: str, suffix: str) -> str:
    """A stem with a suffix whose vowels are written as a and ı."""
    is_front = _last_vowel(stem) in _FRONT
    return stem + (suffix.replace("a", "e").replace("ı", "i") if is_front else suffix)


def infinitive(stem: str) -> str:
    return _in_harmony(stem, "mak")


def _noun_stems(start: str, rest: str) -> Iterator[str]:
    """A noun before a vowel may have changed: kitab-ı, ağz-ı, hakk-ı."""
    yield start
    if rest and rest[0] in _VOWELS and start[-1] not in _VOWELS:
        last = _UNVOICED.get(start[-1], start[-1])
        yield start[:-1] + last
        if start[-2] not in _VOWELS:
            high = rest[0] if rest[0] in "ıiuü" else _HIGH[_last_vowel(start)]
            yield start[:-2] + last if start[-2] == start[-1] else start[:-1] + high + last


def _verb_stems(start: str, rest: str) -> Iterator[str]:
    """So may a verb: gid-iyor, başl-ıyor, ok-uyor, yi-yecek."""
    yield {"di": "de", "yi": "ye"}.get(start, start)
    if rest and rest[0] in _VOWELS and start[-1] == "d":
        yield start[:-1] + "t"
    if rest[1:4] == "yor":
        yield from (_in_harmony(start, "a"), start + rest[0])


class _Cut(NamedTuple):
    stem: str
    place: int
    """Where the suffixes start."""


def _cuts(word: str, pattern: str, stems: Callable[[str, str], Iterator[str]]) -> list[_Cut]:
    """The longest stem first."""
    is_chain = _suffixes(pattern).fullmatch
    places = (i for i in range(len(word), 1, -1) if is_chain(word, i))
    cuts = (_Cut(stem, i) for i in places for stem in stems(word[:i], word[i:]))
    return [cut for cut in dict.fromkeys(cuts) if len(cut.stem) > 1]


def is_regular_form(spelling: str, lemma: str) -> bool:
    """Whether the rules make a spelling of a noun, or of a verb's infinitive."""
    word, is_verb = spelling.partition("'")[0], lemma == infinitive(lemma[:-3])
    if is_verb and any(cut.stem == lemma[:-3] for cut in _cuts(word, _VERB, _verb_stems)):
        return word != lemma[:-3]  # the bare stem is more often a noun: "yaz"
    return any(cut.stem == lemma for cut in _cuts(word, _NOUN + _COPULA, _noun_stems))


@dataclass(frozen=True)
class TurkishWords:
    listed: Callable[[str], str | None]
    """simplemma's lemma of a form."""
    headwords: Container[str] = ()
    seen: Container[str] = ()
    """The spellings of the learner's texts."""

    def _is_verb(self, stem: str) -> bool:
        if infinitive(stem) in self.headwords:
            return True
        forms = (_in_harmony(stem, ending) for ending in ("mak", "maya", "ması"))
        roots = {root for root in map(self.listed, forms) if root and root[0] == stem[0]}
        roots.discard(infinitive(stem))  # "ırmak" is a river
        if not roots or stem in roots:
            return bool(roots)
        mood = _MOOD.fullmatch(stem)  # "gitmemek" and "sevemeye" are listed too
        return not (mood and any(map(self._is_verb, _verb_stems(mood[1], stem[mood.end(1) :]))))

    def _active(self, stem: str) -> str:
        """The verb that a stem is the passive of, unless it has an entry of its own."""
        is_reflexive = stem.endswith("n") and self.listed(infinitive(stem)) == stem  # "dayanmak"
        is_own_word = is_reflexive or infinitive(stem) in self.headwords
        if not is_own_word and (passive := _PASSIVE.fullmatch(stem)):
            start = passive[1] or passive[2] or passive[3]
            return next(filter(self._is_verb, _verb_stems(start, stem[len(start) :])), stem)
        return stem

    def _is_noun(self, stem: str) -> bool:
        """Whether a stem is a word that is no verb. simplemma has "git" as its own lemma."""
        if stem in self.headwords:
            return not (stem.endswith(("mak", "mek")) and self.listed(stem) != stem)
        if self.listed(stem) != stem:
            is_derived = _suffixes(_DERIVED).fullmatch(stem) and not stem.endswith(_VERB_ENDINGS)
            return bool(is_derived and self.listed(stem))
        cases = (_in_harmony(stem, case) for case in ("larda", "ların", "ları", "sız"))
        return not self._is_verb(stem) or stem in map(self.listed, cases)

    def _verbs(self, word: str, nouns: list[str]) -> list[str]:
        cuts = _cuts(word, _VERB, _verb_stems)
        if word in nouns:  # "yaz" and "gelin" are far more often that than imperatives
            cuts = [cut for cut in cuts if not _suffixes(_IMPERATIVE).fullmatch(word, cut.place)]
        active = dict.fromkeys(self._active(cut.stem) for cut in cuts)
        stems = list(filter(self._is_verb, active))
        if not (stems or nouns):
            is_plain = _suffixes(_ONLY_OF_VERBS).match
            sure = (cut.stem for cut in reversed(cuts) if is_plain(word, cut.place))
            return [stem for stem in sure if len(stem) >= _SHORTEST_UNLISTED][:1]
        root = self.listed(word) or ""
        return [stem for stem in stems if stem.startswith(root)] if root in stems else stems

    def _nouns(self, word: str, pattern: str) -> list[str]:
        """The spelling itself and what simplemma makes of it, or else the longest stem."""
        lemma, cuts = self.listed(word), _cuts(word, pattern, _noun_stems)
        # Few nouns lose a vowel or double a letter, so that is not assumed against simplemma.
        likely = (stem for stem, place in cuts if len(stem) == place or lemma in (None, stem))
        stems = list(filter(self._is_noun, likely))
        return [stem for stem in stems if stem in (word, lemma)] or stems[:1]

    def _unlisted_noun(self, word: str) -> list[str]:
        """The shortest stem that the texts have alone, or that stands before a plural."""
        for stem, place in reversed(_cuts(word, _NOUN, _noun_stems)[1:]):
            is_word = stem in self.seen or word.startswith(("lar", "ler"), place)
            if is_word and len(stem) > _SHORTEST_UNLISTED:
                return [stem]
        return []

    def _known(self, word: str) -> list[tuple[str, str]]:
        nouns = self._nouns(word, _NOUN)
        verbs = self._verbs(word, nouns)
        if not nouns and self.listed(word) not in verbs:
            nouns = self._nouns(word, _NOUN + _COPULA)
            nouns = [noun for noun in nouns if not verbs or noun == self.listed(word)]
        nouns = [n for n in nouns if not (n in verbs and word.startswith(n + n[-1]))]  # et-ti
        return [(noun, "") for noun in nouns] + [(infinitive(verb), "verb") for verb in verbs]

    def of(self, spelling: str) -> list[tuple[str, str]]:
        """The lemmas of a folded spelling, each with the class "verb" or with none."""
        word = spelling.partition("'")[0]  # a name's suffixes follow an apostrophe
        if not word.isalpha():
            return []
        dotless = "ı" + word[1:] if word[0] == "i" else word  # it may have had a capital I
        if self.listed(dotless) and not self.listed(word):
            word = dotless
        words = self._known(word) or (self._known(dotless) if dotless != word else [])
        return words or [(noun, "") for noun in self._unlisted_noun(word)]
