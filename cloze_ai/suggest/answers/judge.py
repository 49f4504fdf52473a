"""Judging any answer, with the library's help."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...corpus.sentence import Sentence
from ...dictionary.entry import Entry
from ...language.lexicon import Paradigm
from ...language.tokens import has_han, normalize
from ..search import Search
from ..senses.entries import target_entries
from ..values import Options
from ..words.look_up import look_up
from ..words.passage import Passage
from ..words.query import Query
from ..words.resolving import resolve
from .gap_word import GapWord
from .meaning import SYNONYM
from .verdicts import Judgement, Verdict, answer_key, is_slip

# Set on `python -m benchmarks.typed --dev`.
_MODEL_WEIGHT, _NEUTRAL_LIKENESS = 2, 0.7
"""The sentence model adds to a word's nearness what its likeness has above the neutral one."""
_COMMON, _MISFIT = -9, -3.5
"""A gap model knows a word with this log-share of text well enough to refuse it at these odds."""
_NEARLY = 0.8
"""The share of its letters that a long word keeps through two slips."""
_LONGEST = 200
_SIGNS = str.maketrans(dict.fromkeys(",;:/|=.<>[](){}", " "))

_Word = tuple[Paradigm, list[Entry]]


def judge(word: GapWord, typed: str) -> Judgement:
    typed = normalize(typed[:_LONGEST].translate(_SIGNS))
    key, right = answer_key(typed), {answer_key(word.wanted), answer_key(word.kana)} - {""}
    if key in right:
        return Judgement(Verdict.RIGHT)
    query = Query.parse(typed, word.language)
    if not (key and query.is_searchable):
        return Judgement(Verdict.WRONG)
    if judgement := _as_own_form(word, query):
        is_respelt = key.casefold() == answer_key(word.wanted).casefold()  # "weiss" for "weiß"
        return Judgement(Verdict.TYPO) if is_respelt else judgement
    if judgement := _as_other_word(word, query):
        return judgement
    # A library that lacks the answer itself cannot tell that a spelling is no word.
    is_near = any(_is_near(key, one) for one in right)
    is_typo = is_near and _real_words(word, Query.parse(word.wanted, word.language))
    return Judgement(Verdict.TYPO if is_typo else Verdict.WRONG)


def _is_near(key: str, wanted: str) -> bool:
    if has_han(key + wanted):  # another character is another word
        return False
    return is_slip(key, wanted) or SequenceMatcher(None, key, wanted).ratio() > _NEARLY


def _as_own_form(word: GapWord, query: Query) -> Judgement | None:
    """The verdict on another form or spelling of the card's own word."""
    target, text, as_looked_up = word.target, query.text, word.language.rules.look_alikes.folded
    if as_looked_up(query.field) == as_looked_up(word.wanted):
        return Judgement(Verdict.RIGHT)
    for spelling in sorted(target.slots[0]) if target.sound and len(target.slots) == 1 else ():
        sound = answer_key(word.sound_of(spelling))
        if answer_key(text) in (answer_key(spelling), sound):
            if sound == answer_key(word.kana or word.wanted):
                return Judgement(Verdict.RIGHT)
            return Judgement(Verdict.FORM, word.name_of([spelling]))
    is_form = text == target.lemma or (len(target.slots) == 1 and text in target.slots[0])
    if target.is_separable and len(query.words) == len(target.parts):
        is_form |= all(part in slot for part, slot in zip(query.words, target.parts, strict=True))
    passage = Passage(Sentence(text), word.language)
    if is_form or list(target.find(passage)) == passage.words:
        return Judgement(Verdict.FORM, word.name_of([text, *query.words]))
    return None


def _real_words(word: GapWord, query: Query) -> list[_Word]:
    """The words or the phrase that a text may be, each with its entries. None for a misspelling."""
    resources, language = word.resources, word.language
    if len(query.words) > 1 or language.is_segmented:
        target = resolve(query, resources)[0]
        listed = target_entries(Search.of(resources, target, Options()))
        entries = [entry for one in listed for entry in one.entries]
        parts = [query.text] if language.is_segmented else query.words
        is_split = "".join(query.words) == answer_key(word.wanted)  # "sjuk hus" for "sjukhus"
        is_real = bool(entries) or (all(map(language.is_listed, parts)) and not is_split)
        return [(replace(target.readings[0], lemma=target.lemma), entries)] if is_real else []
    found = look_up(query.text, resources)
    if found.entries or language.is_listed(query.text) or language.guessed_paradigms(query.text):
        return [(paradigm, found.entries_of(paradigm)) for paradigm in found.paradigms]
    return []


def _is_misfit(word: GapWord, typed: Sequence[str]) -> bool:
    """Whether a word cannot stand in the gap, whatever it means: "Jag kan inte vad han heter"."""
    first, *rest = typed
    if len(word.gap.places) > 1:
        return not rest and first in (word.passage.folded[place] for place in word.gap.places)
    is_common = word.language.frequencies.log_share(first) > _COMMON
    return is_common and not rest and word.odds_of(first) < _MISFIT


def _as_other_word(word: GapWord, query: Query) -> Judgement | None:
    if not (real := _real_words(word, query)):
        return None
    alike = [one for one in real if one[0].word_class in ("", word.paradigm.word_class)] or real
    paradigm, entries = max(alike, key=lambda one: (word.meaning.nearness(one[1]), bool(one[1])))
    lemma = word.language.written(paradigm.lemma, paradigm.word_class)
    nearness = word.meaning.nearness(entries)
    if (
        not word.meaning.told_apart(entries)
        and (likeness := word.likeness(query.field)) is not None
    ):
        nearness += _MODEL_WEIGHT * (likeness - _NEUTRAL_LIKENESS)
    inflected = word.inflected(paradigm)
    is_bare = query.words == (paradigm.lemma,) and inflected != paradigm.lemma
    if nearness < SYNONYM or _is_misfit(word, (inflected,) if is_bare else query.words):
        return Judgement(Verdict.WRONG, word.meaning.in_brief(entries), lemma)
    fitting = word.language.written(inflected, paradigm.word_class)
    return Judgement(Verdict.SYNONYM, fitting if is_bare else "", lemma)
