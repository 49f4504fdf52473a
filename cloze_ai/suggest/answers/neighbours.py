"""The real words that lie one slip of the finger from an answer."""

from collections import defaultdict
from functools import lru_cache

from ...language.language import Language
from ...language.vocabulary import Vocabulary
from .verdicts import without_accents

_EDGE = " "


@lru_cache(2)
def _letters_between(vocabulary: Vocabulary) -> dict[tuple[str, str], set[str]]:
    """The letters that the common words have between two letters and one, or one and two."""
    text = (2 * _EDGE).join(["", *filter(str.isalpha, vocabulary.words), ""])
    letters = defaultdict(set)
    for run in {text[start : start + 4] for start in range(len(text) - 3)}:
        letters[run[:2], run[3]].add(run[2])
        letters[run[0], run[2:]].add(run[1])
    return dict(letters)


def real_neighbours(key: str, language: Language, *, quick: bool = False) -> list[str]:
    """The listed spellings for which `is_slip` holds, the commonest first. `quick` omits the rare.

    Trying every letter at every place would slow a batch, so a rare word is missed if no common
    word has its new letter among such letters.
    """
    between, tried = _letters_between(language.vocabulary), {without_accents(key)}
    for place in range(len(key) + 1):
        start, end = key[:place], key[place:]
        tried |= {start + end[1:], start + end[:2][::-1] + end[2:]}
        for rest in (end, end[1:]):
            before, after = start[-2:].rjust(2, _EDGE), rest[:2].ljust(2, _EDGE)
            usual = between.get((before, after[0]), set()) & between.get((before[1], after), set())
            tried.update(start + letter + rest for letter in usual - {_EDGE})
    rank = language.vocabulary.index
    real = filter(rank.__contains__ if quick else language.is_listed, tried - {key})
    return sorted(real, key=lambda word: (rank.get(word, len(rank)), word))
