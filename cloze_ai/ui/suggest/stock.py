"""What the library has for one language, and what it lacks. No Qt here."""

from dataclasses import dataclass

from ...library import Library
from ...library.catalogue import Offer, catalogue


@dataclass(frozen=True)
class Stock:
    language: str
    languages: tuple[str, ...]
    corpora: tuple[str, ...]
    """The names of those that can be searched."""
    offers: tuple[Offer, ...]
    """The catalogue's first corpus and first dictionary, until the learner has one."""


def stock_of(library: Library, language: str) -> Stock:
    items = library.items(None, language)
    usable = (item for item in items if item.usable)
    lacking = {"corpus", "dictionary"} - {item.kind for item in items}
    first: dict[str, Offer] = {}
    for offer in catalogue():
        if offer.language == language and offer.kind in lacking:
            first.setdefault(offer.kind, offer)
    return Stock(
        language,
        tuple(sorted({language, *library.languages()})),
        tuple(item.name for item in usable if item.kind in ("corpus", "starter")),
        tuple(first.values()),
    )
