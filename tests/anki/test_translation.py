"""The windows in a pseudo-language. Text outside its marks has bypassed the catalogue."""

import html
import re
from itertools import takewhile
from pathlib import Path

import pytest
from harness import PACKAGE

pytest.importorskip("aqt")
from aqt import dialogs, gui_hooks
from aqt.qt import (
    QAbstractButton,
    QAbstractItemView,
    QAction,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QMenu,
    QModelIndex,
    Qt,
    QTabBar,
    QTabWidget,
    QToolButton,
    QTreeView,
    QWebEngineView,
    QWidget,
)
from learner import activate, drop, finished, found, pick, press, search

PROPERTIES = (
    *("text", "title", "windowTitle", "toolTip", "placeholderText", "accessibleName"),
    *("prefix", "suffix", "specialValueText"),
)
ROLES = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole
TEXT = "Tjuven dömdes till tre års fängelse."
NO_WORDS = re.compile(r"(Ctrl|Alt)\+\S+|[\d.]+ [kMG]B|cloze-ai --home .*|\S*[/\\]\S*\.\w+|tag:\w+")
"""Keys, sizes, a command, addresses and paths, and a search."""
KEY = re.compile(r"&(\w)")
CUT_WORD = re.compile(r"(?<=.{40})\b\w+…$")
"""The last word of a long text that a window has shortened."""
RIVALS = re.compile("(?<=Also fits: ⟧)[^⟦]*")


def cells(model, parent, is_tree):
    for row in range(model.rowCount(parent)):
        for column in range(20):
            if (index := model.index(row, column, parent)).isValid():
                yield from (index.data(role) for role in ROLES)
        if is_tree:
            yield from cells(model, model.index(row, 0, parent), is_tree)


def is_foreign(part):
    """Whether Qt or Anki has made a part: a standard button, a web view or a progress box."""
    parent = part.parent()
    # A progress box that waits to be deleted has lost its Python class, but not its name.
    if isinstance(part, QWidget) and part.window().objectName() == "Dialog":
        return True
    if isinstance(parent, QDialogButtonBox):
        return parent.standardButton(part) != QDialogButtonBox.StandardButton.NoButton
    if isinstance(part, QToolButton):
        return isinstance(parent, QLineEdit | QTabBar)
    return isinstance(part, QWebEngineView)


def texts_in(window):
    """All the text of a window or a menu, with that of its hidden parts."""
    texts = []
    for part in (window, *window.findChildren((QWidget, QAction))):
        if not is_foreign(part):
            texts += map(part.property, PROPERTIES)
        if isinstance(part, QTabWidget):
            texts += map(part.tabText, range(part.count()))
        if isinstance(part, QAbstractItemView | QComboBox) and (model := part.model()):
            texts += cells(model, QModelIndex(), isinstance(part, QTreeView))
            texts += (model.headerData(i, Qt.Orientation.Horizontal) for i in range(20))
    return {text for text in texts if isinstance(text, str)}


def each_tab(window):
    tabs = window.findChild(QTabWidget)
    for number in reversed(range(tabs.count())):
        tabs.setCurrentIndex(number)
        yield window


def labels_with_keys(window):
    """The visible labels of a window that have an Alt key."""
    parts = window.findChildren((QAbstractButton, QLabel, QTabBar))
    shown = [part for part in parts if part.isVisible() and part.window() is window]
    texts = [one.text() for one in shown if isinstance(one, QAbstractButton)]
    texts += (one.text() for one in shown if isinstance(one, QLabel) and one.buddy())
    texts += (t.tabText(i) for t in shown if isinstance(t, QTabBar) for i in range(t.count()))
    return sorted(text for text in texts if KEY.search(text))


def each_window(anki):
    """Open every window and menu, and yield each while it has something to show."""
    import test_audit_window
    import test_batch_window
    import test_mine_window

    cloze_type = next(t for t in anki.col.models.all() if t["type"] and len(t["flds"]) == 2)
    mw, deck = anki.mw, test_batch_window.messy_deck(anki, 12)
    tr = anki.module("messages").tr
    anki.action(tr("Suggest cloze sentences…")).trigger()
    window = activate(anki, anki.window("SuggestWindow"))
    yield window
    for query in ("xyzzy", "paraplyy", "får", TEXT, "ett ljus"):
        search(anki, window, query)
        yield window
    press("Return")
    (note_id,) = anki.wait_until(lambda: anki.col.find_notes("tag:cloze-ai"))
    anki.wait_until(lambda: "✓" in window.add_bar.status.text())
    yield window
    window.next_words.click()
    found(anki, window)
    yield window

    anki.module("ui.suggest.another").open_another(mw, anki.col.get_note(note_id).cards()[0])
    found(anki, window := anki.window("AnotherWindow"))
    yield window
    anki.module("ui.top_up").open_top_up(mw, [note_id])
    pick((window := anki.window("TopUpWindow")).count, "5")
    anki.wait_until(window.button.isEnabled)
    yield window
    anki.module("ui.add_sound").open_add_sound(mw, [note_id])
    anki.wait_until((window := anki.window("AddSoundWindow")).library_button.isVisible)
    yield window
    (dialog := anki.module("ui.recording").RecordingDialog(window, 2)).show()
    yield dialog
    dialog.reject()

    anki.module("notes.mix_ups").note_mix_up(anki.col.path, "sv", "orsak", "skäl")
    anki.module("ui.contrast").open_contrast(mw)
    yield (window := anki.window("ContrastWindow"))
    window.one.setText("hund")
    window.other.setText("paraply")
    window.other.returnPressed.emit()
    anki.wait_until(lambda: window.message.text() not in ("", tr("Searching…")))
    yield window

    for text in test_audit_window.TEXTS[:3]:
        note = anki.col.new_note(cloze_type)
        note.fields[0] = text
        anki.col.add_note(note, 1)
    anki.module("ui.audit.window").open_audit(mw, deck_id=1)
    test_audit_window.settled(anki, window := anki.window("AuditWindow"))
    yield window
    pick(window.view, "all")
    for place in range(window.table.topLevelItemCount()):
        window.table.setCurrentItem(window.table.topLevelItem(place))
        test_audit_window.settled(anki, window)
        yield window
    yield (notice := anki.module("ui.leech_notice").LeechNotice(mw, "Ctrl+Alt+L", print))
    notice.close()

    anki.action(tr("Make cloze cards from a text…")).trigger()
    window = activate(anki, anki.window("MineWindow"))
    window.source.pasted.setPlainText(TEXT)
    press("Ctrl+Return")
    test_mine_window.ready(anki, window)
    yield window
    window = test_batch_window.opened(anki, deck_id=deck)
    test_batch_window.previewed(anki, window)
    yield window
    window.add_button.click()
    anki.wait_until(lambda: "✓" in window.message.text())
    yield window

    mw.addonManager.configAction(PACKAGE)()
    pick((window := anki.window("SettingsWindow")).cards.note_type, cloze_type["name"])
    yield from each_tab(window)
    anki.wait_until((window := anki.module("ui.level").LevelWindow.present_one(mw)).yes.isEnabled)
    yield window
    word = anki.module("language.readings").Reading("hund")
    anki.module("notes.marks").mark_words(anki.col, "sv", [word], "ignored")
    window = anki.module("ui.marking").MarkedWindow.present_one(mw)
    anki.wait_until(lambda: window.table.values)
    yield window
    pick((window := anki.module("ui.start").StartWindow.present_one(mw)).language, "ja")
    anki.wait_until(lambda: window.boxes)
    yield window

    window = anki.module("ui.library.window").open_library(mw)
    (anki.folder / "news.txt").write_text(f"{TEXT}\n{TEXT}\n", "utf-8")
    window.imports.texts([anki.folder / "news.txt"])
    window.imports.dictionaries([anki.folder / "gone.txt"])
    yield window
    finished(anki, window)
    yield from each_tab(window)
    drop(window, anki.folder / "news.txt")
    menu = anki.wait_until(QApplication.activePopupWidget)
    yield window
    menu.close()

    gui_hooks.deck_browser_will_show_options_menu(menu := QMenu(), 1)
    yield menu
    browser = dialogs.open("Browser", mw)
    for menu in (mw.form.menuTools, browser.form.menu_Notes):  # ours follow the last separator
        yield from takewhile(lambda action: not action.isSeparator(), reversed(menu.actions()))
    browser.close()
    anki.wait_until(dialogs.allClosed)


def texts_in_prompts(anki):
    def read_and_close(prompt):
        texts = texts_in(prompt)
        prompt.reject()
        return texts

    library = anki.window("LibraryWindow")
    *_, paste, feed = library.imports.menu.actions()
    items = library.items_tab
    items.table.keyboardSearch("news")
    for ask in (paste.trigger, feed.trigger, items.rename.click, items.remove.click):
        yield from anki.modal(ask, read_and_close)


def data_shown(anki):
    """What the windows may show as it is: sentences, definitions, and the names of things."""
    offers = anki.module("ui.downloads").offers
    starter = Path(anki.module("starter").__file__).with_name("sv")
    data = [re.sub(r"[][]", "", path.read_text("utf-8")) for path in starter.glob("*.txt")]
    for thing in (
        *anki.module("ui.session").library().items(),
        *offers("sv", ""),
        *offers("ja", ""),
    ):
        data += (thing.name, thing.licence, getattr(thing, "url", ""))
    data += (deck.name for deck in anki.col.decks.all_names_and_ids())
    for note_type in anki.col.models.all():
        data += (note_type["name"], *(field["name"] for field in note_type["flds"]))
    data += anki.col.db.list("select flds from notes")
    return "\n".join(
        [
            *data,
            TEXT,
            str(anki.folder),
            "paraplyy, ett får, news.txt, Hon köpte en kniv i går",
            "JMdict, XLM-RoBERTa, nst, sv_SE",
            anki.window("LevelWindow").words.text(),
        ]
    )


def subclasses(cls):
    return {heir for child in cls.__subclasses__() for heir in subclasses(child) or [child]}


def read_the_windows(anki):
    texts, keyed = {}, []
    for window in each_window(anki):
        texts.setdefault(type(window).__name__, set()).update(texts_in(window))
        keyed.append((type(window).__name__, labels_with_keys(window)))
    texts["Prompt"] = set(texts_in_prompts(anki))
    windows = {cls.__name__ for cls in subclasses(anki.module("ui.window").Window)}
    assert windows - {"Background"} <= texts.keys()
    return {name: sorted(shown) for name, shown in texts.items()}, keyed, data_shown(anki)


def clashes(keyed):
    """The labels that show at once and have one Alt key, in each language that is shipped."""
    from tests.pseudo_language import marked, script

    for path in script.translations():
        own = {}
        for message in script.read(path):
            english, text = message.id, "" if message.fuzzy else message.string
            if message.pluralizable:
                english, text = english[-1], text and text[-1]
            own[keyed_part(marked(english))] = text or english
        for window, labels in keyed:
            by_key = {}
            for label in labels:
                if key := KEY.search(text := own[keyed_part(label)]):
                    by_key.setdefault(key[1].upper(), []).append(text)
            yield from (f"{path.parts[-3]} {window}: {t}" for t in by_key.values() if t[1:])


def keyed_part(text):
    return next(filter(KEY.search, re.findall("⟦[^⟦⟧]*⟧", text)), "")


def test_all_words_in_the_windows_come_from_the_catalogue_and_no_alt_keys_clash(profile):
    from tests.pseudo_language import install, untranslated

    install(profile.addon, "en")  # the language of this Anki, which the add-on must follow
    texts, keyed, data = profile.run(read_the_windows, timeout=400)
    bypassed = set(clashes(keyed))
    for window, shown in texts.items():
        for text in shown:
            plain = html.unescape(re.sub("<[^<>]*>", "\n", RIVALS.sub("", text)))
            for line in untranslated(plain):
                for phrase in re.findall(
                    r"[^\W\d_](?:[\w '’-]*[^\W\d_])", NO_WORDS.sub("", CUT_WORD.sub("", line))
                ):
                    if not re.search(rf"\b{re.escape(phrase)}\b", data):
                        bypassed.add(f"{window}: {line}")
    assert not bypassed, "\n".join(sorted(bypassed))


def review_in_german(anki):
    from test_rotation_in_anki import again, shot, study
    from test_rotation_on_a_phone import Phone
    from test_typed_answers import add_real_card, answer

    card = add_real_card(anki, "Vad var orsaken till branden?", "Det finns flera orsaker till det.")
    front = study(anki, card)
    assert front["form"].startswith("Substantiv") and "Hint" not in front["all"]
    answer(anki, "hunden", "wrong", "dog")
    assert anki.js(anki.mw.web, "clozeAIAnswers.asked.form") == "noun, definite singular"
    again(anki)
    answer(anki, "orsaken", "form", "Plural")
    shot(anki, anki.mw, "german-back")
    assert not re.search("Right|definite|noun|Other sentences", anki.text())

    phone = Phone(anki)
    phone.typing = anki.col.compare_answer("orsaken", "orsakerna")
    for language, said in {"es-MX": "Otras", "zh-Hans-CN": "其他", "zh-TW": "Other"}.items():
        speaks = f"<script>Object.defineProperty(navigator, 'language', {{value: '{language}'}})"
        back = phone.load(f"{speaks}</script>{card.answer()}")["all"]
        assert said in back and ("Right word" in back) == (said == "Other")
        shot(anki, phone.view, f"phone-{language}")


def test_a_card_speaks_the_language_of_anki_or_of_the_phone(profile):
    profile.environment["CLOZE_AI_ANKI_LANGUAGE"] = "de_DE"
    profile.run(review_in_german)
