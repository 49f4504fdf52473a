"""A mined word's card has the learner's own line. The sentences are model-written."""

import pytest

from cloze_ai.cards.mining import plan_text
from cloze_ai.cards.plan import PlanRules
from cloze_ai.files.progress import no_progress
from cloze_ai.library.texts import TextReader
from cloze_ai.notes.draft import fields_of
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.problems import Problem

HEADER = "word\ttranslation\texample\n"
LIGHT, CANDLE = "Stora fönster ger mycket ljus.", "Flickan blåste ut alla ljusen."


def plan_for(suggester, word, text, language="sv", **options):
    """A plan of the text's one new word."""
    read, options = TextReader(language).pasted(text), Options(min_words=4, **options)
    others = {new.reading for new in suggester.mine(read).words if new.word != word}
    plan = plan_text(read, suggester, options, PlanRules(), frozenset(others), no_progress)
    plan.run()
    assert [card.word.text for card in plan.cards] == [word]
    return plan


@pytest.fixture
def swedish(library):
    return Suggester(library, "sv")


@pytest.mark.parametrize(
    "line",
    [
        "Mitt paraply!",
        "Vilket fult paraply",
        "Men... ditt paraply...",
        "Och så ett paraply då.",
        "Petronellas obskyra kusin konfiskerade ett paraply.",
    ],
    ids=["short", "no stop", "pauses", "hard to guess", "rare words"],
)
def test_an_utterance_is_the_card(swedish, line):
    (card,) = plan_for(swedish, "paraply", line).cards
    assert (card.suggestion.sentence, card.state, card.own_line) == (line, "ready", "")


@pytest.mark.parametrize(
    "line",
    [
        "Paraply!",
        "och tog sitt paraply.",
        "Han tog sitt paraply och",
        "När han tog sitt paraply,",
        "Han tog | sitt paraply #14.",
        "Hennes paraply låg i ett paraplyställ.",
    ],
)
def test_a_broken_line_or_a_giveaway_is_replaced_and_quoted(swedish, line):
    plan = plan_for(swedish, "paraply", line)
    (card,), (draft,) = plan.cards, plan.drafts().values()
    assert card.own_line == line != card.suggestion.sentence
    fields = fields_of(draft)
    assert line in fields["Extra"] and line not in fields["Text"] + fields["Definition"]


@pytest.mark.parametrize(
    "options",
    [{"max_words": 8}, {"blocked": frozenset({"krig"})}],
    ids=["long", "blocked"],
)
def test_the_learners_limits_hold(swedish, options):
    line = "Under hela det långa kriget bar han på sitt paraply."
    assert plan_for(swedish, "paraply", line, **options).cards[0].own_line == line


@pytest.mark.parametrize(
    ("language", "word", "line", "other", "glosses"),
    [
        ("es", "pasta", "¿Y la pasta?", "Compré un tubo de pasta de dientes.", "paste money"),
        (
            "es",
            "huella",
            "No hay huellas.",
            "Reduce tu huella de carbono.",
            "footprint fingerprint",
        ),
        ("ja", "お札", "お札を貼れ", "彼は財布からお札を出した。", "banknote talisman"),
    ],
)
def test_a_line_is_not_swapped_for_another_sense(
    library, tmp_path, language, word, line, other, glosses
):
    senses = "".join(f"{word}\t{gloss}\t\n" for gloss in glosses.split())
    (tmp_path / "words.tsv").write_text(HEADER + senses, "utf-8")
    library.import_text(other, language, name="text")
    library.import_dictionary(tmp_path / "words.tsv", language)
    suggester, read = Suggester(library, language), TextReader(language).pasted(line)
    (new,) = [new for new in suggester.mine(read).words if new.word in (word, word[1:])]
    assert suggester.suggest_new(new, Options(min_words=4)).suggestions[0].sentence == line


def test_with_no_sure_sense_no_sentence_stands_in_unasked(over):
    suggester = over("Han tog med sitt paraply ut i regnet.")
    plan = plan_for(suggester, "paraply", "Hennes paraply låg i ett paraplyställ.")
    (card,) = plan.cards
    assert not plan.drafts() and card.own_line
    assert card.suggestion.problems[0] is Problem.UNLIKE_OWN_LINE


def test_taking_another_sense_brings_its_sentence(over):
    dictionary = f"{HEADER}ljus\tlight\t{LIGHT}\nljus\tcandle\t{CANDLE}\n"
    line = CANDLE
    plan = plan_for(over(LIGHT, dictionary=dictionary), "ljus", line)
    assert plan.cards[0].suggestion.sentence == line and "light" in plan.cards[0].other_senses
    plan.take_sense(0, "light")
    (card,) = plan.cards
    assert (card.suggestion.sentence, card.suggestion.definition) == (LIGHT, "light")
    assert card.ticked and card.own_line == line
    plan.take_sense(0, "candle")
    assert (plan.cards[0].suggestion.sentence, plan.cards[0].own_line) == (line, "")
