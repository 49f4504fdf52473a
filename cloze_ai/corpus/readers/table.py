"""Rows of text, perhaps with translation, title, date and link: in CSV, TSV or JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from ...files.documents import Document, signature
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError
from ...files.tables import filled_rows
from ...language.fields import cell_text, first_line, html_lines, is_markup
from ...language.rules import Rules, headings
from ...language.spacing import is_tokenised
from ...language.tables import Role, read_table
from ...language.tables.layouts import is_export
from ..line_joining import unwrapped
from ..sentence import Sentence, cleaned
from .intake import Intake, NoText
from .origins import ORIGIN_HEADINGS, origin_in
from .page import HtmlPage
from .plain import plain_sentences

_ENGLISH_HEADINGS = ("text", "sentence", "sentences", "content", "body", "article")
_TEXT_HEADINGS = (*_ENGLISH_HEADINGS, *headings("sentence"))
_HEADER = re.compile(rf'(?:.*[\t,;|])?"?(?:{"|".join(_TEXT_HEADINGS)})"?(?:[\t,;|].*)?', re.I)
_NUMBERED = re.compile(r'"?\d+"?[,;][^\d ]')
_SIGN_OF_MARKUP = re.compile(r"[<&*\[{]")
_ANKI_SYNTAX = re.compile(r"\[sound:|\{\{c\d")

_LEIPZIG_ROW = re.compile(r"\d+ *\t[^\t]+$")
_ONE_A_LINE = re.compile(r'\s*\{[^\r\n]*"')

is_json = signature(r'\A\s*(?:\[\s*)?\{\s*"', ".json", ".jsonl", ".ndjson")


def matches(document: Document) -> bool:
    rows = document.head_lines
    if document.suffix in (".csv", ".tsv") or is_export(document):
        return True
    if rows and _HEADER.fullmatch(rows[0][:500]):
        return True
    return 2 * sum("\t" in row or bool(_NUMBERED.match(row)) for row in rows) > len(rows)


def _row_sentences(
    text: str, row: Mapping[str, str], rules: Rules, tokenised: bool
) -> Iterator[Sentence]:
    """The sentences of one row. A translated text stays whole, so that the two still match."""
    source = origin_in(row)
    if translation := row.get("translation"):
        text, translation = (cleaned(unwrapped(cell), tokenised) for cell in (text, translation))
        return iter([Sentence(text, source, translation)])
    if "</p>" in text:
        return HtmlPage(text).sentences(rules, source)
    return plain_sentences(text, rules, source, tokenised)


def _plain(cell: str, is_field: bool) -> str:
    """A cell without markup. An article's paragraphs keep theirs, which `HtmlPage` reads."""
    if not _SIGN_OF_MARKUP.search(cell) or ("</p>" in cell and not is_field):
        return cell
    if is_field or is_markup(cell):
        cell = " ".join(map(first_line, html_lines(cell)))
    return cell_text(cell)


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    table = read_table(document, intake.language, Role.SENTENCE, dropped=intake.skipped)
    if table.sample and (taken := table.describe(Role.SENTENCE, Role.TRANSLATION)):
        intake.notes.append(taken)
    names = [" ".join(heading.lower().replace("_", " ").split()) for heading in table.headings]
    about = {name: names.index(name) for name in chain(*ORIGIN_HEADINGS.values()) if name in names}
    cell, rules = table.columns.cell, intake.rules
    for row in table.rows:
        if table.header_row and any(row[len(names) :]):
            raise FormatError(
                "the row '{row}' has more cells than the header; put its text in quotation marks",
                row=" ".join(row)[:60],
            )
        translation = cell(row, Role.TRANSLATION)
        is_field = table.is_export or bool(translation and _ANKI_SYNTAX.search(" ".join(row)))
        if text := _plain(cell(row, Role.SENTENCE), is_field):
            fields = {name: row[position] for name, position in about.items()}
            fields["translation"] = _plain(translation, is_field)
            yield from _row_sentences(text, fields, rules, tokenised)
        else:
            intake.skipped[DropReason.EMPTY_ROW] += 1


def is_leipzig(document: Document) -> bool:
    """Whether most lines are a number, a tab and a sentence, as in the Leipzig corpora."""
    rows = document.head_lines
    return sum(bool(_LEIPZIG_ROW.match(row)) for row in rows) * 2 > len(rows)


def read_leipzig(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    for number, *text in filled_rows(document, "\t"):
        if number.isdigit():
            yield Sentence(cleaned(" ".join(text), tokenised))
        else:
            intake.skipped[DropReason.NO_LINE_NUMBER] += 1


def _parsed_json(text: str, line: int = 0) -> Any:
    """The value of one numbered line, or of the whole file."""
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        line = line or getattr(error, "lineno", 1)
        raise FormatError(
            "line {line} is not valid JSON ({cause})", line=line, cause=error
        ) from error
    except RecursionError as error:
        raise FormatError("line {line} is nested too deeply", line=line or 1) from error


def _json_records(document: Document) -> Iterator[Any]:
    if _ONE_A_LINE.match(document.head):
        for number, line in enumerate(document.lines(), 1):
            if not line.isspace():
                yield _parsed_json(line, number)
    else:
        whole = _parsed_json(document.text())
        yield from whole if isinstance(whole, list) else [whole]


def _fields(record: Any) -> dict[str, str]:
    # JSON can spell half a character, which cannot be stored.
    return {
        key.strip().lower().replace("_", " "): str(value).encode(errors="replace").decode()
        for key, value in (record if isinstance(record, dict) else {"text": record}).items()
        if isinstance(value, str | int)
    }


def read_json(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    names, has_text, empty_rows = (*_TEXT_HEADINGS, intake.language), False, 0
    for fields in map(_fields, _json_records(document)):
        if (text := next((fields[name] for name in names if name in fields), None)) is None:
            empty_rows += 1
        else:
            has_text = True
            yield from _row_sentences(text, fields, intake.rules, tokenised)
    if not has_text:
        raise NoText('{path}: no object in this JSON has a field named "text"', path=document.name)
    if empty_rows:
        intake.skipped[DropReason.EMPTY_ROW] += empty_rows
