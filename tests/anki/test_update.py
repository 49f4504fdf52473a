"""From the first release to this one, through Anki's own installer."""

from dataclasses import asdict

from harness import Profile

SENTENCE = "Smugglaren dömdes till fyra års fängelse av tingsrätten."


def kept(anki):
    session = anki.module("ui.session")
    own = (item for item in session.library().items() if not item.bundled)
    return {
        "items": [(item.kind, item.name, item.count, item.licence) for item in own],
        "settings": asdict(anki.module("notes.settings").load_settings(anki.col)),
        "notes": [anki.col.get_note(note).fields for note in anki.col.find_notes("")],
    }


def use_then_update(anki, newer):
    """Written against the first release."""
    session = anki.module("ui.session")
    (anki.folder / "news.txt").write_text(f"{SENTENCE}\nHunden sover i sin korg.\n", "utf-8")
    (anki.folder / "words.tsv").write_text("korg\thamper\n", "utf-8")
    session.library().import_corpus([anki.folder / "news.txt"], "sv", licence="mine")
    session.library().import_dictionary(anki.folder / "words.tsv", "sv")
    settings = session.remember(anki.col, deck="Svenska", corpus="news", min_words=5)
    found = session.suggester("sv").suggest("fängelse").suggestions
    draft = anki.module("notes.draft").Draft(next(s for s in found if s.sentence == SENTENCE))
    anki.module("notes.adding").add_drafts(anki.col, [draft], settings)
    before = kept(anki)
    anki.install(newer)
    return before


def go_on(anki):
    import learner

    after = kept(anki)
    window = learner.open_suggest(anki)
    learner.search(anki, window, "korg")
    (note,) = learner.add(anki, window)
    assert note["Text"] == "Hunden sover i sin {{c1::korg}}."
    assert note["Definition"].startswith("hamper")
    assert len(anki.col.find_notes(f"deck:Svenska mid:{note.mid}")) == 2
    return after


def test_an_update_keeps_library_settings_and_notes(tmp_path, released_addon, built):
    profile = Profile(tmp_path).install(released_addon)
    before, after = profile.run(use_then_update, built), profile.run(go_on)
    assert len(before["items"]) == 2 and after["items"] == before["items"]
    assert len(before["notes"]) == 1 and after["notes"] == before["notes"]
    assert after["settings"].items() >= before["settings"].items()
