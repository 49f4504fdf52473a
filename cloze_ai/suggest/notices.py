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
    ONLY_IN_PHRASES = auto()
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
    IN_PHRASE = auto()
    HOMOGRAPH = auto()
    READING = auto()

    def counted(self, n: int) -> str:
        """A label for so many sentences, such as "3 already on a card"."""
        return {
            Exclusion.USED: tr_n("{count} already on a card", "{count} already on a card", n),
            Exclusion.LENGTH: tr_n(
                "{count} outside your length limits", "{count} outside your length limits", n
            ),
            Exclusion.BLOCKED_WORD: tr_n(
                "{count} with a blocked word", "{count} with a blocked word", n
            ),
            Exclusion.UNFAIR: tr_n(
                "{count} in a name or given away", "{count} in a name or given away", n
            ),
            Exclusion.IN_PHRASE: tr_n(
                "{count} in a longer phrase", "{count} in a longer phrase", n
            ),
            Exclusion.HOMOGRAPH: tr_n(
                "{count} another word of this spelling", "{count} another word of this spelling", n
            ),
            Exclusion.READING: tr_n(
                "{count} that may have another reading", "{count} that may have another reading", n
            ),
        }[self]


_ADVICE = {
    Advice.NOT_A_WORD: tr("Type a word, or a phrase of up to {count} words."),
    Advice.SENTENCE_TOO_LONG: tr("The sentence is longer than {count} characters."),
    Advice.NO_GOOD_GAP: tr("No word here makes a good gap."),
    Advice.NOT_FOUND: tr(
        "No sentence holds “{word}”. Check the spelling and language, or import more text."
    ),
    Advice.ALL_EXCLUDED: tr("No sentence with “{word}” is left: {reasons}. Import more text."),
    Advice.ONLY_IN_PHRASES: tr(
        "Every sentence has “{word}” inside a longer phrase. Search for that instead: {others}."
    ),
    Advice.MEANING_NOT_FOUND: tr("No sentence surely has “{word}” as “{others}”."),
    Advice.HARD_TO_GUESS: tr(
        "No sentence leads well to “{word}”. Import more text, or write your own."
    ),
    Advice.DID_YOU_MEAN: tr("Did you mean “{word}”?"),
    Advice.MINED_SENTENCE_UNFIT: tr(
        "Its sentence gives it away or does not suit, and the library has none."
    ),
    Advice.DAMAGED: "{word}",
}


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
        if self.kind is Advice.LITTLE_TEXT:
            return tr_n(
                "Too little {language} text to rank well: {count} sentence. Import more.",
                "Too little {language} text to rank well: {count} sentences. Import more.",
                self.count,
                language=self.subject,
            )
        if self.kind is Advice.DID_YOU_MEAN and self.others:
            *first, last = self.subject, *self.others
            words = ", ".join(tr("“{word}”", word=word) for word in first)
            return tr("Did you mean {words} or “{last}”?", words=words, last=last)
        reasons = ", ".join(reason.counted(count) for reason, count in self.excluded)
        return _ADVICE[self.kind].format(
            word=self.subject, count=self.count, others=", ".join(self.others), reasons=reasons
        )
