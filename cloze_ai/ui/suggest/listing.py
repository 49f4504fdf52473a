"""What a search shows, and what the learner has made of it. No Qt here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from ...errors import ClozeError
from ...files.documents import Progress
from ...language.fields import first_line, is_sentence, word_of
from ...language.tokens import normalize, sentence_key
from ...notes.draft import Draft, Media
from ...notes.existing import StoredCard

if TYPE_CHECKING:
    from ...suggest import Options, Reading, Suggester, Suggestion

SHOWN = 10
_FIGURES = "cross_entropy", "score", "guessability", "rivals", "reason"
"""What is said of a sentence and is not on its card."""
_KNOWS_NOTHING = "These are the commonest words. Say in Settings which words you know already."


@dataclass
class Personal:
    """Belongs to the word, so it stays when the learner moves to another of its sentences."""

    picture: Media | None = None
    note: str = ""


@dataclass(eq=False)
class Row:
    suggestion: Suggestion
    sentence: str
    """As typed. The suggestion follows once its gap has been found again."""
    definition: str
    personal: Personal
    edited: bool = False
    offered: Suggestion = field(init=False)
    """As the search gave it."""

    def __post_init__(self) -> None:
        self.offered = self.suggestion

    @property
    def key(self) -> str:
        return sentence_key(self.sentence)

    @property
    def settled(self) -> bool:
        return normalize(self.sentence) == self.suggestion.sentence

    def regapped(self, suggester: Suggester) -> Suggestion:
        if self.settled:
            return self.suggestion
        if found := suggester.regap(self.suggestion, normalize(self.sentence)):
            return found
        raise ClozeError(f"The sentence has lost “{self.suggestion.word}”; put the word back.")

    def draft(self, suggestion: Suggestion | None = None) -> Draft:
        edited = (suggestion or self.suggestion).with_definition(self.definition.strip())
        return Draft(edited, self.personal.picture, personal=self.personal.note.strip())


@dataclass(frozen=True)
class Listing:
    rows: tuple[Row, ...] = ()
    advice: str = ""
    readings: tuple[Reading, ...] = ()
    many_words: bool = False
    """Each row is about a word of its own."""
    alternatives: tuple[str, ...] = ()
    senses: tuple[str, ...] = ()


def rows_of(suggestions: Iterable[Suggestion]) -> tuple[Row, ...]:
    personal: dict[Reading, Personal] = defaultdict(Personal)
    return tuple(Row(s, s.sentence, s.definition or "", personal[s.key]) for s in suggestions)


def with_rows_kept(better: Listing, shown: Sequence[Row], kept: Collection[Row]) -> Listing:
    """The better listing, laid around the rows that the learner is busy with."""
    new = {(row.offered.sentence, row.offered.gaps): row for row in better.rows}
    personal = {row.offered.key: row.personal for row in shown}
    for row in better.rows:
        row.personal = personal.get(row.offered.key, row.personal)
    for row in kept:
        twin = new.pop((row.offered.sentence, row.offered.gaps), None)
        if twin and row.suggestion is row.offered:
            figures = {name: getattr(twin.offered, name) for name in _FIGURES}
            if twin.offered.definition == row.offered.definition:
                figures |= {"warnings": twin.offered.warnings, "problems": twin.offered.problems}
            row.suggestion = row.offered = replace(row.offered, **figures)
    rows = list(new.values())[: max(0, len(better.rows) - len(kept))]
    for position, row in enumerate(shown):
        if row in kept:
            spare = (
                old for old in shown if old not in kept and old.key not in {r.key for r in rows}
            )
            rows += islice(spare, max(0, position - len(rows)))
            rows.insert(position, row)
    return replace(better, rows=tuple(rows))


def query_of(field: str) -> str:
    """What to search for, given a note's field."""
    return first_line(field) if is_sentence(field) else word_of(field)


def _with_problems(advice: str, suggester: Suggester) -> str:
    return " ".join([advice, *suggester.problems()])


def _own_sentence(gaps: Sequence[Suggestion], suggester: Suggester) -> Listing:
    advice = "Your sentence, best gap first." if gaps else "No word here makes a good gap."
    return Listing(rows_of(gaps), _with_problems(advice, suggester), many_words=True)


def look_up(
    suggester: Suggester,
    options: Options,
    query: str,
    reading: Reading | None = None,
    meaning: str = "",
) -> Listing:
    """Sentences that have a card are listed too, to be marked."""
    options = replace(options, count=SHOWN, used=frozenset())
    if is_sentence(query):
        return _own_sentence(suggester.best_gaps(query, options), suggester)
    result = suggester.suggest(query, options, reading=reading, meaning=meaning)
    if result.suggestions and not result.lemma:
        return _own_sentence(result.suggestions, suggester)
    rows = rows_of(result.suggestions)
    return Listing(rows, result.advice, result.readings, False, result.alternatives, result.senses)


def other_sentences(suggester: Suggester, options: Options, card: StoredCard) -> Listing:
    """Each starts with the card's own definition, which the learner may have corrected."""
    options = replace(options, count=SHOWN)
    result = suggester.suggest(card.word, options, meaning=card.definition, reading=card.reading)
    # Warnings stay: the card's definition is not written for these sentences.
    rows = rows_of(
        replace(
            found,
            definition=card.definition,
            other_senses=tuple(filter(None, (found.definition, *found.other_senses))),
        )
        if card.definition not in ("", found.definition)
        else found
        for found in result.suggestions
    )
    return Listing(rows, result.advice)


def next_words(
    suggester: Suggester, options: Options, carded: frozenset[Reading], progress: Progress
) -> Listing:
    """A word that has a card is being learnt already."""
    known = carded | (options.known or frozenset())
    results = suggester.next_words(replace(options, count=SHOWN, known=known or None), progress)
    best = [result.suggestions[0] for result in results]
    if not best:
        advice = "No new word has a good sentence. Add more texts in the Library."
    elif options.known is None:
        best, advice = [replace(s, unknown=()) for s in best], _KNOWS_NOTHING
    else:
        advice = "Common words that you do not know yet."
    return Listing(rows_of(best), _with_problems(advice, suggester), many_words=bool(best))
