"""Adding a dictionary to the library."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..dictionary.readers import read_dictionary
from ..dictionary.store import DictionaryFile, build_dictionary, set_about
from ..errors import ClozeError, Refused
from ..files.documents import Progress, bare_name
from .disk import changing, check_not_in_use, in_use_as, put_in_place, work_folder
from .item import Item, data_path, described, write_item
from .language_check import checked_entries
from .report import ImportReport
from .shelves import Shelves, clean_name


def _is_version_of(new: set[int], old: set[int]) -> bool:
    """Whether a file is an edited one: half of the old entries stand, and it has hardly shrunk."""
    return 2 * len(new & old) >= len(old) and len(new) >= 0.9 * len(old) - 1


def import_dictionary(
    library: Shelves,
    path: Path,
    language: str,
    name: str | None,
    licence: str,
    progress: Progress,
    *,
    force: bool,
) -> ImportReport:
    source = str(path.resolve())

    def fits(other: Item) -> bool:
        same = name is not None or other.source == source
        return same and (other.kind, other.language) == ("dictionary", language)

    chosen = library.free_name(bare_name(path), fits) if name is None else clean_name(name)
    if earlier := library.claim(chosen, fits):
        check_not_in_use(earlier.path, described(earlier))
    dropped = Counter[str]()
    entries = read_dictionary(path, language, progress, dropped)
    with work_folder(library.home) as work:
        built = data_path("dictionary", work)
        count = build_dictionary(
            built, entries if force else checked_entries(str(path), entries, language)
        )
        if not count:
            raise ClozeError(f"{path}: no dictionary entries found")
        if earlier and earlier.source == source:
            new, old = (DictionaryFile(own).fingerprints() for own in (built, earlier.path))
            if new == old:
                licence = licence or earlier.licence
            elif name is None and not (force or _is_version_of(new, old)):
                raise Refused(
                    f"{path}: not the file that the dictionary “{chosen}” was made of "
                    f"({earlier.count:,} entries, now {count:,}); give it another name"
                )
        set_about(built, {"licence": licence, "source": source})
        with changing(library.home):
            if earlier := library.claim(chosen, fits):
                with in_use_as(described(earlier)):
                    put_in_place(built, earlier.path)
                with suppress(OSError):  # only the first release reads them from here
                    write_item(replace(earlier, source=source, licence=licence))
            else:
                draft = Item("dictionary", chosen, language, built, licence=licence, source=source)
                library.shelve(draft)
    warning = "It replaces the earlier dictionary of that name." if earlier else ""
    return ImportReport(chosen, count, count, dict(dropped), warning, kind="dictionary")
