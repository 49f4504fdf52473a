import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.language.fields import word_of
from cloze_ai.language.word_files import read_words
from cloze_ai.notes.sources import file_tables

EXPORT = "#separator:{0}\n#html:true\n#guid column:1\n#deck column:2\n"
PAIRS = {
    "typed.txt": "# Week 1\n\nen bil - car\r\nord = word\n",
    "tabs.txt": "en bil\tcar\nord\tword\n",
    "plain.csv": "en bil,car\nord,word\n",
    "titled.csv": "My words;\n;\nWord;Translation\nen bil;car\n;\nord;word\n",
    "anki.txt": EXPORT.format("tab")
    + '"#a"\tSv\ten bil\tcar\nb\tSv\t"<b id=""a"">ord</b>"\tword\n',
    "anki-pipe.txt": EXPORT.format("Pipe") + "a|Sv|en bil|car\nb|Sv|ord|word\n",
}


def cells(path):
    ((found, _),) = file_tables(path, "sv", frozenset())
    return [[word_of(cell) for cell in row if cell] for row in found.rows]


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_words_and_translations_are_read_from_each_kind_of_file(tmp_path, name, encoding):
    (tmp_path / name).write_text(PAIRS[name], encoding)
    assert cells(tmp_path / name) == [["en bil", "car"], ["ord", "word"]]


@pytest.mark.parametrize(
    "text",
    [
        PAIRS["anki.txt"],
        PAIRS["anki-pipe.txt"].replace("\n", "\r"),
        PAIRS["anki-pipe.txt"].replace("|", ";"),
    ],
)
def test_known_words_of_an_anki_export_are_not_its_guids(tmp_path, text):
    (tmp_path / "notes.txt").write_text(text, "utf-8")
    assert read_words(tmp_path / "notes.txt") == ["en bil", "ord"]


@pytest.mark.parametrize(
    "text",
    [
        "bil\n\nord\nkött\n",
        "bil, ord, kött",
        "bil (-en, -ar); ord; kött\n",
        "bil, bilen, bilar\nord, ordet, ord\nkött, köttet\n",
        "1. bil\n2. ord\n3. kött\n",
        "1 bil\n2 ord\n3 kött\n",
    ],
)
def test_a_plain_list_gives_its_words(tmp_path, text):
    path = tmp_path / "words.txt"
    path.write_text(text, "windows-1252")
    assert read_words(path) == ["bil", "ord", "kött"]
    assert cells(path) == [["bil"], ["ord"], ["kött"]]


@pytest.mark.parametrize(("data", "cause"), [(b"\n# a\n", "no words"), (b"a\0\1\2", "binary")])
def test_a_file_without_words_is_named(tmp_path, data, cause):
    (tmp_path / "words.txt").write_bytes(data)
    with pytest.raises(ClozeError, match=rf"words\.txt: .*{cause}"):
        file_tables(tmp_path / "words.txt", "sv", frozenset())
