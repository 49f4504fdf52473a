"""A model's files from Hugging Face, or from a mirror of it, checked against the catalogue."""

import hashlib
import os
from pathlib import Path

from ..errors import ClozeError
from ..files.documents import Progress, reading
from .catalogue import Offer
from .fetch import fetch_rest

_HUB = "https://huggingface.co"


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _is_whole(path: Path, checksum: str, progress: Progress) -> bool:
    found, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            found.update(block)
            progress(file.tell() / size)
    return found.hexdigest() == checksum


def check_folder(offer: Offer, folder: Path, progress: Progress) -> None:
    """For files that the user fetched."""
    page = f"{offer.url}/tree/{offer.revision}"
    if lacking := [name for name in offer.files if not (folder / name).is_file()]:
        raise ClozeError(f"{folder}: it lacks {', '.join(lacking)}; fetch that from {page}")
    for name, checksum in offer.files.items():
        with reading(folder / name):
            if not _is_whole(folder / name, checksum, progress):
                raise ClozeError(
                    f"{folder / name}: the checksum is wrong: it is cut short, or another "
                    f"model's; fetch it from {page}"
                )


def _address(offer: Offer, name: str) -> str:
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise ClozeError(f"{offer.name}: HF_HUB_OFFLINE is set; unset it, or install from a folder")
    hub = os.environ.get("HF_ENDPOINT", "").rstrip("/") or _HUB
    return f"{offer.url.replace(_HUB, hub, 1)}/resolve/{offer.revision}/{name}"


def with_part(offer: Offer, folder: Path) -> list[tuple[Offer, Path]]:
    """Its sentence model's files lie in a folder of their repository's name."""
    part = offer.meanings
    return [(offer, folder), *([(part, folder / Path(part.repository).name)] if part else [])]


def fetch_model(offer: Offer, folder: Path, progress: Progress, timeout: float) -> None:
    """It goes on from what the folder holds."""
    patience = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = max(timeout, int(patience)) if patience.isdecimal() else timeout
    shown = 0.0

    def show(_: float) -> None:
        nonlocal shown
        shown = max(shown, min(1, bytes_in(folder) / offer.size))
        progress(shown)

    for part, own in with_part(offer, folder):
        own.mkdir(exist_ok=True)
        for name, checksum in part.files.items():
            path = own / name
            if not (path.exists() and _is_whole(path, checksum, show)):
                url = _address(part, name)
                fetch_rest(url, path, part.size, show, timeout)
                if not _is_whole(path, checksum, show):
                    path.unlink()
                    raise ClozeError(f"{url}: the checksum is wrong; try again")
