"""A lexicon for text that has no tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from ..contexts import write_neighbours
from ..lexicon import Form, Paradigm
from ..rules import Rules
from ..tokens import fold
from .candidates import Candidates, Word
from .dataset import Dataset
from .shares import NEAR_WORDS, fit_shares, opens_sentence

_SURE_GENDER = 0.85
_LEAST_NAMES, _NAME_AFTER_ARTICLE = 3, 0.02

Counted = dict[Word, dict[str, int]]
"""Each word's spellings."""


def _after(data: Dataset, words: Iterable[str]) -> np.ndarray:
    """How often each of the dataset's words follows one of these."""
    marks = np.isin(data.ids[:-1], [data.words.index(w) for w in words if w in data.words])
    return np.bincount(data.ids[1:][marks], minlength=len(data.words))


def _genders(data: Dataset, rules: Rules) -> dict[str, tuple[str, int]]:
    """Those that the words before a spelling agree on, each with how many such words there are."""
    each = {
        key: np.array([_after(data, [word]) for word in words.split()])
        for key, words in rules.gender_markers.items()
    }
    total, found = sum(own.sum(0) for own in each.values()), {}
    for gender in (key for key in each if " " not in key):
        allowing = sum(own.sum(0) for key, own in each.items() if gender in key.split())
        marks = (each[gender] > 0).sum(0)
        for i in np.flatnonzero((marks > 0) & (allowing > _SURE_GENDER * total)):
            found[data.words[i]] = gender, int(marks[i])
    return found


def _candidates(data: Dataset, known: Candidates, rules: Rules) -> list[list[Word]]:
    """With the names, which their capitals tell, or where nouns have those too, no article."""
    capitals = np.bincount(
        data.ids[data.capital & ~opens_sentence(data)], minlength=len(data.words)
    )
    after_article = _after(data, rules.articles)
    found = []
    for i, spelling in enumerate(data.words):
        own = known.of(spelling) if spelling[0].isalpha() else [(spelling, "sign")]
        is_listed = own[0][0] in known.classes
        if rules.capital_nouns:
            is_bare = after_article[i] < _NAME_AFTER_ARTICLE * capitals[i]
            is_name = spelling in known.names or capitals[i] >= _LEAST_NAMES
            is_name = is_name and is_bare and (own[0][0] == spelling or not is_listed)
            is_name = is_name and (spelling in known.names or not is_listed)
        else:
            is_name = capitals[i] > 0 or (spelling in known.names and not is_listed)
        if is_name and spelling not in rules.function_words:
            is_only = not is_listed and (rules.capital_nouns or rules.segmenter)
            own = [(spelling, "name"), *([] if is_only else own)]
        found.append(own)
    return found


def _unseen(
    counted: Counted, known: Candidates, listed: Mapping[str, str], rules: Rules
) -> Iterator[str]:
    """The other forms of the words in the text, and the verbs that a particle makes of them."""
    used = {lemma for lemma, _ in counted}
    verbs = [lemma for lemma, word_class in counted if word_class in ("verb", "")]
    joined = (particle + verb for verb in verbs for particle in rules.separable)
    used.update(filter(known.is_lemma, joined))
    yield from used
    typed = set(map(rules.as_typed, used))
    yield from (fold(form) for form, lemma in listed.items() if lemma.lower() in typed)


def untagged_paradigms(
    folder: Path,
    data: Dataset,
    others: Iterable[str],
    known: Candidates,
    listed: Mapping[str, str],
    rules: Rules,
) -> Iterator[Paradigm]:
    """`others` are spellings from text that is not in the dataset. Writes `neighbours.npz`."""
    candidates = _candidates(data, known, rules)
    shares = fit_shares(data, candidates, rules)
    near = [*data.words[:NEAR_WORDS], *(f"<{i}>" for i in range(len(data.words), NEAR_WORDS))]
    write_neighbours(folder / "neighbours.npz", near, shares.before, shares.after)
    counted: Counted = defaultdict(dict)
    for spelling, own, counts in zip(data.words, candidates, shares.counts, strict=True):
        for word, count in zip(own, counts.tolist(), strict=True) if spelling[0].isalpha() else ():
            if count > 0.5 or word[1] != "name":
                counted[word][spelling] = round(count)
    seen = set(data.words)
    for spelling in sorted(set(filter(str.isalpha, others)) - seen):
        seen.add(spelling)
        for word in known.of(spelling):
            counted[word][spelling] = 0
    for spelling in sorted(set(_unseen(counted, known, listed, rules)) - seen):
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
            genders = stated or [rules.stated_gender(lemma) or gender * is_sure]
        forms = Counter({lemma: 0} | spellings).most_common()
        for gender in genders:
            own_forms = (
                Form(spelling, known.name_of(spelling, word) if n else "", -(-n // len(genders)))
                for spelling, n in forms
            )
            yield Paradigm(lemma, word_class, gender, tuple(own_forms))
