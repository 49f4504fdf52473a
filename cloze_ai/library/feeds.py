"""Corpora that grow from an RSS or Atom feed, each time the user asks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from ..corpus.readers import feed
from ..errors import ClozeError
from ..files.documents import documents
from ..files.progress import Progress, no_progress, part_of
from ..files.read_errors import reading
from ..language.codes import language_code
from .corpora import CorpusImport
from .disk import shown_as, work_folder
from .fetch import fetch_page
from .item import Item
from .library import Library
from .report import ImportReport

_LICENCE = "the publisher's own; for your private study"
_SECONDS = 600


@contextmanager
def _fetched(library: Library, url: str, progress: Progress) -> Iterator[Path]:
    with work_folder(library.home) as work:
        path = fetch_page(
            url, work, part_of(progress, 0, 0.5), limit=feed.MAX_BYTES, seconds=_SECONDS
        )
        with shown_as(path, url):
            if not all(map(feed.matches, documents(path))):
                raise ClozeError(
                    "{url}: not an RSS or Atom feed; look for one on that site", url=url
                )
            yield path


def _title(path: Path, url: str) -> str:
    """The feed's title, else its host. This parses the whole feed."""
    title = ""
    for document in documents(path):
        with reading(url):
            title = feed.feed_title(document)
    return title or urlsplit(url).hostname or ""


def add_feed(
    library: Library,
    url: str,
    language: str,
    progress: Progress = no_progress,
    *,
    name: str | None = None,
    force: bool = False,
) -> ImportReport:
    """Import a feed as a corpus, or refresh it if the library has it already."""
    url, language = url.strip(), language_code(language)
    for item in library.items("corpus", language):
        if item.feed == url:
            return refresh_feed(library, item, progress, force=force)
    with _fetched(library, url, progress) as path:
        name = name or library.free_name(_title(path, url))
        library.item_to_change(name, lambda _: False)
        adding = CorpusImport(library, name, language, _LICENCE, url, force)
        return adding.of_files([path], part_of(progress, 0.5, 1))


def refresh_feed(
    library: Library, item: Item, progress: Progress = no_progress, *, force: bool = False
) -> ImportReport:
    """Add a feed's new articles. Earlier ones stay."""
    if not item.feed:
        raise ClozeError("{name}: this is not a feed", name=item.name)
    with _fetched(library, item.feed, progress) as path:
        adding = CorpusImport(library, item.name, item.language, item.licence, item.feed, force)
        return adding.of_files([path], part_of(progress, 0.5, 1))
