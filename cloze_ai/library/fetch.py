"""The only code that uses the network."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import urlsplit

import requests
import urllib3

from ..errors import ClozeError
from ..files.documents import Progress

TIMEOUT = 20.0
"""Seconds of silence."""
_TRIES = 4
# Sizes and ranges must count the file's own bytes.
_HEADERS = {"User-Agent": "Cloze-AI/1.0 (Anki add-on)", "Accept-Encoding": "identity"}
_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")
_CERTIFICATES = "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"


class NotFound(ClozeError):
    pass


class _CutOff(Exception):
    pass


def _certificates(url: str) -> str | bool:
    """`requests` itself heeds only the first two settings."""
    for name in _CERTIFICATES if url.startswith("https:") else ():
        if path := os.environ.get(name):
            if not Path(path).exists():
                raise ClozeError(f"{path}: no such certificates; check the setting {name}")
            return path
    return True


class _Transfer:
    """One file, over as many connections as it takes."""

    def __init__(
        self, url: str, file: IO[bytes], limit: int, progress: Progress, *, pinned: bool = False
    ) -> None:
        """A `pinned` file never changes."""
        self._url, self._file, self._limit, self._progress = url, file, limit, progress
        self._pinned, self._version = pinned, ""
        self.gzipped = False

    def _asking_for_the_rest(self) -> dict[str, str]:
        rest = {"Range": f"bytes={self._file.tell()}-"} if self._file.tell() else {}
        if self._pinned:
            return rest
        # Without a version to ask for, the rest might be that of another file.
        return rest | {"If-Range": self._version} if self._version else {}

    def _start_over(self) -> None:
        self._file.seek(0)
        self._file.truncate()

    def _go_on(self, timeout: float) -> None:
        headers, trusted = _HEADERS | self._asking_for_the_rest(), _certificates(self._url)
        with requests.get(
            self._url, headers=headers, stream=True, timeout=timeout, verify=trusted
        ) as reply:
            part = _RANGE.fullmatch(reply.headers.get("Content-Range", ""))
            if reply.status_code == requests.codes.range_not_satisfiable or (
                part and int(part[1]) not in (0, self._file.tell())
            ):
                self._start_over()
                raise _CutOff
            if not reply.ok:
                status = f"{reply.status_code} {reply.reason}"
                kind = NotFound if reply.status_code == requests.codes.not_found else ClozeError
                raise kind(f"{self._url}: the server answered {status}")
            if reply.status_code != requests.codes.partial_content or (part and part[1] == "0"):
                self._start_over()
            tag = reply.headers.get("ETag", "W/")
            self._version = reply.headers.get("Last-Modified", "") if tag[:2] == "W/" else tag
            self.gzipped = reply.headers.get("Content-Encoding") in ("gzip", "x-gzip")
            rest = reply.raw.length_remaining or 0
            self._copy(reply.raw, int(part[2]) if part else self._file.tell() + rest)

    def _copy(self, body: urllib3.HTTPResponse, size: int) -> None:
        try:
            while data := body.read1(1 << 16, decode_content=self._pinned):
                self._file.write(data)
                if max(size, self._file.tell()) > self._limit:
                    raise ClozeError(f"{self._url}: larger than {self._limit // 10**6:,} MB")
                self._progress(min(1, self._file.tell() / size) if size else 0)
        except urllib3.exceptions.ReadTimeoutError as error:
            raise requests.Timeout from error
        except urllib3.exceptions.HTTPError as error:
            raise _CutOff from error
        if self._file.tell() < size:
            raise _CutOff

    def finish(self, timeout: float) -> None:
        """A connection that gets further than any before it is not counted as a try."""
        tries, furthest = 0, self._file.tell()
        self._progress(0)
        while tries < _TRIES:
            try:
                return self._go_on(timeout)
            except _CutOff:
                tries += self._file.tell() <= furthest
                furthest = max(furthest, self._file.tell())
            except (requests.RequestException, ValueError) as error:
                raise ClozeError(f"{self._url}: {_cause(error, timeout)}") from error
        raise ClozeError(f"{self._url}: the connection was cut {_TRIES} times; try again later")


def _cause(error: Exception, timeout: float) -> str:
    if isinstance(error, requests.Timeout):
        return f"no answer in {timeout:g} seconds; try again later"
    if isinstance(error, requests.TooManyRedirects):
        return "the server redirects in a circle"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    if isinstance(error, requests.exceptions.ProxyError):
        return "cannot connect through the proxy; check its settings"
    if isinstance(error, ValueError):
        return "not a web address; it must start with https:// or http://"
    return "cannot connect; check the address and your internet connection"


def fetch(url: str, folder: Path, limit: int, progress: Progress, timeout: float) -> Path:
    """Save at most `limit` bytes, under a name with the suffixes of the address."""
    path = folder / "fetched"
    with path.open("wb") as file:
        transfer = _Transfer(url, file, limit, progress)
        transfer.finish(timeout)
    suffixes = [s for s in PurePosixPath(urlsplit(url).path).suffixes[-2:] if s[1:].isalnum()]
    if transfer.gzipped and ".gz" not in suffixes:
        suffixes.append(".gz")
    return path.replace(path.with_name("download" + "".join(suffixes)))


def fetch_rest(url: str, path: Path, limit: int, progress: Progress, timeout: float) -> None:
    """Go on with a file that never changes, from as much of it as is there."""
    with path.open("ab") as file:
        _Transfer(url, file, limit, progress, pinned=True).finish(timeout)
