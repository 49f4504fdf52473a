"""Meanings, warnings and "Did you mean" in the two windows."""

from harness import in_anki


@in_anki
def test_the_dialog_offers_other_words_and_senses(anki):
    import learner

    window = learner.open_suggest(anki)
    assert not learner.search(anki, window, "mjolk")
    assert [button.text() for button in window.other_words.buttons] == ["mjölk"]
    learner.press("Alt+1")
    anki.wait_until(lambda: window.query.text() == "mjölk")
    assert learner.found(anki, window)[0].suggestion.word == "mjölk"
    assert not window.other_words.isVisible() and not window.senses.isVisible()

    assert learner.search(anki, window, "en rätt")[0].definition.startswith("right")
    dish = window.senses.box.itemData(2)
    learner.pick(window.senses.box, dish)
    rows = learner.found(anki, window)
    assert rows[0].definition == dish == window.senses.box.value and dish.startswith("dish")
    drawn = window.results.sentences.itemDelegate().document
    assert "Check" not in drawn(0).toPlainText()
    assert any("Check: May not mean" in drawn(i).toPlainText() for i in range(len(rows)))

    assert learner.search(anki, window, "en rätt - court")[0].definition.startswith("court")


@in_anki
def test_the_batch_shows_definitions_filters_its_doubts_and_takes_another_word(anki):
    from test_batch_window import choose, opened, previewed

    window = opened(anki)
    choose(window.source.kind, "list")
    window.source.pasted.setPlainText("paraply\nhälsa på - greet\nmjolk")
    previewed(anki, window)
    items = [window.table.topLevelItem(i) for i in range(3)]
    assert items[0].text(2).startswith("umbrella") and items[0].text(4) == "Ready"
    assert items[1].text(4) == "Doubtful: May not mean “greet” here"
    choose(window.view, "check")
    assert [item.isHidden() for item in items] == [True, False, False]
    window.table.setCurrentItem(items[2])
    window.row_form.other_words.buttons[0].click()
    anki.wait_until(lambda: (items[2].text(0), items[2].text(4)) == ("mjölk", "Ready"))


@in_anki
def test_the_dialog_asks_before_it_adds_a_doubtful_card(anki):
    import learner

    window = learner.open_suggest(anki)
    learner.search(anki, window, "hälsa på - greet")
    asked = anki.message(lambda: learner.press("Return"), press="Cancel")
    assert "May not mean “greet” here" in asked and not anki.col.note_count()
    anki.message(window.add_bar.button.click, press="Use it anyway")
    anki.wait_until(lambda: anki.col.find_notes("tag:cloze-ai-check"))


@in_anki
def test_a_batch_of_thirty_words_adds_no_doubtful_card(anki):
    from test_batch_window import added, choose, opened, previewed

    sound = """mjölk bröd paraply hund katt bil cykel fönster dörr stol bord säng kudde lampa nyckel
    äpple smör ost skog sjö snö skola läkare fängelse kniv""".split()  # noqa: SIM905
    doubtful = ["hälsa på - greet", "tåg - apple", "vinterhatt", "häst - spoon", "sovkudde"]
    news = "och sedan tog han på sig en vinterhatt och\n\nHon köpte en mjuk sovkudde i går."
    anki.module("ui.session").library().import_text(news, "sv", name="news")
    window = opened(anki)
    choose(window.source.kind, "list")
    window.source.pasted.setPlainText("\n".join(doubtful + sound))
    rows = previewed(anki, window)
    assert [row.state for row in rows[:5]] == ["doubtful"] * 5
    assert window.summary.text() == "30 words, 5 doubtful and unticked"
    added(anki, window)
    assert {anki.col.get_note(note)["Word"] for note in anki.col.find_notes("")} == set(sound)
