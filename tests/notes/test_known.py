import time

import pytest
from anki.cards import FSRSMemoryState

from cloze_ai.errors import ClozeError
from cloze_ai.language.readings import Reading, WordSet
from cloze_ai.notes.known import known_words, search_options
from cloze_ai.notes.settings import Settings

DECK = Settings(known_decks=("Glosor", "Deleted since"))


@pytest.fixture
def learnt(col, word_notes):
    """Bil and hus are mature, katt is young, hund is suspended and fisk is new."""
    rows = [("car", "en bil"), ("house", "hus<br>huset"), ("cat", "katt"), ("dog", "hund")]
    car, house, cat, dog, _ = [
        col.card_ids_of_note(note)[0] for note in word_notes(*rows, ("fish", "fisk"))
    ]
    (elsewhere,) = col.card_ids_of_note(*word_notes(("cow", "ko"), deck="Other"))
    col.sched.set_due_date([car, house, dog, elsewhere], "30!")
    col.sched.set_due_date([cat], "3!")
    col.sched.suspend_cards([dog])
    return car, cat


def test_with_no_source_nothing_is_assumed(col, suggester):
    assert known_words(col, Settings(), suggester) is None


def test_mature_cards_of_the_chosen_decks_are_known(col, suggester, learnt):
    undo = col.undo_status()
    assert known_words(col, DECK, suggester) == {Reading("bil", "noun", "common"), "hus"}
    assert col.undo_status() == undo


def test_retrievability_decides_where_fsrs_has_seen_the_card(col, suggester, learnt):
    col.set_config("fsrs", True)
    for card_id, days_ago in zip(learnt, (300, 1), strict=True):
        card = col.get_card(card_id)
        card.memory_state = FSRSMemoryState(stability=10, difficulty=5)
        card.last_review_time = int(time.time()) - days_ago * 86400
        col.update_card(card)
    assert known_words(col, DECK, suggester) == {"katt", "hus"}


def test_the_settings_become_the_options_of_a_search(col, suggester, tmp_path):
    path = tmp_path / "known.txt"
    path.write_text("en igelkott\n", "utf-8")
    settings = Settings(known_list=str(path), known_commonest=100, blocked=("Krig",), max_words=9)
    options = search_options(col, settings, suggester)
    known = WordSet(options.known)
    assert known.holds("igelkott") and known.holds("och") and not known.holds("krig")
    assert (options.blocked, options.max_words, options.corpus) == ({"krig"}, 9, None)
    path.unlink()
    with pytest.raises(ClozeError, match=r"known\.txt"):
        search_options(col, settings, suggester)
