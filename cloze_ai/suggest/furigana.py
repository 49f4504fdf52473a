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


def _kana_above(passage: Passage, place: int, book: SoundBook) -> tuple[Ruby, ...]:
    """A token's furigana. It stays bare, or gets two readings, where a guess is often wrong."""
    tags = passage.sentence.tags
    form, lemma, word_class = tags[place].form, tags[place].lemma, tags[place].word_class
    occurrence = Occurrence(passage, (place,), lemma, book)
    guess = occurrence.guess
    counter = next(iter(tags[place + 1 :]), None) if word_class == "number" else None
    if book.sounds(lemma)[0].is_doubtful or (
        counter and counter.word_class in ("number", "suffix")
    ):
        return ()
    if occurrence.may_shift:
        return ()
    if word_class in (*AFFIXES, "name"):
        return furigana(form, guess)
    sounds = list(occurrence.sounds()) or book.sounds(lemma)
    best = occurrence.likeliest(sounds)
    how_sure = occurrence.sureness(best) if len(sounds) > 1 else Sureness.SURE
    if how_sure is Sureness.SURE:
        return furigana(form, book.in_form(best, form))
    likely = [best, *(sound for sound in sounds if sound.is_toss_up)]
    each = dict.fromkeys(furigana(form, book.in_form(sound, form)) for sound in likely)
    rubies = []
    for column in zip(*filter(None, each), strict=True):
        start, end, _ = column[0]
        rubies.append((start, end, "/".join(dict.fromkeys(sound for _, _, sound in column))))
    return tuple(rubies)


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
