"""Whether a gap that someone else has chosen cannot be guessed from its sentence."""

import math
from dataclasses import replace

from ..language.fronts import Front
from ..models.interface import Blank, MeaningModel
from .gap import Gap, GuessedGap
from .resources import Resources
from .scoring.score import guessability

# Set on `python -m benchmarks.audit --dev`.
_LEAST_SUPPORT, _USUAL_LEAST_SUPPORT = {"sv": -0.25, "en": -1.0}, -0.6
"""The log-odds under which a gap cannot be guessed. Each language has its own calibration."""
_LIKE_SENTENCE, _LIKE_A_WORD, _USUAL_LIKENESS = 0.7, 1.2, 0.8
"""What the answer gains in log-odds by being like the other words, and like the nearest of them."""
# Not fitted.
_LEECH_SUPPORT = 0.5
"""A leech is evidence in itself, so its gap needs this much more."""
_SAME_LETTER = 0.08
"""The share of words that start with a given letter."""
_SURE = 1e-6


def is_unguessable(
    front: Front, guessed: GuessedGap, resources: Resources, *, is_leech: bool
) -> bool:
    chance = min(max(guessability(_given_letters(guessed, front.letters)), _SURE), 1 - _SURE)
    support = math.log(chance / (1 - chance))
    if resources.meanings:
        support += _likeness(front, guessed.gap, resources.meanings)
    least = _LEAST_SUPPORT.get(resources.language.code, _USUAL_LEAST_SUPPORT)
    return support < (least + _LEECH_SUPPORT if is_leech else least)


def _likeness(front: Front, gap: Gap, meanings: MeaningModel) -> float:
    """What the sentence model adds: it knows rare words better than a gap model does."""
    passage, rest = gap.passage, front.sentence
    shown = [i for i in passage.words if i not in gap.places]
    telling = [i for i in shown if passage.folded[i] not in passage.rules.function_words]
    for start, end in reversed(front.gaps):
        rest = rest[:start] + rest[end:]
    texts = front.answer, rest, *(passage.tokens[i] for i in telling or shown)
    answer, *others = meanings.vectors([Blank(text, ()) for text in texts])[:, 0]
    whole, *words = (float(answer @ other) for other in others)
    return _LIKE_SENTENCE * whole + _LIKE_A_WORD * max(words) - _USUAL_LIKENESS


def _given_letters(guessed: GuessedGap, letters: str) -> GuessedGap:
    """The guess of a reader who sees the answer's first letters."""
    if not letters:
        return guessed
    guess, rivals = guessed.guess, guessed.guess.rivals[0]
    p_answer = math.exp(-guess.cross_entropy)
    unnamed = max(0, 1 - p_answer - sum(rivals.values())) * _SAME_LETTER ** len(letters)
    p_left = p_answer + unnamed + sum(p for word, p in rivals.items() if word.startswith(letters))
    nats = max(0, guess.cross_entropy + math.log(max(p_left, 1e-30)))
    return replace(guessed, guess=replace(guess, cross_entropy=nats))
