"""What can be downloaded for a language, and installing it. No Qt here.

Beside the library's offers, there are the segmenters of Japanese, Korean and Chinese, which do not
fit into the add-on's file. Like the runtime, they lie beside Anki's add-ons folder: Windows cannot
move a loaded library.
"""

import hashlib
import importlib
import shutil
import sys
import tomllib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import rename, scratch_folder
from ..files.progress import Progress, in_steps
from ..files.read_errors import reading
from ..language.codes import language_name
from ..library import Item, Library
from ..library.catalogue import Offer, catalogue
from ..library.choice import packs_for
from ..library.publishers import offers_for
from ..messages import tr
from .runtime import load_runtime, remove_unpacked, this_system

KIND_LABELS = {
    "segmenter": tr("Segmenter"),
    "corpus": tr("Sentences"),
    "dictionary": tr("Dictionary"),
    "model": tr("Model"),
}
SEGMENTERS = Path(__file__).parents[4] / "cloze_ai_segmenters"
_PINS = tomllib.loads(Path(__file__).with_name("segmenters.toml").read_text("utf-8"))


def offers(language: str, own_language: str) -> list[Offer]:
    published = offers_for(language, own_language or "en", catalogue())
    if not (wheels := _wheels(language)):
        return published
    pin, url = _PINS[language], wheels[0][0]
    name, title, size, licence = pin["module"], pin["title"], pin["size"], pin["licence"]
    return [Offer(name, title, "segmenter", language, url, size, licence), *published]


def is_installed(offer: Offer, items: Sequence[Item]) -> bool:
    if offer.kind == "segmenter":
        return _segmenter_folder(offer.language).is_dir() or find_spec(offer.name) is not None
    return any(item.name == offer.name for item in items)


def first_offers(items: Sequence[Item], language: str, own_language: str) -> list[Offer]:
    """The best download of each kind that a language's items lack, and what goes with those."""
    kinds = {item.kind for item in items}
    if packs_for(items, language)[1]:
        kinds.add("model")
    every = offers(language, own_language)
    best = {offer.kind: offer for offer in reversed(every)}
    lacking = [offer for kind, offer in best.items() if kind not in kinds]
    names = {offer.name for offer in lacking} | {item.name for item in items}
    lacking += [offer for offer in every if offer.goes_with in names]
    wanted = [offer for offer in lacking if not is_installed(offer, items)]
    return [offer for kind in KIND_LABELS for offer in wanted if offer.kind == kind]


def install(library: Library, offer: Offer, folder: Path | None, progress: Progress) -> str:
    """Download an offer, or take a model's files from `folder`. Returns what to tell of it."""
    from ..library.downloads import download  # with all the readers, which is slow

    if offer.kind == "segmenter":
        if not _segmenter_folder(offer.language).is_dir():
            _fetch_segmenter(offer, progress)
        return tr("The segmenter for {name} is installed.", name=language_name(offer.language))
    if offer.kind == "model":
        load_runtime()  # it is converted and tried out
    return download(library, offer, progress, folder=folder).summary()


def load_segmenter(language: str) -> None:
    """Make a language's segmenter importable, if it has one and that was fetched."""
    if (folder := _segmenter_folder(language)).is_dir() and str(folder) not in sys.path:
        sys.path.append(str(folder))
        importlib.invalidate_caches()


def _wheels(language: str) -> list[list[str]]:
    """The address and SHA-256 of each wheel of a language's segmenter."""
    pin = _PINS.get(language, {})
    by_system = pin.get("wheels", {})
    own = by_system.get("any") or by_system.get(this_system())
    return [*pin.get("shared", ()), *own] if own else []


def _segmenter_folder(language: str) -> Path:
    pins = "".join(checksum[:4] for _, checksum in _wheels(language))
    return SEGMENTERS / f"{language}-{pins}"


def _unpack(archive: Path, name: str, folder: Path) -> None:
    """Unpack a wheel, or the one package of a source archive that needs no building."""
    if not name.endswith(".tar.gz"):
        shutil.unpack_archive(archive, folder, "zip")
        return
    release = name.removesuffix(".tar.gz")
    package = release.partition("-")[0]
    shutil.unpack_archive(archive, archive.parent, "gztar", filter="data")
    folder.mkdir(exist_ok=True)
    rename(archive.parent / release / package, folder / package)


@reading(SEGMENTERS)
def _fetch_segmenter(offer: Offer, progress: Progress) -> None:
    from ..library.fetch import TIMEOUT, fetch

    SEGMENTERS.mkdir(exist_ok=True)
    remove_unpacked(SEGMENTERS, f"{offer.language}-*")  # an older one, or half of one
    with scratch_folder(SEGMENTERS, f"{offer.language}-part-") as work:
        for (url, checksum), share in in_steps(_wheels(offer.language), progress):
            path = fetch(url, work, 2 * offer.size, share, TIMEOUT)
            if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
                raise ClozeError("{url}: the checksum is wrong; try again", url=url)
            _unpack(path, url.rpartition("/")[2], work / "all")
        rename(work / "all", _segmenter_folder(offer.language))
