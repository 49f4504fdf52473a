"""Cards from a film on the command line."""

import json

import pytest
from anki.collection import Collection
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.notes.apkg import import_package
from cloze_ai.notes.sentence_media import media_in

pytest.importorskip("av")
from tests.made_films import ENGLISH, SAID, SWEDISH, colour_of, make_film, tones_in


@pytest.fixture
def run(tmp_path):
    def run(*arguments, fails=False):
        arguments = ["--home", tmp_path / "home", *arguments]
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert bool(done.exit_code) == fails, done.output
        return done

    return run


@pytest.fixture
def film(tmp_path):
    path = tmp_path / "private" / "Bron.S01E02.mkv"
    return make_film(path, SAID, subtitles={"eng": ENGLISH, "swe": SWEDISH})


def cards(package):
    """Each word's fields, tones and colour. Nothing in the package tells where the film lies."""
    col, found = Collection(str(package.with_suffix(".anki2"))), {}
    import_package(col, package)
    checked, folder = col.media.check(), package.with_suffix(".media")
    assert not (checked.missing or checked.unused)
    assert not any(b"private" in file.read_bytes() for file in folder.iterdir())
    for note in map(col.get_note, col.find_notes("")):
        assert "private" not in str([note.fields, note.tags])
        media = media_in(dict(note.items()))[0]
        tones = media.sound and list(tones_in((folder / media.sound.name).read_bytes()))
        colour = media.frame and colour_of((folder / media.frame.name).read_bytes())
        found[note["Word"]] = dict(note.items()), tones, colour
    col.close()
    return found


def test_mine_cuts_each_words_line(run, film, tmp_path):
    done = run("mine", film, "--lang", "sv", "--json", "--rotate", 1, "-o", tmp_path / "a.apkg")
    assert "private" not in done.stdout and json.loads(done.stdout.splitlines()[0])
    fields, tones, colour = cards(tmp_path / "a.apkg")["bibliotek"]
    assert (tones, colour, fields["Source"]) == ([600], "green", "Bron S01E02, 0:03")
    assert "She went to the library to borrow a book." in str(fields)


def test_an_imported_film_is_moved_found_and_shifted(run, film, tmp_path):
    def deck(name):
        (words := tmp_path / "words.txt").write_text("paraply\n")
        done = run("deck", words, "--lang", "sv", "--doubtful", "-o", tmp_path / name)
        return done.output, cards(tmp_path / name)["paraply"][1:]

    run("import", film, "--lang", "sv", "--name", "Bron")
    moved = film.parent.rename(tmp_path / "private2")
    said, media = deck("a.apkg")
    assert "Bron.S01E02.mkv: it was moved" in said and media == (None, None)
    assert "(missing)" in run("library", "films").output
    assert "none of the missing" in run("library", "films", tmp_path / "home", fails=True).stderr
    assert "Found 1 film." in run("library", "films", moved).output
    assert deck("b.apkg")[1] == ([400], "red")
    run("library", "shift", "Bron", "-0.5")
    assert "-0.5 s" in run("library", "films").output
    run("library", "shift", moved / film.name, "3")
    assert deck("c.apkg")[1] == ([600], "green")
    run("library", "shift", "Bron", "nan", fails=True)


def test_real_films(run, shared, tmp_path):
    films = shared / "formats" / "films"
    (tmp_path / "popeye.mkv").write_bytes((films / "popeye.mkv").read_bytes())
    refused = run("import", tmp_path / "popeye.mkv", "--lang", "en", fails=True)
    assert "its subtitles are pictures" in refused.stderr
    assert "no sound track" in run("import", films / "popeye.mkv", "--lang", "en").output
    run("mine", films / "poem.es.mp3", "--lang", "es", "--doubtful", "-o", tmp_path / "a.apkg")
    fields, tones, colour = cards(tmp_path / "a.apkg")["bosque"]
    assert tones is not None and not colour and fields["Source"] == "poem es, 0:00"
