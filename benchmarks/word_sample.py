"""The words of the ranking benchmarks, and the library that is searched for them."""

import random
from dataclasses import dataclass

from cloze_ai.files.documents import read_lines
from cloze_ai.language.tags import CONTENT_CLASSES, gender
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading
from cloze_ai.suggest.gap import Gap
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.scoring.homographs import usual_share
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.sentences.gaps import gap_in
from cloze_ai.suggest.sentences.sources import corpus_hits
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve
from cloze_ai.suggest.words.target import Target
from cloze_ai.training.tagging import kelly_words

from .data import CACHE, DATA

TEXTS = {
    ("sv", "dev"): "sv/dev/news.txt",
    ("sv", "test"): "sv/test/swe_news_2007-sentences.txt",
    ("en", "dev"): "en/dev/wikinews.txt.xz",
    ("en", "test"): "en/test/wikinews.jsonl.xz",
}
_ALL = 10**6


@dataclass(frozen=True)
class Word:
    reading: Reading
    target: Target
    matches: list[Gap]
    """Every sentence that holds one of its forms, fair or not."""


def bare_library(language: str, part: str) -> Library:
    """One corpus, with the starter off and no dictionary."""
    library = Library(CACHE / f"{language}-{part}")
    if not library.items("corpus"):
        library.import_corpus([DATA / TEXTS[language, part]], language)
    library.switch(library.find("starter", language), False)
    return library


def kelly_readings(levels: str = "A1 A2 B1 B2 C1 C2") -> list[Reading]:
    rows = (line.split("\t") for line in read_lines(DATA / "sv/lists/kelly.tsv"))
    found = (tag for tag, level in kelly_words(rows) if level in levels.split())
    readings = (Reading(t.form, t.word_class, gender(t.word_class, t.features)) for t in found)
    return [r for r in dict.fromkeys(readings) if r.word_class in CONTENT_CLASSES]


def _learner_words(resources: Resources, language: str) -> list[Reading]:
    """English has no Kelly list here, so as many of its commonest content words stand in."""
    if language == "sv":
        return kelly_readings()
    vocabulary = resources.language.vocabulary
    rows = zip(vocabulary.words, vocabulary.lemmas, vocabulary.classes, strict=True)
    readings = (
        Reading(lemma, word_class)
        for word, lemma, word_class in rows
        if word_class in CONTENT_CLASSES
        and len(lemma) > 2
        and word not in vocabulary.usually_capital
    )
    return sorted(list(dict.fromkeys(readings))[:7500], key=lambda r: (r.lemma, r.word_class))


def sample_words(library: Library, language: str, count: int, least: int = 20) -> list[Word]:
    resources = load_resources(library, language)
    readings = [r for r in _learner_words(resources, language) if r.lemma.isalpha()]
    random.Random(1).shuffle(readings)
    words: list[Word] = []
    for reading in readings:
        if reading.lemma in resources.language.rules.function_words or len(words) == count:
            continue
        target, _ = resolve(Query.parse(reading.lemma, resources.language, "", reading), resources)
        search = Search.of(resources, target, Options())
        hits = list(corpus_hits(search, target.slots, _ALL))
        if len(hits) < least:
            continue
        passages = (Passage(hit.sentence(), resources.language) for hit in hits)
        matches = [gap_in(p, places, search, "") for p in passages if (places := target.find(p))]
        spellings = (gap.passage.folded[gap.places[0]] for gap in matches)
        own = sum(usual_share(target, resources.language, spelling) for spelling in spellings)
        if own >= least:
            words.append(Word(reading, target, matches))
    return words
