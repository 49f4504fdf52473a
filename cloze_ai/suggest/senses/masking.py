"""Senses as they can stand on the front of a card: brief, easy, and without the answer."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...language.language import Language
from ...language.tokens import fold
from ..words.target import Target
from .copies import HiddenWord, hidden_word, letters_beyond
from .gloss_parts import ASIDE, clauses_of, gloss_parts, split_label, without_asides
from .wording import MASK, cut, hardness, is_hard, leans_on_mask, shortened

MOST_FRONT_CHARACTERS = 110
_MOST_GLOSSES, _MOST_SYNONYMS = 3, 2
_LIST, _TWO_CLAUSES, _CORE = 60, 80, 45
"""The most characters of a list of translations, of joined clauses, and of one sense of several."""
_LONGEST_CORE = 70
_LONG_ASIDE, _LONG_ASIDE_OF_SEVERAL = 32, 16
_NEAR_TWIN, _TERSE, _EASY = 2, 4, 0.7
"""The most letters that a near twin adds, words of a terse definition, nats of an easy word."""
_RESPELT = 0.75
"""A synonym that is so like the word is another spelling of it: "grey" and "gray"."""
_SAME_WORD = 0.91
_ONLY_QUALIFIES = re.compile(r"(?:of|in|on|for|with|as|e\.g\.|especially) |\S+$")
_REMARK = re.compile("(?:often |usually |sometimes |also )?used |often |usually ")
_KIND_OF_CLAUSE = re.compile(r"(?:an?|the|any|some(?:one|thing)) |(to )|()")


def _without_repeats(items: Sequence[str], shown: Sequence[str] = ()) -> list[str]:
    """The items but for those like an earlier or a shown one, as "neighbour" is like "neighbor"."""
    kept, seen = [], [min(glosses(item), default=item) for item in shown]
    for item in items:
        bare = min(glosses(item), default=item)
        if not get_close_matches(bare, seen, 1, _SAME_WORD):
            kept.append(item)
            seen.append(bare)
    return kept


def _translations(sense: Sense, word: HiddenWord, longest_aside: int) -> list[str]:
    """The translations that do not spell the word, each with any short note of its own."""

    def if_short(aside: re.Match[str]) -> str:
        return "" if len(aside[1]) > longest_aside or word.is_in(aside[1]) else aside[0]

    is_definition = word.is_defined_by(sense.gloss)
    items = () if is_definition else gloss_parts(sense.gloss).translations
    short = (ASIDE.sub(if_short, item).strip() for item in items)
    return _without_repeats([item for item in short if not word.is_in(item)])


def _description(sense: Sense, word: HiddenWord) -> str:
    """What a gloss says besides translations: also the "Greek letter" of "eta (Greek letter)"."""
    parts = gloss_parts(sense.gloss)
    asides = (aside[1] for item in parts.translations for aside in ASIDE.finditer(item))
    texts = [*parts.descriptions, *(x for x in asides if not _ONLY_QUALIFIES.match(x))]
    hidden = [word.masked(x) if word.is_in(x) else x for x in map(without_asides, texts)]
    hidden.sort(key=lambda text: MASK in text)
    return next((x for x in hidden if not (word.says_little(x) or word.is_in(x))), "")


def _definition(text: str, word: HiddenWord) -> str:
    """A definition's easiest wording, with the next clause if there is room for it."""
    first, *others = [word.masked(clause) for clause in clauses_of(text)] or [""]
    others = [clause for clause in others if not (MASK in clause or _REMARK.match(clause))]

    def kind(clause: str) -> int | None:
        return match.lastindex if (match := _KIND_OF_CLAUSE.match(clause)) else None

    if MASK in first or is_hard(first, word.lemma, word.language):
        wordings = (c for c in others if kind(c) == kind(first) and not _ONLY_QUALIFIES.match(c))
        easy = [c for c in wordings if not is_hard(c, word.lemma, word.language)]
        if easy and MASK in first:
            return easy[0]
        if easy and len(both := f"{easy[0]}, {first}") <= _TWO_CLAUSES:
            return both
    both = ", ".join([first, *others[:1]])
    return both if len(both) <= _TWO_CLAUSES else first


def _synonyms(words: Sequence[str], word: HiddenWord, *, only_easy: bool = True) -> list[str]:
    """The words that give nothing away, the easiest first."""
    safe = [w for w in words if MASK not in word.masked(w) and fold(w) not in word.lemma]
    safe = [w for w in safe if not get_close_matches(fold(w), [word.lemma], 1, _RESPELT)]
    ranked = sorted((hardness(w, word.lemma, word.language), i, w) for i, w in enumerate(safe))
    easy = [w for nats, _, w in ranked if not only_easy or (nats < _EASY and w.isalpha())]
    return easy[:_MOST_SYNONYMS]


def _own_text(sense: Sense, word: HiddenWord) -> tuple[str, str]:
    """The label and the definition of a sense, in the word's own language."""
    is_definition = not sense.definition and word.is_defined_by(sense.gloss)
    label, text = split_label(sense.gloss if is_definition else sense.definition)
    return "" if word.is_in(label) else label, _definition(text, word)


def _easier_word(sense: Sense, word: HiddenWord, definition: str) -> str:
    """A synonym, or else the word's kind, to go before a definition that is hard or masked."""
    if not (leans_on_mask(definition) or is_hard(definition, word.lemma, word.language)):
        return ""
    words = word.language.words(definition)
    synonyms, kinds = (
        _synonyms([w for w in group if w not in words], word)
        for group in (sense.synonyms, sense.broader)
    )
    if kinds and len(words) <= _TERSE:
        easiest = min([*synonyms, kinds[0]], key=lambda w: hardness(w, word.lemma, word.language))
        if easiest == kinds[0]:
            return f"a kind of {easiest}"
    return ", ".join(synonyms)


def _last_resort(sense: Sense, word: HiddenWord, definition: str) -> str:
    """A clue for a sense whose every wording holds the word itself."""
    if synonyms := _synonyms(sense.synonyms, word, only_easy=False):
        return "≈ " + ", ".join(synonyms)
    if kinds := _synonyms(sense.broader, word, only_easy=False):
        return f"a kind of {kinds[0]}"
    parts = gloss_parts(sense.gloss)
    twin = without_asides(min(parts.translations or parts.descriptions, key=len, default=""))
    beyond = letters_beyond(twin, word.lemma)
    if beyond > _NEAR_TWIN or not word.is_in(twin):
        hidden = definition or word.masked(twin)
        if any(map(str.isalnum, hidden)) and not word.is_in(hidden):
            return hidden
    if beyond > 0:
        return "almost the same word in your language"
    return "the same word in your language"


def _labelled(text: str, part: str) -> str:
    return f"last part: {text}" if part else text


def _one_sense(sense: Sense, word: HiddenWord) -> tuple[str, bool]:
    items = _translations(sense, word, _LONG_ASIDE)[:_MOST_GLOSSES]
    while len(items) > 1 and len(", ".join(items)) > _LIST:
        items.pop()
    label, definition = _own_text(sense, word)
    is_definition = not sense.definition and definition
    gloss = ", ".join(items) or ("" if is_definition else _description(sense, word))
    if gloss and not word.is_in(usage := gloss_parts(sense.gloss).label):
        gloss = usage + gloss
    if word.says_little(definition) or (gloss and glosses(definition) <= glosses(gloss)):
        if not gloss:
            return cut(_last_resort(sense, word, definition), MOST_FRONT_CHARACTERS), True
        return cut(gloss, MOST_FRONT_CHARACTERS), MASK in gloss.split()
    lead = cut(gloss, _LIST) if gloss else _easier_word(sense, word, definition)
    start = f"{lead} – " if lead else label
    is_weak = not lead and leans_on_mask(definition)
    return start + cut(definition, MOST_FRONT_CHARACTERS - len(start)), is_weak


def front_text(sense: Sense, target: Target, language: Language, part: str) -> tuple[str, bool]:
    """A sense as a card's front shows it, never empty and with no ";", and whether it says little.

    `part` is the last part of a compound, if the sense is that part's.
    """
    text, is_weak = _one_sense(sense, hidden_word(target, language, part))
    return _labelled(text.replace(";", ","), part), is_weak


def _in_brief(sense: Sense, word: HiddenWord) -> list[str]:
    """A sense's translations, or else its easy synonyms, or else the core of its definition."""
    if items := _translations(sense, word, _LONG_ASIDE_OF_SEVERAL):
        return items
    text = sense.definition or (sense.gloss if word.is_defined_by(sense.gloss) else "")
    clauses = [without_asides(word.masked(clause)) for clause in clauses_of(split_label(text)[1])]
    core = shortened(
        clauses[0] if clauses else _description(sense, word), _CORE, only_at_commas=True
    )
    easier, synonyms = _easier_word(sense, word, core), _synonyms(sense.synonyms, word)
    # One synonym alone may be taken in another sense, as "turkey" for a "bomb" that fails.
    if len(synonyms) > 1 and (easier or len(core) > _CORE):
        return [", ".join(synonyms)]
    if word.says_little(core):
        return synonyms or [_one_sense(sense, word)[0]]
    core = cut(shortened(core, _LONGEST_CORE), MOST_FRONT_CHARACTERS)
    return [f"{easier} – {core}" if easier else core]


def joined_front(senses: Sequence[Sense], target: Target, language: Language, part: str) -> str:
    """Several senses in brief, parted by "; ". It may be longer than `MOST_FRONT_CHARACTERS`."""
    if len(senses) == 1:
        return front_text(senses[0], target, language, part)[0]
    word, shown, texts = hidden_word(target, language, part), list[str](), []
    for position, sense in enumerate(senses):
        count = 2 if position == 0 or len(senses) == 2 else 1
        if items := _without_repeats(_in_brief(sense, word), shown)[:count]:
            shown += items
            texts.append(", ".join(items).replace(";", ",").removesuffix("。"))
    return _labelled("; ".join(texts), part)
