"""The only code that uses the network."""

import io
import os
import re
import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass
from email.message import Message
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import urlsplit

import requests
import urllib3

from .. import __version__
from ..errors import Cancelled, ClozeError
from ..files.documents import detect_encoding
from ..files.progress import Progress, no_progress
from ..files.read_errors import reading
from ..messages import tr

TIMEOUT = 20.0
"""The seconds of silence after which a connection is given up."""
_HUB = "https://huggingface.co"
_TRIES = 4
_TEMPORARY_STATUSES = 429, 500, 502, 503, 504
# Sizes and ranges must count the file's own bytes.
_HEADERS = {"User-Agent": f"Cloze-AI/{__version__} (Anki add-on)", "Accept-Encoding": "identity"}
_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+|\*)", re.IGNORECASE)
_CERTIFICATES = "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/epub+zip": ".epub",
}


class NotFound(ClozeError):
    pass


class Unreachable(ClozeError):
    def __init__(self, url: str) -> None:
        cause = tr("cannot connect; check the address and your internet connection")
        super().__init__("{path}: {cause}", path=url, cause=cause)
        self.host = urlsplit(url).hostname


class _ConnectionCut(Exception):
    pass


def _certificates(url: str) -> str | bool:
    """The certificates to trust. `requests` itself heeds only the first two settings."""
    for name in _CERTIFICATES if url.startswith("https:") else ():
        if path := os.environ.get(name):
            if not Path(path).exists():
                raise _error(path, tr("no such certificates; check the setting {name}", name=name))
            return path
    return True


def _skip_body_of_redirect(reply: requests.Response, **_: object) -> None:
    """`requests` would read all of a redirect's body, past any limit."""
    if reply.is_redirect:
        reply.close()


@dataclass
class _Transfer:
    """One file, over as many connections as it takes."""

    url: str
    file: IO[bytes]
    limit: int
    progress: Progress
    timeout: float = TIMEOUT
    pinned: bool = False
    """Whether the file never changes, so that any part of it can be resumed."""
    unpacking: bool = False
    """Whether to undo a server's gzip."""
    version: str = ""
    gzipped: bool = False
    content_type: str = ""
    follows_redirects: bool = True
    share: float = 0

    def _range_headers(self) -> dict[str, str]:
        rest = {"Range": f"bytes={self.file.tell()}-"} if self.file.tell() else {}
        if self.pinned:
            return rest
        # Without a version to ask for, the rest might be that of another file.
        return rest | {"If-Range": self.version} if self.version else {}

    def _start_over(self) -> None:
        self.file.seek(0)
        self.file.truncate()

    def _request_rest(self) -> None:
        with requests.get(
            self.url,
            headers=_HEADERS | self._range_headers(),
            stream=True,
            allow_redirects=self.follows_redirects,
            timeout=self.timeout,
            verify=_certificates(self.url),
            hooks={"response": _skip_body_of_redirect},
        ) as reply:
            part = _RANGE.fullmatch(reply.headers.get("Content-Range", ""))
            if reply.status_code == requests.codes.range_not_satisfiable or (
                part and int(part[1]) not in (0, self.file.tell())
            ):
                self._start_over()
                raise _ConnectionCut
            if not reply.ok or reply.is_redirect:
                raise _refusal(self.url, reply)
            if reply.status_code != requests.codes.partial_content or (part and part[1] == "0"):
                self._start_over()
            tag = reply.headers.get("ETag", "W/")
            self.version = reply.headers.get("Last-Modified", "") if tag[:2] == "W/" else tag
            self.content_type = reply.headers.get("Content-Type", "")
            packing = reply.headers.get("Content-Encoding", "identity").lower()
            self.gzipped = packing in ("gzip", "x-gzip") and not self.unpacking
            if packing == "identity" or self.gzipped or self.pinned:
                rest = reply.raw.length_remaining or 0
                size = int(part[2]) if part and part[2] != "*" else self.file.tell() + rest
                self._copy(reply.raw, size, self.pinned)
            else:
                # Its size and ranges count other bytes than those that are saved.
                self.version = ""
                self._copy(reply.raw, 0, unpack=True)

    def _copy(self, body: urllib3.HTTPResponse, size: int, unpack: bool) -> None:
        try:
            while data := body.read1(1 << 16, decode_content=unpack):
                self.file.write(data)
                if max(size, self.file.tell()) > self.limit:
                    raise _error(self.url, tr("larger than {most:,g} MB", most=self.limit / 1e6))
                self.share = min(1, self.file.tell() / size) if size else 0
                self.progress(self.share)
        except urllib3.exceptions.ReadTimeoutError as error:
            raise requests.Timeout from error
        except urllib3.exceptions.HTTPError as error:
            raise _ConnectionCut from error
        if self.file.tell() < size:
            raise _ConnectionCut

    def _pause(self) -> None:
        """Give the network time to come back, and the user a chance to stop."""
        for _ in range(25):
            self.progress(self.share)
            time.sleep(self.timeout / 100)

    def finish(self) -> None:
        """Fetch to the end. A connection that gets further than any before it is no failed try."""
        tries, furthest = 0, self.file.tell()
        cause = tr("the connection was cut {tries} times; try again later", tries=_TRIES)
        failure = cut = _error(self.url, cause)
        self.progress(0)
        while tries < _TRIES:
            try:
                return self._request_rest()
            except _ConnectionCut:
                failure = cut
            except (requests.RequestException, ValueError) as error:
                failure = _failure(self.url, error, self.timeout)
                is_lost = isinstance(error, requests.Timeout | requests.ConnectionError)
                # A server that hangs up before it answers has cut the connection too.
                if any(isinstance(a, urllib3.exceptions.ProtocolError) for a in error.args):
                    failure = cut
                elif is_lost and self.file.tell():
                    self._pause()
                else:
                    raise failure from error
            if self.file.tell() <= furthest:
                tries += 1
            furthest = max(furthest, self.file.tell())
        raise failure


def _error(url: str, cause: str, kind: type[ClozeError] = ClozeError) -> ClozeError:
    return kind(tr("{path}: {cause}", path=url, cause=cause))


def _refusal(url: str, reply: requests.Response) -> ClozeError:
    status = f"{reply.status_code} {reply.reason}"
    if reply.status_code in _TEMPORARY_STATUSES:
        return _error(url, tr("the server answered {status}; try again later", status=status))
    kind = NotFound if reply.status_code == requests.codes.not_found else ClozeError
    return _error(url, tr("the server answered {status}", status=status), kind)


def _failure(url: str, error: Exception, timeout: float) -> ClozeError:
    if isinstance(error, requests.Timeout):
        cause = tr("no answer in {seconds:g} seconds; try again later", seconds=timeout)
    elif isinstance(error, requests.TooManyRedirects):
        cause = tr("the server redirects in a circle")
    elif isinstance(error, requests.exceptions.SSLError):
        cause = tr("no secure connection could be made")
    elif isinstance(error, requests.exceptions.ProxyError):
        cause = tr("cannot connect through the proxy; check its settings")
    # `requests` has no error class for a missing SOCKS library.
    elif isinstance(error, requests.exceptions.InvalidProxyURL) or "SOCKS" in str(error):
        cause = tr("this proxy cannot be used; set HTTPS_PROXY to one that starts with http://")
    elif isinstance(error, ValueError):
        cause = tr("not a web address; it must start with https:// or http://")
    else:
        return Unreachable(url)
    return _error(url, cause)


def on_mirror(url: str) -> str:
    """An address on Hugging Face, moved to the mirror that HF_ENDPOINT names. Others stay."""
    mirror = os.environ.get("HF_ENDPOINT", "").rstrip("/") or _HUB
    return mirror + url.removeprefix(_HUB) if url.startswith(f"{_HUB}/") else url


def _suffixes(url: str) -> list[str]:
    return [s for s in PurePosixPath(urlsplit(url).path).suffixes[-2:] if s[1:].isalnum()]


def fetch(url: str, folder: Path, limit: int, progress: Progress, timeout: float) -> Path:
    """Save at most `limit` bytes, under a name with the suffixes of the address."""
    path = folder / "fetched"
    with path.open("wb") as file:
        transfer = _Transfer(url, file, limit, progress, timeout)
        transfer.finish()
    suffixes = _suffixes(url)
    if transfer.gzipped and ".gz" not in suffixes:
        suffixes.append(".gz")
    return path.replace(path.with_name("download" + "".join(suffixes)))


def _fetch_in_time(
    url: str, limit: int, seconds: float, progress: Progress, *, follows_redirects: bool = True
) -> tuple[bytes, str]:
    """Fetch in a thread, as a socket's timeout does not stop a server that answers drop by drop."""
    body, share, is_over = io.BytesIO(), 0.0, False
    outcome: Future[None] = Future()

    def follow(done: float) -> None:
        nonlocal share
        share = done
        if is_over:
            raise Cancelled

    def run() -> None:
        try:
            transfer.finish()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    transfer = _Transfer(
        url, body, limit, follow, unpacking=True, follows_redirects=follows_redirects
    )
    deadline = time.monotonic() + seconds
    progress(0)
    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], 0.05).done:
            progress(share)
            if time.monotonic() > deadline:
                cause = tr("not fetched in {seconds:g} seconds; try again later", seconds=seconds)
                raise _error(url, cause)
    finally:
        is_over = True
    outcome.result()
    return body.getvalue(), transfer.content_type


def fetch_small(url: str, limit: int, seconds: float) -> bytes:
    """A small file from this very host: a redirect is a failure."""
    return _fetch_in_time(url, limit, seconds, no_progress, follows_redirects=False)[0]


def fetch_page(
    url: str, folder: Path, progress: Progress, limit: int = 20 * 10**6, seconds: float = 60
) -> Path:
    """Save an article or a feed, so that it is read as the server's Content-Type says."""
    url, header = url.strip(), Message()
    data, header["Content-Type"] = _fetch_in_time(url, limit, seconds, progress)
    if not data:
        raise _error(url, tr("the server sent an empty page"))
    # Servers say UTF-8 of anything, and that needs no mark to be told.
    if (charset := header.get_content_charset("utf-8")) not in ("utf-8", "utf8"):
        encoding = detect_encoding(data, charset)
        if encoding != "utf-8":  # the mark outranks a declaration in the page, as the header does
            data = data.decode(encoding, "replace").encode("utf-8-sig")
    suffixes = [s for s in _suffixes(url) if s != ".gz" or data.startswith(b"\x1f\x8b")]
    path = folder / f"page{_SUFFIXES.get(header.get_content_type(), ''.join(suffixes))}"
    with reading(path):
        path.write_bytes(data)
    progress(1)
    return path


def fetch_rest(url: str, path: Path, limit: int, progress: Progress) -> None:
    """Resume the download of a model's file, which never changes."""
    setting = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = max(TIMEOUT, int(setting)) if setting.isdecimal() else TIMEOUT
    with path.open("ab") as file:
        _Transfer(url, file, limit, progress, timeout, pinned=True).finish()
