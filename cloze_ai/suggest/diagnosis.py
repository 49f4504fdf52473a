"""Why a learner may fail a cloze card: the kinds of cause, and the words for them."""

from dataclasses import dataclass
from enum import StrEnum

from ..language.readings import Reading
from ..messages import tr


class Cause(StrEnum):
    """The worst comes first. The value is the code that `audit --json` prints."""

    OTHER_SENSE = "other-sense"
    SYNONYM_FITS = "synonym-fits"
    HARD_TO_GUESS = "hard-to-guess"
    HARD_SENTENCE = "hard-sentence"
    HARD_WORD = "hard-word"
    """A leech in whose card a model finds no fault."""


class Unjudged(StrEnum):
    """Why nothing is said of how well a gap can be guessed."""

    OTHER_LANGUAGE = "other-language"
    NO_WORD = "no-word"
    NO_MODEL = "no-model"

    @property
    def text(self) -> str:
        return {
            Unjudged.OTHER_LANGUAGE: tr("Left alone: not in this language"),
            Unjudged.NO_WORD: tr("Left alone: the gap is no word of a sentence"),
            Unjudged.NO_MODEL: tr("No model can tell whether the gap can be guessed"),
        }[self]


@dataclass(frozen=True)
class Finding:
    cause: Cause
    subjects: tuple[str, ...] = ()
    """The sense that the sentence has, the other words that fit, or the hard words."""

    @property
    def title(self) -> str:
        return {
            Cause.OTHER_SENSE: tr("The sense is wrong"),
            Cause.SYNONYM_FITS: tr("A synonym fits"),
            Cause.HARD_TO_GUESS: tr("The gap cannot be guessed"),
            Cause.HARD_SENTENCE: tr("The sentence is too hard"),
            Cause.HARD_WORD: tr("The word is just hard"),
        }[self.cause]

    @property
    def text(self) -> str:
        if self.cause is Cause.HARD_WORD:
            return tr("The word is just hard: nothing seems wrong with the card.")
        if not (words := ", ".join(self.subjects)):
            if self.cause is Cause.HARD_SENTENCE:
                return tr("The sentence is too hard: it is very long.")
            return tr("The gap cannot be guessed: nothing on the front leads to the word.")
        return {
            Cause.OTHER_SENSE: tr("The sense is wrong: here it is more like “{text}”.", text=words),
            Cause.SYNONYM_FITS: tr("A synonym fits as well: {words}.", words=words),
            Cause.HARD_TO_GUESS: tr("The gap cannot be guessed: it may be {words}.", words=words),
            Cause.HARD_SENTENCE: tr("The sentence has other hard words: {words}.", words=words),
        }[self.cause]


@dataclass(frozen=True)
class Diagnosis:
    findings: tuple[Finding, ...] = ()
    """The worst comes first."""
    guessability: float | None = None
    """The chance that a good reader finds the word from the sentence alone."""
    unjudged: Unjudged | None = None
    word: str = ""
    """The lemma, or nothing where the gaps hold no one word or phrase."""
    reading: Reading | None = None

    @property
    def causes(self) -> tuple[Cause, ...]:
        return tuple(finding.cause for finding in self.findings)

    @property
    def is_left_alone(self) -> bool:
        return self.unjudged in (Unjudged.OTHER_LANGUAGE, Unjudged.NO_WORD)
