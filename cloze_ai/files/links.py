"""Web addresses that are safe to store, and to hand on in a shared deck."""

import re
from urllib.parse import unquote, urlsplit, urlunsplit

_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_SECRET_NAME = re.compile(
    "token|key|secret|pass|pwd|auth(?!or)|sess|^sid$|sig|user|mail|login|cred|code|jwt|gift|ticket",
    re.IGNORECASE,
)
_OPAQUE = re.compile(r"(?=.*\d)[A-Za-z\d+/=_.~]{16,}|[\da-f-]{32,}", re.IGNORECASE)
_WIKI_PAGE = re.compile(r"curid=\d+")
"""How a wiki's dump gives the address of each page."""


def _may_be_secret(parameter: str) -> bool:
    name, _, value = map(unquote, parameter.partition("="))
    return bool(_SECRET_NAME.search(name) or _OPAQUE.fullmatch(value or name))


def public_link(url: str, *, is_own_address: bool = False) -> str:
    """A link without user name, password, session, query and fragment; empty if not http(s).

    The query stays in the address that a page gives as its own. Servers do echo what they were
    asked for, so a parameter that looks like a secret goes even then.
    """
    try:
        parts = urlsplit(url.strip())
        host = parts.netloc.rpartition("@")[2]
        _ = parts.port  # a slash in a password leaves the rest of it here, or in the path
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not host:
        return ""
    has_query = is_own_address or _WIKI_PAGE.fullmatch(parts.query)
    query = [
        parameter
        for parameter in parts.query.split("&")
        if has_query and not _may_be_secret(parameter)
    ]
    path = re.sub(r";[^/;=]+=[^/]*", "", parts.path)
    return urlunsplit((parts.scheme, host, path, "&".join(query), ""))


def with_public_links(text: str) -> str:
    """A text, such as a title, with `public_link` applied to each address in it."""
    return _ADDRESS.sub(lambda address: public_link(address[0]), text)
