"""Word classes and lemmas for a lexicon: from spaCy, from tagged text and from word lists."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..corpus.readers import read_corpus
from ..errors import ClozeError
from ..files.documents import read_lines
from ..language.building.paradigms import TaggedWord
from ..language.rules import Rules
from ..language.tags import Tagged, form_name, gender, word_class
from ..language.tokens import fold

_LEMGRAM_CLASSES = {"noun": "nn", "verb": "vb", "adjective": "av", "adverb": "ab"}
_KELLY_CLASSES = {
    "noun-en": [("noun", "NN.UTR.SIN")],
    "noun-ett": [("noun", "NN.NEU.SIN")],
    "noun-en/-ett": [("noun", "NN.UTR.SIN"), ("noun", "NN.NEU.SIN")],
    "verb": [("verb", "VB.INF")],
    "adjective": [("adjective", "JJ")],
    "adverb": [("adverb", "AB")],
}
_LISTED = 3
"""The count that a word gets for its place in a learner's word list."""


@cache
def load_tagger(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise ClozeError("{name}: no such spaCy model is installed", name=name) from error


def _tagged(token: Any) -> Tagged:
    features, head = str(token.morph), -1 if token.head.i == token.i else token.head.i
    kind = word_class(token.pos_, features, token.dep_)
    return Tagged(token.text, token.lemma_, kind, features, head, token.dep_)


def parse_tokens(name: str, sentences: Iterable[list[str]]) -> Iterator[tuple[Tagged, ...]]:
    """Tags and dependencies for sentences that are cut into tokens already."""
    from spacy.tokens import Doc

    vocabulary = load_tagger(name).vocab
    return tag_texts(name, (Doc(vocabulary, tokens) for tokens in sentences), parse=True)


def tag_texts(name: str, texts: Iterable[Any], *, parse: bool) -> Iterator[tuple[Tagged, ...]]:
    for text in load_tagger(name).pipe(texts, disable=[] if parse else ["parser"]):
        yield tuple(map(_tagged, text))


def _word_statistics(rows: Iterable[list[str]]) -> Iterator[tuple[Tagged, int]]:
    """Read Språkbanken's rows of form, tag, lemgrams, whether a compound, and count."""
    for form, tag, lemgrams, _, count, *_ in (row for row in rows if len(row) > 4):
        kind = word_class(tag.partition(".")[0])
        mark = f"..{_LEMGRAM_CLASSES.get(kind)}."
        lemmas = sorted({gram.partition("..")[0] for gram in lemgrams.split("|") if mark in gram})
        for lemma in lemmas or [""]:
            yield Tagged(form, lemma, kind, tag), -(-int(count) // max(1, len(lemmas)))


def kelly_words(rows: Iterable[list[str]]) -> Iterator[tuple[Tagged, str]]:
    """The content words of the Swedish Kelly list, each with its level."""
    for row in (row for row in rows if len(row) > 7):
        word = row[6].partition("(")[0].strip()
        for kind, tag in _KELLY_CLASSES.get(row[7], []):
            yield Tagged(word, word, kind, tag), row[3]


def _tags_in(path: Path) -> Iterator[tuple[Tagged, int]]:
    first = next(read_lines(path), "").split("\t")
    rows = (line.split("\t") for line in read_lines(path))
    if "Word classes" in first:
        return ((tag, _LISTED) for tag, _ in kelly_words(rows))
    if len(first) > 4 and first[2].startswith("|") and first[4].isdigit():
        return _word_statistics(rows)
    return ((tag, 1) for sentence in read_corpus(path) for tag in sentence.tags)


def _count(tags: Iterable[tuple[Tagged, int]], rules: Rules) -> Counter[TaggedWord]:
    counts: Counter[TaggedWord] = Counter()
    for tag, count in tags:
        if (kind := tag.word_class) and tag.form.replace("-", "").isalpha():
            grammar = gender(kind, tag.features), form_name(kind, tag.features, rules)
            lemma = fold(tag.lemma) if tag.lemma.replace("-", "").isalpha() else ""
            counts[fold(tag.form), lemma, kind, *grammar] += count
    return counts


def count_tags(
    paths: Iterable[Path], sentences: Iterable[Sequence[Tagged]], rules: Rules
) -> Counter[TaggedWord]:
    """How often each (form, lemma, class, gender, form name) is in the files and sentences."""
    counts: Counter[TaggedWord] = Counter()
    for path in paths:
        if not (in_file := _count(_tags_in(path), rules)):
            raise ClozeError(
                "{path}: no tagged words; give CoNLL-U or a Språkbanken file", path=path
            )
        counts.update(in_file)
    return counts + _count(((tag, 1) for tags in sentences for tag in tags), rules)
