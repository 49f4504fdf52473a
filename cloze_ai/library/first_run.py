"""What a learner who starts a language fetches, and which of it the first search waits for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import ClozeError
from ..files.read_errors import reading
from .catalogue import Offer, catalogue
from .choice import packs_for
from .disk import read_json, write_json
from .item import Item
from .publishers import offers_for

_FEW_WORDS = 300_000
"""In bytes: a smaller dictionary lacks most words, so the first search waits for the next too."""
_WISHES = "wishes.json"


class Wish(NamedTuple):
    """An offer that the learner has asked for, and that may have yet to arrive."""

    name: str
    language: str
    own_language: str


def first_offers(items: Sequence[Item], language: str, own_language: str) -> list[Offer]:
    """The best offer of each kind that a language's items lack, and what goes with those."""
    kinds, installed = {item.kind for item in items}, {item.name for item in items}
    if packs_for(items, language)[1]:
        kinds.add("model")
    names, lacking = set(installed), []
    for offer in offers_for(language, own_language or "en", catalogue()):
        is_best = offer.kind not in kinds and not offer.is_optional
        if is_best or offer.goes_with in names:
            kinds.add(offer.kind)
            names.add(offer.name)
            lacking.append(offer)
    return [offer for offer in lacking if offer.name not in installed]


def before_first_search(offers: Sequence[Offer], items: Sequence[Item] = ()) -> list[Offer]:
    """The offers that give a library with these items its segmenter, a corpus and a dictionary."""
    needed = {"segmenter", "corpus", "dictionary"} - {item.kind for item in items}
    first = []
    for offer in offers:
        if offer.kind in needed:
            first.append(offer)
            if not (offer.kind == "dictionary" and 0 < offer.size < _FEW_WORDS):
                needed.remove(offer.kind)
    return first


def wishes(home: Path) -> list[Wish]:
    """The unfinished downloads of first runs. A damaged list is lost, and its offers return."""
    try:
        return [Wish(*map(str, row)) for row in read_json(home / _WISHES)["wishes"]]
    except (ClozeError, LookupError, TypeError):
        return []


def save_wishes(home: Path, wished: Sequence[Wish]) -> None:
    with reading(home / _WISHES):
        if wished:
            write_json(home / _WISHES, {"wishes": list(dict.fromkeys(wished))})
        else:
            (home / _WISHES).unlink(missing_ok=True)
