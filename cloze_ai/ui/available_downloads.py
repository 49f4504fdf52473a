"""What can be downloaded for a language. No Qt here."""

from collections.abc import Sequence

from ..library import Item
from ..library.catalogue import Offer, catalogue
from ..library.choice import packs_for
from ..library.publishers import offers_for
from .segmenters import has_segmenter, segmenter_offers

KINDS = {
    "segmenter": "Segmenter",
    "corpus": "Sentences",
    "dictionary": "Dictionary",
    "model": "Model",
}


def offers(language: str, own: str) -> list[Offer]:
    return segmenter_offers(language) + offers_for(language, own or "en", catalogue())


def is_held(offer: Offer, items: Sequence[Item]) -> bool:
    if offer.kind == "segmenter":
        return has_segmenter(offer)
    return any(item.name == offer.name for item in items)


def first_offers(items: Sequence[Item], language: str, own: str) -> list[Offer]:
    """The best of each kind that a language's items lack."""
    held = {item.kind for item in items} | ({"model"} if packs_for(items, language)[1] else set())
    every = offers(language, own)
    firsts = (
        next((o for o in every if o.kind == kind), None) for kind in KINDS if kind not in held
    )
    return [offer for offer in firsts if offer and not is_held(offer, items)]
