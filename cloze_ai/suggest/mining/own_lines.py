"""The lines in which the learner met a mined word. A line is its word's card if at all it can be.

So it is judged more mildly than a library's sentence: the learner knows its context, and a
subtitle is often a few words with no verb or full stop.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...corpus.damaged_text import has_debris
from ...language.tokens import lacks_capital
from ..gap import Gap, guess_gaps
from ..pipeline import suggestions_from
from ..problems import HARMLESS, Fault, Problem
from ..rules.fair_gaps import is_fair
from ..scoring.score import promise
from ..search import Search
from ..senses.definer import Definer
from ..sentences.gaps import gap_in
from ..sentences.sources import exclusions
from ..values import Suggestion
from ..words.passage import Passage
from .word_counts import Occurrence

_MOST_LINES = 3
_DOTS = re.compile(r" ?(?:\.{2,}|…+)")
_GOES_ON = tuple(",、，→⇒➡")
_OF_A_BROKEN_LINE = frozenset({Problem.FRAGMENT, Problem.DEBRIS})


@dataclass(frozen=True)
class OwnLine:
    suggestion: Suggestion
    is_allowed: bool
    """False if it gives the word away or holds a blocked word."""
    is_sound: bool
    """Whether it is allowed, unbroken and not too long. Only another line may be replaced."""


def has_one_sure_sense(suggestion: Suggestion) -> bool:
    """Whether the front shows one sense, and no warning casts doubt on that."""
    doubts = set(suggestion.problems) - HARMLESS - _OF_A_BROKEN_LINE
    return len(suggestion.sense_ids) == 1 and not doubts


def _is_cut_off(gap: Gap) -> bool:
    """Whether a line starts or ends in the middle of what is said, or is the word alone."""
    passage, last = gap.passage, gap.passage.words[-1]
    is_unstopped = last == len(passage.tokens) - 1
    return (
        set(passage.words).issubset(gap.places)
        or lacks_capital(passage.tokens[passage.first])
        or passage.text.endswith(_GOES_ON)
        or (is_unstopped and passage.folded[last] in passage.rules.never_last)
    )


def _as_spoken(gap: Gap) -> Gap:
    """The gap with only those faults of form that break an utterance. Dots are a pause in it."""
    text, rules = _DOTS.sub("", gap.passage.text), gap.passage.rules
    broken = {
        Fault.FRAGMENT: _is_cut_off(gap),
        Fault.DEBRIS: has_debris(text, spaced_signs=rules.spaced_signs),
    }
    faults = {**gap.faults, **broken}
    return replace(gap, faults={fault: float(n) for fault, n in faults.items() if n})


def _as_own_line(suggestion: Suggestion) -> Suggestion:
    """Without the warning of a hard gap, if the front has a definition to make up for it."""
    lifted = Problem.HARD_TO_GUESS if suggestion.definition else None
    concerns = tuple(concern for concern in suggestion.concerns if concern.problem is not lifted)
    return replace(suggestion, concerns=concerns, is_own_line=True)


def own_lines(
    occurrences: Sequence[Occurrence], title: str, search: Search, definer: Definer
) -> list[OwnLine]:
    """The word's best few lines, the best first. `title` is the text's."""
    if_any_length = replace(search.options, min_words=0, max_words=10**6, used=frozenset())
    is_barred = exclusions(replace(search, options=if_any_length))
    gaps, allowed, sound = dict[str, Gap](), set[str](), set[str]()
    for sentence, places in occurrences:
        text, passage = sentence.text, Passage(sentence, search.language)
        source, words = "" if sentence.origin.title else title, search.language.words(text)
        gap = gaps[text] = _as_spoken(gap_in(passage, places, search, source))
        if is_fair(passage, places, search.target) and not is_barred(text, words):
            allowed.add(text)
            is_long = len(words) > search.options.max_words
            if not (is_long or Fault.FRAGMENT in gap.faults or Fault.DEBRIS in gap.faults):
                sound.add(text)
    texts = sorted(gaps, key=lambda t: (t in sound, t in allowed, promise(gaps[t])), reverse=True)
    guessed = guess_gaps(search.resources.best_model, [gaps[t] for t in texts[:_MOST_LINES]])
    lines = [
        OwnLine(_as_own_line(one), one.sentence in allowed, one.sentence in sound)
        for one in suggestions_from(guessed, search, definer)
    ]
    return sorted(lines, key=lambda o: (not o.is_sound, not o.is_allowed, o.suggestion.is_doubtful))
