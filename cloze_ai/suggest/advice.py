"""Why a search has no sentence, or no good one, and what to do about it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice

from ..language.codes import language_name
from .problems import Problem
from .rules.fair_gaps import is_fair
from .scoring.weights import POOR_GUESSABILITY
from .search import Search
from .sentences.hits import from_corpora, from_starter, objections
from .values import Suggestion
from .words.passage import Passage

NOWHERE = "No sentence holds"
_LITTLE_TEXT = 2000


def _left_out(search: Search) -> Counter[str]:
    """The sentences that hold the word, by the reason why none was offered."""
    target, limit, objection = search.target, search.effort.hits, objections(search)
    hits = chain(from_corpora(search, target.slots, limit), islice(from_starter(search), limit))
    reasons: Counter[str] = Counter()
    for hit in {hit.text: hit for hit in hits}.values():
        passage = Passage(hit.sentence(), search.language)
        if places := target.find(passage):
            unfair = "" if is_fair(passage, places, target) else "in a name or given away"
            reasons[objection(hit) or unfair or "another word of this spelling"] += 1
    return reasons


def _about_sentences(search: Search, found: list[Suggestion], typed: str) -> str:
    lemma = search.target.lemma
    if found:
        if search.meaning and all(Problem.OTHER_MEANING in one.problems for one in found):
            return f"No sentence surely has “{lemma}” as “{search.meaning}”."
        if max(suggestion.guessability for suggestion in found) >= POOR_GUESSABILITY:
            return ""
        return f"No sentence leads well to “{lemma}”. Import more text, or write your own."
    if reasons := ", ".join(f"{n} {reason}" for reason, n in _left_out(search).most_common()):
        return f"No sentence with “{lemma}” is left: {reasons}. Import more text."
    return f"{NOWHERE} “{typed}”. Check the spelling and language, or import more text."


def _about_little_text(search: Search) -> str:
    count = sum(item.count for item in search.resources.corpora)
    if not search.language.is_counted or count >= _LITTLE_TEXT or search.options.corpus:
        return ""
    name, some = language_name(search.language.code), f"{count:,} sentence{'s' * (count != 1)}"
    return f"Too little {name} text to rank well: {some}. Import more."


def did_you_mean(words: Sequence[str]) -> str:
    return f"Did you mean {' or '.join(f'“{word}”' for word in words)}?" * bool(words)


def advice(search: Search, found: list[Suggestion], typed: str, others: Sequence[str]) -> str:
    """`others` are the words that may have been meant."""
    parts = (
        _about_sentences(search, found, typed),
        did_you_mean(others) * (not found),
        _about_little_text(search) * bool(found),
        *search.resources.problems,
    )
    return " ".join(filter(None, parts))
