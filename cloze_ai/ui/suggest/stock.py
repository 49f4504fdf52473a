"""What the library has for one language, and what it lacks. No Qt here."""

from dataclasses import dataclass

from ...library import Library
from ...library.catalogue import Offer, catalogue
from ...library.choice import packs_for


@dataclass(frozen=True)
class Stock:
    language: str
    languages: tuple[str, ...]
    corpora: tuple[str, ...]
    """The names of those that can be searched."""
    offers: tuple[Offer, ...]
    """The catalogue's first corpus, dictionary and model, until the learner has one."""
    has_model: bool
    """A pretrained one."""


def stock_of(library: Library, language: str) -> Stock:
    items = library.items(None, language)
    usable = (item for item in items if item.usable)
    has_model = packs_for(items, language)[1] is not None
    held = {item.kind for item in items} | ({"model"} if has_model else set())
    first: dict[str, Offer] = {}
    for offer in catalogue():
        if offer.serves(language) and offer.kind not in held:
            first.setdefault(offer.kind, offer)
    return Stock(
        language,
        tuple(sorted({language, *library.languages()})),
        tuple(item.name for item in usable if item.kind in ("corpus", "starter")),
        tuple(first.values()),
        has_model,
    )
