"""A language needs no pack, and a search no gap model."""

import subprocess
import sys

import pytest

from cloze_ai.suggest import Options, Suggester

CLUED, VAGUE = "Der Hund bellt im Garten laut.", "Der Hund steht im Zimmer still."
TEXT = [
    VAGUE,
    CLUED,
    *(f"Ein Hund bellt {when} laut." for when in ("heute", "morgen", "oft", "nachts", "immer")),
    *(f"Die Katze Nummer {n} schläft im Zimmer und steht still." for n in range(60)),
]


@pytest.fixture
def german(library):
    library.import_text("\n\n".join(TEXT), "de", name="text")
    return Suggester(library, "de")


def test_clues_are_counted_from_the_learners_corpus(german):
    found = {s.sentence: s for s in german.suggest("Hund", Options(min_words=6)).suggestions}
    assert list(found) == [CLUED, VAGUE] and found[CLUED].pmi > found[VAGUE].pmi
    assert (found[CLUED].word, found[CLUED].rivals) == ("Hund", ())


def test_a_lemma_finds_its_forms_in_a_single_sentence(library):
    library.import_text("Los perros comieron toda la carne.", "es", name="text")
    (found,) = Suggester(library, "es").suggest("comer").suggestions
    assert found.sentence[slice(*found.gaps[0])] == "comieron"
    assert "es" in library.languages()


def test_with_no_text_at_all_a_search_says_so_and_writes_nothing(library):
    assert "import more text" in Suggester(library, "fi").suggest("koira").advice
    assert not library.home.exists()


def test_the_counts_outlast_an_added_sentence_but_not_a_removal(library, german):
    german.warm_up()
    (first,) = library.counts_folder("de").iterdir()
    library.import_text("Die Pferde laufen über die Wiese.", "de", name="text")
    assert german.suggest("Pferd").suggestions
    assert list(library.counts_folder("de").iterdir()) == [first]
    library.remove(library.find("text"))
    assert not library.counts_folder("de").exists()


def test_damaged_counts_are_made_again_with_neither_torch_nor_scipy(library, german):
    german.warm_up()
    (damaged,) = library.counts_folder("de").glob("*/pmi.npz")
    damaged.write_bytes(b"no")
    program = (
        "import sys; from cloze_ai.library import Library; from cloze_ai.suggest import Suggester;"
        "assert Suggester(Library(), 'de').suggest('Hund').suggestions[0].pmi;"
        "assert {'torch', 'scipy', 'onnxruntime'}.isdisjoint(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_of_two_columns_the_text_is_the_one_unlike_the_known_languages(library, tmp_path):
    rows = "the dog is in the house\tel perro está en la casa\nwe eat at home\tcomemos en casa\n"
    (tmp_path / "pairs.txt").write_text(rows, "utf-8")
    library.import_corpus([tmp_path / "pairs.txt"], "es")
    (found,) = Suggester(library, "es").suggest("perro").suggestions
    assert found.translation == "the dog is in the house"
