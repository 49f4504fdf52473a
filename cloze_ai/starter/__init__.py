"""The bundled glossary and its sentences. All of it is model-written.

A block is `word | class | article | inflections | English gloss | definition`, with `-` for
nothing, and then its sentences, indented. A word has one block for each sense.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from ..dictionary.entry import Entry, Sense
from ..dictionary.glosses import glosses
from ..dictionary.store import phrase_words
from ..language.rules import Rules, rules_of
from ..language.tokens import folded_words

SOURCE = "Cloze AI starter (model-written)"
_FOLDER = Path(__file__).parent


@cache
def starter_languages() -> list[str]:
    return sorted(folder.name for folder in _FOLDER.glob("??") if folder.is_dir())


@cache
def _text(language: str) -> str:
    files = sorted((_FOLDER / language).glob("*.txt"))
    return "\n\n".join(path.read_text("utf-8").strip() for path in files)


def _entry(block: str, rules: Rules) -> Entry:
    head, *sentences = (line.strip() for line in block.splitlines())
    cells = ("" if cell == "-" else cell for cell in head.split(" | "))
    word, word_class, gender, inflections, gloss, definition = cells
    return Entry(
        word,
        (Sense(definition, gloss, tuple(sentences)),),
        word_class,
        rules.gender_after(gender),
        tuple(filter(None, inflections.split(", "))),
    )


def _index(texts: Iterable[str], keys: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    """The texts, listed under each of their keys."""
    index = defaultdict(list)
    for text in texts:
        for key in dict.fromkeys(keys(text)):
            index[key].append(text)
    return dict(index)


class Starter:
    """The glossary as a dictionary, in which a sense's examples are the sentences for it."""

    def __init__(self, language: str) -> None:
        self._text, self._rules = _text(language), rules_of(language)

    def count(self) -> int:
        """The number of sentences."""
        return self._text.count("\n  ")

    @cached_property
    def _blocks(self) -> dict[str, list[str]]:
        blocks = filter(None, self._text.split("\n\n"))
        return _index(blocks, lambda block: [block.partition(" | ")[0].lower()])

    @cached_property
    def _headwords(self) -> dict[str, list[str]]:
        def forms(word: str) -> list[str]:
            return [f for b in self._blocks[word] for f in b.split(" | ")[3].lower().split(", ")]

        return _index(self._blocks, forms)

    @cached_property
    def _glossed(self) -> dict[str, list[str]]:
        return _index(chain(*self._blocks.values()), lambda block: glosses(block.split(" | ")[4]))

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        return _index((key for key in self._blocks if " " in key or "-" in key), phrase_words)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries(self._blocks))

    def entries(self, words: Collection[str]) -> list[Entry]:
        blocks = (block for word in words for block in self._blocks.get(word.lower(), ()))
        return [_entry(block, self._rules) for block in blocks]

    def phrase_names(self, words: Collection[str]) -> list[str]:
        return sorted({key for word in words for key in self._phrases.get(word, ())})

    def glossed(self, wanted: Collection[str]) -> list[Entry]:
        blocks = (block for gloss in sorted(wanted) for block in self._glossed.get(gloss, ()))
        return [_entry(block, self._rules) for block in dict.fromkeys(blocks)]

    def headwords(self, form: str) -> list[str]:
        return self._headwords.get(form, [])

    @cached_property
    def _sentences_by_word(self) -> dict[str, list[str]]:
        indented = (line.strip() for line in self._text.splitlines() if line.startswith("  "))
        return _index(indented, folded_words)

    def sentences_with(self, spellings: Collection[str]) -> Iterator[str]:
        """The sentences that hold one of the folded spellings."""
        listed = (self._sentences_by_word.get(spelling, ()) for spelling in sorted(spellings))
        return iter(dict.fromkeys(chain.from_iterable(listed)))
