"""What StarDict and dictd have in common: an index that points into a file of articles."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import ClozeError
from ...files.progress import Progress, part_of
from ...files.read_errors import FormatError
from ..archives import inflated

MAX_ARTICLE = 5_000_000
_PADDING, _MOST_UNLISTED = 4, 0.002
INDEXED_PART = re.compile(r"\.(ifo|idx|syn|index|dict)(?:\.[dg]z)?$", re.IGNORECASE)


def find_part(sibling: Path, suffix: str) -> Path | None:
    name = INDEXED_PART.sub("", sibling.name) + suffix
    spellings = (name + packing for packing in ("", ".dz", ".gz"))
    return next((path for path in map(sibling.with_name, spellings) if path.is_file()), None)


def required_part(sibling: Path, suffix: str) -> Path:
    if path := find_part(sibling, suffix):
        return path
    raise ClozeError(
        "{path}: its {suffix} file is missing; keep the files in one folder",
        path=sibling,
        suffix=suffix,
    )


def mismatch(path: Path, other: str) -> ClozeError:
    """The error for a file that does not agree with another of its dictionary."""
    return ClozeError(
        "{path}: cut short, or not the file of {other}; fetch it again", path=path, other=other
    )


def check_article_size(size: int) -> None:
    if size > MAX_ARTICLE:
        raise FormatError("an article is longer than {limit:,} bytes", limit=MAX_ARTICLE)


def _unlisted_bytes(spans: Sequence[tuple[int, int]], end: int) -> int:
    """How much lies between and after these articles, apart from padding."""
    ordered = sorted(spans)
    unlisted, reached = 0, ordered[0][0]
    for offset, size in [*ordered, (end, 0)]:
        if offset - reached > _PADDING:
            unlisted += offset - reached
        reached = max(reached, offset + size)
    return unlisted


def read_articles(
    index: Path,
    spans: Sequence[tuple[int, int]],
    progress: Progress,
    every_span: Sequence[tuple[int, int]] = (),
) -> Iterator[bytes]:
    """The bytes at each offset and size.

    An index that does not state its own length gives `every_span`, which must cover the articles.
    """
    path = required_part(index, ".dict")
    with inflated(path, part_of(progress, 0, 0.1)) as body:
        end = body.seek(0, 2)
        if any(offset + size > end for offset, size in spans):
            raise mismatch(path, index.name)
        if every_span and _unlisted_bytes(every_span, end) > _MOST_UNLISTED * end:
            raise mismatch(index, path.name)
        check_article_size(max((size for _, size in spans), default=0))
        for count, (offset, size) in enumerate(spans):
            if count % 200 == 0:
                progress(0.1 + 0.9 * count / len(spans))
            body.seek(offset)
            yield body.read(size)
