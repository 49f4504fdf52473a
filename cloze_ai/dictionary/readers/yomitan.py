"""Yomitan's term banks, with plain glossaries or structured content."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import ClozeError
from ...files.documents import MAX_LINE, Document, Progress, documents, part_of, reading
from ..article import MAX_DEPTH, Line, article_entries, markup_lines, text_lines
from ..entry import Entry
from ..labels import class_of, gender_of, labels_in

NAME = "Yomitan"
PART = re.compile(r"(?:term|tag|kanji)(?:_meta)?_bank_\d+\.json|index\.json")

_BANK = re.compile(r"term_bank_(\d+)\.json")
_BETWEEN = re.compile(r"[\s,]*")
_MAX_TRANSLATION = 40


def matches(document: Document) -> bool:
    return bool(re.match(r'\ufeff?\s*\[\s*\[\s*"', document.head))


def _terms(document: Document) -> Iterator[list[Any]]:
    """The items of one JSON array, which as a whole can be too large to parse."""
    pieces = document.pieces()
    decode = json.JSONDecoder().raw_decode
    buffer, position = next(pieces, "").removeprefix("["), 0
    while True:
        position = between.end() if (between := _BETWEEN.match(buffer, position)) else position
        if buffer.startswith("]", position):
            return
        try:
            term, position = decode(buffer, position)
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            if len(rest) > MAX_LINE:
                raise ClozeError(f"{document.name}: a term is too long") from error
            # Doubling keeps a long term from being parsed again for each piece.
            if not (more := "".join(islice(pieces, 1 + len(rest) // 30_000))):
                raise ClozeError(f"{document.name}: broken or cut JSON ({error.msg})") from error
            buffer, position = rest + more, 0
        else:
            yield term


def _html(content: Any, depth: int = 0) -> str:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(content, str):
        return html.escape(content).replace("\n", "<br>")
    if isinstance(content, list):
        return "".join(_html(item, depth + 1) for item in content)
    tag = html.escape(content.get("tag", "div"))
    classes = html.escape(" ".join(content.get("data", {}).values()))
    inner = _html(content.get("content", content.get("text", "")), depth + 1)
    return f'<{tag} class="{classes}">{inner}</{tag}>'


def _lines(glossary: list[Any]) -> list[Line]:
    """Short strings are translations of one sense."""
    if all(isinstance(item, str) and len(item) <= _MAX_TRANSLATION for item in glossary):
        return text_lines(", ".join(glossary))
    return markup_lines("<br>".join(map(_html, glossary)))


def _entries(term: list[Any], *, monolingual: bool) -> Iterator[Entry]:
    word, spoken, tags, rules = term[:4]
    # Version 1 has its glosses one by one at the end of the term.
    glossary = term[5] if isinstance(term[5], list) else term[5:]
    labels = labels_in(f"{tags or ''} {rules}")
    word_class = class_of(re.sub(r"^(v)[1-5sk].*|^(adj|adv|n)-.*", r"\1\2", x) for x in labels)
    meanings = [item for item in glossary if not isinstance(item, list)]
    for entry in article_entries(word, _lines(meanings), monolingual=monolingual):
        yield replace(
            entry,
            word_class=word_class or entry.word_class,
            gender=gender_of(labels) or entry.gender,
            pronunciation=spoken if spoken not in ("", word) else entry.pronunciation,
        )
    for lemma, *_ in (item for item in glossary if isinstance(item, list)):
        yield Entry(lemma, (), word_class, inflections=(word,))


def read(document: Document, language: str, *, monolingual: bool = False) -> Iterator[Entry]:
    for term in _terms(document):
        yield from _entries(term, monolingual=monolingual)


def read_folder(folder: Path, language: str, progress: Progress) -> Iterator[Entry]:
    about = {}
    if (index := folder / "index.json").is_file():
        with reading(index), index.open("rb") as stream:
            about = json.loads(stream.read(MAX_LINE))
    if (source := about.get("sourceLanguage") or language) != language:
        raise ClozeError(f"{index}: this dictionary is for the language {source}, not {language}")
    monolingual = about.get("targetLanguage") == language
    banks = sorted((int(n[1]), p) for p in folder.iterdir() if (n := _BANK.fullmatch(p.name)))
    for i, (_, bank) in enumerate(banks):
        for document in documents(bank, part_of(progress, i / len(banks), (i + 1) / len(banks))):
            with reading(document.name):
                yield from read(document, language, monolingual=monolingual)
