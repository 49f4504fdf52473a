"""Listing and arranging what the library holds."""

import os
import uuid
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..errors import ClozeError
from ..language.tokens import normalize
from .disk import changing, check_format, discard, in_use_as, put_in_place
from .item import KINDS, STARTER, Item, bundled_packs, described, read_item, starters, write_item

_MAX_NAME = 200


def _default_home() -> Path:
    if given := os.environ.get("CLOZE_AI_HOME"):
        return Path(given)
    from platformdirs import user_data_path  # not in Anki, which always names the folder

    return user_data_path("cloze-ai", appauthor=False)


def clean_name(text: str) -> str:
    name = normalize(text.encode(errors="replace").decode())
    if not 0 < len(name) <= _MAX_NAME:
        raise ClozeError(f"'{name[:40]}': a name needs 1 to {_MAX_NAME} characters")
    return name


def name_like(wish: str) -> str:
    """A name for a file or a feed, with room for a number after it."""
    return clean_name(wish[: _MAX_NAME // 2].strip() or "unnamed")


def _taken(other: Item) -> ClozeError:
    what = f"{other.kind} ({other.language or 'all languages'})"
    return ClozeError(
        f"{other.name}: this is the name of a {what}; choose another name, or rename that"
    )


class Shelves:
    """There is no index: each item is a folder that describes itself. Reading writes nothing."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or _default_home()).expanduser()

    def _own(self, kind: str) -> list[Item]:
        found = [read_item(kind, path) for path in self.home.glob(f"{kind}/[!.]*")]
        # One that was removed while it was read is not damaged.
        present = (item for item in found if item.path.parent.is_dir())
        return sorted(present, key=lambda item: (item.position, item.name))

    def items(self, kind: str | None = None, language: str | None = None) -> list[Item]:
        """In the user's order. Damaged ones are listed too: look at `problem`."""
        check_format(self.home)
        items = [item for own in KINDS if kind in (None, own) for item in self._own(own)]
        items += bundled_packs() if kind in (None, "pack") else ()
        items += starters(self.home) if kind in (None, STARTER) else ()
        return [item for item in items if not language or item.language in (language, "")]

    def languages(self) -> list[str]:
        """Those that have a pack or a corpus."""
        items = (item for item in self.items() if item.usable)
        return sorted({item.language for item in items if item.kind in ("pack", "corpus")})

    def problems(self, language: str) -> list[str]:
        """Why some of what a search would use is left out."""
        return [item.problem for item in self.items(None, language) if item.problem]

    def counted(self, language: str) -> Path:
        """Where the tables lie that were counted from a language's corpora."""
        return self.home / "counted" / language

    def forget_counts(self, language: str) -> None:
        """Call inside `changing`."""
        if language and self.counted(language).exists():
            discard(self.home, self.counted(language))

    def named(self, name: str, language: str | None = None) -> list[Item]:
        """Only the starters share a name. Case tells the model "english" from the pack."""
        name = normalize(name)
        found = [i for i in self.items(None, language) if i.name.casefold() == name.casefold()]
        return [item for item in found if item.name == name] or found

    def find(self, name: str, language: str | None = None) -> Item:
        if found := self.named(name, language):
            return found[0]
        names = ", ".join(dict.fromkeys(item.name for item in self.items(None, language)))
        raise ClozeError(f"{name}: not in the library, which has: {names}")

    def claim(self, name: str, fits: Callable[[Item], bool]) -> Item | None:
        """The item that work under this name would change, if there is one."""
        for other in self.named(name):
            if other.problem:
                raise ClozeError(other.problem)
            if other.bundled or not fits(other):
                raise _taken(other)
            return other
        return None

    def free_name(self, wish: str, fits: Callable[[Item], bool]) -> str:
        """For work that the user did not name: "news", else "news 2"."""
        wish = name_like(wish)
        names = (f"{wish} {number}" if number > 1 else wish for number in count(1))
        return next(n for n in names if all(fits(i) and not i.bundled for i in self.named(n)))

    def shelve(self, draft: Item) -> None:
        """Move a finished item in from its work folder. Call inside `changing`.

        A model keeps the position that it comes with: its rank in the catalogue.
        """
        positions = [0.0, *(item.position for item in self._own(draft.kind))]
        # The first pack of a language is the one that is used.
        position = min(positions) - 1 if draft.kind == "pack" else max(positions) + 1
        write_item(draft if draft.kind == "model" else replace(draft, position=position))
        put_in_place(draft.path.parent, self.home / draft.kind / uuid.uuid4().hex[:12])

    def _current(self, item: Item, action: str, *, even_damaged: bool = False) -> Item:
        if item.bundled:
            raise ClozeError(f"{item.name}: it comes with Cloze AI and cannot be {action}")
        current = next((own for own in self._own(item.kind) if own.path == item.path), None)
        if current is None:
            raise ClozeError(f"{item.name}: no longer in the library")
        if current.problem and not even_damaged:
            raise ClozeError(current.problem)
        return current

    def rename(self, item: Item, name: str) -> None:
        name = clean_name(name)
        with changing(self.home):
            current = self._current(item, "renamed")
            self.claim(name, lambda other: other.path == item.path)
            write_item(replace(current, name=name))

    def switch(self, item: Item, on: bool) -> None:
        with changing(self.home):
            if item.kind != STARTER:
                write_item(replace(self._current(item, "switched on or off"), enabled=on))
            elif on:
                item.path.unlink(missing_ok=True)
            else:
                item.path.touch()

    def move(self, item: Item, by: int, language: str | None = None) -> None:
        """Among those of its kind that `items` lists for that language.

        It takes a position between two others, so that one file changes.
        """
        with changing(self.home):
            current = self._current(item, "moved")
            own = [it for it in self.items(item.kind, language) if not it.bundled]
            place = max(0, min(len(own) - 1, own.index(current) + by))
            edges = [own[0].position - 2, *(i.position for i in own if i != current)]
            edges.append(own[-1].position + 2)
            write_item(replace(current, position=(edges[place] + edges[place + 1]) / 2))

    def remove(self, item: Item) -> None:
        with changing(self.home):
            current = self._current(item, "removed", even_damaged=True)
            with in_use_as(described(current)):
                discard(self.home, current.path.parent)
            if item.kind == "corpus":
                self.forget_counts(item.language)
