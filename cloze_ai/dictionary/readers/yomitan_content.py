"""The glossary of one Yomitan term: plain strings, or structured content."""

import re
from itertools import pairwise
from typing import Any

from ..article import MAX_DEPTH, Flattener, Line, text_lines
from ..glosses import glosses, unusual_labels
from ..labels import class_of

_ASIDES = re.compile(
    r"(?:misc|field|dialect)-info|sense-note|lang-source|info-gloss|redirect-glossary|graphic"
    r"|notes|references|refGlosses|infoGlossary|sourceLanguages|formsTable|related-words"
)
_CLASSES = {"pn": "pron", "prt": "particle", "ptcl": "particle", "artic": "det", "adj-pn": "det"}
_CLASSES |= dict.fromkeys(("n-pr", "prop-n", "surn"), "name")
_KIND = re.compile(r"^(v)(?:[1-5kznr]|s-).*|^(adj|adv|n)-.*")
_HEAD_LINE = {"content": "Grammar-content"}
_MAX_TRANSLATION = 40
_DESCRIPTION = re.compile(r"(?:\([^()]*\) )?(?:[^\s,;()]+ ){4}|.*:$")
"""A line that opens with five words or more, or that ends in a colon."""


def class_of_tags(tags: list[str]) -> str:
    return class_of(_CLASSES.get(tag) or _KIND.sub(r"\1\2", tag) for tag in tags)


def _children(node: Any) -> list[Any]:
    content = node.get("content", node.get("text", ""))
    return content if isinstance(content, list) else [content]


def _shown_children(node: dict[str, Any], kind: str) -> list[Any]:
    children = _children(node)
    if kind == "glossary":  # the translations of one sense
        items = [_children(item) if isinstance(item, dict) else item for item in children]
        return [part for item in items for part in (", ", item)][1:]
    # An example is a sentence, and then its translation.
    return children[:1] if kind == "examples" and node.get("tag") == "ul" else children


def _head_line(preamble: dict[str, Any]) -> str:
    parts = (p for box in _children(preamble) if isinstance(box, dict) for p in _children(box))
    named = (p for p in parts if isinstance(p, dict) and p.get("data") == _HEAD_LINE)
    return next((text for part in named for text in _children(part) if isinstance(text, str)), "")


def _narrows_use(tag: Any) -> bool:
    """Whether a sense's tag names a field, or says that the sense is unusual."""
    if not isinstance(tag, dict) or "title" not in tag:
        return False
    return tag["title"] in unusual_labels() or tag.get("data", {}).get("category") == "topic"


class _ContentFlattener(Flattener):
    """Turns a glossary's structured content, which is HTML as JSON, into lines."""

    def __init__(self, glossary: list[Any]) -> None:
        super().__init__()
        self.codes: list[str] = []
        self.head_line = ""
        self._tags: list[str] = []
        for item in glossary:
            self.walk(item)
            self.end_line()

    def _text(self, text: str) -> None:
        if self._tags and text.strip():
            self.end_line()
            self.lines.append(Line(class_of_tags(self._tags) or "other", "grammar"))
            self._tags = []
        for number, line in enumerate(text.split("\n")):
            if number:
                self.end_line()
            self.handle_data(line)

    def walk(self, node: Any, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(node, str):
            self._text(node)
        elif isinstance(node, list):
            for item in node:
                self.walk(item, depth + 1)
        else:
            self._element(node, depth)

    def _element(self, node: dict[str, Any], depth: int) -> None:
        data, tag = node.get("data", {}), node.get("tag", "div")
        kind = data.get("content", "")
        if "code" in data:
            self.codes.append(data["code"])
        if kind == "preamble":
            self.head_line = self.head_line or _head_line(node)
        elif "code" in data and kind in ("", "part-of-speech-info"):
            self._tags.append(data["code"])
        elif kind == "tags":
            if labels := [tag["title"] for tag in _children(node) if _narrows_use(tag)]:
                self._text(f"({', '.join(labels)}) ")
        elif not _ASIDES.fullmatch(kind):
            self.handle_starttag(tag, [("class", " ".join(data.values()))])
            if not self.is_hidden:
                self.walk(_shown_children(node, kind), depth + 1)
            self.handle_endtag(tag)


def _without_headings(lines: list[Line]) -> list[Line]:
    """The lines less those that only describe the senses below them, and translate nothing."""
    meanings = [line for line in lines if line.role == "meaning" and glosses(line.text)]
    headings = [
        line
        for line, below in pairwise(meanings)
        if below.depth > line.depth > 0 and _DESCRIPTION.match(line.text)
    ]
    return [line for line in lines if line not in headings]


def read_content(glossary: list[Any], *, one_sense: bool) -> tuple[list[Line], list[str], str]:
    """A glossary's lines, the tags inside it, and its headword line.

    Short strings are one sense.
    """
    if all(isinstance(x, str) and (one_sense or len(x) <= _MAX_TRANSLATION) for x in glossary):
        return text_lines(", ".join(glossary)), [], ""
    flattened = _ContentFlattener(glossary)
    return _without_headings(flattened.lines), flattened.codes, flattened.head_line
