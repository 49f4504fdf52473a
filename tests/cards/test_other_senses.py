"""Taking another sense for a row of a batch. The sentences are model-written."""

import pytest

from cloze_ai.cards.card import Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester

LIGHT, CANDLE = "Stora fönster ger mycket ljus.", "Flickan blåste ut alla ljusen."


@pytest.fixture
def planned(home, tmp_path):
    def plan(*sentences):
        library, words = Library(home), tmp_path / "words.tsv"
        library.import_text("\n\n".join(sentences), "sv", name="text")
        library.switch(library.find("starter", "sv"), False)
        senses = f"ljus\tlight\t{LIGHT}\nljus\tcandle\t{CANDLE}\n"
        words.write_text(f"word\ttranslation\texample\n{senses}", "utf-8")
        library.import_dictionary(words, "sv")
        made = Plan([Word("ett ljus", "light")], Suggester(library, "sv"), Options(), PlanRules())
        made.run()
        return made

    return plan


def test_a_sense_brings_its_sentence_and_frees_the_old_one(planned):
    plan = planned(LIGHT, CANDLE)
    for sense, sentence in (("candle", CANDLE), ("light", LIGHT)):
        assert plan.cards[0].other_senses == (sense,)
        plan.take_sense(0, sense)
        (draft,) = plan.drafts().values()
        assert (draft.suggestion.sentence, draft.suggestion.definition) == (sentence, sense)
        assert not draft.meaning


def test_a_sense_with_no_sentence_is_added_only_on_a_tick(planned):
    plan = planned(LIGHT)
    plan.take_sense(0, "candle")
    (card,) = plan.cards
    assert (card.suggestion.definition, card.state) == ("candle", "doubtful")
    assert card.other_senses == ("light",)


def test_an_added_card_keeps_its_sense(planned):
    plan = planned(LIGHT, CANDLE)
    plan.settle(plan.drafts(), {})
    plan.take_sense(0, "candle")
    assert plan.cards[0].suggestion.sentence == LIGHT and not plan.cards[0].other_senses
