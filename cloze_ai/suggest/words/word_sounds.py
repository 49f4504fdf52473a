"""The ways in which a Japanese spelling is read, by the dictionaries and the segmenter."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from ...dictionary.entry import Entry
from ...dictionary.glosses import glosses
from ...language.furigana import is_kana, with_ending_of
from ...language.heteronyms import heteronyms
from ...language.language import Language
from ...language.tokenizers import Tokenizer
from ...language.tokens import as_hiragana, has_han
from ..resources import Resources

_TOSS_UP, _CLOSE_NOUN, _FAR_KANJI, _FAR_SYNONYM, _CLOSE_VERB = 700, 2000, 3000, 4000, 5000
"""In the segmenter's costs: how far behind its favourite a reading is still one to reckon with.

It learnt from newspapers, and is surest where it is most often wrong: of verbs such as 開く.
"""
_SLURRED = re.compile("^[ゆよ](?=[いうくけ])|っぽ")
_GLOSS_BREAK = re.compile(r"[,;] (?![^(]*\))")
_NUMERALS = tuple("一二三四五六七八九十百千万何")


@dataclass(frozen=True)
class WordSound:
    """One reading of a spelling."""

    lemma: str
    kana: str
    senses: tuple[str, ...] = ()
    """The glosses of each sense, where a dictionary or our table tells which are this reading's."""
    labels: tuple[str, ...] = ()
    """Those of its first entry."""
    is_first: bool = False
    """Whether this is the spelling's likeliest reading."""
    is_usual: bool = False
    """Whether a reader who meets the spelling has to reckon with this reading."""
    is_rare: bool = False
    """Whether a dictionary calls other readings common, and not this one."""
    is_guess: bool = False
    """Whether the reading is only put together from those of the word's parts."""
    cost: int = _CLOSE_VERB
    """How far it is behind the segmenter's favourite."""
    meaning: str = ""
    """The learner's own translation."""

    def stands_for(self, other: "WordSound") -> bool:
        """Whether this is right wherever the other is: いく for ゆく, or わたし for わたくし."""
        one, two = (_SLURRED.sub(_unslurred, sound.kana) for sound in (self, other))
        means_the_same = bool(self.senses) and self.senses[:1] == other.senses[:1]
        is_told_apart = any(reading.kana == other.kana for reading in heteronyms(other.lemma))
        is_variant = means_the_same and self.is_first and not (other.is_toss_up or is_told_apart)
        return one == two or is_variant

    def is_intransitive_twin_of(self, other: "WordSound") -> bool:
        """Whether only the other reading takes an object: 本を開く is ひらく, and never あく."""
        takes_none = "intransitive" in self.labels and "transitive" not in self.labels
        return takes_none and "transitive" in other.labels and other.lemma == self.lemma

    def hides_behind(self, other: "WordSound") -> bool:
        """Whether this is a much rarer synonym, which no gloss tells apart: 入る as いる."""
        ours, theirs = (glosses("".join(sound.senses[:1])) for sound in (self, other))
        return self.cost - other.cost > _FAR_SYNONYM and not ours.isdisjoint(theirs)

    def means(self, gloss: str) -> bool:
        """Whether a text holds one of this reading's glosses: "a street corner" for かど."""
        words = f" {' '.join(glosses(gloss))} "
        return any(f" {own} " in words for own in glosses(", ".join(self.senses)))

    @property
    def is_toss_up(self) -> bool:
        return self.cost < _TOSS_UP

    @property
    def is_doubtful(self) -> bool:
        """Numbers with their counters are read as no guess would have it: 三日 is みっか."""
        return self.is_guess and self.lemma.startswith(_NUMERALS)


def _unslurred(match: re.Match[str]) -> str:
    return "ほ" if match[0] == "っぽ" else "い"


def _is_usual(lemma: str, cost: int | None, *, is_common: bool | None) -> bool:
    """`is_common` is None where no dictionary says. A cost is None for an unknown reading."""
    inflects = is_kana(lemma[-1])
    if is_common is None:
        return cost is not None and cost < (_CLOSE_VERB if inflects else _CLOSE_NOUN)
    # Dictionaries call 石 こく common, for its use in compounds and after numbers.
    return is_common and (len(lemma) > 1 or cost is None or cost < _FAR_KANJI)


def _sounds_of(lemma: str, entries: Sequence[Entry], language: Language) -> tuple[WordSound, ...]:
    costs = {p.lemma_sound: p.cost for p in language.tokenizer.parses(lemma) if p.lemma == lemma}
    listed: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: "affix" in entry.labels):
        if is_kana(entry.pronunciation) and entry.word_class != "name":
            listed.setdefault(as_hiragana(entry.pronunciation), []).append(entry)
    common = {kana for kana, (first, *_) in listed.items() if "common" in first.labels}
    common -= {kana for kana in common if "affix" in listed[kana][0].labels}
    # A dictionary with some entries that have no reading may list only the rare readings.
    is_complete = all(entry.pronunciation for entry in entries)
    known = {reading.kana: (reading.gloss,) for reading in heteronyms(lemma)}
    is_guess = not (costs or known or (listed and is_complete))
    favourites = [kana for kana in listed if costs.get(kana) == 0]
    if is_guess:
        costs = {language.tokenizer.sound(lemma): 0}
    elif not costs or (is_complete and not common and len(lemma) > 1):
        # Nothing tells how rare a reading is that the segmenter lacks: お札 as おふだ.
        unranked = [kana for kana in list(listed)[:2] if kana not in costs]
        favourites += unranked
        costs |= dict.fromkeys(unranked, _TOSS_UP)
    usual = {
        kana: _is_usual(lemma, costs.get(kana), is_common=kana in common if common else None)
        for kana in {**listed, **costs}
    }
    usual |= dict.fromkeys([*favourites, *known], True)

    def unlikeliness(kana: str) -> tuple[bool, bool, int]:
        return not usual[kana], kana not in common, costs.get(kana, _CLOSE_VERB)

    ordered = sorted(usual, key=unlikeliness)
    unread = [entry for entry in entries if not entry.pronunciation]
    sounds = []
    for kana in ordered:
        own, is_first = listed.get(kana, []), kana == ordered[0]
        if is_first and sum(usual.values()) < 2:  # entries with no reading can only be its own
            own = [*unread, *own]
        senses = tuple(sense.gloss for entry in own for sense in entry.senses if sense.gloss)
        sounds.append(
            WordSound(
                lemma,
                kana,
                senses or known.get(kana, ()),
                own[0].labels if own else (),
                is_first=is_first,
                is_usual=usual[kana] or is_first,
                is_rare=bool(common) and kana not in common,
                is_guess=is_guess,
                cost=costs.get(kana, _CLOSE_VERB),
            )
        )
    return tuple(sounds)


def _with_glosses(entry: Entry, is_wanted: Callable[[str], bool]) -> Entry:
    """The entry with only some of its translations. A sense that loses all of them goes."""
    senses = []
    for sense in entry.senses:
        items = _GLOSS_BREAK.split(sense.gloss)
        if kept := list(filter(is_wanted, items)):
            senses.append(sense if kept == items else replace(sense, gloss=", ".join(kept)))
    return replace(entry, senses=tuple(senses))


_Read = tuple[tuple[WordSound, ...], frozenset[str]]
_READ: WeakKeyDictionary[Language, dict[object, dict[str, _Read]]] = WeakKeyDictionary()
"""The sounds and glosses of the words met so far. A library that changes gets a new language."""


class SoundBook:
    """Looks words up once, as the same few hundred fill most sentences."""

    def __init__(self, resources: Resources) -> None:
        self.resources, self.language = resources, resources.language
        self._read = _READ.setdefault(self.language, {}).setdefault(resources.dictionaries, {})

    def fetch(self, lemmas: Collection[str]) -> None:
        """Look up many words in one go."""
        entries: dict[str, list[Entry]] = {word: [] for word in lemmas if word not in self._read}
        for listed in self.resources.entries(entries) if entries else ():
            for entry in listed:
                entries.get(entry.word, []).append(entry)
        for lemma, own in entries.items():
            sounds = _sounds_of(lemma, own, self.language) if has_han(lemma) else ()
            meanings = ", ".join(sense.gloss for entry in own for sense in entry.senses)
            self._read[lemma] = sounds, frozenset(glosses(meanings))

    def sounds(self, lemma: str) -> tuple[WordSound, ...]:
        """The readings of a word with kanji, the likeliest first."""
        self.fetch([lemma])
        return self._read[lemma][0]

    def sound(self, lemma: str, kana: str) -> WordSound:
        """One reading of a word, also if only the learner knows it."""
        own = (sound for sound in self.sounds(lemma) if sound.kana == kana)
        return next(own, WordSound(lemma, kana))

    def entries_of(self, entries: list[Entry], lemma: str, kana: str) -> list[Entry]:
        """Of entries with this reading or with none, what defines it: no "horn" for 角 かど."""
        own = self.sound(lemma, kana)
        others = [sound for sound in self.sounds(lemma) if sound.is_usual and sound != own]
        if not others:
            return entries
        if with_reading := [entry for entry in entries if entry.pronunciation]:
            return [entry for entry in with_reading if "affix" not in entry.labels] or with_reading

        def fits(gloss: str) -> bool:
            return own.means(gloss) or not any(other.means(gloss) for other in others)

        is_shown = any(own.means(sense.gloss) for entry in entries for sense in entry.senses)
        test = own.means if is_shown and not own.is_first else fits
        return [entry for entry in (_with_glosses(e, test) for e in entries) if entry.senses]

    def glosses(self, lemmas: Collection[str]) -> frozenset[str]:
        self.fetch(lemmas)
        return frozenset().union(*(self._read[lemma][1] for lemma in lemmas))

    def in_form(self, sound: WordSound, form: str) -> str:
        return form_sound(sound.lemma, sound.kana, form, self.language.tokenizer)


def form_sound(lemma: str, kana: str, form: str, tokenizer: Tokenizer) -> str:
    """How a form of a word is read: こない for 来ない."""
    sounds = (parse.sound for parse in tokenizer.parses(form) if parse[:2] == (lemma, kana))
    return next(sounds, with_ending_of(lemma, kana, form))


def has_kana_readings(language: Language) -> bool:
    return language.rules.segmenter == "ja"
