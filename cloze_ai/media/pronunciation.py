"""The phonemes of a card's word, alone and in a sentence. They are "" where they are in doubt.

espeak-ng guesses a word's sound from its spelling and its neighbours. The card knows which word it
is, so the dictionary overrules that guess.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from ..language.tokens import Span, fold, unmarked
from .heteronyms import is_heteronym, sound_table
from .ipa import (
    agree,
    as_espeak_writes,
    from_respelling,
    in_letters,
    is_same_word,
    likeness,
    stresses_a_vowel,
    without_last_vowel,
)
from .voice import phonemes

_WORD = re.compile(r"[^\s.,;:!?]+")
_COST_OF_A_PLACE = 0.1
"""What a word's likeness loses for each place that it lies from where the gap should be."""


class Pronunciation:
    """`own` holds what the dictionary gives for this very word, and `others` for its homographs."""

    def __init__(
        self,
        word: str,
        word_class: str,
        language: str,
        accent: str,
        own: Sequence[str] = (),
        others: Sequence[str] = (),
    ) -> None:
        self._word, self._accent, self._table = word, accent, sound_table(language)
        frames = self._table.get("frames", {})
        guesses = [self._last_word(frame.format(word)) for frame in frames.values()]
        is_phrase = len(word.split()) > 1
        guess = phonemes(word, accent).strip()
        by_class = len(set(guesses)) > 1 and not is_phrase
        if by_class:
            guess = guesses[0 if word_class == "verb" else 1]
        listed, rivals = (
            [sound for one in given if is_same_word(sound := self._read(one, guess), guess)]
            for given in (own, others)
        )
        is_listed_twice = is_heteronym(word, word_class, language)
        if is_phrase:
            is_unsure = any(is_heteronym(part, "", language) for part in word.split())
            self.word, self._wrong = "" if is_unsure else guess, []
            return
        if by_class and word_class and not is_listed_twice:
            self.word = guess  # a dictionary often gives the noun's sound for the verb too
        elif listed:
            self.word = self._spoken(listed, [guess, *guesses], is_needed=bool(rivals))
        else:
            is_unsure = by_class or is_listed_twice or not all(agree(r, guess) for r in rivals)
            self.word = "" if is_unsure else guess
        self._wrong = [one for one in (guess, *guesses, *rivals) if not agree(one, self.word)]
        self._is_homograph = by_class or is_listed_twice or any(r in self._wrong for r in rivals)

    def _last_word(self, text: str) -> str:
        return "".join(_WORD.findall(phonemes(text, self._accent))[-1:])

    def _read(self, given: str, guess: str) -> str:
        """A dictionary's IPA, respelling or stress mark, as espeak-ng would write that sound."""
        if given != self._word == unmarked(given):
            return self._last_word(given)
        respelled = from_respelling(given, self._table.get("respelled", {}))
        if respelled and stresses_a_vowel(given):
            return respelled
        ways = as_espeak_writes(given), respelled
        return max(ways, key=lambda way: SequenceMatcher(None, way, guess).ratio())

    def _spoken(self, listed: list[str], guesses: list[str], *, is_needed: bool) -> str:
        """The listed sound: as espeak-ng has it if it can, since the voice was trained on that."""
        if not all(agree(one, listed[0]) for one in listed):
            return ""
        if agreeing := [guess for guess in guesses if agree(guess, listed[0])]:
            return max(agreeing, key=lambda guess: likeness(guess, listed[0]))
        return in_letters(listed[0], self._table.get("letters", "")) or (
            "" if is_needed else guesses[0]
        )

    def in_sentence(self, sentence: str, gaps: Sequence[Span]) -> str:
        """The phonemes of a sentence whose gaps hold forms of the word."""
        if not self.word:
            return ""
        spoken = phonemes(sentence, self._accent)
        for start, end in gaps if len(self._word.split()) == 1 else ():
            form = fold(sentence[start:end])
            if form in self._table.get("unsure_forms", {}).get(fold(self._word), ()):
                return ""
            if not (self._wrong or self._is_homograph):
                continue
            found = self._find(spoken, sentence[:start], form)
            if not (found and (sound := self._of_form(form, found[0]))):
                return ""
            spoken = spoken[: found.start()] + sound + spoken[found.end() :]
        return spoken

    def _find(self, spoken: str, before: str, form: str) -> re.Match[str] | None:
        """A form among a sentence's phonemes, where espeak-ng joins some words and parts others."""
        place, alone = len(_WORD.findall(phonemes(before, self._accent))), self._last_word(form)
        scores = {
            found: max(likeness(found[0], way) for way in (alone, self.word, *self._wrong))
            - _COST_OF_A_PLACE * abs(i - place)
            for i, found in enumerate(_WORD.finditer(spoken))
            if is_same_word(found[0], alone)
        }
        return max(scores, key=scores.__getitem__, default=None)

    def _of_form(self, form: str, heard: str) -> str:
        """The sound of a form, for which espeak-ng has guessed `heard`."""
        lemma = fold(self._word)
        if form == lemma:
            return self.word
        is_whole = form.startswith(lemma)
        if not (is_whole or (lemma[-1] in "aeiou" and form.startswith(lemma[:-1]))):
            # The lemma's sound says nothing of this form.
            return "" if self._is_homograph and "unsure_forms" not in self._table else heard
        right, *wrongs = (
            sound if is_whole else without_last_vowel(sound) for sound in (self.word, *self._wrong)
        )
        for wrong in wrongs:
            cut = max(range(1, len(heard) + 1), key=lambda n: (likeness(heard[:n], wrong), n))
            if "ˈ" in heard[:cut] and agree(heard, wrong):
                return right + heard[cut:].replace("ˈ", "ˌ")
        return heard if agree(heard, self.word) or not self._is_homograph else ""
