"""Every window and command gives the same first card for the same word and limits.

The windows are taken at the calls that they make. The sentences are model-written.
"""

import json

import pytest
from anki.collection import Collection
from anki.lang import set_lang
from click.testing import CliRunner

from cloze_ai.cards.listing import draft_of, list_query
from cloze_ai.cards.mining import plan_text
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cli import main
from cloze_ai.files.progress import no_progress
from cloze_ai.library import Library
from cloze_ai.library.texts import TextReader
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.apkg import import_package
from cloze_ai.notes.draft import fields_of, with_fewer_answers
from cloze_ai.notes.known import search_options
from cloze_ai.notes.plans import new_plan
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.sources import COMMON_WORDS, WordSource
from cloze_ai.notes.top_up import words_to_top_up
from cloze_ai.suggest import Suggester

SETTINGS = Settings()
LIMITS = "--min-words", SETTINGS.min_words, "--max-words", SETTINGS.max_words
NEWS = """
och sedan tog han på sig en vinterhatt och

och han kom hem med en smugglare som

Vi såg en smugglare där borta.

Paraplyet gick sönder.
"""


@pytest.fixture
def col(tmp_path):
    set_lang("en")
    collection = Collection(str(tmp_path / "learner.anki2"))
    yield collection
    collection.close()


@pytest.fixture(params=["pack", "pretrained model"])
def suggester(request, home):
    Library(home).import_text(NEWS, "sv", name="news")
    if request.param == "pretrained model":
        request.getfixturevalue("install_model")()
    return Suggester(Library(home), "sv")


def run(*arguments):
    done = CliRunner().invoke(main, [*map(str, arguments), "--lang", "sv"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def card_of(suggestion):
    """What a learner sees of a suggestion, or of the JSON that is printed for it."""
    printed = suggestion if isinstance(suggestion, dict) else suggestion.as_json()
    keys = "sentence", "gaps", "definition", "form", "hint", "grammar", "warnings", "problems"
    return json.loads(json.dumps({key: printed[key] for key in keys}))


def in_the_suggest_window(col, suggester, query):
    return list_query(suggester, search_options(col, SETTINGS, suggester), query)


def assert_deck_holds(col, package, draft):
    import_package(col, package)
    (note,) = map(col.get_note, col.find_notes(f'"Word:{draft.suggestion.word}"'))
    assert dict(note.items()) == fields_of(with_fewer_answers(draft, keeps_quick=True), "sv")
    assert note.has_tag("cloze-ai-check") == bool(draft.suggestion.warnings)


@pytest.mark.parametrize(
    ("query", "has_warning"),
    [
        ("paraply", False),
        ("en rätt - dish", False),
        ("tycka om", False),
        ("smugglare", True),
        ("vinterhatt", True),
        ("tåg - apple", True),
    ],
)
def test_a_listed_word(col, suggester, tmp_path, query, has_warning):
    draft = draft_of(in_the_suggest_window(col, suggester, query).rows[:1], suggester)
    card = card_of(draft.suggestion)
    assert bool(card["warnings"]) == has_warning

    printed = json.loads(run("suggest", query, "--json", "-n", 1, *LIMITS))
    assert card_of(printed["suggestions"][0]) == card

    words = WordSource(pasted=query).words(col, suggester.commonest(COMMON_WORDS), "")
    for rules in (PlanRules(), PlanRules(sentences=2, rotate=3)):
        batch = new_plan(col, words, suggester, SETTINGS, rules)
        batch.run()
        assert card_of(batch.cards[0].suggestion) == card

    (tmp_path / "words.txt").write_text(query, "utf-8")
    options = "-o", tmp_path / "deck.apkg", "--doubtful", "--rotate", 1
    report = run("deck", tmp_path / "words.txt", *options)
    assert "; ".join(card["warnings"]) in report
    assert_deck_holds(col, tmp_path / "deck.apkg", draft)


@pytest.mark.parametrize(
    ("text", "is_the_texts_own"),
    [("I regnet fällde han upp sitt paraply.", True), ("fällde upp sitt paraply.", False)],
    ids=["its own sentence", "one that is cut off"],
)
def test_a_mined_word(col, suggester, home, tmp_path, text, is_the_texts_own):
    (path := tmp_path / "text.txt").write_text(text, "utf-8")
    (known := tmp_path / "known.txt").write_text("regn\nfälla\nupp\nfälla upp\nta", "utf-8")
    settings = Settings(known_list=str(known))
    options = search_options(col, settings, suggester)
    read = TextReader("sv").file(path, no_progress)
    window = plan_text(read, suggester, options, PlanRules(rotate=3), frozenset(), no_progress)
    window.run()
    (draft,) = window.drafts().values()
    card = card_of(draft.suggestion)
    if is_the_texts_own:
        assert card["sentence"] == text
    else:
        assert card == card_of(list_query(suggester, options, "paraply").rows[0].suggestion)

    printed = run("mine", path, "--known", known, "--json", "-o", tmp_path / "deck.apkg")
    assert card_of(json.loads(printed)["suggestions"][0]) == card
    assert_deck_holds(col, tmp_path / "deck.apkg", draft)


@pytest.mark.parametrize("query", ["paraply", "ett ljus - candle"])
def test_the_sentence_that_is_added_to_a_card(col, suggester, query):
    first, *_ = rows = in_the_suggest_window(col, suggester, query).rows
    rows[-1].sentence = f"Här står ordet {first.suggestion.word} i dag."
    rows[-1].definition = first.definition
    add_drafts(col, [draft_of(rows[-1:], suggester)], SETTINGS)
    words = words_to_top_up(col, col.find_notes(""), SETTINGS)["sv"]
    top_up = Plan(words, suggester, search_options(col, SETTINGS, suggester), PlanRules(rotate=2))
    top_up.run()
    assert card_of(top_up.cards[0].suggestion) == card_of(first.suggestion)


@pytest.mark.parametrize(
    ("phrase", "sentence"),
    [
        ("Ta hand om dig", "Ta hand om dig nu, så ses vi snart."),
        (
            "inte sälja skinnet innan björnen är skjuten",
            "Man ska inte sälja skinnet innan björnen är skjuten.",
        ),
    ],
)
def test_the_window_searches_for_a_long_or_capitalised_phrase(col, home, phrase, sentence):
    Library(home).import_text(sentence, "sv", name="news")
    suggester = Suggester(Library(home), "sv")
    listing = in_the_suggest_window(col, suggester, phrase)
    assert not listing.many_words and sentence in [row.sentence for row in listing.rows]
    assert in_the_suggest_window(col, suggester, sentence).many_words
