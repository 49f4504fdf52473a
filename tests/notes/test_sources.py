import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.notes.sources import Columns, WordTable, deck_search, find_notes

COMMON = frozenset({"bil", "hus", "gå", "en", "ett"})
ROWS = [
    ["1", "en", "a car", "en&nbsp;<b>bil</b>[sound:a.mp3]", "Vi köpte en ny bil."],
    ["2", "ett", "a house", "hus<br>huset", "De bor i ett stort hus."],
    ["3", "", "to walk", "att gå, gick, gått", ""],
    ["4", "en", "a hedgehog", "igelkott", ""],
]


@pytest.mark.parametrize("names", [("",) * 5, ("No.", "Gender", "Front", "Back", "Example")])
def test_the_word_field_is_told_by_its_words_and_not_its_name(names):
    assert WordTable("", names, ROWS).guess("sv", COMMON) == Columns(3, 2, sentence=4, gender=1)


def test_a_lone_field_has_no_translation():
    assert WordTable("", ("",), [["bil"]]).guess("sv", COMMON) == Columns(0, None)


def test_a_decks_name_is_not_a_search(col, word_notes):
    wanted = word_notes(("car", "bil"), deck="Sv* (A_1)::Week 1")
    word_notes(("house", "hus"), deck="Svenska (A-1)")
    assert list(find_notes(col, deck_search(col, "Sv* (A_1)"))) == wanted


def test_a_broken_search_is_explained_in_plain_text(col):
    with pytest.raises(ClozeError, match=r"^Invalid search[^<]*$"):
        find_notes(col, "(tag:leech")
