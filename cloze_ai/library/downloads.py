"""Fetching an offer of the catalogue into the library."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from ..corpus.translated import translated
from ..errors import Cancelled, ClozeError
from ..files.progress import Progress, in_steps, no_progress, part_of
from ..language.codes import language_code
from ..messages import tr
from .catalogue import Offer
from .corpora import CorpusImport
from .dictionaries import import_dictionary
from .disk import shown_as, work_folder
from .fetch import TIMEOUT, NotFound, Unreachable, fetch
from .item import Item
from .library import Library
from .report import ImportReport

MAX_BYTES = 10 * 10**9
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class _Download:
    """A corpus or a dictionary, from one of its sources."""

    library: Library
    offer: Offer
    timeout: float

    def _fetch(self, url: str, folder: Path, progress: Progress) -> Path:
        folder.mkdir(exist_ok=True)
        path = fetch(url, folder, MAX_BYTES, progress, self.timeout)
        with path.open("rb") as file:
            if _WEB_PAGE.search(file.read(1000)):
                raise ClozeError(
                    "{url}: the server sent a web page in place of the file; "
                    "fetch it in a browser and import it",
                    url=url,
                )
        return path

    def _import(self, path: Path, progress: Progress) -> ImportReport:
        library, offer = self.library, self.offer
        name, language, licence = offer.name, language_code(offer.language), offer.licence
        if offer.kind == "dictionary":
            return import_dictionary(library, path, language, name, licence, progress, force=True)
        work = CorpusImport(library, name, language, licence, force=True)
        if not offer.translations:
            return work.of_files([path], progress)
        try:
            steps = enumerate(in_steps(offer.translations, part_of(progress, 0, 0.5)))
            links, texts = (self._fetch(url, path.parent / str(i), p) for i, (url, p) in steps)
        except NotFound:  # a pair of languages with no translations has no file of links
            return work.of_files([path], progress).with_warning(tr("It has no translations."))
        read = partial(translated, path, links, texts)
        with shown_as(links, offer.translations[0]), shown_as(texts, offer.translations[1]):
            return work.run(read, offer.url, part_of(progress, 0.5, 1))

    def run(self, progress: Progress) -> ImportReport:
        with work_folder(self.library.home) as work:
            path = self._fetch(self.offer.url, work, part_of(progress, 0, 0.4))
            with shown_as(path, self.offer.url):
                return self._import(path, part_of(progress, 0.4, 1))


def download(
    library: Library,
    offer: Offer,
    progress: Progress = no_progress,
    timeout: float = TIMEOUT,
    *,
    folder: Path | None = None,
) -> ImportReport:
    """Add an offer to the library. `folder` holds a model's files, if the user has them."""
    try:
        if offer.kind != "model":
            return _from_any_source(library, offer, progress, timeout)
        from .models import install_model  # it imports numpy

        return install_model(library, offer, progress, folder=folder, timeout=timeout)
    except Unreachable as error:
        cause = tr("cannot connect to {host}; check your internet connection", host=error.host)
        raise ClozeError("{path}: {cause}", path=offer.name, cause=cause) from error


def _from_any_source(
    library: Library, offer: Offer, progress: Progress, timeout: float
) -> ImportReport:
    def is_this_download(item: Item) -> bool:
        """The learner's own file may have the name too, but then not the publisher's licence."""
        licences = offer.licence, *(licence for _, licence in offer.others)
        is_alike = (item.kind, item.language) == (offer.kind, offer.language)
        return is_alike and any(item.licence.startswith(licence) for licence in licences)

    library.item_to_change(offer.name, is_this_download)
    failures: list[ClozeError] = []
    for url, licence in [(offer.url, offer.licence), *offer.others]:
        source = replace(offer, url=url, licence=licence)
        try:
            report = _Download(library, source, timeout).run(progress)
        except Cancelled:
            raise
        except ClozeError as error:
            failures.append(error)
        else:
            if not failures:
                return report
            host = urlsplit(url).hostname
            warning = tr("It came from {host}, as {cause}.", host=host, cause=failures[0])
            return report.with_warning(warning)
    if all(isinstance(failure, Unreachable) for failure in failures):
        raise failures[0]
    raise ClozeError("; ".join(dict.fromkeys(map(str, failures))))
