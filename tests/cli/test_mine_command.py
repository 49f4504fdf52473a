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


def test_each_new_word_of_a_line_keeps_that_line(text, tmp_path):
    mine(text, "-o", tmp_path / "new.apkg")
    col = Collection(str(tmp_path / "col.anki2"))
    import_package(col, tmp_path / "new.apkg")
    notes = list(map(col.get_note, col.find_notes("deck:new")))
    assert {"fängelse", "tjuv", "natt"} <= {note["Word"] for note in notes}
    lines = {note["Word"]: note["Text"].replace("{{c1::", "").replace("}}", "") for note in notes}
    assert lines["tjuv"] == "Tjuven dömdes till fängelse."
    assert lines["natt"] == "Fångarna rymde från fängelset i natt."
    assert len({note["Text"] for note in notes}) == len(notes)
    col.close()


def notes_in(package):
    col = Collection(str(package.with_suffix(".anki2")))
    import_package(col, package)
    notes = {note["Word"]: note for note in map(col.get_note, col.find_notes(""))}
    col.close()
    return notes


def test_a_word_that_no_dictionary_has_gets_a_card_only_on_request(text, tmp_path):
    text.write_text(f"{TEXT}Och där var smugglaren!", "utf-8")
    printed = mine(text, "-o", tmp_path / "sound.apkg").stdout
    assert "Skipped smugglare: None of your dictionaries has this word" in printed
    assert "smugglare" not in notes_in(tmp_path / "sound.apkg")
    (known := tmp_path / "known.txt").write_text("vara\ndär\n", "utf-8")
    mine(text, "-o", tmp_path / "all.apkg", "--doubtful", "--known", known)
    assert "cloze-ai-check" in notes_in(tmp_path / "all.apkg")["smugglare"].tags


@pytest.fixture
def reader(tmp_path):
    """KOReader's file. The latest look-up comes first, and no sentence holds it."""
    path = tmp_path / "vocabulary_builder.sqlite3"
    rows = [("paraplyer", 1), ("cykeln", 2), ("xyzzy", 3)]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("create table vocabulary (word, book_title, create_time, due_time)")
        db.executemany("insert into vocabulary values (?, 'Ön', ?, 0)", rows)
    return path


def test_a_look_up_is_done_only_once_it_has_a_card(reader, tmp_path):
    assert words(reader) == words(reader) == ["xyzzy", "cykel", "paraply"]
    for name, word in (("first.apkg", "cykel"), ("second.apkg", "paraply")):
        mine(reader, "-n", 1, "-o", tmp_path / name)
        assert list(notes_in(tmp_path / name)) == [word]
    assert (words(reader), words(reader, "--again")) == (["xyzzy"], ["xyzzy", "cykel", "paraply"])


def test_a_deck_of_look_ups_is_replaced_only_by_one_with_all_its_cards(reader, text, tmp_path):
    mine(reader, "-n", 1, "-o", deck := tmp_path / "kindle.apkg")
    before = deck.read_bytes()
    for source in (reader, text):
        done = mine(source, "-o", deck)
        assert done.exit_code and "kindle.apkg: it has cards that would not be" in done.stderr
    assert deck.read_bytes() == before and "paraply" in words(reader)
    assert not mine(reader, "--again", "-o", deck).exit_code
    assert set(notes_in(deck)) == {"cykel", "paraply"}
    assert not mine(text, "-o", deck, "--force").exit_code


@pytest.mark.parametrize(
    ("own_address", "link"),
    [
        ("", "http://{host}/a.html"),
        ("https://example.org/?p=12", "https://example.org/?p=12"),
        ("https://me:hemligt@example.org/?p=12&token=hemligt", "https://example.org/?p=12"),
    ],
)
def test_an_article_is_credited_without_password_or_token(tmp_path, own_address, link):
    head = f'<head><link rel="canonical" href="{own_address}"></head>' if own_address else ""
    (tmp_path / "a.html").write_text(f"<html>{head}<body><p>{TEXT}</p></body></html>", "utf-8")
    site = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        url = f"http://me:hemligt@{host}/a.html?t=hemligt#hemligt"
        line = mine(url, "--json", "-n", 1, "-o", tmp_path / "a.apkg").stdout
        server.shutdown()
    assert json.loads(line)["suggestions"][0]["url"] == link.format(host=host)
    (note,) = notes_in(tmp_path / "a.apkg").values()
    assert "href" in note["Source"] and "hemligt" not in line + "".join(note.fields)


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
