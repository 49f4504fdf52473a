"""A word keeps its reading from the learner's own sentence to “Another sentence”."""

from harness import in_anki


@in_anki
def test_the_sheep_stays_a_sheep(anki):
    from learner import activate, add, found, open_suggest, press, search

    window = open_suggest(anki)
    rows = search(anki, window, "Bonden har ett får.")
    assert [row.suggestion.word for row in rows] == ["får", "bonde"]
    (note,) = add(anki, window)
    assert (note["Word"], note.tags) == ("får", ["cloze-ai", "cloze-ai::noun"])
    assert note["Text"].startswith("Bonden har ett {{c1::får") and "sheep" in note["Definition"]
    window.close()

    anki.module("ui.suggest.another").open_another(anki.mw, note.cards()[0])
    another = activate(anki, anki.window("AnotherWindow"))
    rows = found(anki, another)
    assert len(rows) > 2 and all(row.suggestion.grammar.startswith("ett får") for row in rows)
    press("Ctrl+Return")
    anki.wait_until(lambda: another.closed)
    note.load()
    assert rows[0].sentence[:8] in note["Text"] and "cloze-ai::noun" in note.tags


@in_anki
def test_a_reading_shows_as_chosen_only_if_every_sentence_has_it(anki):
    from learner import found, open_suggest, press, search

    def classes():
        return {row.suggestion.reading.word_class for row in found(anki, window)}

    window = open_suggest(anki)
    search(anki, window, "resa")
    assert classes() == {"noun", "verb"}
    assert not any(button.isChecked() for button in window.readings.buttons)
    verb = [button.text() for button in window.readings.buttons].index("att resa (verb)")
    press(f"Ctrl+{verb + 1}")
    anki.wait_until(lambda: classes() == {"verb"})
    assert window.readings.buttons[verb].isChecked()
