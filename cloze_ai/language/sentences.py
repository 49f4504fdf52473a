"""Sentence boundaries."""

import re
from collections.abc import Iterable
from functools import cache

from .rules import Rules
from .tokens import CLOSERS, LOWER, UPPER, is_unspaced, lacks_capital, stops_of

# A stop inside quotation marks ends the sentence only with them, and not where it goes on with と.
_UNSPACED_SENTENCE = re.compile(
    r"""(?: 「[^「」]{0,200}?(?:[^。！？「」]」|[。！？]」(?=と|って|、)) | [^。！？!?] )+
    [。！？!?]* [」』”’）]*""",
    re.VERBOSE,
)
_LOOK_BACK = 16
# z. B.  u. a.  т. е.  p. ej.  z. Zt.  Those for "and so on" and an era can end a sentence.
_SPACED_ABBREVIATION = re.compile(
    r"(?<![^ (\"“”„«])(?!т\. [дп]\.|н\. э\.)"
    rf"[{LOWER}]\.(?: [{LOWER}]{{1,3}}\.| [{UPPER}][b-df-hj-np-tv-xz]{{,2}}\.)+"
)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words))) or "(?!)"


@cache
def _boundary(stops: str) -> re.Pattern[str]:
    # French puts a space inside its quotation marks.
    return re.compile(
        rf"""[{stops}…](?:[{CLOSERS}]| »(?= ))* (?=(?:[-–—] ?)?(?:["“”„«»'‘(¿¡「]|« )*(\w))"""
    )


@cache
def _false_stops(rules: Rules) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for the stops that end no sentence, and for those that end none before a number."""
    never = rf"""(?: ^ | [ ("“” ] ) (?:
        [{UPPER}]                                      # an initial
        | (?:[^\W\d_]{{1,3}}\.)+[^\W\d_]{{1,3}}        # t.ex.  U.S.
        | {_any_of(rules.abbreviations)}
        | (?i:{_any_of(rules.ordinal_words)})\ \d\d?   # am 3. Oktober
    ) \. $"""
    before_number = rf"\b(?:{_any_of(rules.abbreviations_before_numbers)})\.$|^\d+\.$"
    return re.compile(never, re.VERBOSE), re.compile(before_number)


def _in_spaced_abbreviation(paragraph: str, end: int) -> bool:
    if paragraph[end - 3 : end - 1].isalpha() and end > 5 and ". " not in paragraph[end - 6 : end]:
        return False  # a short cut for most stops
    near = _SPACED_ABBREVIATION.finditer(paragraph, max(0, end - _LOOK_BACK), end + _LOOK_BACK)
    return any(match.start() < end <= match.end() for match in near)


def split_sentences(paragraph: str, rules: Rules) -> list[str]:
    """The sentences of a normalised paragraph."""
    if rules.is_unspaced and is_unspaced(paragraph):
        return [text for part in _UNSPACED_SENTENCE.findall(paragraph) if (text := part.strip())]
    never, before_number = _false_stops(rules)
    sentences, start = [], 0
    for match in _boundary(stops_of(paragraph)).finditer(paragraph):
        end, opener = match.end() - 1, match[1]
        before = paragraph[max(start, end - _LOOK_BACK) : end]
        is_false = never.search(before) or (opener.isdigit() and before_number.search(before))
        if not (is_false or lacks_capital(opener) or _in_spaced_abbreviation(paragraph, end)):
            sentences.append(paragraph[start:end])
            start = end + 1
    if start < len(paragraph):
        sentences.append(paragraph[start:])
    return sentences
