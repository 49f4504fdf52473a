"""Checking cloze cards that exist. It changes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

from ..files.progress import Progress, no_progress
from ..language.fronts import Front
from ..language.readings import Reading
from ..messages import tr, tr_n

if TYPE_CHECKING:
    from ..suggest import Options, Suggester
    from ..suggest.diagnosis import Diagnosis

NO_MODEL = tr("This language has no model that can tell a fair gap, so no card is blamed for one.")


@dataclass(frozen=True)
class ClozeCard:
    """A card of the collection, as it was read."""

    card_id: int
    note_id: int
    number: int
    """The 2 of `{{c2::…}}`."""
    fields: tuple[str, ...]
    fronts: tuple[Front, ...]
    """One for each sentence that takes turns on the card."""
    lapses: int = 0
    is_leech: bool = False
    is_suspended: bool = False
    word: str = ""
    """Only a card of ours has this, its `reading` and its `language`."""
    reading: Reading | None = None
    language: str = ""
    can_rotate: bool = False
    can_replace: bool = False
    """Whether the sentence can go without leaving a false translation, sound or sibling."""


@dataclass(frozen=True)
class Checked:
    card: ClozeCard
    diagnosis: Diagnosis
    place: int = 0
    """The sentence that the diagnosis is of."""

    @property
    def front(self) -> Front:
        return self.card.fronts[self.place]

    @property
    def needs_help(self) -> bool:
        diagnosis = self.diagnosis
        return bool(diagnosis.findings) or (self.card.is_leech and not diagnosis.is_left_alone)

    def as_json(self) -> dict[str, Any]:
        """The object that `audit --json` prints."""
        return {
            "note": self.card.note_id,
            "cloze": self.card.number,
            "sentence": self.front.sentence,
            "gaps": self.front.gaps,
            "word": self.front.answer,
            "guessability": self.diagnosis.guessability,
            "problems": self.diagnosis.causes,
            "warnings": [finding.text for finding in self.diagnosis.findings],
            "unjudged": self.diagnosis.unjudged,
        }


class Audit:
    """Checks cards in turn. One thread may read `checked` while another runs."""

    def __init__(
        self, cards: Sequence[ClozeCard], suggester: Suggester, options: Options, language: str
    ) -> None:
        self.cards, self.suggester, self.options = cards, suggester, options
        self.checked: list[Checked] = []
        self._language, self._running = language, Lock()

    @property
    def left(self) -> int:
        return len(self.cards) - len(self.checked)

    @property
    def lacks_model(self) -> bool:
        return any(one.diagnosis.unjudged == "no-model" for one in self.checked)

    def run(self, progress: Progress = no_progress) -> None:
        """Check the cards that are left. If `progress` raises, another call goes on from there."""
        with self._running:
            while self.left:
                self.checked.append(self.check(self.cards[len(self.checked)]))
                progress(len(self.checked) / len(self.cards))

    def check(self, card: ClozeCard) -> Checked:
        """The diagnosis of a card's first sentence, or of a leech's first that has a fault."""
        from ..suggest.diagnosis import Cause, Diagnosis, Unjudged

        if card.language not in ("", self._language):
            return Checked(card, Diagnosis(unjudged=Unjudged.OTHER_LANGUAGE))
        sound = []
        for place, front in enumerate(card.fronts if card.is_leech else card.fronts[:1]):
            examination = self.suggester.examine(front, self.options, card.word, card.reading)
            checked = Checked(card, examination.diagnose(is_leech=card.is_leech), place)
            if set(checked.diagnosis.causes) - {Cause.HARD_WORD}:
                return checked
            sound.append(checked)
        return sound[0]


def audit_summary(audit: Audit) -> str:
    checked = audit.checked.copy()
    alone = sum(one.diagnosis.is_left_alone for one in checked)
    weak = sum(one.needs_help for one in checked)
    texts = [
        tr_n("{count} card checked", "{count} cards checked", len(checked) - alone),
        tr_n("{count} needs help", "{count} need help", weak),
        tr_n("{count} left alone", "{count} left alone", alone) if alone else "",
    ]
    return ", ".join(filter(None, texts))
