"""The parts from which a word outside the vocabulary gets its vector."""

from collections.abc import Mapping

START, END, RARE, CAPITAL = range(4)
"""The rows of a vocabulary's `SPECIAL_WORDS`."""

RELATIVE_WEIGHT = 0.5
_SHORTEST_RELATIVE = 4


def grams_of(word: str) -> list[str]:
    marked = f"<{word[-40:]}>"
    inner = [marked[i : i + n] for n in (3, 4, 5) for i in range(len(marked) - n + 1)]
    return [marked[-2:], *inner]


def known_grams(word: str, grams: Mapping[str, int]) -> tuple[list[int], float]:
    """The rows of the word's character n-grams, and the weight that each gets."""
    rows = [grams[gram] for gram in grams_of(word) if gram in grams]
    return rows, 1.5 / (len(rows) + 4) ** 0.75


def relative_of(word: str, vocabulary: Mapping[str, int]) -> int | None:
    """The longest known word that this one ends with (a compound's head) or starts with."""
    for size in range(min(len(word) - 1, 30), _SHORTEST_RELATIVE - 1, -1):
        for part in (word[-size:], word[:size]):
            if part in vocabulary:
                return vocabulary[part]
    return None
