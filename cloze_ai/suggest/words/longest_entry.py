"""The longest dictionary entry that covers a gap."""

from ..resources import Resources
from .passage import Passage
from .target import Places, Target


class LongerEntries:
    """The entries that a search's target is a part of."""

    def __init__(self, target: Target, resources: Resources) -> None:
        self.names: tuple[str, ...] = ()

    def takes(self, passage: Passage, places: Places) -> bool:
        return False
