"""What StarDict and dictd have in common: an index that points into a file of articles."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import ClozeError
from ...files.progress import Progress, part_of
from ..archives import inflated

MAX_ARTICLE = 5_000_000
_PADDING, _MOST_UNLISTED = 4, 0.002
PART = re.compile(r"\.(ifo|idx|syn|index|dict)(?:\.[dg]z)?$", re.IGNORECASE)


def find_part(sibling: Path, suffix: str) -> Path | None:
    name = PART.sub("", sibling.name) + suffix
    spellings = (name + packing for packing in ("", ".dz", ".gz"))
    return next((path for path in map(sibling.with_name, spellings) if path.is_file()), None)


def part(sibling: Path, suffix: str) -> Path:
    if found := find_part(sibling, suffix):
        return found
    raise ClozeError(f"{sibling}: its {suffix} file is missing; keep the files in one folder")


def _unlisted_bytes(spans: Sequence[tuple[int, int]], end: int) -> int:
    """How much lies between and after these articles, apart from padding."""
    ordered = sorted(spans)
    unlisted, reached = 0, ordered[0][0]
    for offset, size in [*ordered, (end, 0)]:
        if offset - reached > _PADDING:
            unlisted += offset - reached
        reached = max(reached, offset + size)
    return unlisted


def articles(
    index: Path,
    spans: Sequence[tuple[int, int]],
    progress: Progress,
    every_span: Sequence[tuple[int, int]] = (),
) -> Iterator[bytes]:
    """The bytes at each offset and size.

    An index that does not state its own length gives `every_span`, which must cover the articles.
    """
    path = part(index, ".dict")
    with inflated(path, part_of(progress, 0, 0.1)) as body:
        end = body.seek(0, 2)
        if any(offset + size > end for offset, size in spans):
            raise ClozeError(f"{path}: cut short, or not the file of {index.name}; fetch it again")
        if every_span and _unlisted_bytes(every_span, end) > _MOST_UNLISTED * end:
            raise ClozeError(f"{index}: cut short, or not the file of {path.name}; fetch it again")
        if any(size > MAX_ARTICLE for _, size in spans):
            raise ClozeError(f"{path}: an article is longer than {MAX_ARTICLE:,} bytes")
        for count, (offset, size) in enumerate(spans):
            if count % 200 == 0:
                progress(0.1 + 0.9 * count / len(spans))
            body.seek(offset)
            yield body.read(size)
