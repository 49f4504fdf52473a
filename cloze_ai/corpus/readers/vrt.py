"""VRT: a token a line with its attributes in columns, between lines that hold one tag each."""

import html
import re
from collections.abc import Callable, Iterator

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.tags import word_class
from ..sentence import MAX_TOKENS, NO_ORIGIN, Sentence
from .intake import Intake
from .origins import origin_in
from .sparv import SparvToken, tagged_sentence

_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?) ?-->")
_SENTENCE = re.compile(r"^<(?:sentence|s)\b[^<\n]*\n[^<\s][^<\n]*\t", re.MULTILINE)
_ATTRIBUTE = re.compile(r'\s([\w.-]+)="([^"]*)"')
_TAG = re.compile(r"<(/?\w*)")
_TEXTS = ("text", "article", "document", "doc")
_ENDS = ("/sentence", "/s", "/paragraph", "/p", "/text")


def matches(document: Document) -> bool:
    head = document.head
    return document.suffix == ".vrt" or bool(_DECLARED.search(head) or _SENTENCE.search(head))


def _columns(head: str) -> dict[str, int]:
    """The position of each attribute. Sparv's exports name none, so their content must tell."""
    if declared := _DECLARED.search(head):
        return {name.rstrip("/"): i for i, name in enumerate(declared[1].split())}
    rows = [line.split("\t") for line in head.splitlines()[:-1] if "\t" in line][:200]
    columns = list(zip(*rows, strict=False))

    def holding(test: Callable[[str], object]) -> list[int]:
        shares = (sum(bool(test(cell)) for cell in cells) / len(rows) for cells in columns)
        return [i for i, share in enumerate(shares) if i and share >= 0.5]

    tags = holding(lambda cell: cell.isupper() and word_class(cell.partition(".")[0]))
    tags.sort(key=lambda i: sum(map(len, columns[i])))
    named = dict(zip(("pos", "msd"), tags, strict=False))
    lemmas = holding(lambda cell: re.fullmatch(r"\|([^.|]+\|)+", cell)) or holding(str.islower)
    named.update(zip(["lemma"], lemmas, strict=False))
    numbers = holding(str.isdigit)
    numbers.sort(
        key=lambda i: columns[i][0].lstrip("0") != "1" or not all(map(str.isdigit, columns[i]))
    )
    if len(numbers) == 2:
        named.update(ref=numbers[0], dephead=numbers[1], deprel=numbers[1] + 1)
    return named


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    columns = _columns(document.head).items()
    origin = NO_ORIGIN
    tokens: list[SparvToken] = []
    for number, line in enumerate(document.lines(), 1):
        tag = _TAG.match(line) if "\t" not in line else None
        if tag and tag[1] in _TEXTS:
            origin = origin_in({k: html.unescape(v) for k, v in _ATTRIBUTE.findall(line)})
        elif tag and tag[1] in _ENDS and tokens:
            yield tagged_sentence(tokens, origin)
            tokens = []
        elif not tag and line.strip():
            row = html.unescape(line.rstrip("\n")).split("\t")
            tokens.append((row[0], {name: row[i] for name, i in columns if i < len(row)}))
            if len(tokens) > MAX_TOKENS:
                raise FormatError("no tag ends the sentence at line {line}", line=number)
    if tokens:
        raise FormatError("no tag ends the last sentence; is the file cut short?")
