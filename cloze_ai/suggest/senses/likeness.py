"""What a sentence model says of the senses: how near each is to a sentence, and to its word."""

from collections.abc import Sequence

import numpy as np

from ...dictionary.entry import Sense
from ...files.pack_files import Floats
from ...language.language import Language
from ...models.interface import Blank, MeaningModel
from ..scoring.gap import Guessed

_MOST_EXAMPLES, _MOST_SYNONYMS, _MOST_RIVALS = 3, 4, 5


def in_words(sense: Sense) -> Blank:
    parts = sense.gloss, ", ".join(sense.synonyms[:_MOST_SYNONYMS]), sense.definition
    return Blank(": ".join(filter(None, parts)), ())


def _example(text: str, lemma: str, language: Language) -> Blank:
    words = ((span, language.fold(text[slice(*span)])) for span in language.spans(text))
    own = (span for span, word in words if {word, language.lemma(word)} & set(lemma.split()))
    return Blank(text, tuple(own))


def _nearest(own: Floats, examples: list[Floats]) -> Floats:
    """Of each sense's examples. One without any is taken to be as near as most."""
    found = [float((some @ own).max()) if len(some) else None for some in examples]
    known = [value for value in found if value is not None] or [0]
    return np.array([np.mean(known) if value is None else value for value in found], np.float32)


def likeness(
    gaps: Sequence[Guessed], listed: Sequence[Sense], lemma: str, model: MeaningModel | None
) -> list[dict[str, Floats]]:
    if not (model and gaps):
        return [{} for _ in gaps]
    language = gaps[0].gap.passage.language
    senses = list(map(in_words, listed))
    examples = [
        [_example(text, lemma, language) for text in sense.examples[:_MOST_EXAMPLES]]
        for sense in listed
    ]
    rivals = [Blank(", ".join(list(g.guess.rivals[0])[:_MOST_RIVALS]), ()) for g in gaps]
    sentences, bare = [found.gap.blank for found in gaps], Blank(lemma, ())
    texts = [bare, *senses, *sentences, *rivals, *(text for own in examples for text in own)]
    vectors = dict(zip(texts, model.vectors(texts), strict=True))
    meant = np.array([vectors[sense][0] for sense in senses])
    used = [[np.array([vectors[text][i] for text in own]) for own in examples] for i in (0, 1)]
    return [
        {
            "usual": meant @ vectors[bare][0],
            "sentence": meant @ vectors[sentence][0],
            "word": meant @ vectors[sentence][1],
            "like_rivals": meant @ vectors[rival][0] * bool(rival.text),
            "example": _nearest(vectors[sentence][0], used[0]),
            "word_in_example": _nearest(vectors[sentence][1], used[1]),
        }
        for sentence, rival in zip(sentences, rivals, strict=True)
    ]
