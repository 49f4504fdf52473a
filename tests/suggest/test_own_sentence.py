"""Each word of the learner's own sentence is read where it stands."""

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.suggest import Reading, Suggester


def words(library, text, language="sv"):
    found = Suggester(library, language).suggest(text).suggestions
    return {" ".join(s.sentence[a:b] for a, b in s.gaps): s.reading.label for s in found}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("sv", "Bonden har ett får.", {"Bonden": "en bonde (noun)", "får": "ett får (noun)"}),
        (
            "sv",
            "Bonden har tjugo får och en gammal såg.",
            {"får": "ett får (noun)", "såg": "en såg (noun)"},
        ),
        (
            "sv",
            "Hon får ett brev och såg en val.",
            {"får": "att få (verb)", "såg": "att se (verb)", "val": "en val (noun)"},
        ),
        (
            "sv",
            "Jag tycker om att hälsa på min mormor.",
            {"tycker om": "tycka om", "hälsa på": "hälsa på"},
        ),
        ("sv", "Vi måste gifta barnen.", {"måste": "måste (verb)", "gifta": "att gifta (verb)"}),
        ("sv", "Barnet kom springande.", {"springande": "att springa (verb)"}),
        ("sv", "min katt sover på soffan", {"sover": "att sova (verb)"}),
        ("en", "She left her saw in the garden.", {"left": "to leave (verb)", "saw": "saw (noun)"}),
        ("en", "He gave it up last year.", {"gave up": "give up"}),
    ],
)
def test_a_gap_gets_the_word_that_stands_there(library, language, text, expected):
    assert words(library, text, language).items() >= expected.items()


def test_every_fair_word_is_offered_whatever_the_count(library):
    text = "Den gamla kocken Anna skar snabbt brödet, osten och gurkan med en vass kniv."
    expected = "gamla kocken skar snabbt brödet osten gurkan vass kniv"
    assert set(words(library, text)) == set(expected.split())


def test_a_word_that_stands_twice_is_no_gap(library):
    assert set(words(library, "En hund jagade hunden.")) == {"jagade"}


def test_a_sentence_without_a_gap_says_so(library):
    result = Suggester(library, "sv").suggest("Det är Anna.")
    assert not result.suggestions and "No word here" in result.advice


def test_too_long_a_sentence_is_refused(library):
    suggester, text = Suggester(library, "sv"), "Hon läser " + "boken och " * 70 + "ler."
    assert "longer than 600" in suggester.suggest(text).advice
    with pytest.raises(ClozeError, match="longer than 600"):
        suggester.regap(suggester.suggest("bok").suggestions[0], text)


def test_with_a_reading_a_long_phrase_is_searched_for(over):
    suggester = over("Alla sa att det är ingen fara på taket i dag.")
    (found,) = suggester.suggest("Det är ingen fara!", reading=Reading("")).suggestions
    assert found.sentence.startswith("Alla sa")


def test_without_its_stop_it_is_a_phrase_where_the_corpus_has_one(over):
    suggester = over("Han har tagit sig vatten över huvudet igen.")
    assert suggester.suggest("Ta sig vatten över huvudet").lemma == "ta sig vatten över huvudet"
    assert suggester.suggest("Vi åker hem i morgon").lemma == ""


def test_an_edited_sentence_keeps_its_reading(library):
    suggester = Suggester(library, "sv")
    found = suggester.suggest("ett kort").suggestions[0]
    assert suggester.regap(found, "Jag tappade korten.").key == found.key
    assert suggester.regap(found, "Vägen är kortare här.") is None
