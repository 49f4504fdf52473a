"""Which words a text has, and which of them are new to the learner."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from ...corpus.damaged_text import MAX_CHARACTERS
from ...corpus.sentence import Sentence
from ...language.language import Language
from ...language.lexicon import MOST_SLIPS, Form, Paradigm
from ...language.readings import Reading, WordSet
from ..resources import Resources
from ..rules.fair_gaps import is_fragment
from ..words.known import is_worth_a_card
from ..words.literal import taken_places
from ..words.look_up import look_up
from ..words.passage import Passage
from ..words.phrasebook import Phrasebook
from ..words.resolving import separable_verbs, word_target
from ..words.spoken_target import as_read_in
from ..words.target import Placed, Places, Target, spellings
from .non_words import non_words

_MOST_PLACES = 12
_ALONE = 0.97
"""A word that has this share of its spelling's uses is taken without a look at the context."""
_SURE = 0.8
"""In context, a reading with this share is sure. Any other waits for the rest of the text."""
_RARE = 30

Occurrence = tuple[Sentence, Places]
Choices = tuple[list[Paradigm], bool]


@dataclass(eq=False)
class TextWord:
    """A word of the text, with its occurrences."""

    reading: Reading
    lexeme: Paradigm | Target
    count: int = 0
    places: list[Occurrence] = field(default_factory=list)
    """The first few occurrences."""
    spellings: set[str] = field(default_factory=set)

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


class WordCounter:
    """Counts the words of the sentences that are added. No gap model is run."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._language = resources, resources.language
        self._words: dict[Reading, TextWord] = {}
        self._unsure: dict[tuple[Reading, ...], TextWord] = {}
        """Doubtful tokens, under the words that they may be, the likeliest first."""
        self._openers: dict[str, TextWord] = {}
        """The first words of sentences, which have a capital and may be names."""
        self._names: set[str] = set()
        self._lower_case: set[str] = set()
        self._choices = cache(self._words_of)
        self._reading = cache(self._reading_of)
        self._phrasebook = Phrasebook(resources)
        self._alone = cache(lambda word: Target(word.lemma, (spellings([word]),), (word,)))
        self.little_words = 0
        """The count of articles, pronouns and the like, which get no card."""

    def _words_of(self, spelling: str) -> Choices:
        """What a spelling can be, the likeliest first, and whether it is nearly always that."""
        language = self._language
        is_common = spelling in language.vocabulary.index and not language.rules.doubt_lemmas
        words = [p for p in language.paradigms(spelling) if p.count] if is_common else []
        words = words or look_up(spelling, self._resources).attested
        has_sure_gender = {p.key[:2] for p in words if p.is_no_slip}
        words = [p for p in words if p.is_no_slip or p.key[:2] not in has_sure_gender]
        is_sure = any(p.lemma == spelling or p.times(spelling) > MOST_SLIPS for p in words)
        if not is_sure and words[0].count < _RARE and any(self._resources.entries([spelling])):
            words = [Paradigm(spelling, forms=(Form(spelling),))]  # "mos" is no genitive of "mo"
        words.sort(key=lambda paradigm: -paradigm.weight(spelling))
        weights = [paradigm.weight(spelling) for paradigm in words]
        is_usual = weights[0] > _ALONE * sum(weights) and not language.is_segmented
        return words, is_usual or len(words) == 1

    def _reading_of(self, lemma: str, word_class: str, gender: str) -> Reading:
        """A word's key, as a suggestion has it: with a gender only if that tells two apart."""
        twins = (p for p in self._language.paradigms(lemma) if p.key[:2] == (lemma, word_class))
        genders = {twin.gender for twin in twins if twin.is_no_slip} - {""}
        return Reading(lemma, word_class, gender if len(genders) > 1 else "")

    def text_word(self, word: Paradigm | Target) -> TextWord:
        if isinstance(word, Target):
            return TextWord(word.reading(word.readings[0]), word)
        return TextWord(self._reading(*word.key), word)

    def read(self, passage: Passage, place: int) -> Choices:
        """What a token may be, the likeliest first, and whether that is sure."""
        choices, is_usual = self._choices(passage.folded[place])
        marks = self._language.rules.articles.get(passage.folded[place - 1])
        is_usual = is_usual and all(other.key[1:] != marks for other in choices[1:])  # "ett får"
        if is_usual or not (read := passage.analyses(place, choices, {})):
            return choices, True
        share = sum(one.share for one in read if one.paradigm is read[0].paradigm)
        return list(dict.fromkeys(one.paradigm for one in read)), share > _SURE

    def _phrases(self, passage: Passage, read: dict[int, Choices]) -> list[Placed]:
        """A sentence's phrases, and its verbs that stand in two parts."""
        verbs = separable_verbs(passage, self._resources)
        split = {i for _, places in verbs for i in places}
        words = [
            (self._alone(word), (i,))
            for i, ((word, *_), _) in read.items()
            if i not in split and is_worth_a_card(*word.key[:2], self._language)
        ]
        phrases = self._phrasebook.phrases_in(passage, [*verbs, *words])
        taken = {i for _, places in phrases for i in places}
        return [*phrases, *(verb for verb in verbs if taken.isdisjoint(verb[1]))]

    def _content_words(self, passage: Passage) -> Iterator[int]:
        """The positions of what may be worth a card. Names are noted."""
        rules = passage.rules
        for i in passage.words:
            spelling = passage.folded[i]
            is_number = passage.classes[i] == "number" or any(map(str.isdigit, spelling))
            if i in passage.names:
                self._names.add(spelling)
            elif rules.uncontracted(spelling) in rules.function_words:
                self.little_words += 1
            elif not (is_number or is_fragment(passage, i)):
                yield i

    def add(self, sentence: Sentence) -> None:
        passage = Passage(sentence, self._language)
        read = {i: self.read(passage, i) for i in self._content_words(passage)}
        phrases = self._phrases(passage, read)
        for target, places in phrases:
            word = self.text_word(target)
            self._words.setdefault(word.reading, word).note(passage, places)
        for i in taken_places(passage, phrases):
            read.pop(i, None)
        for i, (choices, is_sure) in read.items():
            spelling = passage.folded[i]
            if not passage.tokens[i][0].isupper():
                self._lower_case.add(spelling)
            word = self.text_word(choices[0])
            if i == passage.first and spelling not in self._lower_case:
                word = self._openers.setdefault(spelling, word)
            elif is_sure:
                word = self._words.setdefault(word.reading, word)
            else:
                word = self._unsure.setdefault(tuple(self._reading(*p.key) for p in choices), word)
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
        single = [w.lexeme.lemma for w in self._words.values() if isinstance(w.lexeme, Paradigm)]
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
