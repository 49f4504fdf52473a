"""Short glosses of a sentence's hard words, for the back of its card."""

import re
from collections.abc import Sequence

from ..dictionary.entry import Entry
from ..dictionary.glosses import unusual_labels
from ..dictionary.tidy import gloss_items
from ..language.readings import Reading
from ..language.tokens import fold, folded_words, has_han, is_unspaced
from .gap import Gap
from .search import Search
from .sentences.level import Level
from .words.passage import Passage

_LEAST_HARDNESS = 0.15
_MOST_WORDS, _MOST_SENSES, _MOST_CHARACTERS = 4, 3, 80
_SURE_READING = 0.8
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_LABEL = re.compile(r"\(([^()]*)\)")


def _reading_at(passage: Passage, place: int) -> Reading | None:
    """Which word a token is, or None where the sentence does not settle that."""
    word = passage.folded[place]
    if is_unspaced(word) and not has_han(word):  # kana may be any of several words, or part of one
        return None
    analyses = passage.analyses(place, passage.language.paradigms(word), {})
    if passage.sentence.tags or not analyses:
        return Reading(passage.lemmas[place], passage.classes[place])
    best = analyses[0].paradigm
    if best.is_no_slip and sum(a.share for a in analyses if a.paradigm == best) >= _SURE_READING:
        return Reading(*best.key)
    share = sum(a.share for a in analyses if a.paradigm.lemma == best.lemma)
    return Reading(best.lemma) if share >= _SURE_READING else None


def _meanings(entries: Sequence[Entry]) -> list[list[str]]:
    """For each usual sense, its translations or else its definition, with no asides."""
    meanings = []
    for sense in (sense for entry in entries for sense in entry.senses):
        label = _LABEL.match(sense.text)
        if label and not unusual_labels().isdisjoint(folded_words(label[1])):
            continue
        text = _ASIDE.sub("", sense.text).partition(";")[0].strip(" .")
        if text:
            meanings.append(gloss_items(text) if sense.gloss else [text])
    return meanings


def brief_gloss(entries: Sequence[Entry]) -> str:
    """A word's first senses in a few words. Empty if too many would be left out."""
    meanings = _meanings(entries)
    if len(meanings) == 1:  # it may be a bare list of all the word's senses
        items, sign = meanings[0], ", "
    else:
        items, sign = list(dict.fromkeys(meaning[0] for meaning in meanings if meaning)), "; "
    shown = items[:_MOST_SENSES]
    while len(sign.join(shown)) > _MOST_CHARACTERS:
        shown.pop()
    if shown != items and (len(shown) < 2 or 2 * len(shown) < len(items)):
        return ""
    return sign.join(shown if shown == items else [*shown, "…"])


def hard_words(gap: Gap, search: Search) -> tuple[tuple[str, str], ...]:
    """The dictionary form and a gloss of the hardest other words, in the sentence's order."""
    passage, language = gap.passage, search.language
    hardness = Level(language, search.target, search.known).hard_words(passage, gap.places)
    hardest = sorted(hardness, key=hardness.__getitem__, reverse=True)
    readings = {
        place: reading
        for place in hardest
        if hardness[place] >= _LEAST_HARDNESS and (reading := _reading_at(passage, place))
    }
    if not readings:
        return ()
    dictionaries = search.resources.entries({reading.lemma for reading in readings.values()})
    glossed = {}
    for place, reading in readings.items():
        for entries in dictionaries:
            own = [entry for entry in entries if fold(entry.word) == reading.lemma]
            if fitting := [e for e in own if reading.allows(e.word_class, e.gender)]:
                if (gloss := brief_gloss(fitting)) and fold(gloss) != reading.lemma:
                    glossed[place] = language.written(reading.lemma, reading.word_class), gloss
                break
    places = sorted(list(glossed)[:_MOST_WORDS])
    return tuple(dict(glossed[place] for place in places).items())
