"""Title, date and link, as the many formats spell them."""

import re
from collections.abc import Mapping
from email.utils import parsedate

from ...files.links import public_link, with_public_links
from ...language.rules import headings
from ...language.tokens import normalize
from ..sentence import Origin

HEADINGS = {
    "title": ("title", "headline", *headings("title"), "source", "credit", "attribution"),
    "date": (
        "date",
        "published",
        "date published",
        "timestamp",
        *headings("date"),
        "datefrom",
        "year",
    ),
    "url": ("url", "link", *headings("url"), "uri", "source"),
}
_ISO_DATE = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?!\d)")
_LINK = re.compile(r"https?://\S{1,2000}$", re.IGNORECASE)
_MAX_TITLE = 300


def _date(text: str) -> str:
    """01/02/2024 can be two days, so it stays as it was written."""
    if iso := _ISO_DATE.match(text):
        return "-".join(iso.groups())
    mail = parsedate(text) if text else None
    return "{:04}-{:02}-{:02}".format(*mail) if mail else text


def origin(
    title: str = "", date: str = "", url: str = "", *, is_own_address: bool = False
) -> Origin:
    """Only a web address is kept as the link, because a card makes it clickable."""
    link = public_link(url, is_own_address=is_own_address) if _LINK.match(url.strip()) else ""
    title = "" if link and title.strip() == url.strip() else title[: 2 * _MAX_TITLE]
    return Origin(
        normalize(with_public_links(title)[:_MAX_TITLE]), _date(normalize(date[:40])), link
    )


def origin_in(fields: Mapping[str, str]) -> Origin:
    found = (next((fields[n] for n in names if fields.get(n)), "") for names in HEADINGS.values())
    return origin(*found)
