"""One Anki runs all the steps, as each start takes seconds."""

import sys

import pytest
from harness import in_anki

pytest.importorskip("aqt")
from aqt.qt import QApplication, QColor, QImage
from learner import (
    activate,
    add,
    card_text,
    drop,
    found,
    open_suggest,
    pick,
    press,
    search,
    type_text,
)


@in_anki
def test_a_learner_makes_cards_from_the_starter(anki):
    assert "numpy" not in sys.modules
    window = open_suggest(anki)
    for step in (
        type_enter_enter,
        a_card_is_marked_and_not_added_twice,
        ticked_sentences_are_one_undo_step,
        edits_reach_the_card,
        a_lost_word_or_a_bad_picture_is_named,
        the_newest_search_wins,
        an_ambiguous_word_offers_choices,
        a_pasted_sentence_shows_its_gaps,
        settings_steer_what_to_learn_next,
        choices_are_remembered,
    ):
        step(anki, window)


def type_enter_enter(anki, window):
    type_text("paraply")
    press("Return")
    best = found(anki, window)[0].suggestion
    anki.wait_until(lambda: "umbrella" in card_text(anki, window))
    assert "paraply" not in card_text(anki, window)
    press("Alt+B")
    anki.wait_until(lambda: best.sentence in card_text(anki, window))
    press("Ctrl+L")
    (note,) = add(anki, window)
    assert (note["Word"], "{{c1::paraply" in note["Text"]) == ("paraply", True)
    assert anki.col.decks.name(note.cards()[0].did) == "Cloze AI"
    assert window.query.selectedText() == "paraply"
    assert window.first_run.isVisible()


def a_card_is_marked_and_not_added_twice(anki, window):
    sentences = window.results.sentences
    assert "In your collection" in sentences.itemDelegate().document(0).toPlainText()
    press("Return")
    assert "already" in window.add_bar.status.text()
    anki.mw.undo()
    anki.wait_until(lambda: not sentences.has_card(sentences.rows[0]))
    assert anki.col.note_count() == 0


def ticked_sentences_are_one_undo_step(anki, window):
    search(anki, window, "hund")
    press("Tab", "Space", "Down", "Space")
    assert window.add_bar.button.text() == "&Add 2 cards"
    assert len(add(anki, window)) == 2
    anki.mw.undo()
    anki.wait_until(lambda: anki.col.note_count() == 0)


def edits_reach_the_card(anki, window):
    search(anki, window, "skjorta")
    photo = QImage(3000, 1500, QImage.Format.Format_RGB32)
    photo.fill(QColor("teal"))
    QApplication.clipboard().setImage(photo)
    press("Ctrl+V")
    anki.wait_until(window.results.card.picture.remove.isVisible)
    press("Alt+O")
    type_text("<i>min</i>")
    press("Ctrl+L", "Down", "Alt+I", "Ctrl+A")
    type_text("a <b>top</b>")
    anki.wait_until(lambda: "a <b>top</b>" in card_text(anki, window))
    press("Alt+S", "Ctrl+A")
    type_text("Han stryker sina <u>skjortor</u> varje söndag.")
    (note,) = add(anki, window, "Ctrl+Return")
    assert "&lt;u&gt;{{c1::skjortor" in note["Text"]
    assert note["Definition"].startswith("a &lt;b&gt;top")
    assert note["Personal"] == "&lt;i&gt;min&lt;/i&gt;"
    (name,) = anki.col.media.files_in_str(note.mid, note["Picture"])
    assert QImage(f"{anki.col.media.dir()}/{name}").width() == 900


def a_lost_word_or_a_bad_picture_is_named(anki, window):
    search(anki, window, "hus")
    problem, before = window.results.card.problem, anki.col.note_count()
    (anki.folder / "broken.png").write_text("no picture")
    press("Alt+S", "End", "Space", "Ctrl+L", "Down")
    drop(window, anki.folder / "broken.png")
    anki.pause(0.5)  # past the pause after typing, which must end with its row
    anki.wait_until(lambda: "broken.png: not a picture" in problem.text(), 10)
    press("Alt+S", "Ctrl+A")
    type_text("Här saknas ordet.")
    press("Ctrl+Return")
    anki.wait_until(lambda: "lost “hus”" in problem.text())
    assert anki.col.note_count() == before


def the_newest_search_wins(anki, window):
    for word in ("och", "hund", "paraply"):
        press("Ctrl+L")
        type_text(word)
        press("Return")
    found(anki, window)
    anki.pause(0.5)
    assert {row.suggestion.word for row in window.results.sentences.rows} == {"paraply"}
    assert not search(anki, window, 'qqq*"')
    assert window.results.message.isVisible() and not window.add_bar.button.isEnabled()


def an_ambiguous_word_offers_choices(anki, window):
    first = search(anki, window, "får")[0].suggestion.word
    press("Ctrl+2")
    anki.wait_until(lambda: found(anki, window)[0].suggestion.word != first)
    assert {first, window.results.sentences.rows[0].suggestion.word} == {"får", "få"}
    assert [button.isChecked() for button in window.readings.buttons][:2] == [False, True]


def a_pasted_sentence_shows_its_gaps(anki, window):
    sentence = "Min farbror dricker kaffe ur en stor kopp."
    rows = search(anki, window, sentence)
    assert {row.sentence for row in rows} == {sentence}
    assert {"kaffe", "kopp"} <= {row.suggestion.word for row in rows}


def settings_steer_what_to_learn_next(anki, window):
    press("Alt+T")
    settings = anki.window("SettingsWindow")
    activate(anki, settings)
    press("Alt+M", "Ctrl+A")
    type_text("500")
    press("Return")
    anki.wait_until(lambda: settings.closed)
    activate(anki, window)
    window.next_words.click()
    words = {row.suggestion.word for row in found(anki, window)}
    known = anki.module("ui.session").suggester("sv").commonest(500)
    assert len(words) > 3 and not words & known


def choices_are_remembered(anki, window):
    search(anki, window, "ko")
    pick(window.corpus, "starter")
    found(anki, window)
    press("Alt+D", "Ctrl+A")
    type_text("Svenska::<Djur>")
    (note,) = add(anki, window, "Ctrl+Return")
    assert anki.col.decks.name(note.cards()[0].did) == "Svenska::<Djur>"
    press("Escape")
    assert window.closed
    window = open_suggest(anki)
    anki.wait_until(lambda: window.corpus.value == "starter")
    assert window.add_bar.deck.currentText() == "Svenska::<Djur>"
