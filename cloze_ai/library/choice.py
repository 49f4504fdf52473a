"""Which of the library's packs and models a language uses."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import ClozeError
from ..files.manifest import read_manifest
from .catalogue import catalogue
from .item import Item


def _rank_of_pack(folder: Path) -> float:
    """A large pack ranks as its model does; first, if the user chose one outside the catalogue."""
    made_of = read_manifest(folder).get("model")
    return next((offer.rank for offer in catalogue() if offer.repository == made_of), -1e9)


def packs_for(
    items: Iterable[Item], code: str, given: Path | None = None
) -> tuple[Path | None, Path | None]:
    """The folders of the gap pack and of the best pretrained model, among a language's items.

    A given gap pack is used alone.
    """
    usable = [item for item in items if item.usable and item.kind in ("pack", "model")]
    first = {read_manifest(item.path)["kind"]: item for item in reversed(usable)}
    gap = first["gap"].path if "gap" in first else None
    if given:
        manifest = read_manifest(given)
        if (other := manifest["language"]) not in (code, ""):
            raise ClozeError(
                "{path}: a pack for {other}, not for {code}", path=given, other=other, code=code
            )
        return (given, None) if manifest["kind"] == "gap" else (gap, given)
    model, large = first.get("model"), first.get("large")
    if large and not (model and model.position <= _rank_of_pack(large.path)):
        return gap, large.path
    return gap, model.path if model else None
