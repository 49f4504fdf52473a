"""Rotating sentences with their own sounds and frames, and which sentence comes when."""

import io
import wave
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("aqt")
from anki.sound import SoundOrVideoTag
from aqt.qt import QBuffer, QColor, QImage
from aqt.sound import Player, av_player
from rotating import SENTENCES, place_of, suggestion
from test_rotation_in_anki import again, shot, study, turn_over
from test_rotation_on_a_phone import SWITCH, Phone

FRAMES = "Array.from(document.querySelectorAll('.picture img'), img => img.src.slice(-5)).join()"
PLAYED = """Array.from(document.querySelectorAll('audio'))
  .filter(sound => !sound.paused || sound.ended).map(sound => sound.src.slice(-5)).join()"""


def silence():
    with wave.open(data := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(4000))
    return data.getvalue()


def frame(colour):
    (image := QImage(320, 180, QImage.Format.Format_RGB32)).fill(QColor(colour))
    image.save(data := QBuffer(), "JPEG")
    return bytes(data.data())


def recorded_draft(anki, easiest=0):
    parts = anki.module("cards.card")
    sentences = [replace(suggestion(anki, *each), guessability=0.6) for each in SENTENCES]
    sentences[easiest] = replace(sentences[easiest], guessability=0.9)
    media = {
        one.sentence: parts.SentenceMedia(
            parts.Media(f"cloze-ai-{place}.wav", silence()),
            parts.Media(f"cloze-ai-{place}.jpg", frame(("teal", "tan", "plum")[place])),
        )
        for place, one in enumerate(sentences)
    }
    word = parts.Media("cloze-ai-w.wav", silence())
    return parts.Draft(sentences[0], audio=word, others=tuple(sentences[1:]), sentence_media=media)


def add_recorded(anki, easiest=0):
    settings = anki.module("notes.settings").Settings()
    anki.module("notes.adding").add_drafts(anki.col, [recorded_draft(anki, easiest)], settings)
    return anki.col.get_card(max(anki.col.find_cards("")))


class Speaker(Player):
    """In place of mpv, which a test machine lacks."""

    def __init__(self):
        self.played = []

    def rank_for_tag(self, tag):
        return 1000 if isinstance(tag, SoundOrVideoTag) else None

    def play(self, tag, on_done):
        self.played.append(tag.filename[-5:])
        on_done()


def in_the_reviewer(anki):
    av_player.players.append(speaker := Speaker())
    card, web = add_recorded(anki, easiest=1), anki.mw.web
    front = study(anki, card)
    for place in (1, 2, 0):
        assert not speaker.played and anki.js(web, FRAMES) == f"{place}.jpg"
        assert place_of(front, turn_over(anki)) == place
        anki.wait_until(lambda: len(speaker.played) == 2)
        anki.mw.reviewer.replayAudio()
        anki.wait_until(lambda: len(speaker.played) == 4)
        assert speaker.played == ["w.wav", f"{place}.wav"] * 2 and not anki.js(web, PLAYED)
        shot(anki, web, f"sound-{place}")
        speaker.played.clear()
        front = again(anki)
    turn_over(anki)
    assert place_of(again(anki), turn_over(anki)) == 2

    anki.go_to("deckBrowser")
    anki.col.sched.set_due_date([card.id], "0")
    assert place_of(study(anki, card), turn_over(anki)) == 2
    assert place_of(again(anki), turn_over(anki)) == 1, "a lapse brings back the easiest"
    anki.go_to("deckBrowser")


def undo_and_redo(anki):
    anki.col.remove_notes(anki.col.find_notes(""))
    anki.module("notes.media_files").tidy_media(anki.col)
    add_recorded(anki)
    folder = Path(anki.col.media.dir())
    anki.mw.undo()
    anki.wait_until(lambda: not any(folder.iterdir()))
    anki.mw.redo()
    anki.wait_until(lambda: len(list(folder.iterdir())) == 7)
    check = anki.col.media.check()
    assert not (check.missing or check.unused)


def on_a_phone(anki):
    anki.col.remove_notes(anki.col.find_notes(""))
    card, phone = add_recorded(anki, easiest=2), Phone(anki)
    phone.view.settings().setAttribute(SWITCH.PlaybackRequiresUserGesture, False)
    for name in anki.col.media.files_in_str(card.note().mid, card.note().joined_fields()):
        (anki.folder / name).write_bytes(Path(anki.col.media.dir(), name).read_bytes())
    phone.review(add_recorded(anki, easiest=1))  # the app has kept its storage since this card
    for phone.day, place in ((2, 2), (5, 0), (5, 2), (6, 0), (9, 1)):
        assert place_of(*phone.review(card)) == place, "the easiest when new, and when back at once"
        assert anki.wait_until(lambda: phone.js(PLAYED)) == f"{place}.wav"
        assert phone.js(FRAMES) == f"{place}.jpg"
    shot(anki, phone.view, "sound-phone")
    outside_links = (
        "document.querySelectorAll(':is(summary > *, .replay-button):not(a, a *)').length"
    )
    assert phone.js(outside_links) == 0

    script = (Path(anki.module("notes.rotation").__file__).with_suffix(".js")).read_text("utf-8")
    lot = script[script.index("function lotOfTheDay") : script.index("// Whether the app keeps")]
    lots = phone.js(LOTS % lot)
    repeats = Counter(
        days for days in range(1, 31) for day in range(3000) if lots[day] == lots[day + days]
    )
    assert all(900 < repeats[days] < 1100 for days in range(1, 31)), "one in three at any interval"


LOTS = """(() => {
  let day = 0;
  const Date = class extends window.Date { valueOf() { return (20000.5 + day) * 864e5; } };
  %s
  return Array.from({ length: 3030 }, () => (day++, lotOfTheDay("1b2c3d4e") %% 3));
})()"""


def sounds_and_turns(anki):
    for step in (in_the_reviewer, undo_and_redo, on_a_phone):
        step(anki)


def test_each_sentence_has_its_sound_and_the_easiest_comes_first(profile):
    profile.run(sounds_and_turns)
