"""The native parts that do not fit into the add-on's file: segmenters, codecs and speech. No Qt.

Like the runtime, they lie beside Anki's add-ons folder: Windows cannot move a loaded library.
A part's key is that of its table in segmenters.toml.
"""

import hashlib
import importlib
import shutil
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import rename, scratch_folder
from ..files.progress import Progress, in_steps
from ..files.read_errors import reading
from ..library.catalogue import Offer
from ..messages import tr_data
from .runtime import remove_unpacked, this_system

CODECS = "codecs"
SPEECH = "speech"
PARTS = Path(__file__).parents[4] / "cloze_ai_segmenters"
_PINS = tomllib.loads(Path(__file__).with_name("segmenters.toml").read_text("utf-8"))


def part_offer(key: str, kind: str, language: str = "") -> Offer | None:
    """A part as a download, or None if there is no such part for this system."""
    if not (wheels := _wheels(key)):
        return None
    pin, url = _PINS[key], wheels[0][0]
    title = tr_data(pin["title"])
    return Offer(pin["module"], title, kind, language, url, pin["size"], pin["licence"])


def has_part(key: str) -> bool:
    """Whether a part was fetched, or the Python that runs Anki has its own."""
    return _folder(key).is_dir() or find_spec(_PINS[key]["module"]) is not None


def load_parts(*keys: str) -> None:
    """Make those of the parts importable that were fetched. It imports none."""
    for key in keys:
        if (folder := _folder(key)).is_dir() and str(folder) not in sys.path:
            remove_unpacked(PARTS, f"{key}-*", keep=folder)  # what a kill after the rename left
            sys.path.append(str(folder))
            importlib.invalidate_caches()


@reading(PARTS)
def fetch_part(key: str, progress: Progress) -> None:
    """Fetch a part unless it is here, and make it importable."""
    from ..library.fetch import TIMEOUT, fetch

    if not has_part(key):
        PARTS.mkdir(exist_ok=True)
        remove_unpacked(PARTS, f"{key}-*")  # an older one, or half of one
        with scratch_folder(PARTS, f"{key}-part-") as work:
            for (url, checksum), share in in_steps(_wheels(key), progress):
                path = fetch(url, work, 2 * _PINS[key]["size"], share, TIMEOUT)
                if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
                    raise ClozeError("{url}: the checksum is wrong; try again", url=url)
                _unpack(path, url.rpartition("/")[2], work / "all")
            rename(work / "all", _folder(key))
    load_parts(key)


def _wheels(key: str) -> list[list[str]]:
    """The address and SHA-256 of each of a part's wheels for this system."""
    pin = _PINS.get(key, {})
    by_system = pin.get("wheels", {})
    own = by_system.get("any") or by_system.get(this_system())
    return [*pin.get("shared", ()), *own] if own else []


def _folder(key: str) -> Path:
    pins = "".join(checksum[:4] for _, checksum in _wheels(key))
    return PARTS / f"{key}-{pins}"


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
