"""Yomitan's structured content, as Jitendex, JMdict and wiktionary-to-yomitan mark it up."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..article import MAX_DEPTH, Flattener, Line
from ..glosses import unusual_labels
from ..labels import class_of

_ASIDES = re.compile(
    r"(?:misc|field|dialect)-info|sense-note|lang-source|info-gloss|redirect-glossary|graphic"
    r"|notes|references|refGlosses|infoGlossary|sourceLanguages|formsTable|related-words"
)
_CLASSES = {"pn": "pron", "prt": "particle", "ptcl": "particle", "artic": "det", "adj-pn": "det"}
_CLASSES |= dict.fromkeys(("n-pr", "prop-n", "surn"), "name")
_KIND = re.compile(r"^(v)(?:[1-5kznr]|s-).*|^(adj|adv|n)-.*")


def class_of_tags(tags: list[str]) -> str:
    return class_of(_CLASSES.get(tag) or _KIND.sub(r"\1\2", tag) for tag in tags)


@dataclass
class GlossaryContent:
    lines: list[Line] = field(default_factory=list)
    usually_kana: bool = False


def _children(node: Any) -> list[Any]:
    content = node.get("content", node.get("text", ""))
    return content if isinstance(content, list) else [content]


class _Walker:
    def __init__(self) -> None:
        self.out = Flattener()
        self.usually_kana = False
        self._tags: list[str] = []

    def _text(self, text: str) -> None:
        if self._tags and text.strip():
            self.out.add_line(Line(class_of_tags(self._tags) or "other", "grammar"))
            self._tags = []
        for number, line in enumerate(text.split("\n")):
            if number:
                self.out.end_line()
            self.out.handle_data(line)

    def _inside(self, node: dict[str, Any], kind: str, depth: int) -> None:
        children = _children(node)
        if kind == "glossary":  # the translations of one sense
            items = [_children(item) if isinstance(item, dict) else item for item in children]
            children = [part for item in items for part in (", ", item)][1:]
        elif kind == "examples" and node.get("tag") == "ul":  # a sentence, then its translation
            children = children[:1]
        self.walk(children, depth + 1)

    def walk(self, node: Any, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(node, str):
            return self._text(node)
        if isinstance(node, list):
            for item in node:
                self.walk(item, depth + 1)
            return None
        data, tag = node.get("data", {}), node.get("tag", "div")
        kind = data.get("content", "")
        self.usually_kana |= data.get("code") == "uk"
        if "code" in data and kind in ("", "part-of-speech-info"):
            self._tags.append(data["code"])
        elif kind == "tags":
            titles = (item.get("title") for item in _children(node) if isinstance(item, dict))
            if labels := [title for title in titles if title in unusual_labels()]:
                self._text(f"({', '.join(labels)}) ")
        elif not _ASIDES.fullmatch(kind):
            self.out.handle_starttag(tag, [("class", " ".join(data.values()))])
            if not self.out.is_hidden:
                self._inside(node, kind, depth)
            self.out.handle_endtag(tag)
        return None


def content_of(glossary: list[Any]) -> GlossaryContent:
    walker = _Walker()
    for item in glossary:
        walker.walk(item)
        walker.out.end_line()
    return GlossaryContent(walker.out.lines, walker.usually_kana)
