"""A person's recording of a word, from Wikimedia Commons."""

from urllib.parse import unquote

from ..errors import ClozeError
from .fetch import fetch_small

COMMONS = "https://upload.wikimedia.org/wikipedia/commons/"
_MOST_BYTES, _SECONDS = 100_000, 5


def fetch_recording(url: str) -> bytes:
    """An MP3 of a few seconds. A dictionary may be a stranger's, so no other host is asked."""
    if not url.startswith(COMMONS):
        raise ClozeError("{url}: only recordings on Wikimedia Commons are fetched", url=url)
    data = fetch_small(url, _MOST_BYTES, _SECONDS)
    if not data.startswith(
        (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")
    ):
        raise ClozeError("{url}: the server sent no MP3", url=url)
    return data


def credit_of(url: str) -> tuple[str, str]:
    """A recording's credit, and the address of the page that names its speaker and licence."""
    folder, _, name = url.rpartition("/")
    original = folder.rpartition("/")[2] if "/transcoded/" in url else name
    credit = f"Wikimedia Commons: {unquote(original).replace('_', ' ')}"
    return credit, f"https://commons.wikimedia.org/wiki/File:{original}"
