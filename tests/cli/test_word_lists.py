"""Lists as other programs write them, as decks, dictionaries, known words and corpora."""

import json
from pathlib import Path

import openpyxl
import pytest
from anki.collection import Collection, ExportAnkiPackageOptions, ImportAnkiPackageRequest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.language.fields import plain_text

FILES = Path(__file__).with_name("word_lists")
SPANISH = {"perro": "dog", "llave": "key", "tienda": "shop"}
JAPANESE = {"会う": "to meet", "青い": "blue", "猫": "cat"}
DECKS = {
    "jlpt.csv": ("ja", JAPANESE | {"足": "foot, leg"}),
    "mined-notes.txt": ("ja", JAPANESE),
    "pleco.txt": ("zh", {"外套": "coat", "钥匙": "key", "图书馆": "library"}),
    "hsk.txt": ("zh", dict.fromkeys(["和", "钥匙"], "")),
    "openrussian.csv": ("ru", {"собака": "dog", "книга": "book", "погода": "weather"}),
    "stress-ru.txt": ("ru", dict.fromkeys(["собака", "книга", "говорить"], "")),
    "lingq.csv": ("es", SPANISH),
    "language-reactor.csv": (
        "es",
        {"perro": "dog, hound", "llave": "key", "tienda": "shop, store"},
    ),
    "labels-es.txt": ("es", dict.fromkeys(SPANISH, "")),
    "counts.txt": ("es", dict.fromkeys(SPANISH, "")),
    "labels-en.txt": ("en", dict.fromkeys(["decide", "kitchen", "quiet"])),
    "placeholders-de.txt": (
        "de",
        {
            "helfen": "to help",
            "erklären": "to explain",
            "warten auf": "to wait for",
            "abholen": "to pick up",
        },
    ),
}


@pytest.fixture
def run(tmp_path):
    def run(language, *arguments):
        home = ["--lang", language, "--home", str(tmp_path / "library")]
        result = CliRunner().invoke(main, [*map(str, arguments), *home])
        assert result.exit_code == 0, result.output or result.exception
        return result

    return run


def with_sentences(run, language):
    if language != "en":
        run(language, "import", FILES / f"sentences-{language}.txt")


def first_suggestions(result):
    return [json.loads(line)["suggestions"][0] for line in result.stdout.splitlines()]


def definitions(package):
    col = Collection(str(package.with_suffix(".anki2")))
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
    notes = [col.get_note(note) for note in col.find_notes("")]
    col.close()
    return {note["Word"]: plain_text(note["Definition"]).partition("\n")[0] for note in notes}


@pytest.mark.parametrize("name", DECKS)
def test_each_row_gets_its_card_with_its_meaning(run, tmp_path, name):
    language, cards = DECKS[name]
    with_sentences(run, language)
    assert "; skipped 0." in run(language, "deck", FILES / name, "-o", tmp_path / "x.apkg").stdout
    made = definitions(tmp_path / "x.apkg")
    assert made.keys() == cards.keys()
    assert language == "en" or made == cards


def test_a_deck_of_sentence_notes_gives_its_words_and_their_meanings(run, tmp_path):
    col = Collection(str(tmp_path / "mined.anki2"))
    note_type = col.models.new("Japanese sentences")
    for name in ("SentKanji", "SentFurigana", "SentEng", "VocabKanji", "VocabFurigana", "VocabDef"):
        col.models.add_field(note_type, col.models.new_field(name))
    col.models.add_template(note_type, col.models.new_template("A") | {"qfmt": "{{SentKanji}}"})
    col.models.add(note_type)
    for sentence, *rest in (
        ("駅で<b>会う</b>約束をした。", "We agreed to meet at the station.", "会う", "会[あ]う"),
        ("<b>猫</b>が好きだ。", "I like cats.", "猫", "猫[ねこ]"),
        ("海が<b>青い</b>。", "The sea is blue.", "青い", "青[あお]い"),
    ):
        note = col.new_note(note_type)
        note.fields = [sentence, sentence, *rest, JAPANESE[rest[1]]]
        col.add_note(note, 1)
    source = str(tmp_path / "mined.apkg")
    col.export_anki_package(out_path=source, options=ExportAnkiPackageOptions(), limit=None)
    col.close()
    with_sentences(run, "ja")
    run("ja", "deck", source, "-o", tmp_path / "x.apkg")
    assert definitions(tmp_path / "x.apkg") == JAPANESE


def test_the_columns_that_were_taken_are_told(run, tmp_path):
    taken = "Columns: words in 1 (expression), readings in 2 (reading), meanings in 3 (meaning)."
    with_sentences(run, "ja")
    assert taken in run("ja", "deck", FILES / "jlpt.csv", "-o", tmp_path / "x.apkg").stdout
    assert taken in run("ja", "import-dictionary", FILES / "jlpt.csv").stdout


@pytest.mark.parametrize(
    ("name", "language", "meanings"),
    [
        ("jlpt.csv", "ja", {"猫": "cat", "足": "foot, leg"}),
        ("openrussian.csv", "ru", {"собака": "dog", "книга": "book"}),
        ("nbsp-dictionary.csv", "es", {"perro": "dog", "llave": "key"}),
        ("placeholders-de.txt", "de", {"helfen": "to help", "abholen": "to pick up"}),
    ],
)
def test_a_list_is_a_dictionary(run, name, language, meanings):
    with_sentences(run, language)
    run(language, "import-dictionary", FILES / name)
    suggestions = first_suggestions(run(language, "suggest", *meanings, "--json"))
    assert [suggestion["definition"] for suggestion in suggestions] == list(meanings.values())


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("lute-terms.csv", {"pan", "tienda"}),
        ("migaku-known.json", {"pan", "tienda"}),
        ("counts.txt", {"tienda"}),
    ],
)
def test_a_list_gives_known_words(run, name, known):
    with_sentences(run, "es")
    result = run("es", "suggest", "hermana", "--known", FILES / name, "--json")
    (first,) = first_suggestions(result)
    assert {"pan", "tienda"} - {
        first["sentence"][slice(*span)] for span in first["unknown"]
    } == known
    assert f"{name}: Columns: words in " in result.stderr


def test_ankis_export_is_a_corpus_of_plain_translated_sentences(run):
    report = run("es", "import", FILES / "sentence-notes.txt", "--name", "c").stdout
    assert report == "c: kept 2 sentences. Columns: sentences in 1, translations in 2.\n"
    suggestions = first_suggestions(run("es", "suggest", "llave", "perro", "--json"))
    assert [(one["sentence"], one["translation"]) for one in suggestions] == [
        ("La llave está en el bolso.", "The key is in the bag."),
        ("El perro ladra toda la noche.", "The dog barks all night."),
    ]


def test_each_sheet_of_a_workbook_has_columns_of_its_own(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Week 1"], [], ["No.", "English", "Spanish"], [1, "dog", "el perro"]):
        book.active.append(row)
    second = book.create_sheet("More")
    for row in (["llave", "f", "key"], ["tienda", "f", "shop"]):
        second.append(row)
    book.create_sheet("About", 0).append(["Words for the evening class"])
    book.save(path := tmp_path / "words.xlsx")
    with_sentences(run, "es")
    told = run("es", "deck", path, "-o", tmp_path / "x.apkg").stdout
    assert "words in 3 (Spanish), meanings in 2 (English). The header is row 3." in told
    assert "About: Left out, as it is no list of words." in told and "skipped 0" in told
    assert definitions(tmp_path / "x.apkg") == SPANISH
    assert "kept 3 entries" in run("es", "import-dictionary", path).stdout
