"""A gap that someone else has chosen, as for `cloze-ai score` and the evaluations."""

import re
from collections import Counter
from collections.abc import Sequence

from ...corpus.sentence import Sentence
from ...errors import ClozeError
from ...language.language import Language
from ...language.tokens import Span, normalize
from ..sentences.clues import clue_weights
from ..words.passage import Passage
from .gap import Gap

BLANK = re.compile(r"_{3,}")


def gap_at(passage: Passage, places: tuple[int, ...]) -> Gap:
    """With the clues to each of its words, and no faults."""
    language, clues = passage.language, Counter[int]()
    for place in places:
        partners = language.pmi.partners(language.lemma(passage.folded[place]))
        clues.update(clue_weights(passage, (place,), partners.get))
    return Gap(passage, places, clues={i: pmi for i, pmi in clues.items() if i not in places})


def written_out(sentence: str, words: Sequence[str]) -> tuple[str, list[Span]]:
    """A sentence with `___` for each of the words, as a text and the words' places in it."""
    text, *pieces = BLANK.split(normalize(sentence))
    if len(pieces) != len(words):
        raise ClozeError(f"the sentence has {len(pieces)} blanks (___) for {len(words)} words")
    spans = []
    for word, piece in zip(map(normalize, words), pieces, strict=True):
        spans.append((len(text), len(text) + len(word)))
        text += word + piece
    if any(start == end for start, end in spans):
        raise ClozeError("the word is empty")
    return text, spans


def filled(language: Language, sentence: str, words: Sequence[str]) -> Gap:
    text, spans = written_out(sentence, words)
    passage = Passage(Sentence(text), language)
    inside = (i for i, (a, b) in enumerate(passage.spans) if any(a < d and c < b for c, d in spans))
    return gap_at(passage, tuple(inside))
