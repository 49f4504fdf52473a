"""Whether a word has a certain reading in a sentence. The segmenter's guess alone is no proof."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache

from ...dictionary.glosses import glosses
from ...language.heteronyms import proved_reading
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import has_han
from ..senses.translations import GlossMatcher, english
from .passage import Passage
from .target import Places
from .word_sounds import SoundBook, WordSound

AFFIXES = "prefix", "suffix"
_POSSIBLE_FORM = 6500
"""A parse that costs the segmenter more than this is not grammatical."""
_SENSES_AHEAD = 2
"""A gloss tells for a reading that lists it so many senses earlier than the other does."""
_MAIN_SENSES, _ABSENT = 2, 1000
_SMALL_WORDS = "do on in at of to for by with from as"
_SHIFTING_COUNTERS = tuple("はひふへほにかさそわ")
"""The sounds with which the counters open that change after some numbers: 三本, 二日, 三階."""


class Sureness(IntEnum):
    OTHER = 0
    """The sentence has another reading, or is likelier to."""
    UNSURE = 1
    SURE = 2


@lru_cache(256)
def _ranked_glosses(sound: WordSound) -> tuple[dict[str, int], GlossMatcher]:
    """Each gloss with the number of the first sense that has it.

    A function word is none: a translation has "when" for 何時 as いつ and as なんじ.
    """
    ranks: dict[str, int] = {}
    rules = english().rules
    everywhere = rules.function_words.union(rules.clause_openers, _SMALL_WORDS.split())
    for rank, sense in (*enumerate(sound.senses), (0, sound.meaning)):
        for gloss in sorted(glosses(sense) - everywhere):
            ranks.setdefault(gloss, rank)
    return ranks, GlossMatcher(list(ranks))


class Occurrence:
    """A word where it stands in a sentence, with the readings that it could have there."""

    def __init__(self, passage: Passage, places: Places, lemma: str, book: SoundBook) -> None:
        self._passage, self._places, self._lemma, self._book = passage, places, lemma, book
        self._span = span = passage.spans[places[0]][0], passage.spans[places[-1]][1]
        self.form = passage.text[slice(*span)]
        self.guess = passage.language.tokenizer.sound(passage.text, span)
        """The form as the segmenter reads it here."""
        parses = passage.language.tokenizer.parses(self.form)
        self.parses = [parse for parse in parses if parse.cost < _POSSIBLE_FORM]
        self._word_class = passage.sentence.tags[places[0]].word_class

    @property
    def is_counter(self) -> bool:
        place, tags = self._places[0], self._passage.sentence.tags
        return place > 0 and (tags[place - 1].word_class, self._word_class) == ("number", "suffix")

    @property
    def may_shift(self) -> bool:
        """Whether the word is a counter whose sound the number before it may change."""
        return self.is_counter and self.guess.startswith(_SHIFTING_COUNTERS)

    @property
    def _may_be_miscut(self) -> bool:
        """Whether a lone kanji and its neighbour are a word: 心配しすぎ is cut after 心."""
        (start, end), text = self._span, self._passage.text
        pairs = text[max(0, start - 1) : end], text[start : end + 1]
        compounds = (pair for pair in pairs if len(pair) > 1 and all(map(has_han, pair)))
        is_lone = len(self.form) == 1 and self._word_class not in AFFIXES
        return is_lone and any(map(self._passage.language.tokenizer.parses, compounds))

    @cached_property
    def proved(self) -> WordSound | None:
        """The reading that the words around it prove."""
        passage, is_verb = self._passage, self._word_class == "verb"
        lemma = passage.sentence.tags[self._places[0]].lemma if is_verb else self._lemma
        lemmas = () if self._word_class in AFFIXES and len(self._places) == 1 else [lemma]
        reading = proved_reading(lemmas, passage.text, self._span)
        return self._book.sound(reading.lemma, reading.kana) if reading else None

    def sounds(self) -> Iterator[WordSound]:
        """The word's readings to reckon with, and those of other words that have this form."""
        book, lemma = self._book, self._lemma
        of_form = {parse.pattern for parse in self.parses if parse.lemma == lemma}
        patterns = {p.lemma_sound: p.pattern for p in book.language.tokenizer.parses(lemma)}
        for sound in book.sounds(lemma):
            # 来る is also きたる, which has no form 来た.
            has_form = not of_form or sound.kana not in patterns or patterns[sound.kana] in of_form
            is_guessed = not sound.is_rare and book.in_form(sound, self.form) == self.guess
            if has_form and (sound.is_usual or is_guessed):
                yield sound
        is_common = any("common" in sound.labels for sound in book.sounds(lemma))
        for parse in self.parses if self._word_class == "verb" else ():
            sound = book.sound(*parse[:2])
            if (
                parse.lemma != lemma
                and sound.is_usual
                and ("common" in sound.labels or not is_common)
            ):
                yield sound

    def _rivals(self, own: WordSound) -> list[WordSound]:
        book = self._book
        spoken = book.in_form(own, self.form)
        return [
            other
            for other in self.sounds()
            if book.in_form(other, self.form) != spoken
            and (other.is_doubtful or not other.is_guess)  # the learner knows better than a guess
        ]

    def _shown(self, sound: WordSound) -> dict[str, int]:
        """The ranked glosses that the translation has, and that no other word explains."""
        passage = self._passage
        if not (translation := passage.sentence.translation):
            return {}
        ranks, matcher = _ranked_glosses(sound)
        shown = {g for g, is_in in zip(ranks, matcher.shown(translation), strict=True) if is_in}
        if shown:
            others = (i for i in passage.words if i not in self._places)
            lemmas = {passage.lemmas[i] for i in others if passage.classes[i] in CONTENT_CLASSES}
            shown -= self._book.glosses(lemmas)
        return {gloss: ranks[gloss] for gloss in shown}

    def _follows(self, particle: str) -> bool:
        return self._places[0] > 0 and self._passage.tokens[self._places[0] - 1] == particle

    def _against(self, own: WordSound, rival: WordSound) -> Sureness:
        if self._follows("を") and own.is_intransitive_twin_of(rival):
            return Sureness.OTHER
        if self._follows("を") and rival.is_intransitive_twin_of(own):
            return Sureness.SURE
        ours, theirs = self._shown(own), self._shown(rival)
        own_rank, rival_rank = (min(shown.values(), default=_ABSENT) for shown in (ours, theirs))
        if rival_rank + _SENSES_AHEAD <= own_rank:
            return Sureness.OTHER
        if own.stands_for(rival):
            return Sureness.SURE
        # A word that the rival has anywhere tells nothing: 間 is "time" as ま and as あいだ.
        telling = ours.keys() - " ".join(_ranked_glosses(rival)[0]).split()
        own_rank = min((ours[gloss] for gloss in telling), default=_ABSENT)
        is_proved = own_rank + _SENSES_AHEAD <= rival_rank and all(" " in g for g in theirs)
        is_favourite = not self.parses or self.parses[0].lemma == own.lemma
        if not (is_favourite and self._book.in_form(own, self.form) == self.guess):
            has_its_subject = self._follows("が") and own.is_intransitive_twin_of(rival)
            if not has_its_subject and (not ours or own_rank >= rival_rank < _ABSENT):
                return Sureness.OTHER
            # Against the segmenter, only a main sense of a usual reading is proof.
            is_main = own.is_usual and own_rank < _MAIN_SENSES
            is_proved = is_proved and is_main and not own.hides_behind(rival)
        return Sureness.SURE if is_proved and rival.senses else Sureness.UNSURE

    def sureness(self, own: WordSound) -> Sureness:
        """How sure it is that the word is read so here."""
        if not has_han(self.form):
            return Sureness.SURE
        if proved := self.proved:
            return Sureness.SURE if own.stands_for(proved) else Sureness.OTHER
        if self._word_class in AFFIXES and self._book.in_form(own, self.form) != self.guess:
            return Sureness.OTHER  # the じん of 日本人
        is_doubtful = own.is_doubtful or self.may_shift or self._may_be_miscut
        at_best = Sureness.UNSURE if is_doubtful else Sureness.SURE
        return min([at_best, *(self._against(own, rival) for rival in self._rivals(own))])

    def likeliest(self, sounds: Sequence[WordSound]) -> WordSound:
        """Of some readings, the surest, and then the one that the segmenter has."""
        if self.proved and self.proved in sounds:
            return self.proved
        if len(sounds) == 1:
            return sounds[0]
        book = self._book
        return max(
            sounds, key=lambda s: (self.sureness(s), book.in_form(s, self.form) == self.guess)
        )
