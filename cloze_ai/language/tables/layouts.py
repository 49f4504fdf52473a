"""A document's rows and cells, be it a spreadsheet, Anki's export, a typed list or JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from ...files.documents import Document, pasted_document, signature
from ...files.read_errors import FormatError
from ...files.tables import Cells, read_rows, separator_of
from ..detection import word_fit
from ..fields import BEFORE_MEANING
from ..rules import rules_of
from ..tokens import UNSPACED
from .cells import is_form
from .headings import MOST_TITLE_ROWS, Role, header_position

_ANKI_SEPARATOR = re.compile(r"(?<![^\r\n])#separator:(\w+|[\t,;|:])")
_ANKI_COLUMN = re.compile(r"(?<![^\r\n])#(?:guid|notetype|deck|tags) column:(\d+)")
_ANKI_SETTING = re.compile(r"#[a-z ]+:")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SEPARATORS |= {sign: sign for sign in _SEPARATORS.values()}
_BARE_COMMA = re.compile(r",(?! )(?<!\d,)|,(?![ \d])")
_TYPED_SIGN = r" [-–—=] |: |(?<=\w)[=＝：—](?=\w)"
_FIRST_SIGN = re.compile(rf'(?P<typed>{_TYPED_SIGN})|^"|\t|[,;](?! )|[,;|](?!.*(?:{_TYPED_SIGN}))')
"""The comma of "bil, -en - car" is a part of the word."""
_THREE_ITEMS = re.compile(r"[\t,;].+[\t,;].")
_NOT_LATIN = f"{UNSPACED}\u0370-\u10ff가-힣"
_BETWEEN_CELLS = re.compile(rf"(?:{_TYPED_SIGN}|\t| [→>] | -> |\u3000)\s*")
_BETWEEN_SCRIPTS = re.compile(
    rf"(?:(?<=[{_NOT_LATIN}])|(?<=[{_NOT_LATIN}][\])]))"
    rf" (?=[a-zA-Zāēōǎàè](?:[^\W\d]{{2}}|[^\W\d]\b(?!\.)| \w))"
    rf"|(?<=[A-Za-z]{{2}}) (?=[{_NOT_LATIN}])"
)
_CLASS = "(?:phr )?(?:n|v|adj|adv|noun|verb|adjective|adverb|pronoun|preposition|conjunction)"
_RANK = re.compile(r"^\d+[\t;, ]\s*(?=[^\s\d])")
_IF_USUAL = {
    _RANK: "",
    re.compile(r"(?<=[^\d\s:=–—-]) +(?=\d[\d.,]*$)"): "\t",  # before a count
    re.compile(rf"^([{UNSPACED}]+) (?=[\u3041-\u30ff]+(?: [^{UNSPACED}]|$))"): "\\1\t",  # 猫 ねこ
    re.compile(rf"(?<=\w) \(?({_CLASS})\.?\)?(?=(?: [A-Ca-c][12])?$)"): r" (\1)",
    re.compile(r"(?<=[^\s:=–—-]) {2,}(?=[^\s:=–—-])"): "\t",
}
"""What is replaced only where most lines have it, unlike in "24 hours" or "phrasal verb"."""
_RULE = re.compile(r"[\s|:+-]*-{3}[\s|:+-]*")
_OTHER_LANGUAGE = 0.3
"""The least difference in `word_fit` between two languages."""
_ONE_WORD = 0.5
"""What a word loses in `word_fit` for being English too, as the French "table" is."""
_MIGAKU_STATUS = {0: "unknown", 1: "learning", 2: "known"}

is_export = signature(_ANKI_SEPARATOR.pattern)
"""Whether Anki wrote a document, so that its cells are fields."""
_is_json = signature(r'\A\s*(?:\[\s*[\[{]\s*"|\[\s*"[^"\n]*"\s*[,\]]|\{\s*"[^"\n]*"\s*:)', ".json")


def _exported_rows(document: Document) -> Iterator[Cells]:
    """The notes, with the guid, note type, deck and tags left blank. Any `#columns:` come first."""
    head = document.head
    separator = _SEPARATORS.get(_ANKI_SEPARATOR.findall(head)[0].lower(), "")
    hidden = {int(number) - 1 for number in _ANKI_COLUMN.findall(head)}
    notes = "\n".join(line for line in document.head_lines if not line.startswith("#"))
    if separator not in notes:  # a spreadsheet may have saved it again, with another separator
        other = separator_of(pasted_document(document.name, notes))
        separator = other if hidden or document.suffix == ".csv" else separator
    is_setting = True
    for row in read_rows(document, separator):
        if is_setting and row[:1] and row[0].startswith("#columns:"):
            row[0] = row[0].removeprefix("#columns:")
        elif is_setting := is_setting and (not any(row) or bool(_ANKI_SETTING.match(row[0]))):
            continue
        yield ["" if i in hidden else cell for i, cell in enumerate(row)]


def _json_rows(document: Document) -> Iterator[Cells]:
    """The rows of the longest list: words, lists of cells, or objects, whose keys are headings."""
    try:
        whole = json.loads(document.text(), strict=False)
    except (ValueError, RecursionError) as error:
        raise FormatError("this is not valid JSON ({cause})", cause=error) from error
    if isinstance(whole, dict):
        lists = [value for value in whole.values() if isinstance(value, list)]
        if not lists and len(set(map(type, whole.values()))) > 1:
            raise FormatError("this JSON is no word list")
        whole = max(lists, key=len, default=list(map(list, whole.items())))
    items: list[Any] = whole if isinstance(whole, list) else []
    if keys := list(dict.fromkeys(key for one in items if isinstance(one, dict) for key in one)):
        items = [keys, *([one.get(key) for key in keys] for one in items if isinstance(one, dict))]
    elif all(isinstance(one, list) and one[1:] in ([0], [1], [2]) for one in items):
        items = [["word", "status"], *([word, _MIGAKU_STATUS[status]] for word, status in items)]
    for item in items:
        values = item if isinstance(item, list) else [item]
        yield [_json_text(value) for value in values]


def _json_text(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    text = ", ".join(str(one) for one in values if isinstance(one, str | int))
    text = text.partition("◴")[0]  # Migaku's sign before a word's reading
    return text.encode(errors="replace").decode().strip()  # JSON can spell half a character


def _paired(lines: list[str], language: str) -> list[str]:
    """A list that was copied from a web page has each word above its meaning, then a blank line."""
    blocks = [list(block) for is_text, block in groupby(map(str.strip, lines), bool) if is_text]
    if len(blocks) < 2 or any(len(block) != 2 for block in blocks):
        return lines
    by_chance = _ONE_WORD / len(blocks)
    is_paired = _language_gap(blocks, language) > _OTHER_LANGUAGE + by_chance
    return list(map("\t".join, blocks)) if is_paired else lines


def _language_gap(rows: Sequence[Cells], language: str) -> float:
    one, other = (word_fit([row[i].strip() for row in rows[:200]], language) for i in (0, 1))
    return abs(one - other)


def _uncommented(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if not line.startswith(("#", "//"))]


def is_typed(document: Document) -> bool:
    """Whether a dash, a colon or an equals sign parts the lines, more often than a table's sign."""
    lines = (_RANK.sub("", line) for line in _uncommented(document.head_lines[:200]))
    signs = [sign for line in lines if (sign := _FIRST_SIGN.search(line))]
    return 2 * sum(bool(sign["typed"]) for sign in signs) > len(signs)


def _typed_cells(line: str) -> Cells:
    """A line's cells. With no sign between them, a change of script parts the first two."""
    cells = _BETWEEN_CELLS.split(line)
    return [c.strip() for c in (cells if cells[1:] else _BETWEEN_SCRIPTS.split(line, maxsplit=1))]


def _typed_rows(lines: Iterable[str]) -> Iterator[Cells]:
    """Lines such as "bil", "bil - car", "猫 ねこ cat" or "bil 5321". One line alone has commas."""
    items = [line.strip().replace("\xa0", " ") for line in lines if line.strip()]
    if len(lone := _uncommented(items)) == 1 and len(BEFORE_MEANING.findall(lone[0])) != 1:
        if ";" in lone[0] and _BARE_COMMA.search(lone[0]):  # Quizlet's choice
            items = [item.replace(",", "\t", 1) for item in lone[0].split(";")]
        else:
            items = re.split(r"[;；]|[,、，](?![^(]*\))" if "\t" not in lone[0] else ";", lone[0])
    for pattern, replacement in _IF_USUAL.items():
        if 2 * sum(bool(pattern.search(item)) for item in items) > len(items):
            items = [pattern.sub(replacement, item) for item in items]
    for item in items:
        yield [cell for part in item.split("\t") for cell in _typed_cells(part)]


def _separator(document: Document, language: str, about: Role, is_glossary: bool) -> str:
    """The separator of cells. Empty where the lines are typed, and any comma is a part of them."""
    separator = separator_of(document)
    lines = _uncommented(document.head_lines[:200])
    rows = [line.split(separator) for line in lines if separator in line]
    if document.head.lower().startswith("sep="):
        return separator
    top = [[cell.strip('" ') for cell in row] for row in rows[:MOST_TITLE_ROWS]]
    if len(lines) > 1 and separator != "\t" and header_position(top, language, about) is not None:
        return separator
    if about is Role.SENTENCE:
        return (
            "\t" if separator == "," and not _BARE_COMMA.search(" ".join(lines[:5])) else separator
        )
    is_saved = document.suffix in (".csv", ".tsv")
    if is_glossary and not any(_THREE_ITEMS.search(line) for line in lines):
        is_saved = True
    if not rows or (len(lines) == 1 and not is_saved):
        return separator if is_saved and document.head.startswith('"') else ""
    if separator == "\t":
        return separator
    if is_typed(document):
        return ""
    if separator == "|" and 2 * sum(r[0] in rules_of(language).separable for r in rows) > len(rows):
        return ""
    if separator == "," and not is_saved and 2 * sum(r[1][:1] == " " for r in rows) > len(rows):
        # "bil, car" has two cells, and "bil, bilen, bilar" one.
        are_forms = 2 * sum(is_form(row[1].strip(), row[0]) for row in rows) > len(rows)
        return "" if are_forms or _language_gap(rows, language) <= _OTHER_LANGUAGE else separator
    return separator


def _has_titles(document: Document) -> bool:
    """Whether a line such as "Lesson 3: food" is a title among rows, and no typed word."""
    is_table = 2 * sum("\t" in line for line in document.head_lines) > len(document.head_lines)
    return document.suffix == ".tsv" or (is_table and document.suffix in (".docx", ".pdf"))


def _with_typed_cells(row: Cells) -> Cells:
    """A row between tabs. A line may be typed among them, also after its number or bullet."""
    if len(row) == 2 and row[0] and not any(map(str.isalpha, row[0])):
        return [row[0], *_typed_cells(row[1])]
    return _typed_cells(row[0]) if len(row) == 1 else row


def _unranked(rows: Iterator[Cells], lines: Sequence[str]) -> Iterator[Cells]:
    """The rows without the number before the word of "1 bil, car", where most lines have one."""
    if 2 * sum(bool(_RANK.match(line)) for line in lines) <= len(lines):
        return rows
    return ([_RANK.sub("", row[0]), *row[1:]] if row else row for row in rows)


def rows_of(document: Document, language: str, about: Role, is_glossary: bool) -> Iterator[Cells]:
    """All rows of a table that is `about` words or sentences, also its titles and its header."""
    if is_export(document):
        return _exported_rows(document)
    if about is Role.WORD and _is_json(document):
        return _json_rows(document)
    if not (separator := _separator(document, language, about, is_glossary)):
        return _typed_rows(_paired(list(document.lines()), language))
    rows = read_rows(document, separator)
    if about is Role.WORD:
        rows = _unranked(rows, document.head_lines[:200])
    if separator == "|":  # Markdown
        return (row for row in rows if not _RULE.fullmatch("|".join(row)))
    if separator == "\t" and about is Role.WORD and not _has_titles(document):
        return map(_with_typed_cells, rows)
    return rows
