"""Fetching an offer of the catalogue into the library."""

import re
from pathlib import Path

from ..errors import ClozeError
from ..files.documents import Progress, no_progress, part_of
from .catalogue import Offer
from .disk import naming, work_folder
from .fetch import TIMEOUT, fetch
from .library import Library
from .report import ImportReport

MAX_BYTES = 10 * 10**9
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)


def download(
    library: Library,
    offer: Offer,
    progress: Progress = no_progress,
    timeout: float = TIMEOUT,
    *,
    folder: Path | None = None,
) -> ImportReport:
    """`folder` holds a model's files, which the user has fetched."""
    if offer.kind == "model":
        from .models import install_model  # it imports numpy

        return install_model(library, offer, progress, folder=folder, timeout=timeout)
    library.claim(offer.name, lambda it: (it.kind, it.language) == (offer.kind, offer.language))
    with work_folder(library.home) as work:
        path = fetch(offer.url, work, MAX_BYTES, part_of(progress, 0, 0.4), timeout)
        with path.open("rb") as file:
            if _WEB_PAGE.search(file.read(1000)):
                raise ClozeError(
                    f"{offer.url}: the server sent a web page in place of the file; "
                    "fetch it in a browser and import it"
                )
        rest = part_of(progress, 0.4, 1)
        with naming(path, offer.url):
            if offer.kind == "dictionary":
                return library.import_dictionary(
                    path, offer.language, name=offer.name, licence=offer.licence, progress=rest
                )
            return library.import_corpus(
                [path], offer.language, name=offer.name, licence=offer.licence, progress=rest
            )
