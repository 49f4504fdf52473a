"""Learning a language's `Contexts` from tagged sentences, with numpy alone."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..contexts import OF_THE_WORD, SIZE, STEP, Contexts
from ..language import Language
from ..lexicon import Choice, choices_of
from ..tags import CONTENT_CLASSES, Tagged, form_name, gender
from ..tokens import fold

Sentences = Iterable[Sequence[Tagged]]
Example = tuple[NDArray[np.int32], NDArray[np.float64], NDArray[np.bool_]]
"""For each choice: its features, the logarithm of its count, and whether the tags allow it."""

_EPOCHS, _RATE, _BATCH = 3, 0.12, 256
_DECOYS, _TRUSTED_TIMES = 4, 10
_LEAST_WEIGHT = 0.06
"""Smaller weights are dropped, which halves the file."""


def _allowed(choices: list[Choice], tag: Tagged, language: Language) -> list[Choice]:
    """The choices that a tag allows. Small classes fit each other, as their names vary."""
    is_content = tag.word_class in CONTENT_CLASSES
    kept = [c for c in choices if c[0].word_class == tag.word_class] or [
        c for c in choices if not is_content and c[0].word_class not in (*CONTENT_CLASSES, "")
    ]
    wanted = gender(tag.word_class, tag.features)
    kept = [c for c in kept if c[0].gender == wanted] or kept
    kept = [c for c in kept if c[0].lemma == fold(tag.lemma or "_")] or kept
    wanted = form_name(tag.word_class, tag.features, language.rules)
    return [c for c in kept if c[1].name == wanted] or kept


def _examples(language: Language, sentences: Sentences) -> Iterator[Example]:
    """Each homograph against its other readings, and each content word against random others.

    The latter are told apart by grammar alone: the readings of "får" teach little about sheep.
    """
    features = Contexts(language.lexicon, language.vocabulary, language.rules, None).features
    seen: list[Choice] = []
    chance = random.Random(1)
    for tags in sentences:
        words = [fold(tag.form) for tag in tags]
        for place, tag in enumerate(tags):
            is_word = words[place].isalpha() and tag.word_class not in ("", "name")
            choices = choices_of(words[place], language.paradigms(words[place])) if is_word else []
            allowed = _allowed(choices, tag, language)
            if not allowed or all(p.word_class not in CONTENT_CLASSES for p, _ in choices):
                continue
            if len(allowed) < len(choices):
                priors = np.log([form.weight for _, form in choices])
                is_allowed = np.array([choice in allowed for choice in choices])
                yield features(words, place, choices), priors, is_allowed
            seen.append(allowed[0])
            drawn = [allowed[0], *chance.choices(seen, k=_DECOYS)]
            rows = features(words, place, drawn)
            rows[:, -OF_THE_WORD:] = 0
            yield rows, np.zeros(len(drawn)), np.arange(len(drawn)) == 0


def _fitted(examples: Sequence[Example]) -> NDArray[np.float32]:
    """The weights that AdaGrad finds for the probability of all the allowed choices together."""
    weights, squares = np.zeros(SIZE), np.ones(SIZE)
    chance = np.random.default_rng(1)
    for order in (chance.permutation(len(examples)) for _ in range(_EPOCHS)):
        for start in range(0, len(order), _BATCH):
            batch = [examples[i] for i in order[start : start + _BATCH]]
            rows, priors, allowed = map(np.concatenate, zip(*batch, strict=True))
            owners = np.repeat(range(len(batch)), [len(example[1]) for example in batch])
            odds = np.exp(weights[rows].sum(1) + priors)
            guess, right = (p / np.bincount(owners, p)[owners] for p in (odds, odds * allowed))
            touched, places = np.unique(rows.ravel(), return_inverse=True)
            slope = np.bincount(places, np.repeat(right - guess, rows.shape[1]))
            squares[touched] += slope**2
            weights[touched] += _RATE * slope / np.sqrt(squares[touched])
    return np.where(np.abs(weights) < _LEAST_WEIGHT, 0, weights).astype(np.float32)


def write_contexts(folder: Path, code: str, sentences: Sentences, trusted: Sentences = ()) -> None:
    """Add `contexts.npz` to the folder of a language. `trusted` sentences have better tags."""
    language = Language(code, folder)
    sure = list(_examples(language, trusted))
    homographs = [example for example in sure if example[1].any()]
    examples = [*_examples(language, sentences), *sure, *homographs * (_TRUSTED_TIMES - 1)]
    steps = np.clip(np.rint(_fitted(examples) / STEP), -127, 127)
    np.savez_compressed(folder / "contexts.npz", weights=steps.astype(np.int8))
