"""A card's labels are in the learner's language, and its note works in any other."""

import re
from dataclasses import replace

import pytest

from cloze_ai import messages
from cloze_ai.cards.card import Draft
from cloze_ai.language.codes import language_name
from cloze_ai.language.fields import plain_text
from cloze_ai.language.inflections import features
from cloze_ai.language.inflections.features import features_of, name_of
from cloze_ai.language.rules import described_languages, rules_of
from cloze_ai.language.terms import TERMS, tr_terms
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.publishers import offers_for
from cloze_ai.messages import translated_languages, use_language
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.draft import fields_of
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.rotation import script
from cloze_ai.notes.settings import Settings, in_language
from cloze_ai.notes.upkeep import keep_up
from cloze_ai.suggest.values import Suggestion

SHEEP = replace(
    Suggestion("Fåret bräker.", ((0, 5),), "får", 1, 1, 1, 1),
    definition="last part: sheep; almost the same word in your language",
    form="noun, definite singular",
    grammar="ett får · noun · fåret, noun",
)
OTHER = replace(SHEEP, sentence="Fåren betar.", form="noun, definite plural")


@pytest.fixture(autouse=True)
def english_afterwards(monkeypatch):
    monkeypatch.setattr(messages, "_language", "")


def seen(html):
    return re.sub("<[^<>]*>", "", html.replace("<br>", "\n"))


def test_labels_are_translated_and_words_are_not():
    use_language("de")
    fields = fields_of(Draft(replace(SHEEP, in_place_of="Ett får!"), others=(OTHER,)))
    assert seen(fields["Grammar"]) == "ett får · Substantiv · fåret, noun"
    assert "sheep" in seen(fields["Definition"]) and "Form: Substantiv" in seen(fields["Extra"])
    shown = seen(fields["Definition"] + fields["Extra"])
    assert not re.search("noun|definite|last part|almost|same word|Your line", shown)


@pytest.mark.parametrize("language", translated_languages())
def test_a_note_is_read_the_same_in_another_language(col, language):
    use_language(language)
    add_drafts(col, [Draft(SHEEP, others=(OTHER,))], Settings(type_answer=True))
    note = col.get_note(col.find_notes("")[0])
    assert note.tags == ["cloze-ai"] and "data-en" in note["Grammar"]
    keep_up(col)
    written = str(col.models.all())

    use_language("en")
    card = stored_card(col, note.id, Settings())
    assert card.definition == SHEEP.definition and card.sentences[1] == OTHER.sentence
    assert (card.reading.word_class, card.reading.gender) == ("noun", "neuter")
    keep_up(col)
    assert str(col.models.all()) == written


def test_a_label_that_the_learner_has_edited_is_read_as_it_stands():
    use_language("de")
    edited = fields_of(Draft(SHEEP))["Grammar"].replace(">Substantiv<", ">Nomen<")
    assert plain_text(edited) == "ett får · Nomen · fåret, noun"


def test_templates_addresses_and_names_are_the_same_in_every_language():
    def stored():
        offers = offers_for("ja", "de", catalogue()) + offers_for("fi", "en", catalogue())
        deck = in_language(Settings(), "fi").deck
        return script("answers"), deck, [(one.name, one.url, one.others) for one in offers]

    english = stored()
    use_language("es")
    assert stored() == english and language_name("sv") == "sueco"


def test_each_word_of_a_form_is_a_term():
    tags = f"{features._KINDS} {features._CASES} first-person second-person dual definite"
    names = [name_of(features_of(frozenset([tag]))) for tag in tags.split()]
    for code in described_languages():
        names += (name for forms in rules_of(code).forms.values() for name in forms)
    assert {name for name in names if not name.startswith("-")} <= {*TERMS}


def test_the_longest_term_is_translated_and_endings_stay(monkeypatch):
    monkeypatch.setattr("cloze_ai.language.terms.tr_data", lambda term, _: f"<{term}>")
    assert tr_terms("verb, non-past -tai; or 1st or 3rd person te-form") == (
        "<verb><, ><non-past> -tai<; ><or> <1st or 3rd person> <te-form>"
    )
