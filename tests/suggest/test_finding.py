"""The word that the learner means is found, and no other."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester


@pytest.mark.parametrize(
    ("field", "lemma"),
    [
        ("bil<br>bilen", "bil"),
        ("<div>bil</div><div>bilen</div>", "bil"),
        ("en&nbsp;bil", "bil"),
        ("bil[sound:a.mp3]", "bil"),
        ("bil[bi:l]", "bil"),
        ("<b>b</b>il", "bil"),
        ("Bilarna", "bil"),
        ("att gå", "gå"),
        ("att", "att"),
        ("ett får", "får"),
        ("banan", "banan"),
        (unicodedata.normalize("NFD", "gå"), "gå"),
        ("pa\u200bra\xadply", "paraply"),
    ],
)
def test_a_field_is_read_as_its_word(library, field, lemma):
    result = Suggester(library, "sv").suggest(field)
    assert result.lemma == lemma and result.suggestions


@pytest.mark.parametrize(
    ("language", "form", "lemma"),
    [("en", "children", "child"), ("sv", "tillgångar", "tillgång"), ("sv", "var", "var")],
)
def test_a_spelling_is_its_own_lemma_only_where_text_shows_that(library, language, form, lemma):
    assert Suggester(library, language).readings(form)[0].lemma == lemma


def test_every_form_is_found_but_never_inside_another_word(over, gapped):
    suggester = over(
        "Vi har köpt en bil.",
        "Bilen står i garaget.",
        "Min mobil är mycket stabil.",
        "Firman säljer bil- och båtdelar.",
        "Vi läste om saken på Köpa.bil i går.",
        "Öl smakar bäst kallt.",
    )
    assert set(gapped(suggester, "bil")) == {"Vi har köpt en [bil].", "[Bilen] står i garaget."}
    assert gapped(suggester, "öl") == ["[Öl] smakar bäst kallt."]


@pytest.mark.parametrize("word", ["46:e", "EU:s", "30-åring", "t.o.m."])
def test_a_word_with_signs_in_it_is_one_gap(over, gapped, word):
    sentence = "En 30-åring kom på 46:e plats, t.o.m. före EU:s egen löpare."
    assert gapped(over(sentence), word) == [sentence.replace(word, f"[{word}]")]


@given(st.text("\"'*+-()^:.\\%_ acANDOR", min_size=1, max_size=8))
def test_a_query_is_never_syntax(tmp_path_factory, query):
    library = Library(tmp_path_factory.getbasetemp() / "syntax")
    if not library.items("corpus"):
        library.import_text("I don't write c++ and a* at home.", "en", name="text")
    result = Suggester(library, "en").suggest(query)
    assert result.suggestions or result.advice


@pytest.mark.parametrize(
    ("language", "query", "wanted", "other"),
    [
        ("sv", "ett får", "Bonden klippte ett [får] i morse.", "Hon får ett brev varje dag."),
        ("sv", "banan", "Apan åt en gul [banan] till lunch.", "Löparna sprang runt på banan."),
        ("sv", "en såg", "Han kapade brädan med en [såg].", "Jag såg en film i går."),
        ("sv", "ett lag", "Vi är ett bra [lag] i år.", "Riksdagen antog en ny lag i går."),
        ("sv", "en lag", "Riksdagen antog en ny [lag] i går.", "Vi är ett bra lag i år."),
        ("sv", "skola", "Barnen går i [skolan] varje dag.", "Vi ska åka hem, som vi skulle."),
        ("en", "to book", "We should [book] a table today.", "She read a good book today."),
    ],
)
def test_a_homograph_follows_the_query(over, gapped, language, query, wanted, other):
    plain = wanted.replace("[", "").replace("]", "")
    assert gapped(over(plain, other, language=language), query) == [wanted]


def test_an_ambiguous_query_offers_its_readings(over):
    suggester = over("Bonden klippte ett får i morse.", "Hon får ett brev varje dag.")
    sheep, verb = suggester.suggest("får").readings[:2]
    assert (sheep.label, verb.label) == ("ett får (noun)", "att få (verb)")
    assert [reading.lemma for reading in suggester.suggest("regn").readings] == ["regn"]
    (found,) = suggester.suggest("får", reading=verb).suggestions
    assert found.sentence == "Hon får ett brev varje dag."


@pytest.mark.parametrize(
    ("language", "query", "wanted", "other"),
    [
        ("sv", "tycka om", "Hon [tycker] inte [om] fisk.", "Jag tycker synd om dig i dag."),
        ("sv", "tycka om", "Alla [tyckte om] maten.", "Jag tycker att boken om fiske är bra."),
        (
            "sv",
            "skynda sig",
            "Jag måste [skynda mig] till tåget.",
            "Han skyndar hem till sig själv.",
        ),
        ("en", "give up", "She [gave] it [up] last year.", "Give the ball to him up there."),
    ],
)
def test_a_phrase_is_found_when_split(over, gapped, language, query, wanted, other):
    plain = wanted.replace("[", "").replace("]", "")
    assert gapped(over(plain, other, language=language), query)[0] == wanted


def test_an_empty_result_says_why(over):
    suggester = over("Röda Korset samlar in pengar.")
    assert "Check the spelling" in suggester.suggest("paraply").advice
    assert "1 in a name" in suggester.suggest("kors").advice
    assert "Type a word" in suggester.suggest("<br>").advice


def test_an_abbreviation_is_no_form(over, gapped):
    suggester = over("Tornet är hundra m högt.", "Sjön är tjugo meter djup.")
    assert gapped(suggester, "meter") == ["Sjön är tjugo [meter] djup."]


@pytest.mark.parametrize("count", [5, 10])
def test_the_starter_leaves_most_of_the_top_five_to_a_corpus(over, library, count):
    ends = "är ett konstigt ord.", "stod på tavlan.", "hörde vi talas om.", "sa ingen något om."
    suggester = over(*(f"Meter {end}" for end in ends))
    library.switch(library.find("starter", "sv"), True)
    top = suggester.suggest("meter", Options(count)).suggestions[:5]
    assert [found.source for found in top].count("text") == 3


@pytest.mark.parametrize(
    ("language", "sentence", "queries"),
    [
        ("sv", "Jag älskar verkligen min [hund]🥰", ["hund"]),
        ("tr", "[İyi] bir kitap okudum dün.", ["iyi", "İyi", "İYİ"]),
        ("ru", "На горе стоит старый [за\u0301мок].", ["замок", "за\u0301мок"]),
        ("yo", "Mo [fẹ\u0301ràn] oúnjẹ yìí gan.", ["fẹ\u0301ràn", "Fe\u0323\u0301ra\u0300n"]),
    ],
)
def test_words_that_sqlite_would_cut_otherwise(library, gapped, language, sentence, queries):
    library.import_text(sentence.replace("[", "").replace("]", ""), language, name="text")
    for query in queries:
        assert gapped(Suggester(library, language), query, corpus="text") == [sentence], query
