"""How often each spelling is each of the words that it may be, with no tagged text.

It is a mixture, fitted by expectation maximisation: a word gives an ending by its class, and the
class gives the tokens beside it. The spellings that can be only one word anchor the classes.
"""

from collections.abc import Sequence
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from ...files.pack_files import Floats
from ..contexts import CLASSES, class_number
from ..rules import Rules
from .candidates import Lexeme
from .conjugated import Conjugated
from .dataset import Dataset

NEAR_WORDS = 400
"""So many of the commonest tokens count as neighbours by themselves, and the rest by class."""
_ROUNDS = 10
_SMOOTHING = 20.0
"""The weight, in tokens, of the usual neighbours in those of a class."""
_TRUST, _TRUST_A_TOKEN = 20.0, 0.1
"""The weight, in tokens, of what a word's other forms promise."""
_NAME_AT_START = 3
"""A name opens at most about so many sentences for each time that it stands inside one."""
_UNSURE = 0.05
_WRONG_CASE = 0.002
_SMALL, _CAPITAL, _FIRST = range(3)

Numbers = NDArray[np.int64]


def _numbered(keys: Sequence[object]) -> Numbers:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def _ending(spelling: str, word: Lexeme, conjugated: Conjugated) -> tuple[object, ...]:
    """What is alike in the same form of two words. "vengo" is no rarer a form than "hablo"."""
    if tags := conjugated.get(spelling, {}).get(word):
        return word[1], tags
    shared = len(commonprefix([spelling, word[0]]))  # noqa: RUF071
    return word[1], word[0][shared:], spelling[shared:]


def _opens_sentence(data: Dataset) -> NDArray[np.bool_]:
    """For each token, whether it may have a capital for no other reason."""
    is_sign = np.array([not word[0].isalnum() and word != "," for word in data.words])
    opens: NDArray[np.bool_] = np.roll(is_sign[data.ids], 1)
    opens[data.starts[:-1]] = True
    return opens


def inner_capitals(data: Dataset) -> Numbers:
    """How often each word has a capital that its place does not explain."""
    return np.bincount(data.ids[data.capital & ~_opens_sentence(data)], minlength=len(data.words))


def _places(data: Dataset, seen_as: Numbers) -> tuple[Numbers, ...]:
    """Each distinct word, case, token before and token after, with its count."""
    width, near = NEAR_WORDS + len(CLASSES), seen_as[data.ids]
    before, after, case = np.roll(near, 1), np.roll(near, -1), data.capital.astype(np.int64)
    before[data.starts[:-1]] = after[data.starts[1:] - 1] = 0
    case[_opens_sentence(data)] = _FIRST
    keys = ((data.ids.astype(np.int64) * 3 + case) * width + before) * width + after
    keys, counts = np.unique(keys, return_counts=True)
    return keys // width**2 // 3, keys // width**2 % 3, keys // width % width, keys % width, counts


def _given_class(classes: Numbers, near: Numbers, weights: NDArray[np.float64]) -> Floats:
    """How many times likelier than usual each class makes each neighbour."""
    width = NEAR_WORDS + len(CLASSES)
    counts = np.bincount(classes * width + near, weights, len(CLASSES) * width).reshape(-1, width)
    usual = (counts.sum(0) + 0.5) / (counts.sum() + 0.5 * width)
    lifts: Floats = (counts / usual + _SMOOTHING) / (counts.sum(1, keepdims=True) + _SMOOTHING)
    return lifts.astype(np.float32)


def _by_case(capital_nouns: bool) -> Floats:
    """How well each word class fits a small letter, a capital, and a sentence's first place."""
    table = np.ones((len(CLASSES), 3), np.float32)
    for number, word_class in enumerate(CLASSES):
        has_capital = word_class == "name" or (capital_nouns and word_class == "noun")
        table[number, _SMALL if has_capital else _CAPITAL] = _WRONG_CASE
    return table


def fit_shares(
    data: Dataset, candidates: Sequence[Sequence[Lexeme]], rules: Rules, conjugated: Conjugated
) -> tuple[list[NDArray[np.float64]], Floats, Floats]:
    """How often each word is each of its candidates, and the two tables of `Neighbours`."""
    sizes = np.array(list(map(len, candidates)), np.int64)
    firsts = np.cumsum(sizes) - sizes
    pairs = [(s, word) for s, words in zip(data.words, candidates, strict=True) for word in words]
    classes = np.array([class_number(word[1]) for _, word in pairs], np.int64)
    lemmas = _numbered([word for _, word in pairs])
    endings = _numbered([_ending(*pair, conjugated) for pair in pairs])
    spellings, totals = np.repeat(np.arange(len(sizes)), sizes), np.repeat(data.counts, sizes)
    kinds = _numbered([(spelling, word[1]) for spelling, word in pairs])
    is_verb = classes == class_number("verb")
    is_name = (classes == class_number("name")) & (not rules.segmenter)
    most = np.where(is_name, _NAME_AT_START * inner_capitals(data)[spellings] + 0.1, np.inf)
    counts = np.repeat(data.counts / sizes, sizes)
    before = after = np.ones((len(CLASSES), NEAR_WORDS + len(CLASSES)), np.float32)
    for turn in range(_ROUNDS):
        if turn % (_ROUNDS // 2) == 0:
            likeliest = np.lexsort((-counts, spellings))[firsts]
            seen_as = NEAR_WORDS + classes[likeliest]
            seen_as[:NEAR_WORDS] = np.arange(min(NEAR_WORDS, len(sizes)))
            words, case, left, right, times = _places(data, seen_as)
            place = np.repeat(np.arange(len(words)), sizes[words])
            pair = firsts[words][place] + np.arange(len(place)) - np.searchsorted(place, place)
            kind, left, right = classes[pair], left[place], right[place]
            by_case = 1 if rules.segmenter else _by_case(rules.capital_nouns)[kind, case[place]]
        # The root keeps a few very common words from deciding what their class's endings are.
        roots = np.sqrt(counts + 0.01)
        of_ending = np.bincount(endings, roots)[endings] / np.bincount(classes, roots)[classes]
        # A verb must be vouched for by its other forms: "suis" is seldom "suivre".
        of_word = np.bincount(lemmas, counts)[lemmas] - np.where(is_verb, counts, 0)
        prior = (np.maximum(of_word, 0) + 0.1) * of_ending
        prior *= (_TRUST + _TRUST_A_TOKEN * totals) / np.bincount(spellings, prior)[spellings]
        # A common spelling's own neighbours outvote that on its class: "été" is an odd verb form.
        prior *= 1 + (np.bincount(kinds, counts) / np.bincount(kinds, prior))[kinds]
        prior = np.minimum(prior, most)
        odds = prior[pair] * by_case * before[kind, left] * after[kind, right]
        weights = odds / np.bincount(place, odds)[place] * times[place]
        counts = np.bincount(pair, weights, len(pairs)).astype(np.float64)
        anchored = weights * np.where(sizes[words][place] == 1, 1, _UNSURE)
        before, after = _given_class(kind, left, anchored), _given_class(kind, right, anchored)
    return np.split(counts, firsts[1:]), before, after
