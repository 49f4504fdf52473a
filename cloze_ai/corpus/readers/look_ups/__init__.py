"""The words that were looked up on an e-reader."""

from pathlib import Path

from ....files.documents import documents
from ....files.read_errors import reading
from ..intake import Intake
from . import clippings, databases
from .look_up import LookUp

__all__ = ["LookUp", "look_ups"]


def look_ups(path: Path, intake: Intake) -> list[LookUp] | None:
    """The look-ups in their order, or None if the file is no e-reader's.

    Those in another language are left out and counted, where the file tells.
    """
    if (stored := databases.database_look_ups(path, intake)) is not None:
        return stored
    if path.is_file() and path.stat().st_size:
        for document in documents(path, wanted=lambda member: False, errors="replace"):
            with reading(document.name):
                if clippings.matches(document):
                    return list(dict.fromkeys(clippings.clipped_look_ups(document, intake)))
    return None
