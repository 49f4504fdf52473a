"""Adding a dictionary to the library."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..dictionary.readers import read_dictionary
from ..dictionary.store import build_dictionary
from ..errors import ClozeError
from ..files.documents import Progress, bare_name
from .disk import changing, put_in_place, work_folder
from .item import Item, data_path, write_item
from .report import ImportReport
from .shelves import Shelves, clean_name


def import_dictionary(
    library: Shelves, path: Path, language: str, name: str | None, licence: str, progress: Progress
) -> ImportReport:
    source = str(path.resolve())

    def fits(other: Item) -> bool:
        same = name is not None or other.source == source
        return same and (other.kind, other.language) == ("dictionary", language)

    chosen = library.free_name(bare_name(path), fits) if name is None else clean_name(name)
    if (earlier := library.claim(chosen, fits)) and earlier.source == source:
        licence = licence or earlier.licence
    with work_folder(library.home) as work:
        built = data_path("dictionary", work)
        about = {"licence": licence, "source": source}
        count = build_dictionary(built, read_dictionary(path, language, progress), about)
        if not count:
            raise ClozeError(f"{path}: no dictionary entries found")
        with changing(library.home):
            if earlier := library.claim(chosen, fits):
                put_in_place(built, earlier.path)
                with suppress(OSError):  # only the first release reads them from here
                    write_item(replace(earlier, source=source, licence=licence))
            else:
                draft = Item("dictionary", chosen, language, built, licence=licence, source=source)
                library.shelve(draft)
    warning = "It replaces the earlier dictionary of that name." if earlier else ""
    return ImportReport(chosen, count, count, warning=warning, kind="dictionary")
