import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.dictionary.readers.mdx_ciphers import ripemd128, salsa8, xxh64
from cloze_ai.errors import ClozeError

ARTICLES = {"cat": "`1`n.`2`猫<br>小猫\r\n", "cats": "@@@LINK=cat\r\n", "狗": "dog\r\n"}
EXPECTED = [
    Entry("cat", (Sense(gloss="猫"), Sense(gloss="小猫")), "noun"),
    Entry("cat", (), inflections=("cats",)),
    Entry("狗", (Sense(gloss="dog"),)),
]
SHEET = "1\n&lt;b&gt;\n&lt;/b&gt;&lt;br&gt;\n2\n\n\n"
UUID = b"00000000-1111-2222-3333-444444444444"


def shuffled(data, key):
    out = [0x36]
    for i, byte in enumerate(data):
        mixed = (byte ^ out[-1] ^ i ^ key[i % 16]) & 255
        out.append((mixed >> 4 | mixed << 4) & 255)
    return bytes(out[1:])


def header(encoding, **settings):
    text = " ".join(f'{k}="{v}"' for k, v in {"StyleSheet": SHEET, **settings}.items())
    data = f"<Dictionary {text}/>\r\n\0".encode(encoding)
    return struct.pack(">I", len(data)) + data + struct.pack("<I", zlib.adler32(data))


def contents(articles, codec, size):
    words = body = b""
    for word, article in articles.items():
        words += struct.pack(">Q", len(body)) + f"{word}\0".encode(codec)
        body += f"{article}\0".encode(codec)
    return words, [body[i : i + size] for i in range(0, len(body), size)]


def mdx2(articles=ARTICLES, encoding="UTF-8", lock="0", kind=2, version="2.0", size=20):
    def block(data, kind=kind):
        return struct.pack("<I", kind) + zlib.adler32(data).to_bytes(4) + zlib.compress(data)

    codec = encoding.replace("UTF-16", "utf-16-le")
    words, pieces = contents(articles, codec, size)
    ends = (b"\0\1" + "a\0".encode(codec)) * 2
    index = block(bytes(8) + ends + struct.pack(">2Q", len(block(words)), len(words)), 2)
    if lock == "2":
        index = index[:8] + shuffled(index[8:], ripemd128(index[4:8] + struct.pack("<I", 0x3695)))
    return b"".join(
        [
            header(
                "utf-16-le", GeneratedByEngineVersion=version, Encrypted=lock, Encoding=encoding
            ),
            struct.pack(">5QI", 1, len(articles), 0, len(index), 0, 0) + index + block(words),
            struct.pack(">4Q", len(pieces), len(articles), 16 * len(pieces), 0),
            *(struct.pack(">2Q", len(block(piece)), len(piece)) for piece in pieces),
            *map(block, pieces),
        ]
    )


def mdx3(key=None):
    def section(kind, pieces):
        blocks = b""
        for piece in pieces:
            data = zlib.compress(piece)
            hidden = salsa8(data[:16], key or xxh64(UUID[:18]) + xxh64(UUID[18:])) + data[16:]
            block = b"\x22\x10\0\0" + zlib.adler32(data).to_bytes(4) + hidden
            blocks += struct.pack(">2I", len(piece), len(block)) + block
        return struct.pack(">IQIQ", kind << 24, 12 + len(blocks), len(pieces), len(blocks)) + blocks

    words, pieces = contents(ARTICLES, "utf-8", 20)
    start = header("utf-8", GeneratedByEngineVersion="3.0", UUID=UUID.decode())
    return start + section(1, pieces) + section(2, []) + section(3, [words])


def test_the_hashes_give_their_published_values():
    assert ripemd128(b"abc").hex() == "c14a12199c66e4ba84636b0f69144c77"
    assert xxh64(b"abc").hex() == "44bc2cf5ad770999"


@pytest.mark.parametrize("lock", ["0", "No", "2"])
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "GBK"])
def test_version_2(read, encoding, lock):
    assert read("a.mdx", mdx2(encoding=encoding, lock=lock), "en") == EXPECTED


def test_version_3(read):
    assert read("A.MDX", mdx3(), "en") == EXPECTED


REFUSED = {
    "needs a registration key": mdx2(lock="1"),
    "or it is encrypted": mdx3(key=bytes(16)),
    "LZO compression is not read": mdx2(kind=1),
    "MDX 1.2 is not read": mdx2(version="1.2"),
    "cut short": mdx2()[:-9],
    "not an MDX dictionary": b"# A page\n\nimport Tabs from 'tabs'\n",
    "an article is longer": mdx2({"a": "x" * 5_000_001}, size=1 << 20),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(read, cause):
    with pytest.raises(ClozeError, match=rf"a\.mdx: .*{cause}"):
        read("a.mdx", REFUSED[cause])


def test_the_file_of_pictures_points_to_the_dictionary(read):
    with pytest.raises(ClozeError, match=r"import its \.mdx file"):
        read("a.mdd", mdx2())


@given(st.sampled_from([mdx2(lock="2"), mdx3()]), st.randoms(use_true_random=True))
def test_damage_gives_the_same_entries_or_one_message(tmp_path_factory, whole, random):
    data, path = bytearray(whole), tmp_path_factory.mktemp("mdx") / "a.mdx"
    data[random.randrange(len(data))] = random.randrange(256)
    path.write_bytes(data)
    try:
        assert list(read_dictionary(path, "en")) == EXPECTED
    except ClozeError as error:
        assert str(error).startswith(f"{path}: ")
