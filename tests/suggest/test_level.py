"""A sentence is at the learner's level, and the back glosses the words that are not."""

import pytest

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.suggest import Options
from cloze_ai.suggest.hard_words import brief_gloss
from cloze_ai.suggest.problems import Problem
from cloze_ai.suggest.search import Effort
from cloze_ai.suggest.sentences import level

EASY = "Regeringen föreslår att vi ska köpa en ny bil."
HARD = "Regeringen föreslår en vapenamnesti i en lagrådsremiss."
GLOSSES = """word\tclass\ttranslation
föreslå\tverb\tpropose
regering\tnoun\tgovernment
vapenamnesti\tnoun\tweapons amnesty
lagrådsremiss\tnoun\tdraft bill (sent to the Council on Legislation)
"""


def first(suggester, word, **options):
    return suggester.suggest(word, Options(**options)).suggestions[0]


@pytest.mark.parametrize(
    ("word", "easy", "hard"),
    [
        ("föreslå", EASY, HARD),
        (
            "noggrann",
            "Läkaren gjorde en noggrann undersökning.",
            "Vilsna familjer möter den dånande familjefesten efter noggrann planering.",
        ),
    ],
)
def test_an_easy_sentence_beats_hard_news(over, word, easy, hard):
    assert first(over(hard, easy), word).sentence == easy


@pytest.mark.parametrize("worse", [HARD, "Anna föreslår att vi ska köpa en ny bil."])
def test_hard_words_and_names_cost_already_in_the_skim(over, monkeypatch, worse):
    one = Effort(skimmed=600, checked=1, guessed=1, judged=1)
    monkeypatch.setattr("cloze_ai.suggest.search._ONE_MODEL", one)
    assert first(over(worse, EASY), "föreslå").sentence == EASY


def test_the_back_glosses_only_the_hard_words_in_their_order(over):
    found = first(over(HARD, dictionary=GLOSSES), "föreslå")
    assert found.hard_words == (
        ("vapenamnesti", "weapons amnesty"),
        ("lagrådsremiss", "draft bill"),
    )
    assert found.unknown == ()


def test_known_words_decide_what_is_glossed(over):
    suggester = over(HARD, dictionary=GLOSSES)
    known = suggester.known_words(["i", "vapenamnesti", "lagrådsremiss"])
    assert first(suggester, "föreslå", known=known).hard_words == (("regering", "government"),)


def test_the_learner_of_a_rare_word_knows_more(over):
    suggester = over("Kamrern ville inte ta emot någon muta.", dictionary="muta\tbribe\n")
    assert first(suggester, "ta emot").hard_words == (("muta", "bribe"),)
    assert first(suggester, "kamrer").hard_words == ()


def test_a_word_of_the_home_is_easier_than_one_of_parliament(sv):
    rarity = level.Rarity(sv)
    assert rarity["kudden"] <= level.EASY_RARITY < rarity["interpellationen"]


def test_little_text_makes_only_long_words_hard(over):
    table = "perro\tdog\ncome\teats\ncarne\tmeat\nelectrodoméstico\tappliance\n"
    text = "El perro come carne detrás del electrodoméstico."
    found = first(over(text, language="es", dictionary=table), "perro")
    assert found.hard_words == (("electrodoméstico", "appliance"),)


@pytest.mark.parametrize(
    ("senses", "brief"),
    [
        (["pillow (soft cushion for the head)"], "pillow"),
        (["pack, packaging, wrapping, box"], "pack, packaging, wrapping, …"),
        (["zero, nought", "nobody"], "zero; nobody"),
        (["city council", "(obsolete) intercourse"], "city council"),
        (["blow", "kind", "battle", "stroke"], "blow; kind; battle; …"),
        (["blow", "kind", "battle", "stroke", "beat", "cuff", "tack"], ""),
        (["a long explanation " * 6], ""),
    ],
)
def test_a_gloss_is_brief_or_none(senses, brief):
    assert brief_gloss([Entry("x", tuple(Sense(gloss=gloss) for gloss in senses))]) == brief


def test_a_gloss_is_of_the_word_class_in_the_sentence(over):
    table = "word\tclass\ttranslation\nduck\tverb\tducka\nduck\tnoun\tanka\n"
    suggester = over("We saw a duck in the water.", language="en", dictionary=table)
    known = suggester.known_words(["see", "in"])
    assert first(suggester, "water", known=known).hard_words == (("duck", "anka"),)


@pytest.mark.parametrize(("table", "is_hard"), [("kudde\tpillow\n", False), (None, True)])
def test_an_open_gap_is_hard_to_guess_only_without_a_definition(over, table, is_hard):
    found = first(over("Vi såg en kudde i går.", dictionary=table), "kudde")
    assert found.guessability < 0.3
    assert (Problem.HARD_TO_GUESS in found.problems) == is_hard
