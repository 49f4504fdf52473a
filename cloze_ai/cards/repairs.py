"""The repairs that a checked card can have, and which of them suits its cause."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from ..language.fronts import Front
from ..language.tokens import sentence_key
from .audit import Audit, Checked
from .card import ANY_READING, Card, Draft, Word, enrich
from .rotation import MAX_SENTENCES, objection, topped_up
from .search import search

if TYPE_CHECKING:
    from ..suggest import Result, Suggestion

_CANDIDATES, _MORE_AT_ONCE = 10, 2


class RepairKind(Enum):
    EASIER_SENTENCE = auto()
    MORE_SENTENCES = auto()
    FIRST_LETTER = auto()
    OTHER_SENSE = auto()


_EASIER, _MORE, _LETTER, _SENSE = RepairKind
_BY_CAUSE = {
    "other-sense": (_SENSE, _EASIER),
    "synonym-fits": (_LETTER, _EASIER),
    "hard-to-guess": (_EASIER, _SENSE, _LETTER),
    "hard-sentence": (_EASIER,),
    "hard-word": (_MORE, _EASIER, _LETTER),
}


@dataclass(frozen=True)
class Repair:
    kind: RepairKind
    draft: Draft | None = None
    """The new sentences."""
    hints: tuple[str, ...] = ()
    """For each of the card's sentences its first letter, as "f…", or nothing."""
    sense: str = ""
    keeps_old_sense: bool = False
    """Whether the old definition is none of the dictionaries', and so may be the learner's."""


def _draft(first: Suggestion, *others: Suggestion) -> Draft:
    return enrich(Card(Word(first.word), first, others))


def repairs_for(checked: Checked, audit: Audit) -> list[Repair]:
    """Each repair that can be made, with one for each other sense. Runs a search."""
    card, front, diagnosis = checked.card, checked.front, checked.diagnosis
    if diagnosis.is_left_alone:
        return []
    examinations = [
        audit.suggester.examine(one, audit.options, card.word, card.reading) for one in card.fronts
    ]
    senses, repairs = examinations[checked.place].senses(), []
    is_known = card.word or senses or " " not in diagnosis.word  # and no chance run of words
    if diagnosis.word and is_known and (card.can_replace or card.can_rotate):
        sentences = tuple(one.sentence for one in card.fronts)
        # With no meaning on its front, a card keeps the sense that its sentence has.
        meaning = front.meaning or next(iter(senses), "")
        reading = diagnosis.reading or ANY_READING
        word = Word(card.word or diagnosis.word, meaning, reading, sentences=sentences)
        present = (one.sentence for other in audit.checked.copy() for one in other.card.fronts)
        used = audit.options.used.union(map(sentence_key, present))  # with the earlier repairs'
        options = replace(audit.options, count=_CANDIDATES, used=used)
        result = search(word, audit.suggester, options)
        if card.can_replace and (easier := _easier(checked, result, audit)):
            repairs.append(Repair(_EASIER, _draft(easier)))
        most = min(MAX_SENTENCES, len(sentences) + _MORE_AT_ONCE)
        more = topped_up(word, result, result.suggestions, most).sentences
        if card.can_rotate and front.meaning and more:
            repairs.append(Repair(_MORE, _draft(*more)))
    hints = tuple(examination.first_letter() for examination in examinations)
    if hints[checked.place]:
        repairs.append(Repair(_LETTER, hints=hints))
    if card.word or not front.meaning:  # in another's note, a meaning is not ours to overwrite
        listed = {part for sense in senses for part in sense.split("; ")}
        is_own = not listed.issuperset(front.meaning.split("; "))
        others = (sense for sense in senses if sense != front.meaning)
        repairs += (Repair(_SENSE, sense=sense, keeps_old_sense=is_own) for sense in others)
    return repairs


def _easier(checked: Checked, result: Result, audit: Audit) -> Suggestion | None:
    """The best sentence in which the same check would find no fault on this card."""
    causes = checked.diagnosis.causes
    is_faulty = bool({"other-sense", "hard-sentence"}.intersection(causes))
    least = 0 if is_faulty else checked.diagnosis.guessability or 0
    for other in result.suggestions:
        if other.is_doubtful or other.guessability <= least:
            continue
        if checked.place and objection(other):
            continue
        front = Front(other.sentence, other.gaps, other.hint[:1].lower(), checked.front.meaning)
        examination = audit.suggester.examine(front, audit.options, other.word, other.reading)
        if not examination.diagnose(is_leech=False).findings:
            return other
    return None


def advised(checked: Checked, repairs: Sequence[Repair]) -> Repair | None:
    """The repair that suits the card's worst cause."""
    for finding in checked.diagnosis.findings[:1]:
        for kind in _BY_CAUSE[finding.cause]:
            for repair in repairs:
                is_named = finding.cause != "other-sense" or repair.sense in ("", *finding.subjects)
                if repair.kind is kind and is_named:
                    return repair
    return None
