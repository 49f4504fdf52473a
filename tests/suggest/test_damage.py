"""A corpus or dictionary that is damaged in the middle is left out and named."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from click.testing import CliRunner

from cloze_ai.cards import listing
from cloze_ai.cli import main
from cloze_ai.errors import ClozeError
from cloze_ai.files import damage
from cloze_ai.suggest import Options, Suggester

SOUND = "Vår hund skäller på brevbäraren."
PAGE = 4096


@pytest.fixture(params=["sv", "zu"], ids=["pack", "counted"])
def code(request, library, tmp_path):
    many = "\n".join(f"En hund sprang {number} meter i går." for number in range(400))
    words = "".join(f"ord{number}\tword {number}\n" for number in range(300))
    library.import_text(many, request.param, name="news")
    library.import_text(SOUND, request.param, name="own")
    for name, text in (("big", f"hund\thound\n{words}"), ("small", "hund\tdog")):
        (tmp_path / f"{name}.tsv").write_text(text, "utf-8")
        library.import_dictionary(tmp_path / f"{name}.tsv", request.param, force=True)
    library.switch(library.find("starter", "sv"), False)
    return request.param


def change(item, statement):
    with closing(sqlite3.connect(item.path)) as db, db:
        db.execute(statement)


def wipe_the_page_of(item, text):
    data = bytearray(item.path.read_bytes())
    start = data.rindex(text) // PAGE * PAGE
    data[start : start + PAGE] = bytes(PAGE)
    item.path.write_bytes(data)


@pytest.mark.parametrize(
    "value", ["page", "cast(x'ff20ff' as text)", "7", "x'20'", "'En hund ' || char(0, 0)"]
)
def test_a_corpus(library, code, value):
    if value == "page":
        wipe_the_page_of(library.find("news"), b"sprang 20 meter")
    else:
        change(library.find("news"), f"update sentences set text = {value} where id = 20")
    assert not library.find("news").problem
    result = Suggester(library, code).suggest("hund", Options(min_words=1))
    assert [found.sentence for found in result.suggestions] == [SOUND]
    assert "The corpus “news”: damaged" in result.advice and str(library.home) not in result.advice
    with pytest.raises(ClozeError, match=r"^The corpus “news”: damaged"):
        Suggester(library, code).suggest("hund", Options(corpus="news"))


@pytest.mark.parametrize("fault", ["senses = '[[\"a'", "inflections = '{'", "word = null"])
def test_a_dictionary(library, code, fault):
    change(library.find("big"), f"update entries set {fault} where key = 'hund'")
    result = Suggester(library, code).suggest("hund")
    assert result.suggestions[0].definition == "dog"
    assert "The dictionary “big”: damaged" in result.advice


@pytest.mark.parametrize("name", ["news", "big"])
def test_no_random_damage_stops_a_search(library, code, name):
    path, chance, named = library.find(name).path, Random(1), 0
    whole = path.read_bytes()
    for _ in range(8):
        data, size = bytearray(whole), chance.choice([8, 200, PAGE])
        for start in chance.sample(range(100, len(whole) - size), 3):
            data[start : start + size] = chance.choice([bytes, chance.randbytes])(size)
        path.write_bytes(data)
        result = Suggester(library, code).suggest("hund", Options(count=2))
        assert result.suggestions
        named += f"“{name}”: damaged" in result.advice
    assert named
    path.write_bytes(whole)
    assert not library.find(name).problem


@pytest.mark.parametrize("code", ["zu"], indirect=True)
class TestWhatIsSaid:
    @pytest.fixture(autouse=True)
    def damaged(self, library, code):
        wipe_the_page_of(library.find("news"), b"sprang 20 meter")

    def test_commands_warn_once_on_standard_error(self, tmp_path):
        (words := tmp_path / "words.txt").write_text("hund\nbrevbäraren", "utf-8")
        deck = ["deck", str(words), "-o", str(tmp_path / "a.apkg")]
        for command in (["suggest", "hund", "hund"], deck, ["suggest", "hund", "--json"]):
            damage._noted.clear()
            done = CliRunner().invoke(main, [*command, "--lang", "zu"])
            (line,) = done.stderr.splitlines()
            assert not done.exit_code and line.startswith("cloze-ai: warning: The corpus “news”")
            assert ("damaged" in done.stdout) == ("--json" in command)
        done = CliRunner().invoke(main, ["suggest", "hund", "--lang", "zu", "--corpus", "news"])
        assert done.exit_code and len(done.stderr.splitlines()) == 1

    def test_each_list_of_the_window_names_it(self, library):
        suggester = Suggester(library, "zu")
        lists = [listing.list_query(suggester, Options(), query) for query in ("hund", SOUND)]
        lists.append(
            listing.list_next_words(suggester, Options(), lambda _: None, handled=frozenset())
        )
        assert [shown.advice.count("“news”") for shown in lists] == [1, 1, 1]

    def test_the_next_run_does_not_count_again(self, library):
        Suggester(library, "zu").suggest("hund")
        (tables,) = library.counts_folder("zu").glob("*/pmi.npz")
        before = damage.stamp(tables)
        command = [sys.executable, "-m", "cloze_ai.cli", "suggest", "hund", "--lang=zu", "--json"]
        assert "“news”" in json.loads(subprocess.run(command, capture_output=True).stdout)["advice"]
        assert damage.stamp(tables) == before

    def test_adding_to_it_names_it(self, library):
        with pytest.raises(ClozeError, match=r"^The corpus “news”: damaged"):
            library.import_text(SOUND, "zu", name="news")
