"""The suggestions for one query, among which the learner chooses and edits the cards."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..files.progress import Progress
from ..language.fields import first_line, is_sentence, split_meaning, word_with_furigana
from ..language.readings import Reading, Words
from ..language.tokens import normalize, sentence_key
from ..messages import tr
from .card import Card, Draft, Media, Word, enrich, reworded
from .rotation import MAX_SENTENCES, check_can_join, companions
from .search import search

if TYPE_CHECKING:
    from ..suggest import Options, Suggester, Suggestion

SHOWN = 10
_FIGURES = "cross_entropy", "score", "guessability", "rivals", "remarks"
"""The fields of a suggestion that are not on its card."""


@dataclass
class Personal:
    """The learner's additions, which stay when they move to another sentence of the word."""

    meaning: str = ""
    picture: Media | None = None
    note: str = ""

    def card(self, first: Suggestion, *others: Suggestion) -> Card:
        word = Word(first.word, self.meaning, picture=self.picture, personal=self.note.strip())
        return Card(word, first, others)


@dataclass(eq=False)
class Row:
    suggestion: Suggestion
    sentence: str
    """The text as typed. The suggestion follows once its gap has been found again."""
    definition: str
    personal: Personal
    edited: bool = False
    offered: Suggestion = field(init=False)
    """The suggestion as the search gave it."""

    def __post_init__(self) -> None:
        self.offered = self.suggestion

    @property
    def key(self) -> str:
        return sentence_key(self.sentence)

    @property
    def settled(self) -> bool:
        return normalize(self.sentence) == self.suggestion.sentence

    @property
    def shown(self) -> Suggestion:
        return self.suggestion.with_definition(normalize(self.definition))

    @property
    def as_meant(self) -> Suggestion:
        """The suggestion in the sense that the learner chose. Their own wording changes none."""
        if self.definition in self.suggestion.other_senses:
            return replace(self.suggestion, definition=self.definition, sense_ids=frozenset())
        return self.suggestion


@dataclass(frozen=True)
class Listing:
    rows: tuple[Row, ...] = ()
    advice: str = ""
    readings: tuple[Reading, ...] = ()
    many_words: bool = False
    """Whether each row is about a word of its own."""
    alternatives: tuple[str, ...] = ()
    senses: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    """The longer entries that hold the word, each of which can have a card of its own."""


def rows_of(suggestions: Iterable[Suggestion], meaning: str = "") -> tuple[Row, ...]:
    personal: dict[Reading, Personal] = {}
    return tuple(
        Row(s, s.sentence, s.definition or "", personal.setdefault(s.key, Personal(meaning)))
        for s in suggestions
    )


def query_of(field_html: str) -> str:
    """The word or the sentence to search for, given a note's field."""
    return first_line(field_html) if is_sentence(field_html) else word_with_furigana(field_html)


def list_query(
    suggester: Suggester,
    options: Options,
    query: str,
    reading: Reading | None = None,
    meaning: str = "",
) -> Listing:
    """The sentences for a typed word, also those with a card, or the gaps of a typed sentence."""
    options = replace(options, count=SHOWN, used=frozenset())
    result = search(Word(query, meaning, reading), suggester, options)
    if result.suggestions and not result.lemma:
        advice = f"{tr('Your sentence, best gap first.')} {result.advice}".strip()
        return Listing(rows_of(result.suggestions), advice, many_words=True)
    rows = rows_of(result.suggestions, split_meaning(query)[1])
    return Listing(
        rows,
        result.advice,
        result.readings,
        alternatives=result.alternatives,
        senses=result.senses,
        phrases=result.phrases,
    )


def list_other_sentences(suggester: Suggester, options: Options, word: Word) -> Listing:
    """Sentences for a stored card, under its definition, which the learner may have corrected."""

    def under_definition(other: Suggestion) -> Suggestion:
        if word.meaning in ("", other.definition):
            return other
        senses = tuple(filter(None, (other.definition, *other.other_senses)))
        # The warnings stay: the card's definition was not written for this sentence.
        return replace(other, definition=word.meaning, other_senses=senses)

    result = search(word, suggester, replace(options, count=SHOWN))
    return Listing(rows_of(map(under_definition, result.suggestions)), result.advice)


def list_next_words(
    suggester: Suggester, options: Options, progress: Progress, *, handled: Words
) -> Listing:
    """Common words to learn next. `handled` are those that have a card or a mark."""
    known = handled | (options.known or frozenset())
    options_for_words = replace(options, count=SHOWN, known=known or None, sound_first=True)
    best = [result.suggestions[0] for result in suggester.next_words(options_for_words, progress)]
    if not best:
        advice = tr("No new word has a good sentence. Add more texts in the Library.")
    elif options.known is None:
        best = [replace(suggestion, unknown=()) for suggestion in best]
        advice = tr("These are the commonest words. Say in Settings which words you know already.")
    else:
        advice = tr("Common words that you do not know yet.")
    return Listing(rows_of(best), " ".join([advice, *suggester.problems()]), many_words=bool(best))


def with_rows_kept(better: Listing, shown: Sequence[Row], kept: Collection[Row]) -> Listing:
    """A better listing, laid around the rows that the learner is busy with."""
    new = {(row.offered.sentence, row.offered.gaps): row for row in better.rows}
    personal = {row.offered.key: row.personal for row in shown}
    for row in better.rows:
        row.personal = personal.get(row.offered.key, row.personal)
    for row in kept:
        twin = new.pop((row.offered.sentence, row.offered.gaps), None)
        if twin and row.suggestion is row.offered:
            figures = {name: getattr(twin.offered, name) for name in _FIGURES}
            if twin.offered.definition == row.offered.definition:
                figures["concerns"] = twin.offered.concerns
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


def card_each(chosen: Sequence[Row], free: Sequence[Row], sentences: int) -> list[list[Row]]:
    """Each chosen row, followed by the free rows that fill its card up to so many sentences."""
    left = {row.as_meant: row for row in free if row not in chosen and row.settled}
    return [
        [first, *map(left.pop, companions(first.as_meant, list(left), sentences))]
        for first in chosen
    ]


def one_card(chosen: Sequence[Row]) -> list[list[Row]]:
    """The chosen rows as one card. Raises if one of them cannot join the first."""
    if (excess := len(chosen) - MAX_SENTENCES) > 0:
        raise ClozeError(
            "A card holds up to {most} sentences; untick {excess}.",
            most=MAX_SENTENCES,
            excess=excess,
        )
    for row in chosen[1:]:
        check_can_join(row.as_meant, chosen[0].as_meant)
    return [list(chosen)]


def draft_of(rows: Sequence[Row], suggester: Suggester) -> Draft:
    """The enriched card of these rows, with the very last keystroke. May run the model."""
    rows = [replace(r, suggestion=reworded(r.suggestion, r.sentence, suggester)) for r in rows]
    return enrich(rows[0].personal.card(*(row.shown for row in rows)))
