"""What the learner has written into a note or a note type stays."""

import re
from dataclasses import replace

import pytest

from cloze_ai.cards.card import Draft
from cloze_ai.errors import ClozeError
from cloze_ai.language.fields import plain_text
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts, replace_sentence
from cloze_ai.notes.existing import stored_card
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.settings import Settings
from cloze_ai.suggest import Suggester

OURS, NEW = Settings(), "Två |fängelser| stängs."
OLD = "Tjuven hamnade i {{c1::fängelse}}."


def only_note(col):
    (note_id,) = col.find_notes("")
    return col.get_note(note_id)


def edit_note(col, **changes):
    note = only_note(col)
    for name, change in changes.items():
        note[name] = change(note[name]) if callable(change) else change
    col.update_note(note)
    return note.id


def edit_templates(col, old, new, sides=("qfmt", "afmt")):
    note_type = only_note(col).note_type()
    for side in sides:
        assert old in note_type["tmpls"][0][side]
        note_type["tmpls"][0][side] = note_type["tmpls"][0][side].replace(old, new)
    col.models.update_dict(note_type)


def templates(col):
    return [only_note(col).note_type()["tmpls"][0][side] for side in ("qfmt", "afmt")]


@pytest.mark.parametrize(
    "text",
    [
        '{}<br><img src="mine.jpg"> min minnesregel',
        "<div>min minnesregel</div><div>{}</div>",
        '{}<img src="mine.jpg">[sound:mine.mp3]<ul><li>min minnesregel</li></ul>',
    ],
)
def test_another_sentence_replaces_the_sentence_alone(col, draft, text):
    add_drafts(col, [draft()], OURS)
    replace_sentence(col, edit_note(col, Text=text.format(OLD)), draft(NEW), OURS)
    assert only_note(col)["Text"] == text.format("Två {{c1::fängelser}} stängs.")


def test_own_words_stay_with_the_sentence_that_they_were_for(col, draft):
    add_drafts(col, [draft(definition="jail")], OURS)
    note_id = edit_note(
        col,
        Text=f"{OLD} (som Kumla)",
        Translation="My <b>own</b> words",
        Source="My teacher",
        Definition='jail<img src="bars.jpg">',
    )
    for marked in (NEW, "Han satt i |fängelse|."):
        new = draft(marked, translation="Theirs", source="News", definition="prison")
        replace_sentence(col, note_id, new, OURS, keep_definition=False)
        note = only_note(col)
        earlier = "Earlier sentence: “Tjuven hamnade i fängelse. (som Kumla)” –"
        assert note["Translation"].startswith("Theirs<br>") and note["Source"].startswith("News")
        assert f"{earlier} My <b>own</b> words" in note["Translation"]
        assert f"{earlier} My teacher" in note["Source"]
        assert note["Definition"] == 'prison<img src="bars.jpg">'


def test_what_came_from_the_library_goes_without_a_trace(col, home):
    pairs = "Tjuven sitter i fängelse.\tThe thief is in jail.\nVi såg ett fängelse.\tWe saw a jail."
    Library(home).import_text(pairs, "sv", name="pairs")
    suggester = Suggester(Library(home), "sv")
    first, *others = suggester.suggest("fängelse").suggestions
    add_drafts(col, [Draft(first)], OURS)
    assert any(found.translation for found in [first, *others[:-1]])
    for old, new in zip([first, *others], others, strict=False):
        credits = suggester.credits(old.sentence)
        replace_sentence(col, only_note(col).id, Draft(new), OURS, credits=credits)
        note = only_note(col)
        assert (note["Translation"], note["Source"]) == (new.translation, new.source)


@pytest.mark.parametrize(
    "added", ["<br>Note: neuter", "<ul><li>Note: neuter</li></ul>", "<div>Note: neuter</div>"]
)
def test_a_line_under_a_rotating_sentence_is_no_part_of_it_and_stays(col, draft, added):
    others = tuple(draft(marked).suggestion for marked in (NEW, "Ett |fängelse| till."))
    add_drafts(col, [draft(extras={"others": others})], OURS)
    note_id = edit_note(col, Extra=lambda extra: extra.replace("</li>", f"{added}</li>", 1))
    assert stored_card(col, note_id, OURS).sentences[1:] == tuple(one.sentence for one in others)
    new = replace(draft("Han satt i |fängelse|.").suggestion, guessability=1)
    replace_sentence(col, note_id, Draft(new), OURS, place=1)
    assert stored_card(col, note_id, OURS).sentences[1:] == (new.sentence, others[1].sentence)
    assert "Note: neuter" in plain_text(only_note(col)["Extra"]).split("\n")


def test_every_field_can_be_renamed(col, draft):
    full = draft(definition="prison", grammar="noun", translation="Jailed.", source="News")
    add_drafts(col, [full], OURS)
    fields, note_type = only_note(col).fields, only_note(col).note_type()
    for field in note_type["flds"]:
        field["name"] = f"My {field['name']}"
    col.models.update_dict(note_type)
    col.remove_notes(col.find_notes(""))
    apply_card_options(col, Settings(type_answer=True, speak=True))
    add_drafts(col, [replace(full, others=(draft(NEW).suggestion,))], OURS, may_edit_template=True)
    (card,) = only_note(col).cards()
    assert only_note(col).fields[:9] == fields[:9] and "stängs" in card.question()
    assert "[[type:cloze:My Text]]" in card.question() and len(card.answer_av_tags()) == 1
    assert 'data-speech="sentence"' in card.question()


def test_a_deleted_field_is_named_where_something_would_be_lost(col, draft):
    add_drafts(col, [draft()], OURS)
    note_type = only_note(col).note_type()
    col.models.remove_field(note_type, note_type["flds"][2])
    col.models.update_dict(note_type)
    with pytest.raises(ClozeError, match="no field “Definition”"):
        add_drafts(col, [draft(NEW, definition="prison")], OURS)
    assert col.note_count() == 1


def test_one_setting_leaves_the_others_line_alone(col, draft):
    add_drafts(col, [draft()], OURS)
    edit_templates(col, "<hr>", "{{tts sv_SE:cloze:Text}}\n<hr>", ["afmt"])
    apply_card_options(col, Settings(type_answer=True))
    assert len(only_note(col).cards()[0].answer_av_tags()) == 1


def test_edited_lines_are_not_doubled_switch_off_and_come_back(col, draft):
    both = Settings(type_answer=True, speak=True)
    add_drafts(col, [draft()], Settings(type_answer=True))
    edit_templates(col, '<div class="typed">', '<div class="typed" style="color: red">')
    apply_card_options(col, both)
    assert [side.count("{{type:") for side in templates(col)] == [1, 1]
    edit_templates(col, "tts sv_SE", "tts sv_SE speed=0.8", ["afmt"])
    edited = templates(col)
    apply_card_options(col, OURS)
    (card,) = only_note(col).cards()
    assert not re.search(r"\[\[type|\{\{", card.answer()) and not card.answer_av_tags()
    apply_card_options(col, both)
    assert templates(col) == edited


def test_speech_leaves_an_imported_deck_its_typing_box(col, tmp_path):
    from click.testing import CliRunner

    from cloze_ai.cli import main
    from cloze_ai.notes.apkg import import_package

    (words := tmp_path / "words.txt").write_text("paraply", "utf-8")
    package = tmp_path / "typed.apkg"
    CliRunner().invoke(
        main, ["deck", str(words), "--lang", "sv", "-o", str(package), "--type-answer"]
    )
    import_package(col, package)
    apply_card_options(col, Settings(speak=True))
    (card,) = only_note(col).cards()
    assert "[[type:" in card.question() and card.answer_av_tags()


def test_a_link_from_an_old_corpus_loses_its_secrets(col, draft):
    add_drafts(col, [draft(url="https://me:pw@example.org/a?token=abc&id=7")], OURS)
    assert set(re.findall(r'https://[^"<]*', only_note(col)["Source"])) == {
        "https://example.org/a?id=7"
    }
