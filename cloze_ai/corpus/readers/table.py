"""Rows of text, perhaps with translation, title, date and link: in CSV, TSV or JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, dropwhile, islice, zip_longest
from typing import Any

from ...files.documents import Document, signature
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError
from ...files.tables import Cells, CsvTable, is_comment, read_table, separator_of
from ...language.detection import language_fit
from ...language.rules import Rules, headings
from ...language.spacing import is_tokenised
from ...language.tokens import ENDS, is_unspaced, rough_length
from ..line_joining import unwrapped
from ..sentence import Sentence, cleaned
from .intake import Intake, NoText
from .origins import ORIGIN_HEADINGS, origin_in
from .page import HtmlPage
from .plain import plain_sentences

_ENGLISH_HEADINGS = ("text", "sentence", "sentences", "content", "body", "article")
_TEXT_HEADINGS = (*_ENGLISH_HEADINGS, *headings("sentence"))
_TRANSLATION_HEADINGS = ("translation", *headings("translation"), "english", "en")
_HEADER = re.compile(rf'(?:.*[\t,;|])?"?(?:{"|".join(_TEXT_HEADINGS)})"?(?:[\t,;|].*)?', re.I)
_NUMBERED = re.compile(r'"?\d+"?[,;][^\d ]')
_BARE_COMMA = re.compile(r",(?! )(?<!\d,)|,(?![ \d])")
_SAMPLE_ROWS = 2000

_LEIPZIG_ROW = re.compile(r"\d+ *\t[^\t]+$")
_ONE_A_LINE = re.compile(r'\s*\{[^\r\n]*"')

is_json = signature(r'\A\s*(?:\[\s*)?\{\s*"', ".json", ".jsonl", ".ndjson")


def matches(document: Document) -> bool:
    rows = document.head_lines
    if document.suffix in (".csv", ".tsv") or (rows and _HEADER.fullmatch(rows[0][:500])):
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


def _is_prose(cell: str) -> bool:
    """Whether a cell is running text. Pair files open with hundreds of rows such as "Go."."""
    return rough_length(cell) > 1 or (cell[-1:] in ENDS and cell[-2:-1].isalpha())


def _guess_columns(sample: list[Cells], intake: Intake) -> dict[str, int]:
    """The text is the one column of prose or, of two, the one more like the language."""
    columns = list(zip_longest(*sample, fillvalue=""))
    prose = [i for i, cells in enumerate(columns) if 2 * sum(map(_is_prose, cells)) >= len(cells)]
    if len(prose) == 1:
        return {"text": prose[0]}
    if len(prose) == 2:
        unspaced = {i for i in prose if 2 * sum(map(is_unspaced, columns[i])) > len(sample)}
        lengths = sorted(sum(map(rough_length if unspaced else len, columns[i])) for i in prose)
        if lengths[1] < (3 if unspaced else 2) * lengths[0]:
            wanted = intake.rules.is_unspaced
            fits = {i: language_fit(columns[i], intake.language) for i in prose}
            prose.sort(key=lambda i: ((i in unspaced) != wanted, -fits[i]))
            return {"text": prose[0], "translation": prose[1]}
    raise FormatError('cannot tell which column holds the sentences; head it "text"')


def _separator(document: Document) -> str:
    """The separator of cells. In a single column of sentences, the commas belong to the text."""
    separator, lines = separator_of(document), document.head.strip().splitlines()
    if separator != "," or ("," in lines[0] and _HEADER.fullmatch(lines[0][:500].replace(" ", ""))):
        return separator
    return "," if _BARE_COMMA.search(" ".join(lines[:5])) else "\t"


def _table(document: Document, intake: Intake) -> CsvTable:
    text = (*_TEXT_HEADINGS, intake.language) if intake.language else _TEXT_HEADINGS
    translation = [name for name in _TRANSLATION_HEADINGS if name not in text]
    wanted = {"text": text, "translation": translation, **ORIGIN_HEADINGS}
    table = read_table(document, wanted, _separator(document))
    if table.columns:
        return table
    sample = list(islice(dropwhile(is_comment, table.rows), _SAMPLE_ROWS))
    return CsvTable(_guess_columns(sample, intake), chain(sample, table.rows))


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    table = _table(document, intake)
    for row in table.rows:
        if table.width and any(row[table.width :]):
            raise FormatError(
                "the row '{row}' has more cells than the header; put its text in quotation marks",
                row=" ".join(row)[:60],
            )
        if text := table.cell(row, "text"):
            fields = {column: table.cell(row, column) for column in table.columns}
            yield from _row_sentences(text, fields, intake.rules, tokenised)
        else:
            intake.skipped[DropReason.EMPTY_ROW] += 1


def is_leipzig(document: Document) -> bool:
    """Whether most lines are a number, a tab and a sentence, as in the Leipzig corpora."""
    rows = document.head_lines
    return sum(bool(_LEIPZIG_ROW.match(row)) for row in rows) * 2 > len(rows)


def read_leipzig(document: Document, intake: Intake) -> Iterator[Sentence]:
    tokenised = is_tokenised(document.head)
    for number, *text in read_table(document, {}, "\t").rows:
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
