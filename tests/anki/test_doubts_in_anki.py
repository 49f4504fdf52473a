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
    assert items[1].text(4) == "Check: May not mean “greet” here"
    choose(window.view, "check")
    assert [item.isHidden() for item in items] == [True, False, False]
    window.table.setCurrentItem(items[2])
    window.row_form.other_words.buttons[0].click()
    anki.wait_until(lambda: (items[2].text(0), items[2].text(4)) == ("mjölk", "Ready"))
