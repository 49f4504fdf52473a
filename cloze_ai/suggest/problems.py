"""What can be wrong with a sentence or a card, and the words for it.

A `Fault` lowers a sentence's score. A `Problem` is shown to the learner as a warning. A `Remark`
explains a sentence's place in the list.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ..messages import tr


class Fault(StrEnum):
    """Something that makes a sentence a worse card. `scoring/weights.py` has the cost of each."""

    FRAGMENT = "fragment"
    DEBRIS = "debris"
    OPENER = "opener"
    SPEECH = "speech"
    LEANING = "leaning"
    FORMULA = "formula"
    PARTICIPLE = "participle"
    PRONOUN = "pronoun"
    SENSITIVE = "sensitive"
    NAME = "name"
    MORE_NAMES = "more names"
    NUMBER = "number"
    ASIDE = "aside"
    LONG = "long"
    SHORT = "short"
    UNKNOWN_WORD = "unknown word"
    OTHER_READING = "other reading"
    DOUBTFUL_READING = "doubtful reading"
    OTHER_SENSE = "other sense"
    UNSURE_SENSE = "unsure sense"
    SEVERAL_SENSES = "several senses"
    UNSHOWN_SENSE = "unshown sense"
    UNLISTED_SENSE = "unlisted sense"
    UNTRANSLATED = "untranslated"
    UNLIKE_TRANSLATED = "unlike translated"
    """It has no translation, though other hits of its corpus have."""
    NOT_IN_TRANSLATION = "not in translation"
    RARE_SENSE = "rare sense"
    UNDEFINED = "undefined"
    SPLIT = "split"
    OTHER_PHRASE = "other phrase"
    REFLEXIVE = "reflexive"
    OTHER_SCRIPT = "other script"


class Problem(StrEnum):
    """A kind of warning, the worst first. Its value is the code that `suggest --json` prints."""

    MISSPELT = "misspelt"
    NOT_IN_DICTIONARY = "not-in-dictionary"
    OTHER_MEANING = "other-meaning"
    UNLIKE_OWN_LINE = "unlike-own-line"
    OTHER_READING = "other-reading"
    OTHER_WORD = "other-word"
    OTHER_SENSE = "other-sense"
    PARTLY_DEFINED = "partly-defined"
    FRAGMENT = "fragment"
    DEBRIS = "debris"
    OTHER_PHRASE = "other-phrase"
    LITERAL = "literal"
    SET_PHRASE = "set-phrase"
    NO_DEFINITION = "no-definition"
    WEAK_DEFINITION = "weak-definition"
    HARD_TO_GUESS = "hard-to-guess"


HARMLESS = frozenset({Problem.NO_DEFINITION, Problem.WEAK_DEFINITION, Problem.HARD_TO_GUESS})
"""The problems that only make a card weak. Any other makes it doubtful: it may be false."""

OF_THE_DEFINITION = frozenset(
    {
        Problem.NOT_IN_DICTIONARY,
        Problem.OTHER_MEANING,
        Problem.OTHER_SENSE,
        Problem.LITERAL,
        Problem.NO_DEFINITION,
        Problem.WEAK_DEFINITION,
        Problem.PARTLY_DEFINED,
    }
)
"""The problems that end when the learner writes or chooses the definition."""

_WARNINGS = {
    Problem.NOT_IN_DICTIONARY: tr("None of your dictionaries has this word"),
    Problem.UNLIKE_OWN_LINE: tr("May have another sense than your line"),
    Problem.OTHER_READING: tr("May have another reading here"),
    Problem.OTHER_WORD: tr("May be another word of this spelling"),
    Problem.OTHER_SENSE: tr("The definition may be of another sense"),
    Problem.PARTLY_DEFINED: tr("Only its last part is defined"),
    Problem.FRAGMENT: tr("Not a whole sentence"),
    Problem.DEBRIS: tr("Has stray signs or holes"),
    Problem.OTHER_PHRASE: tr("May be another phrase"),
    Problem.LITERAL: tr("May be meant literally here"),
    Problem.SET_PHRASE: tr("Part of a set phrase"),
    Problem.NO_DEFINITION: tr("No definition"),
    Problem.WEAK_DEFINITION: tr("The definition says little"),
    Problem.HARD_TO_GUESS: tr("Hard to guess"),
}


@dataclass(frozen=True)
class Concern:
    """One warning on one card."""

    problem: Problem
    subject: str = ""
    """The word or meaning that the warning names, if it names one."""

    @property
    def text(self) -> str:
        if self.problem is Problem.MISSPELT:
            return tr("Did you mean “{word}”?", word=self.subject)
        if self.problem is Problem.OTHER_MEANING:
            return tr("May not mean “{meaning}” here", meaning=self.subject)
        return _WARNINGS[self.problem]


class Trait(Enum):
    """What a remark can say of a sentence, other than a fault."""

    CLUES = auto()
    USUAL_PLACE = auto()
    HARD_TO_GUESS = auto()
    SYNONYM_FITS = auto()
    LIKE_ONE_ABOVE = auto()


REMARKS: dict[Trait | Fault, tuple[str, Problem | None]] = {
    Trait.USUAL_PLACE: (tr("A usual place for the word"), None),
    Trait.HARD_TO_GUESS: (_WARNINGS[Problem.HARD_TO_GUESS], Problem.HARD_TO_GUESS),
    Trait.SYNONYM_FITS: (tr("a synonym fits too"), None),
    Trait.LIKE_ONE_ABOVE: (tr("like one above"), None),
    Fault.FRAGMENT: (tr("not a whole sentence"), Problem.FRAGMENT),
    Fault.DEBRIS: (tr("has stray signs or holes"), Problem.DEBRIS),
    Fault.OPENER: (tr("leans on an earlier sentence"), None),
    Fault.LEANING: (tr("leans on its context"), None),
    Fault.FORMULA: (tr("part of a set phrase"), Problem.SET_PHRASE),
    Fault.OTHER_PHRASE: (tr("may be another phrase"), Problem.OTHER_PHRASE),
    Fault.SPEECH: (tr("quoted speech"), None),
    Fault.SENSITIVE: (tr("violence or sex"), None),
    Fault.NAME: (tr("has a name"), None),
    Fault.ASIDE: (tr("has an aside"), None),
    Fault.LONG: (tr("long"), None),
    Fault.SHORT: (tr("very short"), None),
    Fault.UNKNOWN_WORD: (tr("has other new words"), None),
    Fault.OTHER_READING: (tr("another word of this spelling"), Problem.OTHER_WORD),
    Fault.DOUBTFUL_READING: (tr("may be another word of this spelling"), Problem.OTHER_WORD),
}
"""The words for each remark, and the warning that would say the same."""


@dataclass(frozen=True)
class Remark:
    """One reason for a sentence's place in the list."""

    kind: Trait | Fault
    clues: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        if self.kind is Trait.CLUES:
            return tr("Clues: {words}", words=", ".join(self.clues))
        return REMARKS[self.kind][0]

    @property
    def problem(self) -> Problem | None:
        """The problem whose warning says the same as this remark."""
        return None if self.kind is Trait.CLUES else REMARKS[self.kind][1]
