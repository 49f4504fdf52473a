"""The user's corpora, dictionaries and packs on disk. Listing and importing need no numpy."""

from .item import Item
from .library import Library
from .report import ImportReport

__all__ = ["ImportReport", "Item", "Library"]
