"""A lexicon for text that has no tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path

import numpy as np

from ..lexicon import Form, Paradigm
from ..rules import Rules
from ..tokens import fold
from .candidates import Candidates, Lexeme
from .dataset import Dataset, packed
from .shares import NEAR_WORDS, fit_shares, inner_capitals

_SURE_GENDER = 0.85
_LEAST_NAMES, _NAME_AFTER_ARTICLE = 3, 0.02

Counted = dict[Lexeme, dict[str, int]]
"""How often each word has each spelling."""


def _times_after(data: Dataset, words: Iterable[str]) -> np.ndarray:
    """How often each of the dataset's words follows one of these."""
    marks = np.isin(data.ids[:-1], [data.words.index(w) for w in words if w in data.words])
    return np.bincount(data.ids[1:][marks], minlength=len(data.words))


def _genders(data: Dataset, rules: Rules) -> dict[str, tuple[str, int]]:
    """For each spelling, the gender that the words before it agree on, and how many kinds do."""
    each = {
        key: np.array([_times_after(data, [word]) for word in words.split()])
        for key, words in rules.gender_markers.items()
    }
    total, genders = sum(after.sum(0) for after in each.values()), {}
    for gender in (key for key in each if " " not in key):
        allowing = sum(after.sum(0) for key, after in each.items() if gender in key.split())
        marks = (each[gender] > 0).sum(0)
        for i in np.flatnonzero((marks > 0) & (allowing > _SURE_GENDER * total)):
            genders[data.words[i]] = gender, int(marks[i])
    return genders


def _candidates(data: Dataset, known: Candidates) -> list[list[Lexeme]]:
    """Each spelling's candidates. A name has a capital, and where nouns have too, no article."""
    rules, candidates = known.rules, []
    capitals, after_article = inner_capitals(data), _times_after(data, rules.articles)
    for i, spelling in enumerate(data.words):
        words = known.of(spelling) if spelling[0].isalpha() else [(spelling, "sign")]
        is_listed = words[0][0] in known.classes
        if rules.capital_nouns:
            is_bare = after_article[i] < _NAME_AFTER_ARTICLE * capitals[i]
            is_name = spelling in known.names or capitals[i] >= _LEAST_NAMES
            is_name = is_name and is_bare and (words[0][0] == spelling or not is_listed)
            is_name = is_name and (spelling in known.names or not is_listed)
        else:
            is_name = capitals[i] > 0 or (spelling in known.names and not is_listed)
        if is_name and spelling not in rules.function_words:
            is_only = not is_listed and (rules.capital_nouns or rules.segmenter)
            words = [(spelling, "name"), *([] if is_only else words)]
        candidates.append(words)
    return candidates


def _unseen_spellings(counted: Counted, known: Candidates) -> Iterator[str]:
    """The other forms of the words in the text, and the verbs that a particle makes of them."""
    used = {lemma for lemma, _ in counted}
    verbs = [lemma for lemma, word_class in counted if word_class in ("verb", "")]
    joined = (particle + verb for verb in verbs for particle in known.rules.separable)
    used.update(filter(known.is_lemma, joined))
    yield from used
    if known.turkish:  # its forms are worked out when they are met
        return
    typed = set(map(known.rules.as_typed, used))
    yield from (fold(form) for form, lemma in known.listed.items() if lemma.lower() in typed)


def untagged_paradigms(
    folder: Path, data: Dataset, others: Iterable[str], known: Candidates
) -> Iterator[Paradigm]:
    """The lexicon, also of `others`, spellings outside the dataset. Writes `neighbours.npz`."""
    known.learn_from(data.words)
    rules, candidates = known.rules, _candidates(data, known)
    shares, before, after = fit_shares(data, candidates, rules, known.conjugated)
    near = [*data.words[:NEAR_WORDS], *(f"<{i}>" for i in range(len(data.words), NEAR_WORDS))]
    np.savez_compressed(folder / "neighbours.npz", words=packed(near), before=before, after=after)
    counted: Counted = defaultdict(dict)
    for spelling, words, counts in zip(data.words, candidates, shares, strict=True):
        for word, count in zip(words, counts.tolist(), strict=True):
            if spelling[0].isalpha() and (count > 0.5 or word[1] != "name"):
                counted[word][spelling] = round(count)
    seen = set(data.words)
    for spelling in sorted(set(filter(str.isalpha, others)) - seen):
        seen.add(spelling)
        for word in known.of(spelling):
            counted[word][spelling] = 0
    for spelling in sorted(set(_unseen_spellings(counted, known)) - seen):
        for word in known.of_listed(spelling) if spelling.replace("-", "").isalpha() else ():
            counted[word][spelling] = 0
    for spelling in seen & (rules.function_words | rules.adverbs):  # "el sobre" can be asked for
        for word in known.of_listed(spelling):
            if word[0] == spelling and word[1]:
                counted[word].setdefault(spelling, 0)
    marked, totals = _genders(data, rules), dict(zip(data.words, data.counts.tolist(), strict=True))
    for word, spellings in counted.items():
        (lemma, word_class), genders = word, [""]
        if word_class == "noun":
            gender, marks = marked.get(lemma, ("", 0))
            # "La amo" is no noun, so one that shares its spelling needs more than one article.
            is_sure = marks > 1 or spellings.get(lemma, 0) > _SURE_GENDER * totals.get(lemma, 0)
            stated = list(known.genders.get(lemma, ()))
            genders = stated or [rules.stated_gender(lemma) or (gender if is_sure else "")]
        forms = tuple(
            Form(spelling, known.form_name(spelling, word) if n else "", ceil(n / len(genders)))
            for spelling, n in Counter({lemma: 0} | spellings).most_common()
        )
        yield from (Paradigm(lemma, word_class, gender, forms) for gender in genders)
