"""Gaps that make no card at all: in a name or a longer word, or given away by the sentence."""

import re
from collections.abc import Collection

from ...language.language import Language, compounds
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import is_unspaced, written_stem
from ..words.passage import Passage
from ..words.phrase_pattern import Phrase
from ..words.target import Places, Target

_JOINTS = re.compile(r"[-:']")
_GLUED_BEFORE, _GLUED_AFTER = re.compile(r"\w[.@]| -"), re.compile(r"[.@]\w|-[ ,]")
_VOWEL = re.compile("[aeiouy]", re.IGNORECASE)
_KATAKANA_RUN = re.compile("[ァ-ー][ ＝]?[ァ-ー]")
_SAFE_LENGTH = 5
"""A word this long is not inside another by chance."""


def in_name(passage: Passage, gap: int) -> bool:
    """Whether a token is part of a name, as "Röda" is in "Röda Korset"."""
    words, tokens, language = passage.folded, passage.tokens, passage.language
    usually_capital = language.vocabulary.usually_capital
    if passage.sentence.tags and passage.sentence.tags[gap].word_class == "name":
        return words[gap] not in usually_capital and not language.is_name(words[gap])
    if language.is_segmented:
        return False
    if gap in passage.names and words[gap] not in usually_capital:
        return True
    shouted = tokens[gap].isupper() and len(tokens[gap]) > 1
    if shouted and (passage.at(gap + 1).isdigit() or words[gap] not in usually_capital):
        return True
    for left in (gap - 1, gap):
        pair = " ".join(words[left : left + 2]) if left >= 0 else ""
        if pair in language.name_pairs and tokens[left][0].isupper():
            return True
    before, after = gap - 1, gap + 1
    if tokens[gap][0].isupper() and not language.capital_nouns:
        # At the start, "Röda Korset" is a name and "Kocken Anna" is not, but neither is missed.
        return after in passage.names or (before in passage.names and before != passage.first)
    # "Feministiskt initiativ", "Centrum för lättläst": a plain word with a capital opens a name.
    opened = before in passage.names and before != passage.first and not language.capital_nouns
    if opened and words[before] not in usually_capital and passage.classes[before] == "adjective":
        return True
    if language.capital_nouns or not passage.names.issuperset((before, after)):
        return False
    # Between two names a verb is free, and so is the title in "Sveriges kung Carl".
    is_genitive = words[before].endswith(tuple(language.rules.genitive_endings))
    return passage.classes[gap] in ("noun", "") and not is_genitive


def is_half_a_word(passage: Passage, gap: int) -> bool:
    """Whether a token is part of a longer word: "barn- och …", "Exempel.info", ハイヒール."""
    start, end = passage.spans[gap]
    before, after = passage.text[max(0, start - 2) : start], passage.text[end : end + 2]
    if before[-1:] == after[:1] == " " and not passage.language.is_segmented:
        return False
    if _KATAKANA_RUN.match((before + passage.text[start])[::-1]):
        return True
    if _KATAKANA_RUN.match(passage.text[end - 1] + after):
        return True
    return bool(_GLUED_BEFORE.fullmatch(before) or _GLUED_AFTER.fullmatch(after))


def is_fragment(passage: Passage, place: int) -> bool:
    """Whether a token is no word of its own, but an abbreviation or half of one: "Mr", ".com"."""
    token, rules = passage.tokens[place], passage.rules
    is_title = token.capitalize() in rules.abbreviations and not _VOWEL.search(token)
    has_stop = token in rules.abbreviations and passage.at(place + 1) == "."
    return is_title or has_stop or is_half_a_word(passage, place)


def _is_a_part(word: str, language: Language, shortest: int) -> bool:
    return len(word) >= shortest and any(
        paradigm.word_class in (*CONTENT_CLASSES, "") and (len(word) > 3 or paradigm.is_no_slip)
        for paradigm in language.lexicon.paradigms(word)
    )


def _has_stem(word: str, stem: str, language: Language) -> bool:
    if len(stem) >= _SAFE_LENGTH or stem in _JOINTS.split(word):
        return True
    # A short stem counts where the rest is a word too: "bilkö", but not "mobil" or "bild".
    firsts = {stem, *(stem + ending for ending in language.rules.stem_endings)}
    return any(
        (first in firsts and _is_a_part(last, language, 2))
        or (stem in (last, language.lemma(last)) and _is_a_part(first, language, 3))
        for first, last in compounds(word, language)
    )


def is_given_away(passage: Passage, gaps: Places, lemma: str, spellings: Collection[str]) -> bool:
    """Whether the word stands outside the gaps too, in any form or inside a compound."""
    others = [passage.folded[i] for i in passage.words if i not in gaps]
    if is_unspaced(lemma) and any(written_stem(lemma) in word for word in others):
        return True  # 猫 in 子猫, and the 食 of 食べる in 朝食
    stems = {lemma, passage.folded[gaps[0]]} if len(lemma) > 1 else set()
    if len(lemma) >= _SAFE_LENGTH:
        stems.update(map(lemma.removesuffix, passage.rules.stem_endings))  # skola, skolbarn
    return not set(others).isdisjoint(spellings) or any(
        _has_stem(word, stem, passage.language) for stem in stems for word in others if stem in word
    )


def is_fair(passage: Passage, places: Places, target: Target) -> bool:
    head = places[target.head_among(passage, places)]
    lemma, language = target.readings[0].lemma, passage.language
    is_surname = passage.capitals[head] and not (language.capital_nouns or language.is_name(lemma))
    is_proper = isinstance(target, Phrase) and bool(target.capitals)
    is_plain = language.capital_nouns or passage.tokens[head].islower()
    is_as_listed = is_proper or (target.is_unmistakable and is_plain)
    return not (
        # "Ove Bring", though "Bring" is mostly a name and "bringa" is not
        (not is_as_listed and (is_surname or in_name(passage, head)))
        or is_half_a_word(passage, head)
        or is_given_away(passage, (head, *places), lemma, target.slots[target.head])
    )
