"""A default first run ends in right cards, against tiny files in the publishers' shapes."""

import re

import pytest

from benchmarks.first_run import PAIRS, first_run, served_offers


@pytest.mark.parametrize("pair", PAIRS)
def test_the_first_cards_are_defined_in_the_learners_language(pair, tmp_path):
    if pair.startswith("ja"):
        pytest.importorskip("lindera")
    with served_offers(pair, tmp_path, is_tiny=True) as offers:
        cards = first_run(pair, offers, tmp_path / "home").cards
    for word, meaning in PAIRS[pair].items():
        assert meaning in cards[word]["Definition"]
        assert word not in cards[word]["Definition"]
        assert re.search(rf"{{{{c1::{word}", cards[word]["Text"])
