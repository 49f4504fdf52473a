import pytest
from anki.collection import Collection
from anki.lang import set_lang

from cloze_ai.cards.card import Draft
from cloze_ai.library import Library
from cloze_ai.suggest import Suggester, Suggestion


@pytest.fixture
def col(tmp_path):
    set_lang("en")
    collection = Collection(str(tmp_path / "héroïne.anki2"))
    yield collection
    collection.close()


@pytest.fixture(scope="session")
def draft():
    """Makes a draft of a sentence whose gaps stand between bars."""

    def make(marked="Tjuven hamnade i |fängelse|.", word="fängelse", extras=None, **found):
        parts = marked.split("|")
        ends = [len("".join(parts[: i + 1])) for i in range(len(parts) - 1)]
        gaps = tuple(zip(ends[::2], ends[1::2], strict=True))
        return Draft(Suggestion("".join(parts), gaps, word, 1, 1, 1, 0.5, **found), **extras or {})

    return make


SENTENCES = """
Tjuven dömdes till två års fängelse.
Han satt i fängelse i tio år efter rånet.
Fångarna rymde från fängelset under natten.
Det finns flera gamla fängelser i landet.
Mannen riskerar livstids fängelse för mordet.
Vi köpte en ny bil i somras.
Hon parkerade bilen utanför huset.
Två bilar krockade på vägen i morse.
Det regnar, så ta med ett paraply.
Jag glömde mitt paraply på bussen igår.
Bonden klipper ullen av sina får varje vår.
Hon tycker inte om fisk och potatis.
Hunden jagade katten runt hela trädgården.
"""


@pytest.fixture(scope="session")
def suggester(tmp_path_factory):
    """The bundled Swedish pack over `SENTENCES`, with no dictionary."""
    library = Library(tmp_path_factory.mktemp("library"))
    library.import_text(SENTENCES.replace("\n", "\n\n"), "sv", name="news")
    for starter in library.items("starter", "sv"):
        library.switch(starter, False)
    return Suggester(library, "sv")


@pytest.fixture
def word_notes(col):
    """Adds a note for each (Engelska, Svenska, Exempel) to a deck, and returns their ids."""
    note_type = col.models.new("Glosor")
    for name in ("Engelska", "Svenska", "Exempel"):
        col.models.add_field(note_type, col.models.new_field(name))
    col.models.add_template(note_type, col.models.new_template("A") | {"qfmt": "{{Engelska}}"})
    col.models.add(note_type)

    def add(*rows, deck="Glosor"):
        notes = [col.new_note(note_type) for _ in rows]
        for note, row in zip(notes, rows, strict=True):
            note.fields[: len(row)] = row
            col.add_note(note, col.decks.id(deck))
        return [note.id for note in notes]

    return add
