"""A language's commonest spellings, each with what it most often is."""

from functools import cached_property
from pathlib import Path

# The first rows of every vocabulary. No token can be spelled like one of them.
SPECIAL_WORDS = ("<s>", "</s>", "<rare>", "<capital>")
COLUMNS = ("word", "lemma", "class", "capital", "finite")


class Vocabulary:
    """Lists that run in step, the commonest word first."""

    def __init__(self, path: Path) -> None:
        cells = path.read_text("utf-8").replace("\n", "\t").split("\t")[len(COLUMNS) : -1]
        words, lemmas, classes, capital, finite = (
            cells[column :: len(COLUMNS)] for column in range(len(COLUMNS))
        )
        self.words = words
        self.lemmas = [lemma or word for word, lemma in zip(words, lemmas, strict=True)]
        self.classes = classes
        self.usually_capital = {word for word, mark in zip(words, capital, strict=True) if mark}
        self.finite_verbs = {word for word, mark in zip(words, finite, strict=True) if mark}
        self.index = dict(zip(words, range(len(words)), strict=True))
        if tuple(words[: len(SPECIAL_WORDS)]) != SPECIAL_WORDS:
            raise ValueError("it does not start with the special words")

    @cached_property
    def lemma_of(self) -> dict[str, str]:
        return dict(zip(self.words, self.lemmas, strict=True))

    @cached_property
    def mutilated(self) -> frozenset[str]:
        """What its words become when their accented letters are lost: "anvndare" of "användare"."""
        left = (word.encode("ascii", "ignore").decode() for word in self.words if word.isalpha())
        return frozenset(word for word in left if len(word) > 2 and word not in self.index)

    def usual(self, spelling: str) -> tuple[str, str]:
        """Its lemma and word class; for a rare spelling, itself and no class."""
        row = self.index.get(spelling)
        return (spelling, "") if row is None else (self.lemmas[row], self.classes[row])
