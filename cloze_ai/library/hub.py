"""A model's files from Hugging Face, or from a mirror of it, or from the user's folder."""

import hashlib
import os
import re
from pathlib import Path

from ..errors import ClozeError
from ..files.progress import Progress, no_progress
from ..files.read_errors import reading
from ..models.pretrained import checkpoint
from .catalogue import Offer
from .disk import bytes_in
from .fetch import NotFound, Unreachable, fetch_rest, on_mirror

_HUB = "https://huggingface.co"
_REPOSITORY = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_MOST_BYTES = 20 * 10**9


def _is_whole(path: Path, checksum: str, progress: Progress) -> bool:
    # The voices' publisher lists only MD5 sums.
    digest = hashlib.new("md5" if len(checksum) == 32 else "sha256", usedforsecurity=False)
    size = path.stat().st_size
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            digest.update(block)
            progress(file.tell() / size)
    return digest.hexdigest() == checksum


def check_folder(offer: Offer, folder: Path, progress: Progress) -> None:
    """Raise unless a folder that the user fetched holds the catalogue's very files."""
    page = f"{offer.url}/tree/{offer.revision}"
    if lacking := ", ".join(name for name in offer.files if not (folder / name).is_file()):
        raise ClozeError(
            "{path}: it lacks {files}; fetch that from {url}", path=folder, files=lacking, url=page
        )
    for name, checksum in offer.files.items():
        with reading(folder / name):
            if not _is_whole(folder / name, checksum, progress):
                raise ClozeError(
                    "{path}: the checksum is wrong: it is cut short, or another model's; "
                    "fetch it from {page}",
                    path=folder / name,
                    page=page,
                )


def _address(model: str, page: str, revision: str, name: str) -> str:
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise ClozeError("{model}: HF_HUB_OFFLINE is set; unset it, or use a folder", model=model)
    return on_mirror(f"{page}/resolve/{revision}/{name}")


def model_folders(offer: Offer, folder: Path) -> list[tuple[Offer, Path]]:
    """The gap model in the folder, then its sentence model in a subfolder of that one's name."""
    part = offer.meanings
    return [(offer, folder), *([(part, folder / Path(part.repository).name)] if part else [])]


def fetch_model(offer: Offer, folder: Path, progress: Progress) -> None:
    """Fetch and check the files of a catalogue's model, going on from what the folder holds."""
    shown = 0.0

    def show(_: float) -> None:
        nonlocal shown
        shown = max(shown, min(1, bytes_in(folder) / offer.size))
        progress(shown)

    for part, part_folder in model_folders(offer, folder):
        part_folder.mkdir(exist_ok=True)
        for name, checksum in part.files.items():
            path = part_folder / name
            if not (path.exists() and _is_whole(path, checksum, show)):
                url = _address(part.name, part.url, part.revision, name)
                fetch_rest(url, path, part.size, show)
                if not _is_whole(path, checksum, show):
                    path.unlink()
                    raise ClozeError("{url}: the checksum is wrong; try again", url=url)


def published_file(model: str, name: str, scratch: Path, progress: Progress = no_progress) -> Path:
    """One file of any model: in the folder `model`, or fetched into `scratch` by that name."""
    if Path(model).is_dir():
        if (Path(model) / name).is_file():
            return Path(model) / name
    elif not _REPOSITORY.fullmatch(model):
        raise ClozeError("{model}: neither a folder nor a name on Hugging Face", model=model)
    else:
        url = _address(model, f"{_HUB}/{model}", "main", name)
        try:
            fetch_rest(url, scratch / name, _MOST_BYTES, progress)
            return scratch / name
        except ClozeError as error:
            (scratch / name).unlink(missing_ok=True)
            is_first = not bytes_in(scratch)
            if is_first and not isinstance(error, Unreachable):
                raise ClozeError(
                    "{cause}. Check the name, or fetch the model yourself and give its folder",
                    cause=error,
                ) from error
            if not isinstance(error, NotFound):
                raise
    raise NotFound(
        "{model}: it has no {file}; save the model and its tokenizer into a folder with "
        "save_pretrained of transformers, and give that folder",
        model=model,
        file=name,
    )


def published_model(model: str, scratch: Path, progress: Progress) -> Path:
    """The folder with all the files that `convert` needs: `model` itself, or else `scratch`."""
    config = published_file(model, checkpoint.CONFIG, scratch)
    checkpoint.read_config(config)  # refuses another architecture before the long download
    try:
        published_file(model, checkpoint.TOKENIZER, scratch)
    except NotFound as no_tokenizer:
        try:
            published_file(model, checkpoint.VOCABULARY, scratch)
            published_file(model, checkpoint.TOKENIZER_CONFIG, scratch)
        except NotFound:
            raise no_tokenizer from None
    return published_file(model, checkpoint.WEIGHTS, scratch, progress).parent
