"""What a search can say of itself: why it has no sentence, or no good one, and what to do."""

from dataclasses import dataclass
from enum import Enum, auto

from ..messages import tr, tr_n


class Advice(Enum):
    """A kind of notice."""

    NOT_A_WORD = auto()
    SENTENCE_TOO_LONG = auto()
    NO_GOOD_GAP = auto()
    NOT_FOUND = auto()
    ALL_EXCLUDED = auto()
    MEANING_NOT_FOUND = auto()
    HARD_TO_GUESS = auto()
    DID_YOU_MEAN = auto()
    LITTLE_TEXT = auto()
    MINED_SENTENCE_UNFIT = auto()
    DAMAGED = auto()


class Exclusion(Enum):
    """Why a sentence that holds the word is not offered."""

    USED = auto()
    LENGTH = auto()
    BLOCKED_WORD = auto()
    UNFAIR = auto()
    HOMOGRAPH = auto()

    def counted(self, count: int) -> str:
        """A label for so many sentences, such as "3 already on a card"."""
        match self:
            case Exclusion.USED:
                return tr_n("{count} already on a card", "{count} already on a card", count)
            case Exclusion.LENGTH:
                return tr_n(
                    "{count} outside your length limits",
                    "{count} outside your length limits",
                    count,
                )
            case Exclusion.BLOCKED_WORD:
                return tr_n("{count} with a blocked word", "{count} with a blocked word", count)
            case Exclusion.UNFAIR:
                return tr_n(
                    "{count} in a name or given away", "{count} in a name or given away", count
                )
            case Exclusion.HOMOGRAPH:
                return tr_n(
                    "{count} another word of this spelling",
                    "{count} another word of this spelling",
                    count,
                )


@dataclass(frozen=True)
class Notice:
    """One piece of advice, with what it names."""

    kind: Advice
    subject: str = ""
    """The word, the language's name, or the library's own message about a damaged file."""
    others: tuple[str, ...] = ()
    """The meaning that was asked for, or more words that may have been meant."""
    count: int = 0
    excluded: tuple[tuple[Exclusion, int], ...] = ()

    @property
    def text(self) -> str:
        word = self.subject
        match self.kind:
            case Advice.NOT_A_WORD:
                return tr("Type a word, or a phrase of up to {most} words.", most=self.count)
            case Advice.SENTENCE_TOO_LONG:
                return tr("The sentence is longer than {most} characters.", most=self.count)
            case Advice.NO_GOOD_GAP:
                return tr("No word here makes a good gap.")
            case Advice.NOT_FOUND:
                return tr(
                    "No sentence holds “{word}”. Check the spelling and language, or import more"
                    " text.",
                    word=word,
                )
            case Advice.ALL_EXCLUDED:
                return tr(
                    "No sentence with “{word}” is left: {reasons}. Import more text.",
                    word=word,
                    reasons=", ".join(reason.counted(count) for reason, count in self.excluded),
                )
            case Advice.MEANING_NOT_FOUND:
                meaning = self.others[0]
                return tr(
                    "No sentence surely has “{word}” as “{meaning}”.", word=word, meaning=meaning
                )
            case Advice.HARD_TO_GUESS:
                return tr(
                    "No sentence leads well to “{word}”. Import more text, or write your own.",
                    word=word,
                )
            case Advice.DID_YOU_MEAN if self.others:
                *first, last = word, *self.others
                words = ", ".join(tr("“{word}”", word=word) for word in first)
                return tr("Did you mean {words} or “{last}”?", words=words, last=last)
            case Advice.DID_YOU_MEAN:
                return tr("Did you mean “{word}”?", word=word)
            case Advice.LITTLE_TEXT:
                return tr_n(
                    "Too little {language} text to rank well: {count} sentence. Import more.",
                    "Too little {language} text to rank well: {count} sentences. Import more.",
                    self.count,
                    language=self.subject,
                )
            case Advice.MINED_SENTENCE_UNFIT:
                return tr("Its sentence gives it away or does not suit, and the library has none.")
            case Advice.DAMAGED:
                return self.subject
