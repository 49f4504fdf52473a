"""The last part of a compound that no dictionary lists, where it surely tells what that is."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice

from ...dictionary.entry import Entry
from ...dictionary.glosses import glosses
from ...language.language import Language, compounds
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ..resources import Resources, entry_fits

_SHORTEST_PART, _SAFE_LENGTH = 3, 5
"""A part of the second length does not end a word by chance."""
_MOST_ALIKE, _FEWEST_ALIKE, _LEAST_SHARE = 40, 3, 0.25
"""So many listed words that end alike are read, and are enough; and the share that must agree."""


def _meaning(entries: Iterable[Entry]) -> set[str]:
    """The glosses of some entries, and the synonyms where they are defined in their language."""
    senses = [sense for entry in entries for sense in entry.senses]
    return glosses(", ".join(text for one in senses for text in (one.gloss, *one.synonyms)))


@lru_cache(2)
def _by_ending(language: Language) -> dict[str, list[str]]:
    """The vocabulary's lemmas by their last letters, the commonest first."""
    lemmas: dict[str, list[str]] = {}
    for lemma in dict.fromkeys(language.vocabulary.lemmas):
        lemmas.setdefault(lemma[-_SHORTEST_PART:], []).append(lemma)
    return lemmas


def _names_its_kind(part: str, entries: list[Entry], resources: Resources) -> bool:
    """Whether listed words that end in a part are explained by it: cars do, but not "-tik"."""
    lemmas = _by_ending(resources.language).get(part[-_SHORTEST_PART:], ())
    alike = (one for one in lemmas if one.endswith(part) and len(one) >= len(part) + _SHORTEST_PART)
    explanations: dict[str, str] = {}
    for entry in chain(*resources.entries(list(islice(alike, _MOST_ALIKE)))):
        texts = (fold(f"{sense.gloss} {sense.definition}") for sense in entry.senses)
        explanations[entry.word] = " ".join([explanations.get(entry.word, ""), *texts])
    if len(explanations) < _FEWEST_ALIKE:
        return len(part) >= _SAFE_LENGTH
    meaning = _meaning(entries)
    agreeing = [
        text
        for text in explanations.values()
        if part in text.split() or any(gloss in text for gloss in meaning)
    ]
    return len(agreeing) >= _LEAST_SHARE * len(explanations)


def last_part(word: Paradigm, resources: Resources) -> str:
    """The listed last part of the word's class, or an empty string.

    The cut into the commonest words is tried first: "slotts-park" before "slott-spark".
    """
    language, log_share = resources.language, resources.language.frequencies.log_share
    if word.word_class == "verb":  # "sjukskriva" is no kind of writing
        return ""
    cuts = compounds(word.lemma, language)
    for first, part in sorted(cuts, key=lambda cut: -log_share(cut.first) - log_share(cut.last)):
        classes = "", language.vocabulary.usual(part)[1] or word.word_class
        if min(len(first), len(part)) < _SHORTEST_PART or word.word_class not in classes:
            continue
        entries = [e for e in chain(*resources.entries([part])) if entry_fits(e, word)]
        is_word = first in language.vocabulary.index or any(resources.entries([first]))
        if entries and is_word and _names_its_kind(part, entries, resources):
            return part
    return ""
