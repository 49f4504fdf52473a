"""Joining two glossaries through English. The model-written rows have the publisher's shape."""

import json

import pytest

from cloze_ai.dictionary.bridged import bridged
from cloze_ai.dictionary.readers import read_dictionary


def glossary(label, words):
    if not label:
        return words.split(", ")
    items = [{"tag": "li", "content": word} for word in words.split(", ")]
    parts = [
        {"tag": "div", "data": {"content": "sense-label"}, "content": label},
        {"tag": "ul", "data": {"content": "glossary"}, "content": items},
    ]
    return [{"type": "structured-content", "content": {"tag": "div", "content": parts}}]


@pytest.fixture
def joined(tmp_path):
    """Joins senses, each an English word, a label, and its translations into two languages."""

    def side(senses, column):
        terms = {}
        for sense in senses:
            if sense[column]:
                terms.setdefault(sense[0], []).extend(glossary(sense[1], sense[column]))
        rows = [[word, "", "n", "n", 0, items, 0, ""] for word, items in terms.items()]
        (path := tmp_path / f"{column}.json").write_text(json.dumps(rows))
        return read_dictionary(path, "en")

    def join(*senses):
        entries = bridged(side(senses, 2), side(senses, 3))
        return {entry.word: [sense.text for sense in entry.senses] for entry in entries}

    return join


@pytest.mark.parametrize("label", ["", "Translations", "translations to be checked"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_list_that_mixes_all_senses_joins_nothing(joined, label, order):
    senses = [("spring", "season", "vår", "весна"), ("spring", label, "fjäder", "джерело")]
    assert joined(*senses[::order]) == {"vår": ["весна"]}


def test_a_rare_sense_never_passes_for_the_only_one(joined):
    reign = "reign", "period of a monarch", "regering", "царювання"
    bread = "bread", "food", "bröd", "хліб"
    assert "regering" not in joined(reign, bread, ("government", "cabinet", "regering", ""))
    both = joined(reign, ("government", "cabinet", "regering", "уряд"))
    assert both == {"regering": ["уряд", "царювання"]}


def test_chinese_is_found_in_both_scripts_and_russian_without_its_stress(joined):
    senses = ("bank", "institution", "銀行 /银行", "Bank"), ("falcon", "bird", "со́кол", "Falke")
    assert joined(*senses) == {"銀行": ["Bank"], "银行": ["Bank"], "сокол": ["Falke"]}
