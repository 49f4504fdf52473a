"""One corpus, dictionary, pack or model, as its folder describes it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..corpus.search import CorpusFile
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError, cause_of
from ..files.damage import noted_damage, stamp
from ..files.manifest import BUNDLED, read_manifest
from ..starter import Starter, starter_languages
from .disk import read_json, write_json

KINDS = ("corpus", "dictionary", "pack", "model")
_FOLDERS = ("pack", "model")
STARTER = "starter"
_SAVED = {
    "name": str,
    "language": str,
    "licence": str,
    "enabled": bool,
    "position": float,
    "feed": str,
    "source": str,
}


@dataclass(frozen=True)
class Item:
    kind: str
    """One of `KINDS`, or "starter"."""
    name: str
    language: str
    """Empty for a model of all languages."""
    path: Path
    """The SQLite file, or the folder of a pack or model."""
    count: int = 0
    """Sentences, entries, words or word pieces."""
    size: int = 0
    licence: str = ""
    enabled: bool = True
    bundled: bool = False
    problem: str = ""
    """Why it cannot be used."""
    feed: str = ""
    position: float = 0.0
    source: str = ""
    """The file that a dictionary was imported from."""

    @property
    def usable(self) -> bool:
        return self.enabled and not self.problem


def data_path(kind: str, folder: Path) -> Path:
    return folder / (kind if kind in _FOLDERS else f"{kind}.sqlite")


@lru_cache(maxsize=1024)
def _measure(kind: str, path: Path, _stamp: tuple[int, ...]) -> dict[str, Any]:
    """The fields that its data decide. A dictionary has its licence, to be replaced with it."""
    if kind in _FOLDERS:
        size = sum(file.stat().st_size for file in path.rglob("*") if file.is_file())
        return {"count": int(read_manifest(path).get("words", 0)), "size": size}
    stored = CorpusFile(path) if kind == "corpus" else DictionaryFile(path)
    about = stored.about() if isinstance(stored, DictionaryFile) else {}
    return about | {"count": stored.count(), "size": path.stat().st_size}


def described(item: Item) -> str:
    return f"The {item.kind} “{item.name}”"


def by_name(item: Item, message: str) -> str:
    """The path in a message is a folder's id, which tells the user nothing."""
    return message.replace(f"{item.path}: ", f"{described(item)}: ")


def _measured(item: Item) -> Item:
    try:
        item = replace(item, **_measure(item.kind, item.path, stamp(item.path)))
        problem = noted_damage(item.path)
    except ClozeError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{item.path}: {cause_of(error)}; remove it and import again"
    return replace(item, problem=f"{by_name(item, problem)}.") if problem else item


def read_item(kind: str, folder: Path) -> Item:
    unknown = Item(kind, folder.name, "", data_path(kind, folder), enabled=False)
    try:
        saved = read_json(folder / "item.json")
        return _measured(replace(unknown, **{k: cast(saved[k]) for k, cast in _SAVED.items()}))
    except ClozeError as error:
        return replace(unknown, problem=str(error))
    except (LookupError, TypeError, ValueError):
        return replace(unknown, problem=f"{folder / 'item.json'}: damaged or unreadable")


def write_item(item: Item) -> None:
    write_json(item.path.parent / "item.json", {key: getattr(item, key) for key in _SAVED})


@cache
def bundled_packs() -> tuple[Item, ...]:
    """They change only with the program."""
    return tuple(_bundled_packs())


def _bundled_packs() -> Iterator[Item]:
    for folder in sorted(path.parent for path in BUNDLED.glob("*/manifest.json")):
        item = _measured(Item("pack", folder.name, folder.name, folder, bundled=True))
        if not item.problem:
            manifest = read_manifest(folder)
            item = replace(item, name=manifest["name"], licence=manifest.get("licence", ""))
        yield item


@cache
def _starter_count(language: str) -> int:
    return Starter(language).count()


def starters(home: Path) -> Iterator[Item]:
    """A starter's `path` is the mark that switches it off."""
    for language in starter_languages():
        mark = home / f"starter-{language}.off"
        yield Item(
            STARTER,
            STARTER,
            language,
            mark,
            _starter_count(language),
            licence="AGPL-3.0-or-later, model-written",
            enabled=not mark.exists(),
            bundled=True,
        )
