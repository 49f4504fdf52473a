import pytest

pytest.importorskip("anki")
from cloze_ai.language.fields import is_sentence
from cloze_ai.ui.suggest.listing import query_of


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
