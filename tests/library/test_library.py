import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.library import Library

SWEDISH = """Vi gick till affären för att köpa mjölk, men den var redan stängd.
Därför fick vi gå hem igen och dricka vatten till maten i stället."""
ENGLISH = """We went to the shop to buy some milk, but it was already closed.
So we had to go home again and drink water with our dinner instead."""


def names(library, kind="corpus"):
    return [item.name for item in library.items(kind)]


def modules_after(call):
    code = f"import sys, cloze_ai.library as l; l.Library().{call}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_reading_creates_nothing(home):
    assert {item.kind for item in Library().items()} == {"pack", "starter"}
    assert "sv" in Library().languages()
    assert not home.exists()


def test_listing_imports_nothing_slow(library):
    assert {"numpy", "bs4", "requests"}.isdisjoint(modules_after("items()"))


def test_an_import_needs_no_runtime():
    assert "numpy" not in modules_after(f"import_text({SWEDISH!r}, 'sv', name='a')")


def test_import_adds_to_a_corpus_of_that_name(library, write, texts):
    path = write("a.txt", "Ugglan är vaken.\nHej!\nMusen gömmer sig.")
    report = library.import_corpus([path], "SV", name="First")
    assert report.summary() == "First: kept 1 sentence, 3 in all. Dropped: 1 too short, 1 repeated."
    assert library.find("first").count == len(texts("first")) == 3


def test_names_are_unique(library, write):
    path = write("first.txt", "Kettu nukkuu metsässä.")
    assert library.import_corpus([path], "fi", licence="CC0").name == "first 2"
    assert [(item.name, item.licence) for item in library.items("corpus", "fi")] == [
        ("first 2", "CC0")
    ]
    for name in ("first", "starter"):
        with pytest.raises(ClozeError, match="choose another name"):
            library.import_corpus([path], "fi", name=name)
        with pytest.raises(ClozeError, match="choose another name"):
            library.rename(library.find("first 2"), name)


def test_a_name_is_only_text(library, home):
    library.rename(library.find("first"), "../<b>'å")
    assert library.find("../<B>'Å").path.is_relative_to(home / "corpus")


@pytest.mark.parametrize("name", ["first", "new"])
def test_one_bad_file_imports_nothing(library, write, snapshot, name):
    before = snapshot()
    paths = [write("a.txt", SWEDISH), write("b.xml", "<sentence><w>Hej</w>")]
    with pytest.raises(ClozeError, match=r"b\.xml: broken XML"):
        library.import_corpus(paths, "sv", name=name)
    with pytest.raises(ClozeError, match=r"c\.txt: no sentences found \(dropped: 2 too short"):
        library.import_corpus([write("c.txt", "Ett.\nTvå.")], "sv", name=name)
    with pytest.raises(ClozeError, match="xx: unknown language"):
        library.import_corpus(paths[:1], "xx", name=name)
    assert snapshot() == before


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_cancel(library, write, snapshot, share):
    def progress(done):
        if done >= share:
            raise Cancelled

    before = snapshot()
    with pytest.raises(Cancelled):
        library.import_corpus([write("a.txt", SWEDISH)], "sv", name="first", progress=progress)
    assert snapshot() == before


def test_the_column_in_the_language_is_the_text(library, texts):
    pairs = zip(ENGLISH.splitlines(), SWEDISH.splitlines(), strict=True)
    library.import_text("\n".join(map("\t".join, pairs)), "sv", name="pairs")
    assert texts("pairs") == set(SWEDISH.splitlines())


def test_a_move_in_one_languages_list_passes_over_the_others(library):
    for name, language in (("a", "sv"), ("b", "en"), ("c", "sv")):
        library.import_text("Det regnar nu.", language, name=name)
    library.move(library.find("c"), -1, "sv")
    assert [item.name for item in library.items("corpus", "sv")] == ["first", "c", "a"]


def test_arranging(library):
    for name in "abc":
        library.import_text("Det regnar nu.", "sv", name=name)
    stale = library.find("c")
    library.move(stale, -2)
    library.move(library.find("first"), 99)
    library.rename(stale, "d")
    library.switch(stale, False)
    assert names(library) == ["d", "a", "b", "first"]
    assert [item.enabled for item in library.items("corpus")] == [False, True, True, True]
    library.remove(stale)
    assert len(list(library.home.rglob("*.sqlite"))) == 3
    with pytest.raises(ClozeError, match="no longer in the library"):
        library.switch(stale, True)


def test_the_starter_can_only_be_switched(library):
    library.switch(library.find("starter", "sv"), False)
    assert not Library().find("starter", "sv").enabled
    assert Library().find("starter", "en").enabled
    library.switch(library.find("starter", "sv"), True)
    assert Library().find("starter", "sv").enabled
    with pytest.raises(ClozeError, match="cannot be removed"):
        library.remove(library.find("starter"))


def test_only_the_same_file_replaces_a_dictionary(library, write):
    library.import_dictionary(write("words.tsv", "bil\tcar"), "sv")
    report = library.import_dictionary(write("words.tsv", "bil\tcar\nhus\thouse"), "sv")
    assert report.kept == 2 and "It replaces" in report.summary()
    library.import_dictionary(write("words.csv", "räv,fox\nuggla,owl\nmus,mouse"), "sv")
    assert [(i.name, i.count) for i in library.items("dictionary")] == [
        ("words", 2),
        ("words 2", 3),
    ]


def test_a_dictionary_keeps_its_own_licence(library, write):
    def licence_after(name, licence=""):
        library.import_dictionary(write(name, "bil\tcar"), "sv", name="words", licence=licence)
        return library.find("words").licence

    assert licence_after("a.tsv", "CC BY") == licence_after("a.tsv") == "CC BY"
    described = library.find("words").path.with_name("item.json")
    before = described.read_bytes()
    assert licence_after("b.tsv") == ""
    assert licence_after("b.tsv", "CC0") == json.loads(described.read_bytes())["licence"] == "CC0"
    described.write_bytes(before)  # as a kill after the first rename leaves it
    assert library.find("words").licence == "CC0"


def newer_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("pragma user_version = 99")


@pytest.mark.parametrize(
    ("file", "spoil", "cause"),
    [
        ("corpus.sqlite", lambda path: path.write_bytes(b"rubbish" * 99), "damaged"),
        ("corpus.sqlite", lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        ("corpus.sqlite", lambda path: path.unlink(), "No such file"),
        ("corpus.sqlite", newer_database, "newer"),
        ("item.json", lambda path: path.write_text("{"), "damaged"),
        ("item.json", lambda path: path.write_text('{"format": 1}'), "damaged"),
        ("item.json", lambda path: path.write_text('{"format": 99}'), "newer"),
    ],
)
def test_a_spoilt_item_is_left_alone(library, snapshot, file, spoil, cause):
    library.import_text("Det regnar nu.", "sv", name="other")
    spoil(library.find("first").path.with_name(file))
    before = snapshot()
    spoilt, other = library.items("corpus", "sv")
    assert cause in spoilt.problem
    assert (other.name, other.count, other.problem) == ("other", 1, "")
    with pytest.raises(ClozeError, match=cause):
        library.import_text("Det snöar nu.", "sv", name=spoilt.name)
    with pytest.raises(ClozeError, match=cause):
        library.rename(spoilt, "new")
    assert snapshot() == before
    library.remove(spoilt)
    assert names(library) == ["other"]


@pytest.mark.parametrize(("mark", "cause"), [('{"format": 99}', "newer"), ("\0", "damaged")])
def test_a_spoilt_library_is_left_alone(library, snapshot, mark, cause):
    first = library.find("first")
    (library.home / "library.json").write_text(mark)
    before = snapshot()
    with pytest.raises(ClozeError, match=cause):
        library.import_text("Det snöar nu.", "sv", name="new")
    with pytest.raises(ClozeError, match=cause):
        library.remove(first)
    assert snapshot() == before


@pytest.fixture
def pack(tmp_path):
    folder = shutil.copytree(BUNDLED / "sv", tmp_path / "packs" / "mine")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"name": "mine"}))
    return folder


def test_a_pack_goes_before_the_bundled_one(library, pack, tmp_path):
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        for path in pack.iterdir():
            archive.write(path, f"mine/{path.name}")
        archive.writestr("../../../outside.txt", "x")
    library.install_pack(pack)
    installed = library.install_pack(tmp_path / "mine.zip")
    first, bundled = library.items("pack", "sv")
    assert first == installed and bundled.bundled
    assert not list(tmp_path.rglob("outside.txt"))


def test_bad_packs(library, pack, write, snapshot, tmp_path):
    (pack / "model.onnx").write_bytes(b"rubbish")
    for name, count in [("few.zip", 1), ("many.zip", 1001)]:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for number in range(count):
                archive.writestr(str(number), "")
    before = snapshot()
    for path, cause in [
        (pack, "damaged"),
        (write("a.zip", "x"), "damaged"),
        (tmp_path / "few.zip", "not a pack"),
        (tmp_path / "many.zip", "too large"),
        (tmp_path / "gone", "No such file"),
    ]:
        with pytest.raises(ClozeError, match=f"{path.name}.*{cause}"):
            library.install_pack(path)
    assert snapshot() == before
