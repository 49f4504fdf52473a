"""Which sentence comes first, and what is said about it."""

import pytest

from cloze_ai.language.tokens import sentence_key
from cloze_ai.suggest import Options

GOOD = "Mannen dömdes till två års fängelse för rånet."


@pytest.mark.parametrize(
    "worse",
    [
        "Vi såg ett fängelse i går.",
        "Dömd till två års fängelse för rån",
        "Men tjuven dömdes till tre års fängelse.",
        "Tjuven dömdes till tre års fängelse () i .",
        "Tjuven dÃ¶mdes till tre års fängelse.",
        "Kvinnan dömdes till tre års fängelse för våldtäkt.",
        "– Tjuven dömdes till tre års fängelse, säger åklagaren.",
    ],
)
def test_a_whole_sentence_that_leads_to_the_word_wins(over, worse):
    assert over(worse, GOOD).suggest("fängelse").suggestions[0].sentence == GOOD


def test_a_pick_explains_itself(over):
    (found,) = over(GOOD).suggest("fängelse").suggestions
    assert "dömdes" in [GOOD[start:end] for start, end in found.clues]
    assert "dömdes" in found.reason and found.guessability > 0.6
    assert (found.form, found.source) == ("noun, singular", "text")
    assert found.grammar.startswith("ett fängelse")


def test_a_word_without_a_good_sentence_says_so(over):
    result = over("Vi såg ett paraply i går.").suggest("paraply")
    assert result.suggestions[0].reason.startswith("Hard to guess")
    assert "No sentence leads well" in result.advice


def test_look_alikes_give_way(over, gapped):
    alike = [f"Mannen dömdes till {n} års fängelse för rånet." for n in ("två", "tre", "fem")]
    found = gapped(over(*alike, "Fångarna rymde från fängelset i natt."), "fängelse", count=2)
    assert found[1] == "Fångarna rymde från [fängelset] i natt."


@pytest.mark.parametrize(
    "options",
    [
        {"max_words": 7},
        {"min_words": 9},
        {"blocked": frozenset(["rån"])},
        {"used": frozenset([sentence_key(GOOD)])},
    ],
)
def test_the_learners_limits_leave_a_sentence_out(over, options):
    result = over(GOOD).suggest("fängelse", Options(**options))
    assert not result.suggestions and "is left: 1" in result.advice


def test_known_words_come_first_and_names_and_numbers_are_not_new(over):
    easy = "Nu sitter Olsson 30 dagar i fängelse."
    suggester = over("Bedragaren dömdes i hovrätten till fängelse.", easy)
    known = suggester.known_lemmas(["nu", "sitta", "dag", "i", "till"])
    first, second = suggester.suggest("fängelse", Options(known=known)).suggestions
    assert (first.sentence, first.unknown) == (easy, ())
    assert len(second.unknown) == 3


def test_a_good_sentence_is_found_among_hundreds(over, gapped):
    days = (
        f"Vi såg {'ett ' * (n % 3)}fängelse på bild {'abcdefghij'[n % 10]}{n}." for n in range(400)
    )
    assert gapped(over(*days, GOOD), "fängelse", count=1) == [
        GOOD.replace("fängelse", "[fängelse]")
    ]


def test_the_learners_own_sentence_gets_its_best_gap(over):
    found = over(GOOD).suggest("Tjuven Olsson dömdes till livstids fängelse.").suggestions
    assert found[0].word in ("fängelse", "döma")
    assert {"olsson", "till"}.isdisjoint(suggestion.word for suggestion in found)


def test_what_to_learn_next_is_unknown_and_has_a_good_sentence(over):
    suggester = over(GOOD, "Vi såg ett paraply i går.")
    known = suggester.known_lemmas(["man", "döma", "år", "se", "går", "gå", "rån"])
    assert [result.lemma for result in suggester.next_words(Options(known=known))] == ["fängelse"]
