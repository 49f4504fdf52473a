"""The bundled model's percentage and rivals, on gaps where any speaker knows better."""

import pytest

from cloze_ai.suggest import Suggester
from cloze_ai.suggest.gap import guess_gaps
from cloze_ai.suggest.given_gap import gap_from_blanks
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.scoring.score import guessability


@pytest.fixture
def said(library):
    def score(sentence, word, language="sv"):
        resources = load_resources(library, language)
        return guessability(
            guess_gaps(
                resources.best_model, [gap_from_blanks(resources.language, sentence, [word])]
            )[0]
        )

    return score


def test_a_gap_that_anyone_fills_reads_half_or_more(said):
    assert said("Hon skar brödet med en ___.", "kniv") >= 0.5


@pytest.mark.parametrize("word", ["hund", "bil", "film", "man", "kniv"])
@pytest.mark.parametrize("sentence", ["Vi såg en ___.", "Vi såg en ___ i går."])
def test_an_open_gap_reads_under_30(said, sentence, word):
    assert said(sentence, word) < 0.3


@pytest.mark.parametrize("word", ["dog", "car", "movie"])
def test_an_open_english_gap_reads_under_30(said, word):
    assert said("We saw a ___.", word, "en") < 0.3


@pytest.mark.parametrize("word", ["paraply", "tandborste", "skynda sig", "kudde"])
def test_an_everyday_word_gets_a_high_figure_no_warning_and_no_nonsense(library, word):
    result = Suggester(library, "sv").suggest(word)
    assert result.suggestions[0].guessability > 0.6 and not result.advice
    rivals = {rival for found in result.suggestions for rival in found.rivals}
    assert rivals.isdisjoint(["barn", "tag", "ord", "slut", "sig", "sprit", "bil", "å", "men"])


def test_the_bundled_model_names_a_rival_that_it_is_sure_of(over):
    (found,) = over("En elefant är mycket större än en häst.").suggest("stor").suggestions
    assert "mindre" in found.rivals
