"""Where the add-on joins Anki. This runs at Anki's start, so windows are imported on use."""

import re
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

import anki.lang
import aqt
from anki.cards import Card
from anki.collection import OpChanges
from aqt import gui_hooks
from aqt.browser.browser import Browser
from aqt.operations import QueryOp
from aqt.qt import QKeySequence, QMenu
from aqt.webview import AnkiWebView

from ..messages import tr, use_language
from .plain import menu_text, warn
from .window import close_all
from .work import short_thread_turns, stop_all

SUGGEST_KEYS = "Ctrl+Shift+K"
ANOTHER_KEYS = "Ctrl+Alt+K"
LEECH_KEYS = "Ctrl+Alt+L"
_ADDON = __name__.partition(".")[0]
_ROTATES, _SHOWN = 'id="rotation"', re.compile("cloze-ai:shown:([0-9]{1,3})")
_TYPED, _CONTRAST = "cloze-ai:typed:", "cloze-ai:contrast"
_WISHES = Path(__file__).parents[2] / "user_files" / "wishes.json"
"""Exists while a first run has downloads left. See `library.first_run`."""
_replaced = False


def install() -> None:
    use_language(anki.lang.current_lang)
    mw, tools = aqt.mw, aqt.mw.form.menuTools
    tools.addSeparator()
    _add(tools, tr("Suggest cloze sentences…"), lambda: _suggest(_selection()), SUGGEST_KEYS)
    _add(tools, tr("Make cloze cards from a text…"), _mine)
    _add(tools, tr("Make cloze cards in bulk…"), _batch)
    _add(tools, tr("Contrast two words…"), _contrast)
    _add(tools, tr("Cards that need help…"), _audit)
    mw.addonManager.setConfigAction(_ADDON, _settings)
    gui_hooks.deck_browser_will_show_options_menu.append(_extend_deck_menu)
    gui_hooks.browser_menus_did_init.append(_extend_browser)
    gui_hooks.editor_did_init_buttons.append(_extend_editor)
    gui_hooks.webview_will_show_context_menu.append(_extend_card_menu)
    gui_hooks.reviewer_will_show_context_menu.append(lambda _, menu: _offer_another(menu))
    gui_hooks.state_shortcuts_will_change.append(_extend_shortcuts)
    gui_hooks.card_will_show.append(_count_turn)
    gui_hooks.card_will_show.append(_with_judge)
    gui_hooks.card_will_show.append(_with_labels)
    gui_hooks.webview_did_receive_js_message.append(_on_card_message)
    gui_hooks.webview_did_receive_js_message.append(_on_typed_answer)
    gui_hooks.reviewer_will_play_answer_sounds.append(_speak_shown)
    gui_hooks.operation_did_execute.append(_tidy_media)
    gui_hooks.reviewer_did_answer_card.append(lambda _, card, ease: _offer_help(card, ease))
    gui_hooks.profile_did_open.append(lambda: _copy_marks() if mw.pm.sync_auth() else _keep_up())
    gui_hooks.profile_did_open.append(_resume_downloads)
    gui_hooks.sync_will_start.append(_copy_marks)
    gui_hooks.sync_did_finish.append(_keep_up)
    gui_hooks.profile_will_close.append(close_all)
    gui_hooks.addon_manager_will_install_addon.append(lambda _, addon: _release_files([addon]))
    gui_hooks.addons_dialog_will_delete_addons.append(lambda _, addons: _uninstall(addons))


def _add(menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> None:
    # PyQt can lose a slot that is given to `addAction`, and the entry then does nothing.
    action = menu.addAction(menu_text(text), QKeySequence(keys))
    assert action
    action.triggered.connect(lambda: run())


def _open(module: str, function: str, *arguments: object, **keywords: object) -> None:
    """Import a window's module in the background, then call one of its functions on `mw`."""
    mw = aqt.mw

    @short_thread_turns()
    def load() -> ModuleType | None:
        return None if _replaced else import_module(f".{module}", __package__)

    def go_on(loading: Future[ModuleType | None]) -> None:
        if _replaced:
            warn(mw.app.activeWindow() or mw, tr("Cloze AI was updated or removed. Restart Anki."))
        elif mw.col:
            attrgetter(function)(loading.result())(mw, *arguments, **keywords)

    mw.taskman.run_in_background(load, go_on, uses_collection=False)


_suggest = partial(_open, "suggest.window", "open_suggest")
_suggest_from = partial(_open, "suggest.window", "suggest_from")
_another = partial(_open, "suggest.another", "open_another")
_batch = partial(_open, "batch.window", "open_batch")
_mine = partial(_open, "mine", "open_mine")
_add_sound = partial(_open, "add_sound", "open_add_sound")
_top_up = partial(_open, "top_up", "open_top_up")
_contrast = partial(_open, "contrast", "open_contrast")
_audit = partial(_open, "audit.window", "open_audit")
_settings = partial(_open, "settings", "SettingsWindow.present_one")


def _resume_downloads() -> None:
    if _WISHES.exists():
        _open("background", "resume")


def _selection() -> str:
    return aqt.mw.web.selectedText() if aqt.mw.state == "review" else ""


def _is_in_use() -> bool:
    """Whether the open collection has met the add-on. Other profiles are spared its upkeep."""
    from ..notes.local_files import SETTINGS_SUFFIX

    col = aqt.mw.col
    if _replaced or not (col and col.db):
        return False
    return (
        bool(col.get_config("clozeAI", None))
        or Path(col.path).with_suffix(SETTINGS_SUFFIX).exists()  # a sync can drop the config
        or any(key.startswith("clozeAI") for note_type in col.models.all() for key in note_type)
    )


def _copy_marks() -> None:
    if _is_in_use():
        from ..notes.marks import copy_marks

        copy_marks(aqt.mw.col)


def _keep_up() -> None:
    """Run the upkeep on the main thread, as Anki may close the collection right after a sync."""
    if _is_in_use():
        from ..notes.upkeep import keep_up

        keep_up(aqt.mw.col)
        aqt.mw.update_undo_actions()


def _tidy_media(changes: OpChanges, initiator: object) -> None:
    """Let our media files follow an undo or a redo, which have no initiator."""
    has_written = f"{_ADDON}.cloze_ai.notes.media_files" in sys.modules
    if has_written and changes.note_text and not (initiator or _replaced):
        from ..notes.media_files import tidy_media

        QueryOp(parent=aqt.mw, op=tidy_media, success=lambda _: None).run_in_background()


def _release_files(addons: list[str]) -> None:
    """Close our files, or Windows cannot replace their folder. Anki may call from any thread."""
    global _replaced
    if _ADDON in addons and not _replaced:
        _replaced = True
        aqt.mw.taskman.run_on_main(close_all)
        stop_all()


def _uninstall(addons: list[str]) -> None:
    if _ADDON in addons:
        from .native_parts import PARTS
        from .runtime import RUNTIMES, remove_unpacked

        _release_files(addons)
        remove_unpacked(RUNTIMES)
        remove_unpacked(PARTS)


def _extend_deck_menu(menu: QMenu, deck_id: int) -> None:
    _add(menu, tr("Make cloze cards…"), lambda: _batch(deck_id=deck_id))
    _add(menu, tr("Cards that need help…"), lambda: _audit(deck_id=deck_id))


def _extend_browser(browser: Browser) -> None:
    menu = browser.form.menu_Notes
    menu.addSeparator()
    _add(menu, tr("Make cloze cards…"), lambda: _batch(note_ids=list(browser.selected_notes())))
    _add(menu, tr("Another sentence…"), lambda: _another(browser.card), ANOTHER_KEYS)
    _add(menu, tr("Add sentences that rotate…"), lambda: _top_up(browser.selected_notes()))
    _add(menu, tr("Cards that need help…"), lambda: _audit(card_ids=browser.selected_cards()))
    _add(menu, tr("Add sound…"), lambda: _add_sound(browser.selected_notes()))


def _extend_editor(buttons: list[str], editor: Any) -> None:
    keys = QKeySequence(SUGGEST_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
    button = editor.addButton(
        icon=None,
        cmd="cloze_ai",
        func=_suggest_from,
        tip=tr("Suggest cloze sentences for this word ({keys})", keys=keys),
        label=tr("[AI]"),
        id="cloze-ai",
        keys=SUGGEST_KEYS,
        disables=False,
    )
    buttons.append(button)


def _extend_card_menu(web: AnkiWebView, menu: QMenu) -> None:
    if web is not aqt.mw.web or aqt.mw.state != "review":
        return
    if text := " ".join(web.selectedText().split()):
        shown = text if len(text) < 30 else text[:28] + "…"
        _add(menu, tr("Suggest cloze sentences for “{word}”", word=shown), lambda: _suggest(text))
    _offer_another(menu)


def _offer_another(menu: QMenu) -> None:
    if _replaced or not (card := aqt.mw.reviewer.card):
        return
    from ..notes.existing import mapping_if_ours
    from ..notes.settings import load_settings

    if mapping_if_ours(card.note(), load_settings(aqt.mw.col)):
        _add(menu, tr("Another sentence…"), lambda: _another(card), ANOTHER_KEYS)


def _extend_shortcuts(state: str, shortcuts: list[tuple[str, Callable[..., Any]]]) -> None:
    if state == "review":
        shortcuts.append((ANOTHER_KEYS, lambda: _another(aqt.mw.reviewer.card)))


def _offer_help(card: Card, ease: int) -> None:
    if ease == 1 and not _replaced and card.note().has_tag("leech"):
        _open("leech_notice", "offer_help", card, LEECH_KEYS, lambda: _audit(card_ids=[card.id]))


def _count_turn(side: str, card: Card, kind: str) -> str:
    """Tell a side's script the card's turn, as Anki forgets a page's storage."""
    if _replaced or not kind.startswith("review") or _ROTATES not in side:
        return side
    from ..notes.rotation import turn_of, with_script_data

    return with_script_data(side, card.note_type(), turn_of(card))


def _with_labels(side: str, card: Card, kind: str) -> str:
    if _replaced or "clozeAITr" not in side:
        return side
    from ..notes.labels import in_own_language

    return in_own_language(side)


def _on_card_message(handled: tuple[bool, Any], message: str, context: Any) -> tuple[bool, Any]:
    if not (shown := _SHOWN.fullmatch(message)):
        return handled
    if not _replaced and context is aqt.mw.reviewer and context.card:
        from .reviewing import record_shown

        record_shown(context.card, int(shown[1]))
    return True, None


def _with_judge(side: str, card: Card, kind: str) -> str:
    if _replaced or not kind.startswith("review") or "id=typeans" not in side or not _is_in_use():
        return side
    from .typed_answers import with_judge

    return with_judge(aqt.mw, side, card)


def _on_typed_answer(handled: tuple[bool, Any], message: str, context: Any) -> tuple[bool, Any]:
    if not message.startswith((_TYPED, _CONTRAST)):
        return handled
    if not _replaced and context is aqt.mw.reviewer:
        from .typed_answers import judge_typed, offered

        if message == _CONTRAST:
            _contrast(*offered)
        else:
            judge_typed(aqt.mw, message.removeprefix(_TYPED))
    return True, None


def _speak_shown(card: Card, _: object) -> None:
    if not _replaced and (_ROTATES in card.answer() or 'class="sentence-sound"' in card.answer()):
        from .reviewing import speak_shown

        speak_shown(card)
