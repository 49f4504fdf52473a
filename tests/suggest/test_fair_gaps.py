import csv

import pytest

from cloze_ai.corpus.sentence import Sentence, cleaned
from cloze_ai.suggest.rules.fair_gaps import in_name, is_given_away
from cloze_ai.suggest.words.passage import Passage


def is_in_name(language, text, word):
    passage = Passage(Sentence(text), language)
    return in_name(passage, passage.folded.index(word))


@pytest.mark.parametrize(
    ("text", "word", "name"),
    [
        ("Hon arbetar för Röda Korset i Afrika.", "röda", True),
        ("Röda Korset samlar in kläder.", "röda", True),
        ("Presidenten bor i Vita huset.", "huset", True),
        ("Vi träffade Anna Berg på tåget.", "berg", True),
        ("Röda rosor växer vid huset.", "röda", False),
        ("Han köpte Annas bil i Lund.", "bil", False),
    ],
)
def test_names_are_seen_without_tags(sv, text, word, name):
    assert is_in_name(sv, text, word) == name


def test_engs_best_gaps(sv, shared):
    rows = csv.DictReader((shared / "sv/test/eng2018-top20.csv").read_text("utf-8").splitlines())
    named = {
        row["actual_word"]: is_in_name(sv, cleaned(row["sentence"], True), row["actual_word"])
        for row in rows
    }
    assert not any(named[word] for word in ("eld", "fängelse", "procent", "meter"))
    names = "initiativ eurovision champions tv bin förenta green sos real röda alarm"
    assert [word for word in names.split() if not named[word]] == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("En bil körde in i bilen framför.", True),
        ("En bil fastnade i en bilkö.", True),
        ("En bil körde om en lastbil.", True),
        ("En bil syns på en bild i min mobil.", False),
    ],
)
def test_the_answer_may_not_stand_elsewhere(sv, text, shown):
    assert is_given_away(Passage(Sentence(text), sv), (1,), "bil", {"bil", "bilen"}) == shown


def test_a_compound_with_a_linking_letter_gives_it_away(sv):
    passage = Passage(Sentence("Ett barn kom till barnavården."), sv)
    assert is_given_away(passage, (1,), "barn", {"barn"})
