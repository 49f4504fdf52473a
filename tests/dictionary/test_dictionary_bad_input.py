import gzip
import io
import json
import shutil
import tempfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.dictionary.build import build_dictionary
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.errors import Cancelled, ClozeError

WORD = '<word value="å" lang="sv"><translation value="river"/></word>'
TERM = ["å", "", "n", "", 0, ["river"], 1, ""]
RECORD = '{"word": "å", "lang_code": "sv", "senses": [{"glosses": ["river"]}]}\n'


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def refusal(path):
    with pytest.raises(ClozeError) as caught:
        list(read_dictionary(path, "sv"))
    assert "\n" not in str(caught.value)
    return str(caught.value)


BAD_FILES = {
    "empty.tsv": (b"", "empty"),
    "empty.zip": (b"", "empty"),
    "picture.tsv": (b"\x89PNG\0\0\1\2" * 9, "binary"),
    "list.txt": ("hus\nbil\n", "no words with meanings"),
    "corpus.txt": ("1\tHuset är rött.\n2\tBilen är blå.\n", "no words with meanings"),
    "page.xml": ("<!DOCTYPE html>\n<html>404, not found</html>", "neither Folkets nor"),
    "page.tar.gz": ("<html>404</html>", "damaged"),
    "cut.xml": (f"<dictionary>{WORD}", "broken XML"),
    "entity.xml": (f'<!DOCTYPE d [<!ENTITY a "b">]><d>{WORD}</d>', "entities"),
    "deep.xml": (f"<d>{WORD}" + "<a>" * 200, "nested"),
    "cut.jsonl": (RECORD + RECORD[:30], "line 2"),
    "german.jsonl": (RECORD.replace("sv", "de"), "language sv"),
    "shape.jsonl": ('{"word": 1, "senses": 2}', "kaikki.org format"),
    "deep.jsonl": ('{"a":' * 100_000, "nested"),
    "cut.jsonl.gz": (gzip.compress(RECORD.encode() * 99)[:-20], "cut short"),
    "cut.json": (json.dumps([TERM, TERM])[:-1], "cut JSON"),
    "deep.json": ('[["å","","","",0,[{"content":' + "[" * 200 + "]" * 200 + "}]]]", "nested"),
    "cut.zip": (zipped("ord.tsv", "å\triver")[:-30], "cut short"),
    "inner.zip": (zipped("a/ord.xml", f"<d>{WORD}"), "inner.zip: ord.xml: broken XML"),
    "photos.zip": (zipped("cat.jpg", "x"), "no words"),
    "bomb.zip": (zipped("ord.tsv", bytes(40 << 20)), "times its size"),
    "alone.idx": (b"a\0", ".ifo file is missing"),
    "alone.index": ("a\tA\tB\n", ".dict file is missing"),
    "prose.index": ("Chapter one\n", "line 1"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name):
    content, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    message = refusal(tmp_path / name)
    assert message.startswith(f"{tmp_path / name}: ")
    assert cause in message.removeprefix(str(tmp_path))


def test_a_missing_file(tmp_path):
    assert "No such file" in refusal(tmp_path / "absent.ifo")


def test_yomitan_for_another_language(tmp_path, write_yomitan):
    assert "language ja" in refusal(write_yomitan(tmp_path, [TERM], sourceLanguage="ja"))


@pytest.fixture(scope="module")
def parts(tmp_path_factory, write_stardict, write_dictd, write_yomitan, write_wordnet):
    """Every file of a dictionary in each format, by name."""
    root = tmp_path_factory.mktemp("whole")
    write_stardict(root / "stardict", {"å": "<b>river</b>", "ö": "island"}, [("ån", 0)])
    write_dictd(root / "dictd", "FreeDict+WikDict", {"å": "å /oː/ <n>\n1. river 2.\nvatten\n"})
    write_yomitan(root / "yomitan", [TERM, TERM])
    write_wordnet(root / "wordnet")
    files = root / "files"
    files.mkdir()
    (files / "f.xml").write_text(f"<dictionary>{WORD}</dictionary>", "utf-8")
    (files / "k.jsonl").write_text(RECORD, "utf-8")
    (files / "t.csv").write_text('word,gloss\nå,"river, stream"\n', "utf-8")
    for packing in ("zip", "gztar", "xztar"):
        shutil.make_archive(files / "packed", packing, root / "stardict")
    return {path.name: path for path in sorted(root.glob("*/*"))}


CUT_PARTS = ["liten.v1.idx", "liten.v1.syn", "liten.v1.dict.dz", "liten.dict", "data.noun"]
CUT_PARTS += ["term_bank_1.json", "packed.tar.gz", "packed.tar.xz"]


@pytest.mark.parametrize("name", CUT_PARTS)
def test_a_cut_part_is_noticed(tmp_path, parts, name):
    cut = shutil.copytree(parts[name].parent, tmp_path / "copy") / name
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size * 2 // 3])
    assert refusal(cut).startswith(f"{cut}: ")


@given(st.randoms(use_true_random=True))
def test_any_damage_gives_entries_or_one_message(tmp_path_factory, parts, random):
    source = random.choice(list(parts.values()))
    folder = shutil.copytree(source.parent, tmp_path_factory.mktemp("damaged") / "copy")
    data = bytearray(source.read_bytes())
    start = random.randrange(len(data))
    data[start : start + random.randrange(4)] = random.randbytes(random.randrange(4))
    (folder / source.name).write_bytes(data)
    try:
        entries = read_dictionary(folder / source.name, "sv")
        assert build_dictionary(folder / "built.sqlite", entries) > 0
    except ClozeError as error:
        assert str(error).startswith(str(folder))
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    "name", ["liten.v1.ifo", "liten.index", "index.json", "data.noun", "k.jsonl", "packed.zip"]
)
def test_progress_rises_and_cancelling_leaves_no_files(tmp_path, monkeypatch, parts, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    shares = []
    list(read_dictionary(parts[name], "sv", shares.append))
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1

    def cancel(share):
        if share == shares[-1]:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(read_dictionary(parts[name], "sv", cancel))
    assert not list(tmp_path.iterdir())
