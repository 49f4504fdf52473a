"""A front shows the fewest senses that are sure, from the best source."""

import json

import numpy as np
import pytest

from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.problems import Problem
from cloze_ai.suggest.senses.network import WEIGHTS, sense_network
from cloze_ai.suggest.senses.translations import GlossMatcher

DECKE = "Decke\tblanket\nDecke\tceiling\n"
OPEN = "Die Decke ist schon sehr alt."
THINGS = [
    "alt",
    "neu",
    "weiß",
    "blau",
    "grau",
    "grün",
    "rot",
    "gelb",
    "braun",
    "schön",
    "sauber",
    "schmutzig",
]


@pytest.fixture
def german(library, tmp_path):
    """A suggester over some translated pairs, some plain sentences and a dictionary."""

    def make(pairs=(), plain=(), dictionary=DECKE):
        if pairs:
            rows = "".join(f"{text}\t{translation}\n" for text, translation in pairs)
            (tmp_path / "pairs.tsv").write_text(f"sentence\ttranslation\n{rows}", "utf-8")
            library.import_corpus([tmp_path / "pairs.tsv"], "de", force=True)
        if plain:
            library.import_text("\n\n".join(plain), "de", name="plain", force=True)
        (tmp_path / "words.tsv").write_text(dictionary, "utf-8")
        library.import_dictionary(tmp_path / "words.tsv", "de", force=True)
        return Suggester(library, "de")

    return make


def first(suggester, query, **options):
    return suggester.suggest(query, Options(**options)).suggestions[0]


def test_an_open_sentence_shows_both_senses_and_is_not_doubtful(german):
    card = first(german(plain=[OPEN]), "Decke")
    assert set(card.definition.split("; ")) == {"blanket", "ceiling"}
    assert len(card.sense_ids) == 2 and not card.is_doubtful


def test_too_many_open_senses_make_a_card_doubtful(german):
    senses = "".join(f"Decke\tx{letter}\n" for letter in "abcdefghijklmnop")
    card = first(german(plain=[OPEN], dictionary=senses), "Decke")
    assert Problem.OTHER_SENSE in card.problems and card.definition.count(";") == 5


@pytest.mark.parametrize("sense", ["blanket", "ceiling"])
def test_a_translation_settles_the_sense(german, sense):
    assert first(german([(OPEN, f"The {sense}s here are very old.")]), "Decke").definition == sense


@pytest.mark.parametrize("sense", ["blanket", "ceiling"])
def test_translated_corpora_tell_the_usual_sense_of_other_sentences(german, sense):
    pairs = [
        (f"{whose} Decke ist {thing}.", f"The {sense} is like that.")
        for thing in THINGS
        for whose in ("Meine", "Seine", "Unsere")
    ]
    assert first(german(pairs, [OPEN]), "Decke", corpus="plain").definition == sense


def test_translations_into_another_language_than_the_glosses_count_for_nothing(german):
    pairs = [(f"Meine Decke ist {thing}.", "Mi manta es así, querida.") for thing in THINGS]
    card = first(german(pairs), "Decke")
    assert len(card.sense_ids) == 2 and not card.is_doubtful


def test_a_translated_sentence_is_found_among_hundreds_of_tidier_ones(german):
    plain = [f"Die Decke ist {one} und {other} heute." for one in THINGS for other in THINGS]
    pair = "Die Decke ist leider noch viel zu niedrig.", "The ceiling is still far too low."
    assert first(german([pair], plain), "Decke").sentence == pair[0]


def test_a_translation_that_confirms_the_word_beats_one_that_does_not(german):
    idiom = "Sie stecken alle unter einer Decke.", "They are all in cahoots."
    plain = "Sie liegen alle unter einer Decke da.", "They are all under one blanket."
    assert (
        first(german([idiom, plain], dictionary="Decke\tblanket\n"), "Decke").sentence == plain[0]
    )


def test_senses_with_one_gloss_are_one_and_lose_what_sets_them_apart(german):
    senses = "Decke\tcover (for a bed)\nDecke\tcover (for a table), cloth\n"
    card = first(german(plain=[OPEN], dictionary=senses), "Decke")
    assert (card.definition, len(card.sense_ids)) == ("cover", 1)


@pytest.mark.parametrize(
    ("glosses", "translation", "shown"),
    [
        (["to give", "to give up"], "She gave it up.", [False, True]),
        (["to leave", "leaf"], "He left early.", [True, False]),
        (["to lose one's way", "way"], "Tom's lost his way.", [True, False]),
        (["Rechnung", "Arithmetik"], "Wer zahlt die Rechnungen?", [True, False]),
        (["天井", "毛布"], "毛布をください。", [False, True]),
    ],
)
def test_a_gloss_is_found_in_any_form(glosses, translation, shown):
    assert GlossMatcher(glosses).shown(translation) == shown


def test_a_common_word_in_a_translation_tells_less_than_a_rare_one():
    have, owe = GlossMatcher(["to have", "to owe"]).log_odds("I have to say that I owe you.")
    assert 0 < have < owe - 2


@pytest.mark.parametrize(
    ("query", "sentence", "listed"),
    [
        ("räkning - bill", "Han glömde att betala räkningen i tid.", "räkning\tarithmetic"),
        ("bli av med - get rid of", "Vi vill bli av med alla råttor.", "bli av med\tlose"),
    ],
)
def test_the_learners_translation_beats_a_dictionary_that_lacks_it(over, query, sentence, listed):
    others = "betala\tpay\nskicka\tsend\nfaktura\tinvoice\npengar\tmoney\nhyra\trent\n"
    card = first(over(sentence, dictionary=f"{listed}\n{others}"), query)
    assert card.definition == query.partition(" - ")[2] and not card.is_doubtful


@pytest.mark.parametrize(
    ("meaning", "definition"), [("pillow", "pillow, cushion"), ("cushion for a bed",) * 2]
)
def test_a_dictionary_replaces_the_learners_words_only_to_say_more(over, meaning, definition):
    suggester = over("Hon lade huvudet på kudden.", dictionary="kudde\tpillow, cushion\n")
    assert first(suggester, f"kudde - {meaning}").definition == definition


@pytest.mark.parametrize("size", [0, 5001])
def test_a_starter_sentence_keeps_its_own_sense(library, tmp_path, size):
    before = first(Suggester(library, "sv"), "hinna")
    filler = "".join(f"ord{number}\tword\n" for number in range(size))
    (tmp_path / "large.tsv").write_text(f"hinna\treach, advance\n{filler}", "utf-8")
    library.import_dictionary(tmp_path / "large.tsv", "sv", force=True)
    after = first(Suggester(library, "sv"), "hinna")
    assert after.definition == before.definition and after.definition.startswith("have time")


def test_a_bare_list_loses_the_glosses_of_another_word_class(over):
    suggester = over("Jag tror att det blir regn.", dictionary="tro\tfaith, belief, believe\n")
    assert first(suggester, "att tro").definition == "believe"


def test_a_synonym_that_mostly_means_something_else_is_not_shown(over):
    rows = (
        "word\tdefinition\tsynonyms\nsword\ta long sword\tbrand, blade\n"
        "brand\ta make of goods\t\nbrand\ta long sword\tsword\n"
    )
    suggester = over("The knight drew his sword.", language="en", dictionary=rows)
    assert first(suggester, "sword").definition == "≈ blade"


def test_the_network_weighs_every_kind_of_evidence():
    network, kinds = sense_network(), json.loads(WEIGHTS.read_bytes())["kinds"]
    even = dict.fromkeys(kinds, (0.0, 0.0))
    assert np.ptp(network.scores(even)[:2]) == 0
    for kind in ("rank", "share_of_uses", "used_with", "topic", "gloss_pmi", "word"):
        better, worse, _ = network.scores(even | {kind: (0.5, 0.0)})
        assert better > worse, kind


@pytest.mark.parametrize(("word_class", "gloss"), [("noun", "rent"), ("verb", "hire")])
def test_of_two_words_with_one_spelling_the_defined_one_comes_first(over, word_class, gloss):
    sentences = "Vi betalar en hög hyra varje månad.", "Vi vill hyra en bil varje månad."
    suggester = over(*sentences, dictionary=f"word\tclass\tgloss\nhyra\t{word_class}\t{gloss}\n")
    assert first(suggester, "hyra").definition == gloss


def test_a_name_is_not_the_word_that_is_spelt_like_it(over):
    filler = "".join(f"word{number}\ta thing\n" for number in range(10, 5011))
    sentences = "Tom is not as old as he looks.", "The old tom caught a mouse in the barn."
    suggester = over(*sentences, language="en", dictionary=f"tom\ta male cat\n{filler}")
    assert [card.sentence for card in suggester.suggest("tom").suggestions] == [sentences[1]]


def test_a_glossary_in_the_learners_language_defines_the_starters_sentences(library, tmp_path):
    (tmp_path / "own.tsv").write_text("paraply\tRegenschirm\n", "utf-8")
    library.import_dictionary(tmp_path / "own.tsv", "sv", force=True)
    assert first(Suggester(library, "sv"), "paraply").definition == "Regenschirm"


def test_another_spelling_of_the_word_is_no_synonym(over):
    rows = "word\tdefinition\tsynonyms\ngray\tof a gray colour\tgrey, ashen\n"
    suggester = over("The sky was gray all morning.", language="en", dictionary=rows)
    assert first(suggester, "gray").definition == "≈ ashen"


@pytest.mark.parametrize(("translated", "is_doubtful"), [("ceiling", True), ("quilt", False)])
def test_a_word_that_translators_take_for_something_else_is_doubtful(
    german, translated, is_doubtful
):
    pairs = [(f"Meine Decke ist {thing}.", f"My {translated} is like that.") for thing in THINGS]
    suggester = german(pairs, [OPEN], "Decke\tblanket\nSteppdecke\tblanket, quilt\n")
    assert first(suggester, "Decke", corpus="plain").is_doubtful == is_doubtful


def test_an_adverb_gets_the_definition_of_its_adjective(over):
    rows = "word\tclass\tdefinition\nonline\tadjective\tconnected to a computer network\n"
    suggester = over("I often put my videos online.", language="en", dictionary=rows)
    assert first(suggester, "online").definition == "connected to a computer network"


def test_a_second_dictionary_takes_no_gloss_away(over, library, tmp_path):
    filler = "".join(f"ord{number}\tword\n" for number in range(10, 5011))
    listed = f"ed\toath, curse\nsvordom\toath, curse\n{filler}"
    over("Hon vittnade under ed i rätten.", dictionary=listed)
    (tmp_path / "second.tsv").write_text("word\tclass\tgloss\ned\tnoun\tcurse\n", "utf-8")
    library.import_dictionary(tmp_path / "second.tsv", "sv", force=True)
    assert "oath" in first(Suggester(library, "sv"), "ed").definition
