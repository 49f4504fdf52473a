"""The verdict on a typed answer, by a table of likely answers. `notes/answers.js` does the same."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ...language.terms import tr_terms
from ...language.tokens import as_hiragana, fold, is_unspaced
from ...messages import tr

SHORTEST_WITH_TYPOS = 3
_ACCENTS = re.compile("[\u0300-\u036f]")


class Verdict(StrEnum):
    RIGHT = auto()
    TYPO = auto()
    FORM = auto()
    SYNONYM = auto()
    WRONG = auto()


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    note: str = ""
    """The name of a form, the meaning of a wrong word, or the form in which a synonym fits."""
    word: str = ""
    """The dictionary form of a synonym or a wrong word, if the library knows it."""

    @property
    def shown_note(self) -> str:
        return tr_terms(self.note) if self.verdict is Verdict.FORM else self.note


def answer_key(text: str) -> str:
    """What is the same in two answers that differ in capitals, signs or kind of kana alone."""
    folded = as_hiragana(fold(unicodedata.normalize("NFKC", text))).replace("ё", "е")
    if folded.isalpha():
        return folded
    kept = (c if c == "'" or unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return ("" if is_unspaced(folded) else " ").join("".join(kept).split()).strip("'")


def joined_answer(words: Sequence[str]) -> str:
    """What a card's gaps want typed. As in Anki, a word that fills them all is typed once."""
    return " ".join(words) if len(set(words)) > 1 else words[0]


def without_accents(key: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", key)))


def shared_start(one: str, other: str) -> int:
    """How many letters two words begin alike with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def is_slip(typed: str, wanted: str) -> bool:
    """Whether a key has one letter wrong, added, lost or swapped, or has lost all its accents."""
    same = shared_start(typed, wanted)
    one, other = typed[same:], wanted[same:]
    is_swap = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    is_one_off = is_swap or one[1:] in (other, other[1:]) or one == other[1:]
    return len(wanted) >= SHORTEST_WITH_TYPOS and (is_one_off or typed == without_accents(wanted))


@dataclass(frozen=True)
class Answers:
    """What a gap wants, and the verdict on some other answers."""

    wanted: str
    form: str = ""
    """The name of the wanted form."""
    known: Mapping[str, Judgement] = field(default_factory=dict)
    """By `answer_key`."""
    has_neighbours: bool = False
    """Whether each real word that is a slip away is known, so that any other slip is a typo."""

    def judge(self, typed: str) -> Judgement:
        key, wanted = answer_key(typed), answer_key(self.wanted)
        if key == wanted:
            return Judgement(Verdict.RIGHT)
        is_typo = self.has_neighbours and is_slip(key, wanted)
        return self.known.get(key, Judgement(Verdict.TYPO if is_typo else Verdict.WRONG))

    def as_json(self) -> dict[str, object]:
        """The table as the script reads it: under each verdict, the note of each answer."""
        table: dict[str, dict[str, str]] = {}
        for key, judgement in self.known.items():
            table.setdefault(judgement.verdict, {})[key] = judgement.shown_note
        name = tr_terms(self.form)
        facts = {"wanted": answer_key(self.wanted), "name": name, "typos": self.has_neighbours}
        return {**facts, **table}

    def remark(self, typed: str, judgement: Judgement) -> str:
        """A verdict in words."""
        note, form = judgement.shown_note, tr_terms(self.form)
        parts = {"typed": typed, "wanted": self.wanted, "note": note, "form": form}
        match judgement.verdict, bool(judgement.note):
            case Verdict.RIGHT, _:
                return tr("Right.")
            case Verdict.TYPO, _:
                return tr("Nearly: check the spelling.")
            case Verdict.FORM, True if form not in ("", note):
                return tr("Right word, but “{typed}” is {note}; this card wants {form}.", **parts)
            case Verdict.FORM, _:
                return tr("Right word, but this card wants another form.")
            case Verdict.SYNONYM, True:
                return tr("“{note}” may fit too; this card wants “{wanted}”.", **parts)
            case Verdict.SYNONYM, _:
                return tr("That may fit too; this card wants “{wanted}”.", **parts)
            case _, True:
                return tr("Another word: “{typed}” means “{note}”.", **parts)
        return tr("This card wants “{wanted}”.", **parts)
