"""A search reads only the sentences that may still get a place."""

from dataclasses import dataclass, field, replace

import pytest

from cloze_ai.cards.card import Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.models.calibrations import USUAL_MODEL, calibration
from cloze_ai.models.interface import Guess
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.scoring import best_first
from cloze_ai.suggest.words.query import Query

GOOD = "Tjuven dömdes till två års fängelse.", "Domaren skickade honom i fängelse för brottet."
POOR = "Men Anna såg också ett fängelse, säger han.", "Därför gick Per till ett fängelse, sa hon."


@dataclass
class Reader:
    """A model that notes what it reads."""

    read: set = field(default_factory=set)
    calibration: dict = field(default_factory=lambda: calibration(USUAL_MODEL, "sv"))

    def guess(self, blanks, *, quick=False):
        self.read.update(blank.text for blank in blanks)
        return [Guess(1, ({},) * len(blank.spans)) for blank in blanks]


def read_for(library, count):
    resources = replace(load_resources(library, "sv"), best_model=Reader())
    suggest_word(Query.parse("fängelse", resources.language), resources, Options(count))
    return resources.best_model.read


def test_the_best_model_reads_a_hopeless_sentence_only_to_fill_the_list(over, library, monkeypatch):
    over(*POOR, *GOOD)
    assert read_for(library, 1) == set(GOOD)
    assert read_for(library, 4) == {*GOOD, *POOR}
    monkeypatch.setattr(best_first, "CAUTION", 99)
    assert read_for(library, 1) == {*GOOD, *POOR}


def test_a_good_clue_is_found_behind_hundreds_of_tidier_hits(over):
    things = [
        "bord",
        "stol",
        "katt",
        "hund",
        "bok",
        "sko",
        "bil",
        "båt",
        "dörr",
        "lampa",
        "sked",
        "väg",
        "sten",
        "boll",
        "cykel",
        "ring",
    ]
    tidy = [f"Vi såg en {a} och en {b} vid ett fängelse." for a in things for b in things if a < b]
    tidy += [text.replace("Vi såg", "De har") for text in tidy]
    clued = "Tjuven dömdes till fängelse."
    assert over(*tidy, clued).suggest("fängelse").suggestions[0].sentence == clued


@pytest.mark.parametrize("word", ["vara", "hus", "tycka om"])
def test_a_longer_list_begins_with_the_shorter(library, word):
    suggester = Suggester(library, "sv")
    longest = suggester.suggest(word, Options(45)).suggestions
    assert len({one.sentence for one in longest}) == len(longest)
    for count in (1, 3, 21):
        assert suggester.suggest(word, Options(count)).suggestions == longest[:count]


def test_a_batch_finds_its_spares_when_they_are_asked_for(over):
    suggester = over(*POOR, *GOOD)
    listed = suggester.suggest("fängelse").suggestions
    plan = Plan([Word("fängelse")], suggester, Options(), PlanRules())
    plan.run()
    assert plan.cards[0].candidates == listed[:1] and plan.lacks_spares(0)
    assert plan.swap(0) and plan.cards[0].suggestion == listed[1]
    assert plan.cards[0].candidates == listed and not plan.lacks_spares(0)
