"""Downloaded news with its credit, and for Leipzig's archives the address of each article."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from ..files.documents import documents
from ..files.drop_reasons import DropReason
from ..files.progress import Progress, part_of
from ..files.read_errors import reading
from .readers import Intake, read_corpus
from .readers.origins import origin
from .sentence import NO_ORIGIN, Origin, Sentence, cleaned

_TABLES = "sentences.txt", "sources.txt", "inv_so.txt"


def _table_name(file_name: str) -> str:
    return file_name.rpartition("-")[2]


def _article(publisher: str, row: str) -> Origin:
    """The origin in a row of the sources, less its number: an address and a date, or zeros."""
    url, _, date = row.partition("\t")
    link = origin(url=url, date="" if date.startswith("0000") else date)
    site = (urlsplit(link.url).hostname or "").removeprefix("www.")
    return replace(link, title=f"{publisher}, {site}" if site else publisher)


def leipzig_sentences(
    path: Path, publisher: str, progress: Progress, intake: Intake
) -> Iterator[Sentence]:
    """The sentences of an archive of the Leipzig Corpora Collection."""
    tables: dict[str, list[str]] = {name: [] for name in _TABLES}
    unpacking, yielding = part_of(progress, 0, 0.3), part_of(progress, 0.3, 1)
    for document in documents(path, unpacking, lambda name: _table_name(name) in tables, "replace"):
        with reading(document.name):
            tables[_table_name(document.name)] = [line.rstrip() for line in document.lines()]
    sentences, sources, links = (tables[name] for name in _TABLES)
    source_rows = dict(row.partition("\t")[::2] for row in sources)
    source_of = dict(row.partition("\t")[::-2] for row in links)
    for done, row in enumerate(sentences):
        if done % 1000 == 0:
            yielding(done / len(sentences))
        number, _, text = row.partition("\t")
        if number.isdigit():
            source = source_rows.get(source_of.get(number, ""), "")
            yield Sentence(cleaned(text), _article(publisher, source))
        else:
            intake.skipped[DropReason.NO_LINE_NUMBER] += 1


def credited(path: Path, publisher: str, progress: Progress, intake: Intake) -> Iterator[Sentence]:
    """The sentences of a file. Those for which it names no source get the publisher's name."""
    credit = Origin(publisher)
    for sentence in read_corpus(path, progress, intake):
        yield replace(sentence, origin=credit) if sentence.origin == NO_ORIGIN else sentence
