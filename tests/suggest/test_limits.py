"""The learner's limits narrow the hits themselves, however many others come first."""

from itertools import product

import pytest

from cloze_ai.language.tokens import sentence_key
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester

COMMON = [f"Vi såg en bil vid huset nummer {''.join(p)}." for p in product("abcdefghijk", repeat=3)]
LONG = (
    "När vi kom hem från landet sent på kvällen stod det en stor röd bil utanför grinden och "
    "ingen av oss visste vems den var."
)
SHORT = "Bilen är min."


@pytest.fixture(scope="module")
def suggester(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"))
    library.import_text("\n\n".join([*COMMON, LONG, SHORT]), "sv", name="many")
    library.import_text("Hon tvättar sin bil i dag.", "sv", name="one")
    library.switch(library.find("starter", "sv"), False)
    return Suggester(library, "sv")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"min_words": 22}, {LONG}),
        ({"max_words": 3}, {SHORT}),
        ({"blocked": frozenset(["hus", "tvätta"])}, {LONG, SHORT}),
        ({"used": frozenset(map(sentence_key, COMMON)), "corpus": "many"}, {LONG, SHORT}),
        ({"corpus": "one"}, {"Hon tvättar sin bil i dag."}),
    ],
)
@pytest.mark.parametrize("hurry", [False, True])
def test_the_few_that_pass_are_found(suggester, options, expected, hurry):
    found = suggester.suggest("bil", Options(hurry=hurry, **options)).suggestions
    assert {suggestion.sentence for suggestion in found} == expected


def test_words_are_counted_as_tokens_and_not_by_spaces(over):
    suggester = over("Ta bil/buss/tåg hem.", "Bilen – min – står – här.")
    for count, start in ((5, "Ta"), (4, "Bilen")):
        (found,) = suggester.suggest("bil", Options(min_words=count, max_words=count)).suggestions
        assert found.sentence.startswith(start)


def test_the_starter_is_narrowed_too(library):
    found = Suggester(library, "sv").suggest("och", Options(min_words=13)).suggestions
    assert len(found) == 5 and all(len(s.sentence.split()) >= 13 for s in found)
