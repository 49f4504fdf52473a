"""The built file's whole life in an Anki without numpy: install, use, update, delete."""

import shutil
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

SENTENCE = "Smugglaren dömdes till fyra års fängelse av tingsrätten."
NEWS = f"{SENTENCE}\nDet snöar mycket i fjällen i vinter.\nVi åkte förbi ett fängelse.\n"


@pytest.fixture(params=[".venv-anki-25.09", ".venv-anki"])
def anki_environment(request):
    return request.param


def import_news(anki):
    import learner

    window = learner.open_suggest(anki)
    (anki.folder / "news.txt").write_text(NEWS, "utf-8")
    learner.drop(window, anki.folder / "news.txt")
    learner.choose(anki, "Add as texts")
    library = anki.window("LibraryWindow")
    assert "news" in learner.finished(anki, library)
    library.close()
    anki.wait_until(lambda: window.corpus.findData("news") >= 0)
    learner.pick(window.corpus, "news")
    return window


def from_corpus_to_review(anki):
    import learner

    assert not find_spec("numpy") and not find_spec("onnxruntime")
    window = import_news(anki)
    assert learner.search(anki, window, "fängelse")[0].sentence == SENTENCE
    (note,) = learner.add(anki, window)
    assert note["Word"] == "fängelse" and note["Definition"]
    window.close()

    anki.col.decks.select(note.cards()[0].did)
    anki.go_to("review")
    anki.wait_until(lambda: "Smugglaren dömdes" in anki.text(of="#qa"))
    assert "fängelse" not in anki.text(of="#qa")
    anki.mw.reviewer._showAnswer()
    anki.wait_until(lambda: SENTENCE in anki.text(of="#qa"))

    anki.go_to("deckBrowser")
    for _ in ("choosing the deck", "adding the note"):
        step = anki.col.undo_status().undo
        anki.mw.undo()
        anki.wait_until(lambda step=step: anki.col.undo_status().undo != step)
    assert not anki.col.note_count()


def read_with_bundled_libraries(anki, cases, workbook):
    item = "<item><description>Räven sover i gräset.</description></item>"
    (anki.folder / "feed.xml").write_text(f"<rss><channel>{item}</channel></rss>", "utf-8")
    (anki.folder / "ru.txt").write_text("Бабушка часто пьёт горячий чай с лимоном.", "cp1251")
    session = anki.module("ui.session")
    assert session.library().import_corpus([anki.folder / "feed.xml"], "sv").kept == 1
    session.library().import_corpus([anki.folder / "ru.txt"], "ru")
    for name, total in (("two-columns.docx", 10), ("two-columns.pdf", 12)):  # with its footnotes
        assert session.library().import_corpus([Path(cases) / name], "de").total == total
    assert session.library().import_dictionary(Path(workbook), "es").kept == 1
    assert not find_spec("numpy")
    (found,) = session.suggester("ru").suggest("чай").suggestions
    assert found.sentence.startswith("Бабушка")


def test_the_readers_need_no_runtime_and_a_language_no_pack(installed):
    import openpyxl  # Anki imports this file too, and has it only from the add-on

    book = openpyxl.Workbook()
    book.active.append(["el perro", "dog"])
    book.save(workbook := installed.folder / "words.xlsx")
    cases = Path(__file__).parents[1] / "files" / "cases"
    installed.run(read_with_bundled_libraries, cases, workbook)


def test_install_import_suggest_add_review_and_undo(installed):
    installed.run(from_corpus_to_review)


def held_open(folder):
    """Windows would refuse to replace these. Only Linux lists them."""
    if sys.platform != "linux":
        return []
    mapped = Path("/proc/self/maps").read_text().splitlines()
    opened = [str(link.resolve()) for link in Path("/proc/self/fd").iterdir()]
    return [name for name in mapped + opened if str(folder) in name]


def update(anki, addon, newer):
    import learner
    from aqt import gui_hooks

    window = import_news(anki)
    assert learner.search(anki, window, "fängelse")
    anki.module("ui.session").remember(anki.col, deck="Svenska")
    held = []
    gui_hooks.addon_manager_will_install_addon.append(lambda *_: held.append(held_open(addon)))
    downloading = anki.mw.taskman.run_in_background(lambda: anki.install(newer))
    anki.wait_until(downloading.done)
    downloading.result()
    assert held == [[]]
    anki.wait_until(lambda: window.closed)
    assert "Restart Anki" in anki.message(anki.action("Suggest cloze sentences").trigger)


def use_then_delete(anki, addon):
    import learner

    window = learner.open_suggest(anki)
    rows = learner.search(anki, window, "fängelse")
    assert (window.corpus.value, window.add_bar.deck.currentText()) == ("news", "Svenska")
    assert rows[0].sentence == SENTENCE
    (runtime,) = (addon.parents[1] / "cloze_ai_runtime").iterdir()
    assert runtime.name.endswith("-newer")

    anki.mw.addonManager.onAddonsDialog()
    addons = anki.window("AddonsDialog")
    addons.form.addonList.setCurrentRow(0)
    anki.message(addons.onDelete, press="Yes")
    anki.wait_until(lambda: window.closed)
    assert not addon.exists() and not held_open(addon.name)
    assert not runtime.exists() or sys.platform == "win32"  # which keeps a loaded library
    addons._require_restart = False
    addons.close()


def with_newer_runtime(built, path):
    with zipfile.ZipFile(built) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            renamed = name.rpartition("-")[0] + "-newer.tar.xz" if "runtimes/" in name else name
            new.writestr(renamed, old.read(name))
    return path


def test_an_update_keeps_library_and_settings_and_deleting_takes_the_runtime(installed, built):
    newer = with_newer_runtime(built, installed.folder / "newer.ankiaddon")
    installed.run(update, installed.addon, newer)
    installed.run(use_then_delete, installed.addon)


def search_without_runtime(anki):
    import learner

    window = learner.open_suggest(anki)
    assert not learner.search(anki, window, "fängelse")
    return window.results.message.text()


def test_the_dialog_says_why_a_file_for_another_system_cannot_search(installed):
    shutil.rmtree(installed.addon / "runtimes")
    assert "This Anki needs a runtime for cp313" in installed.run(search_without_runtime)
