"""The kana or pinyin above a card's sentence."""

from ..dictionary.entry import Entry
from ..language.furigana import Ruby, furigana
from ..language.tokens import has_han
from .gap import Gap
from .search import Search
from .sounds import sound_of_gap
from .words.passage import Passage
from .words.sound_in_context import AFFIXES, Occurrence, Sureness
from .words.word_sounds import SoundBook, has_kana_readings

_MOST_READINGS = 2


def _readings(passage: Passage, place: int, book: SoundBook) -> list[str]:
    """The ways in which a token may be read. Numbers and counters may change each other's."""
    word, *after = passage.sentence.tags[place : place + 2]
    occurrence = Occurrence(passage, (place,), word.lemma, book)
    counts = word.word_class == "number" and any(
        t.word_class in ("number", "suffix") for t in after
    )
    if counts or occurrence.may_shift:
        return []
    if word.word_class in (*AFFIXES, "name") and not occurrence.proved:
        # The segmenter takes many a word for an affix: 今 as こん in 今テレビを見ている.
        may_be_free = any(parse.sound != occurrence.guess for parse in occurrence.parses[:1])
        return [] if may_be_free and not occurrence.is_counter else [occurrence.guess]
    if book.sounds(word.lemma)[0].is_guess:  # parts change their sound in a whole: 数日 is すうじつ
        return []
    sounds = list(occurrence.sounds()) or list(book.sounds(word.lemma))
    best = occurrence.likeliest(sounds)
    if len(sounds) == 1 or occurrence.sureness(best) is Sureness.SURE:
        return [book.in_form(best, word.form)]
    others = (sound for sound in sounds if not best.stands_for(sound))
    return list(dict.fromkeys(book.in_form(sound, word.form) for sound in (best, *others)))


def _kana_above(passage: Passage, place: int, book: SoundBook) -> tuple[Ruby, ...]:
    """A token's furigana: its reading, or the two that it may be, or else none."""
    each = [furigana(passage.tokens[place], sound) for sound in _readings(passage, place, book)]
    if len(each) > _MOST_READINGS:
        return ()
    return tuple(
        (column[0][0], column[0][1], "/".join(dict.fromkeys(sound for _, _, sound in column)))
        for column in zip(*filter(None, each), strict=True)
    )


def _laid_over(form: str, sound: str, *, is_kana: bool) -> tuple[Ruby, ...]:
    if is_kana:
        return furigana(form, sound)
    syllables = sound.split() if len(sound.split()) == len(form) else []
    return tuple((i, i + 1, one) for i, one in enumerate(syllables) if has_han(form[i]))


def sentence_furigana(gap: Gap, search: Search, entry: Entry | None) -> tuple[Ruby, ...]:
    """The kana or pinyin above a sentence's Han characters."""
    passage, is_kana = gap.passage, has_kana_readings(search.language)
    if not has_han(passage.text):
        return ()
    start, end = passage.gap_spans(gap.places)[0]
    sound = sound_of_gap(gap, search.target, entry)
    above = {start: _laid_over(passage.text[start:end], sound, is_kana=is_kana)}
    places = [i for i in passage.words if has_han(passage.tokens[i]) and i not in gap.places]
    book = SoundBook(search.resources)
    if is_kana:
        book.fetch([passage.sentence.tags[i].lemma for i in places])
    for i in places:
        span = passage.spans[i]
        if is_kana:
            above[span[0]] = _kana_above(passage, i, book)
        else:
            sound = passage.language.tokenizer.sound(passage.text, span)
            above[span[0]] = _laid_over(passage.tokens[i], sound, is_kana=False)
    return tuple((at + a, at + b, sound) for at in sorted(above) for a, b, sound in above[at])
