import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.language.rules import rules_of
from cloze_ai.language.sentences import split_sentences
from cloze_ai.language.tokens import normalize


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("sv", ["Det regnar.", "Är du våt?", "Ja!"]),
        ("sv", ["Vi har öppet t.o.m. Lucia.", "Sedan stänger vi."]),
        ("en", ["Mr. Berg met J. K. Lind on Jan. 5 in town.", "It rained."]),
        ("sv", ["”Kom hit!” sa hon.", "– Nej, svarade han."]),
        ("en", ['He said "no."', "Then he left."]),
        ("sv", ["Bussen går kl. 8 varje dag.", "20 barn åker med."]),
        ("de", ["Wir kommen am 3. Oktober an.", "Das passt."]),
        ("sv", ["Han bor i USA.", "Hon bor här."]),
        ("ru", ["Это написал А. С. Пушкин.", "Мы его читали."]),
        ("en", ["She won the bet.", "He paid."]),
        ("sv", ["Se bet. Nu 12 om saken.", "Den är ny."]),
    ],
)
def test_boundaries(language, sentences):
    assert split_sentences(" ".join(sentences), rules_of(language)) == sentences


@given(st.text("Aa1.!?”– "))
def test_nothing_is_lost(raw):
    text = normalize(raw)
    assert " ".join(split_sentences(text, rules_of("sv"))) == text


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("el", ["Πού είναι ο Tom;", "Είναι στο σπίτι.", "«Ήρθες το 2020;»", "Ναι."]),
        ("ka", ["ძაღლი ბაღში დარბის.", "სად არის კატა?"]),
        ("hy", ["Շունը վազում է:", "Կատուն քնած է։"]),
        ("en", ["The angle is α; Tom measured it."]),
    ],
)
def test_each_script_has_its_own_stops_and_capitals(language, sentences):
    assert split_sentences(" ".join(sentences), rules_of(language)) == sentences
