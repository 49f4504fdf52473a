"""Woods (2016): sentence completion by discounted PMI over three feature sets."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...corpus.readers import read_corpus
from ...language.building.dataset import Dataset, build_dataset
from ...language.building.pmi_counts import discounted_pmi, pmi_blocks, sentence_bags
from ...language.tags import Tagged
from ...language.tokens import is_word, model_form, tokenize
from ...messages import tr
from ...models.pack import Pack
from ...suggest.given_gap import BLANK
from ..evaluation.questions import Question, Scores, combined, model_scores
from ..recipe import Recipe
from ..tagging import parse_tokens

Ngram = tuple[int, ...]
"""Words by their numbers in a dataset."""

_DROPPED = ("determiner", "conjunction", "pronoun", "name", "punctuation")
_LONGEST = 500
_SENTENCES_A_BLOCK = 100_000


class _Choice(NamedTuple):
    tokens: list[str]
    gaps: list[int]


def counted_text(recipe: Recipe, checkpoints: Path) -> Dataset:
    """The files as a dataset, even sentences too long for a gap model: old novels have many."""
    if not (saved := recipe.folder_in(checkpoints) / "woods.npz").exists():
        sources = (((sentence.text for sentence in read_corpus(path)), 1) for path in recipe.files)
        build_dataset(sources, longest=_LONGEST).save(saved)
    return Dataset.load(saved)


def _choice(sentence: str, words: Sequence[str]) -> _Choice:
    first, *pieces = BLANK.split(sentence)
    tokens, gaps = tokenize(first), list[int]()
    for word, piece in zip(map(tokenize, words), pieces, strict=True):
        gaps += range(len(tokens), len(tokens) + len(word))
        tokens += word + tokenize(piece)
    return _Choice(tokens, gaps)


def similarity_terms(context: set[str], neighbours: set[str], nouns: set[str]) -> Counter[str]:
    """γ: for each word of the reduced context, the number of feature sets that hold it."""
    return Counter([*context, *context & neighbours, *context & nouns])


def feature_weights(tags: Sequence[Tagged], gap: int) -> Counter[str]:
    words = {i: model_form(tag.form) for i, tag in enumerate(tags) if i != gap}
    context = {word for i, word in words.items() if tags[i].word_class not in _DROPPED}
    neighbours = {word for i, word in words.items() if tags[i].head == gap or tags[gap].head == i}
    nouns = {word for i, word in words.items() if tags[i].word_class == "noun"}
    return similarity_terms(context, neighbours, nouns)


def _unigram_scores(data: Dataset, choices: list[_Choice], tagger: str) -> Scores:
    index = {word: i for i, word in enumerate(data.words)}
    terms = [
        (place, index[answer], index[word], weight)
        for place, tags in enumerate(parse_tokens(tagger, (choice.tokens for choice in choices)))
        for gap in choices[place].gaps
        if (answer := model_form(tags[gap].form)) in index
        for word, weight in feature_weights(tags, gap).items()
        if word in index
    ]
    places, rows, columns, weights = np.array(terms, np.int64).reshape(-1, 4).T
    size, values = len(index), np.zeros(len(terms))
    units = np.where([is_word(word) for word in data.words], np.arange(size, dtype=np.int32), -1)
    sentences = sentence_bags(units[data.ids], data.starts, size)
    for row, column, _, pmi in pmi_blocks(sentences, np.unique(rows)) if terms else ():
        values += np.ravel(sparse.csr_matrix((pmi, (row, column)), (size, size))[rows, columns])
    return np.bincount(places, values * weights, len(choices)).astype(float)


def ngram_pmi(
    data: Dataset, rows: Collection[Ngram], columns: Collection[Ngram], window: int
) -> dict[tuple[Ngram, Ngram], float]:
    """Woods's n-gram matrix, counted only for the given rows and columns.

    Two n-grams meet when they start at most `window` tokens apart in one sentence.
    """
    ngrams = sorted({*rows, *columns})
    if not ngrams:
        return {}
    n, size = len(ngrams[0]), len(ngrams)
    place_values = len(data.words) ** np.arange(n, dtype=np.int64)[::-1]  # an n-gram as one number
    wanted = np.array(ngrams) @ place_values
    is_row = np.array([ngram in rows for ngram in ngrams] + [False])
    sums, total = np.zeros(size + 1), 0.0
    meetings = sparse.csr_matrix((size + 1, size + 1))
    for first in range(0, len(data), _SENTENCES_A_BLOCK):
        starts = data.starts[first : first + _SENTENCES_A_BLOCK + 1]
        ids, lengths = np.pad(data.ids[starts[0] : starts[-1]], (0, n)), np.diff(starts)
        places = np.arange(starts[0], starts[-1])
        before = np.minimum(window, places - np.repeat(starts[:-1], lengths))
        after = np.minimum(window, np.repeat(starts[1:], lengths) - places - n)
        keys = np.lib.stride_tricks.sliding_window_view(ids, n)[: len(places)] @ place_values
        units = wanted.searchsorted(keys).clip(max=size - 1)
        units[(wanted[units] != keys) | (after < 0)] = size
        partners = np.where(after >= 0, before + after, 0)
        sums += np.bincount(units, partners, size + 1)
        total += partners.sum()
        anchors, pairs = np.flatnonzero(is_row[units]), []
        for distance in range(1, window + 1):
            for room, step in ((before, -distance), (after, distance)):
                near = anchors[room[anchors] >= distance]
                pairs.append([units[near], units[near + step]])
        row, column = np.concatenate(pairs, 1)
        meetings += sparse.csr_matrix((np.ones(len(row)), (row, column)), meetings.shape)
    met = meetings[:size, :size].tocoo()
    values = discounted_pmi(met.data, sums[met.row], sums[met.col], total).tolist()
    return {(ngrams[r], ngrams[c]): v for r, c, v in zip(met.row, met.col, values, strict=True)}


def _ngram_scores(data: Dataset, choices: list[_Choice], n: int, window: int) -> Scores:
    """The PMI of the n-grams that hold each choice with the sentence's n-grams that do not."""
    index = {word: i for i, word in enumerate(data.words)}
    sides: list[tuple[set[Ngram], set[Ngram]]] = []
    for choice in choices:
        ids = [index.get(model_form(token), -1) for token in choice.tokens]
        holding, apart = set[Ngram](), set[Ngram]()
        for i in range(len(ids) - n + 1):
            if -1 not in ids[i : i + n]:
                side = apart if set(choice.gaps).isdisjoint(range(i, i + n)) else holding
                side.add(tuple(ids[i : i + n]))
        sides.append((holding, apart))
    rows, columns = ({ngram for both in sides for ngram in both[side]} for side in (0, 1))
    pmi = ngram_pmi(data, rows, columns, window)
    return np.array([sum(pmi.get((a, b), 0.0) for a in held for b in rest) for held, rest in sides])


def woods_methods(
    data: Dataset, questions: list[Question], tagger: str, windows: Sequence[int], pack: Pack | None
) -> Iterator[tuple[str, Scores]]:
    """Each method's name and its scores for the questions' choices, as soon as they are known."""
    choices = [_choice(q.sentence, words) for q in questions for words in q.choices]
    unigrams = _unigram_scores(data, choices, tagger)
    yield tr("Unigrams"), unigrams
    for window in windows:
        bigrams = unigrams + _ngram_scores(data, choices, 2, window)
        yield tr("With bigrams, window {size}", size=window), bigrams
        trigrams = bigrams + _ngram_scores(data, choices, 3, window)
        yield tr("With bigrams and trigrams, window {size}", size=window), trigrams
    if pack:
        model, pmi = model_scores(pack.language, pack.model, questions)
        yield tr("The pack's PMI, with no parser"), pmi
        yield tr("Gap model"), model
        yield tr("Gap model with the pack's PMI"), combined(questions, model, pmi)
        yield tr("Gap model with Woods's unigrams"), combined(questions, model, unigrams)
