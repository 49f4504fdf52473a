import json
import sqlite3
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from anki.collection import Collection
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.notes.apkg import import_package

TEXT = "Tjuven dömdes till fängelse.\nFångarna rymde från fängelset i natt.\n"


def mine(*arguments):
    arguments = ["mine", *map(str, arguments), "--lang", "sv"]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def words(*arguments):
    return [json.loads(line)["word"] for line in mine(*arguments, "--json").stdout.splitlines()]


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    return tmp_path / "text.txt"


def test_json_on_standard_output_and_coverage_on_standard_error(text, tmp_path):
    (tmp_path / "known.txt").write_text("tjuv\ndöma\nnatt\n", "utf-8")
    done = mine(text, "--json", "--known", tmp_path / "known.txt", "-n", 2)
    first, _ = map(json.loads, done.stdout.splitlines())
    assert list(first) == ["word", "count", "suggestions"]
    assert (first["word"], first["count"]) == ("fängelse", 2)
    assert first["suggestions"][0]["sentence"] in TEXT
    assert "you know 60.0% of 10 words; 90.0% with these 2 of the 3 new ones" in done.stderr


def test_a_deck_has_no_sentence_twice(text, tmp_path):
    mine(text, "-o", tmp_path / "new.apkg")
    col = Collection(str(tmp_path / "col.anki2"))
    import_package(col, tmp_path / "new.apkg")
    notes = list(map(col.get_note, col.find_notes("deck:new")))
    assert {"fängelse", "tjuv", "natt"} <= {note["Word"] for note in notes}
    assert len({note["Text"].replace("{{c1::", "").replace("}}", "") for note in notes}) == len(
        notes
    )
    col.close()


def test_a_second_run_over_an_e_reader_offers_only_what_is_new(tmp_path):
    path = tmp_path / "vocabulary_builder.sqlite3"

    def look_up(word, time):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(
                "create table if not exists vocabulary (word, book_title, create_time, due_time)"
            )
            db.execute("insert into vocabulary values (?, 'Ön', ?, 0)", [word, time])

    look_up("paraplyer", 1)
    assert (words(path), words(path)) == (["paraply"], [])
    look_up("cykeln", 2)
    assert (words(path), words(path, "--again")) == (["cykel"], ["cykel", "paraply"])


def test_an_article_is_fetched_and_credited(tmp_path):
    (tmp_path / "a.html").write_text(f"<html><body><p>{TEXT}</p></body></html>", "utf-8")
    site = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.html"
        line = mine(url, "--json", "-n", 1).stdout
        server.shutdown()
    assert json.loads(line)["suggestions"][0]["url"] == url


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["file:///nothing"], "must start with https://"),
        (["missing.txt"], "missing.txt: No such file"),
        (["{text}", "--chapter", 2], "no chapter 2"),
        (["{text}", "-o", "deck.zip"], "ends in .apkg"),
    ],
)
def test_a_failure_is_one_line(text, arguments, cause):
    done = mine(*(str(argument).format(text=text) for argument in arguments))
    assert done.exit_code and cause in done.stderr and done.stderr.count("\n") == 1
