"""Title, date and link, as the many formats spell them."""

import re
from collections.abc import Mapping
from email.utils import parsedate

from ...files.links import public_link, with_public_links
from ...language.rules import headings
from ...language.tokens import normalize
from ..sentence import Origin

_DATE_HEADINGS = ("date", "published", "date published", "timestamp")
ORIGIN_HEADINGS = {
    "title": ("title", "headline", *headings("title"), "source", "credit", "attribution"),
    "date": (*_DATE_HEADINGS, *headings("date"), "datefrom", "year"),
    "url": ("url", "link", *headings("url"), "uri", "source"),
}
_ISO_DATE = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?!\d)")
_LINK = re.compile(r"https?://\S{1,2000}$", re.IGNORECASE)
_MAX_TITLE = 300


def _date(text: str) -> str:
    """A date in ISO form. 01/02/2024 can be two days, so it stays as it was written."""
    if iso := _ISO_DATE.match(text):
        return "-".join(iso.groups())
    mail = parsedate(text) if text else None
    return "{:04}-{:02}-{:02}".format(*mail) if mail else text


def origin(
    title: str = "", date: str = "", url: str = "", *, is_own_address: bool = False
) -> Origin:
    """A cleaned origin. Only a web address is kept as the link, as a card makes it clickable."""
    link = public_link(url, is_own_address=is_own_address) if _LINK.match(url.strip()) else ""
    title = "" if link and title.strip() == url.strip() else title[: 2 * _MAX_TITLE]
    title = normalize(with_public_links(title)[:_MAX_TITLE])
    return Origin(title, _date(normalize(date[:40])), link)


def origin_in(fields: Mapping[str, str]) -> Origin:
    values = (
        next((fields[n] for n in names if fields.get(n)), "") for names in ORIGIN_HEADINGS.values()
    )
    return origin(*values)
