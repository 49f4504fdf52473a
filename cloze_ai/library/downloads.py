"""Fetching an offer of the catalogue into the library."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from ..corpus.readers import Intake
from ..corpus.sentence import Sentence
from ..corpus.translated import translated
from ..errors import Cancelled, ClozeError
from ..files.documents import Progress, no_progress, part_of
from .catalogue import Offer
from .corpora import CorpusImport
from .disk import naming, work_folder
from .fetch import TIMEOUT, NotFound, Unreachable, fetch
from .item import Item
from .library import Library
from .report import ImportReport

MAX_BYTES = 10 * 10**9
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)


def _fetched(url: str, folder: Path, progress: Progress, timeout: float) -> Path:
    folder.mkdir(exist_ok=True)
    path = fetch(url, folder, MAX_BYTES, progress, timeout)
    with path.open("rb") as file:
        if _WEB_PAGE.search(file.read(1000)):
            raise ClozeError(
                f"{url}: the server sent a web page in place of the file; "
                "fetch it in a browser and import it"
            )
    return path


def _with_translations(
    library: Library, offer: Offer, path: Path, progress: Progress, timeout: float
) -> ImportReport:
    """Tatoeba has no file of links for a pair of languages that has none."""
    try:
        links, texts = (
            _fetched(url, path.parent / str(i), part_of(progress, i / 4, (i + 1) / 4), timeout)
            for i, url in enumerate(offer.translations)
        )
    except NotFound:
        report = _imported(library, replace(offer, translations=()), path, progress, timeout)
        return replace(report, warning=f"It has no translations. {report.warning}")

    def read(reading: Progress, intake: Intake) -> Iterator[Sentence]:
        return translated(path, links, texts, reading, intake)

    work = CorpusImport(library, offer.name, offer.language, offer.licence, force=True)
    with naming(links, offer.translations[0]), naming(texts, offer.translations[1]):
        return work.run(read, offer.url, part_of(progress, 0.5, 1))


def _imported(
    library: Library, offer: Offer, path: Path, progress: Progress, timeout: float
) -> ImportReport:
    if offer.translations:
        return _with_translations(library, offer, path, progress, timeout)
    if offer.kind == "dictionary":
        return library.import_dictionary(
            path,
            offer.language,
            name=offer.name,
            licence=offer.licence,
            force=True,
            progress=progress,
        )
    return library.import_corpus(
        [path],
        offer.language,
        name=offer.name,
        licence=offer.licence,
        force=True,
        progress=progress,
    )


def _from_one(library: Library, offer: Offer, progress: Progress, timeout: float) -> ImportReport:
    with work_folder(library.home) as work:
        path = _fetched(offer.url, work, part_of(progress, 0, 0.4), timeout)
        with naming(path, offer.url):
            return _imported(library, offer, path, part_of(progress, 0.4, 1), timeout)


def download(
    library: Library,
    offer: Offer,
    progress: Progress = no_progress,
    timeout: float = TIMEOUT,
    *,
    folder: Path | None = None,
) -> ImportReport:
    """`folder` holds a model's files, which the user has fetched."""
    try:
        if offer.kind != "model":
            return _from_any(library, offer, progress, timeout)
        from .models import install_model  # it imports numpy

        return install_model(library, offer, progress, folder=folder, timeout=timeout)
    except Unreachable as error:
        raise ClozeError(
            f"{offer.name}: cannot connect to {error.host}; check your internet connection"
        ) from error


def _from_any(library: Library, offer: Offer, progress: Progress, timeout: float) -> ImportReport:
    def is_this_download(item: Item) -> bool:
        """The learner's own file may have the name too, but then not the publisher's licence."""
        licences = offer.licence, *(licence for _, licence in offer.others)
        is_alike = (item.kind, item.language) == (offer.kind, offer.language)
        return is_alike and any(item.licence.startswith(licence) for licence in licences)

    library.claim(offer.name, is_this_download)
    failures: list[ClozeError] = []
    for url, licence in [(offer.url, offer.licence), *offer.others]:
        try:
            report = _from_one(library, replace(offer, url=url, licence=licence), progress, timeout)
        except Cancelled:
            raise
        except ClozeError as error:
            failures.append(error)
        else:
            said = f"It came from {urlsplit(url).hostname}, as {failures[0]}." if failures else ""
            return replace(report, warning=f"{report.warning} {said}".strip())
    if all(isinstance(failure, Unreachable) for failure in failures):
        raise failures[0]
    raise ClozeError("; ".join(dict.fromkeys(map(str, failures))))
