"""A card that may teach something false is added only if the learner says so.

The sentences are model-written.
"""

from collections import Counter

import pytest

from cloze_ai.cards.card import State, Word
from cloze_ai.cards.mining import TextPlan
from cloze_ai.cards.plan import PlanRules
from cloze_ai.cards.wording import status, summary
from cloze_ai.library import Library
from cloze_ai.library.texts import TextReader
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.settings import Settings
from cloze_ai.suggest import Options, Result, Suggester, Suggestion
from cloze_ai.suggest.problems import Concern, Problem

SETTINGS = Settings()


@pytest.fixture
def over(home, tmp_path):
    def make(*sentences, dictionary="", language="sv"):
        library = Library(home)
        library.import_text("\n\n".join(sentences), language, name="news")
        library.switch(library.find("starter", "sv"), False)
        if dictionary:
            (tmp_path / "words.tsv").write_text(dictionary, "utf-8")
            library.import_dictionary(tmp_path / "words.tsv", language)
        return Suggester(library, language)

    return make


def previewed(col, suggester, *words):
    plan = new_plan(col, words, suggester, SETTINGS, PlanRules())
    plan.run()
    return plan


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        (Word("fängelse"), "och dömdes till två års fängelse för"),
        (Word("fängelse"), "Han dömdes till | två års fängelse i går."),
        (Word("fängelse", "umbrella"), "Han dömdes till två års fängelse."),
        (Word("sommarfängelse"), "Han satt i ett sommarfängelse på landet."),
    ],
    ids=["fragment", "debris", "other meaning", "last part"],
)
def test_it_waits_for_a_tick_and_is_then_tagged(col, over, word, sentence):
    plan = previewed(col, over(sentence, dictionary="fängelse\tprison\nparaply\tumbrella"), word)
    assert write_plan(col, plan, plan.drafts(), SETTINGS).count == 0
    assert (status(plan.cards[0]), summary(plan)) == ("Doubtful", "1 word, 1 doubtful and unticked")
    plan.tick(0, True)
    write_plan(col, plan, plan.drafts(), SETTINGS)
    assert len(col.find_notes("tag:cloze-ai-check")) == 1


def test_a_harmless_warning_only_tags_and_a_definition_settles_it(col, suggester):
    plan = previewed(col, suggester, Word("paraply"), Word("fängelse"))
    plan.define(1, "prison")
    assert write_plan(col, plan, plan.drafts(), SETTINGS).count == 2
    assert [col.get_note(n)["Word"] for n in col.find_notes("tag:cloze-ai-check")] == ["paraply"]


def test_the_next_sentences_are_tried_beyond_those_asked_for(over):
    """The verb with its particle is far easier to guess, so it ranks first."""
    sound = "Vi pratade om att skjuta."
    idioms = [
        f"{who} vill skjuta upp {what} till våren."
        for who, what in (("Hon", "beslutet"), ("Han", "mötet"), ("Vi", "valet"))
    ]
    suggester = over(sound, *idioms, dictionary="skjuta\tshoot")
    assert suggester.suggest("skjuta", Options(count=1)).suggestions[0].is_doubtful
    (found,) = suggester.suggest("skjuta", Options(count=1, sound_first=True)).suggestions
    assert (found.sentence, found.is_doubtful) == (sound, False)


def test_a_swap_to_a_doubtful_sentence_unticks_the_row(col, over):
    suggester = over("Han dömdes till två års fängelse.", "och satt länge i fängelse för")
    plan = previewed(col, suggester, Word("fängelse"))
    assert [plan.swap(0) and plan.cards[0].ticked for _ in range(2)] == [False, True]


def test_mining_never_ticks_a_word_that_the_dictionaries_lack(over, home):
    suggester = over("Det regnar i dag.", dictionary="fängelse\tprison")
    text = "Tjuven dömdes till två års fängelse.\nSmugglaren gömde sina varor i båten."
    mined = suggester.mine(TextReader("sv").pasted(text))
    plan = TextPlan(mined, suggester, Options(), PlanRules())
    plan.run()
    assert len(plan.cards) > 5
    assert [row.word.text for row in plan.cards if row.ticked] == ["fängelse"]


@pytest.mark.parametrize(("clean", "weak"), [(30, 0), (12, 8)])
def test_mining_proposes_twenty_cards_and_weak_ones_only_to_fill_up(home, clean, weak):
    class Rigged(Suggester):
        """Of the first forty words, all but the last few get a harmless warning."""

        def suggest_new(self, word, options):
            concerns = (
                () if word in mined.words[40 - clean :] else (Concern(Problem.HARD_TO_GUESS),)
            )
            only = Suggestion(f"Om {word.word}.", (), word.word, 1, 1, 1, 1, concerns=concerns)
            return Result(word.word, word.word, (only,))

    suggester = Rigged(Library(home), "sv")
    text = " ".join(f"Vi såg en {word} där." for word in suggester.samples(500, 3000, 60))
    mined = suggester.mine(TextReader("sv").pasted(text))
    plan = TextPlan(mined, suggester, Options(), PlanRules())
    plan.run()
    states = Counter(card.state for card in plan.cards if card.ticked)
    assert (states[State.READY], states[State.CHECK]) == (20 - weak, weak)


def test_mining_doubts_a_word_of_which_only_a_homograph_is_listed(over, home):
    suggester = over("Det regnar i dag.", dictionary="word,translation,class\nresa,travel,verb")
    mined = suggester.mine(TextReader("sv").pasted("Vi gjorde en lång resa i fjol."))
    (journey,) = (word for word in mined.words if word.word == "resa")
    assert suggester.suggest_new(journey).suggestions[0].is_doubtful


def test_a_doubtful_row_does_not_keep_its_sentence_from_a_sound_one(col, over):
    suggester = over("Tjuven dömdes till två års fängelse.", dictionary="tjuv\tthief\nbil\tcar")
    plan = previewed(col, suggester, Word("tjuv", "car"), Word("fängelse"))
    assert [status(row) for row in plan.cards] == ["Doubtful", "Check"]
    plan.tick(0, True)
    write_plan(col, plan, plan.drafts(), SETTINGS)
    assert [status(row) for row in plan.cards] == ["Added", "Other rows use its sentences"]


@pytest.mark.parametrize(
    ("language", "sentence", "word"),
    [("ka", "ძაღლი ბაღში სწრაფად დარბის.", "ბაღში"), ("el", "Πού είναι ο σκύλος σου;", "σκύλος")],
)
def test_a_whole_sentence_is_no_fragment_in_another_script(over, language, sentence, word):
    (found,) = over(sentence, language=language).suggest(word).suggestions
    assert "Not a whole sentence" not in found.warnings
