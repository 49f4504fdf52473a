"""The glossary of one Yomitan term: plain strings, or structured content."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..article import BLOCKS, MAX_DEPTH, Line, Role, role_of, text_lines
from ..entry import Sense
from ..glosses import glosses, unusual_labels
from .yomitan_tags import class_of_tags

_ASIDES = re.compile(
    r"(?:misc|field|dialect)-info|sense-note|lang-source|info-gloss|redirect-glossary|graphic"
    r"|notes|references|refGlosses|infoGlossary|sourceLanguages|formsTable|related-words"
)
_HEAD_LINE = {"content": "Grammar-content"}
_MAX_TRANSLATION, _MAX_LINE = 40, 10_000
_DESCRIPTION = re.compile(r"(?:\([^()]*\) )?(?:[^\s,;()]+ ){4}|.*:$")
"""A line that opens with five words or more, or that ends in a colon."""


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
    for box in _children(preamble):
        for part in _children(box) if isinstance(box, dict) else ():
            if isinstance(part, dict) and part.get("data") == _HEAD_LINE:
                return text if isinstance(text := part.get("content"), str) else ""
    return ""


def _usage(tags: dict[str, Any]) -> str:
    """What a sense's tags put before it: "(sports) "."""
    labels = [tag["title"] for tag in _children(tags) if _narrows_use(tag)]
    return f"({', '.join(labels)}) " if labels else ""


def _narrows_use(tag: Any) -> bool:
    """Whether a sense's tag names a field, or says that the sense is unusual."""
    if not isinstance(tag, dict) or "title" not in tag:
        return False
    return tag["title"] in unusual_labels() or tag.get("data", {}).get("category") == "topic"


@lru_cache(1000)
def _role(tag: str, kind: str, *classes: str) -> Role | None:
    return "hidden" if _ASIDES.fullmatch(kind) else role_of(tag, " ".join(classes))


class _Flattener:
    """Turns a glossary's structured content, which is HTML as JSON, into lines."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.codes: list[str] = []
        self.head_line = ""
        self._tags: list[str] = []
        self._is_open = False
        """Whether more text belongs to the last line."""

    def _text(self, text: str, role: Role, level: int) -> None:
        if self._tags and text.strip():
            self.lines.append(Line(class_of_tags(self._tags) or "other", "grammar"))
            self._tags = []
        if self._is_open and self.lines[-1].role == role:
            text = self.lines.pop().text + text
        for line in text.split("\n"):
            self.lines.append(Line(line, role, level))
        self._is_open = len(text) < _MAX_LINE

    def walk(self, node: Any, role: Role = "meaning", level: int = 0, depth: int = 0) -> None:
        """Add a node's text. `level` counts the list items around it, and `depth` all nodes."""
        if depth > MAX_DEPTH:
            raise RecursionError
        for child in node if isinstance(node, list) else (node,):
            if isinstance(child, str):
                self._text(child, role, level)
                continue
            if isinstance(child, list):
                self.walk(child, role, level, depth + 1)
                continue
            tag, content = child.get("tag", "div"), child.get("content")
            if data := child.get("data"):
                kind = data.get("content", "")
                if self._takes_note(child, kind, role, level):
                    continue
                inner = _role(tag, kind, *data.values())
                if kind in ("glossary", "examples"):
                    content = _shown_children(child, kind)
            else:
                inner = _role(tag, "")
            if inner == "hidden":
                continue
            if is_block := tag in BLOCKS:
                self._is_open = False
            if content := content or child.get("text"):
                self.walk(content, inner or role, level + (tag == "li"), depth + 1)
            if is_block:
                self._is_open = False

    def _takes_note(self, node: dict[str, Any], kind: str, role: Role, level: int) -> bool:
        """Take what an element says about the word. Return whether that is all that it says."""
        if code := node["data"].get("code"):
            self.codes.append(code)
        if kind == "preamble":
            self.head_line = self.head_line or _head_line(node)
        elif code and kind in ("", "part-of-speech-info"):
            self._tags.append(code)
        elif kind == "tags":
            self._text(_usage(node), role, level)
        else:
            return False
        return True


def _without_headings(lines: list[Line]) -> list[Line]:
    """The lines less those that only describe the senses below them, and translate nothing."""
    if all(line.depth < 2 for line in lines):
        return lines
    meanings = [line for line in lines if line.role == "meaning" and glosses(line.text)]
    headings = [
        line
        for line, below in pairwise(meanings)
        if below.depth > line.depth > 0 and _DESCRIPTION.match(line.text)
    ]
    return [line for line in lines if line not in headings]


def _texts(node: Any, role: Role) -> tuple[str, ...]:
    flattened = _Flattener()
    flattened.walk(node)
    return tuple([line.text for line in flattened.lines if line.role == role])


def plain_list(glossary: list[Any], *, monolingual: bool) -> tuple[list[Sense], str] | None:
    """The senses and headword line of a Wiktionary term whose senses are not nested, else None.

    Nearly all its terms are so, and this reads them in a third of the time of `read_content`.
    """
    senses, head_line = [], ""
    try:
        (whole,) = glossary
        for part in whole["content"]:
            kind = part["data"]["content"] if "data" in part else ""
            if kind == "glosses":
                for item in part["content"]:
                    (box,) = item["content"]
                    first, *rest = box["content"]
                    text = first if isinstance(first, str) else _usage(first) + rest.pop(0)
                    if any(node["tag"] != "details" for node in rest):
                        return None
                    examples = _texts(rest, "example") if rest else ()
                    definition, gloss = (text, "") if monolingual else ("", text)
                    senses.append(Sense(definition, gloss, examples))
            elif kind == "synonyms":
                senses[-1] = replace(senses[-1], synonyms=_texts(part, "synonym"))
            elif kind != "backlink":
                (preamble,) = part["content"]
                if preamble["data"]["content"] != "preamble":
                    return None
                head_line = _head_line(preamble)
    except (LookupError, TypeError, ValueError):
        return None
    return (senses, head_line) if senses else None


def read_content(glossary: list[Any], *, one_sense: bool) -> tuple[list[Line], list[str], str]:
    """A glossary's lines, the tags inside it, and its headword line.

    Short strings are one sense.
    """
    if all(isinstance(x, str) and (one_sense or len(x) <= _MAX_TRANSLATION) for x in glossary):
        return text_lines(", ".join(glossary)), [], ""
    flattened = _Flattener()
    flattened.walk([{"content": item} if isinstance(item, str) else item for item in glossary])
    return _without_headings(flattened.lines), flattened.codes, flattened.head_line
