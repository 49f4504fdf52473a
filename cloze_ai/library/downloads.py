"""Fetching an offer of the catalogue into the library."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from ..corpus.news import credited, leipzig_sentences
from ..corpus.search import CorpusFile
from ..corpus.translated import translated
from ..dictionary.bridged import bridged
from ..dictionary.readers import read_dictionary
from ..errors import Cancelled, ClozeError
from ..files.progress import Progress, in_steps, no_progress, part_of
from ..language.codes import language_code
from ..messages import tr
from .catalogue import Offer
from .corpora import CorpusImport
from .dictionaries import add_dictionary
from .disk import shown_as, work_folder
from .fetch import TIMEOUT, NotFound, Unreachable, fetch, on_mirror
from .item import Item
from .library import Library
from .publishers import LEIPZIG_LICENCE
from .report import ImportReport
from .voices import install_voice

MAX_BYTES = 10 * 10**9
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)


def _fetch_file(url: str, folder: Path, progress: Progress) -> Path:
    folder.mkdir(exist_ok=True)
    path = fetch(on_mirror(url), folder, MAX_BYTES, progress, TIMEOUT)
    with path.open("rb") as file:
        if _WEB_PAGE.search(file.read(1000)):
            raise ClozeError(
                "{url}: the server sent a web page in place of the file; "
                "fetch it in a browser and import it",
                url=url,
            )
    return path


def _fetch_translations(offer: Offer, folder: Path, progress: Progress) -> list[Path]:
    steps = enumerate(in_steps(offer.translations, progress))
    return [_fetch_file(url, folder / str(i), part) for i, (url, part) in steps]


def _add_dictionary(library: Library, offer: Offer, path: Path, progress: Progress) -> ImportReport:
    language = language_code(offer.language)
    asked = Item("dictionary", offer.name, language, path, licence=offer.licence)
    if not offer.translations:
        return add_dictionary(library, asked, progress, force=True)
    (own,) = _fetch_translations(offer, path.parent, part_of(progress, 0, 0.2))
    into_own = read_dictionary(own, "en", part_of(progress, 0.2, 0.6))
    entries = bridged(read_dictionary(path, "en", part_of(progress, 0.6, 1)), into_own)
    with shown_as(own, offer.translations[0]):
        return add_dictionary(library, asked, progress, force=True, entries=entries)


def _add_corpus(library: Library, offer: Offer, path: Path, progress: Progress) -> ImportReport:
    work = CorpusImport(
        library, offer.name, language_code(offer.language), offer.licence, force=True
    )
    if not offer.translations:
        reader = leipzig_sentences if offer.licence == LEIPZIG_LICENCE else credited
        return work.run(
            partial(reader, path, offer.licence.partition(", ")[2]), offer.url, progress
        )
    try:
        links, texts = _fetch_translations(offer, path.parent, part_of(progress, 0, 0.3))
    except NotFound:  # a pair of languages with no translations has no file of links
        return work.of_files([path], progress).with_warning(tr("It has no translations."))
    with shown_as(links, offer.translations[0]), shown_as(texts, offer.translations[1]):
        read = partial(translated, path, links, texts)
        report = work.run(read, offer.url, part_of(progress, 0.3, 1))
    count = CorpusFile(library.find(report.name).path).count_translated()
    return report.with_warning(tr("With a translation: {count:,}.", count=count))


def download(
    library: Library, offer: Offer, progress: Progress = no_progress, *, folder: Path | None = None
) -> ImportReport:
    """Add an offer to the library. `folder` holds a model's files, if the user has them."""
    try:
        if offer.kind == "voice":
            return install_voice(library, offer, progress, folder)
        if offer.kind != "model":
            return _from_any_source(library, offer, progress)
        from .models import install_model  # it imports numpy

        return install_model(library, offer, progress, folder)
    except Unreachable as error:
        cause = tr("cannot connect to {host}; check your internet connection", host=error.host)
        raise ClozeError("{path}: {cause}", path=offer.name, cause=cause) from error


def _from_any_source(library: Library, offer: Offer, progress: Progress) -> ImportReport:
    sources = [(offer.url, offer.licence), *offer.others]

    def is_this_download(item: Item) -> bool:
        """The learner's own file may have the name too, but then not the publisher's licence."""
        is_alike = (item.kind, item.language) == (offer.kind, offer.language)
        return is_alike and any(item.licence.startswith(licence) for _, licence in sources)

    library.item_to_change(offer.name, is_this_download)
    add = _add_dictionary if offer.kind == "dictionary" else _add_corpus
    failures: list[ClozeError] = []
    for url, licence in sources:
        source = replace(offer, url=url, licence=licence, translations=()) if failures else offer
        try:
            with work_folder(library.home) as work:
                path = _fetch_file(url, work, part_of(progress, 0, 0.4))
                with shown_as(path, url):
                    report = add(library, source, path, part_of(progress, 0.4, 1))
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
