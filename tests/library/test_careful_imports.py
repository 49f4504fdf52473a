"""An import spoils nothing unasked. The sentences are model-written."""

import os
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.errors import ClozeError
from cloze_ai.suggest import Options, Suggester

TEXTS = {
    "sv": "Vi gick till affären för att köpa mjölk, men den var redan stängd.\n"
    "Därför fick vi gå hem igen och dricka vatten till maten i stället.\n",
    "en": "We went to the shop to buy some milk, but it was already closed.\n"
    "So we had to go home again and drink water with our dinner instead.\n",
    "de": "Wir gingen schnell hinaus, um etwas zu kaufen, aber es war schon geschlossen.\n"
    "Deshalb mussten wir wieder zurück und haben dann nur ein bisschen getrunken.\n",
    "pl": "Poszliśmy do sklepu po mleko, ale był już zamknięty.\n"
    "Musieliśmy więc wrócić do domu i wypić wodę do kolacji, chociaż nikt jej nie lubił.\n",
    "ja": "牛乳を買いに店へ行きましたが、もう閉まっていました。\n",
    "zh": "我们去商店买牛奶，可是商店已经关门了。所以我们只好回家喝水。\n",
}
WORDS = {"hund": "dog", "katt": "cat", "fönster": "window", "häst": "horse", "stol": "chair"}
GLOSSARY = "".join(f"{word}\t{gloss}\n" for word, gloss in WORDS.items())


def listed(library, kind):
    return [(i.name, i.count, i.licence) for i in library.items(kind) if i.name != "first"]


@pytest.mark.parametrize("language", TEXTS)
def test_text_in_its_own_language_is_taken(library, language):
    assert library.import_text(TEXTS[language], language, name="new").kept


@pytest.mark.parametrize(
    ("written", "chosen", "cause"),
    [
        ("en", "sv", "like English, not Swedish"),
        ("sv", "de", "like Swedish, not German"),
        ("de", "pl", "like German, not Polish"),
        ("pl", "sv", "does not look like Swedish"),
        ("zh", "ja", "like Chinese, not Japanese"),
        ("ja", "en", "like Japanese, not English"),
        ("en", "zh", "like English, not Chinese"),
    ],
)
def test_text_in_another_is_refused(library, write, snapshot, written, chosen, cause):
    before = snapshot()
    with pytest.raises(ClozeError, match=f"text.txt: the text .*{cause}"):
        library.import_corpus([write("text.txt", TEXTS[written])], chosen)
    assert snapshot() == before


def test_one_file_among_several_is_named_and_force_takes_it(library, write):
    files = [str(write(f"{n}.txt", TEXTS[code])) for n, code in enumerate(["sv", "sv", "en", "sv"])]
    command = ["import", *files, "--lang", "sv", "--name", "first"]
    (line,) = CliRunner().invoke(main, command).stderr.splitlines()
    assert "2.txt: the text looks like English" in line and line.endswith("--force")
    assert library.find("first").count == 2
    assert "kept 4" in CliRunner().invoke(main, [*command, "--force"]).stdout


def test_a_table_that_has_its_glosses_first_is_turned_round(library, write):
    rows = "".join(f"{gloss}\t{word}\n" for word, gloss in WORDS.items())
    library.import_dictionary(write("words.txt", rows), "sv")
    entries = DictionaryFile(library.find("words").path).entries(WORDS)
    assert {entry.word: entry.senses[0].gloss for entry in entries} == WORDS


def test_a_dictionary_of_other_words_is_refused(library, write):
    rows = "Fenster\twindow\nPferd\thorse\nschreiben\twrite\n"
    with pytest.raises(ClozeError, match=r"words\.txt: its words look like .*, not Swedish"):
        library.import_dictionary(write("words.txt", rows), "sv")
    assert not library.items("dictionary")
    assert library.import_dictionary(write("words.txt", rows), "sv", force=True).kept


def test_a_published_dictionary_of_another_language_is_refused(library, shared):
    with pytest.raises(ClozeError, match="like German, not Swedish"):
        library.import_dictionary(shared / "formats/dictionaries/stardict-de-en.tar.gz", "sv")


@pytest.mark.parametrize("row", ["{0},{1},Swedish,English", "English,{1},Swedish,{0}"])
def test_saved_phrases_are_read_in_any_order_of_columns(library, write, row):
    rows = "\n".join(row.format(*pair) for pair in WORDS.items())
    library.import_dictionary(write("saved.csv", rows), "sv")
    entries = DictionaryFile(library.find("saved").path).entries(WORDS)
    assert {entry.word: entry.senses[0].gloss for entry in entries} == WORDS


def test_a_glossary_keeps_odd_rows_and_counts_what_it_drops(library, write):
    proverb = "man ska inte sälja skinnet innan björnen är skjuten och ligger död"
    odd = f"# mine\n112\temergency\n{proverb}\twait\n#metoo\ta movement\nbord\t\n{'o' * 101}\tx\n"
    report = library.import_dictionary(write("words.tsv", GLOSSARY + odd), "sv")
    assert report.summary() == (
        "words: kept 8 entries. Dropped: 1 without a meaning, 1 too long. "
        "Columns: words in 1, meanings in 2."
    )


@pytest.mark.parametrize(
    "gloss",
    [
        "tag, such as <br> or <div>",
        "a small red animal that hunts hens at night [sound:d.mp3]",
        "a small red animal with [latex]2^2[/latex] legs and a tail",
    ],
)
def test_a_gloss_reaches_the_card_as_written(library, write, gloss):
    library.import_dictionary(write("words.tsv", f"räv\t{gloss}\n"), "sv")
    (found,) = Suggester(library, "sv").suggest("räv", Options(corpus="first")).suggestions
    assert found.definition == gloss


def test_two_files_of_one_name_are_two_corpora(library, write):
    public, private = TEXTS["sv"].splitlines()
    for text, licence in ((public, "CC0"), (private, "private"), (public, ""), (private, "")):
        library.import_corpus([write("text.txt", text)], "sv", licence=licence)
    library.import_corpus([write("text.txt", TEXTS["sv"])], "sv")
    assert listed(library, "corpus") == [
        ("text", 1, "CC0"),
        ("text 2", 1, "private"),
        ("text 3", 2, ""),
    ]


def test_a_file_that_has_grown_adds_to_its_corpus(library, write):
    for more in ("", "Det regnar i dag."):
        library.import_corpus([write("text.txt", TEXTS["sv"] + more)], "sv")
    assert listed(library, "corpus") == [("text", 3, "")]


def test_a_licence_never_passes_to_another_file(library, write):
    def add(text, licence, **options):
        library.import_corpus([write("a.txt", text)], "sv", name="all", licence=licence, **options)
        return library.find("all").licence

    assert add("Det regnar i dag.", "CC0") == add("Det snöar i dag.", "CC0") == "CC0"
    with pytest.raises(ClozeError, match="its licence is “CC0”, not “private”"):
        add("Det blåser i dag.", "private")
    assert add("Det blåser i dag.", "private", force=True) == "CC0; private"
    assert add("Det haglar i dag.", "") == add("Det åskar nu.", "") == "CC0; private; not stated"


def test_another_file_under_a_dictionarys_path_replaces_it_only_by_force(library, write):
    def add(rows, **options):
        library.import_dictionary(write("export.tsv", rows), "sv", **options)
        return listed(library, "dictionary")

    assert add(GLOSSARY, licence="CC BY") == add(GLOSSARY) == [("export", 5, "CC BY")]
    with pytest.raises(ClozeError, match=r"export\.tsv: not the file .*5 entries, now 2"):
        add("hund\tdog\nbil\tcar\n")
    assert listed(library, "dictionary") == [("export", 5, "CC BY")]
    assert add(GLOSSARY.replace("dog", "hound") + "bil\tcar\n") == [("export", 6, "")]
    assert add("bil\tcar\n", force=True) == [("export", 1, "")]


@pytest.mark.parametrize("name", ["first", "another"])
def test_translations_of_sentences_that_are_there_are_taken(library, write, name):
    pairs = "text\ttranslation\nRäven sover i skogen.\tThe fox sleeps.\nUgglan är vaken?\tIs it?\n"
    report = library.import_corpus([write("pairs.tsv", pairs)], "sv", name=name)
    library.switch(library.find("starter", "sv"), False)
    (found,) = Suggester(library, "sv").suggest("räv").suggestions
    assert found.translation == "The fox sleeps."
    assert ("were there: 1." in report.summary()) == (name == "first")
    assert "Is it?" not in [
        s.translation for s in CorpusFile(library.find("first").path).sentences()
    ]


def test_no_secret_reaches_a_corpus(library, write):
    url = "https://me:hemligt@example.org/a?t=hemligt"
    item = f"<item><link>{url}</link><description>Det snöar i dag.</description></item>"
    files = [
        write("a.tsv", f"text\tsource\nDet regnar i dag.\t{url}\n"),
        write("b.tsv", f"text\ttitle\nDet haglar i dag.\tFrom {url}\n"),
        write("c.rss", f"<rss><channel>{item}</channel></rss>"),
    ]
    library.import_corpus(files, "sv", name="links")
    stored = library.find("links").path.read_bytes()
    assert b"hemligt" not in stored and stored.count(b"https://example.org/a") == 3


@pytest.mark.skipif(os.name != "nt", reason="only Windows holds on to an open file")
@pytest.mark.parametrize("kind", ["corpus", "dictionary"])
def test_a_file_that_another_program_holds_is_named_before_the_work(library, write, kind):
    def add(progress=lambda _: None):
        if kind == "corpus":
            library.import_corpus([write("a.txt", TEXTS["sv"])], "sv", name="x", progress=progress)
        else:
            library.import_dictionary(write("a.tsv", GLOSSARY), "sv", name="x", progress=progress)

    add()
    steps = []
    with closing(sqlite3.connect(library.find("x").path)) as db:
        db.execute("select * from sqlite_master").fetchall()
        with pytest.raises(ClozeError, match=f"The {kind} “x” is in use; close the other program"):
            add(steps.append)
    assert not steps
