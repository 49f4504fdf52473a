"""Two collections that share their config, as after a sync."""

from dataclasses import replace

import pytest
from anki.collection import Collection

from cloze_ai.library import Library
from cloze_ai.notes.known import search_options
from cloze_ai.notes.settings import Settings, in_language, load_settings, save_settings
from cloze_ai.suggest import Suggester


@pytest.fixture
def other(tmp_path):
    (tmp_path / "other").mkdir()
    collection = Collection(str(tmp_path / "other" / "collection.anki2"))
    yield collection
    collection.close()


def sync(source, target):
    target.set_config("clozeAI", source.get_config("clozeAI"))


def first(col, suggester):
    options = search_options(col, load_settings(col), suggester)
    return suggester.suggest("paraply", options).suggestions[0]


def test_each_keeps_its_own_corpus_and_word_list(col, other, suggester, home, tmp_path):
    (words := tmp_path / "known.txt").write_text("regna\n", "utf-8")
    mine = Settings(corpus="news", known_list=str(words), min_words=5)
    save_settings(col, mine)
    sync(col, other)
    assert load_settings(other) == Settings(min_words=5)
    assert "starter" in first(other, Suggester(Library(home), "sv")).source

    save_settings(other, in_language(Settings(corpus="books", min_words=6), "es"))
    sync(other, col)
    back = in_language(load_settings(col), "sv")
    assert (back.corpus, back.known_list, back.min_words) == ("news", str(words), 6)
    assert in_language(load_settings(other), "sv").corpus == "books"


def test_what_an_earlier_version_synced_counts_only_where_it_exists(col, home):
    earlier = {"corpus": "news", "known_list": r"C:\Users\someone\known.txt"}
    col.set_config("clozeAI", earlier)
    assert "starter" in first(col, Suggester(Library(home), "sv")).source
    save_settings(col, replace(load_settings(col), max_words=20))
    assert earlier.items() <= col.get_config("clozeAI").items()


def test_a_path_that_an_earlier_version_synced_goes_when_it_is_cleared(col, tmp_path):
    (words := tmp_path / "known.txt").write_text("regna\n", "utf-8")
    col.set_config("clozeAI", {"known_list": str(words)})
    save_settings(col, replace(load_settings(col), known_list=""))
    assert "known.txt" not in str(col.get_config("clozeAI"))


def test_a_renamed_deck_stays_chosen(col):
    deck = col.decks.id("Glosor")
    save_settings(col, Settings(deck="Glosor", known_decks=("Glosor",)))
    col.decks.rename(deck, "Svenska::Ord")
    settings = load_settings(col)
    assert (settings.deck, settings.known_decks) == ("Svenska::Ord", ("Svenska::Ord",))
