from dataclasses import replace

from anki.sound import TTSTag

from cloze_ai.cards.card import Media
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.note_type import apply_card_options
from cloze_ai.notes.settings import Settings


def spoken(col):
    cards = map(col.get_card, sorted(col.find_cards("")))
    return [any(isinstance(tag, TTSTag) for tag in card.answer_av_tags()) for card in cards]


def test_once_cards_are_recorded_the_system_reads_only_those_without_sound(col, draft):
    settings = Settings(speak=True)
    add_drafts(col, [draft(), replace(draft(), audio=Media("a.mp3", b"a"))], settings)
    assert spoken(col) == [True, True]
    apply_card_options(col, settings := replace(settings, has_recorded=True))
    assert spoken(col) == [True, False]
    apply_card_options(col, settings := replace(settings, voices=("sv_FI",)))
    assert spoken(col) == [True, False]
    apply_card_options(col, replace(settings, speak=False))
    assert spoken(col) == [False, False]
    assert "^Audio" not in col.get_card(col.find_cards("")[0]).template()["afmt"]
