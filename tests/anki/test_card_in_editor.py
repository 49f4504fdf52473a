import random
import re

from harness import in_anki

LIVE = (
    r"""{{ }} { } : :: [ ] < & \(x\) \[x\] {{c2::x}} [sound:a.mp3] [latex]x[/latex] <b> &amp; bil"""
)


@in_anki
def test_text_stays_text_after_an_edit_in_ankis_editor(anki):
    import aqt

    col, chance = anki.col, random.Random(1)
    draft, found = anki.module("notes.draft").Draft, anki.module("suggest.values").Suggestion
    settings = anki.module("notes.settings").Settings()
    drafts = []
    for _ in range(6):
        before, answer, after = ("".join(chance.sample(LIVE.split(), 6)) for _ in range(3))
        gap = (len(before), len(before + answer))
        drafts.append(draft(found(before + answer + after, (gap,), "bil", 1, 1, 1, 1)))
    anki.module("notes.adding").add_drafts(col, drafts, settings)
    browser = aqt.dialogs.open("Browser", anki.mw)

    def sides(note_id):
        (card,) = col.get_note(note_id).cards()
        assert card.question_av_tags() == card.answer_av_tags() == []
        return [re.sub("<span></span>(?=Q)|Q", "", s) for s in (card.question(), card.answer())]

    def edit(note_id):
        browser.search_for(f"nid:{note_id}")
        browser.table.select_all()
        anki.wait_until(lambda: anki.js(browser.editor.web, "window.getNoteId?.()") == note_id)
        anki.pause(0.3)
        anki.js(browser.editor.web, "focusField(0)")
        anki.pause(0.3)
        anki.js(browser.editor.web, "document.execCommand('insertText', false, 'Q')")
        anki.wait_until(lambda: "Q" in col.get_note(note_id)["Text"])

    for note_id in col.find_notes(""):
        unedited = sides(note_id)
        edit(note_id)
        assert sides(note_id) == unedited
    browser.close()


@in_anki
def test_typing_at_the_end_of_extra_stays_outside_the_hidden_list(anki):
    import aqt
    from rotating import add_card

    note_id = add_card(anki).nid
    browser = aqt.dialogs.open("Browser", anki.mw)
    web = browser.editor.web

    def type_into(field, text):
        anki.js(web, f"focusField({field})")
        anki.pause(0.3)
        anki.js(web, f"document.execCommand('insertText', false, '{text}')")
        anki.wait_until(lambda: text in anki.col.get_note(note_id).fields[field])

    browser.search_for(f"nid:{note_id}")
    browser.table.select_all()
    anki.wait_until(lambda: anki.js(web, "window.getNoteId?.()") == note_id)
    anki.pause(0.3)
    type_into(9, "mine")
    assert "mine" in anki.col.get_note(note_id)["Extra"].partition("</ol>")[2]
    browser.close()
