"""Cards from a small library and a converted dictionary. The text is model-written."""

import pytest

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.problems import Problem
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.rules.form_rules import form_faults
from cloze_ai.suggest.words.passage import Passage

WORDS = """word|class|translation|inflections
partido|noun|party|partidos
partir|verb|to leave|
passado|adjective|bygone|passada, passados, passadas
passado|noun|the past|passados
ano|noun|year|anos
professor|noun|teacher|professora, professoras, professores
inspetor|noun|detective|inspetores
primo|noun|cousin|prima, primas, primos
verde|adjective|green|verdes
rápido|adjective|fast|rápida, rápidos, rapidões
ônibus|noun|bus|spelling
amanhã|adverb|tomorrow|amanhãs
ela|pronoun|third-person feminine singular nominative pronoun she; it|elas, ella
nosso|pronoun|First-person plural possessive pronoun. our; ours|
Lisboa|name|Lisbon|
bebê|noun|baby|
chorar|verb|to cry|
berço|noun|cradle|
""".replace("|", "\t")
LEFT, PAST = "O ônibus das oito já tinha partido.", "Ninguém pode mudar o passado."
TEXT = [
    LEFT,
    PAST,
    "O ônibus vai partir às nove.",
    "O partido ganhou as eleições de novo.",
    "Ela votou no partido do primo.",
    "Um partido novo entrou no parlamento.",
    "No ano passado ficamos em Lisboa.",
    "O ano passado foi muito seco.",
    "O verão passado acabou cedo.",
    "A minha irmã é uma boa professora.",
    "O inspetor examinou a porta verde.",
    "Ontem o Inspetor Silva chegou tarde.",
    "Depois o Inspetor Silva saiu com pressa.",
    "O nosso carro rápido fica pronto amanhã.",
    "Um bebê chorando no berço.",
    "O bebê chorou no berço.",
]


@pytest.fixture(scope="module")
def own_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portuguese")
    library = Library(folder / "library")
    library.import_text("\n\n".join(TEXT), "pt", name="text")
    (folder / "words.tsv").write_text(WORDS, "utf-8")
    library.import_dictionary(folder / "words.tsv", "pt")
    return library


def cards(library, query):
    found = Suggester(library, "pt").suggest(query, Options(20)).suggestions
    return {card.sentence: card for card in found}


def test_a_participle_after_have_is_its_verb(own_library):
    assert cards(own_library, "partir")[LEFT].form == "verb, past participle"
    assert LEFT not in cards(own_library, "o partido")


def test_a_word_alone_after_its_article_is_a_noun(own_library):
    assert cards(own_library, "passado")[PAST].definition == "the past"


def test_a_word_of_two_likely_classes_is_doubtful(over):
    words = "word\tclass\ttranslation\nbranco\tnoun\tblank\nbranco\tadjective\twhite\n"
    suggester = over("Ele viu branco ontem.", language="pt", dictionary=words)
    (card,) = suggester.suggest("branco").suggestions
    assert Problem.OTHER_WORD in card.problems


def test_a_feminine_noun_that_the_dictionary_lacks_is_no_verb(own_library):
    (card,) = cards(own_library, "professora").values()
    assert (card.word, card.form, card.definition) == ("professora", "noun", None)


def test_a_name_keeps_its_capital_and_a_word_without_one_is_no_name(own_library):
    assert {card.word for card in cards(own_library, "lisboa").values()} == {"Lisboa"}
    card = cards(own_library, "inspetor")["O inspetor examinou a porta verde."]
    assert card.definition == "detective"


@pytest.mark.parametrize(
    ("word", "back"),
    [
        ("primo", "o primo · noun · primos"),
        ("verde", "adjective · verdes"),
        ("rápido", "adjective · rápida, rápidos"),
        ("ônibus", "o ônibus · noun"),
        ("amanhã", "adverb"),
        ("ela", "pronoun"),
    ],
)
def test_the_back_has_only_the_words_own_forms(own_library, word, back):
    assert {card.grammar for card in cards(own_library, word).values()} == {back}


@pytest.mark.parametrize(("word", "front"), [("ela", "she, it"), ("nosso", "our, ours")])
def test_a_pronoun_keeps_the_translation_after_its_description(own_library, word, front):
    assert {card.definition for card in cards(own_library, word).values()} == {front}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Um bebê chorando no berço.", "fragment"),
        ("O bebê chorou no berço.", None),
        ("O bebê soluçou no berço.", None),
        ("No ano passado?, o bebê chorou muito.", "debris"),
        ("O bebê chorou? e o primo saiu.", "debris"),
        ("O bebê chorou? perguntou o primo.", None),
        ("– O bebê chorou? quis saber o primo.", None),
        ("O bebê chorou? Ninguém sabe.", None),
    ],
)
def test_a_caption_and_a_stray_question_mark_are_faults(own_library, text, fault):
    passage = Passage(Sentence(text), load_resources(own_library, "pt").language)
    assert {"fragment", "debris"} & set(form_faults(passage)) == {fault} - {None}


@pytest.mark.parametrize(
    ("word", "sentence", "form"),
    [
        ("stir", "She stirred the soup with a wooden spoon.", "verb, past"),
        ("flood", "After the rain, the river flooded the town.", "verb, past"),
        ("flood", "The town was flooded after the storm.", "verb, past participle"),
        ("boil", "The eggs were boiled for ten minutes.", "verb, past participle"),
    ],
)
def test_an_english_ed_form_is_both_past_and_participle(over, word, sentence, form):
    (card,) = over(sentence, language="en").suggest(f"to {word}").suggestions
    assert card.form == form and Problem.FRAGMENT not in card.problems
    assert f"{word}," not in card.grammar
