"""What holds for every search, whatever its sources and its length."""

from dataclasses import replace

import pytest

from cloze_ai.starter import SOURCE
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.senses.chooser import SenseChooser


@pytest.fixture
def starter(library):
    return Suggester(library, "sv")


@pytest.mark.parametrize("query", ["barn", "en rätt", "tycka om", "ljus - candle"])
@pytest.mark.parametrize("sound_first", [False, True])
def test_the_first_card_does_not_depend_on_the_count(starter, query, sound_first):
    options = Options(sound_first=sound_first)
    firsts = {starter.suggest(query, replace(options, count=n)).suggestions[0] for n in (1, 5, 12)}
    assert len(firsts) == 1


def test_a_long_list_begins_with_the_short_one_and_repeats_nothing(starter):
    short, long = (starter.suggest("barn", Options(count)).suggestions for count in (7, 30))
    assert long[:7] == short
    assert len({suggestion.sentence for suggestion in long}) == 30


def test_a_sense_has_one_id_in_every_search(starter):
    senses = starter.suggest("en rätt").senses
    ids = {}
    for meaning in ("", *senses):
        for suggestion in starter.suggest("en rätt", Options(10), meaning=meaning).suggestions:
            if len(suggestion.sense_ids) == 1:
                ids.setdefault(suggestion.definition, set()).add(suggestion.sense_ids)
    assert ids.keys() == set(senses)
    assert all(len(of_sense) == 1 for of_sense in ids.values())
    assert len(set().union(*ids.values())) == len(senses)


def test_a_definition_by_the_learner_is_no_listed_sense(starter):
    first = starter.suggest("paraply").suggestions[0]
    assert first.sense_ids and not first.with_definition("for rain").sense_ids


def test_each_sentence_gets_its_sense_once(library, starter, monkeypatch):
    library.import_text(
        "Kocken lagade en god rätt av fisk.\n\nAlla har rätt till ett hem.", "sv", name="news"
    )
    asked, choose = [], SenseChooser.choose

    def recording(self, gaps):
        asked.extend(guessed.gap.passage.text for guessed in gaps)
        return choose(self, gaps)

    monkeypatch.setattr(SenseChooser, "choose", recording)
    suggestions = starter.suggest("en rätt - dish").suggestions
    assert {suggestion.source == SOURCE for suggestion in suggestions} == {True, False}
    assert len(asked) == len(set(asked))


def test_the_starter_fills_the_list_where_a_corpus_has_only_a_homograph(library, starter):
    text = "\n\n".join(f"Det är rätt kallt på väg {number} i dag." for number in range(40))
    alone = starter.suggest("en rätt").suggestions
    library.import_text(text, "sv", name="news")
    assert len(starter.suggest("en rätt").suggestions) == len(alone) == 5
