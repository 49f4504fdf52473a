"""The words for a card's state, for a reason to skip it, and for where a plan stands."""

from collections.abc import Sequence

from ..language.terms import tr_terms
from ..messages import tr, tr_n
from .card import Card, Draft, SkipKind, State
from .mining import TextPlan
from .plan import Plan

STATES = {
    State.WAITING: "",
    State.READY: tr("Ready"),
    State.CHECK: tr("Check"),
    State.EDITED: tr("Edited"),
    State.DOUBTFUL: tr("Doubtful"),
    State.UNTICKED: tr("Unticked"),
    State.SKIPPED: tr("Skipped"),
    State.KNOWN: tr("Known"),
    State.IGNORED: tr("Ignored"),
    State.ADDED: tr("Added"),
}


def status(card: Card) -> str:
    """A card's state, or for a skipped one the reason."""
    if card.state is not State.SKIPPED or not (skip := card.skip):
        return STATES[card.state]
    return {
        SkipKind.NO_WORD: tr("No word in the word field"),
        SkipKind.NO_FIELD: tr("Has no field “{field}”", field=skip.field),
        SkipKind.FIELD_FILLED: tr("“{field}” is filled already", field=skip.field),
        SkipKind.FIELD_CHANGED: tr("“{field}” is filled or gone by now", field=skip.field),
        SkipKind.HAS_CARD: tr("Has a card already"),
        SkipKind.LISTED_TWICE: tr("Listed twice"),
        SkipKind.NO_SENTENCE: (card.result and card.result.advice) or tr("No sentence found"),
        SkipKind.SENTENCES_TAKEN: tr("Other rows use its sentences"),
        SkipKind.HARD_TO_GUESS: tr("Less guessable than {limit}", limit=f"{skip.limit:.0%}"),
        SkipKind.CARD_FULL: tr_n(
            "Has {count} sentence already",
            "Has {count} sentences already",
            len(card.word.sentences),
        ),
        SkipKind.NO_DEFINITION: tr("Has no definition to tell its sense by"),
        SkipKind.NO_COMPANION: tr("No other good sentence of this sense"),
    }[skip.kind]


def details(card: Card) -> str:
    """Why a card is not ticked, its warnings, and what else tells whether to take it."""
    parts = []
    if card.state is State.DOUBTFUL:
        parts.append(tr("Added only if you tick it"))
    elif not card.ticked and card.state is not State.UNTICKED:
        parts.append(status(card))
    if first := card.suggestion:
        guessable = tr("{share:.0%} guessable", share=first.guessability)
        form = tr_terms(first.form)
        parts += [*first.warnings, form, guessable, rivals_text(first.rivals), first.source]
    return "  ·  ".join(filter(None, parts))


def own_line_text(line: str) -> str:
    return tr("In place of your line: {line}", line=line) if line else ""


def rivals_text(rivals: tuple[str, ...]) -> str:
    return tr("Also fits: {words}", words=", ".join(rivals)) if rivals else ""


def warnings_text(warnings: tuple[str, ...]) -> str:
    return tr("Check: {warnings}", warnings="; ".join(warnings)) if warnings else ""


def cards_text(drafts: Sequence[Draft], *, names_one: bool = False) -> str:
    """How many cards these are, or the word of a single one, and their sentences if any rotate."""
    cards = tr_n("{count} card", "{count} cards", len(drafts))
    if names_one and len(drafts) == 1:
        cards = tr("“{word}”", word=drafts[0].suggestion.word)
    if (total := sum(1 + len(draft.others) for draft in drafts)) == len(drafts):
        return cards
    return tr_n("{what} with {count} sentence", "{what} with {count} sentences", total, what=cards)


def summary(plan: Plan) -> str:
    if isinstance(plan, TextPlan):
        return _text_summary(plan)
    words, done = len(plan.words), f"{plan.searched:,}"
    if plan.left:
        start = tr_n("{done} of {count} word", "{done} of {count} words", words, done=done)
    else:
        start = tr_n("{count} word", "{count} words", words)
    return ", ".join([start, *_counts(plan)])


def _text_summary(plan: TextPlan) -> str:
    new = tr_n("{count} new word", "{count} new words", len(plan.words))
    counts = ", ".join([new, *_counts(plan)])
    if not plan.mined.total:
        return counts
    now, later = (f"{share:.1%}" for share in plan.coverage())
    if later == now:
        known = tr("You know {now} of this text.", now=now)
    else:
        known = tr(
            "You know {now} of this text, and {later} with the chosen words.", now=now, later=later
        )
    return f"{known} {counts}"


def _counts(plan: Plan) -> list[str]:
    """Labels for the cards that need a look. A mined word that has a sentence is only unticked."""
    check = doubtful = skipped = 0
    for card in plan.cards:
        if card.ticked:
            check += bool(card.suggestion and card.suggestion.concerns)
        elif card.is_left_out:
            if card.state is State.DOUBTFUL:
                doubtful += 1
            elif not (card.word.in_text and card.suggestion):
                skipped += 1
    labels = (
        (check, tr_n("{count} to check", "{count} to check", check)),
        (
            doubtful,
            tr_n("{count} doubtful and unticked", "{count} doubtful and unticked", doubtful),
        ),
        (skipped, tr_n("{count} skipped", "{count} skipped", skipped)),
    )
    return [label for count, label in labels if count]


def time_left(seconds_spent: float, words_done: int, words_left: int) -> str:
    if words_done < 5 or seconds_spent < 1:
        return ""
    seconds = seconds_spent / words_done * words_left
    if seconds > 90:
        return tr_n("about {count} minute left", "about {count} minutes left", round(seconds / 60))
    rounded = max(5, 5 * round(seconds / 5))
    return tr_n("about {count} second left", "about {count} seconds left", rounded)
