"""A card on its way: its word, its state, the learner's edits, and the step that finishes it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..language.readings import Reading
from ..language.tokens import normalize

if TYPE_CHECKING:
    from ..suggest import Result, Suggester, Suggestion
    from ..suggest.mining.new_words import NewWord

ANY_READING = Reading("")


class State(StrEnum):
    """Where a card stands. The values of `KNOWN` and `IGNORED` are those of the stored marks."""

    WAITING = auto()
    READY = auto()
    CHECK = auto()
    EDITED = auto()
    DOUBTFUL = auto()
    UNTICKED = auto()
    SKIPPED = auto()
    KNOWN = auto()
    IGNORED = auto()
    ADDED = auto()


class SkipKind(Enum):
    NO_WORD = auto()
    NO_FIELD = auto()
    FIELD_FILLED = auto()
    FIELD_CHANGED = auto()
    HAS_CARD = auto()
    LISTED_TWICE = auto()
    NO_SENTENCE = auto()
    SENTENCES_TAKEN = auto()
    HARD_TO_GUESS = auto()
    CARD_FULL = auto()
    NO_DEFINITION = auto()
    NO_COMPANION = auto()


@dataclass(frozen=True)
class Skip:
    """Why a word gets no card, with the field or the least guessability that is at fault."""

    kind: SkipKind
    field: str = ""
    limit: float = 0


@dataclass(frozen=True)
class Media:
    name: str
    data: bytes = b""
    """Empty for a file that is in the collection's media folder already."""


@dataclass(frozen=True)
class SentenceMedia:
    """What is heard and seen with one sentence: a voice's recording, or a film's clip and frame."""

    sound: Media | None = None
    frame: Media | None = None


@dataclass(frozen=True)
class Word:
    """What every source gives the planner: a query, and what the learner has for its card."""

    text: str
    meaning: str = ""
    """The learner's translation, or the definition on the word's card. It chooses the sense."""
    reading: Reading | None = ANY_READING
    """None for typed text, which may also be a sentence of the learner's own."""
    picture: Media | None = None
    audio: Media | None = None
    personal: str = ""
    note_id: int | None = None
    skip: Skip | None = None
    sentences: tuple[str, ...] = ()
    """The sentences of the card that the word has, if that card is to get more."""
    in_text: NewWord | None = field(default=None, compare=False)
    """The count and the sentences of a word that was mined from a text."""


@dataclass(frozen=True)
class Card:
    """A card to be, or a word that has none: one row of a plan."""

    word: Word
    suggestion: Suggestion | None = None
    others: tuple[Suggestion, ...] = ()
    """The sentences that take turns with the suggestion."""
    result: Result | None = None
    ticked: bool = False
    edited: bool = False
    added: bool = False
    skip: Skip | None = None
    mark: State | None = None

    @property
    def state(self) -> State:
        if not self.ticked:
            if self.added:
                return State.ADDED
            if self.mark or self.skip:
                return self.mark or State.SKIPPED
        if not self.suggestion:
            return State.WAITING
        if not self.ticked:
            return State.DOUBTFUL if self.suggestion.is_doubtful else State.UNTICKED
        if self.edited:
            return State.EDITED
        return State.CHECK if self.suggestion.warnings else State.READY

    @property
    def is_waiting(self) -> bool:
        """Whether the word is still to be searched for."""
        return not (self.suggestion or self.skip)

    @property
    def is_left_out(self) -> bool:
        return not (self.ticked or self.added or self.is_waiting)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The suggestion's warnings, while the card is still to be added or decided on."""
        is_open = self.ticked or not (self.added or self.mark or self.skip)
        return self.suggestion.warnings if self.suggestion and is_open else ()

    @property
    def key(self) -> Reading | None:
        """The word as it is marked known or ignored."""
        if self.word.in_text:
            return self.word.in_text.reading
        return self.suggestion.key if self.suggestion else None

    @property
    def sentences(self) -> tuple[Suggestion, ...]:
        return (self.suggestion, *self.others) if self.suggestion else ()

    @property
    def candidates(self) -> tuple[Suggestion, ...]:
        return self.result.suggestions if self.result else ()

    @property
    def own_line(self) -> str:
        """The line of a mined text, if the card has a sentence from the library in its place."""
        return self.suggestion.in_place_of if self.suggestion else ""

    @property
    def other_senses(self) -> tuple[str, ...]:
        """The senses that the learner can take for this card's, the likeliest first."""
        if not (first := self.suggestion) or self.state is State.ADDED:
            return ()
        return tuple(sense for sense in first.other_senses if sense != first.definition)

    @property
    def alternatives(self) -> tuple[str, ...]:
        """Other words that the source may have meant."""
        return self.result.alternatives if self.result else ()


@dataclass(frozen=True)
class Draft:
    """All that goes into a note, as plain text and media."""

    suggestion: Suggestion
    picture: Media | None = None
    audio: Media | None = None
    personal: str = ""
    meaning: str = ""
    """The learner's own translation of the word."""
    others: tuple[Suggestion, ...] = ()
    """The sentences that take turns with the first."""
    sentence_media: Mapping[str, SentenceMedia] = field(default_factory=dict)
    """Each sentence's own media, by its text. `audio` and `picture` belong to the word."""
    audio_credit: str = ""
    """Who made the word's recording, if its licence asks for that."""
    audio_url: str = ""

    @property
    def sentences(self) -> tuple[Suggestion, ...]:
        return self.suggestion, *self.others

    @property
    def media_in_order(self) -> list[SentenceMedia]:
        return [self.sentence_media.get(one.sentence, SentenceMedia()) for one in self.sentences]

    def with_each(self, change: Callable[[Suggestion], Suggestion]) -> Draft:
        """The draft with the same change made to each of its sentences."""
        first, *others = map(change, self.sentences)
        return replace(self, suggestion=first, others=tuple(others))


def reworded(suggestion: Suggestion, sentence: str, suggester: Suggester) -> Suggestion:
    """The suggestion with the learner's sentence. Runs the model; raises if the word is gone."""
    if regapped := suggester.regap(suggestion, normalize(sentence)):
        return regapped
    raise ClozeError("The sentence has lost “{word}”; put the word back.", word=suggestion.word)


def in_sense(sense: str, candidates: Iterable[Suggestion], present: Suggestion) -> Suggestion:
    """The best candidate that surely has a sense, or else the present sentence with a warning.

    The learner may see that the present sentence has the sense, and can then tick it.
    """
    from ..suggest.problems import Concern, Problem

    showing = (one for one in candidates if f"; {sense}; " in f"; {one.definition}; ")
    if sure := next((one for one in showing if not one.is_doubtful), None):
        return sure
    senses = dict.fromkeys(filter(None, (present.definition, *present.other_senses)))
    redefined = replace(present.with_definition(sense), other_senses=tuple(senses))
    return redefined.with_concern(Concern(Problem.OTHER_MEANING, sense))


def enrich(card: Card) -> Draft:
    """Give a chosen card its other parts. Every card passes here before it is shown or written."""
    assert card.suggestion
    word = card.word
    meaning = "" if word.meaning == card.suggestion.definition else word.meaning
    return Draft(card.suggestion, word.picture, word.audio, word.personal, meaning, card.others)
