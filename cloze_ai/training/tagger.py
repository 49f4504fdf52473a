"""Tags and dependencies from spaCy."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ..errors import ClozeError
from ..language.tags import Tagged, word_class


@cache
def load_tagger(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise ClozeError(f"{name}: no such spaCy model is installed") from error


def parse_tokens(name: str, sentences: Iterable[list[str]]) -> Iterator[tuple[Tagged, ...]]:
    """One tag for each token as it is given."""
    from spacy.tokens import Doc

    vocabulary = load_tagger(name).vocab
    return tag_texts(name, (Doc(vocabulary, tokens) for tokens in sentences), parse=True)


def tag_texts(name: str, texts: Iterable[Any], *, parse: bool) -> Iterator[tuple[Tagged, ...]]:
    for text in load_tagger(name).pipe(texts, disable=[] if parse else ["parser"]):
        yield tuple(
            Tagged(
                token.text,
                token.lemma_,
                word_class(token.pos_, str(token.morph), token.dep_),
                str(token.morph),
                -1 if token.head.i == token.i else token.head.i,
                token.dep_,
            )
            for token in text
        )
