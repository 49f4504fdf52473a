"""Wiktionary as kaikki.org publishes it: one JSON object a line, per word and word class."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...errors import ClozeError
from ...files.documents import Document
from ..article import sense_of
from ..entry import Entry, Sense
from ..labels import class_of, gender_of

Record = dict[str, Any]

NAME = "kaikki.org"

_NOTE = re.compile(r"(?:^\([^()]*\))? ?\[[^\[\]]*\]$")
_UNUSED = frozenset(("obsolete", "archaic", "misspelling", "nonstandard", "dialectal"))
_DERIVED = frozenset(
    {"agent", "diminutive", "augmentative", "noun-from-verb"}
    | {"abbreviation", "initialism", "acronym", "clipping"}
)
_NOT_FORMS = _UNUSED | _DERIVED | {"table-tags", "inflection-template", "class", "auxiliary"}
_NOT_FORMS |= {"alternative", "variant", "affective", "romanization", "error-unrecognized-form"}
# Each edition names languages in its own, so these mark the entries that it does not translate.
_OWN_NAMES = frozenset(
    {"english", "svenska", "deutsch", "français", "español", "italiano", "nederlands", "português"}
    | {"język polski", "čeština", "türkçe", "русский", "νέα ελληνικά", "kurmancî", "tiếng việt"}
    | {"bahasa indonesia", "bahasa melayu", "日本語", "한국어", "漢語", "ไทย"}
)


def matches(document: Document) -> bool:
    return document.suffix == ".jsonl" or document.head.lstrip("\ufeff \t\r\n").startswith("{")


def _tags(item: Record) -> set[str]:
    return set(item.get("tags", ()))


def _lemmas(sense: Record) -> list[str]:
    """The words of which this sense is only a form. "Fahrer" is a form of "fahren", and more."""
    if _tags(sense) & _DERIVED:
        return []
    return [link["word"] for link in sense.get("form_of") or sense.get("alt_of") or ()]


def _meaning(sense: Record) -> str:
    """A subsense comes after its parents, and may be a mere note such as "[with genitive]"."""
    if explained := next((x["extra"] for x in sense.get("form_of", ()) if "extra" in x), ""):
        return str(explained)
    labelled = reversed(sense.get("raw_glosses") or sense["glosses"])
    return next((meaning for text in labelled if (meaning := _NOTE.sub("", text))), "")


def _sense(sense: Record, record: Record) -> Sense:
    examples = sorted(sense.get("examples", ()), key=lambda example: "ref" in example)
    number = sense.get("sense_index") if len(record["senses"]) > 1 else None
    shared = [
        synonym
        for synonym in record.get("synonyms", ())
        if len(record["senses"]) == 1 or (number and synonym.get("sense_index") == number)
    ]
    return replace(
        sense_of(_meaning(sense), monolingual=record.get("lang", "").lower() in _OWN_NAMES),
        examples=tuple(example.get("text", "") for example in examples),
        synonyms=tuple(synonym.get("word", "") for synonym in sense.get("synonyms", shared)),
    )


def _inflections(record: Record, gender: str) -> Iterator[str]:
    for form in record.get("forms", ()):
        tags = _tags(form)
        counterpart = gender and gender_of(tags) not in ("", gender)
        if not tags & _NOT_FORMS and not counterpart:
            yield form.get("form", "")


def _entries(record: Record) -> Iterator[Entry]:
    word, word_class = record["word"], class_of([record.get("pos", "")])
    senses = [sense for sense in record.get("senses", ()) if sense.get("glosses")]
    if own := [sense for sense in senses if not _lemmas(sense)]:
        own = [sense for sense in own if "obsolete" not in _tags(sense)] or own
        gender = gender_of(_tags(record) | _tags(own[0])) if word_class == "noun" else ""
        sound = next((sound["ipa"] for sound in record.get("sounds", ()) if "ipa" in sound), "")
        yield Entry(
            word,
            tuple(_sense(sense, record) for sense in own),
            word_class,
            gender,
            tuple(_inflections(record, gender)),
            sound.strip("/[]\\"),
        )
    for sense in senses:
        if not _tags(sense) & _UNUSED:
            for lemma in _lemmas(sense):
                yield Entry(lemma, (), word_class, inflections=(word,))


def read(document: Document, language: str) -> Iterator[Entry]:
    for number, line in enumerate(document.lines(), 1):
        try:
            record = json.loads(line) if line.strip() else {}
        except json.JSONDecodeError as error:
            raise ClozeError(
                f"{document.name}: line {number} is not JSON, or is cut short ({error.msg})"
            ) from error
        if "word" in record and record.get("lang_code", language) == language:
            yield from _entries(record)
