"""The words that were looked up on an e-reader."""

from pathlib import Path

from ....files.documents import documents
from ....files.read_errors import reading
from ..intake import Intake
from . import clippings, databases
from .look_up import LookUp

__all__ = ["LookUp", "look_ups"]


def look_ups(path: Path, intake: Intake) -> list[LookUp] | None:
    """In the order of looking up, or None if the file is no e-reader's.

    Those in another language are left out and counted, where the file tells.
    """
    if (found := databases.look_ups(path, intake)) is not None:
        return found
    if path.is_file() and path.stat().st_size:
        for document in documents(path, wanted=lambda member: False, errors="replace"):
            with reading(document.name):
                if clippings.matches(document):
                    return list(dict.fromkeys(clippings.look_ups(document, intake)))
    return None
