"""How `suggest` heads its list, and what it does with text that is not valid."""

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.library import Library
from cloze_ai.suggest import Suggester


def suggest(word):
    return CliRunner().invoke(main, ["suggest", word, "--lang", "sv", "-n", "20"])


def test_a_mixed_list_names_each_of_its_words():
    head, *lines = suggest("hyra").stdout.splitlines()
    assert set(head.split(", ")) == {"en hyra (noun)", "att hyra (verb)"}
    assert {line.partition(" = ")[0].strip() for line in lines} >= set(head.split(", "))


def test_a_list_of_one_word_has_its_definition_alone():
    assert suggest("paraply").stdout.startswith("ett paraply (noun)\n  = umbrella")


def test_bytes_of_another_encoding_are_refused():
    assert "set the terminal's encoding" in suggest("f\udce4ngelse").stderr


@pytest.mark.parametrize("query", ["para\ud800ply", "paraply - umb\udc80rella", "\ud800 paraply"])
def test_the_python_api_passes_over_a_lone_surrogate(tmp_path, query):
    assert Suggester(Library(tmp_path), "sv").suggest(query).suggestions[0].word == "paraply"
