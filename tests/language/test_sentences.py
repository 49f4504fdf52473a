import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.language.sentences import split_sentences
from cloze_ai.language.tokens import normalize


@pytest.mark.parametrize(
    "sentences",
    [
        ["Det regnar.", "Är du våt?", "Ja!"],
        ["Vi har öppet t.o.m. Lucia.", "Sedan stänger vi."],
        ["Mr. Berg met J. K. Lind on Jan. 5 in town.", "It rained."],
        ["”Kom hit!” sa hon.", "– Nej, svarade han."],
        ['He said "no."', "Then he left."],
        ["Bussen går kl. 8 varje dag.", "20 barn åker med."],
        ["Wir kommen am 3. Oktober an.", "Das passt."],
        ["Han bor i USA.", "Hon bor här."],
    ],
)
def test_boundaries(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(st.text("Aa1.!?”– "))
def test_nothing_is_lost(raw):
    text = normalize(raw)
    assert " ".join(split_sentences(text)) == text
