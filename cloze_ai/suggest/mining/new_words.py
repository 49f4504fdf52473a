"""The new words of a text, and the sentences for each."""

import gc
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from ...corpus.readers.look_ups import LookUp
from ...corpus.sentence import Origin, Sentence
from ...errors import ClozeError
from ...files.database import kept_open
from ...files.progress import Progress
from ...language.detection import wrong_language
from ...language.readings import Reading, Words, WordSet, word_set
from ...library.texts import Text
from ..notices import Advice, Notice
from ..pipeline import doubtful_last, sentences_for
from ..problems import Concern, Problem
from ..resources import Resources
from ..search import Search
from ..senses.definer import Definer
from ..values import Options, Result, Suggestion
from ..words.passage import Passage
from ..words.query import Query
from ..words.resolving import resolve
from ..words.target import Target
from .own_lines import has_one_sure_sense, own_lines
from .word_counts import TextWord, WordCounter, is_known, usefulness

_SAMPLE = 100


@dataclass(frozen=True)
class NewWord:
    word: str
    """The dictionary form."""
    reading: Reading
    count: int
    """How often the text has any of its forms."""
    source: str
    keys: tuple[str, ...]
    """What to remember once it has a card, so that an e-reader's file does not offer it again."""
    text_word: TextWord = field(repr=False)
    meaning: str = ""
    """The sense that the learner has chosen for it, if any."""


@dataclass(frozen=True)
class Mined:
    words: tuple[NewWord, ...]
    """The most useful first."""
    total: int
    """Running words, without names and numbers. None are counted among look-ups."""
    known: int

    def coverage(self, learnt: Iterable[NewWord] = ()) -> float:
        """The share of the running words that is known, once these are learnt too."""
        return (self.known + sum(word.count for word in learnt)) / self.total if self.total else 0


def _check_language(text: Text, resources: Resources) -> None:
    sample = [one.text for one in text.sentences[:: max(1, len(text.sentences) // _SAMPLE)]]
    is_common = resources.language.vocabulary.index.__contains__
    if complaint := wrong_language(sample, text.language, is_known=is_common):
        raise ClozeError("{name}: {cause}", name=text.title, cause=complaint)


def _looked_up(one: LookUp, counter: WordCounter, resources: Resources) -> TextWord | None:
    query = Query.parse(one.word, resources.language)
    if not query.is_searchable:
        return None
    passage = Passage(Sentence(one.sentence, Origin(one.book)), resources.language)
    if len(query.words) == 1 and query.text in passage.folded:
        places: tuple[int, ...] = (passage.folded.index(query.text),)
        counted = counter.word_at(passage, places[0])
    else:
        target = resolve(query, resources)[0]
        counted, places = TextWord.of(target), target.find(passage)
    occurrences = [(passage.sentence, places)] if places else []
    return replace(counted, count=1, places=occurrences, spellings={query.text})


def _new_word(
    counted: TextWord, text: Text, resources: Resources, keys: Iterable[str] = ()
) -> NewWord:
    reading = counted.reading
    word = resources.language.written(reading.lemma, reading.word_class)
    if isinstance(counted.lexeme, Target) and len(counted.lexeme.slots) > 1:
        word = counted.lexeme.name
    return NewWord(word, reading, counted.count, text.title, tuple(keys), counted)


def _of_look_ups(
    text: Text, counter: WordCounter, resources: Resources, done: Container[str]
) -> list[NewWord]:
    """An e-reader's words: first those that were looked up most often, and else the latest."""
    by_reading: dict[Reading, tuple[TextWord, list[str]]] = {}
    for one in reversed(text.look_ups or ()):
        if one.key not in done and (counted := _looked_up(one, counter, resources)):
            first, keys = by_reading.setdefault(counted.reading, (counted, []))
            keys.append(one.key)
            if first is not counted:
                first.count, first.places = first.count + 1, first.places + counted.places
    words = (_new_word(counted, text, resources, keys) for counted, keys in by_reading.values())
    return sorted(words, key=lambda word: -word.count)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Counting keeps what it makes, and the collector's passes over that would add a fifth."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.freeze()  # these two move it all to the oldest generation, with no pass
            gc.unfreeze()
            gc.enable()


@kept_open()
@_no_garbage_collection()
def mine(
    text: Text,
    resources: Resources,
    options: Options,
    done: Container[str],
    progress: Progress,
    handled: Words | None,
) -> Mined:
    known = word_set(frozenset(options.known or ()))
    counter = WordCounter(resources, known)
    if text.look_ups is None:
        _check_language(text, resources)
    counter.add(text.sentences, progress)
    every = counter.words()
    total = counter.little_words + sum(counted.count for counted in every)
    new = [counted for counted in every if not is_known(counted, known, resources.language)]
    new.sort(key=partial(usefulness, total=total, resources=resources), reverse=True)
    if text.look_ups is None:
        words = tuple(_new_word(counted, text, resources) for counted in new)
        return Mined(words, total, total - sum(counted.count for counted in new))
    known = known if handled is None else word_set(frozenset(handled))
    looked_up = _of_look_ups(text, counter, resources, done)
    asked = [word for word in looked_up if not is_known(word.text_word, known, resources.language)]
    listed = WordSet(word.reading for word in asked)
    for counted in (counted for counted in new if counted.reading not in listed):
        key = f"highlighted {counted.reading.lemma} {counted.reading.word_class}"
        if key not in done:
            asked.append(_new_word(counted, text, resources, [key]))
    return Mined(tuple(asked), 0, 0)


def _in_place_of(line: Suggestion, other: Suggestion, *, is_asked: bool) -> Suggestion:
    """A library's sentence for the learner's line. It is doubtful unless both have one sense.

    `is_asked` tells that the learner has chosen the sense, whichever the line seems to have.
    """
    other = replace(other, in_place_of=line.sentence)
    is_alike = has_one_sure_sense(line) and other.sense_ids == line.sense_ids
    if is_asked or is_alike or other.is_doubtful:
        return other
    return other.with_concern(Concern(Problem.UNLIKE_OWN_LINE))


def suggest_new(word: NewWord, resources: Resources, options: Options) -> Result:
    """A mined word's suggestions: the text's sound lines, then the library's, then its other lines.

    A word that the dictionaries lack is doubtful, as it may be a name, a typo or a fragment.
    """
    options = replace(options, sound_first=True)
    search = Search.of(resources, word.text_word.target(resources), options, word.meaning)
    definer = Definer(search)
    lines = own_lines(word.text_word.places, word.source, search, definer)
    best = lines[0].suggestion if lines else None
    search = search.without(sentence.text for sentence, _ in word.text_word.places)
    if best and best.other_senses and len(best.sense_ids) == 1 and not word.meaning:
        search = replace(search, meaning=best.definition or "", sense_ids=best.sense_ids)
        definer = Definer(search)
    allowed = [line for line in lines if line.is_allowed][: max(1, options.count - 1)]
    in_library = sentences_for(search, definer)[: max(1, options.count - len(allowed))]
    if best:
        in_library = [_in_place_of(best, one, is_asked=bool(word.meaning)) for one in in_library]
    sound = [line.suggestion for line in allowed if line.is_sound]
    flawed = [line.suggestion for line in allowed if not line.is_sound]
    alike = [one for one in in_library if not one.is_doubtful]
    unlike = [one for one in in_library if one.is_doubtful]
    suggestions = doubtful_last([*sound, *alike, *flawed, *unlike])
    if definer.is_unlisted:
        suggestions = [s.with_concern(Concern(Problem.NOT_IN_DICTIONARY)) for s in suggestions]
    advice = () if suggestions else (Notice(Advice.MINED_SENTENCE_UNFIT),)
    return Result(
        word.word, search.target.lemma, tuple(suggestions[: options.count]), (word.reading,), advice
    )
