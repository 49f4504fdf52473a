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
