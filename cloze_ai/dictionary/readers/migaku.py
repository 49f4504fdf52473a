"""Migaku's JSON, which VocabSieve and jidoujisho read too: an object for each term."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ...files.documents import Document, signature
from ...language.tokens import is_unspaced
from ..article import article_entries, glossary_lines
from ..entry import Entry
from ..labels import class_of, gender_of, labels_in
from .json_array import json_items

matches = signature(r'\A\s*\[\s*\{[^{}]*?"(?:term|definition)"\s*:')


def read(document: Document, language: str) -> Iterator[Entry]:
    for item in chain.from_iterable(json_items(map(str.encode, document.pieces()))):
        word, other, sound, grammar, meaning = (
            str(item.get(key) or "")
            for key in ("term", "altterm", "pronunciation", "pos", "definition")
        )
        labels = labels_in(grammar)
        for entry in article_entries(word, glossary_lines(meaning), monolingual=False):
            yield replace(
                entry,
                word_class=class_of(labels) or entry.word_class,
                gender=gender_of(labels) or entry.gender,
                pronunciation=sound if sound not in ("", word) else entry.pronunciation,
                spellings=(other,) if is_unspaced(other) else (),
            )
