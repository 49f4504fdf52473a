"""First cards from real news and Folkets lexikon, with no pretrained model."""

import pytest

from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester

SOUND_FIRST = Options(sound_first=True)
"""As every window and command searches."""


@pytest.fixture(scope="module")
def first(shared, tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("real"))
    texts = "sv/dev/news.txt", "sv/test/ntrex.txt", "sv/train/tatoeba.txt.xz"
    library.import_corpus([shared / text for text in texts], "sv", name="texts")
    library.import_dictionary(shared / "formats/dictionaries/folkets_sv_en.tsv", "sv")
    return lambda query: Suggester(library, "sv").suggest(query, SOUND_FIRST).suggestions[0]


@pytest.mark.parametrize(
    ("query", "right", "wrong"),
    [
        ("pass", "reser", "port"),
        ("anställa", "employ", "~"),
        ("gift", "married", "poison"),
        ("ge upp", "give up", "~"),
        ("fil", "file", "milk"),
        ("diska", "dishes", "disqualify"),
        ("spis", "–", "nourishment"),
        ("mätt", "full", "~"),
        ("kaka", "cookie", "loaf"),
        ("hylla", "shelf", "tribute"),
        ("att få - get", "get", "allowed"),
        ("hälsa på - greet", "greet", "visit"),
        ("gifta sig", "marr", "~"),
        ("ta reda på ngt", "find out", "~"),
        ("tycka om ngn/ngt", "like", "think"),
        ("skynda sig", "hurry", "~"),
        ("lita på", "rely on", "~"),
        ("en rätt - dish", "dish", "right"),
        ("slå på - switch on", "switch on", "hit"),
        ("göra slut - break up", "break up", "~"),
        ("ett ljus - light", "light", "candle"),
    ],
)
def test_the_card_has_the_sense_of_its_sentence_and_no_warning(first, query, right, wrong):
    found = first(query)
    assert right in found.definition and wrong not in found.definition and not found.warnings


def test_a_participle_that_opens_a_sentence_is_not_taken_for_the_adjective(first):
    assert not first("mätt").sentence.startswith("Mätt i")


@pytest.mark.parametrize("query", ["tåg - giraffe", "halsa", "kora"])
def test_a_card_that_may_be_wrong_says_so(first, query):
    assert first(query).warnings
