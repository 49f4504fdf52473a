"""Gaps that someone else has chosen, as for `cloze-ai score` and the evaluations."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..files.documents import read_lines
from ..files.read_errors import at_line
from ..language.language import Language
from ..language.tokens import Span, normalize
from ..library import Library
from .answers.gap_word import GapWord, Question
from .answers.judge import judge
from .gap import Gap, guess_gaps
from .resources import Resources, load_resources
from .scoring.score import guessability
from .sentences.gaps import clue_weights
from .words.passage import Passage

BLANK = re.compile(r"_{3,}")
_LONGEST_LINE = 100_000
_BATCH = 500


def gap_at(passage: Passage, places: tuple[int, ...]) -> Gap:
    """A gap with the clues to each of its words, and no faults."""
    language, clues = passage.language, Counter[int]()
    for place in places:
        partners = language.pmi.partners(language.lemma(passage.folded[place]))
        clues.update(clue_weights(passage, (place,), partners))
    return Gap(passage, places, clues={i: pmi for i, pmi in clues.items() if i not in places})


def fill_blanks(sentence: str, words: Sequence[str]) -> tuple[str, list[Span]]:
    """Put a word in place of each `___`. Returns the text, and the words' spans in it."""
    text, *pieces = BLANK.split(normalize(sentence))
    if len(pieces) != len(words):
        raise ClozeError(
            "the sentence has {blanks} blanks (___) for {words} words",
            blanks=len(pieces),
            words=len(words),
        )
    spans = []
    for word, piece in zip(map(normalize, words), pieces, strict=True):
        spans.append((len(text), len(text) + len(word)))
        text += word + piece
    if any(start == end for start, end in spans):
        raise ClozeError("the word is empty")
    return text, spans


def gap_from_blanks(language: Language, sentence: str, words: Sequence[str]) -> Gap:
    """The gap of a sentence that has `___` for each of the words."""
    text, spans = fill_blanks(sentence, words)
    passage = Passage(Sentence(text), language)
    inside = (i for i, (a, b) in enumerate(passage.spans) if any(a < d and c < b for c, d in spans))
    return gap_at(passage, tuple(inside))


def _sentence_and_words(record: dict[str, Any]) -> tuple[str, list[str]]:
    """Several blanks take a word each, as in "Hon ___ inte ___ fisk." and "tycker om"."""
    sentence, word = record["sentence"], record["word"]
    return sentence, word.split() if len(BLANK.findall(sentence)) > 1 else [word]


def _checked_record(line: str) -> dict[str, Any]:
    if len(line) > _LONGEST_LINE:
        raise ClozeError("longer than {most:,} characters", most=_LONGEST_LINE)
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ClozeError("not JSON ({cause})", cause=error) from error
    if not isinstance(record, dict) or not all(
        isinstance(record.get(key), str) for key in ("sentence", "word")
    ):
        raise ClozeError('it needs a "sentence" and a "word", both text')
    if not all(
        isinstance(record.get(key, ""), str) for key in ("typed", "definition") if "typed" in record
    ):
        raise ClozeError('"typed" and "definition" must be text')
    text, spans = fill_blanks(*_sentence_and_words(record))
    if "typed" in record and not any(
        any(map(str.isalnum, text[start:end])) for start, end in spans
    ):
        raise ClozeError("the gap holds no word")
    return record


def _verdict(record: dict[str, Any], resources: Resources) -> dict[str, str]:
    """The key that a record with a typed answer gains."""
    if "typed" not in record:
        return {}
    text, spans = fill_blanks(*_sentence_and_words(record))
    question = Question(text, tuple(spans), definition=record.get("definition", ""))
    return {"verdict": judge(GapWord(question, resources), record["typed"]).verdict.value}


def score_file(
    path: Path, library: Library, language: str, pack_folder: Path | None
) -> Iterator[dict[str, Any]]:
    """Each record of a JSON Lines file, with its scores. All are checked before any is scored."""
    resources = load_resources(library, language, pack_folder)
    records = []
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            with at_line(path, number):
                records.append(_checked_record(line))
    for start in range(0, len(records), _BATCH):
        batch = records[start : start + _BATCH]
        gaps = [gap_from_blanks(resources.language, *_sentence_and_words(r)) for r in batch]
        for record, guessed in zip(batch, guess_gaps(resources.best_model, gaps), strict=True):
            scores = {
                "cross_entropy": round(guessed.guess.cross_entropy, 3),
                "pmi": round(guessed.gap.pmi, 2),
                "guessability": round(guessability(guessed), 4),
            }
            yield record | scores | _verdict(record, resources)
