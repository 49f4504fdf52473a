"""Giving a Japanese target its reading and its other spellings. Other targets stay as they are."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import islice

from ...corpus.search import CorpusFile
from ...dictionary.entry import Sense
from ...language.furigana import differ_only_in_kana, is_kana, with_ending_of
from ...language.readings import Reading
from ...language.tokens import as_hiragana, has_han
from ..resources import Resources
from ..senses.gloss_overlap import meaning_overlap
from .other_spellings import other_spellings
from .passage import Passage
from .query import Query
from .sound_in_context import Occurrence, Sureness
from .target import Places, Target, spellings
from .word_sounds import SoundBook, WordSound, has_kana_readings

_SAMPLE = 100


def _with_spellings(target: Target, sound: str, resources: Resources) -> Target:
    if len(target.slots) > 1:
        return target
    first, paradigms = target.readings[0], resources.language.paradigms
    others = other_spellings(target.lemma, sound, first.word_class, resources)
    if target.is_heteronym:  # 空く is listed as a spelling of 開く, but has senses of its own
        others = [w for w in others if not has_han(w) or differ_only_in_kana(w, target.lemma)]
    for other in others:
        for paradigm in paradigms(other):
            if paradigm.key[:2] == (other, first.word_class):
                first = first.with_forms(paradigm.forms)
    slots, readings = (target.slots[0] | spellings([first]),), (first, *target.readings[1:])
    return replace(target, slots=slots, readings=readings, spellings=tuple(others))


def _read_as(target: Target, sound: str, book: SoundBook) -> Target:
    """The target in a reading. A word in kana is its own."""
    is_heteronym = any(other.kana != sound for other in book.sounds(target.lemma))
    pitch = book.resources.pitch(target.lemma, sound)
    target = replace(target, sound=sound, pitch=pitch, is_heteronym=is_heteronym)
    return _with_spellings(target, sound, book.resources)


def _has_meaning(sound: WordSound, meaning: str) -> float:
    overlaps = (meaning_overlap(meaning, Sense(gloss=gloss)) for gloss in sound.senses)
    return max((overlap / rank for rank, overlap in enumerate(overlaps, 1)), default=0)


def _best_attested(sounds: list[WordSound], target: Target, book: SoundBook) -> WordSound:
    """The reading that a sample of the library's sentences most often surely has."""
    sounds = [sounds[0], *(other for other in sounds[1:] if not sounds[0].stands_for(other))]
    if len(sounds) == 1:
        return sounds[0]
    proofs = Counter[WordSound]()
    for item in book.resources.corpora:
        with closing(CorpusFile(item.path, book.language.spans).find(target.slots)) as rows:
            for _, sentence in islice(rows, _SAMPLE):
                passage = Passage(sentence(), book.language)
                if places := target.find(passage):
                    occurrence = Occurrence(passage, places, target.lemma, book)
                    proofs.update(s for s in sounds if occurrence.sureness(s) is Sureness.SURE)
    return max(sounds, key=proofs.__getitem__)


def as_asked(
    query: Query, target: Target, choices: tuple[Reading, ...], resources: Resources
) -> tuple[Target, tuple[Reading, ...]]:
    """The target in the asked reading, else in that of the asked meaning, else in its commonest.

    Its other usual readings join the choices.
    """
    lemma = target.lemma
    if not (has_kana_readings(resources.language) and (has_han(lemma) or is_kana(lemma))):
        return target, choices
    book = SoundBook(resources)
    if not has_han(lemma):
        return _read_as(target, as_hiragana(lemma), book), choices
    usual = [sound for sound in book.sounds(lemma) if sound.is_usual]
    if asked := query.asked.sound:
        # The brackets may be those of a form: 行[おこな]った.
        listed = {sound.kana for sound in book.sounds(lemma)}
        if asked not in listed and asked.removesuffix("な") in listed:  # 静かな
            asked = asked[:-1]
        own = book.sound(lemma, with_ending_of(query.text, asked, lemma) or asked)
    else:
        best = max(_has_meaning(sound, query.meaning) for sound in usual)
        own = _best_attested(
            [s for s in usual if _has_meaning(s, query.meaning) == best], target, book
        )
    target = _read_as(target, own.kana, book)
    others = [sound for sound in usual if not own.stands_for(sound)]
    if not others:
        return target, choices
    first, *rest = choices
    by_sound = (
        replace(first, sound=one.kana, label=first.label.replace(lemma, f"{lemma} {one.kana}", 1))
        for one in (own, *others)
    )
    return target, (*by_sound, *rest)


def as_read_in(target: Target, passage: Passage, places: Places, resources: Resources) -> Target:
    """The target in the reading that it has in a sentence of the learner's."""
    if target.sound or not has_kana_readings(resources.language):
        return target
    book = SoundBook(resources)
    if not has_han(target.lemma):
        return _read_as(target, as_hiragana(target.lemma), book)
    occurrence = Occurrence(passage, places, target.lemma, book)
    sounds = [sound for sound in occurrence.sounds() if sound.lemma == target.lemma]
    return _read_as(target, occurrence.likeliest(sounds or book.sounds(target.lemma)).kana, book)
