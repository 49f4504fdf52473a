"""The words that a query may have meant: misspelt, without accents, or in another language."""

import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain

from ...dictionary.glosses import all_glosses, glosses
from ...language.fields import word_of
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ..resources import Resources
from .look_up import is_real
from .query import Query
from .target import Target

_MOST = 4
_RARE = -12.0
"""The log share of running text under which a word may well be a slip."""
_COMMONER = 1.5
"""In nats, how much commoner than a word that is found its accented twin must be."""
_CLOSE, _CLOSEST_FIRST = 0.75, 12
_NO_MARKS = str.maketrans({"ø": "o", "æ": "a", "ß": "ss", "ł": "l", "đ": "d", "ı": "i", "œ": "oe"})


def _bare(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.translate(_NO_MARKS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(2)
def _by_bare_spelling(language: Language) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in language.vocabulary.words:
        if word.isalpha() and not language.is_name(word):
            words[word if word.isascii() else _bare(word)].append(word)
    return dict(words)


def _with_accents(word: str, resources: Resources) -> list[str]:
    """The words that differ only in accents, the commonest first; else those of a dictionary."""
    language = resources.language
    if words := [w for w in _by_bare_spelling(language).get(_bare(word), []) if w != word]:
        return words
    accented = sorted(c for c in set("".join(language.vocabulary.words[:2000])) if _bare(c) != c)
    spellings = [""]
    for letter in word:
        choices = [letter, *(other for other in accented if _bare(other) == letter)]
        spellings = [start + choice for start in spellings[:500] for choice in choices]
    return [fold(entry.word) for entry in chain(*resources.entries(spellings[1:]))]


def _close_spellings(word: str, language: Language) -> list[str]:
    index, bare = _by_bare_spelling(language), _bare(word)
    alike = (w for w in index if w[0] == bare[0] or w[1:3] == bare[1:3])
    near = [w for w in alike if abs(len(w) - len(bare)) < 3]
    close = get_close_matches(bare, near, _CLOSEST_FIRST, _CLOSE)
    closest = get_close_matches(bare, close, _MOST, 0.85) or close[:_MOST]
    words = [spelling for key in closest for spelling in index[key]]
    return [word for word in words if language.lemma(word) not in set(words) - {word}]


def _translations(text: str, resources: Resources) -> list[str]:
    """The words with this gloss: first those of several dictionaries that mean little else."""
    worth: dict[str, float] = defaultdict(float)
    for entry in resources.glossed(glosses(text)):
        if entry.word_class != "name" and (word := word_of(entry.word)):
            worth[word] += 1 + 1 / len(all_glosses(entry.senses))
    log_share = resources.language.frequencies.log_share
    return sorted(worth, key=lambda word: -worth[word] - log_share(fold(word)) / 8)


def _is_variant(word: str, target: Target) -> bool:
    """Whether a word is a misspelling of the target: a form with neither name nor count."""
    forms = [form for p in target.readings for form in p.forms if form.spelling == word]
    is_unseen = bool(forms) and not any(form.name or form.count for form in forms)
    return is_unseen and not word.startswith(target.lemma[:-1]) and bool(target.readings[0].count)


def alternatives(
    query: Query, target: Target, resources: Resources, *, is_found: bool
) -> tuple[str, ...]:
    """The words that a doubtful query may have meant. `is_found`: whether it has a sentence."""
    language, typed = resources.language, query.text
    log_share = language.frequencies.log_share
    is_word = len(query.words) == 1 and typed.isalpha()
    is_listed = any(resources.entries([typed]))
    starter = resources.starter
    is_rare = log_share(typed) < _RARE and not (starter and starter.entries([typed]))
    meant: list[str] = []
    if is_word and is_rare:
        if _is_variant(typed, target):
            meant.append(target.lemma)
        has_own_card = is_found and (is_listed or typed == target.lemma)
        least = log_share(typed) + (_COMMONER if has_own_card else 0)
        if _bare(typed) == typed:
            meant += [w for w in _with_accents(typed, resources) if log_share(w) >= least]
    is_odd = not is_found or (is_word and is_rare and not target.readings[0].count)
    if (is_odd and not is_listed) or (is_word and typed != target.lemma):
        meant += _translations(word_of(query.field), resources)
    is_stray = is_word and not (meant or is_found or language.lexicon.knows(typed))
    if is_stray and not is_real(Paradigm(typed), resources):
        meant += _close_spellings(typed, language)
    elif not is_found and not meant and len(query.words) > 1:
        each = ([word, *_with_accents(word, resources)] for word in query.words)
        mended = (w[0] if log_share(w[0]) > _RARE + 2 else max(w, key=log_share) for w in each)
        meant.append(" ".join(mended))
    same = {typed, language.rules.as_typed(typed), " ".join(query.words)}
    return tuple(word for word in dict.fromkeys(meant) if fold(word) not in same)[:_MOST]
