"""The new words of a text, and the sentences for each."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from ...corpus.readers.look_ups import LookUp
from ...corpus.sentence import Origin, Sentence
from ...errors import ClozeError
from ...files.documents import Progress
from ...language.detection import wrong_language
from ...language.readings import Reading, Words, WordSet, word_set
from ...language.tokens import sentence_key
from ...library.texts import Text
from ..notices import Advice, Notice
from ..pipeline import doubtful_last, ranked, sentences_for
from ..problems import Concern, Problem
from ..resources import Resources
from ..rules.fair_gaps import is_fair
from ..scoring.gap import guessed
from ..scoring.homographs import identified
from ..scoring.score import promise
from ..scoring.weights import POOR_GUESSABILITY
from ..search import Search
from ..senses.definitions import Definer
from ..sentences.gaps import gap_in
from ..sentences.hits import Hit, objections
from ..values import Options, Result, Suggestion
from ..words.passage import Passage
from ..words.query import Query
from ..words.resolving import resolve
from .word_counts import Census, Met, is_known, usefulness

_SAMPLE = 100
_MOST_OWN = 3


@dataclass(frozen=True)
class NewWord:
    word: str
    """Its dictionary form."""
    reading: Reading
    count: int
    """Of all its forms."""
    source: str
    keys: tuple[str, ...]
    """What to remember once it has a card, so that an e-reader's file does not offer it again."""
    met: Met = field(repr=False)


@dataclass(frozen=True)
class Mined:
    words: tuple[NewWord, ...]
    """The most useful first."""
    total: int
    """Running words, without names and numbers. None are counted among look-ups."""
    known: int

    def coverage(self, learnt: Iterable[NewWord] = ()) -> float:
        return (self.known + sum(word.count for word in learnt)) / self.total if self.total else 0


def _check_language(text: Text) -> None:
    sample = [one.text for one in text.sentences[:: max(1, len(text.sentences) // _SAMPLE)]]
    if complaint := wrong_language(sample, text.language):
        raise ClozeError(f"{text.title}: {complaint}; choose its language")


def _looked_up(one: LookUp, census: Census, resources: Resources) -> Met | None:
    query = Query.parse(one.word, resources.language)
    if not query.is_searchable:
        return None
    passage = Passage(Sentence(one.sentence, Origin(one.book)), resources.language)
    if len(query.words) == 1 and query.text in passage.folded:
        places: tuple[int, ...] = (passage.folded.index(query.text),)
        met = census.met(census.read(passage, places[0])[0][0])
    else:
        target = resolve(query, resources)[0]
        met, places = census.met(target), target.find(passage)
    own = [(passage.sentence, places)] * bool(places)
    return replace(met, count=1, places=own, spellings={query.text})


def _new_word(met: Met, text: Text, resources: Resources, keys: Iterable[str] = ()) -> NewWord:
    reading = met.reading
    word = resources.language.written(reading.lemma, reading.word_class)
    return NewWord(word, reading, met.count, text.title, tuple(keys), met)


def _of_look_ups(
    text: Text, census: Census, resources: Resources, done: Container[str]
) -> list[NewWord]:
    """Those that were looked up most often first, and else the latest."""
    found: dict[Reading, tuple[Met, list[str]]] = {}
    for one in reversed(text.look_ups or ()):
        if one.key not in done and (met := _looked_up(one, census, resources)):
            first, keys = found.setdefault(met.reading, (met, []))
            keys.append(one.key)
            if first is not met:
                first.count, first.places = first.count + 1, first.places + met.places
    words = (_new_word(met, text, resources, keys) for met, keys in found.values())
    return sorted(words, key=lambda word: -word.count)


def mine(
    text: Text,
    resources: Resources,
    options: Options,
    done: Container[str],
    progress: Progress,
    seen_to: Words | None,
) -> Mined:
    census, sentences = Census(resources), text.sentences
    known = word_set(frozenset(options.known or ()))
    if text.look_ups is None:
        _check_language(text)
    for number, sentence in enumerate(sentences):
        progress(number / len(sentences))
        census.add(sentence)
    every = census.words()
    total = census.little_words + sum(met.count for met in every)
    new = [met for met in every if not is_known(met, known, resources.language)]
    new.sort(key=partial(usefulness, total=total, resources=resources), reverse=True)
    if text.look_ups is None:
        words = tuple(_new_word(met, text, resources) for met in new)
        return Mined(words, total, total - sum(met.count for met in new))
    known = known if seen_to is None else word_set(frozenset(seen_to))
    looked_up = _of_look_ups(text, census, resources, done)
    asked = [word for word in looked_up if not is_known(word.met, known, resources.language)]
    listed = WordSet(word.reading for word in asked)
    for met in (met for met in new if met.reading not in listed):
        key = f"highlighted {met.reading.lemma} {met.reading.word_class}"
        if key not in done:
            asked.append(_new_word(met, text, resources, [key]))
    return Mined(tuple(asked), 0, 0)


def _from_the_text(word: NewWord, search: Search, definer: Definer) -> tuple[list[Suggestion], str]:
    """Those that make fair gaps, and the definition of the sense that the text uses."""
    target, language, objection = search.target, search.language, objections(search)
    passages = {one.text: (Passage(one, language), places) for one, places in word.met.places}
    gaps = {
        gap_in(passage, places, search, "" if passage.sentence.origin.title else word.source): (
            is_fair(passage, places, target)
            and not objection(Hit(text, language.words(text), "", partial(Sentence, text)))
        )
        for text, (passage, places) in passages.items()
    }
    best = sorted(gaps, key=lambda gap: (gaps[gap], promise(gap)), reverse=True)[:_MOST_OWN]
    tried = guessed(search.resources.best_model, best)
    found = ranked([identified(one, target, least=0) or one for one in tried], search, definer)
    fair = {gap.passage.text for gap in best if gaps[gap]}
    sense = found[0].definition if found and found[0].other_senses else ""
    return [one for one in found if one.sentence in fair], sense or ""


def suggest_new(word: NewWord, resources: Resources, options: Options) -> Result:
    """The text's own sentence comes first where it is a good one, and else the library's best.

    A word that the dictionaries lack is doubtful, as it may be a name, a typo or a fragment.
    """
    options = replace(options, sound_first=True)
    search = Search.of(resources, word.met.target(resources), options)
    definer = Definer(search)
    own, sense = _from_the_text(word, search, definer)
    held = {sentence_key(sentence.text) for sentence, _ in word.met.places}
    others = sentences_for(
        replace(search, meaning=sense, options=replace(options, used=options.used | held))
    )
    good = [one for one in own if one.guessability >= POOR_GUESSABILITY and not one.is_doubtful]
    room = max(1, options.count - bool(own))
    found = doubtful_last([*good[:1], *others[:room], *(one for one in own if one not in good[:1])])
    if definer.is_unlisted:
        found = [one.with_concern(Concern(Problem.NOT_IN_DICTIONARY)) for one in found]
    advice = () if found else (Notice(Advice.MINED_SENTENCE_UNFIT),)
    return Result(
        word.word, search.target.lemma, tuple(found[: options.count]), (word.reading,), advice
    )
