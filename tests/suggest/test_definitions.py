import pytest

from cloze_ai.suggest.senses.copies import masked

BANK = """bank\tthe sloping land beside a river or a lake
bank\ta business that keeps money and gives loans
"""


@pytest.mark.parametrize(
    ("sentence", "sense"),
    [
        ("She went to the bank to get money for a loan.", "a business"),
        ("We sat on the bank of the river and fished.", "the sloping land"),
    ],
)
def test_the_sense_that_fits_comes_first(over, sentence, sense):
    (found,) = over(sentence, language="en", dictionary=BANK).suggest("bank").suggestions
    assert found.definition.startswith(sense)


def test_the_learners_translation_chooses_the_sense(over):
    suggester = over("They walked to the bank together.", language="en", dictionary=BANK)
    for meaning in ("river", "money"):
        assert meaning in suggester.suggest("bank", meaning=meaning).suggestions[0].definition


def test_the_word_is_masked_in_every_form_and_compound():
    text = masked("Fängelset har fängelsevakter", frozenset(["fängelse", "fängelset"]), "fängelse")
    assert text == "~ har ~vakter"


def test_an_unlisted_compound_gets_its_last_parts_definition(over):
    suggester = over("Hon tappade sitt barnparaply i regnet.", dictionary="paraply\tumbrella\n")
    assert suggester.suggest("barnparaply").suggestions[0].definition == "last part: umbrella"


@pytest.mark.parametrize(("gloss", "hint"), [("begin", "i…"), ("stop", "")])
def test_a_synonym_that_fits_brings_a_first_letter(over, gloss, hint):
    rivals = "".join(f"{word}\t{gloss}\n" for word in ("börja", "starta", "påbörja"))
    suggester = over("Matchen inleds klockan sju i kväll.", dictionary=f"inleda\tbegin\n{rivals}")
    assert suggester.suggest("inleda").suggestions[0].hint == hint


@pytest.mark.parametrize(
    ("gloss", "shown"),
    [
        ("initiative", "almost the same word in your language"),
        ("initiative (US), first step", "first step"),
    ],
)
def test_a_gloss_that_is_the_word_itself_is_left_out(over, gloss, shown):
    suggester = over("Hon tog ett bra initiativ i går.", dictionary=f"initiativ\t{gloss}\n")
    assert suggester.suggest("initiativ").suggestions[0].definition == shown


def test_the_next_dictionary_speaks_where_the_first_has_only_the_word(over, library):
    suggester = over("Hon tog ett bra initiativ i går.", dictionary="initiativ\tinitiative\n")
    library.switch(library.find("starter", "sv"), True)
    assert len(suggester.suggest("initiativ").suggestions[0].definition.split()) > 2


@pytest.mark.parametrize(
    ("query", "sentence", "gloss", "shown"),
    [
        ("ge upp", "Du får inte ge upp nu.", "give up", "give up"),
        ("pass", "Visa ditt pass vid gränsen.", "passport, travel document", "travel document"),
        ("telefon", "Hon svarade i sin telefon.", "telephone, handset", "telephone, handset"),
        (
            "program",
            "Vi såg ett bra program.",
            "program, programme, software, show",
            "software, show",
        ),
        ("hus", "Vi bor i ett gult hus.", "house", "house"),
        ("granne", "Vår granne klipper gräset.", "neighbor [US], neighbour [UK]", "neighbor"),
    ],
)
def test_a_gloss_is_whole_or_left_out(over, query, sentence, gloss, shown):
    suggester = over(sentence, dictionary=f"{query}\t{gloss}\n")
    assert suggester.suggest(query).suggestions[0].definition == shown


@pytest.mark.parametrize(
    ("copy", "word"),
    [
        ("unemployed", "unemployment"),
        ("migration", "immigration"),
        ("agreed", "agreement"),
        ("test", "testing"),
    ],
)
def test_a_near_copy_in_the_same_language_is_masked(copy, word):
    assert masked(f"an aged {copy} team", frozenset(), word) == "an aged ~ team"


def test_forms_that_are_spelt_alike_get_no_name(over):
    (found,) = over("Oppositionen krävde fria val i landet.").suggest("ett val").suggestions
    assert found.form in ("noun", "noun, plural")


def test_another_sense_does_not_stand_in_for_one_that_is_only_the_word(over):
    words = "word\ttranslation\texample\nmask\tmask\tDra ner masken över näsan.\nmask\tworm\t\n"
    (found,) = over("Dra ner masken över näsan.", dictionary=words).suggest("mask").suggestions
    assert (found.definition, found.other_senses) == ("the same word in your language", ("worm",))


@pytest.mark.parametrize(("word", "gloss"), [("mätt", "satisfied"), ("kudde", "pillow")])
def test_an_import_keeps_the_better_definition(over, library, word, gloss):
    suggester = over("Det här är en annan mening.", dictionary=f"{word}\t{gloss}\n")
    library.switch(library.find("starter", "sv"), True)
    after = suggester.suggest(word).suggestions[0].definition
    library.switch(library.find("words"), False)
    assert after == suggester.suggest(word).suggestions[0].definition and " – " in after


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("sjukskriven", "Hon är sjukskriven i en vecka."),
        ("värdighet", "Vi har vår värdighet kvar."),
    ],
)
def test_a_last_part_that_misleads_is_not_used(over, word, sentence):
    suggester = over(sentence, dictionary="skriva\twrite\nhet\thot\n")
    assert suggester.suggest(word).suggestions[0].definition is None


def test_a_definition_that_the_mask_empties_gives_way_to_synonyms(over):
    words = "word\tdefinition\tsynonyms\nenemy\ta personal enemy\tfoe\n"
    suggester = over("He is my worst enemy.", language="en", dictionary=words)
    assert suggester.suggest("enemy").suggestions[0].definition == "≈ foe"


def test_a_sense_that_is_labelled_unusual_gives_way(over):
    words = "word\tdefinition\ntool\t(slang) a fool\ntool\tan implement\n"
    suggester = over("He bought a new tool today.", language="en", dictionary=words)
    assert suggester.suggest("tool").suggestions[0].definition.startswith("an implement")


@pytest.mark.parametrize(
    ("sentence", "form"),
    [
        ("Han betedde sig underligt.", "adjective or adverb"),
        ("Det var ett underligt hus.", "adjective,"),
    ],
)
def test_the_wanted_form_allows_for_an_adverb(over, sentence, form):
    assert over(sentence).suggest("underlig").suggestions[0].form.startswith(form)


def test_a_modal_has_no_infinitive_on_the_back(over):
    found = over("She will start school soon.", language="en").suggest("to will").suggestions[0]
    assert not found.grammar.startswith("to ")


def test_a_sense_that_is_only_the_word_is_shown_beside_the_other(over):
    words = "service\toverhaul\nservice\tservice\n"
    (found,) = over("De har god service här.", dictionary=words).suggest("service").suggestions
    assert set(found.definition.split("; ")) == {"overhaul", "the same word in your language"}
