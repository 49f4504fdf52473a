"""Sentences whose sense is known, each with what the product would weigh for it.

In `sense_labels/`, the .txt files are model-written, and the .tsv files model-labelled: they
hold the hashes of picks from the learner's library, and of the senses that fit them.
"""

import csv
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Sentence
from cloze_ai.dictionary.glosses import glosses
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.documents import read_lines
from cloze_ai.suggest import Options, Reading
from cloze_ai.suggest.gap import Gap, guess_gaps
from cloze_ai.suggest.resources import Resources
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.senses.definer import Definer
from cloze_ai.suggest.senses.evidence import Evidence, SenseWeigher
from cloze_ai.suggest.senses.values import WordSense
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .learner_library import DICTIONARIES, is_for_tuning
from .reader import short_hash

_FOLDER = Path(__file__).with_name("sense_labels")
_WORDNET_WORDS = 1200


@dataclass(frozen=True)
class Question:
    evidence: Evidence
    right: list[bool]
    """For each sense."""


def _question(resources: Resources, gap: Gap, weigher: SenseWeigher, right: list[bool]) -> Question:
    guessed = guess_gaps(resources.best_model, [gap], quick=resources.has_two_models)
    return Question(weigher.evidence(guessed)[0], right)


def _asked(
    resources: Resources,
    reading: Reading,
    text: str,
    start: int,
    is_right: Callable[[WordSense], bool],
) -> Question:
    """With one sense or none, there is no evidence to weigh."""
    target, _ = resolve(Query.parse(reading.lemma, resources.language, "", reading), resources)
    chooser = Definer(Search.of(resources, target, Options())).chooser()
    passage = Passage(Sentence(text), resources.language)
    right = list(map(is_right, chooser.senses))
    place = next(i for i, (_, end) in enumerate(passage.spans) if end > start)
    if len(right) < 2:
        return Question({}, right or [False])
    return _question(resources, Gap(passage, (place,)), chooser.weigher, right)


def written(resources: Resources, part: str) -> Iterator[Question]:
    for line in read_lines(_FOLDER / f"{resources.language.code}-{part}.txt"):
        word, word_class, right, text = line.strip().split(" | ")
        yield _asked(
            resources,
            Reading(word, word_class),
            re.sub(r"[\[\]]", "", text),
            text.index("["),
            lambda c, right=right: bool(glosses(c.sense.gloss) & glosses(right)),
        )


def picks(resources: Resources) -> Iterator[Question]:
    files = (CorpusFile(item.path) for item in resources.corpora)
    texts = {short_hash(text): text for file in files for text in file.texts()}
    rows = csv.reader(read_lines(_FOLDER / f"{resources.language.code}-picks.tsv"), "excel-tab")
    for key, word, word_class, start, right in rows:
        if key not in texts:  # the import has dropped it as damaged
            continue

        def is_right(one: WordSense, right: str = right) -> bool:
            texts = glosses(one.sense.gloss) or [one.sense.definition]
            return any(short_hash(text) in right for text in texts)

        yield _asked(resources, Reading(word, word_class), texts[key], int(start), is_right)


def wordnet(resources: Resources, *, dev: bool) -> Iterator[Question]:
    """The example that is asked is hidden from its sense."""
    language = resources.language
    entries = [
        entry
        for entry in read_dictionary(DICTIONARIES["en"], "en")
        if len(entry.senses) > 1
        and entry.word in language.vocabulary.index
        and is_for_tuning(entry.word) == dev
    ]
    for entry in random.Random(1).sample(entries, _WORDNET_WORDS):
        word, senses = entry.word, entry.senses[:16]
        for right, example in ((i, e) for i, s in enumerate(entry.senses) for e in s.examples):
            passage = Passage(Sentence(example), language)
            places = [i for i in passage.words if word in (passage.lemmas[i], passage.folded[i])]
            if places and len(passage.words) > 3:
                hidden = [
                    WordSense(replace(s, examples=tuple(e for e in s.examples if e != example)), i)
                    for i, s in enumerate(senses)
                ]
                gap, weigher = Gap(passage, (places[0],)), SenseWeigher(word, hidden, resources)
                yield _question(resources, gap, weigher, [i == right for i in range(len(hidden))])
