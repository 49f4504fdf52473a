"""Woods (2016): sentence completion by discounted PMI over three feature sets."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from ...corpus.readers import read_corpus
from ...language.building.dataset import Dataset, build_dataset
from ...language.building.pmi_counts import pmi_blocks, sentence_bags
from ...language.tags import Tagged
from ...language.tokens import is_word, model_form, tokenize
from ...models.pack import Pack
from ...suggest.scoring.given_gap import BLANK
from ..evaluation.completion import Scores, accuracy, joined, model_scores
from ..evaluation.questions import Question
from ..tagger import parse_tokens
from .ngram_pmi import Ngram, ngram_pmi

_DROPPED = ("determiner", "conjunction", "pronoun", "name", "punctuation")
_LONGEST = 500


@dataclass(frozen=True)
class _Choice:
    tokens: list[str]
    gaps: list[int]


def counted_text(files: Sequence[Path], saved: Path) -> Dataset:
    """With the sentences that are too long for a gap model: old novels have many."""
    if not saved.exists():
        sources = (((sentence.text for sentence in read_corpus(path)), 1) for path in files)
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
        (place, index[own], index[word], weight)
        for place, tags in enumerate(parse_tokens(tagger, (choice.tokens for choice in choices)))
        for gap in choices[place].gaps
        if (own := model_form(tags[gap].form)) in index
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


def _ngram_scores(data: Dataset, choices: list[_Choice], n: int, window: int) -> Scores:
    """Each n-gram that holds the choice, against the sentence's n-grams that do not."""
    index = {word: i for i, word in enumerate(data.words)}
    sides: list[tuple[set[Ngram], set[Ngram]]] = []
    for choice in choices:
        ids = [index.get(model_form(token), -1) for token in choice.tokens]
        sides.append((set(), set()))
        for i in range(len(ids) - n + 1):
            if -1 not in ids[i : i + n]:
                apart = set(choice.gaps).isdisjoint(range(i, i + n))
                sides[-1][apart].add(tuple(ids[i : i + n]))
    rows, columns = ({ngram for both in sides for ngram in both[side]} for side in (0, 1))
    pmi = ngram_pmi(data, rows, columns, window)
    return np.array([sum(pmi.get((a, b), 0.0) for a in own for b in rest) for own, rest in sides])


def run_woods(
    data: Dataset,
    questions: Sequence[Question],
    tagger: str,
    windows: Sequence[int],
    pack: Pack | None,
    say: Callable[[str, float], None],
) -> None:
    """Say each method's share of right answers as soon as it is known."""
    choices = [_choice(q.sentence, words) for q in questions for words in q.choices]
    unigrams = _unigram_scores(data, choices, tagger)
    say("Unigrams", accuracy(questions, unigrams))
    for window in windows:
        scores = unigrams
        for n, name in ((2, "bigrams"), (3, "bigrams and trigrams")):
            scores = scores + _ngram_scores(data, choices, n, window)
            say(f"With {name}, window {window}", accuracy(questions, scores))
    if pack:
        model, own_pmi = model_scores(pack.language, pack.model, questions)
        say("The pack's PMI, with no parser", accuracy(questions, own_pmi))
        say("Gap model", accuracy(questions, model))
        for name, pmi in (("the pack's PMI", own_pmi), ("Woods's unigrams", unigrams)):
            say(f"Gap model with {name}", accuracy(questions, joined(questions, model, pmi)))
