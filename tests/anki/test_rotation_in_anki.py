"""A card that rotates, in Anki's reviewer, its editors and the add-on's windows."""

import os
import sys

import pytest
from harness import Profile, in_anki, python_of

pytest.importorskip("aqt")
import aqt
from anki.collection import ImportAnkiPackageRequest
from anki.sound import TTSTag
from aqt.qt import Qt
from aqt.sound import Player, av_player
from aqt.tts import TTSPlayer
from learner import activate, add, found, open_suggest, pick, press, search, type_text
from rotating import SENTENCES, add_card, deck_file, place_of, read


def drawn(anki, cause):
    """What the reviewer shows once cause() has made it draw a side anew."""
    web = anki.mw.web
    anki.js(web, "document.querySelector('.sentence')?.classList.add('old')")
    cause()
    is_new = "!!document.querySelector('.sentence:not(.old)')"
    anki.wait_until(lambda: anki.js(web, is_new))
    return read(anki, web)


def study(anki, card):
    anki.go_to("deckBrowser")
    anki.col.decks.select(card.did)
    activate(anki, anki.mw)
    return drawn(anki, lambda: anki.go_to("review"))


def turn_over(anki):
    return drawn(anki, anki.mw.reviewer._getTypedAnswer)


def again(anki):
    return drawn(anki, lambda: anki.mw.reviewer._answerCard(1))


def reviews(anki, card, count):
    front, sides = study(anki, card), []
    for _ in range(count):
        sides.append((front, turn_over(anki)))
        front = again(anki)
    return sides


def edit(anki, note_id, field, old, new):
    note = anki.col.get_note(note_id)
    assert old in note[field]
    note[field] = note[field].replace(old, new)
    anki.col.update_note(note)
    return drawn(anki, anki.mw.reviewer._redraw_current_card)


def shot(anki, widget, name):
    if folder := os.environ.get("CLOZE_AI_SCREENSHOTS"):
        anki.screenshot(widget, f"{folder}/{name}.png")


def six_reviews(anki):
    card = add_card(anki)
    assert [place_of(*sides) for sides in reviews(anki, card, 6)] == [0, 1, 2, 0, 1, 2]
    turn_over(anki)
    front = again(anki)
    assert edit(anki, card.nid, "Text", "Tjuven", "Tjuven ")["sentence"] == front["sentence"]
    assert place_of(front, turn_over(anki)) == 1
    assert "i går" in edit(anki, card.nid, "Extra", "i natt", "i går")["sentence"]
    edit(anki, card.nid, "Extra", "i går", "i natt")
    again(anki)
    front = drawn(anki, anki.mw.undo)
    assert place_of(front, turn_over(anki)) == 1
    front = again(anki)
    anki.go_to("deckBrowser")
    return front


def after_a_restart(anki, front):
    card = anki.col.get_card(anki.col.find_cards("")[0])
    study(anki, card)
    assert place_of(front, turn_over(anki)) == 2
    for step in (hints, typing, speech, another_sentence, editors):
        anki.go_to("deckBrowser")
        anki.col.remove_notes(anki.col.find_notes(""))
        step(anki)


def test_a_card_rotates_in_the_reviewer(profile):
    profile.run(after_a_restart, profile.run(six_reviews))


def set_options(anki, **options):
    settings = anki.module("notes.settings").Settings(**options)
    anki.module("notes.note_type").apply_card_options(anki.col, settings)


def hints(anki):
    def gap_after(cause):
        before = anki.text(of=".cloze")
        cause()
        anki.wait_until(lambda: anki.text(of=".cloze") != before)
        return anki.text(of=".cloze")

    def click(selector):
        return lambda: anki.js(anki.mw.web, f"document.querySelector('{selector}').click()")

    study(anki, add_card(anki))
    assert gap_after(lambda: press("h")) == "[f…]"
    assert gap_after(click(".cloze")) == "[fä…]"
    turn_over(anki)
    again(anki)
    assert gap_after(click(".more-letters")) == "[fä…]", "it had the first letter already"
    for _ in range(12):
        click(".more-letters")()
    assert anki.text(of=".cloze") == "[fängelse…]"
    turn_over(anki)
    click(".other-sentences summary")()
    assert anki.text(of=".other-sentences").split("\n\n")[1:] == [
        "Tjuven dömdes till två års fängelse.",
        "Landets fängelser är fulla.",
    ]


def typing(anki):
    card = add_card(anki)
    set_options(anki, type_answer=True)
    study(anki, card)
    web = anki.mw.web
    for typed, is_right in (("fängelse", True), ("fängelset", True), ("fängelse", False)):
        anki.wait_until(lambda: anki.js(web, "document.activeElement.id") == "typeans")
        type_text(typed)
        anki.wait_until(lambda: anki.js(web, "typeans.value") == typed)  # noqa: B023
        back = turn_over(anki)
        assert back["typed"] == (typed if is_right else "fängelse\n↓\nfängelser")
        assert anki.text(of=".typeGood") == typed
        shot(anki, web, f"typed-{is_right}")
        again(anki)


class Voice(Player):
    """Linux has no voice of its own."""

    said = []  # noqa: RUF012

    def rank_for_tag(self, tag):
        return 1000 if isinstance(tag, TTSTag) else None

    def play(self, tag, on_done):
        self.said.append(tag.field_text)
        aqt.mw.taskman.run_on_main(on_done)


def speech(anki):
    # In place of the system's voices, which Anki cannot list under Wine.
    av_player.players[:] = [
        *(p for p in av_player.players if not isinstance(p, TTSPlayer)),
        Voice(),
    ]
    card = add_card(anki)
    set_options(anki, speak=True)
    backs = [back["sentence"] for _, back in reviews(anki, card, 4)]
    assert Voice.said == backs and len(set(backs)) == 3
    back = turn_over(anki)
    anki.mw.reviewer.replayAudio()
    anki.wait_until(lambda: Voice.said[4:] == [back["sentence"]] * 2)
    set_options(anki)


def another_sentence(anki):
    card = add_card(anki)
    anki.col.db.execute("update cards set reps = 1")
    note = card.note()
    note["Definition"] = ""
    anki.col.update_note(note)
    assert study(anki, card)["sentence"].startswith("Fångarna")
    press("Ctrl+Alt+K")
    window = activate(anki, anki.window("AnotherWindow"))
    new = found(anki, window)[0].sentence
    shot(anki, window, "another")
    press("Return")
    anki.wait_until(lambda: window.closed)
    activate(anki, anki.mw)
    anki.wait_until(lambda: new[:8] in anki.text())
    changed = anki.col.get_note(note.id)
    assert changed["Text"] == note["Text"]
    listed = anki.module("notes.more_sentences").sentences_in(changed["Extra"])
    assert listed == [new, "Landets fängelser är fulla."]


def editors(anki):
    """Each shows the list, and saves it whole. No sentence is run, before or after."""
    live = "Hint: <script>ran=1</script><img src=x onerror=ran=1> {{c2::x}} [sound:a.mp3] |a::b|"
    card = add_card(anki, [*SENTENCES[:2], (live, "", "", "</li></ol><b>", "[/anki:text]")])
    anki.col.db.execute("update cards set reps = 2")
    fields = "[...document.querySelectorAll('.rich-text-editable')].map(e => e.shadowRoot)"
    extra = f"{fields}[9]?.querySelector('anki-editable')"
    for name in sorted({"EditCurrent", "NewEditCurrent"} & set(aqt.dialogs._dialogs)):
        study(anki, card)
        before = anki.col.get_note(card.nid)["Extra"]
        window = aqt.dialogs.open(name, anki.mw)
        web = window.editor.web
        is_listed = f"!!{extra}?.innerText.includes('Translation: They fled.')"
        anki.wait_until(lambda: anki.js(web, is_listed))  # noqa: B023
        anki.pause(0.5)
        anki.js(web, f"{extra}.focus()")
        anki.pause(0.3)
        anki.js(web, f"getSelection().collapse({extra}.querySelector('li').firstChild, 0)")
        anki.js(web, "document.execCommand('insertText', false, 'Q')")
        anki.wait_until(lambda: anki.col.get_note(card.nid)["Extra"] != before)  # noqa: B023
        shot(anki, window, name)
        window.close()
        anki.wait_until(aqt.dialogs.allClosed)
        assert anki.col.get_note(card.nid)["Extra"] == before.replace("<li>", "<li>Q", 1)
    assert study(anki, card)["sentence"] == live.replace("|a::b|", "[...]")
    back = turn_over(anki)
    assert (back["translation"], back["source"]) == ("</li></ol><b>", "[/anki:text]")
    assert anki.js(anki.mw.web, "typeof ran") == "undefined"
    assert anki.col.card_count() == 1 and not anki.mw.reviewer.card.answer_av_tags()


def review_a_deck_file(anki, package):
    anki.col.import_anki_package(ImportAnkiPackageRequest(package_path=package))
    (card,) = map(anki.col.get_card, anki.col.find_cards(""))
    sides = reviews(anki, card, 6)
    for front, back in sides:
        before, _, after = front["sentence"].replace("]", "[").split("[")
        assert back["sentence"].startswith(before) and back["sentence"].endswith(after)
    return [back["sentence"] for _, back in sides]


@pytest.mark.parametrize("environment", ["", ".venv-anki-25.09"])
def test_a_deck_from_the_command_line_rotates_without_the_addon(tmp_path, environment):
    python = python_of(environment) if environment else sys.executable
    seen = Profile(tmp_path, python).run(review_a_deck_file, deck_file(tmp_path))
    assert len(set(seen[:3])) == 3 and seen[:3] == seen[3:]


@in_anki
def test_the_windows_make_cards_that_rotate(anki):
    for step in (the_browser_adds_to_old_cards, the_dialog, the_batch):
        step(anki)


def more_of(anki, note_id):
    return anki.module("notes.more_sentences").sentences_in(anki.col.get_note(note_id)["Extra"])


def the_browser_adds_to_old_cards(anki):
    remember = anki.module("ui.session").remember
    remember(anki.col, rotate=1)
    window = open_suggest(anki)
    notes = [search(anki, window, word) and add(anki, window)[0] for word in ("hund", "ett ljus")]
    window.close()
    note_type = notes[0].note_type()
    note_type["tmpls"][0]["afmt"] += "my line"
    anki.col.models.update_dict(note_type)
    remember(anki.col, language="en", known_list=str(anki.folder / "not read for Swedish.txt"))
    browser = aqt.dialogs.open("Browser", anki.mw)
    browser.search_for("tag:cloze-ai")
    browser.table.select_all()
    anki.action("Add sentences that rotate", browser).trigger()
    window = anki.window("TopUpWindow")
    anki.wait_until(window.button.isEnabled)
    window.tree.topLevelItem(0).child(0).setCheckState(0, Qt.CheckState.Unchecked)
    shot(anki, window, "top-up")
    assert "You have edited" in anki.message(window.button.click, "Cancel")
    anki.wait_until(window.button.isEnabled)
    assert not any(more_of(anki, note.id) for note in notes)
    anki.message(window.button.click, "Add the script")
    anki.wait_until(lambda: window.closed)
    assert sorted(len(more_of(anki, note.id)) for note in notes) == [1, 2]
    assert "my line" in anki.col.get_note(notes[0].id).cards()[0].answer()
    remember(anki.col, language="sv")
    browser.close()
    anki.wait_until(aqt.dialogs.allClosed)


def the_dialog(anki):
    window = open_suggest(anki)
    sentences = window.results.sentences

    def tick(rows):
        sentences.untick()
        for row in rows:
            sentences.item(sentences.rows.index(row)).setCheckState(Qt.CheckState.Checked)

    rows = [row for row in search(anki, window, "ett ljus") if not sentences.has_card(row)]
    tick({row.definition: row for row in rows}.values())
    window.add_bar.as_one.click()
    assert "has another sense" in window.add_bar.status.text()
    rows = search(anki, window, "mjölk")
    tick(rows[1:4])
    shot(anki, window, "ticked")
    (note,) = add(anki, window, "Ctrl+Shift+Return")
    assert more_of(anki, note.id) == [row.sentence for row in rows[2:4]]
    assert all(map(sentences.has_card, search(anki, window, "mjölk")[1:4]))

    anki.module("ui.settings").SettingsWindow.present_one(anki.mw)
    settings = activate(anki, anki.window("SettingsWindow"))
    settings.tabs.setCurrentWidget(settings.cards)
    pick(settings.cards.rotate, "4")
    settings.cards.voices.setText("British")
    press("Return")
    anki.wait_until(lambda: "such as en_GB" in settings.problem.text())
    shot(anki, settings, "settings")
    settings.cards.voices.clear()
    press("Return")
    anki.wait_until(lambda: settings.closed)
    search(anki, window, "köpa")
    preview = window.results.card.preview
    preview.turn.click()
    preview.back.click()
    assert preview.turn.text() == "Sentence 2 of 4"
    anki.wait_until(lambda: anki.text(preview.web, of=".word"))
    second = anki.text(preview.web, of=".sentence")
    shot(anki, window, "dialog")
    (note,) = add(anki, window)
    assert more_of(anki, note.id)[0] == second and len(more_of(anki, note.id)) == 3
    window.close()


def the_batch(anki):
    from test_batch_window import added, opened, previewed

    window = opened(anki)
    pick(window.source.kind, "list")
    window.source.pasted.setPlainText("bok\nskriva")
    rows = previewed(anki, window)
    assert [len(row.others) for row in rows] == [3, 3]
    window.row_form.others.itemAtPosition(0, 1).widget().click()
    shot(anki, window, "batch")
    added(anki, window)
    (note_id,) = anki.col.find_notes("Word:bok")
    assert more_of(anki, note_id) == [other.sentence for other in rows[0].others]
    assert len(rows[0].others) == 2
