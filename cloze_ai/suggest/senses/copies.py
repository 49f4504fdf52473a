"""Finding the word in its own definition, and hiding it."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...dictionary.glosses import glosses
from ...language.language import Language
from ...language.tokens import fold, folded_words, is_unspaced, token_spans, written_stem
from ..words.target import Target
from .bags import is_in_language
from .translations import english
from .wording import MASK, without_padding

_LEAST_STEM, _LEAST_COPY = 3, 6
_MOST_OF, _ENDING = 0.62, 3


def _is_most_of(word: str, lemma: str) -> bool:
    """Whether a word shows most of the lemma: "migration" of "immigration"."""
    same = SequenceMatcher(None, word, lemma).find_longest_match()
    is_stem = same.a == same.b == 0 and same.size > _LEAST_STEM and len(word) - same.size <= _ENDING
    return (is_stem and 2 * same.size > len(lemma)) or same.size >= max(
        _LEAST_COPY, _MOST_OF * len(lemma)
    )


def _is_small_word(word: str) -> bool:
    return english().vocabulary.usual(word)[1] in ("preposition", "subjunction", "conjunction")


def masked(text: str, spellings: frozenset[str], lemma: str) -> str:
    """The text with a tilde for the word: in any form, inside a longer word, or nearly whole."""
    if is_unspaced(lemma):
        forms = sorted({written_stem(lemma), lemma, *spellings}, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, forms)), MASK, text)
    stems = sorted(
        (s for s in {lemma, *spellings} if len(s) > _LEAST_STEM), key=lambda s: (len(s), s)
    )
    for start, end in reversed(token_spans(text)):
        word = fold(text[start:end])
        stem = word if word in spellings else next((s for s in stems if s in word), "")
        if stem or (len(lemma) == _LEAST_STEM and word.startswith(lemma) and len(word) > 5):
            text = text[:start] + word.replace(stem or lemma, MASK) + text[end:]
        elif _is_most_of(word, lemma) and not _is_small_word(word):
            text = text[:start] + MASK + text[end:]
    return text


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))


def letters_beyond(gloss: str, lemma: str) -> int:
    """How many letters a translation that spells the word has besides: 0 for a twin."""
    return len(_letters(min(glosses(gloss), key=len, default=lemma))) - len(_letters(lemma))


def spells(gloss: str, lemma: str) -> bool:
    """Whether a translation spells the word out, as "passport" does "pass" and "album" "álbum".

    One that only sounds like it, as "witness" does "vittne", leaves something to recall.
    """
    if is_unspaced(lemma):
        return written_stem(lemma) in gloss
    if _letters(lemma) and _letters(lemma) in map(_letters, glosses(gloss)):
        return True
    if len(lemma) > _LEAST_STEM:
        return lemma in fold(gloss)
    return lemma in folded_words(gloss) if len(lemma) == _LEAST_STEM else fold(gloss) == lemma


@dataclass(frozen=True)
class HiddenWord:
    """The word that is to be explained and hidden."""

    lemma: str
    spellings: frozenset[str]
    language: Language

    def masked(self, text: str) -> str:
        return without_padding(masked(text, self.spellings, self.lemma))

    def is_in(self, gloss: str) -> bool:
        is_quoted = is_unspaced(self.lemma) and any(s in gloss for s in self.spellings)
        return is_quoted or spells(gloss, self.lemma)

    def is_defined_by(self, gloss: str) -> bool:
        """Whether a gloss is in the word's language. English words turn up in all others."""
        if not is_in_language(gloss, self.language):
            return False
        words, own = self.language.words(gloss), self.language.frequencies
        lead = sum(own.log_share(w) - english().frequencies.log_share(w) for w in words)
        return self.language.code == "en" or lead > 0

    def says_little(self, definition: str) -> bool:
        """Whether next to nothing is left of a masked definition, as of "the act of ~"."""
        rest = self.language.words(re.sub(rf"\w*{MASK}\w*", "", definition))
        telling = [w for w in rest if len(w) > 2 and w not in self.language.rules.function_words]
        return not definition or (MASK in definition and len(telling) < 2)


def hidden_word(target: Target, language: Language, part: str) -> HiddenWord:
    """The target's head word, or else `part`, the last part of a compound."""
    lemma = part or target.readings[0].lemma
    spellings = target.slots[target.head] | ({part} if part else set())
    if language.is_segmented:  # in the other script too
        spellings |= {written_stem(other) for other in language.tokenizer.spellings(lemma)}
    return HiddenWord(lemma, spellings, language)
