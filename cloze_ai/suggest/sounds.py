"""How a card is read: whether its gap has the word's reading, and its pronunciation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..dictionary.entry import Entry
from ..language.tokens import has_han
from .gap import Gap
from .search import Search
from .words.sound_in_context import Occurrence, Sureness
from .words.target import Target
from .words.word_sounds import SoundBook, form_sound

_ENOUGH = 5
"""With so many sentences in the word's own spelling, none in another is offered."""


def _spelling_in(gap: Gap, target: Target) -> str:
    lemma = gap.passage.sentence.tags[gap.places[0]].lemma
    return lemma if lemma in target.spellings else target.lemma


def _sureness(gap: Gap, search: Search) -> Sureness:
    """How sure it is that the gap is read as the target is."""
    book, lemma = SoundBook(search.resources), _spelling_in(gap, search.target)
    own = book.sound(lemma, search.target.sound)
    own = replace(own, meaning=search.meaning) if search.meaning else own
    return Occurrence(gap.passage, gap.places, lemma, book).sureness(own)


def _follows_kanji(gap: Gap) -> bool:
    """Kana after a kanji may be the end of its word: 偉ぶる has no ぶつ."""
    return has_han(gap.passage.text[: gap.passage.spans[gap.places[0]][0]][-1:])


def may_sound_otherwise(gap: Gap, search: Search) -> bool:
    return bool(search.target.sound) and _sureness(gap, search) is not Sureness.SURE


def of_its_sound(gaps: Iterable[Gap], search: Search) -> Iterator[Gap]:
    """The gaps that surely have the target's reading; only if there is none, those that may."""
    target = search.target
    if not target.sound:
        yield from gaps
        return
    count, respelt, unsure = 0, [], []
    for gap in gaps:
        is_respelt = _spelling_in(gap, target) != target.lemma
        if is_respelt and (count >= _ENOUGH or _follows_kanji(gap)):
            continue
        how_sure = _sureness(gap, search)
        if how_sure is Sureness.UNSURE:
            unsure.append(gap)
        elif how_sure is Sureness.SURE and is_respelt:
            respelt.append(gap)
        elif how_sure is Sureness.SURE:
            count += 1
            yield gap
    if count < _ENOUGH:
        yield from respelt if count or respelt else unsure


def sound_of_gap(gap: Gap, target: Target, entry: Entry | None) -> str:
    """The gap as the card's word is read, which need not be the segmenter's guess."""
    passage, span = gap.passage, gap.passage.gap_spans(gap.places)[0]
    form, tokenizer = passage.text[slice(*span)], passage.language.tokenizer
    if target.sound:
        return form_sound(_spelling_in(gap, target), target.sound, form, tokenizer)
    listed = entry.pronunciation if entry and len(target.slots) == 1 else ""
    return listed if len(listed.split()) == len(form) else tokenizer.sound(passage.text, span)


def pronunciation(gap: Gap, target: Target, entry: Entry | None) -> str:
    """The word's sound and any pitch accent, and its form's: "たべる [2] · 食べた たべた"."""
    passage, listed = gap.passage, entry.pronunciation if entry else ""
    form = passage.text[slice(*passage.gap_spans(gap.places)[0])]
    if not target.sound:
        return listed or (sound_of_gap(gap, target, entry) if has_han(form) else "")
    accents = "".join(f"[{mora}]" for mora in target.pitch)
    of_word = f"{target.sound} {accents}".strip() if accents or has_han(target.lemma) else ""
    of_form = sound_of_gap(gap, target, entry) if form != target.lemma and has_han(form) else ""
    return " · ".join(filter(None, (of_word, of_form and f"{form} {of_form}")))
