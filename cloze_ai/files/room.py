"""Free space, checked before long work."""

import shutil
from pathlib import Path

from ..errors import ClozeError


def check_room(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(
        next(p for p in (folder, *folder.absolute().parents) if p.exists())
    ).free
    if free < needed:
        raise ClozeError(
            f"{folder}: the disk is too full: {free // 10**6} MB free, {needed // 10**6} MB needed"
        )
