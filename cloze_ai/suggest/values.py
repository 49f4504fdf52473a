"""What goes into a search and what comes out. All text is plain text, never markup."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..corpus.clip import Clip
from ..language.readings import Reading, Words
from ..language.tokens import Span, fold
from .answers.verdicts import Answers
from .notices import Advice, Notice
from .problems import HARMLESS, OF_THE_DEFINITION, Concern, Problem, Remark


@dataclass(frozen=True)
class Options:
    count: int = 5
    corpus: str | None = None
    """The name of the only corpus to search."""
    known: Words | None = None
    """The readings or folded lemmas that the learner knows, or None where that is not known."""
    min_words: int = 3
    max_words: int = 40
    blocked: frozenset[str] = frozenset()
    """No sentence holds one of these words, in any form, outside its gap."""
    used: frozenset[str] = frozenset()
    """The `sentence_key` of each sentence to leave out."""
    hurry: bool = False
    """Do without the pretrained model, if one is installed."""
    sound_first: bool = False
    """Put doubtful suggestions last, and search further if there are no others."""
    is_enough: Callable[[Sequence["Suggestion"]], bool] | None = None
    """Search on past `count`, for up to 20 suggestions, until this holds of those found."""


@dataclass(frozen=True)
class Suggestion:
    sentence: str
    gaps: tuple[Span, ...]
    word: str
    """The lemma, as a dictionary lists it."""
    cross_entropy: float
    pmi: float
    score: float
    guessability: float
    """The chance that a good reader finds the word from the sentence alone."""
    rivals: tuple[str, ...] = ()
    definition: str | None = None
    """The sense that fits, with the word masked: safe on the front of a card."""
    sense_ids: frozenset[str] = frozenset()
    """Which of the word's senses the definition shows. Empty where the learner wrote it."""
    other_senses: tuple[str, ...] = ()
    form: str = ""
    """Such as "noun, definite plural": safe on the front."""
    hint: str = ""
    """The first letter, as "f…", where a synonym fits the gap too."""
    grammar: str = ""
    """Article, word class, inflections and pronunciation: gives the answer away."""
    translation: str = ""
    """The sentence's translation."""
    source: str = ""
    url: str = ""
    clip: Clip | None = None
    """Where a film has the sentence. It holds a path on this computer, so no note gets it."""
    in_place_of: str = ""
    """The line of a mined text that this sentence from the library stands in for."""
    is_own_line: bool = False
    """Whether this is a line of the mined text. Each of its new words may have it on a card."""
    remarks: tuple[Remark, ...] = ()
    clues: tuple[Span, ...] = ()
    unknown: tuple[Span, ...] = ()
    """The other words that the learner does not know."""
    furigana: tuple[tuple[int, int, str], ...] = ()
    """The start, end and sound of each part of the sentence whose script hides its sound."""
    hard_words: tuple[tuple[str, str], ...] = ()
    """The other words that the learner may not know, each with a short gloss: for the back."""
    reading: Reading | None = None
    """Which word of its spelling this is. It has a gender only where that tells two apart."""
    concerns: tuple[Concern, ...] = ()
    """What may be wrong with the card, the worst first."""
    answers: Callable[..., Answers] | None = field(default=None, compare=False, repr=False)
    """Given this suggestion, looks up what a learner may type: with `quick`, no synonyms."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """The concerns in words."""
        return tuple(concern.text for concern in self.concerns)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The kind of each warning, in the same order."""
        return tuple(concern.problem for concern in self.concerns)

    @property
    def reason(self) -> str:
        """Why the sentence has its place in the list, in words."""
        return "; ".join(dict.fromkeys(remark.text for remark in self.remarks))

    @property
    def reason_beside_warnings(self) -> str:
        """The reason, less what the warnings already say."""
        remarks = tuple(remark for remark in self.remarks if remark.problem not in self.problems)
        return replace(self, remarks=remarks).reason

    @property
    def is_doubtful(self) -> bool:
        """Whether the card may teach something false, so that only the learner may add it."""
        return not HARMLESS.issuperset(self.problems)

    @property
    def lacks_entry(self) -> bool:
        """Whether no dictionary defines the word, so that no other sentence has fewer warnings."""
        return Problem.NO_DEFINITION in self.problems or Problem.PARTLY_DEFINED in self.problems

    def as_json(self) -> dict[str, Any]:
        """The object that `suggest --json` and `mine --json` print for a suggestion."""
        fields = asdict(self)
        del fields["sense_ids"], fields["remarks"], fields["concerns"], fields["is_own_line"]
        del fields["clip"]
        del fields["answers"]
        return fields | {
            "reason": self.reason,
            "warnings": self.warnings,
            "problems": self.problems,
        }

    def with_concern(self, concern: Concern) -> "Suggestion":
        """A copy that has this concern before its others."""
        return replace(self, concerns=(concern, *self.concerns))

    def with_definition(self, definition: str | None) -> "Suggestion":
        """A copy with the learner's definition, and without the warnings about the old one."""
        if not definition or definition == self.definition:
            return replace(self, definition=definition or None)
        concerns = tuple(c for c in self.concerns if c.problem not in OF_THE_DEFINITION)
        return replace(self, definition=definition, sense_ids=frozenset(), concerns=concerns)

    @property
    def key(self) -> Reading:
        """What makes two cards be about one word."""
        reading = self.reading or Reading(fold(self.word))
        return replace(reading, label="")


@dataclass(frozen=True)
class Credit:
    """What a corpus gives a card along with a sentence, as in a `Suggestion`."""

    translation: str = ""
    source: str = ""
    url: str = ""
    clip: Clip | None = None


@dataclass(frozen=True)
class Result:
    query: str
    lemma: str
    """Empty for the learner's own sentence, whose suggestions are about a word each."""
    suggestions: tuple[Suggestion, ...]
    """The best comes first."""
    readings: tuple[Reading, ...] = ()
    """The reading that was searched for, then the others that the query can mean."""
    notices: tuple[Notice, ...] = ()
    """Why there is no sentence, or no good one, and what to do."""
    alternatives: tuple[str, ...] = ()
    """Other words that the query may have meant."""
    senses: tuple[str, ...] = ()
    """The word's senses, if it has several. Each can be asked for as a meaning."""
    phrases: tuple[str, ...] = ()
    """The longer entries that took sentences from the word, commonest first. Each is a query."""

    @property
    def advice(self) -> str:
        """The notices in words."""
        return " ".join(notice.text for notice in self.notices)

    def as_json(self) -> dict[str, Any]:
        """The object that `suggest --json` prints for a query."""
        fields = asdict(replace(self, suggestions=()))
        del fields["notices"]
        suggestions = [suggestion.as_json() for suggestion in self.suggestions]
        return fields | {"suggestions": suggestions, "advice": self.advice}

    def advises(self, kind: Advice) -> bool:
        """Whether one of the notices is of this kind."""
        return any(notice.kind is kind for notice in self.notices)
