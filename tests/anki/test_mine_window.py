"""Cards from a text. The sentences are the starter's, and so model-written."""

from pathlib import Path

import pytest
from harness import in_anki

pytest.importorskip("aqt")
from aqt.qt import QApplication, Qt
from learner import activate, drop, found, open_suggest, press


def sentences(anki, topic):
    lines = (Path(anki.module("starter").__file__).with_name("sv") / f"{topic}.txt").read_text(
        "utf-8"
    )
    own = (line.strip() for line in lines.splitlines() if line.startswith("  "))
    return [line.replace("[", "").replace("]", "") for line in own][::3][:60]


def opened(anki):
    anki.action("Make cloze cards from a text").trigger()
    return activate(anki, anki.window("MineWindow"))


def ready(anki, window):
    anki.wait_until(
        lambda: window.add_button.isEnabled() or "problem" in window.message.objectName()
    )
    assert window.add_button.isEnabled(), window.message.text()
    return window.plan.cards


def cards(anki):
    return len(anki.col.find_notes("tag:cloze-ai"))


def add_all(anki, window):
    activate(anki, window)  # on a busy machine, Anki's progress box has taken the focus
    press("Ctrl+Return")
    anki.wait_until(lambda: window.message.text().startswith("✓"))


@in_anki
def test_a_pasted_article_and_subtitles_each_become_twenty_cards(anki):
    window = opened(anki)
    QApplication.clipboard().setText(" ".join(sentences(anki, "nature")))
    press("Ctrl+V", "Ctrl+Return")
    ready(anki, window)
    assert window.summary.text().startswith("You know ") and "Set my level" in window.message.text()
    add_all(anki, window)
    assert cards(anki) == 20 and not anki.module("ui.session").library().items("corpus")

    cues = (
        f"{n}\n00:{n:02}:00,000 --> 00:{n:02}:03,000\n{text}\n"
        for n, text in enumerate(sentences(anki, "town"))
    )
    (anki.folder / "film.srt").write_text("\n".join(cues), "utf-8")
    first = window.plan
    drop(window, anki.folder / "film.srt")
    anki.wait_until(lambda: window.plan not in (None, first))
    ready(anki, window)
    add_all(anki, window)
    assert cards(anki) == 40 and anki.col.find_notes("Source:film")
    anki.col.undo()
    assert cards(anki) == 20

    window.source.keep.click()
    anki.wait_until(lambda: "My texts (sv): kept 60" in window.message.text())


@in_anki
def test_one_key_marks_a_word_swaps_its_sentence_or_sets_the_level(anki):
    window, marks = opened(anki), anki.module("notes.marks")
    window.source.pasted.setPlainText(
        "Han sitter i fängelse, och fängelset är hans.\nTjuven dömdes till tre års fängelse."
    )
    press("Ctrl+Return")
    rows = ready(anki, window)
    place = window.table.position
    assert (rows[place].word.text, rows[place].word.in_text.count) == ("fängelse", 3)
    for source in ("Pasted text", "Cloze AI starter", "Pasted text"):
        assert rows[place].suggestion.source.startswith(source)
        press("S")
    before = window.summary.text()
    press("K")
    anki.wait_until(lambda: rows[place].state == "known")
    press("Up", "Right")
    assert window.table.position == place and rows[place].state == "known"
    assert not rows[place].ticked and window.summary.text() != before
    listed = anki.module("ui.marking").MarkedWindow.present_one(anki.mw)
    anki.wait_until(lambda: [word.lemma for word in listed.table.values] == ["fängelse"])
    activate(anki, window).table.setFocus()
    press("Ctrl+Z")
    anki.wait_until(lambda: rows[place].ticked and not listed.table.values)
    assert not marks.marked_words(anki.col, "sv")

    greyed = window.table.currentItem()
    press("Space")
    light = anki.wait_until(lambda: greyed.data(0, Qt.ItemDataRole.ForegroundRole))
    anki.theme(dark=True)
    assert greyed.data(0, Qt.ItemDataRole.ForegroundRole).lightness() > light.lightness()

    press("Alt+V")
    level = activate(anki, anki.window("LevelWindow"))
    anki.wait_until(level.yes.isEnabled)
    for key in "YNNN":
        if not level.closed:
            press(key)
    assert anki.module("ui.session").remember(anki.col).known_commonest == 2000
    anki.wait_until(lambda: window.plan and len(window.plan.cards) < len(rows))

    clipping = "Ön\n- Your Highlight on Location 1 | Added in 2024\n\n{}\n==========\n".format
    path = anki.folder / "My Clippings.txt"
    path.write_text(clipping("huset") + clipping("Barnen hittade en igelkott i skolan."), "utf-8")
    first = window.plan
    drop(window, path)
    anki.wait_until(lambda: window.plan not in (None, first))
    assert [row.word.text for row in window.plan.cards] == ["hus", "igelkott"]


@in_anki
def test_a_word_that_is_marked_leaves_the_next_words(anki):
    window = open_suggest(anki)
    window.next_words.click()
    first = found(anki, window)[0].suggestion.key
    window.results.sentences.setFocus()
    press("I")
    anki.wait_until(lambda: window.results.sentences.rows[0].suggestion.key != first)
    window.next_words.click()
    assert first not in [row.suggestion.key for row in found(anki, window)]


@in_anki
def test_undo_gives_look_ups_back_and_an_unticked_one_is_not_done(anki):
    def listed():
        before = window.plan
        drop(window, path)
        anki.wait_until(lambda: window.plan not in (None, before))
        return sorted(row.word.text for row in ready(anki, window))

    clipping = "Ön\n- Your Highlight on Location 1 | Added in 2024\n\n{}\n==========\n".format
    path, window = anki.folder / "My Clippings.txt", opened(anki)
    path.write_text("".join(map(clipping, ["paraplyet", "cykeln", "mjölken"])), "utf-8")
    assert listed() == ["cykel", "mjölk", "paraply"]
    unticked = window.plan.cards[window.table.position].word.text
    press("Space")
    add_all(anki, window)
    assert cards(anki) == 2 and listed() == [unticked]
    anki.col.undo()
    assert listed() == ["cykel", "mjölk", "paraply"]
