"""The segmenters of Japanese and Chinese, which do not fit into the add-on's file.

Like the runtime, they lie beside Anki's add-ons folder: Windows cannot move a loaded library.
"""

import hashlib
import importlib
import shutil
import sys
import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..errors import ClozeError
from ..files.atomic_write import rename, scratch_folder
from ..files.progress import Progress, in_steps
from ..files.read_errors import reading
from ..language.codes import language_name
from ..library.catalogue import Offer
from ..messages import tr
from .runtime import remove_unpacked, this_system

SEGMENTERS = Path(__file__).parents[4] / "cloze_ai_segmenters"


@cache
def _pins() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _wheels(language: str) -> list[list[str]]:
    """The address and SHA-256 of each wheel of a language's segmenter."""
    by_system = _pins().get(language, {}).get("wheels", {})
    return list(by_system.get("any") or by_system.get(this_system(), ()))


def _folder(language: str) -> Path:
    pins = "".join(checksum[:4] for _, checksum in _wheels(language))
    return SEGMENTERS / f"{language}-{pins}"


def segmenter_offers(language: str) -> list[Offer]:
    if not (wheels := _wheels(language)):
        return []
    pin = _pins()[language]
    title, url = pin["title"], wheels[0][0]
    return [Offer(pin["module"], title, "segmenter", language, url, pin["size"], pin["licence"])]


def has_segmenter(offer: Offer) -> bool:
    return _folder(offer.language).is_dir() or find_spec(offer.name) is not None


def load_segmenter(language: str) -> None:
    """Make a language's segmenter importable, if it has one and that was fetched."""
    if (folder := _folder(language)).is_dir() and str(folder) not in sys.path:
        sys.path.append(str(folder))
        importlib.invalidate_caches()


def install_segmenter(offer: Offer, progress: Progress) -> str:
    from ..library.fetch import TIMEOUT, fetch

    wheels, folder = _wheels(offer.language), _folder(offer.language)
    remove_unpacked(SEGMENTERS, f"{offer.language}-*", keep=folder)  # an older one, or half of one
    if not folder.is_dir():
        with reading(SEGMENTERS):
            SEGMENTERS.mkdir(exist_ok=True)
            with scratch_folder(SEGMENTERS, f"{offer.language}-part-") as work:
                for (url, checksum), share in in_steps(wheels, progress):
                    path = fetch(url, work, 2 * offer.size, share, TIMEOUT)
                    if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
                        raise ClozeError("{url}: the checksum is wrong; try again", url=url)
                    shutil.unpack_archive(path, work / "all", "zip")
                rename(work / "all", folder)
    return tr("The segmenter for {language} is installed.", language=language_name(offer.language))
