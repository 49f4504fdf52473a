"""Adding a dictionary to the library."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..dictionary.build import build_dictionary, set_about
from ..dictionary.entry import Entry
from ..dictionary.readers import read_dictionary
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError, Refused
from ..files.archives import bare_name
from ..files.drop_reasons import DropCounts
from ..files.progress import Progress
from ..messages import tr
from .disk import check_not_in_use, in_use_as, put_in_place, work_folder, write_lock
from .item import Item, data_path, item_label, write_item
from .language_check import checked_entries
from .library import Library, clean_name
from .report import ImportReport


def _is_version_of(new: set[int], old: set[int]) -> bool:
    """Whether a file is an edited one: half of the old entries stand, and it has hardly shrunk."""
    return 2 * len(new & old) >= len(old) and len(new) >= 0.9 * len(old) - 1


def add_dictionary(
    library: Library,
    asked: Item,
    progress: Progress,
    force: bool,
    entries: Iterator[Entry] | None = None,
    own_language: str = "",
) -> ImportReport:
    """Import the file at `asked.path`, or `entries` that were made of it.

    With no name asked for, the dictionary takes the file's.
    """
    path, name, language, licence = asked.path, asked.name, asked.language, asked.licence
    source = str(path.resolve())

    def fits(other: Item) -> bool:
        is_alike = (other.kind, other.language) == ("dictionary", language)
        return is_alike and (bool(name) or other.source == source)

    chosen = clean_name(name) if name else library.free_name(bare_name(path), fits)
    if earlier := library.item_to_change(chosen, fits):
        check_not_in_use(earlier.path, item_label(earlier))
    dropped: DropCounts = Counter()
    notes: list[str] = []
    entries = entries or read_dictionary(path, language, progress, dropped, notes, own_language)
    checked = entries if force else checked_entries(str(path), entries, language)
    with work_folder(library.home) as work:
        built = data_path("dictionary", work)
        if not (count := build_dictionary(built, checked)):
            raise ClozeError("{path}: no dictionary entries found", path=path)
        if earlier and earlier.source == source:
            new, old = (DictionaryFile(file).fingerprints() for file in (built, earlier.path))
            if new == old:
                licence = licence or earlier.licence
            elif not (name or force or _is_version_of(new, old)):
                raise Refused(
                    "{path}: not the file that the dictionary “{name}” was made of "
                    "({before:,} entries, now {now:,}); give it another name",
                    path=path,
                    name=chosen,
                    before=earlier.count,
                    now=count,
                )
        set_about(built, {"licence": licence, "source": source})
        with write_lock(library.home):
            if earlier := library.item_to_change(chosen, fits):
                with in_use_as(item_label(earlier)):
                    put_in_place(built, earlier.path)
                with suppress(OSError):  # a copy: the dictionary's own file decides
                    write_item(replace(earlier, source=source, licence=licence))
            else:
                draft = Item("dictionary", chosen, language, built, licence=licence, source=source)
                library.add_item(draft)
    if earlier:
        notes.append(tr("It replaces the earlier dictionary of that name."))
    warning = " ".join(dict.fromkeys(notes))
    return ImportReport(chosen, count, count, dict(dropped), warning, kind="dictionary")
