"""Other senses, the question of the level, phrases, and the parts of the back.

The sentences are the starter's or model-written. With CLOZE_AI_SHOTS, pictures go to that folder.
"""

import os
from dataclasses import replace

import pytest
from harness import in_anki

pytest.importorskip("aqt")
import test_batch_window as batch
import test_mine_window as mining
from learner import activate, add, found, open_suggest, press, search
from rotating import suggestion

SMALL = 866, 600


def shoot(anki, window, name):
    for theme in ("dark", "light") if (folder := os.environ.get("CLOZE_AI_SHOTS")) else ():
        anki.theme(dark=theme == "dark")
        anki.screenshot(window, f"{folder}/{name}-{theme}.png")


def batch_of(anki, words):
    window = batch.opened(anki)
    batch.choose(window.source.kind, "list")
    window.source.pasted.setPlainText(words)
    batch.previewed(anki, window)
    return window


def level_windows(anki):
    return anki.module("ui.level").LevelWindow.opened()


@in_anki
def test_a_digit_takes_another_sense_and_a_small_window_shows_the_sentence(anki):
    window = batch_of(
        anki, "ett ljus\nen rätt\nmjölk\ntycka om\ncykel\nxyzzy\nslå\nett slag\nen lag"
    )
    cards, table = window.plan.cards, window.table
    first, sense = cards[0].suggestion, cards[0].other_senses[0]
    assert window.row_form.senses.item(0).text().startswith(f"1  {sense[:6]}")
    shoot(anki, window, "batch")
    batch.press(table, "1")
    anki.wait_until(lambda: window.row_form.definition.text() == sense)
    assert cards[0].ticked and cards[0].suggestion.sentence != first.sentence
    assert first.definition in window.row_form.senses.senses
    batch.press(table, "9")

    window.resize(*SMALL)
    anki.wait_until(table.wordWrap)
    assert window.width() < 900 and table.columnWidth(1) > 0.4 * table.width()
    assert table.visualItemRect(table.currentItem()).height() >= 2 * table.fontMetrics().height()
    shoot(anki, window, "batch-small")
    batch.added(anki, window)
    assert anki.col.find_notes(f'"Definition:{sense[:6]}*" Word:ljus')
    window.close()

    window = mining.opened(anki)
    line = "Hennes paraply låg i ett paraplyställ."
    window.source.pasted.setPlainText(f"{line}\n\nVilket ljus!\n\nDe satt i fängelse...")
    press("Ctrl+Return")
    cards = mining.ready(anki, window)
    place = [card.word.text for card in cards].index("paraply")
    window.table.setCurrentItem(window.table.topLevelItem(place))
    assert line in window.row_form.own_line.text() and window.row_form.sentence.text() != line
    window.resize(*SMALL)
    anki.wait_until(window.table.wordWrap)
    assert window.width() == SMALL[0]
    shoot(anki, window, "mine-small")


@in_anki
def test_the_first_batch_asks_for_the_level_and_no_later_one(anki):
    remember = anki.module("ui.session").remember

    def previewed_unasked():
        batch.previewed(anki, window)
        anki.wait_until(lambda: not anki.module("ui.work")._running)
        anki.pause(0.1)
        return not level_windows(anki)

    remember(anki.col, level_asked=False, known_commonest=500)
    window = batch_of(anki, "paraply")
    assert previewed_unasked()

    remember(anki.col, known_commonest=0)
    window.preview_button.click()
    level = activate(anki, anki.window("LevelWindow"))
    shoot(anki, level, "level")
    level.cancel.click()
    assert previewed_unasked() and window.plan.options.known is None

    remember(anki.col, level_asked=False)
    window.preview_button.click()
    level = activate(anki, anki.window("LevelWindow"))
    for key in "YNNN":
        if not level.closed:
            press(key)
    anki.wait_until(lambda: window.plan and window.plan.options.known)
    remember(anki.col, known_commonest=0)
    assert previewed_unasked()


@in_anki
def test_a_phrase_that_holds_the_word_is_one_key_away(anki):
    window = open_suggest(anki)
    search(anki, window, "ta")
    phrase = window.phrases.buttons[0].text()
    assert phrase.startswith("ta ") and window.phrases.isVisible()
    window.resize(*SMALL)
    shoot(anki, window, "phrases")
    activate(anki, window)
    press("Alt+1")
    anki.wait_until(lambda: window.query.text() == phrase)
    assert found(anki, window)[0].suggestion.word == phrase
    assert [note["Word"] for note in add(anki, window)] == [phrase]


@in_anki
def test_each_back_has_its_sentences_aids_and_no_front_has_any(anki):
    def sentence(marked, sounds, *hard_words, **more):
        made = replace(suggestion(anki, marked, "noun"), word="屋根", definition="roof")
        return replace(made, furigana=sounds, hard_words=hard_words, **more)

    roof, line = (0, 2, "やね"), "あの屋根の、"
    first = sentence(
        "|屋根|に氷柱がある。", (roof, (3, 5, "つらら")), ("氷柱", "icicle"), in_place_of=line
    )
    second = sentence("|屋根|で猫が寝た。", (roof, (3, 4, "ねこ"), (5, 6, "ね")), ("猫", "cat"))
    draft = anki.module("cards.card").Draft(first, others=(second, sentence("赤い|屋根|だ。", ())))
    settings = anki.module("notes.settings").Settings(language="ja")
    anki.module("notes.adding").add_drafts(anki.col, [draft], settings)
    (note,) = map(anki.col.get_note, anki.col.find_notes(""))
    note_type = note.note_type()
    note_type["tmpls"][0]["qfmt"] += "<div>{{Extra}}</div>"
    anki.col.models.update_dict(note_type)
    anki.col.decks.select(anki.col.decks.id("Cloze AI"))
    aids = {"氷柱": ("つらら", "icicle"), "猫": ("ねこ", "cat"), "赤い": ()}
    seen = set()
    for turn in range(3):
        card = note.cards()[0]
        card.reps = turn
        anki.col.update_card(card)
        anki.go_to("review")
        anki.wait_until(lambda: "[...]" in anki.text())
        assert "屋根" not in (front := anki.text()) and "やね" not in front
        anki.mw.reviewer._showAnswer()
        anki.wait_until(lambda: "Other sentences" in anki.text())
        (word,) = [word for word in aids if word in anki.text(of=".sentence")]
        back = anki.text()
        for other, parts in aids.items():
            assert [back.count(part) for part in parts] == [int(other == word)] * len(parts)
        assert line in back
        seen.add(word)
        shoot(anki, anki.mw, f"back-{turn}")
        anki.go_to("deckBrowser")
    assert len(seen) == 3


@in_anki
def test_the_download_buttons_fit_a_small_window(anki):
    anki.module("ui.session").remember(anki.col, language="en", own_language="en")
    window = open_suggest(anki)
    anki.wait_until(lambda: len(window.first_run.buttons) >= 3)
    window.resize(*SMALL)
    activate(anki, window)
    shoot(anki, window, "downloads")
    assert window.width() < 950  # its top row sets the least width, by the system's font
    assert all(one.width() >= one.sizeHint().width() for one in window.first_run.buttons)
