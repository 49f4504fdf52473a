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
from ..messages import tr
from ..starter import Starter, starter_languages
from .disk import bytes_in, read_json, write_json

KINDS = ("corpus", "dictionary", "pack", "model", "voice")
_FOLDER_KINDS = ("pack", "model", "voice")
STARTER = "starter"
_SAVED_FIELDS = "name", "language", "licence", "enabled", "position", "feed", "source"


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
    """How many sentences, entries, words or word pieces the item holds."""
    size: int = 0
    licence: str = ""
    enabled: bool = True
    bundled: bool = False
    problem: str = ""
    """Why the item cannot be used, in words; empty if it can."""
    feed: str = ""
    position: float = 0.0
    source: str = ""
    """The file that a dictionary was imported from."""

    @property
    def usable(self) -> bool:
        return self.enabled and not self.problem


def data_path(kind: str, folder: Path) -> Path:
    return folder / (kind if kind in _FOLDER_KINDS else f"{kind}.sqlite")


@lru_cache(maxsize=1024)
def _measure(kind: str, path: Path, _stamp: tuple[int, ...]) -> dict[str, Any]:
    """The fields of an item that its data decide, among them a dictionary's licence."""
    if kind in _FOLDER_KINDS:
        return {"count": int(read_manifest(path).get("words", 0)), "size": bytes_in(path)}
    stored = CorpusFile(path) if kind == "corpus" else DictionaryFile(path)
    about = stored.about() if isinstance(stored, DictionaryFile) else {}
    parts = stored.parts() if isinstance(stored, CorpusFile) else [path]
    return about | {"count": stored.count(), "size": sum(part.stat().st_size for part in parts)}


def item_label(item: Item) -> str:
    """How a message names the item."""
    return {
        "corpus": tr("The corpus “{name}”", name=item.name),
        "dictionary": tr("The dictionary “{name}”", name=item.name),
        "pack": tr("The pack “{name}”", name=item.name),
        "model": tr("The model “{name}”", name=item.name),
        "voice": tr("The voice “{name}”", name=item.name),
        STARTER: tr("The starter"),
    }[item.kind]


def with_item_label(item: Item, message: str) -> str:
    """The message with the item's label in place of its path, which tells the user nothing."""
    return message.replace(f"{item.path}: ", f"{item_label(item)}: ")


def _with_measurements(item: Item) -> Item:
    try:
        state = CorpusFile(item.path).stamp() if item.kind == "corpus" else stamp(item.path)
        item = replace(item, **_measure(item.kind, item.path, state))
        problem = noted_damage(item.path)
    except ClozeError as error:
        problem = str(error)
    except OSError as error:
        cause = cause_of(error)
        problem = tr("{path}: {cause}; remove it and import again", path=item.path, cause=cause)
    return replace(item, problem=f"{with_item_label(item, problem)}.") if problem else item


def read_item(kind: str, folder: Path) -> Item:
    unknown = Item(kind, folder.name, "", data_path(kind, folder), enabled=False)
    try:
        saved = read_json(file := folder / "item.json")
        fields = {key: type(getattr(unknown, key))(saved[key]) for key in _SAVED_FIELDS}
        return _with_measurements(replace(unknown, **fields))
    except ClozeError as error:
        return replace(unknown, problem=str(error))
    except (LookupError, TypeError, ValueError):
        return replace(unknown, problem=tr("{path}: damaged or unreadable", path=file))


def write_item(item: Item) -> None:
    write_json(item.path.parent / "item.json", {key: getattr(item, key) for key in _SAVED_FIELDS})


@cache
def bundled_packs() -> tuple[Item, ...]:
    packs = []
    for folder in sorted(path.parent for path in BUNDLED.glob("*/manifest.json")):
        item = _with_measurements(Item("pack", folder.name, folder.name, folder, bundled=True))
        about = vars(item) if item.problem else read_manifest(folder)
        packs.append(replace(item, name=about["name"], licence=about["licence"]))
    return tuple(packs)


@cache
def _starter(language: str) -> Item:
    count, licence = Starter(language).count(), "AGPL-3.0-or-later, model-written"
    return Item(STARTER, STARTER, language, Path(), count, licence=licence, bundled=True)


def starters(home: Path) -> Iterator[Item]:
    """The bundled starters. The `path` of each is the file whose presence switches it off."""
    for language in starter_languages():
        mark = home / f"starter-{language}.off"
        yield replace(_starter(language), path=mark, enabled=not mark.exists())
