"""The command line prints what the back adds to a sentence, and a deck file holds it."""

from contextlib import closing

from anki.collection import Collection
from anki.lang import set_lang
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.cli.suggest import echo_notes
from cloze_ai.notes.apkg import import_package
from cloze_ai.suggest import Suggestion


def run(*arguments):
    arguments = [*map(str, arguments), "--lang", "sv"]
    return CliRunner().invoke(main, arguments, catch_exceptions=False).stdout


def test_furigana_and_glosses_stand_under_the_sentence(capsys):
    parts = {"furigana": ((0, 2, "やね"), (3, 5, "つらら")), "hard_words": (("氷柱", "icicle"),)}
    echo_notes(Suggestion("屋根に氷柱がある。", ((0, 2),), "屋根", 1, 1, 1, 1, **parts), indent="")
    printed = capsys.readouterr().out.splitlines()
    assert printed[:2] == ["屋根(やね)に氷柱(つらら)がある。", "氷柱 = icicle"]


def test_a_replaced_line_is_printed_and_is_on_the_back_in_the_deck(tmp_path):
    line = "och ett paraply."
    (text := tmp_path / "text.txt").write_text(line, "utf-8")
    printed = run("mine", text, "-o", tmp_path / "deck.apkg", "--rotate", "1")
    assert f"In place of your line: {line}" in printed
    set_lang("en")
    with closing(Collection(str(tmp_path / "learner.anki2"))) as col:
        import_package(col, tmp_path / "deck.apkg")
        (card,) = map(col.get_card, col.find_cards(""))
        assert line in card.answer() and line not in card.question()


def test_suggest_prints_the_phrases_that_hold_a_word():
    assert "Phrases with it: tycka om" in run("suggest", "tycka")
