"""What goes into a search and what comes out. All text is plain text, never markup."""

from dataclasses import dataclass

from ..language.tokens import Span


@dataclass(frozen=True)
class Options:
    count: int = 5
    corpus: str | None = None
    """The name of the only corpus to search."""
    known: frozenset[str] | None = None
    """The folded lemmas that the learner knows, or None where that is not known."""
    min_words: int = 3
    max_words: int = 40
    blocked: frozenset[str] = frozenset()
    """No sentence holds one of these words, in any form, outside its gap."""
    used: frozenset[str] = frozenset()
    """The `sentence_key` of each sentence to leave out."""
    hurry: bool = False
    """Score fewer candidates and skip the large pack, as a batch does."""


@dataclass(frozen=True)
class Reading:
    """One of the words that a spelling can stand for."""

    lemma: str
    word_class: str = ""
    gender: str = ""
    label: str = ""
    """Such as "ett får (noun)"."""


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


@dataclass(frozen=True)
class Result:
    query: str
    lemma: str
    suggestions: tuple[Suggestion, ...]
    """Best first."""
    readings: tuple[Reading, ...] = ()
    """The one that was searched for, then the others that the query can mean."""
    advice: str = ""
    """Why there is no sentence, or no good one, and what to do."""
