import pytest

from cloze_ai.cards.listing import Listing, query_of, rows_of, with_rows_kept
from cloze_ai.language.fields import is_sentence
from cloze_ai.suggest import Suggestion


@pytest.mark.parametrize(
    "text",
    ["Hon läser boken.", "”Var är du?”", "Vi åker hem i morgon", "det var en gång en gammal kung"],
)
def test_a_sentence_is_searched_for_its_gaps(text):
    assert is_sentence(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hej!",
        "t.o.m.",
        "ta sig vatten över huvudet",
        "En bil, bilen, bilar, bilarna",
        "New York",
    ],
)
def test_a_word_or_phrase_is_not(text):
    assert not is_sentence(text)


@pytest.mark.parametrize(
    ("field", "query"),
    [
        ("en&nbsp;<b>bil</b><br>bilen[sound:a.mp3]", "en bil"),
        ("Hon köpte en ny {{c1::bil}} i går.", "bil"),
        ("<div>Ja, hon köpte en bil.</div><div>Yes.</div>", "Ja, hon köpte en bil."),
        ("<img src='a.png'>", ""),
    ],
)
def test_a_field_gives_its_word_or_its_sentence(field, query):
    assert query_of(field) == query


def listed(letters):
    return rows_of(Suggestion(f"{x} bil", ((2, 5),), "bil", 1, 0, 0, 0.5) for x in letters)


@pytest.mark.parametrize(
    ("better", "kept", "shown"),
    [("xdyz", [1, 3], "xbyd"), ("cxyz", [0], "acxy"), ("xy", [3], "xabd"), ("", [1], "ab")],
)
def test_a_better_listing_moves_no_row_that_is_kept(better, kept, shown):
    old = listed("abcd")
    rows = with_rows_kept(Listing(listed(better)), old, [old[i] for i in kept]).rows
    assert "".join(row.sentence[0] for row in rows) == shown
    assert all(rows[i] is old[i] for i in kept) and len({id(row.personal) for row in rows}) == 1
