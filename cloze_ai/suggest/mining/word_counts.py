"""Which words a text has, and which of them are new to the learner."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...corpus.damaged_text import MAX_CHARACTERS
from ...corpus.sentence import Sentence
from ...files.progress import Progress
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.readings import Reading, WordSet
from ..resources import Resources
from ..rules.fair_gaps import is_fragment
from ..words.known import is_worth_a_card
from ..words.literal import taken_places
from ..words.look_up import look_up
from ..words.passage import Passage
from ..words.phrase_index import words_in
from ..words.resolving import separable_verbs, word_target
from ..words.spoken_target import as_read_in
from ..words.target import Placed, Places, Target
from .choices import Choice, Spelling, Spellings
from .non_words import non_words

_MOST_PLACES = 12
_BATCH = 300
"""Sentences. The new spellings of many more would not fit in the lexicon's cache."""
_SURE = 0.8
"""In context, a reading with this share is sure. Any other waits for the rest of the text."""

Occurrence = tuple[Sentence, Places]
_Read = tuple[list[Choice], bool]
_Key = TypeVar("_Key")


@dataclass(eq=False)
class TextWord:
    """A word of the text, with its occurrences."""

    reading: Reading
    lexeme: Paradigm | Target
    count: int = 0
    places: list[Occurrence] = field(default_factory=list)
    """The first few occurrences."""
    spellings: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, target: Target) -> "TextWord":
        return cls(target.reading(target.readings[0]), target)

    def note(self, passage: Passage, places: Places) -> None:
        self.count += 1
        self.spellings.add(passage.folded[places[0]])
        if len(self.places) < _MOST_PLACES and len(passage.text) <= MAX_CHARACTERS:
            self.places.append((passage.sentence, places))

    def target(self, resources: Resources) -> Target:
        """The target to search for, with the forms that the text has and the lexicon lacks."""
        if isinstance(self.lexeme, Target):
            return self.lexeme
        words = (p for s in sorted(self.spellings) for p in look_up(s, resources).paradigms)
        forms = (form for p in words if p.key[:2] == self.lexeme.key[:2] for form in p.forms)
        target = word_target([self.lexeme.with_forms(forms)], resources)
        for sentence, places in self.places[:1]:
            target = as_read_in(target, Passage(sentence, resources.language), places, resources)
        return target


def _word_under(key: _Key, words: dict[_Key, TextWord], first: Choice) -> TextWord:
    return words.get(key) or words.setdefault(key, TextWord(first.reading, first.paradigm))


class WordCounter:
    """Counts the words of the sentences that are added. No gap model is run.

    A homograph is read in its context only where that can change which words are new.
    """

    def __init__(self, resources: Resources, known: WordSet) -> None:
        self._resources, self._language = resources, resources.language
        self._words: dict[Reading, TextWord] = {}
        self._unsure: dict[tuple[Reading, ...], TextWord] = {}
        """Doubtful tokens, under the words that they may be, the likeliest first."""
        self._openers: dict[str, TextWord] = {}
        """The first words of sentences, which have a capital and may be names."""
        self._names: set[str] = set()
        self._lower_case: set[str] = set()
        self._spellings = Spellings(resources, known)
        self.little_words = 0
        """The count of articles, pronouns and the like, which get no card."""

    def _read(self, passage: Passage, place: int, spelling: Spelling) -> _Read:
        """What a token may be, the likeliest first, and whether that is sure."""
        choices = spelling.choices
        marks = passage.rules.articles.get(passage.folded[place - 1])
        is_marked = marks and any(one.paradigm.key[1:] == marks for one in choices[1:])  # "ett får"
        if spelling.is_usual and not is_marked:
            return choices, True
        if not (read := passage.analyses(place, [one.paradigm for one in choices], {})):
            return choices, True
        share = sum(one.share for one in read if one.paradigm is read[0].paradigm)
        words = dict.fromkeys(one.paradigm for one in read)
        return list(map(self._spellings.choice, words)), share > _SURE

    def word_at(self, passage: Passage, place: int) -> TextWord:
        """A token's word, which is not counted."""
        self._spellings.add([passage.folded[place]])
        word = self._read(passage, place, self._spellings[passage.folded[place]])[0][0]
        return TextWord(word.reading, word.paradigm)

    def _phrases(self, passage: Passage, words: list[Placed]) -> list[Placed]:
        """The phrases that a sentence has around some words, and its verbs in two parts."""
        verbs = separable_verbs(passage, self._resources)
        split = {i for _, places in verbs for i in places}
        words = [word for word in words if split.isdisjoint(word[1])]
        phrases = self._spellings.phrasebook.phrases_in(passage, [*verbs, *words])
        taken = {i for _, places in phrases for i in places}
        return [*phrases, *(verb for verb in verbs if taken.isdisjoint(verb[1]))]

    def _content_words(self, passage: Passage) -> Iterator[int]:
        """The positions of what may be worth a card. Names are noted."""
        rules = passage.rules
        for i in passage.words:
            spelling = passage.folded[i]
            has_digit = not spelling.isalpha() and any(map(str.isdigit, spelling))
            if i in passage.names:
                self._names.add(spelling)
            elif rules.uncontracted(spelling) in rules.function_words:
                self.little_words += 1
            elif not (passage.classes[i] == "number" or has_digit or is_fragment(passage, i)):
                yield i

    def add(self, sentences: Sequence[Sentence], progress: Progress) -> None:
        """Each step runs over a batch, so that it can ask the dictionaries for all its words."""
        for start in range(0, len(sentences), _BATCH):
            progress(start / len(sentences))
            passages = [Passage(one, self._language) for one in sentences[start : start + _BATCH]]
            batch = [(passage, list(self._content_words(passage))) for passage in passages]
            self._spellings.add(passage.folded[i] for passage, places in batch for i in places)
            for passage, places in batch:
                self._count(passage, places)

    def _count(self, passage: Passage, content_words: list[int]) -> None:
        present, read, cued = words_in(passage), dict[int, _Read](), list[Placed]()
        for i in content_words:
            one = self._spellings[passage.folded[i]]
            has_cue = not present.isdisjoint(one.cues)
            is_open = len(one.choices) > 1 and (has_cue or one.may_be_new)
            read[i] = self._read(passage, i, one) if is_open else (one.choices, True)
            if has_cue and (target := read[i][0][0].target):
                cued.append((target, (i,)))
        phrases = self._phrases(passage, cued)
        for target, places in phrases:
            word = TextWord.of(target)
            self._words.setdefault(word.reading, word).note(passage, places)
        for i in taken_places(passage, phrases):
            read.pop(i, None)
        for i, (choices, is_sure) in read.items():
            spelling = passage.folded[i]
            if not passage.tokens[i][0].isupper():
                self._lower_case.add(spelling)
            if i == passage.first and spelling not in self._lower_case:
                word = _word_under(spelling, self._openers, choices[0])
            elif is_sure:
                word = _word_under(choices[0].reading, self._words, choices[0])
            else:
                word = _word_under(tuple(one.reading for one in choices), self._unsure, choices[0])
            word.note(passage, (i,))

    def _postponed(self) -> Iterator[tuple[Reading, TextWord]]:
        """The doubtful tokens, each under the reading that the text has most often elsewhere."""
        counts = Counter({key: word.count for key, word in self._words.items()})
        for keys, word in self._unsure.items():
            yield max(keys, key=counts.__getitem__), word
        for spelling, word in self._openers.items():
            lexeme = word.lexeme
            assert isinstance(lexeme, Paradigm)
            is_listed = lexeme.word_class or len(lexeme.forms) > 1 or spelling != lexeme.lemma
            if spelling in self._lower_case or (spelling not in self._names and is_listed):
                yield word.reading, word

    def words(self) -> list[TextWord]:
        """The words that are worth a card. Call this once, after the last sentence."""
        for key, late in list(self._postponed()):
            word = self._words.setdefault(key, TextWord(key, late.lexeme))
            word.count += late.count
            word.places = (word.places + late.places)[:_MOST_PLACES]
            word.spellings |= late.spellings
        single = [w.lexeme for w in self._words.values() if isinstance(w.lexeme, Paradigm)]
        words, left_out = [], non_words(single, self._resources)
        for word in self._words.values():
            lexeme = word.lexeme
            if lexeme.lemma in left_out:
                continue
            if isinstance(lexeme, Target) or is_worth_a_card(*lexeme.key[:2], self._language):
                words.append(word)
            elif word.reading.word_class not in ("name", "number"):
                self.little_words += word.count
        return words


def is_known(word: TextWord, known: WordSet, language: Language) -> bool:
    """Whether a word is known. Who knows "stark" and "leda" knows "starkt" and "ledande"."""
    is_derived = word.reading.word_class in ("adjective", "adverb")
    usual = map(language.lemma, word.spellings) if is_derived else ()
    is_phrase = isinstance(word.lexeme, Target) and " " in word.lexeme.lemma
    return word.reading in known or (not is_phrase and known.holds_whole(*word.spellings, *usual))


def usefulness(word: TextWord, total: int, resources: Resources) -> float:
    """The sum of a word's shares of this text and of the language."""
    names = {word.reading.lemma, *word.spellings}
    if isinstance(word.lexeme, Target) and not word.lexeme.is_separable:
        names = {word.lexeme.lemma}
    log_share = max(map(resources.language.frequencies.log_share, names))
    return word.count / total + math.exp(log_share)
