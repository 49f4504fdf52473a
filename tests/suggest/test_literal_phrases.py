"""Phrases in mined texts, with a bare word list. The sentences are model-written."""

import pytest

from cloze_ai.cards.mining import plan_text
from cloze_ai.cards.plan import PlanRules
from cloze_ai.files.progress import no_progress
from cloze_ai.language.readings import Reading, WordSet
from cloze_ai.language.tokens import sentence_key
from cloze_ai.library.texts import TextReader
from cloze_ai.suggest import Options
from cloze_ai.suggest.problems import Problem


def mined(suggester, language, line):
    return {word.word: word for word in suggester.mine(TextReader(language).pasted(line)).words}


@pytest.mark.parametrize(
    ("language", "phrase", "gloss", "line", "word", "is_doubted"),
    [
        ("en", "wash one's hands", "disown", "Did you wash your hands today?", "wash", True),
        ("en", "black cat", "marten", "A black cat sat on the wall.", "cat", True),
        ("en", "come home", "become clear", "He will come home next week.", "home", True),
        ("en", "make do", "manage", "Tom is making me do this today.", "make", True),
        ("es", "echar una mano", "to lend a hand", "Ella me echa una mano hoy.", "mano", False),
    ],
)
def test_an_idiom_that_may_be_literal_is_doubtful_and_leaves_its_words(
    over, language, phrase, gloss, line, word, is_doubted
):
    other = {"en": "This is another sentence.", "es": "Es otra frase."}[language]
    suggester = over(other, language=language, dictionary=f"{phrase}\t{gloss}\nmano\thand\n")
    words = mined(suggester, language, line)
    assert word in words
    cards = suggester.suggest_new(words[phrase], Options()).suggestions
    assert all((Problem.LITERAL in card.problems) == is_doubted for card in cards)
    assert cards


@pytest.mark.parametrize(
    ("language", "phrase", "line"),
    [
        ("fr", "se rendre compte", "Elle ne se rend pas compte du danger."),
        ("fr", "se rendre compte", "Te rends-tu compte de ton erreur ?"),
        ("fr", "avoir besoin", "Nous n'avons pas besoin de ton aide."),
        ("fr", "avoir l'air", "Tu as l'air très fatigué ce soir."),
        ("it", "andare d'accordo", "I miei fratelli vanno molto d'accordo."),
        ("de", "eine Rolle spielen", "Das Wetter spielt keine große Rolle."),
        ("de", "Angst haben", "Er hat große Angst vor Hunden."),
        ("es", "darse prisa", "Me voy a dar prisa para llegar."),
        ("es", "echar de menos", "Echo mucho de menos a mi madre."),
        ("es", "quedarse dormido", "La niña se quedó dormida en el sofá."),
    ],
)
def test_a_phrase_is_found_and_mined_without_word_classes(over, language, phrase, line):
    suggester = over(line, language=language, dictionary=f"{phrase}\tsome meaning\n")
    assert [card.sentence for card in suggester.suggest(phrase).suggestions] == [line]
    assert phrase in mined(suggester, language, line)


@pytest.mark.parametrize(
    ("language", "phrase", "line"),
    [
        ("es", "tener pluma", "Tengo una pluma nueva en casa."),
        ("it", "di nuovo", "Ho bisogno di una nuova bicicletta."),
        ("en", "do good", "He did a pretty good job."),
    ],
)
def test_a_noun_phrase_in_between_is_no_part_of_a_phrase(over, language, phrase, line):
    suggester = over(line, language=language, dictionary=f"{phrase}\tsome meaning\n")
    assert not suggester.suggest(phrase).suggestions


def test_a_swedish_reflexive_verb_is_not_doubted(over):
    line = "Ungen har hämtat sig efter natten."
    suggester = over("Det är en annan mening.", dictionary="hämta sig\trecover\n")
    word = mined(suggester, "sv", line)["hämta sig"]
    assert Problem.LITERAL not in suggester.suggest_new(word, Options()).suggestions[0].problems


def test_a_form_of_a_listed_verb_in_s_is_doubtful_for_the_plain_verb(over):
    suggester = over("Hon skämdes för sitt svar.", dictionary="skämma\tspoil\nskämmas\tblush\n")
    assert all(card.is_doubtful for card in suggester.suggest("skämma").suggestions)


@pytest.mark.parametrize(
    ("language", "phrase", "in_note", "is_listed"),
    [
        ("en", "make up one's mind", "make up mind", False),
        ("es", "darse cuenta", "dar cuenta", False),
        ("en", "take one's time", "take time", True),
    ],
)
def test_a_note_with_the_shorter_name_is_the_phrases_card_unless_that_is_another_entry(
    over, language, phrase, in_note, is_listed
):
    words = f"{phrase}\tone\n{in_note if is_listed else 'x y'}\tother\n"
    line = {"en": "We can take a bus.", "es": "Me gusta dar flores."}[language]
    (reading,) = over(line, language=language, dictionary=words).readings(phrase)
    assert (reading in WordSet([Reading(in_note)])) != is_listed


def test_two_new_words_both_keep_their_line_also_once_it_is_on_a_card(over):
    line = "Hunden sover under bordet hela dagen."
    suggester = over("Min hund äter vid ett bord.", dictionary="hund\tdog\nbord\ttable\n")
    used = frozenset([sentence_key(line)])
    text = TextReader("sv").pasted(line)
    plan = plan_text(text, suggester, Options(used=used), PlanRules(), frozenset(), no_progress)
    plan.run()
    drafts, _ = plan.check_again(plan.drafts(), used, frozenset())
    assert {"hund", "bord"} <= {d.suggestion.word for d in drafts if d.suggestion.sentence == line}
