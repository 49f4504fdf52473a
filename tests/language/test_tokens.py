import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.language.tokens import (
    capitals,
    fold,
    folded_words,
    is_word,
    model_form,
    normalize,
    sentence_key,
    token_spans,
    tokenize,
)


@pytest.mark.parametrize(
    "token", ["46:e", "EU:s", "30-åring", "m.fl.", "t.o.m.", "don't", "3,5", "12:30", "हिन्दी"]
)
def test_one_token(token):
    assert tokenize(f"se {token} här") == ["se", token, "här"]


def test_punctuation_stands_alone():
    assert tokenize("”Hej, du!”") == ["”", "Hej", ",", "du", "!", "”"]


@pytest.mark.parametrize("text", ["ba\u030at", "b\u200båt", "b\xadåt", "\ufeff båt\xa0\n"])
def test_unseen_differences_are_normalised(text):
    assert normalize(text) == "båt"


def test_spellings():
    assert fold("Don’t") == "don't"
    assert model_form("30-Åring") == "00-åring"


def test_the_opening_capital_does_not_count():
    assert capitals(["–", "Vi", "såg", "Anna"]) == [False, False, False, True]


def test_key_ignores_case_spacing_and_punctuation():
    assert sentence_key("Hej,  du!") == sentence_key("hej du") != sentence_key("hej då")


@given(st.text())
def test_tokens_cover_the_text(raw):
    text = normalize(raw)
    assert [text[start:end] for start, end in token_spans(text)] == tokenize(text)
    assert "".join(tokenize(text)) == text.replace(" ", "")


@given(st.text("aåÖ1 .,!-’–/(", max_size=20))
def test_the_quick_way_to_a_texts_words_agrees_with_its_tokens(raw):
    text = normalize(raw)
    assert folded_words(text) == [fold(token) for token in tokenize(text) if is_word(token)]
