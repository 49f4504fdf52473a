"""Listing, arranging and adding to the library. Each change is all or nothing.

The readers are imported only when they are needed, as every search passes through here.
"""

import os
import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..errors import ClozeError
from ..files.progress import Progress, no_progress
from ..language.codes import language_code
from ..language.tokens import normalize
from ..messages import tr
from .disk import check_format, discard, in_use_as, put_in_place, write_lock
from .item import KINDS, STARTER, Item, bundled_packs, item_label, read_item, starters, write_item
from .report import ImportReport

_MAX_NAME = 200


def _default_home() -> Path:
    if given := os.environ.get("CLOZE_AI_HOME"):
        return Path(given)
    from platformdirs import user_data_path  # not in Anki, which always names the folder

    return user_data_path("cloze-ai", appauthor=False)


def clean_name(text: str) -> str:
    name = normalize(text.encode(errors="replace").decode())
    if not 0 < len(name) <= _MAX_NAME:
        raise ClozeError(
            "'{name}': a name needs 1 to {most} characters", name=name[:40], most=_MAX_NAME
        )
    return name


def suggested_name(wish: str) -> str:
    """A name for a file or a feed, with room for a number after it."""
    return clean_name(wish[: _MAX_NAME // 2].strip() or "unnamed")


class Library:
    """There is no index: each item is a folder that describes itself. Reading writes nothing."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = Path(home or _default_home()).expanduser()

    def _installed(self, kind: str) -> list[Item]:
        items = [read_item(kind, path) for path in self.home.glob(f"{kind}/[!.]*")]
        # One that was removed while it was read is not damaged.
        present = (item for item in items if item.path.parent.is_dir())
        return sorted(present, key=lambda item: (item.position, item.name))

    def items(self, kind: str | None = None, language: str | None = None) -> list[Item]:
        """The items in the user's order. Damaged ones are listed too, with a `problem`."""
        check_format(self.home)
        items = [item for each in KINDS if kind in (None, each) for item in self._installed(each)]
        items += bundled_packs() if kind in (None, "pack") else ()
        items += starters(self.home) if kind in (None, STARTER) else ()
        return [item for item in items if not language or item.language in (language, "")]

    def languages(self) -> list[str]:
        """The languages that have a usable pack or corpus."""
        items = (item for item in self.items() if item.usable)
        return sorted({item.language for item in items if item.kind in ("pack", "corpus")})

    def problems(self, language: str) -> list[str]:
        """Why items that a search in this language would use are left out."""
        return [item.problem for item in self.items(None, language) if item.problem]

    def counts_folder(self, language: str) -> Path:
        """Where the tables lie that were counted from a language's corpora."""
        return self.home / "counted" / language

    def forget_counts(self, language: str) -> None:
        """Delete a language's counted tables. Call inside `write_lock`."""
        if language and self.counts_folder(language).exists():
            discard(self.home, self.counts_folder(language))

    def named(self, name: str, language: str | None = None) -> list[Item]:
        """The items of a name, in any case. Only the starters share one.

        An exact match wins, which tells the model "english" from the pack "English".
        """
        name = normalize(name)
        alike = [i for i in self.items(None, language) if i.name.casefold() == name.casefold()]
        return [item for item in alike if item.name == name] or alike

    def find(self, name: str, language: str | None = None) -> Item:
        if items := self.named(name, language):
            return items[0]
        names = ", ".join(dict.fromkeys(item.name for item in self.items(None, language)))
        raise ClozeError("{name}: not in the library, which has: {names}", name=name, names=names)

    def item_to_change(self, name: str, fits: Callable[[Item], bool]) -> Item | None:
        """The item that work under this name would change. Raises if it is not one that `fits`."""
        for other in self.named(name):
            if other.problem:
                raise ClozeError(other.problem)
            if other.bundled or not fits(other):
                raise ClozeError(
                    "{item} ({language}) has this name; choose another name, or rename that",
                    item=item_label(other),
                    language=other.language or tr("all languages"),
                )
            return other
        return None

    def free_name(self, wish: str, fits: Callable[[Item], bool] = lambda _: False) -> str:
        """A name that no item has, or only one that `fits`: "news", else "news 2"."""
        wish = suggested_name(wish)
        names = (f"{wish} {number}" if number > 1 else wish for number in count(1))
        return next(n for n in names if all(fits(i) and not i.bundled for i in self.named(n)))

    def add_item(self, draft: Item, replaced: Sequence[Item] = ()) -> None:
        """Move a finished item in from its work folder. Call inside `write_lock`.

        A model keeps the position that it comes with: its rank in the catalogue.
        """
        positions = [0.0, *(item.position for item in self._installed(draft.kind))]
        # The first pack of a language is the one that is used.
        position = min(positions) - 1 if draft.kind == "pack" else max(positions) + 1
        write_item(draft if draft.kind == "model" else replace(draft, position=position))
        put_in_place(draft.path.parent, self.home / draft.kind / uuid.uuid4().hex[:12])
        self.discard(replaced)

    def discard(self, items: Iterable[Item]) -> None:
        """Delete items with no checks. Call inside `write_lock`."""
        for item in items:
            discard(self.home, item.path.parent)

    def _current(self, item: Item, *, even_damaged: bool = False) -> Item:
        """The item as it is on disk now, for a change."""
        if item.bundled:
            raise ClozeError("{name}: it comes with Cloze AI and cannot be changed", name=item.name)
        current = next((it for it in self._installed(item.kind) if it.path == item.path), None)
        if current is None:
            raise ClozeError("{name}: no longer in the library", name=item.name)
        if current.problem and not even_damaged:
            raise ClozeError(current.problem)
        return current

    def rename(self, item: Item, name: str) -> None:
        name = clean_name(name)
        with write_lock(self.home):
            current = self._current(item)
            self.item_to_change(name, lambda other: other.path == item.path)
            write_item(replace(current, name=name))

    def switch(self, item: Item, on: bool) -> None:
        with write_lock(self.home):
            if item.kind != STARTER:
                write_item(replace(self._current(item), enabled=on))
            elif on:
                item.path.unlink(missing_ok=True)
            else:
                item.path.touch()

    def move(self, item: Item, by: int, language: str | None = None) -> None:
        """Move an item down by so many places among those of its kind and this language.

        It takes a position between two others, so that only one file changes.
        """
        with write_lock(self.home):
            current = self._current(item)
            peers = [it for it in self.items(item.kind, language) if not it.bundled]
            place = max(0, min(len(peers) - 1, peers.index(current) + by))
            edges = [peers[0].position - 2, *(i.position for i in peers if i != current)]
            edges.append(peers[-1].position + 2)
            write_item(replace(current, position=(edges[place] + edges[place + 1]) / 2))

    def remove(self, item: Item) -> None:
        if item.bundled:
            raise ClozeError("{name}: it comes with Cloze AI and cannot be removed", name=item.name)
        with write_lock(self.home):
            current = self._current(item, even_damaged=True)
            with in_use_as(item_label(current)):
                discard(self.home, current.path.parent)
            if item.kind == "corpus":
                self.forget_counts(item.language)

    def import_corpus(
        self,
        paths: Sequence[Path],
        language: str,
        *,
        name: str | None = None,
        licence: str = "",
        force: bool = False,
        own_language: str = "",
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Import files and folders. The name of a corpus that exists adds to that corpus.

        `force` takes text in another language, and adds text under another licence. A film's
        subtitles in `own_language` become its lines' translations.
        """
        from .corpora import CorpusImport, corpus_name

        chosen, code = name or corpus_name(paths), language_code(language)
        work = CorpusImport(self, chosen, code, licence, force=force, is_named=bool(name))
        return work.of_files(paths, progress, own_language)

    def import_text(
        self, text: str, language: str, *, name: str, force: bool = False
    ) -> ImportReport:
        from .corpora import CorpusImport

        return CorpusImport(self, name, language_code(language), force=force).of_text(text)

    def import_dictionary(
        self,
        path: Path,
        language: str,
        *,
        name: str | None = None,
        licence: str = "",
        force: bool = False,
        own_language: str = "",
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Import a dictionary, in place of one of this name or made of this file.

        `force` takes words of another language, and another file under the same path.
        Of a table's columns of meanings, that in `own_language` is taken.
        """
        from .dictionaries import add_dictionary

        asked = Item("dictionary", name or "", language_code(language), path, licence=licence)
        return add_dictionary(self, asked, progress, force, own_language=own_language)

    def install_pack(self, zip_or_folder: Path) -> Item:
        from .packs import install_pack

        return install_pack(self, zip_or_folder)
