"""The real words that lie one slip of the finger from an answer."""

from collections import defaultdict
from functools import lru_cache

from ...language.language import Language
from ...language.vocabulary import Vocabulary
from .verdicts import without_accents

_RUN = 4
"""The length of the runs of letters by which a spelling is worth looking up."""
_EDGE = " "


@lru_cache(2)
def _letters_between(vocabulary: Vocabulary) -> dict[tuple[str, str], str]:
    """The letters that the common words have after two letters and before a third."""
    text = 2 * _EDGE + (2 * _EDGE).join(filter(str.isalpha, vocabulary.words)) + _EDGE
    letters: dict[tuple[str, str], str] = defaultdict(str)
    for first, second, letter, after in set(zip(*(text[i:] for i in range(_RUN)), strict=False)):
        letters[first + second, after] += letter.strip()
    return dict(letters)


def real_neighbours(key: str, language: Language) -> list[str]:
    """The listed spellings for which `is_slip` holds, the commonest first.

    Trying every letter at every place would slow a batch, so a rare word is missed if its new
    letter stands in a run that no common word has.
    """
    between, tried = _letters_between(language.vocabulary), {without_accents(key)}
    for place in range(len(key) + 1):
        start, end = key[:place], key[place:]
        tried |= {start + end[1:], start + end[:2][::-1] + end[2:]}
        for rest in (end, end[1:]):
            around = start[-2:].rjust(2, _EDGE), rest[:1] or _EDGE
            tried.update(start + letter + rest for letter in between.get(around, ""))
    rank = language.vocabulary.index
    real = filter(language.is_listed, tried - {key})
    return sorted(real, key=lambda word: (rank.get(word, len(rank)), word))
