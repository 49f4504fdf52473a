import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import MAX_LINE, read_lines

LINES = [f"Räven åt {number} ”ägg”." for number in range(300)]
TEXT = "\n".join(LINES)


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folder/a.txt", data)
        archive.writestr("__MACOSX/._a.txt", b"\0")
    return buffer.getvalue()


def tarred(data):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo("./folder/a.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


PACKERS = {
    "a.txt.gz": gzip.compress,
    "a.txt.BZ2": bz2.compress,
    "a.txt.xz": lambda data: lzma.compress(data, preset=0),
    "a.zip": zipped,
    "a.tar.gz": tarred,
    "a.tgz": tarred,
}


@pytest.fixture
def lines_of(tmp_path):
    def lines_of(name, data):
        (tmp_path / name).write_bytes(data)
        return list(read_lines(tmp_path / name))

    return lines_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(lines_of, encoding, end):
    assert lines_of("a.txt", end.join(LINES).encode(encoding)) == LINES


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("äpple", "windows-1252"),
        ("el niño", "windows-1252"),
        ("Babcia często pije gorącą herbatę z cytryną i czyta książkę.", "windows-1250"),
        ("Бабушка часто пьёт горячий чай с лимоном.", "windows-1251"),
        ("我们今天晚上一起去饭馆吃饭，然后回家看电视。", "gbk"),
    ],
)
def test_older_encodings(lines_of, text, encoding):
    assert lines_of("a.txt", text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    "start", ["a" * 2_000_000, "å" * 1_000_000, "a" + "å" * 1_000_000], ids=len
)
def test_long_utf_8_whose_sample_is_ascii_or_ends_inside_a_letter(lines_of, start):
    assert lines_of("a.txt", f"{start}\nräv".encode()) == [start, "räv"]


@pytest.mark.parametrize("name", PACKERS)
def test_archives(lines_of, name):
    assert lines_of(name, PACKERS[name](TEXT.encode())) == LINES


@pytest.mark.parametrize("name", PACKERS)
def test_cut_archives(lines_of, name):
    with pytest.raises(ClozeError, match=f"{name}.*cut short"):
        lines_of(name, PACKERS[name](TEXT.encode())[:-6])


@pytest.mark.parametrize("name", PACKERS)
def test_text_named_as_an_archive(lines_of, name):
    with pytest.raises(ClozeError, match=f"{name}.*damaged"):
        lines_of(name, TEXT.encode())


@pytest.mark.parametrize("name", ["a.txt.gz", "a.zip", "a.tgz"])
def test_an_archive_that_grows_too_much(lines_of, name):
    with pytest.raises(ClozeError, match="unpacks to over 200 times"):
        lines_of(name, PACKERS[name]((b"a" * 99_999 + b"\n") * 500))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: bytes(range(256)), "binary"),
        (lambda: b"%PDF-1.4\n", "document is damaged"),
        (lambda: b"a" * MAX_LINE, "a line is longer"),
        (lambda: b"a\n" * 600_000 + b"\xe5\n", "one encoding"),
    ],
)
def test_bad_files(lines_of, data, cause):
    with pytest.raises(ClozeError, match=f"a.txt: .*{cause}"):
        lines_of("a.txt", data())


def test_missing_file(tmp_path):
    with pytest.raises(ClozeError, match=r"gone\.txt: No such file"):
        list(read_lines(tmp_path / "gone.txt"))
