"""Where a table has each of its parts, and how that is told to the learner."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...messages import tr
from .headings import Role


@dataclass(frozen=True)
class Columns:
    """The position of each column that has a role. A table of sentences has none of words."""

    word: int | None = None
    meaning: int | None = None
    reading: int | None = None
    sentence: int | None = None
    translation: int | None = None
    """Of the sentence."""
    definition: int | None = None
    """A meaning in the word's own language."""
    word_class: int | None = None
    gender: int | None = None
    inflections: int | None = None
    synonyms: int | None = None
    status: int | None = None
    language: int | None = None

    def cell(self, row: Sequence[str], role: Role) -> str:
        position: int | None = getattr(self, role)
        return row[position] if position is not None and position < len(row) else ""

    def describe(self, headings: Sequence[str], *roles: Role) -> str:
        """Which of these roles were found where: "Columns: words in 1 (term), meanings in 5."."""
        places = {
            role: column_label(headings, position)
            for role in roles
            if (position := getattr(self, role)) is not None
        }
        parts = ", ".join(_taken(role, place) for role, place in places.items())
        return tr("Columns: {columns}.", columns=parts)


def column_label(headings: Sequence[str], position: int) -> str:
    heading = headings[position] if position < len(headings) else ""
    return f"{position + 1} ({heading})" if heading else str(position + 1)


def _taken(role: Role, column: str) -> str:
    return {
        Role.WORD: tr("words in {column}", column=column),
        Role.READING: tr("readings in {column}", column=column),
        Role.MEANING: tr("meanings in {column}", column=column),
        Role.DEFINITION: tr("definitions in {column}", column=column),
        Role.SENTENCE: tr("sentences in {column}", column=column),
        Role.TRANSLATION: tr("translations in {column}", column=column),
        Role.STATUS: tr("status in {column}", column=column),
    }[role]
