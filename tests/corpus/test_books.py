import zipfile

import pytest

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.errors import ClozeError

A, B, C, D = (f"<p>Det här är stycke {number}.</p>" for number in range(4))
XHTML = 'media-type="application/xhtml+xml"'
ENCRYPTION = """<encryption xmlns:e="urn:e"><e:EncryptedData><e:CipherData>
    <e:CipherReference URI="{}"/></e:CipherData></e:EncryptedData></encryption>"""


def nav(entries):
    links = "".join(f'<li><a href="{link}"><b>{title}</b></a></li>' for link, title in entries)
    pages = '<nav epub:type="page-list"><a href="1.xhtml">17</a></nav>'
    return {"book/nav.xhtml": f'<html><nav epub:type="toc"><ol>{links}</ol></nav>{pages}</html>'}


def ncx(entries):
    point = '<navPoint><navLabel><text>{1}</text></navLabel><content src="{0}"/></navPoint>'
    points = "".join(point.format(*entry) for entry in entries)
    return {"book/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>"}


def files_of(chapters, more=None):
    chapters = chapters if isinstance(chapters, dict) else dict(enumerate(chapters, 1))
    items = "".join(f'<item id="c{name}" href="{name}.xhtml" {XHTML}/>' for name in chapters)
    spine = "".join(f'<itemref idref="c{name}"/>' for name in chapters)
    return {
        "META-INF/container.xml": "<container/>",
        **{f"book/{n}.xhtml": f"<html>{chapters[n]}</html>" for n in reversed(chapters)},
        "book/a.opf": f"""<package><title>Sommar på ön</title>{items}
            <item id="x" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
            <item id="n" href="nav.xhtml" properties="nav" {XHTML}/>{spine}</package>""",
        **(more or {}),
    }


@pytest.fixture
def book(tmp_path):
    def book(*content):
        with zipfile.ZipFile(tmp_path / "a.epub", "w") as archive:
            for name, text in files_of(*content).items():
                archive.writestr(name, text)
        return tmp_path / "a.epub"

    return book


def chapters(path):
    found = list(read_corpus(path))
    assert [s.text for s in found] == sorted(s.text for s in found), "in the order of the spine"
    return [sentence.chapter for sentence in found]


@pytest.mark.parametrize("table", [nav, ncx])
def test_chapters_from_the_table_of_contents(book, table):
    entries = [("1.xhtml", "Del 1"), ("1.xhtml", "Ön"), ("3.xhtml#b", "Båten"), ("3.xhtml#c", "Ön")]
    pages = [f"<h1>I</h1>{A}", B, f'<h2 id="b">II</h2>{C}<div><a id="c"/></div>{D}']
    assert chapters(book(pages, table(entries))) == ["Ön", "Ön", "Båten", "Ön (2)"]


def test_a_file_that_the_contents_miss_has_its_heading(book):
    pages = [A, B, f"<h1>Efterord</h1>{C}"]
    assert chapters(book(pages, nav([("2.xhtml#gone", "Ön")]))) == ["1", "Ön", "Efterord"]


def test_chapters_from_headings_or_else_numbers(book):
    pages = [
        f"<h1>Boken</h1><h2>Ön</h2>{A}<header><h2>Båten</h2></header>{B}",
        C,
        f"<h3>Ön</h3>{D}",
    ]
    assert chapters(book(pages)) == ["Ön", "Båten", "3", "Ön (2)"]


@pytest.mark.parametrize(
    "mark",
    [
        '<a epub:type="noteref" href="#n1"><sup>1</sup></a>',
        '<a role="doc-noteref" href="#n1">a</a>',
        '<sup><a href="#n2">2</a></sup>',
        '<sup>[<a href="notes.xhtml">ii</a>]</sup>',
        '<a href="notes.xhtml#n2"><sup>2</sup></a>',
        '<a class="c7" href="notes.xhtml#n2">2</a>',
        '<a href="#n2">[2]</a>',
        '<span epub:type="pagebreak" id="p17">17</span>',
        '<span role="doc-pagebreak">xvii</span>',
        '<span epub:type="pagebreak" title="17"/>',
        '<span class="pagenum">[Pg 17]</span>',
    ],
)
def test_note_marks_and_page_numbers_are_gone(book, mark):
    page = f"""<p>Hon lagade näten.{mark} De drog upp{mark} båten.<sup>3</sup></p>
        <p class="pagebreak">Den var 40 m<sup>2</sup>, se sidan <a href="#p9">9</a> i boken.</p>
        <div epub:type="footnote"><p>De var av lin.</p></div>"""
    assert [sentence.text for sentence in read_corpus(book([page]))] == [
        "Hon lagade näten.",
        "De drog upp båten.",
        "Den var 40 m2, se sidan 9 i boken.",
    ]


def test_a_book_that_is_a_folder(tmp_path):
    for name, text in files_of([A, B]).items():
        path = tmp_path / "shelf" / "a.epub" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    assert chapters(tmp_path / "shelf" / "a.epub") == chapters(tmp_path / "shelf") == ["1", "2"]


def test_names_in_utf_8_without_the_flag(book):
    path = book({"XX": A, 2: B}, {"book/a.opf": files_of({"å": A, 2: B})["book/a.opf"]})
    path.write_bytes(path.read_bytes().replace(b"book/XX", "book/å".encode()))
    assert chapters(path) == ["1", "2"]


def test_a_missing_chapter_is_counted(book, intake):
    path = book([A], {"book/a.opf": files_of([A, B])["book/a.opf"]})
    assert len(list(read_corpus(path, intake=intake))) == 1
    assert intake.skipped == {"chapters that the book lacks": 1}


@pytest.mark.parametrize(
    ("name", "scheme"), [("rights.xml", "Adobe"), ("sinf.xml", "Apple"), ("license.lcpl", "LCP")]
)
def test_a_book_with_drm(book, name, scheme):
    more = {f"META-INF/{name}": "x", "META-INF/encryption.xml": ENCRYPTION.format("book/1.xhtml")}
    with pytest.raises(ClozeError, match=rf"a\.epub: .*copy-protected \({scheme} DRM\)"):
        next(read_corpus(book([A], more)))


def test_encrypted_chapters_that_no_file_lists(book):
    with pytest.raises(ClozeError, match="copy-protected"):
        next(read_corpus(book([A], {"book/1.xhtml": bytes(range(256))})))


def test_an_obfuscated_font_is_no_drm(book):
    more = {"META-INF/encryption.xml": ENCRYPTION.format("book/a.otf"), "book/a.otf": b"\0"}
    assert chapters(book([A], more)) == ["1"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.azw3", b"Sommar".ljust(60, b"\0") + b"BOOKMOBI\0", "Kindle books are not read"),
        ("a", b"Sommar".ljust(60, b"\0") + b"BOOKMOBI\0", "Kindle books are not read"),
        ("a.kfx", b"\xeaDRMION\xee", "Kindle books are not read"),
        ("a.pdf", b"%PDF-1.7\n1\t2\n", "document is damaged"),
        ("a.acsm", b"<fulfillmentToken/>", "Adobe DRM"),
        ("a.epub", b"", "empty"),
        ("a.epub", b"Hej du.", "damaged"),
    ],
)
def test_books_that_cannot_be_read(found, name, data, cause):
    with pytest.raises(ClozeError, match=f"{name}: .*{cause}"):
        found(data, name)
