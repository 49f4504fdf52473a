"""What goes into a search and what comes out. All text is plain text, never markup."""

from dataclasses import dataclass, replace

from ..language.readings import Reading, Words
from ..language.tokens import Span, fold
from .problems import HARMLESS, OF_THE_DEFINITION, Problem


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
    """Score fewer candidates and use the quick model alone, whatever else is installed."""
    sound_first: bool = False
    """Put doubtful suggestions last, and search further if there are no others."""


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
    """From 0 to 1."""
    rivals: tuple[str, ...] = ()
    definition: str | None = None
    """The sense that fits, with the word masked: safe on the front of a card."""
    other_senses: tuple[str, ...] = ()
    form: str = ""
    """Such as "noun, definite plural": safe on the front."""
    hint: str = ""
    """The first letter, as "f…", where a synonym fits the gap too."""
    grammar: str = ""
    """Article, word class, inflections and pronunciation: gives the answer away."""
    translation: str = ""
    """Of the sentence."""
    source: str = ""
    url: str = ""
    reason: str = ""
    clues: tuple[Span, ...] = ()
    unknown: tuple[Span, ...] = ()
    """The other words that the learner does not know."""
    reading: Reading | None = None
    """Which word of its spelling this is. It has a gender only where that tells two apart."""
    warnings: tuple[str, ...] = ()
    """What may be wrong with the card, the worst first."""
    problems: tuple[Problem, ...] = ()
    """The kind of each warning, in the same order."""

    @property
    def is_doubtful(self) -> bool:
        """Whether its card may teach something false, so that only the learner may add it."""
        return not HARMLESS.issuperset(self.problems)

    def with_warning(self, problem: Problem, warning: str) -> "Suggestion":
        """A copy that has this warning before its others."""
        return replace(self, warnings=(warning, *self.warnings), problems=(problem, *self.problems))

    def with_definition(self, definition: str | None) -> "Suggestion":
        """A copy with the learner's definition, and without the warnings about the old one."""
        if not definition or definition == self.definition:
            return replace(self, definition=definition or None)
        pairs = zip(self.problems, self.warnings, strict=False)
        left = {problem: text for problem, text in pairs if problem not in OF_THE_DEFINITION}
        return replace(
            self, definition=definition, warnings=tuple(left.values()), problems=tuple(left)
        )

    @property
    def key(self) -> Reading:
        """What makes two cards be about one word."""
        own = self.reading or Reading(fold(self.word))
        return Reading(own.lemma, own.word_class, own.gender)


@dataclass(frozen=True)
class Credit:
    """What a corpus gives a card along with a sentence, as in a `Suggestion`."""

    translation: str = ""
    source: str = ""
    url: str = ""


@dataclass(frozen=True)
class Result:
    query: str
    lemma: str
    """Empty for the learner's own sentence, whose suggestions are about a word each."""
    suggestions: tuple[Suggestion, ...]
    """Best first."""
    readings: tuple[Reading, ...] = ()
    """The one that was searched for, then the others that the query can mean."""
    advice: str = ""
    """Why there is no sentence, or no good one, and what to do."""
    alternatives: tuple[str, ...] = ()
    """Other words that the query may have meant."""
    senses: tuple[str, ...] = ()
    """Those of the word, if it has several. Each can be asked for as a meaning."""
