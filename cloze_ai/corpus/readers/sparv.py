"""Språkbanken's XML, with `<w>` or `<token>` elements inside `<sentence>`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from ...files.documents import Document
from ...files.xml_records import xml_records
from ...language.spacing import join_tokens
from ...language.tags import Tagged, word_class
from ...language.tokens import normalize
from ..line_joining import closed_tokens, unwrapped
from ..sentence import NO_ORIGIN, Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin_in

SparvToken = tuple[str, Mapping[str, str]]
"""A token's text, and Sparv's attributes for it."""

_TOKENS = ("w", "token")
_OF_PHRASE = re.compile(r" |\D:\d+$")
_TAG = re.compile(r"<(?:w|token|sentence)[\s>]")


def matches(document: Document) -> bool:
    return document.is_markup and bool(_TAG.search(document.head))


@lru_cache(1 << 16)
def _word(text: str, lemmas: str, tag: str) -> tuple[str, str, str]:
    """Form, lemma and class. `lemmas` also has the token's phrases, such as "i enlighet med:01"."""
    form = normalize(text)
    single = (x for x in lemmas.strip("|").split("|") if " " in form or not _OF_PHRASE.search(x))
    return form, next(single, ""), word_class(tag)


def tagged_sentence(tokens: Sequence[SparvToken], origin: Origin) -> Sentence:
    tokens = [token for token in tokens if token[0].strip()]
    position = {token.get("ref", "").lstrip("0"): i for i, (_, token) in enumerate(tokens)}
    position.pop("", None)
    tags, tails = [], []
    for text, token in tokens:
        get = token.get
        lemmas = get("lemma") or get("baseform", "")
        form, lemma, kind = _word(text, lemmas, "PM" if "ne" in token else get("pos", ""))
        head = position.get((get("dephead") or get("dephead_ref", "")).lstrip("0"), -1)
        tags.append(Tagged(form, lemma, kind, get("msd", ""), head, get("deprel", "")))
        tails.append(" " if get("_tail") else "")
    if any(tails):
        text = "".join([tag.form + tail for tag, tail in zip(tags, tails, strict=True)])
    else:
        text = closed_tokens(join_tokens([tag.form for tag in tags]))
    return Sentence(" ".join(text.split()), origin, "", tuple(tags))


def _tokens(sentence: Element) -> list[SparvToken]:
    for entity in sentence.iter("ne"):
        # Times and measures are marked as entities too.
        if "ENAMEX" in entity.get("ex", "ENAMEX"):
            for token in entity.iter():
                token.set("ne", "name")
    return [
        ("".join(token.itertext()) if len(token) else token.text or "", token.attrib)
        for token in sentence.iter()
        if token.tag in _TOKENS
    ]


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    parent, origin = None, NO_ORIGIN
    for *above, sentence in xml_records(document, ("sentence",)):
        if above and above[-1] is not parent:
            parent = above[-1]
            origin = origin_in({key: value for outer in above for key, value in outer.items()})
        if tokens := _tokens(sentence):
            yield tagged_sentence(tokens, origin)
        else:
            yield from sentences_of(unwrapped("".join(sentence.itertext())), intake.rules, origin)
