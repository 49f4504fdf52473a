"""CSV and TSV with a column of text, and perhaps its translation, title, date and link."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, zip_longest

from ...files.documents import Document
from ...files.drop_reasons import DropReason
from ...files.read_errors import FormatError
from ...files.tables import Cells, CsvTable, is_comment, read_table, separator_of
from ...language.detection import language_fit
from ...language.rules import Rules, headings
from ...language.spacing import is_tokenised
from ...language.tokens import ENDS, is_unspaced, rough_length
from ..line_joining import unwrapped
from ..sentence import Origin, Sentence, cleaned
from .intake import Intake
from .origins import ORIGIN_HEADINGS, origin
from .page import HtmlPage, page_sentences
from .plain import plain_sentences

_ENGLISH_HEADINGS = ("text", "sentence", "sentences", "content", "body", "article")
TEXT_HEADINGS = (*_ENGLISH_HEADINGS, *headings("sentence"))
_TRANSLATION_HEADINGS = ("translation", *headings("translation"), "english", "en")
_HEADER = re.compile(rf'(?:.*[\t,;|])?"?(?:{"|".join(TEXT_HEADINGS)})"?(?:[\t,;|].*)?', re.I)
_NUMBERED = re.compile(r'"?\d+"?[,;][^\d ]')
_BARE_COMMA = re.compile(r",(?! )(?<!\d,)|,(?![ \d])")
_SAMPLE_ROWS = 2000

_LEIPZIG_ROW = re.compile(r"\d+ *\t[^\t]+$")


def matches(document: Document) -> bool:
    rows = document.head_lines
    if document.suffix in (".csv", ".tsv") or (rows and _HEADER.fullmatch(rows[0][:500])):
        return True
    return 2 * sum("\t" in row or bool(_NUMBERED.match(row)) for row in rows) > len(rows)


def row_sentences(
    text: str, rules: Rules, source: Origin, translation: str, tokenised: bool
) -> Iterator[Sentence]:
    """The sentences of one row. A translated text stays whole, so that the two still match."""
    if translation:
        text, translation = (cleaned(unwrapped(cell), tokenised) for cell in (text, translation))
        return iter([Sentence(text, source, translation)])
    if "</p>" in text:
        return page_sentences(HtmlPage(text), rules, source)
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
            wanted = bool(intake.rules.segmenter)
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
    text = (*TEXT_HEADINGS, intake.language) if intake.language else TEXT_HEADINGS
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
            source = origin(*(table.cell(row, column) for column in ORIGIN_HEADINGS))
            translation = table.cell(row, "translation")
            yield from row_sentences(text, intake.rules, source, translation, tokenised)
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
