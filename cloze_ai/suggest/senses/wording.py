"""Saying a definition in few and easy words."""

import re
from collections.abc import Iterable

from ...language.language import Language
from .gloss_parts import without_asides

MASK = "~"
_EASY_FOR_ALL, _HARD_FOR_ALL = -10.0, -11.5
"""Logs of shares of text: in English, those of "jail" and of "mortgage"."""
_JOINTS = (
    re.compile(r" \(|, | (?=(?:especially|usually|typically|such as|often|but) )"),
    re.compile(r" (?=(?:that|which|who|when|where|while|as if|in order|so as|so that) )"),
    re.compile(r" (?=(?:and|or|with|without|by|for|in|from|at|on|during|through) )"),
)
"""Where a definition can stop and still be true, the best first."""
_ONE_OF_TWO = re.compile(rf"(?<!\S){MASK}\w* or (?=\w+$)|(?<=\w) or {MASK}\w*$")
_SENTENCE_START = re.compile(
    rf"(?:^(?:an?|the|to|your) |^){MASK}\w* (?:is|are|means) "
    rf"|^(?:if|when) some(?:one|thing) (?:or some(?:one|thing) )?is {MASK}, (?:it is|they are) "
)
"""Learners' dictionaries define in whole sentences: "A ~ is a small house"."""
_RELATING = re.compile(r"^(?:of or )?(?:relating|pertaining) to or (?:characteristic of|\w+ing) ")


def _excesses(text: str, lemma: str, language: Language) -> Iterable[float]:
    """For each word, how much rarer it is than what a learner of the lemma is likely to know."""
    log_share = language.frequencies.log_share
    known = min(max(log_share(lemma), _HARD_FOR_ALL), _EASY_FOR_ALL)
    words = (word for word in language.words(text) if word.isalpha())
    return (max(0.0, known - max(log_share(w), log_share(language.lemma(w)))) for w in words)


def hardness(text: str, lemma: str, language: Language) -> float:
    """How hard a text in the lemma's language is beside the lemma, in nats. 0 is easy."""
    return sum(_excesses(text, lemma, language))


def is_hard(text: str, lemma: str, language: Language) -> bool:
    """Whether some word of a text is several times rarer than the lemma."""
    return max(_excesses(text, lemma, language), default=0) > 1.5


def without_padding(definition: str) -> str:
    """A masked definition without the alternatives that add nothing: "worthy of [~ or] trust"."""
    definition = _RELATING.sub("relating to ", _SENTENCE_START.sub("", definition))
    return _ONE_OF_TWO.sub("", definition)


def leans_on_mask(definition: str) -> bool:
    """Whether the hidden word is part of the explanation, and not what the text sets out from."""
    if re.match("(?:if|when) ", definition) and ", " in definition:
        definition = definition.partition(", ")[2]
    return MASK in definition.replace(",", " ").split()


def _can_stop(text: str) -> bool:
    last = text.rpartition(" ")[2]
    is_open = last in ("a", "an", "the", "of", "to", "or", "and", "is", "are", "that", "as", "be")
    return text.count("(") == text.count(")") and not is_open and not last.endswith(("ed", ","))


def shortened(text: str, most: int, *, only_at_commas: bool = False) -> str:
    """A text without its asides, and then its end, if it is longer than `most` and has a joint."""
    if len(text) > most:
        text = without_asides(text) or text
    if len(text) <= most:
        return text
    for joint in _JOINTS[:1] if only_at_commas else _JOINTS:
        starts = (match.start() for match in joint.finditer(text, most // 2))
        if ends := [end for end in starts if end <= most and _can_stop(text[:end])]:
            return text[: ends[-1]]
    return text


def cut(text: str, most: int) -> str:
    """A text of at most so many characters."""
    if len(text := shortened(text, most)) <= most:
        return text
    return (text[:most].rpartition(" ")[0] or text[: most - 1]) + "…"
