"""Lingvo's DSL: lines of headwords, each group above an indented card."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.codes import code_named
from ..article import article_entries
from ..entry import Entry, Sense
from ..labels import WITH_NEUTER, class_of, gender_of
from ..wiktionary import codes_for, fit_for_cards
from .dsl_markup import grammar_in, headwords, parse_card, translations

NAME = "DSL"
_MAX_LINE, _MAX_HEADWORDS = 5000, 100

_LANGUAGE = r'(?m)^#{}_LANGUAGE\s+"?([A-Za-z][a-z]+)'
_GENDERED = re.compile(r"\[p\](?:\[[^\[\]]*\]|<)*[mfcмж]\b")
_COMMENT = re.compile(r"\{\{.*?\}\}")

_Cards = Iterable[tuple[list[str], list[str]]]


def matches(document: Document) -> bool:
    return document.suffix == ".dsl" or bool(re.match(r'\s*#NAME\s+"', document.head))


def _lines(document: Document) -> Iterator[str]:
    """The lines without the header, and without comments, which may run over lines."""
    opened = ""
    for line in document.lines():
        line, opened, _ = _COMMENT.sub("", opened + line[:_MAX_LINE].rstrip()).partition("{{")
        if line.strip() and not line.startswith("#"):
            yield line


def _is_cut(last: str, document: Document) -> bool:
    """Whether the file stops in a headword, in a tag, or before an end tag that it uses."""
    unclosed = (tag for tag in re.findall(r"\[([a-z]+)[\d\] ]", last) if f"[/{tag}]" not in last)
    return document.ends_in_mid_line and (
        not last[0].isspace()
        or last.rfind("[") > last.rfind("]")
        or any(f"[/{tag}]" in document.head for tag in unclosed)
    )


def _cards(document: Document) -> _Cards:
    """Each card's headwords and lines. "@ phrase" opens a card inside one, and "@" ends it."""
    words: list[str] = []
    body: list[str] = []
    inner: list[tuple[list[str], list[str]]] = []
    into, line = body, ""
    for line in _lines(document):
        if not line[0].isspace():
            if body or inner:
                yield from ((words, body), *inner)
                words, body, inner = [], [], []
            into = body
            words += headwords(line) if len(words) < _MAX_HEADWORDS else ()
        elif not (text := line.strip()).startswith("@"):
            into.append(text)
        elif phrases := headwords(text[1:].replace("~", "".join(words[:1]))):
            inner.append((phrases, into := []))
        else:
            into = body
    if line and _is_cut(line, document):
        raise FormatError("the file is cut short; fetch it again")
    yield from ((words, body), *inner)


def _entries(cards: _Cards, *, has_neuter: bool, monolingual: bool) -> Iterator[Entry]:
    for words, body in cards:
        card = parse_card(words[0], body, has_neuter=has_neuter)
        # A two-way dictionary has the translations for further headwords.
        foreign = {word for word, _ in translations(body)} & {*words[1:]} if words[1:] else set()
        for word in dict.fromkeys([words[0], *(word for word in words if word not in foreign)]):
            for entry in article_entries(word, card.lines, monolingual=monolingual):
                if foreign and not monolingual:
                    senses = tuple(replace(sense, definition=card.note) for sense in entry.senses)
                    entry = replace(entry, senses=senses)
                yield entry


def _turned_round(cards: _Cards, *, has_neuter: bool) -> Iterator[Entry]:
    """An entry for each translation. The gloss that most cards give comes first."""
    votes: dict[str, Counter[tuple[str, str]]] = {}
    genders: dict[tuple[str, str], str] = {}
    for words, body in cards:
        lines = parse_card(words[0], body[:1], has_neuter=False).lines
        word_class = class_of(line.text.split()[0] for line in lines if line.role == "grammar")
        for place, (word, label) in enumerate(translations(body), 1):
            if word in words[1:]:
                votes.setdefault(word, Counter())[words[0], word_class] += 60 // place
                if gender := gender_of(grammar_in(label, has_neuter=has_neuter)):
                    genders.setdefault((word, words[0]), gender)
    for word, counted in votes.items():
        for (gloss, word_class), _ in counted.most_common():
            yield Entry(word, (Sense(gloss=gloss),), word_class, genders.get((word, gloss), ""))


def read(document: Document, language: str) -> Iterator[Entry]:
    source, target = (
        code_named("".join(re.findall(_LANGUAGE.format(side), document.head)[:1]))
        for side in ("INDEX", "CONTENTS")
    )
    # "n" is a noun, but for a dictionary that marks the other genders in that place.
    has_neuter = language in WITH_NEUTER and bool(_GENDERED.search(document.head))
    cards = ((words, body) for words, body in _cards(document) if words)
    if not source or source in codes_for(language):
        monolingual = bool(source) and source == target
        return fit_for_cards(_entries(cards, has_neuter=has_neuter, monolingual=monolingual))
    if target in codes_for(language):
        return _turned_round(cards, has_neuter=has_neuter)
    raise FormatError(
        "its #INDEX_LANGUAGE line says {source}, not {language}", source=source, language=language
    )
