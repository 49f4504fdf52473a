"""Gaps whose sense is known, each with the evidence that the product has for it.

The labels come from hidden translations, from SemCor, and from `sense_labels/`. Those files are
model-labelled: they hold the hashes of picks from the learner's library, and of senses that fit.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Sentence
from cloze_ai.dictionary.entry import Sense
from cloze_ai.dictionary.glosses import glosses
from cloze_ai.files.documents import read_lines
from cloze_ai.language.tags import word_class
from cloze_ai.suggest import Options, Reading
from cloze_ai.suggest.gap import Gap, guess_gaps
from cloze_ai.suggest.resources import Resources
from cloze_ai.suggest.scoring.homographs import identify
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.senses.definer import Definer
from cloze_ai.suggest.senses.network import Evidence
from cloze_ai.suggest.senses.translations import GlossMatcher
from cloze_ai.suggest.sentences.gaps import fair_gaps
from cloze_ai.suggest.sentences.sources import corpus_hits
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .reader import short_hash
from .translated_library import common_words, hidden_translations, searching

_LABELS = Path(__file__).with_name("sense_labels")
_A_WORD, _DRAWN_FROM = 5, 200
_WORDNET_FILES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}

IsRight = Callable[[Sequence[Sense]], list[bool]]
"""Says of each of a word's senses whether a sentence has it."""


@dataclass(frozen=True)
class Question:
    word: str
    evidence: Evidence
    right: list[bool]
    """For each listed sense. None may be right."""
    groups: list[tuple[int, ...]]
    """The listed senses that a card shows as one."""


def search_for(reading: Reading, resources: Resources) -> Search:
    query = Query.parse(reading.lemma, resources.language, "", reading)
    return Search.of(resources, resolve(query, resources)[0], Options())


def _questions(search: Search, labelled: dict[Gap, IsRight]) -> Iterator[Question]:
    chooser, resources = Definer(search).chooser(), search.resources
    senses, groups = (
        [one.sense for one in chooser.word.listed],
        [s.members for s in chooser.word.senses],
    )
    if not (senses and chooser.word.entries and labelled):
        return
    gaps = guess_gaps(resources.best_model, list(labelled), quick=resources.has_two_models)
    gaps = [guessed for guessed in gaps if identify(guessed, search.target)]
    for guessed, evidence in zip(gaps, chooser.evidence.of_gaps(gaps), strict=True):
        yield Question(search.target.lemma, evidence, labelled[guessed.gap](senses), groups)


def from_translations(resources: Resources, count: int) -> Iterator[Question]:
    """For so many words, a few hidden Tatoeba sentences. Long ones, being more like news, first."""
    resources, chance = searching(resources, "everyday"), random.Random(count)
    translations = hidden_translations(resources.language.code)

    def label(text: str) -> IsRight:
        return lambda senses: GlossMatcher([s.gloss for s in senses]).shown(translations[text])

    for reading in chance.sample(common_words(resources, dev=True), count):
        search = search_for(reading, resources)
        hits = list(corpus_hits(search, search.target.slots, _DRAWN_FROM))
        hits.sort(key=lambda hit: -len(hit.words) * chance.random())
        gaps = islice(fair_gaps([h for h in hits if h.text in translations], search), _A_WORD)
        yield from _questions(search, {gap: label(gap.passage.text) for gap in gaps})


def _given(
    resources: Resources, labels: Iterable[tuple[Reading, str, int, IsRight]]
) -> Iterator[Question]:
    """Questions of given words, each with its sentence and the character at which it starts."""
    by_word = defaultdict(dict)
    for reading, text, start, is_right in labels:
        passage = Passage(Sentence(text), resources.language)
        place = next(i for i, (_, end) in enumerate(passage.spans) if end > start)
        by_word[reading][Gap(passage, (place,))] = is_right
    for reading, labelled in by_word.items():
        search = search_for(reading, resources)
        if len(search.target.slots) == 1:
            yield from _questions(search, dict(islice(labelled.items(), _A_WORD)))


def from_picks(resources: Resources) -> Iterator[Question]:
    files = (CorpusFile(item.path) for item in resources.corpora)
    texts = {short_hash(text): text for file in files for text in file.texts()}
    rows = csv.reader(read_lines(_LABELS / f"{resources.language.code}-picks.tsv"), "excel-tab")

    def label(hashes: str) -> IsRight:
        return lambda senses: [
            any(short_hash(text) in hashes for text in glosses(s.gloss) or [s.definition])
            for s in senses
        ]

    labels = (
        (Reading(word, kind), texts[key], int(start), label(right))
        for key, word, kind, start, right in rows
        if key in texts  # the import drops damaged sentences
    )
    return _given(resources, labels)


def _semcor(corpora: Path) -> Iterator[tuple[Reading, str, int, str]]:
    """Each tagged word with its sentence, its start there, and its line in WordNet's data."""
    wordnet = corpora / "wordnet2021"
    offsets = dict(line.split()[:2] for line in read_lines(wordnet / "index.sense") if line)
    lines = {
        (name, line[:8]): line
        for name in set(_WORDNET_FILES.values())
        for line in read_lines(wordnet / f"data.{name}")
    }
    for path in sorted(corpora.glob("semcor/brown[12]/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text, words = "", []
            for token in sentence:
                text += " " if token.tag == "wf" and text else ""
                words.append((token.get("lemma", ""), token.get("lexsn", ""), len(text)))
                text += (token.text or "").replace("_", " ").replace("``", "").replace("''", "")
            for lemma, key, start in words:
                if lemma.isalpha() and (offset := offsets.get(f"{lemma}%{key}")):
                    name = _WORDNET_FILES[key[0]]
                    yield Reading(lemma, word_class(name.upper())), text, start, lines[name, offset]


def from_semcor(resources: Resources, corpora: Path, count: int) -> Iterator[Question]:
    """`corpora` is that folder of NLTK's data, with SemCor and Open English WordNet 2021."""
    chance = random.Random(count)
    rows = [row for row in _semcor(corpora) if len(row[1].split()) < 28]
    chance.shuffle(rows)
    common = set(common_words(resources, dev=True))
    words = set(chance.sample(sorted({row[0] for row in rows} & common, key=str), count))

    def label(line: str) -> IsRight:
        return lambda senses: [f"| {s.definition[:40]}" in line for s in senses]

    labels = ((*row[:3], label(row[3])) for row in rows if row[0] in words)
    return (question for question in _given(resources, labels) if any(question.right))
