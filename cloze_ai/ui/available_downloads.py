"""What can be downloaded for a language. No Qt here."""

from collections.abc import Sequence

from ..library import Item
from ..library.catalogue import Offer, catalogue
from ..library.choice import packs_for
from ..library.publishers import offers_for
from ..messages import tr
from .segmenters import has_segmenter, segmenter_offers

KIND_LABELS = {
    "segmenter": tr("Segmenter"),
    "corpus": tr("Sentences"),
    "dictionary": tr("Dictionary"),
    "model": tr("Model"),
}


def offers(language: str, own_language: str) -> list[Offer]:
    return segmenter_offers(language) + offers_for(language, own_language or "en", catalogue())


def is_installed(offer: Offer, items: Sequence[Item]) -> bool:
    if offer.kind == "segmenter":
        return has_segmenter(offer)
    return any(item.name == offer.name for item in items)


def first_offers(items: Sequence[Item], language: str, own_language: str) -> list[Offer]:
    """The best download of each kind that a language's items lack."""
    kinds = {item.kind for item in items}
    if packs_for(items, language)[1]:
        kinds.add("model")
    best = {offer.kind: offer for offer in reversed(offers(language, own_language))}
    lacking = (best[kind] for kind in KIND_LABELS if kind in best and kind not in kinds)
    return [offer for offer in lacking if not is_installed(offer, items)]
