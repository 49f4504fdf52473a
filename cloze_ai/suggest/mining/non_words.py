"""The tokens of a text that are no words of its language: "mr", "com", an English "team"."""

from collections.abc import Iterable
from itertools import chain

from ...language.language import Language, compounds
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ..resources import Resources
from ..senses.entries import is_published

_LONGEST_ABBREVIATION, _SHORTEST_PART = 3, 3


def _looks_foreign(word: Paradigm, language: Language) -> bool:
    if len(lemma := word.lemma) <= _LONGEST_ABBREVIATION:
        return True
    if word.count or len(word.forms) > 1 or language.lexicon.knows(lemma):
        return False
    lasts = (cut.last for cut in compounds(lemma, language) if len(cut.last) >= _SHORTEST_PART)
    return not (any(map(language.lexicon.knows, lasts)) or language.guessed_paradigms(lemma))


def non_words(words: Iterable[Paradigm], resources: Resources) -> set[str]:
    """The lemmas that neither a published dictionary nor a word list has, compounds aside."""
    language = resources.language
    if language.is_segmented or not any(map(is_published, resources.dictionaries)):
        return set()
    doubted = {word.lemma for word in words if _looks_foreign(word, language)}
    return doubted - {fold(entry.word) for entry in chain(*resources.entries(doubted))}
