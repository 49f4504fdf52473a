"""Corpora that grow from an RSS or Atom feed, each time the user asks."""

from dataclasses import replace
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


def _import(adding: CorpusImport, progress: Progress) -> ImportReport:
    """Fetch the import's feed and add its articles. With no name, it takes the feed's title."""
    library, url = adding.library, adding.feed
    with work_folder(library.home) as work:
        path = fetch_page(url, work, part_of(progress, 0, 0.5), feed.MAX_BYTES, _SECONDS)
        with shown_as(path, url):
            if not all(map(feed.matches, documents(path))):
                raise ClozeError(
                    "{url}: not an RSS or Atom feed; look for one on that site", url=url
                )
            with reading(url):  # finding the title parses the whole feed
                title = "" if adding.name else "".join(map(feed.feed_title, documents(path)))
            name = adding.name or library.free_name(title or urlsplit(url).hostname or "")
            return replace(adding, name=name).of_files([path], part_of(progress, 0.5, 1))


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
    if name:
        library.item_to_change(name, lambda _: False)
    return _import(CorpusImport(library, name or "", language, _LICENCE, url, force), progress)


def refresh_feed(
    library: Library, item: Item, progress: Progress = no_progress, *, force: bool = False
) -> ImportReport:
    """Add a feed's new articles. Earlier ones stay."""
    if not item.feed:
        raise ClozeError("{name}: this is not a feed", name=item.name)
    adding = CorpusImport(library, item.name, item.language, item.licence, item.feed, force)
    return _import(adding, progress)
