import sqlite3
from contextlib import closing

import pytest

from cloze_ai.dictionary.build import build_dictionary
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.errors import ClozeError

SHEEP = Entry(
    "får",
    (Sense("ett djur med ull", "sheep", ("Fåren betar.",), ("tacka",)),),
    "noun",
    "neuter",
    ("fåret", "fåren"),
    "foːr",
)
GET = Entry("få", (Sense(gloss="get"),), "verb", inflections=("får", "fick"))
FEW = Entry("få", (Sense(gloss="few"),), "adjective")


@pytest.fixture
def build(tmp_path):
    def build(*entries):
        build_dictionary(tmp_path / "words.sqlite", entries)
        return DictionaryFile(tmp_path / "words.sqlite")

    return build


def test_entries_come_back_whole_and_in_file_order(build):
    dictionary = build(SHEEP, GET, FEW)
    assert dictionary.count() == 3
    assert dictionary.entries({"FÅ", "fa\u030ar"}) == [SHEEP, GET, FEW]


def test_headwords_of_a_form(build):
    dictionary = build(SHEEP, GET)
    assert [dictionary.headwords(form) for form in ("Får", "fåren", "få")] == [["få"], ["får"], []]


def test_loose_forms_join_the_entries_of_their_class(build):
    fewer = Entry("få", (), "adjective", inflections=("färre",))
    dictionary = build(fewer, GET, FEW, Entry("gå", (), inflections=("gick",)))
    assert [entry.inflections for entry in dictionary.entries(["få"])] == [
        ("får", "fick"),
        ("färre",),
    ]
    assert dictionary.count() == 2
    assert (dictionary.headwords("färre"), dictionary.headwords("gick")) == (["få"], [])


def test_a_query_is_text_and_may_be_long(build):
    words = ["f%", "' or 1 --", '"', *map(str, range(40_000)), "får"]
    assert build(SHEEP, GET).entries(words) == [SHEEP]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("update entries set senses = '[['", "damaged"),
        ("drop table entries", "damaged"),
        ("pragma user_version = 99", "newer"),
    ],
)
def test_a_changed_file_is_refused(build, change, cause):
    dictionary = build(SHEEP)
    with closing(sqlite3.connect(dictionary.path)) as db:
        db.executescript(change)
    with pytest.raises(ClozeError, match=cause):
        dictionary.entries(["får"])
