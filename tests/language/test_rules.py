"""A language's rules are data."""

import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.language import Compound, Language, compounds
from cloze_ai.language.rules import Rules, all_rules, described_languages, rules_of
from cloze_ai.language.tags import form_name
from cloze_ai.suggest.rules.form_rules import form_faults
from cloze_ai.suggest.words.passage import Passage


@pytest.fixture
def sv():
    return Language("sv", BUNDLED / "sv")


@pytest.mark.parametrize("code", described_languages())
def test_a_file_adds_to_what_holds_for_all(code):
    assert rules_of(code).names and rules_of(code).abbreviations >= rules_of("zu").abbreviations


@pytest.mark.parametrize("key", [key.name for key in fields(Rules)[1:]])
def test_a_key_is_in_the_manual(key):
    page = (Path(__file__).parents[2] / "docs" / "languages.md").read_text("utf-8")
    assert re.search(rf"`\[?{key}\]?`", page)


def test_a_packs_lists_replace_the_languages(tmp_path):
    (tmp_path / "words.json").write_text('{"pronouns": "Hen", "articles": {"ein": "noun"}}')
    rules = rules_of("sv").with_lists_of(tmp_path / "words.json")
    assert (rules.pronouns, rules.articles) == ({"hen"}, {"ein": ("noun", "")})
    assert rules.formulas == rules_of("sv").formulas


def test_a_key_that_a_released_pack_may_have_is_passed_over_and_an_unknown_one_refused(tmp_path):
    (tmp_path / "words.json").write_text('{"modals": "can", "pronouns": "hen"}')
    assert rules_of("zu").with_lists_of(tmp_path / "words.json").pronouns == {"hen"}
    (tmp_path / "words.json").write_text('{"pronuns": "hen"}')
    with pytest.raises(TypeError, match="pronuns"):
        rules_of("zu").with_lists_of(tmp_path / "words.json")


def test_no_key_is_there_for_one_language_alone():
    """Nouns with capitals are also detected, in any language."""
    for key in {key.name for key in fields(Rules)} - {"capital_nouns"}:
        assert sum(bool(getattr(rules, key)) for rules in all_rules()) > 1, key


def test_a_form_is_named_by_its_language():
    names = [form_name("verb", "Tense=Past|Voice=Pass", rules_of(code)) for code in ("sv", "es")]
    assert names == ["past s-form", "past passive"]


@pytest.mark.parametrize(
    ("rule", "text", "gaps", "fault"),
    [
        ("headline_forms", "Vann loppet med tre sekunder.", (), "fragment"),
        ("stray_words", "Det är bilen s fel att vi kom sent.", (), "debris"),
    ],
)
def test_a_rule_is_off_until_the_data_switches_it_on(sv, rule, text, gaps, fault):
    assert fault in form_faults(Passage(Sentence(text), sv), gaps)
    sv.rules = replace(sv.rules, **{rule: getattr(rules_of("zu"), rule)})
    assert fault not in form_faults(Passage(Sentence(text), sv), gaps)


@pytest.mark.parametrize(
    ("word", "first", "last"),
    [("bilkö", "bil", "kö"), ("skogsväg", "skog", "väg"), ("skolbarn", "skola", "barn")],
)
def test_a_compound_is_cut_by_the_languages_letters(sv, word, first, last):
    assert Compound(first, last) in compounds(word, sv)
