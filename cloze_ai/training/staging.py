"""Writing a pack aside, so that a run that fails leaves the earlier pack whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import writing
from ..files.manifest import read_manifest


def check_pack_output(output: Path) -> None:
    """Raise unless the place is free, or holds a pack that may be replaced."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        try:
            read_manifest(output)
        except ClozeError as error:
            raise ClozeError(
                "{path}: holds something that is not a pack; choose another", path=output
            ) from error


def _settle(aside: Path, output: Path) -> None:
    """Finish a swap, wherever it stopped, and delete what is left."""
    old = aside / "old"
    if old.exists() and not output.exists():
        old.rename(output)
    elif old.exists():
        for path in old.iterdir():
            if not (output / path.name).exists():  # the user's own files
                path.rename(output / path.name)
        old.rename(aside / "gone")
    shutil.rmtree(aside, ignore_errors=True)


@contextmanager
def staged_pack(output: Path) -> Iterator[Path]:
    """A folder that takes the place of `output` when the block ends."""
    output = output.resolve()
    aside = output.with_name(f".{output.name}.partial")
    _settle(aside, output)  # after a run that was killed
    try:
        (aside / "new").mkdir(parents=True)
        with writing(output):
            yield aside / "new"
        if output.exists():
            output.rename(aside / "old")
        (aside / "new").rename(output)
    finally:
        _settle(aside, output)
