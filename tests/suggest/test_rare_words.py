"""No card has an invented word, and no rare word is taken for another."""

import pytest

RARE = (
    "The lake was so placid that the hills were mirrored in it.",
    "A fetid smell rose from the drain behind the kitchen.",
    "The old dog gave us a doleful look when we left without him.",
    "Her candour surprised everyone at the meeting.",
    "The waiter mollified the angry guest with a free dessert.",
    "The doctor's calm voice soon dispelled our fears.",
    "My brother caught measles and stayed in bed for two weeks.",
    "We installed the new boiler last winter.",
)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        *((word, word) for word in ("placid", "fetid", "doleful", "candour", "measles")),
        *((word, word) for word in ("mollify", "dispel", "install")),
        ("mollified", "mollify"),
        ("dispelled", "dispel"),
    ],
)
def test_a_rare_word_gets_its_sentence_and_a_real_dictionary_form(over, query, word):
    (found,) = over(*RARE, language="en").suggest(query).suggestions
    assert found.word == word


def test_in_ones_own_sentence_too(over):
    suggester = over(*RARE, language="en")
    words = {found.word for text in RARE for found in suggester.suggest(text).suggestions}
    assert {"mollify", "dispel", "measles", "placid"} <= words


@pytest.mark.parametrize(
    ("language", "word"),
    [("en", "Penrose"), ("sv", "Vargas"), ("sv", "intresant"), ("sv", "barnparaplyer")],
)
def test_a_guessed_lemma_that_nothing_confirms_is_not_used(over, language, word):
    assert over("Ingen text här.", language=language).readings(word)[0].lemma == word.lower()


@pytest.mark.parametrize(
    ("text", "dictionary"),
    [("Hon köpte ett barnparaply.", None), ("Ingen text här.", "barnparaply\tumbrella\n")],
)
def test_a_corpus_or_a_dictionary_confirms_it(over, text, dictionary):
    assert over(text, dictionary=dictionary).readings("barnparaplyer")[0].lemma == "barnparaply"


@pytest.mark.parametrize(
    ("query", "absent"),
    [
        ("gift", "att gift"),
        ("anställa", "en anställa"),
        ("äpple", "en äpple"),
        ("måste", "att måste"),
    ],
)
def test_a_word_that_only_a_tagger_has_seen_is_not_offered(over, query, absent):
    labels = [reading.label for reading in over("Ingen text här.").suggest(query).readings]
    assert labels and not any(label.startswith(f"{absent} ") for label in labels)


def test_a_form_that_the_lexicon_files_under_a_rare_word_is_its_common_words(over):
    suggester = over("The king imposed heavy taxes on the people.", language="en")
    assert [suggester.suggest(word).suggestions[0].word for word in ("tax", "taxes")] == ["tax"] * 2
