"""Phrases as dictionaries write them."""

import pytest

CARE = "Vi tar hand om barnen i kväll."
HURRY = "Jag skyndar mig till bussen varje morgon."
TRUST = "Jag litar på min bästa vän.", "Kan vi lita på honom nu?"


@pytest.mark.parametrize(
    ("query", "sentence", "listed", "gaps"),
    [
        ("ta hand om ngn", CARE, "ta hand om", "[tar hand om]"),
        ("ta hand om", CARE, "ta hand om ngn/ngt", "[tar hand om]"),
        ("att ta hand om (någon)", CARE, "att ta hand om någon", "[tar hand om]"),
        ("skynda sig", HURRY, "skynda sig", "[skyndar mig]"),
        ("skynda dig", HURRY, "skynda sig", "[skyndar mig]"),
        ("gifta sig", "Vill du gifta dig med mig?", "gifta sig", "[gifta dig]"),
        (
            "give sb a hand",
            "She gave me a hand with it.",
            "to give sb. a hand",
            "[gave] me [a hand]",
        ),
        (
            "make up one's mind",
            "He made up his mind at last.",
            "make up one's mind",
            "[made up] his [mind]",
        ),
    ],
)
def test_all_parts_are_blanked_and_the_definition_is_the_phrases(
    over, gapped, query, sentence, listed, gaps
):
    language = "sv" if sentence[:2] in ("Vi", "Ja") else "en"
    words = f"ta\twrong\nskynda\twrong\ngive\twrong\n{listed}\tright\n"
    suggester = over(sentence, language=language, dictionary=words)
    assert gaps in gapped(suggester, query)[0]
    assert suggester.suggest(query).suggestions[0].definition == "right"


@pytest.mark.parametrize(
    "entry",
    [
        "skynda\t(reflexive) to hurry\t",
        "skynda\t~ sig: to hurry\t",
        "skynda\tto hurry\tVi måste skynda oss.",
        "skynda\tto speed up\tskynda sig - to hurry",
    ],
)
def test_a_phrase_is_found_inside_another_entry(over, entry):
    suggester = over(HURRY, dictionary=f"word\ttranslation\texample\nskynda\tto rush\t\n{entry}\n")
    (found,) = suggester.suggest("skynda sig").suggestions
    assert (found.definition, found.other_senses) == ("to hurry", ())


def test_a_verbs_definition_serves_only_where_the_verb_mostly_stands_in_the_phrase(over):
    others = (f"Han slog {what} i går." for what in ("rekord", "gräset", "sönder allt", "oss"))
    suggester = over(*TRUST, "Hon slog på radion.", *others, dictionary="lita\trely on\nslå\thit\n")
    assert suggester.suggest("lita på").suggestions[0].definition == "rely on"
    assert "No definition" in suggester.suggest("slå på").suggestions[0].warnings


def test_an_adverb_that_goes_with_the_verb_makes_another_phrase(over):
    other, right = "Du får hålla tillgodo med det som vi har.", "Jag håller inte med dig om det."
    (found,) = over(other, right).suggest("hålla med").suggestions
    assert found.sentence == right


@pytest.mark.parametrize(
    ("query", "sentence", "is_other"),
    [
        ("hitta på", "Vi måste hitta en lösning på problemet.", True),
        ("lägga till", "Hon lade inte märke till oss.", True),
        ("känna till", "Hon kände sig illa till mods.", True),
        ("göra sig", "Jag har inte kunnat göra dig lycklig.", True),
        ("ge sig", "De gav mig ett bra erbjudande.", True),
        ("ge sig", "Nu måste vi ge oss iväg.", True),
        ("skynda sig", "Skynda dig, annars missar vi bussen!", False),
        ("hitta på", "I går hittade barnen på en saga.", False),
        ("känna till", "Det kände hon inte till.", False),
    ],
)
def test_words_that_only_look_like_the_phrase_make_no_sound_card(over, query, sentence, is_other):
    found = over(sentence).suggest(query).suggestions
    assert all("May be another phrase" in one.warnings for one in found) == is_other


@pytest.mark.parametrize(
    ("language", "query", "gapped_sentence"),
    [
        ("es", "darse cuenta", "Ayer [me di cuenta] del error."),
        ("es", "darse cuenta", "No quiero [darme cuenta] de nada."),
        ("es", "llevarse bien", "Ellos [se llevan] muy [bien] con todos."),
        ("es", "darse prisa", "¡[Date prisa], que llegamos tarde!"),
        ("es", "ponerse de pie", "El juez [se puso de pie] enseguida."),
        ("es", "hacerse cargo", "Ella [se hizo cargo] del negocio."),
        ("es", "quedarse dormido", "Mi madre [se quedó dormida] en el sofá."),
        ("es", "volverse loco", "Tom [se] ha [vuelto loco] de repente."),
        ("es", "echar de menos", "[Echo de menos] a mi familia."),
        ("es", "a pesar de", "Salimos [a pesar del] frío."),
        ("de", "Spaß machen", "Das [macht] mir keinen [Spaß]."),
        ("de", "Spaß machen", "Ich lese, weil es mir [Spaß macht]."),
        ("de", "jemandem zur Seite stehen", "Sie [steht] ihrem Bruder [zur Seite]."),
        ("de", "sich den Kopf zerbrechen", "Ich [zerbreche mir den Kopf] darüber."),
        ("de", "Kontakt aufnehmen", "Sie [nimmt] morgen [Kontakt auf]."),
        ("de", "anrufen", "Sie [ruft] ihre Mutter drei- bis viermal am Tag [an]."),
        ("en", "a lot", "It rains [a lot] in this town."),
        ("en", "Red Cross", "She works for the [Red Cross] in town."),
        ("sv", "bruna bönor", "Vi åt [bruna bönor] i går."),
    ],
)
def test_a_phrase_keeps_all_its_parts(over, gapped, language, query, gapped_sentence):
    sentence = gapped_sentence.replace("[", "").replace("]", "")
    word_class = "adverb" if query in ("a lot", "a pesar de") else ""
    words = f"word\tclass\ttranslation\n{query}\t{word_class}\tright\n"
    suggester = over(sentence, language=language, dictionary=words)
    assert gapped(suggester, query) == [gapped_sentence]
    (found,) = suggester.suggest(query).suggestions
    assert (found.word, found.definition) == (query, "right")


@pytest.mark.parametrize(
    ("language", "query", "sentence"),
    [
        ("en", "put up with", "We begin by putting them up now with lights."),
        ("en", "take place", "Nobody can take his place in the team."),
        ("en", "put on", "She put a book on the table."),
        ("en", "New World", "She set a new world record today."),
        ("es", "darse cuenta", "El camarero nos dio la cuenta."),
        ("de", "Angst haben", "Das Kind hat Angst bekommen."),
        ("de", "rufen", "Sie ruft ihre Mutter drei- bis viermal am Tag an."),
        ("sv", "ge sig", "Ge mig den röda boken!"),
    ],
)
def test_no_phrase_is_found_where_there_is_none(over, language, query, sentence):
    words = f"word\tclass\ttranslation\n{query}\t\tright\n"
    words += "bekommen\tverb\tget\n" if language == "de" else ""
    suggester = over(sentence, language=language, dictionary=words)
    assert not suggester.suggest(query).suggestions


def test_a_greeting_stands_by_itself(over, gapped):
    words = "word\tclass\ttranslation\nnos vemos\tinterjection\tsee you\n"
    sentences = "Ya me voy, nos vemos.", "Nosotros nos vemos en el espejo."
    suggester = over(*sentences, language="es", dictionary=words)
    assert gapped(suggester, "nos vemos") == ["Ya me voy, [nos vemos]."]


def test_a_longer_phrase_takes_only_its_own_sense_from_a_shorter(over):
    words = (
        "word\tdefinition\texample\n"
        "come up\tbring forth\tThe team came up with a plan.\n"
        "come up\trise above the horizon\tThe sun came up early.\n"
    )
    suggester = over("Who came up with this idea?", language="en", dictionary=words)
    (found,) = suggester.suggest("come up with").suggestions
    assert (found.definition, found.other_senses) == ("bring forth", ())


def test_a_sense_that_names_its_preposition_defines_the_phrase(over):
    words = "warten\tto maintain\nwarten\tto wait [+ auf (accusative)]\n"
    suggester = over("Wir warten seit Stunden auf den Bus.", language="de", dictionary=words)
    assert suggester.suggest("warten auf").suggestions[0].definition == "to wait"
