"""A corpus's own tags and dependencies win over the language's guesses."""

import sqlite3
from contextlib import closing

import pytest

from cloze_ai.suggest import Options, Suggester


@pytest.fixture
def tagged(library, tmp_path):
    """Makes a suggester over one sentence of `form lemma TAG features head` rows."""

    def make(*rows):
        lines = [
            f"{i}\t{form}\t{lemma}\t{tag}\t_\t{features}\t{head}\tdep\t_\t_\n"
            for i, (form, lemma, tag, features, head) in enumerate(map(str.split, rows), 1)
        ]
        (tmp_path / "a.conllu").write_text("".join(lines), "utf-8")
        for item in library.items("corpus"):
            library.remove(item)
        library.import_corpus([tmp_path / "a.conllu"], "sv", name="a")
        return lambda query: (
            Suggester(library, "sv").suggest(query, Options(corpus="a")).suggestions
        )

    return make


def test_its_tags_settle_a_homograph(tagged):
    rest = "mat mat NOUN _ 2", "i i ADP _ 5", "dag dag NOUN _ 2", ". . PUNCT _ 2"
    search = tagged("Vi vi PRON _ 2", "får få VERB _ 0", *rest)
    assert search("att få") and not search("ett får")
    search = tagged("Vi vi PRON _ 2", "får får NOUN Gender=Neut 0", *rest)
    assert search("ett får") and not search("att få")


def test_a_dependency_makes_a_far_word_a_neighbour(tagged):
    def pmi(head):
        middle = "i i ADP _ 3", "går går ADV _ 1", "till till ADP _ 6", "ett en DET _ 6"
        rows = "Dömd döma VERB _ 0", *middle, f"fängelse fängelse NOUN _ {head}"
        return tagged(*rows)("fängelse")[0].pmi

    assert pmi(1) > pmi(3) + 5


def test_a_negation_may_stand_inside_a_phrase(tagged, library):
    verb = "Hon hon PRON _ 2", "tycker tycka VERB _ 0"
    rest = "om om ADP _ 2", "fisk fisk NOUN _ 2", ". . PUNCT _ 2"
    assert not tagged(*verb, "att att PART _ 2", *rest)("tycka om")
    search = tagged(*verb, "inte inte PART Polarity=Neg 2", *rest)
    assert search("tycka om")
    with closing(sqlite3.connect(library.find("a").path)) as db, db:  # as the first release had it
        db.execute("update codes set code = replace(code, 'adverb', 'subjunction')")
    assert search("tycka om")
