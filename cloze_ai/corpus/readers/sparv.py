"""Språkbanken's two formats.

Its XML has `<w>` or `<token>` elements inside `<sentence>`. VRT has a token a line with its
attributes in columns, between lines that hold one tag each.
"""

import html
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...files.xml_records import xml_records
from ...language.spacing import join_tokens
from ...language.tags import Tagged, word_class
from ...language.tokens import normalize
from ..line_joining import closed_tokens, unwrapped
from ..sentence import MAX_TOKENS, NO_ORIGIN, Origin, Sentence, sentences_of
from .intake import Intake
from .origins import origin_in

_Token = tuple[str, Mapping[str, str]]
"""A token's text, and Sparv's attributes for it."""

_TOKENS = ("w", "token")
_OF_PHRASE = re.compile(r" |\D:\d+$")

_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?) ?-->")
_ATTRIBUTE = re.compile(r'\s([\w.-]+)="([^"]*)"')
_VRT_TAG = re.compile(r"<(/?\w*)")
_TEXTS = ("text", "article", "document", "doc")
_ENDS = ("/sentence", "/s", "/paragraph", "/p", "/text")

is_xml = signature(r"<(?:w|token|sentence)[\s>]", markup=True)
is_vrt = signature(rf"(?m){_DECLARED.pattern}|^<(?:sentence|s)\b[^<\n]*\n[^<\s][^<\n]*\t", ".vrt")


@lru_cache(1 << 16)
def _word(text: str, lemmas: str, tag: str) -> tuple[str, str, str]:
    """Form, lemma and class. `lemmas` also has the token's phrases, such as "i enlighet med:01"."""
    form = normalize(text)
    single = (x for x in lemmas.strip("|").split("|") if " " in form or not _OF_PHRASE.search(x))
    return form, next(single, ""), word_class(tag)


def _tagged_sentence(tokens: Sequence[_Token], origin: Origin) -> Sentence:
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


def _tokens(sentence: Element) -> list[_Token]:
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


def read_xml(document: Document, intake: Intake) -> Iterator[Sentence]:
    parent, origin = None, NO_ORIGIN
    for *above, sentence in xml_records(document, ("sentence",)):
        if above and above[-1] is not parent:
            parent = above[-1]
            origin = origin_in({key: value for outer in above for key, value in outer.items()})
        if tokens := _tokens(sentence):
            yield _tagged_sentence(tokens, origin)
        else:
            yield from sentences_of(unwrapped("".join(sentence.itertext())), intake.rules, origin)


def _vrt_columns(head: str) -> dict[str, int]:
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


def read_vrt(document: Document, intake: Intake) -> Iterator[Sentence]:
    columns = _vrt_columns(document.head).items()
    origin = NO_ORIGIN
    tokens: list[_Token] = []
    for number, line in enumerate(document.lines(), 1):
        tag = _VRT_TAG.match(line) if "\t" not in line else None
        if tag and tag[1] in _TEXTS:
            origin = origin_in({k: html.unescape(v) for k, v in _ATTRIBUTE.findall(line)})
        elif tag and tag[1] in _ENDS and tokens:
            yield _tagged_sentence(tokens, origin)
            tokens = []
        elif not tag and line.strip():
            row = html.unescape(line.rstrip("\n")).split("\t")
            tokens.append((row[0], {name: row[i] for name, i in columns if i < len(row)}))
            if len(tokens) > MAX_TOKENS:
                raise FormatError("no tag ends the sentence at line {line}", line=number)
    if tokens:
        raise FormatError("no tag ends the last sentence; is the file cut short?")
