"""Installing a pretrained model of the catalogue."""

import hashlib
import json
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.documents import Progress, no_progress, part_of
from ..files.manifest import FORMAT, read_manifest
from ..models.interface import Blank
from ..models.loaded import unload
from ..models.meanings import FOLDER, meanings_beside
from ..models.pretrained.conversion import convert
from ..models.transformer import Transformer
from .catalogue import Offer
from .disk import changing, discard, give_up, naming, partial_folder, work_folder
from .fetch import TIMEOUT
from .hub import bytes_in, check_folder, fetch_model, with_part
from .item import Item, data_path
from .report import ImportReport
from .shelves import Shelves

_CONVERTED_SHARE = 0.3
"""Of the publisher's files, in size."""
_FETCHING_SHARE = 0.9


def _tells_meanings(offer: Offer, folder: Path) -> bool:
    if not (offer.meanings and offer.meanings.trial and (model := meanings_beside(folder))):
        return True
    text, same, other = model.vectors([Blank(text, ()) for text in offer.meanings.trial])[:, 0]
    return bool(text @ same > text @ other)


def _try(offer: Offer, folder: Path) -> None:
    sentence, word = offer.trial or ("a ___", "b")
    start = sentence.index("___")
    blank = Blank(sentence.replace("___", word), ((start, start + len(word)),))
    try:
        (guess,) = Transformer(folder).guess([blank])
        tells_meanings = _tells_meanings(offer, folder)
    finally:
        unload()
    best_rival = max(guess.rivals[0].values(), default=0) if offer.trial else 0
    if not (math.exp(-guess.cross_entropy) > best_rival and tells_meanings):
        raise ClozeError(f"{offer.name}: the model gives wrong answers on this computer")


def _convert(offer: Offer, source: Path, folder: Path, progress: Progress) -> int:
    folder.mkdir()
    try:
        return convert(source, folder, progress)
    except (ValueError, LookupError, TypeError) as error:
        raise ClozeError(f"{offer.name}: this model cannot be converted ({error})") from error


def _at_hand(offer: Offer, source: Path) -> list[tuple[Offer, Path]]:
    """A folder that the user fetched may lack the sentence model."""
    return [(part, own) for part, own in with_part(offer, source) if part is offer or own.is_dir()]


def _make(offer: Offer, source: Path, folder: Path, progress: Progress) -> int:
    pieces = _convert(offer, source, folder, part_of(progress, 0, 0.7))
    for part, own in _at_hand(offer, source)[1:]:
        _convert(part, own, folder / FOLDER, part_of(progress, 0.7, 1))
    manifest = {
        "format": FORMAT,
        "kind": "model",
        "language": offer.language,
        "name": offer.name,
        "licence": offer.licence,
        "words": pieces,
        "model": offer.repository,
        "revision": offer.revision,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1), "utf-8")
    with naming(folder, offer.name):
        _try(offer, folder)
    return pieces


def _install(library: Shelves, offer: Offer, source: Path, progress: Progress) -> ImportReport:
    with work_folder(library.home) as work:
        folder = data_path("model", work)
        pieces = _make(offer, source, folder, progress)
        progress(1)
        draft = Item("model", offer.name, offer.language, folder, licence=offer.licence)
        with changing(library.home):
            earlier = _earlier(library, offer)
            library.shelve(replace(draft, position=offer.rank))
            for item in earlier:
                discard(library.home, item.path.parent)
    return ImportReport(offer.name, pieces, pieces, kind="model")


def _earlier(library: Shelves, offer: Offer) -> list[Item]:
    """Damaged or not. Something else of its name is an error."""
    found = [item for item in library.named(offer.name) if not item.bundled]
    if other := next((item for item in found if item.kind != "model"), None):
        raise ClozeError(f"{offer.name}: a {other.kind} of yours has this name; rename that first")
    return found


def _tidy(library: Shelves, offer: Offer, kept: Item, key: str) -> None:
    """A kill just after it was put in place leaves the download, and the model before it."""
    give_up(library.home, key)
    with suppress(ClozeError), changing(library.home):
        for item in _earlier(library, offer):
            if item.path != kept.path:
                discard(library.home, item.path.parent)


def install_model(
    library: Shelves,
    offer: Offer,
    progress: Progress = no_progress,
    *,
    folder: Path | None = None,
    timeout: float = TIMEOUT,
) -> ImportReport:
    """From its publisher, or from a `folder` of its files. One that works is left as it is."""
    key = hashlib.sha256(repr(sorted(offer.files.items())).encode()).hexdigest()[:12]
    for item in _earlier(library, offer):
        with suppress(ClozeError):
            is_whole = not item.problem and (meanings_beside(item.path) or not offer.meanings)
            if is_whole and read_manifest(item.path).get("revision") == offer.revision:
                _try(offer, item.path)
                _tidy(library, offer, item, key)
                return ImportReport(offer.name, 0, item.count, kind="model")
    converted = int(_CONVERTED_SHARE * offer.size)
    if folder:
        check_room(library.home, converted)
        for number, (part, own) in enumerate(_at_hand(offer, folder)):
            check_folder(part, own, part_of(progress, number / 10, (number + 1) / 10))
        return _install(library, offer, folder, part_of(progress, 0.2, 1))
    with partial_folder(library.home, key, offer.name) as fetched:
        check_room(library.home, offer.size - bytes_in(fetched) + converted)
        fetch_model(offer, fetched, part_of(progress, 0, _FETCHING_SHARE), timeout)
        return _install(library, offer, fetched, part_of(progress, _FETCHING_SHARE, 1))
