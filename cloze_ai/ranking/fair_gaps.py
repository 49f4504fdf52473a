"""Gaps that make no card at all: in a name or a longer word, or given away by the sentence."""

import re
from collections.abc import Collection

from ..language.tags import CONTENT_CLASSES
from ..models.pack import Pack
from .passage import Passage

_JOINTS = re.compile(r"[-:']")
_GLUED_BEFORE, _GLUED_AFTER = re.compile(r"\w[.@]| -"), re.compile(r"[.@]\w|-[ ,]")
_LINKS = ("a", "e", "en", "er", "es", "n")
"""Between the parts of a compound, as in "barnavård" and "Hundefutter"."""
_SAFE_LENGTH = 5
"""A word this long is not inside another by chance."""


def in_name(passage: Passage, pack: Pack, gap: int) -> bool:
    words, tokens = passage.folded, passage.tokens
    usually_capital = pack.vocabulary.usually_capital
    if passage.sentence.tags and passage.sentence.tags[gap].word_class == "name":
        return words[gap] not in usually_capital
    if gap in passage.names and words[gap] not in usually_capital:
        return True
    numbered = "".join(words[gap + 1 : gap + 2]).isdigit()
    shouted = tokens[gap].isupper() and len(tokens[gap]) > 1
    if shouted and (numbered or words[gap] not in usually_capital):
        return True
    for left in (gap - 1, gap):
        pair = " ".join(words[left : left + 2]) if left >= 0 else ""
        if pair in pack.name_pairs and tokens[left][0].isupper():
            return True
    before, after = gap - 1, gap + 1
    if tokens[gap][0].isupper() and not pack.capital_nouns:
        # At the start, "Röda Korset" is a name and "Kocken Anna" is not, but neither is missed.
        return after in passage.names or (before in passage.names and before != passage.first)
    # "Feministiskt initiativ", "Centrum för lättläst": a plain word with a capital opens a name.
    opened = before in passage.names and before != passage.first and not pack.capital_nouns
    if opened and words[before] not in usually_capital and passage.classes[before] == "adjective":
        return True
    if pack.capital_nouns or not passage.names.issuperset((before, after)):
        return False
    # Between two names a verb is free, and so is the title in "Sveriges kung Carl".
    return passage.classes[gap] in ("noun", "") and not words[before].endswith("s")


def is_half_a_word(passage: Passage, gap: int) -> bool:
    """As in "barn- och ungdomsvård" and "Exempel.info"."""
    start, end = passage.spans[gap]
    before, after = passage.text[max(0, start - 2) : start], passage.text[end : end + 2]
    return bool(_GLUED_BEFORE.fullmatch(before) or _GLUED_AFTER.fullmatch(after))


def _holds(word: str, stem: str, pack: Pack) -> bool:
    if len(stem) >= _SAFE_LENGTH or stem in _JOINTS.split(word):
        return True
    # A short one counts where the rest is a word too: "bilkö", but not "mobil" or "bild".
    before, _, after = word.partition(stem)
    ends = pack.lemma(word).endswith(stem) or not after
    rest = [before, before.removesuffix("s")] if before else [after, after.removeprefix("s")]
    if not before and len(after) >= _SAFE_LENGTH:
        rest += map(after.removeprefix, _LINKS)
    return (ends or not before) and any(
        len(part) > 1 + bool(before)
        and paradigm.word_class in (*CONTENT_CLASSES, "")
        and (len(part) > 3 or paradigm.count > 2)
        for part in rest
        for paradigm in pack.lexicon.paradigms(part)
    )


def gives_away(
    passage: Passage, pack: Pack, gaps: tuple[int, ...], lemma: str, spellings: Collection[str]
) -> bool:
    """Whether the word stands outside the gaps too, in any form or inside a compound."""
    stems = {lemma, passage.folded[gaps[0]]} if len(lemma) > 1 else set()
    if len(lemma) > _SAFE_LENGTH - 1 and lemma[-1] in "ae":
        stems.add(lemma[:-1])  # skola, skolbarn
    others = [passage.folded[i] for i in passage.words if i not in gaps]
    return not set(others).isdisjoint(spellings) or any(
        _holds(word, stem, pack) for stem in stems for word in others if stem in word
    )
