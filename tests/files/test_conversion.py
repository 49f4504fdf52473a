"""Word, Excel and PDF files. LibreOffice made those in cases/ from model-written text."""

import io
import random
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pypdf
import pytest

from cloze_ai.corpus.readers import Intake, read_corpus
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.files.documents import documents, read_lines

CASES = Path(__file__).with_name("cases")
GERMAN = """Der Winter am Fluss
Die Fischer finden im Winter nur selten einen offenen Hafen, weil das Eis die ganze Bucht bedeckt.
Trotzdem fahren sie jeden Morgen hinaus und hoffen auf einen guten Fang vor der Küste.
Die Stadtbibliothek verleiht Kinder- und Jugendbücher an alle Familien der Umgebung.
Sie schreibt ihren Lesern jede Woche eine E-Mail mit den Neuerscheinungen.
Ein neuer Anfang
Im Frühling öffnen die Geschäfte wieder ihre Türen, und die ersten Gäste kommen mit der Fähre aus \
der Hauptstadt.
Der Bürgermeister begrüßt sie persönlich am Kai und zeigt ihnen das Rathaus.
„Wir haben lange auf euch gewartet“, sagt er freundlich.
Danach trinken alle gemeinsam Kaffee in der alten Schiffswerft, die heute ein Museum ist."""
NOTES = """Der Hafen wurde im Jahr 1911 gebaut und später zweimal vergrößert.
So steht es in der Chronik."""
JAPANESE = """海辺の町
父は毎朝新聞を読んでから、港まで歩いて仕事に行きます。
漁師たちは暗いうちに船を出し、昼ごろになると魚をたくさん積んで帰ってきます。
私は2020年からこの町に住んでいます。
「今日は風が強いね」と母が言いました。
窓の外では、白い鳥が何羽も空を飛んでいました。"""


def texts(path, language="es", intake=None):
    return [sentence.text for sentence in read_corpus(path, intake=intake or Intake(language))]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def pdf(path, password=None, *, is_scan=False):
    writer = pypdf.PdfWriter(clone_from=None if is_scan else CASES / "two-columns.pdf")
    writer.add_blank_page(100, 100)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(path)
    return path


def edited_docx(path, edit):
    with zipfile.ZipFile(CASES / "table.docx") as source, zipfile.ZipFile(path, "w", 8) as copy:
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, edit(part) if name == "word/document.xml" else part)
    return path


@pytest.mark.parametrize(
    ("name", "language", "right"),
    [
        ("two-columns.pdf", "de", 3 * GERMAN.splitlines() + 3 * NOTES.splitlines()),
        ("two-columns.docx", "de", 3 * GERMAN.splitlines()),
        ("furigana.pdf", "ja", 4 * JAPANESE.splitlines()),
        ("furigana.docx", "ja", 4 * JAPANESE.splitlines()),
    ],
)
def test_prose_whatever_the_files_name(tmp_path, name, language, right):
    assert texts(shutil.copyfile(CASES / name, tmp_path / "download"), language) == right


def test_vertical_text():
    counts = Counter(texts(CASES / "vertical.pdf", "ja"))
    assert [counts[text] for text in JAPANESE.splitlines()[:4]] == [4] * 4
    assert len(counts) == 5  # the file lacks the stop between the last two


@pytest.mark.parametrize("name", ["table.pdf", "table.docx"])
def test_a_table_keeps_its_cells(name):
    assert [line.split("\t") for line in read_lines(CASES / name) if line][:6] == [
        ["Vocabulario 3"],
        ["Palabra", "Meaning", "Ejemplo"],
        ["el perro", "dog", "El perro ladra toda la noche en el jardín de mi vecino."],
        [
            "la llave",
            "key; wrench, a tool for turning nuts and bolts",
            "La llave está en el bolso.",
        ],
        ["la tienda de comestibles del barrio", "shop", "La tienda cierra pronto."],
        ["pan", "", "Compro pan."],
    ]


def test_each_visible_sheet_is_a_document(tmp_path):
    rows = [["verdadero", True], [], ["dos", 2], ["hola"]]
    path = workbook(tmp_path / "a.xlsx", words=rows, hidden=[["no"]], text=[[None, 'Sí, "ya".']])
    assert [(it.name.removeprefix(str(path)), it.text()) for it in documents(path)] == [
        (": words", "verdadero\ttrue\n\ndos\t2\nhola\t\n"),
        (": text", 'Sí, "ya".\n'),
    ]


def test_a_sheet_is_a_dictionary_or_a_corpus(tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=[["word", "meaning"], ["perro", "dog"]])
    assert [(it.word, len(it.senses)) for it in read_dictionary(path, "es")] == [("perro", 1)]
    rows = [["sentence", "translation"], ["El perro ladra.", "The dog barks."]]
    (sentence,) = read_corpus(workbook(path, a=rows), intake=Intake("es"))
    assert [sentence.text, sentence.translation] == rows[1]


def written(data):
    return lambda path: path.write_bytes(data)


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: pdf(path, is_scan=True), "scanned"),
        (lambda path: pdf(path, "secret"), "encrypted"),
        (written((CASES / "table.pdf").read_bytes()[:9000]), "damaged"),
        (written((CASES / "table.docx").read_bytes()[:4000]), "damaged"),
        (written(OLD_OFFICE), "old formats"),
        (written(OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")), "password"),
        (lambda path: workbook(path), "no text"),
        (lambda path: edited_docx(path, lambda xml: xml + b" " * 20_000_000), "over 20 MB"),
        (lambda path: edited_docx(path, lambda xml: b'<!ENTITY a "b">' + xml), "entities"),
    ],
)
def test_what_cannot_be_read_is_refused_alone_and_counted_in_a_folder(tmp_path, write, cause):
    write(tmp_path / "a.docx")
    with pytest.raises(ClozeError, match=rf"a\.docx: .*{cause}"):
        texts(tmp_path / "a.docx")
    shutil.copy(CASES / "furigana.docx", tmp_path / "b.docx")
    intake = Intake("ja")
    assert texts(tmp_path, intake=intake) == 4 * JAPANESE.splitlines()
    assert intake.skipped == {"files that are not text": 1}


def test_a_pdf_that_opens_with_no_password_is_read_also_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(pdf(tmp_path / "a.pdf", ""), "a.pdf")
    assert texts(tmp_path / "a.zip", "de")[:10] == GERMAN.splitlines()


def test_a_pdf_can_be_stopped():
    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        next(documents(CASES / "two-columns.pdf", stop))


@pytest.mark.parametrize("name", ["table.pdf", "table.docx", "a.xlsx"])
def test_damage_gives_text_or_one_line(tmp_path, name, capfd):
    source = CASES / name if "table" in name else workbook(tmp_path / name, a=[["perro", "dog"]])
    dice = random.Random(0)
    for _ in range(15):
        data = io.BytesIO(source.read_bytes())
        data.seek(dice.randrange(source.stat().st_size))
        data.write(dice.randbytes(8))
        (tmp_path / "damaged").write_bytes(data.getvalue())
        try:
            list(read_lines(tmp_path / "damaged"))
        except ClozeError as error:
            assert "\n" not in str(error)
    assert not capfd.readouterr().err


def test_the_libraries_load_only_when_needed():
    code = "import sys, cloze_ai.corpus.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"mammoth", "openpyxl", "pypdf"}.isdisjoint(loaded)
