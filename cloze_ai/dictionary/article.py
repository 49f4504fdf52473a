"""Entries from an article that was laid out to be read, in HTML, XDXF or plain text."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from ..language.fields import is_markup, without_entities
from ..language.tokens import is_unspaced
from .entry import Entry, Sense
from .kokugo import is_kokugo, kokugo_senses
from .labels import class_of, gender_of, labels_in

Role = Literal["meaning", "description", "example", "pronunciation", "grammar", "synonym", "hidden"]
"""A description is in the headword's own language, and the meaning after it translates it."""

MAX_DEPTH = 100
BLOCKS = frozenset(
    {"blockquote", "br", "dd", "def", "details", "div", "dl", "dt", "hr", "li", "ol", "p", "ul"}
    | {"table", "td", "tr", "h1", "h2", "h3", "h4"}
)
_EMPTY = frozenset(("br", "hr", "img", "link", "meta"))
_ROLE_OF_TAG: dict[str, Role] = {
    **dict.fromkeys(("script", "style", "summary", "sup", "rt", "rp", "k", "rref"), "hidden"),
    "ex": "example",
    "gr": "grammar",
}
_ROLE_OF_CLASS: dict[Role, re.Pattern[str]] = {
    "hidden": re.compile(
        r"\b(?:preamble|backlink|attribution|tags?|forms|xref|etymology|example-sentence-b"
        r"|synonyms-label|antonyms?)\b"
    ),
    "description": re.compile(r"\bsense-label\b"),
    "pronunciation": re.compile(r"\b(?:phon|phonetics?|ipa)\b"),
    "synonym": re.compile(r"\bsynonyms?\b"),
    "example": re.compile(r"\bexamples?\b"),
    "grammar": re.compile(r"\b(?:grammar|pos)\b"),
}
_OUTLINE = re.compile(r"(?:<i>[^<]*</i><br><ol>(?:<li>[^<]*</li>)*</ol>(?:<br>)?)+")
_PART, _ITEM = re.compile(r"<i>([^<]*)</i><br><ol>(.*?)</ol>", re.DOTALL), re.compile("<li>([^<]*)")
_NUMBER = re.compile(r"(?:^|\s)\(?\d{1,2}[.):](?:\s|$)")
_BULLET = re.compile(r"^[-*•·◆▪–]\s+")
_SOUND = re.compile(r"/[^/\s][^/]{0,60}/|\[[^\[\]]{1,60}\]")
_SOUNDS = re.compile(rf"^(?:(?:{_SOUND.pattern})[, ]*)+(?!\S)")
_SHORT_LABEL = re.compile(r"(?:n|v|vt|vi|adj|adv|prep|conj|pron)\.(?= |$)")
_HEADING = re.compile(
    "noun|verb|adj|adjective|adv|adverb|name|proper noun|pron|pronoun|det|article|conj|conjunction"
    "|prep|preposition|postp|particle|num|numeral|intj|interjection|abbrev|character|symbol|punct"
    "|prefix|infix|suffix|affix|phrase|prep_phrase|proverb|romanization|counter|classifier"
    "|syllable|combining_form|circumpos"
)


class Line(NamedTuple):
    text: str
    role: Role = "meaning"
    depth: int = 0
    """How many list items the line stands in."""


def text_lines(text: str) -> list[Line]:
    return [Line(line) for line in text.splitlines()]


@lru_cache(1000)
def role_of(tag: str, classes: str) -> Role | None:
    """What an element holds, if its tag or classes tell."""
    named = (role for role, names in _ROLE_OF_CLASS.items() if names.search(classes.lower()))
    return _ROLE_OF_TAG.get(tag) or next(named, None)


class _Flattener(HTMLParser):
    """Turns HTML or XDXF into lines, each with its role."""

    def __init__(self, *, xdxf: bool = False) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._xdxf = xdxf
        self._open: list[tuple[str, Role]] = [("", "meaning")]
        self._pieces: list[str] = []
        self._role: Role = "meaning"

    def end_line(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        depth = sum(tag == "li" for tag, _ in self._open)
        # Line feeds are breaks in XDXF, and white space in HTML.
        texts = text.splitlines() if self._xdxf else [text]
        self.lines += [Line(text, self._role, depth) for text in texts]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in BLOCKS and self._pieces:
            self.end_line()
        if tag == "li" == self._open[-1][0]:
            self._open.pop()
        if tag not in _EMPTY and len(self._open) < MAX_DEPTH:
            outer, is_sound = self._open[-1][1], tag == "tr" and self._xdxf
            role = "pronunciation" if is_sound else role_of(tag, dict(attrs).get("class") or "")
            self._open.append((tag, role if role and outer != "hidden" else outer))

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS and self._pieces:
            self.end_line()
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break

    def handle_data(self, data: str) -> None:
        role = self._open[-1][1]
        if role != "hidden":
            if role != self._role and self._pieces:
                self.end_line()
            self._role = role
            self._pieces.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Older Pythons raise AssertionError on a stray `<![`."""
        return self.parse_bogus_comment(i)


def markup_lines(markup: str, *, xdxf: bool = False) -> list[Line]:
    flattener = _Flattener(xdxf=xdxf)
    flattener.feed(markup)
    flattener.close()
    flattener.end_line()
    return flattener.lines


def glossary_lines(text: str) -> list[Line]:
    """The lines of text that is said to be plain. Exports and converters leave HTML in it."""
    if is_markup(text):
        return markup_lines(text.replace("\n", "<br>"))
    return text_lines(without_entities(text))


def _with_headings(lines: list[Line]) -> Iterator[Line]:
    """Mark word classes. A bare "noun" is one only above a meaning: it may also be a gloss."""
    for i, line in enumerate(lines):
        if line.role != "meaning":
            yield line
        elif label := _SHORT_LABEL.match(line.text):
            yield from (Line(label[0], "grammar"), Line(line.text[label.end() :].strip()))
        elif _HEADING.fullmatch(line.text.lower()) and any(
            below.depth > line.depth or not line.depth for below in lines[i + 1 : i + 2]
        ):
            yield Line(line.text, "grammar")
        else:
            yield line


def _without_head(word: str, lines: list[Line]) -> Iterator[Line]:
    """The lines, less an opening headword. A lone "taxi" is a translation, though."""
    kept = list(lines)
    if kept and kept[0].role == "meaning":
        text = kept[0].text
        rest = text.removeprefix(word).strip()
        sounds = _SOUNDS.match(rest)
        if sounds and (rest != text or rest[0] == "/" or sounds[0] == rest):
            kept[:1] = [Line(sounds[0], "pronunciation"), Line(rest[sounds.end() :].strip())]
        elif text == word and len(kept) > 1 and not kept[0].depth:
            del kept[0]
    return _with_headings([line for line in kept if line.text])


def _meanings(text: str) -> list[str]:
    if _SOUND.fullmatch(text):
        return []
    return _NUMBER.split(text)[1:] if _NUMBER.match(text) else [_BULLET.sub("", text)]


def sense_of(meaning: str, *, monolingual: bool) -> Sense:
    return Sense(definition=meaning) if monolingual else Sense(gloss=meaning)


def article_entries(word: str, lines: Iterable[Line], *, monolingual: bool) -> list[Entry]:
    """One entry for each word class that the article names. Each line is a sense."""
    kept = [Line(text, role, n) for raw, role, n in lines if (text := " ".join(raw.split()))]
    if is_unspaced(word):
        texts = [line.text for line in kept if line.role == "meaning"]
        if is_kokugo(word, texts):
            word_class, senses = kokugo_senses(word, texts)
            return [Entry(word, tuple(senses), word_class)] if senses else []
    parts: list[tuple[list[str], list[Sense]]] = [([], [])]
    sound = description = ""
    for line in _without_head(word, kept):
        labels, senses = parts[-1]
        if line.role == "grammar":
            parts.append((labels_in(line.text) + ([] if senses else labels), []))
        elif line.role == "pronunciation":
            first = _SOUND.match(line.text)
            sound = sound or (first[0][1:-1] if first else line.text)
        elif line.role == "description":
            description = line.text
        elif line.role == "meaning" and description:
            senses.append(Sense(description, line.text))
            description = ""
        elif line.role == "meaning":
            senses += [sense_of(text, monolingual=monolingual) for text in _meanings(line.text)]
        elif senses and line.role == "synonym":
            senses[-1] = replace(senses[-1], synonyms=(*senses[-1].synonyms[:19], line.text))
        elif senses:
            senses[-1] = replace(senses[-1], examples=(*senses[-1].examples[:9], line.text))
    return [
        Entry(word, tuple(senses), class_of(labels), gender_of(labels), pronunciation=sound)
        for labels, senses in parts
        if senses
    ]


def html_entries(word: str, markup: str, *, monolingual: bool) -> list[Entry]:
    """The entries of an HTML article. Wiktionary's plain lists of senses need no parser."""
    parts = _PART.findall(markup) if _OUTLINE.fullmatch(markup) else []
    if not parts or any(not _HEADING.fullmatch(heading) for heading, _ in parts):
        return article_entries(word, markup_lines(markup), monolingual=monolingual)
    entries = []
    for heading, items in parts:
        texts = map(html.unescape, _ITEM.findall(items))
        senses = tuple(sense_of(text, monolingual=monolingual) for text in texts)
        entries.append(Entry(word, senses, class_of([heading])))
    return entries


def is_monolingual(title: str) -> bool:
    """Whether a title is like "Svensk ordbok (sv-sv)", the only sign that these formats give."""
    return bool(re.search(r"\b([a-z]{2,3})-\1\b", title.lower()))
