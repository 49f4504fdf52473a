"""Whether a gap that someone else has chosen cannot be guessed from its sentence."""

import math
from dataclasses import replace

from ..language.fronts import Front
from ..models.interface import Blank, MeaningModel
from .gap import Gap, GuessedGap
from .resources import Resources
from .scoring.score import features, guessability

# Logistic regressions, which `python -m benchmarks.audit_weights` repeats to within 0.25. Each
# constant is then set so that about a tenth of the fair cards sum to less than 0.
_WITH_COUNTS = {
    "constant": -3.1,
    "log_odds": 1.44,
    "like_sentence": 4.77,
    "like_a_word": 1.73,
    "log_prior": -0.72,
    "pmi": 0.72,
}
_WITHOUT_COUNTS = {"constant": -1.6, "log_odds": 1.5, "like_sentence": 4.8, "like_a_word": 2.7}
_ENGLISH = {"constant": 1.1, "log_odds": 2.83, "like_a_word": 3.0}
"""It has a model of its own, and cards that people have answered."""
_GAP_MODEL_ALONE = {"constant": 2.0, "log_odds": 2.0}
# Not fitted.
_ENOUGH_SENTENCES = 50_000
"""A smaller library tells too little of which words are rare, and which belong together."""
_LEECH_SUPPORT = 1.0
"""A leech is evidence in itself, so its gap needs this much more."""
_SAME_LETTER = 0.08
"""The share of words that start with a given letter."""
_SURE = 1e-6


def is_unguessable(
    front: Front, guessed: GuessedGap, resources: Resources, *, is_leech: bool
) -> bool:
    values = evidence(front, guessed, resources)
    support = sum(weight * values[name] for name, weight in _weights(resources).items())
    return support < (_LEECH_SUPPORT if is_leech else 0)


def evidence(front: Front, guessed: GuessedGap, resources: Resources) -> dict[str, float]:
    """What the weights apply to."""
    chance = min(max(guessability(_given_letters(guessed, front.letters)), _SURE), 1 - _SURE)
    values = features(guessed.gap, guessed.guess.cross_entropy)
    values["log_odds"] = math.log(chance / (1 - chance))
    if resources.meanings:
        values |= _likeness(front, guessed.gap, resources.meanings)
    return values


def _weights(resources: Resources) -> dict[str, float]:
    if not resources.meanings:
        return _GAP_MODEL_ALONE
    if resources.language.code == "en":
        return _ENGLISH
    counted = resources.language.library_sentences
    return _WITH_COUNTS if counted is None or counted >= _ENOUGH_SENTENCES else _WITHOUT_COUNTS


def _likeness(front: Front, gap: Gap, meanings: MeaningModel) -> dict[str, float]:
    """What the sentence model adds: it knows rare words better than a gap model does."""
    passage, rest = gap.passage, front.sentence
    shown = [i for i in passage.words if i not in gap.places]
    telling = [i for i in shown if passage.folded[i] not in passage.rules.function_words]
    for start, end in reversed(front.gaps):
        rest = rest[:start] + rest[end:]
    texts = front.answer, rest, *(passage.tokens[i] for i in telling or shown)
    answer, *others = meanings.vectors([Blank(text, ()) for text in texts])[:, 0]
    whole, *words = (float(answer @ other) for other in others)
    return {"like_sentence": whole, "like_a_word": max(words)}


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
