"""Converting a pretrained model: one of the catalogue into the library, any other into a pack."""

import hashlib
import json
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import check_room, scratch_folder
from ..files.manifest import FORMAT, read_manifest
from ..files.progress import Progress, part_of
from ..models.interface import Blank
from ..models.loaded import unload
from ..models.pretrained.conversion import convert
from ..models.transformer import MEANINGS_FOLDER, Transformer, meanings_beside
from .catalogue import Offer
from .disk import bytes_in, expire_partial_folder, partial_folder, shown_as, work_folder, write_lock
from .hub import check_folder, fetch_model, model_folders, published_model
from .item import Item, data_path
from .library import Library
from .report import ImportReport

_CONVERTED_SHARE = 0.3
"""The size of a converted model, as a share of the publisher's files."""
_FETCHING_SHARE = 0.9
_LARGE_PACK_ROOM = 1_500_000_000


def _run_trial(offer: Offer, folder: Path) -> None:
    sentence, word = offer.trial or ("a ___", "b")
    start = sentence.index("___")
    blank = Blank(sentence.replace("___", word), ((start, start + len(word)),))
    try:
        (guess,) = Transformer(folder).guess([blank])
        tells_meanings = True
        if offer.meanings and offer.meanings.trial and (model := meanings_beside(folder)):
            text, same, other = model.vectors([Blank(t, ()) for t in offer.meanings.trial])[:, 0]
            tells_meanings = text @ same > text @ other
    finally:
        unload()
    best_rival = max(guess.rivals[0].values(), default=0) if offer.trial else 0
    if not (math.exp(-guess.cross_entropy) > best_rival and tells_meanings):
        raise ClozeError("{name}: the model gives wrong answers on this computer", name=offer.name)


def _present_parts(offer: Offer, source: Path) -> list[tuple[Offer, Path]]:
    """The models in a folder, which may lack the sentence model if the user fetched it."""
    whole, *parts = model_folders(offer, source)
    return [whole, *((part, path) for part, path in parts if path.is_dir())]


def _convert_with_manifest(source: Path, folder: Path, progress: Progress, **facts: str) -> int:
    pieces = convert(source, folder, progress)
    text = json.dumps({"format": FORMAT, **facts, "words": pieces}, indent=1)
    (folder / "manifest.json").write_text(text, "utf-8")
    return pieces


def _install(library: Library, offer: Offer, source: Path, progress: Progress) -> ImportReport:
    with work_folder(library.home) as work:
        folder = data_path("model", work)
        facts = {"name": offer.name, "language": offer.language, "licence": offer.licence}
        facts |= {"kind": "model", "model": offer.repository, "revision": offer.revision}
        pieces = _convert_with_manifest(source, folder, part_of(progress, 0, 0.7), **facts)
        for _, path in _present_parts(offer, source)[1:]:
            convert(path, folder / MEANINGS_FOLDER, part_of(progress, 0.7, 1), fills_gaps=False)
        with shown_as(folder, offer.name):
            _run_trial(offer, folder)
        progress(1)
        draft = Item("model", offer.name, offer.language, folder, licence=offer.licence)
        with write_lock(library.home):
            library.add_item(replace(draft, position=offer.rank), _earlier(library, offer))
    return ImportReport(offer.name, pieces, pieces, kind="model")


def _earlier(library: Library, offer: Offer) -> list[Item]:
    """The installed copies of a model, damaged or not. Raises if something else has its name."""
    items = [item for item in library.named(offer.name) if not item.bundled]
    if any(item.kind != "model" for item in items):
        raise ClozeError(
            "{name}: something else of yours has this name; rename that first", name=offer.name
        )
    return items


def install_model(
    library: Library, offer: Offer, progress: Progress, folder: Path | None
) -> ImportReport:
    """Install from the publisher, or from a `folder` of the files, unless a working copy is in."""
    key = hashlib.sha256(repr(sorted(offer.files.items())).encode()).hexdigest()[:12]
    for item in _earlier(library, offer):
        with suppress(ClozeError):
            is_whole = not item.problem and (meanings_beside(item.path) or not offer.meanings)
            if is_whole and read_manifest(item.path).get("revision") == offer.revision:
                _run_trial(offer, item.path)
                # A kill just after installing leaves the download and the earlier model.
                expire_partial_folder(library.home, key)
                with suppress(ClozeError), write_lock(library.home):
                    library.discard(it for it in _earlier(library, offer) if it.path != item.path)
                return ImportReport(offer.name, 0, item.count, kind="model")
    converted = int(_CONVERTED_SHARE * offer.size)
    if folder:
        check_room(library.home, converted)
        for number, (part, path) in enumerate(_present_parts(offer, folder)):
            check_folder(part, path, part_of(progress, number / 10, (number + 1) / 10))
        return _install(library, offer, folder, part_of(progress, 0.2, 1))
    with partial_folder(library.home, key, offer.name) as fetched:
        check_room(library.home, offer.size - bytes_in(fetched) + converted)
        fetch_model(offer, fetched, part_of(progress, 0, _FETCHING_SHARE))
        return _install(library, offer, fetched, part_of(progress, _FETCHING_SHARE, 1))


def write_large_pack(
    model: str, language: str, licence: str, folder: Path, progress: Progress
) -> int:
    """Convert a model, by its name on Hugging Face or its folder. Returns its number of pieces."""
    check_room(folder, _LARGE_PACK_ROOM)
    short_name = Path(model).resolve().name
    facts = {"name": f"{short_name} ({language})", "language": language, "licence": licence}
    facts |= {"kind": "large", "model": short_name if Path(model).is_dir() else model}
    with scratch_folder(folder, "fetched-") as scratch, shown_as(scratch, model):
        source = published_model(model, scratch, part_of(progress, 0, _FETCHING_SHARE))
        converting = part_of(progress, _FETCHING_SHARE, 1)
        pieces = _convert_with_manifest(source, folder, converting, **facts)
    with shown_as(folder, model):
        Transformer(folder).check()
    return pieces
