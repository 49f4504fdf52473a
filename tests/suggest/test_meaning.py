"""Asking by meaning, and what a card says when it is unsure."""

import pytest

from cloze_ai.suggest import Options, Suggester

FOOD, LAW = "Kocken lagade en god rätt av fisk.", "Alla har rätt till en bra bostad."
GLOSSES = "rätt\tright\nrätt\tdish\nmaträtt\tdish\nmat\tfood\nrättighet\tright\nkock\tcook\n"


@pytest.mark.parametrize(
    ("query", "definition"),
    [
        ("en rätt - dish", "dish"),
        ("en rätt = a dish", "dish"),
        ("rätt: food on a plate", "food on a plate"),
    ],
)
def test_a_meaning_brings_its_sentence_first(over, query, definition):
    first, second = over(LAW, FOOD, dictionary=GLOSSES).suggest(query).suggestions
    assert (first.sentence, first.definition, first.warnings) == (FOOD, definition, ())
    assert second.warnings[0].startswith("May not mean")


def test_a_rare_meaning_is_found_among_hundreds_of_tidier_sentences(over):
    common = (f"Alla har rätt till {number} dagars semester." for number in range(700))
    rare = "När kocken (Bo, 43) lagade mat till oss åt vi en god rätt av fisk och potatis."
    result = over(*common, rare, dictionary=GLOSSES).suggest("en rätt - dish")
    assert result.suggestions[0].sentence == rare


def test_each_listed_sense_can_be_asked_for(library):
    suggester = Suggester(library, "sv")
    senses = suggester.suggest("en rätt").senses
    assert len(senses) == 3 and not suggester.suggest("paraply").senses
    for sense in senses:
        found = suggester.suggest("en rätt", meaning=sense).suggestions[0]
        assert (found.definition, found.warnings) == (sense, ())


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("hund - giraffe", "Hunden skällde på brevbäraren."),
        ("en rätt - dish", LAW),
    ],
)
def test_a_meaning_that_is_not_found_is_marked(over, query, sentence):
    result = over(sentence, dictionary=f"{GLOSSES}hund\tdog\n").suggest(query)
    assert "May not mean" in result.suggestions[0].warnings[0]
    assert result.advice.startswith("No sentence surely has")


def test_inflections_after_a_dash_are_no_meaning(library):
    assert not Suggester(library, "sv").suggest("bil - bilen - bilar").suggestions[0].warnings


def test_a_sentence_with_a_dash_stays_a_sentence(library):
    assert not Suggester(library, "sv").suggest("Vi köpte en bil - den var röd.").lemma


@pytest.mark.parametrize(
    ("sentence", "dictionary", "warning"),
    [
        ("Bonden skar brödet med en kniv.", "sax\tscissors", "No definition"),
        ("Bonden skar brödet med en kniv", "kniv\tknife", "Not a whole sentence"),
        ("Vi såg en kniv.", "sax\tscissors", "Hard to guess"),
        (
            "Bonden skar brödet med en kniv.",
            "".join(f"kniv\tx{letter}\n" for letter in "abcdefghijklmnop"),
            "The definition may be of another sense",
        ),
    ],
)
def test_a_doubt_is_named(over, sentence, dictionary, warning):
    assert warning in over(sentence, dictionary=dictionary).suggest("kniv").suggestions[0].warnings


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mjolk", "mjölk"),
        ("lasa", "läsa"),
        ("sjukskoterska", "sjuksköterska"),
        ("intresant", "intressant"),
        ("halsa pa", "hälsa på"),
        ("umbrella", "paraply"),
        ("to eat", "äta"),
        ("neighbour", "granne"),
    ],
)
def test_a_word_that_is_not_found_offers_those_that_it_may_be(library, typed, meant):
    result = Suggester(library, "sv").suggest(typed)
    assert not result.suggestions and result.alternatives[0] == meant
    assert f"“{typed}”" in result.advice and f"Did you mean “{meant}”" in result.advice


@pytest.mark.parametrize(
    ("typed", "meant"), [("kott", "kött"), ("dog", "hund"), ("resturang", "restaurang")]
)
def test_no_word_is_swapped_in_silence(over, typed, meant):
    sentences = "Ekorren gnagde på en kotte.", "Kungen dog i går.", "Vi åt på en restaurang."
    result = over(*sentences, dictionary="hund\tdog\n").suggest(typed)
    assert result.suggestions[0].warnings[0] == f"Did you mean “{meant}”?"


@pytest.mark.parametrize("word", ["val", "har", "barn", "bilarna", "får", "fart"])
def test_a_word_that_is_what_it_seems_offers_no_other(library, word):
    assert Suggester(library, "sv").suggest(word, Options(1)).alternatives == ()


def test_a_form_that_two_words_share_is_marked(over):
    (found,) = (
        over("Hur gammal var du när du slutade tro på tomten?").suggest("en tomt").suggestions
    )
    assert "May be another word of this spelling" in found.warnings


def test_a_surname_is_no_form_of_a_verb(over):
    assert not over("Ove Bring tror att antalet är högre.").suggest("bringa").suggestions


def test_a_definition_with_the_word_at_its_heart_is_marked(over):
    words = "word\tdefinition\nhistorian\ta person who studies history for a living\n"
    suggester = over("She is a famous historian.", language="en", dictionary=words)
    assert "The definition says little" in suggester.suggest("historian").suggestions[0].warnings
