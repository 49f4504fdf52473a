"""The only code that uses the network."""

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


class _CutOff(Exception):
    pass


class _Transfer:
    """One file, over as many connections as it takes."""

    def __init__(self, url: str, file: IO[bytes], limit: int, progress: Progress) -> None:
        self._url, self._file, self._limit, self._progress = url, file, limit, progress
        self._version = ""
        self.gzipped = False

    def go_on(self, timeout: float) -> None:
        # Without a version to ask for, the rest might be that of another file.
        rest = {"Range": f"bytes={self._file.tell()}-", "If-Range": self._version}
        headers = _HEADERS | (rest if self._version else {})
        self._progress(0)
        with requests.get(self._url, headers=headers, stream=True, timeout=timeout) as reply:
            if not reply.ok:
                status = f"{reply.status_code} {reply.reason}"
                raise ClozeError(f"{self._url}: the server answered {status}")
            if reply.status_code != requests.codes.partial_content:
                self._file.seek(0)
                self._file.truncate()
            self._version = reply.headers.get("ETag") or reply.headers.get("Last-Modified", "")
            self.gzipped = reply.headers.get("Content-Encoding") == "gzip"
            self._copy(reply.raw)

    def _copy(self, body: urllib3.HTTPResponse) -> None:
        size = self._file.tell() + (body.length_remaining or 0)
        try:
            while data := body.read1(1 << 16):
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


def _cause(error: Exception, timeout: float) -> str:
    if isinstance(error, requests.Timeout):
        return f"no answer in {timeout:g} seconds; try again later"
    if isinstance(error, requests.TooManyRedirects):
        return "the server redirects in a circle"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    if isinstance(error, ValueError):
        return "not a web address; it must start with https:// or http://"
    return "cannot connect; check the address and your internet connection"


def fetch(url: str, folder: Path, limit: int, progress: Progress, timeout: float) -> Path:
    """Save at most `limit` bytes, under a name with the suffixes of the address."""
    path = folder / "fetched"
    with path.open("wb") as file:
        transfer = _Transfer(url, file, limit, progress)
        for _ in range(_TRIES):
            try:
                transfer.go_on(timeout)
                break
            except _CutOff:
                continue
            except (requests.RequestException, ValueError) as error:
                raise ClozeError(f"{url}: {_cause(error, timeout)}") from error
        else:
            raise ClozeError(f"{url}: the connection was cut {_TRIES} times; try again later")
    suffixes = [s for s in PurePosixPath(urlsplit(url).path).suffixes[-2:] if s[1:].isalnum()]
    if transfer.gzipped and ".gz" not in suffixes:
        suffixes.append(".gz")
    return path.replace(path.with_name("download" + "".join(suffixes)))
