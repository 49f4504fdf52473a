import subprocess
import sys
import zlib

import pytest
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.language.fields import plain_text
from cloze_ai.library import Library
from cloze_ai.models.loaded import unload


@pytest.fixture
def col(tmp_path):
    collection = Collection(str(tmp_path / "learner.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "Svenska.apkg"


def deck(source, output, *more):
    arguments = "deck", str(source), "--lang", "sv", "-o", str(output), "--rotate", "1"
    return CliRunner().invoke(main, [*arguments, *more])


def imported(col, package):
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
    return {note["Word"]: note for note in map(col.get_note, col.find_notes("tag:cloze-ai"))}


def test_a_word_list_becomes_a_deck_and_skipped_words_are_reported(col, tmp_path, output):
    (tmp_path / "words.txt").write_text("mjölk\nett bröd\nxyzzy\nbröd\n", "utf-8")
    result = deck(tmp_path / "words.txt", output, "-n", "2")
    absent, twice, summary = result.stdout.splitlines()
    assert absent.startswith("Skipped xyzzy: ")
    assert twice == "Skipped bröd: Listed twice"
    assert summary == f"Wrote 4 cards to {output}; skipped 2."
    assert set(imported(col, output)) == {"mjölk", "bröd"}
    assert len(col.find_cards("deck:Svenska")) == 4


def test_a_doubtful_card_is_listed_and_added_only_on_request(col, tmp_path, output):
    (tmp_path / "words.txt").write_text("mjölk - milk\nhälsa på - greet\n", "utf-8")
    skipped, advice, summary = deck(tmp_path / "words.txt", output).stdout.splitlines()[-3:]
    assert skipped == "Skipped hälsa på: May not mean “greet” here" and "--doubtful" in advice
    assert "1 card" in summary and set(imported(col, output)) == {"mjölk"}
    lines = deck(tmp_path / "words.txt", output, "--doubtful").stdout.splitlines()
    assert lines[-2] == "Check hälsa på: May not mean “greet” here" and "2 cards" in lines[-1]
    assert col.find_notes("tag:cloze-ai-check") == [] and len(notes := imported(col, output)) == 2
    assert col.find_notes("tag:cloze-ai-check") == [notes["hälsa på"].id]


def test_a_word_lists_text_stays_text(col, tmp_path, output):
    meaning = "milk [sound:w.mp3] {{c5::z}}, as in <br> or <div>"
    (tmp_path / "words.tsv").write_text(f"mjölk\t{meaning}\n", "utf-8")
    deck(tmp_path / "words.tsv", output, "--doubtful")
    note = imported(col, output)["mjölk"]
    assert (note["Audio"], plain_text(note["Extra"]), len(note.cards())) == ("", meaning, 1)


def test_the_pretrained_model_is_used_unless_the_deck_is_quick(tmp_path, output, install_model):
    (tmp_path / "words.txt").write_text("mjölk\n", "utf-8")
    (install_model() / "head.onnx").write_bytes(b"broken")
    unload()
    assert "head.onnx" in deck(tmp_path / "words.txt", output).stderr
    assert deck(tmp_path / "words.txt", output, "--quick").stdout.startswith("Wrote 1 card")


def test_importing_again_adds_only_new_words_and_keeps_edits(col, tmp_path, output):
    words = tmp_path / "words.txt"
    words.write_text("mjölk\n", "utf-8")
    deck(words, output)
    imported(col, output)
    note = imported(col, output)["mjölk"]
    note["Personal"] = "Farmors kor"
    col.update_note(note)
    note_types = len(col.models.all())

    words.write_text("smör\nmjölk\n", "utf-8")
    deck(words, output)
    assert imported(col, output)["mjölk"]["Personal"] == "Farmors kor"
    assert (col.note_count(), len(col.models.all())) == (2, note_types)


def test_each_file_keeps_its_options_and_the_learner_their_template(col, tmp_path, output):
    def card_of(word, *options):
        (tmp_path / "words.txt").write_text(word, "utf-8")
        before = set(col.find_cards(""))
        assert deck(tmp_path / "words.txt", output, *options).exit_code == 0
        imported(col, output)
        return [col.get_card(new) for new in set(col.find_cards("")) - before]

    (plain,) = card_of("mjölk")
    note_type = plain.note_type()
    assert note_type["id"] == 1_600_000_000_000 + zlib.crc32(b"sv"), "as in the first release"
    note_type["tmpls"][0]["qfmt"] += "my line"
    col.models.update_dict(note_type)
    schema = col.db.scalar("select scm from col")

    (rotating,) = card_of("paraply", "--rotate", "3")
    assert 'id="rotation"' in rotating.question() and rotating.note()["Extra"].count("<li>") == 2
    assert card_of("mjölk", "--rotate", "3") == []
    (spoken,) = card_of("bröd", "--type-answer", "--voice", "sv-fi")
    assert "[[type:" in spoken.question() and spoken.answer_av_tags()[0].lang == "sv_FI"
    (later,) = card_of("smör")
    assert later.question().endswith("my line") and not later.answer_av_tags()
    assert col.db.scalar("select scm from col") == schema


@pytest.mark.parametrize(("voice", "cause"), [("Alva", "such as en_GB"), ("en_GB", "language sv")])
def test_a_wrong_voice_is_refused(tmp_path, output, voice, cause):
    assert cause in deck(tmp_path / "words.txt", output, "--voice", voice).stderr


@pytest.mark.parametrize("name", ["export.txt", "export.apkg"])
def test_ankis_own_exports_are_read(col, tmp_path, output, name):
    for row in (["milk", "<b>mjölk</b>[sound:m.mp3]"], ["bread", "ett bröd<br>brödet"]):
        note = col.new_note(col.models.by_name("Basic"))
        note.fields = row
        col.add_note(note, 1)
    col.media.write_data("m.mp3", b"sound")
    source = str(tmp_path / name)
    if name.endswith(".apkg"):
        options = ExportAnkiPackageOptions(with_media=True)
        col.export_anki_package(out_path=source, options=options, limit=None)
    else:
        extras = dict.fromkeys(["with_html", "with_tags", "with_deck", "with_notetype"], True)
        col.export_note_csv(out_path=source, limit=None, with_guid=True, **extras)
    col.media.trash_files(["m.mp3"])

    assert deck(source, output).exit_code == 0
    notes = imported(col, output)
    assert (set(notes), col.note_count()) == ({"mjölk", "bröd"}, 4)
    assert notes["mjölk"]["Audio"] == "[sound:m.mp3]"
    assert col.media.have("m.mp3") == name.endswith(".apkg")


def test_the_guessed_column_is_told_and_can_be_changed(tmp_path, output):
    (tmp_path / "words.csv").write_text("mjölk,igelkott\nbröd,smör\n", "utf-8")
    assert deck(tmp_path / "words.csv", output).stdout.startswith("Columns: words in 1,")
    assert "words in 2," in deck(tmp_path / "words.csv", output, "--column", "2").stdout
    assert "no column “7”" in deck(tmp_path / "words.csv", output, "--column", "7").stderr


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("words.txt", b"", "empty"),
        ("words.txt", b"xyzzy\n", "no word got a card"),
        ("words.txt", None, "No such file"),
        ("words.apkg", None, "No such file"),
        ("words.apkg", b"PK\3\4cut short", "not a whole Anki package"),
    ],
)
def test_bad_input_gets_one_line_and_the_old_deck_stays(tmp_path, output, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    output.write_bytes(b"old")
    result = deck(tmp_path / name, output, "--force")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, name in line, cause in line) == (1, True, True)
    assert output.read_bytes() == b"old"


def test_the_source_is_never_written_over(output):
    output.write_bytes(b"old")
    assert "the words come from" in deck(output, output).stderr


@pytest.mark.parametrize("kind", ["text", "export", "studied export of ours"])
def test_a_file_that_we_did_not_write_is_replaced_only_by_force(col, tmp_path, output, kind):
    (words := tmp_path / "words.txt").write_text("mjölk\n", "utf-8")
    if kind == "export":
        note = col.new_note(col.models.by_name("Basic"))
        note.fields = ["milk", "mjölk"]
        col.add_note(note, 1)
    elif kind != "text":
        deck(words, output)
        col.sched.set_due_date(imported(col, output)["mjölk"].card_ids(), "3")
    options = ExportAnkiPackageOptions(with_scheduling=True, legacy=True)
    col.export_anki_package(out_path=str(output), options=options, limit=None)
    if kind == "text":
        output.write_text("my notes")
    before, result = output.read_bytes(), deck(words, output)
    (line,) = result.stderr.splitlines()
    assert result.exit_code and output.name in line and "--force" in line
    assert output.read_bytes() == before
    assert deck(words, output, "--force").exit_code == deck(words, output).exit_code == 0


@pytest.mark.parametrize("options", [(), ("--rotate", "3"), ("--type-answer",)], ids=str)
def test_a_deck_made_again_adds_no_card_whatever_changed(col, tmp_path, output, home, options):
    (words := tmp_path / "words.txt").write_text("mjölk\nett bröd\nparaply\n", "utf-8")
    deck(words, output)
    note = imported(col, output)["mjölk"]
    note["Personal"] = "Farmors kor"
    col.update_note(note)
    col.sched.set_due_date(note.card_ids(), "30!")
    before = [col.db.all(f"select * from {table}") for table in ("notes", "cards")]
    news = "Kalven dricker mjölk av kon.\n\nBagaren bakar bröd i ugnen.\n\nHon har ett paraply."
    Library(home).import_text(news, "sv", name="news")
    words.write_text("Paraply\nmjölk - milk\nett bröd\n", "utf-8")
    result = deck(words, again := tmp_path / "again.apkg", "--corpus", "news", *options)
    assert "Wrote 3 cards" in result.stdout
    imported(col, again)
    assert [col.db.all(f"select * from {table}") for table in ("notes", "cards")] == before


def test_words_of_one_spelling_are_cards_of_their_own(col, tmp_path, output):
    (words := tmp_path / "words.txt").write_text("resa - journey\nresa - to travel\n", "utf-8")
    for _ in range(2):
        deck(words, output, "--doubtful")
        imported(col, output)
        assert col.note_count() == 2


@pytest.mark.parametrize("kilobytes", [1, 39, 100, 150])
def test_a_limit_on_the_size_of_files_gets_one_line(tmp_path, output, kilobytes):
    resource = pytest.importorskip("resource")
    (words := tmp_path / "words.txt").write_text("mjölk\n", "utf-8")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "cloze_ai.cli", "deck", words, "--lang", "sv", "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024,) * 2),
        capture_output=True,
        encoding="utf-8",
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "is full" in line and not output.exists()
