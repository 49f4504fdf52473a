"""What the library has for one language, and what it lacks. No Qt here."""

from dataclasses import dataclass

from ...library import Library
from ...library.catalogue import Offer
from ...library.choice import packs_for
from ..available_downloads import first_offers


@dataclass(frozen=True)
class Stock:
    language: str
    languages: tuple[str, ...]
    corpora: tuple[str, ...]
    """The names of those that can be searched."""
    offers: tuple[Offer, ...]
    """One of each kind that the learner lacks."""
    has_model: bool
    """A pretrained one."""


def stock_of(library: Library, language: str, own: str = "") -> Stock:
    items = library.items(None, language)
    usable = (item for item in items if item.usable)
    has_model = packs_for(items, language)[1] is not None
    return Stock(
        language,
        tuple(sorted({language, *library.languages()})),
        tuple(item.name for item in usable if item.kind in ("corpus", "starter")),
        tuple(first_offers(items, language, own)),
        has_model,
    )
