"""MDict's `.mdx`, versions 2 and 3: blocks of words, and blocks of articles in HTML or text.

The words of redirects count as inflections. PyGlossary's reader would need the native `xxhash`
for version 3.
"""

import html
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ...files.archives import MAX_GROWTH
from ...files.progress import Progress
from ...files.read_errors import FormatError
from ..article import article_entries, glossary_lines, html_entries, is_monolingual
from ..entry import Entry
from .mdx_ciphers import ripemd128, salsa8, unshuffled, xxh64
from .parts import MAX_ARTICLE, check_article_size

_STYLE = re.compile(r"`(\d+)`([^`]*)")
_LINK = "@@@LINK="
_MAX_BLOCK = 20_000_000
_SETTING = re.compile(r'(\w+)="([^"]*)"')
_ENCODINGS = {"": "utf-8", "utf-16": "utf-16-le", "gbk": "gb18030", "gb2312": "gb18030"}
_ARTICLES, _WORDS = 1 << 24, 3 << 24

_Block = tuple[int, int]
"""A block's place in the file, and its packed size."""


class _MdxFile:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._size, self._unpacked = stream.seek(0, 2), 0
        stream.seek(0)
        start = stream.read(6)
        if start[4:5] != b"<":
            raise FormatError("not an MDX dictionary")
        stream.seek(4)
        header = self._bytes(int.from_bytes(start[:4]))
        if zlib.adler32(header) != int.from_bytes(self._bytes(4), "little"):
            raise ValueError
        text = header.decode("utf-8" if header[1] else "utf-16-le", "replace")
        self.settings = {key: html.unescape(value) for key, value in _SETTING.findall(text)}
        self._version = float(self.settings["GeneratedByEngineVersion"])
        self._lock = self.settings.get("Encrypted", "")
        if self._lock in ("Yes", "1", "3"):
            raise FormatError(
                "it is encrypted and needs a registration key; import a dictionary that does not"
            )
        if self._version < 2:
            raise FormatError(
                "MDX {version} is not read; convert the file to StarDict", version=self._version
            )
        named = self.settings.get("Encoding", "").lower() if self._version < 3 else ""
        self._encoding = _ENCODINGS.get(named, named)
        self._unit = len("a".encode(self._encoding))
        uuid = self.settings.get("UUID", "").encode() if self._version >= 3 else b""
        half = (len(uuid) + 1) // 2
        self._key = uuid and xxh64(uuid[:half]) + xxh64(uuid[half:])

    def _skip(self, size: int) -> _Block:
        place = self._stream.tell()
        if place + size > self._size:
            raise FormatError("damaged or cut short; fetch it again")
        self._stream.seek(size, 1)
        return place, size

    def _bytes(self, size: int) -> bytes:
        self._stream.seek(self._skip(size)[0])
        return self._stream.read(size)

    def _numbers(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, self._bytes(struct.calcsize(layout)))

    def _unpack(self, block: bytes) -> bytes:
        kind, scrambled, checksum = block[0], block[1], int.from_bytes(block[4:8])
        data = block[8:]
        if kind >> 4:
            cipher = {1: unshuffled, 2: salsa8}[kind >> 4]
            data = cipher(data[:scrambled], self._key or ripemd128(block[4:8])) + data[scrambled:]
        if self._version >= 3 and zlib.adler32(data) != checksum:
            if kind >> 4 and not self._unpacked:
                raise FormatError(
                    "damaged, or it is encrypted and needs a registration key; "
                    "import a dictionary that does not"
                )
            raise ValueError
        if kind & 15 == 1:
            raise FormatError("LZO compression is not read; convert the file to StarDict")
        if kind & 15:
            data = zlib.decompressobj().decompress(data, _MAX_BLOCK + 1)
        self._unpacked += len(data)
        if len(data) > _MAX_BLOCK or self._unpacked > _MAX_BLOCK + MAX_GROWTH * self._size:
            raise FormatError("it unpacks to more than a dictionary of its size can")
        if self._version < 3 and zlib.adler32(data) != checksum:
            raise ValueError
        return data

    def _blocks(self, blocks: list[_Block]) -> Iterator[bytes]:
        for place, size in blocks:
            self._stream.seek(place)
            yield self._unpack(self._bytes(size))

    def _layout_2(self) -> tuple[list[_Block], list[_Block]]:
        count, _, _, size, _, _ = self._numbers(">5QI")
        index = self._bytes(size)
        if self._lock == "2":
            index = index[:8] + unshuffled(index[8:], ripemd128(index[4:8] + b"\x95\x36\0\0"))
        index, position, words = self._unpack(index), 0, []
        for _ in range(count):
            position += 8
            for _ in ("first word", "last word"):
                position += 2 + self._unit * (1 + struct.unpack_from(">H", index, position)[0])
            words.append(self._skip(struct.unpack_from(">Q", index, position)[0]))
            position += 16
        sizes = struct.iter_unpack(">2Q", self._bytes(16 * self._numbers(">4Q")[0]))
        return words, [self._skip(size) for size, _ in sizes]

    def _layout_3(self) -> tuple[list[_Block], list[_Block]]:
        blocks: dict[int, list[_Block]] = {}
        while self._stream.tell() < self._size:
            kind, size = self._numbers(">IQ")
            end = self._stream.tell() + size
            if kind in (_WORDS, _ARTICLES):
                count = self._numbers(">IQ")[0]
                blocks[kind] = [self._skip(self._numbers(">2I")[1]) for _ in range(count)]
            if end < self._stream.tell():
                raise ValueError
            self._skip(end - self._stream.tell())
        return blocks[_WORDS], blocks[_ARTICLES]

    def _words(self, blocks: list[_Block]) -> dict[int, list[str]]:
        """The words, by where their article starts."""
        record = re.compile(rb"(.{8})((?:.{%d})*?)\0{%d}" % (self._unit, self._unit), re.DOTALL)
        words: dict[int, list[str]] = {}
        for block in self._blocks(blocks):
            position = 0
            while match := record.match(block, position):
                word, position = match[2].decode(self._encoding, "replace"), match.end()
                words.setdefault(int.from_bytes(match[1]), []).append(word.strip())
        return words

    def articles(self, progress: Progress) -> Iterator[tuple[str, str]]:
        """Each word with its article, which may run across blocks."""
        word_blocks, article_blocks = self._layout_2() if self._version < 3 else self._layout_3()
        words, blocks = self._words(word_blocks), self._blocks(article_blocks)
        starts = sorted(words)
        held, offset = b"", 0
        for i, start in enumerate(starts, 1):
            if i % 200 == 1:
                progress(i / len(starts))
            end = starts[i] if i < len(starts) else start + MAX_ARTICLE + 1
            while offset + len(held) < min(end, start + MAX_ARTICLE + 1):
                if (block := next(blocks, None)) is None:
                    break
                done = min(len(held), start - offset)
                held, offset = held[done:] + block, offset + done
            body = held[start - offset : end - offset]
            check_article_size(len(body))
            article = body.decode(self._encoding, "replace").strip("\0\ufeff \r\n")
            yield from ((word, article) for word in words[start])


def read(path: Path, language: str, progress: Progress) -> Iterator[Entry]:
    with path.open("rb") as stream:
        file = _MdxFile(stream)
        sheet = [*file.settings.get("StyleSheet", "").splitlines(), "", ""]
        styles = {sheet[i].strip(): sheet[i + 1 : i + 3] for i in range(0, len(sheet) - 2, 3)}
        is_text = (file.settings.get("Format") or file.settings.get("ContentType")) == "Text"
        monolingual = is_monolingual(file.settings.get("Title", ""))
        for word, text in file.articles(progress):
            if styles:
                text = _STYLE.sub(lambda part: part[2].join(styles.get(part[1], ("", ""))), text)
            if text.startswith(_LINK):
                yield Entry(text.splitlines()[0].removeprefix(_LINK), (), inflections=(word,))
            elif is_text or "<" not in text:
                yield from article_entries(word, glossary_lines(text), monolingual=monolingual)
            else:
                yield from html_entries(word, text, monolingual=monolingual)
