"""From a film to its lines, and from a line to its sound and frame."""

import os
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from cloze_ai.cards.card import Draft
from cloze_ai.cards.recording import Recorder
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.library import Library
from cloze_ai.library.films import Films
from cloze_ai.library.texts import TextReader, keep_text
from cloze_ai.media import decoding
from cloze_ai.media.clips import Cut
from cloze_ai.media.film_files import FilmFolder, episode_title
from cloze_ai.media.mp3 import Sound
from cloze_ai.suggest import Suggestion

pytest.importorskip("av")
from tests.made_films import ENGLISH, SAID, SWEDISH, colour_of, make_film, srt, tones_in

TRANSLATIONS = [
    "It is raining, so bring an umbrella.",
    "She went to the library to borrow a book.",
    "Where is my bicycle?",
    "It is in the garage.",
]


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "home")


@pytest.fixture
def film(tmp_path):
    return make_film(tmp_path / "tv" / "Bron.S01E02.720p.mkv", SAID, subtitles={"swe": SWEDISH})


def beside(film, cues=SWEDISH, ending=".srt"):
    path = film.with_name(film.stem + ending)
    path.write_text(srt(cues), "utf-8")
    return path


def text_of(path, language="sv"):
    return TextReader(language, "en").file(path)


def stored(library):
    (item,) = library.items("corpus")
    sentences = CorpusFile(item.path).sentences()
    return sorted(sentences, key=lambda one: one.origin.clip and one.origin.clip.timing.start)


def cut(library, sentence):
    return Films(library).cut(sentence.origin.clip)


def assert_holds_only(piece, said):
    assert tones_in(piece.sound.mp3()) == {
        said.tone: pytest.approx(said.end - said.start, abs=0.08)
    }


@pytest.mark.parametrize(
    ("name", "video", "audio"),
    [
        ("a.mkv", "libx264", "ac3"),
        ("a.mp4", "libx264", "aac"),
        ("a.ts", "mpeg2video", "mp2"),
        ("a.webm", "libvpx", "libopus"),
        ("a.mp3", "", "mp3"),
    ],
)
def test_a_clip_holds_its_whole_line_and_no_other(tmp_path, library, name, video, audio):
    beside(film := make_film(tmp_path / name, SAID, video=video, audio=audio))
    library.import_corpus([film], "sv")
    for sentence, said in zip(stored(library), SAID, strict=True):
        piece = cut(library, sentence)
        assert_holds_only(piece, said)
        assert colour_of(piece.frame) == said.colour if video else not piece.frame


def test_sentences_with_no_pause_between_keep_their_whole_cue(tmp_path, library):
    said = [SAID[2]._replace(end=9.6), SAID[3]]
    beside(film := make_film(tmp_path / "a.mp3", said, video="", audio="mp3"), SWEDISH[3:])
    assert list(tones_in(cut(library, text_of(film).sentences[0]).sound.mp3())) == [800, 1000]


@pytest.mark.parametrize("tags", [("eng", "swe"), ("", "")])
def test_the_tracks_of_the_learnt_language_are_taken(tmp_path, library, tags):
    subtitles = {tags[0] or "und": ENGLISH, tags[1]: SWEDISH}
    film = make_film(tmp_path / "a.mkv", SAID, sound={"eng": 1000, "swe": 0}, subtitles=subtitles)
    library.import_corpus([film], "sv", own_language="en")
    assert [one.translation for one in stored(library)] == TRANSLATIONS
    assert_holds_only(cut(library, stored(library)[0]), SAID[0])


@pytest.mark.parametrize("late", [1.5, 2.2, -1])
def test_a_track_that_is_out_of_step_translates_nothing(film, late):
    beside(film, [(start + late, end + late, text) for start, end, text in ENGLISH], ".en.srt")
    assert not any(one.translation for one in text_of(film).sentences)


def test_a_line_is_translated_only_by_what_surely_is_its_own(film):
    beside(film, [*ENGLISH[:2], (8.0, 11.4, "My bicycle is in the garage.")], ".en.srt")
    assert [one.translation for one in text_of(film).sentences] == [*TRANSLATIONS[:2], "", ""]


def test_the_source_has_episode_and_time_and_a_season_has_chapters(film):
    beside(make_film(film.with_name("Bron.S01E03.mp4"), SAID), SWEDISH[:3], ".sv.srt")
    film.with_name("notes.txt").write_text("Vi såg serien i går.\n", "utf-8")
    text = text_of(film.parent)
    assert text.chapters == ["Bron S01E02", "Bron S01E03"]
    assert len(text.sentences) == 7
    assert text.sentences[2].origin.credit("tv") == "tv, Bron S01E02, 0:08"
    assert text.sentences[2].origin.credit("Bron") == "Bron S01E02, 0:08"


def test_a_subtitle_file_finds_its_film_and_a_kept_text_its_clips(film, library):
    keep_text(library, text_of(beside(film, SWEDISH[:3], ".sv.srt")))
    assert [one.origin.clip.film.name for one in stored(library)] == [film.name] * 2


def test_a_film_gives_clips_to_a_corpus_that_was_stored_without_their_column(film, library):
    library.import_text(srt(SWEDISH), "sv", name="Bron")
    with closing(sqlite3.connect(library.find("Bron").path)) as db:
        db.execute("alter table origins drop column clip")
    assert Films(library).imported() == []
    report = library.import_corpus([film], "sv", name="Bron")
    assert "Clips for sentences that were there: 4." in report.summary()
    assert all(one.origin.clip for one in stored(library))
    assert "Clips" not in library.import_corpus([film], "sv", name="Bron").summary()


def test_shifted_subtitles_are_in_step(tmp_path, library):
    early = [(start - 0.9, end - 0.9, text) for start, end, text in SWEDISH]
    beside(film := make_film(tmp_path / "a.mkv", SAID), early)
    line = text_of(film).sentences[1]
    assert 400 in tones_in(cut(library, line).sound.mp3())
    for seconds in (5, 0.9):
        Films(library).set_shift(line.origin.clip.film, seconds)
    assert_holds_only(cut(library, line), SAID[1])


def test_a_moved_film_can_be_pointed_to_again(film, library, tmp_path):
    library.import_corpus([film], "sv")
    moved = film.parent.rename(tmp_path / "elsewhere")
    (moved / film.name).rename(moved / "Bron 2.mkv")
    assert "was moved" in cut(library, stored(library)[0]).problem
    other = make_film(tmp_path / "other" / film.name, SAID[:2])
    assert not Films(library).locate(other)
    assert Films(library).locate(tmp_path)
    assert_holds_only(cut(library, stored(library)[0]), SAID[0])


@pytest.mark.parametrize(("sound", "why"), [({}, "no sound track,"), ({"ger": 0}, "in Swedish")])
def test_a_film_without_the_languages_sound_gives_frames(tmp_path, library, sound, why):
    film = make_film(tmp_path / "a.mkv", SAID, sound=sound, subtitles={"swe": SWEDISH})
    assert why in library.import_corpus([film], "sv").summary()
    piece = cut(library, stored(library)[0])
    assert (piece.sound, colour_of(piece.frame)) == (None, "red")


def test_a_cut_film_gives_what_it_has_and_no_half_line(film, library):
    line = text_of(film).sentences[3]
    film.write_bytes(film.read_bytes()[: film.stat().st_size * 3 // 4])
    assert "cut short" in text_of(film).warning
    assert not cut(library, line).sound
    assert_holds_only(cut(library, text_of(film).sentences[0]), SAID[0])


def test_a_copy_protected_film_is_named_as_such(tmp_path, library):
    keys = {"encryption_key": "ab" * 16, "encryption_kid": "cd" * 16}
    film = make_film(tmp_path / "a.mp4", SAID, encryption_scheme="cenc-aes-ctr", **keys)
    with pytest.raises(ClozeError, match=r"a\.mp4: it is copy-protected"):
        text_of(film)
    beside(film)
    assert "copy-protected" in cut(library, text_of(film).sentences[0]).problem


def test_a_film_without_the_languages_subtitles_says_what_to_do(tmp_path):
    film = make_film(tmp_path / "a.mkv", SAID, subtitles={"eng": ENGLISH})
    with pytest.raises(ClozeError, match=r"no subtitles in Swedish; .* as a\.sv\.srt"):
        text_of(tmp_path)
    film.write_text(f"ffconcat version 1.0\nfile {make_film(tmp_path / 'b.mkv', SAID).name}\n")
    with pytest.raises(ClozeError, match="no video or sound file"):
        text_of(film)


def test_a_films_tags_need_not_be_utf_8(film):
    film.write_bytes(film.read_bytes().replace(b"Lavf", b"L\xe5vf"))
    assert len(text_of(film).sentences) == 4


def test_any_damage_gives_lines_or_a_message(film, library):
    whole, line, chance = film.read_bytes(), text_of(film).sentences[1], random.Random(1)
    for _ in range(4):
        data = bytearray(whole[: chance.randrange(len(whole) // 2, len(whole))])
        for _ in range(40):
            data[chance.randrange(len(data))] = chance.randrange(256)
        film.write_bytes(data)
        piece = cut(library, line)
        assert piece.sound or piece.problem


@pytest.mark.parametrize("fault", ["import os; os.abort()", "import time; time.sleep(99)"])
def test_a_decoder_that_crashes_or_hangs_costs_only_the_clip(film, library, monkeypatch, fault):
    line = text_of(film).sentences[0]
    monkeypatch.setattr(decoding, "_START", fault)
    monkeypatch.setattr(decoding, "_PATIENCE", 0.3)
    assert "the decoder failed" in cut(library, line).problem


def test_reading_a_film_can_be_stopped(film):
    def stop(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        TextReader("sv").file(film, stop)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
def test_the_decoder_starts_in_a_program_that_is_no_python(film, tmp_path, monkeypatch):
    anki = tmp_path / "anki"
    anki.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I -S -m "$BRIEFCASE_MAIN_MODULE" "$@"\n')
    anki.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(anki))
    assert len(text_of(film).sentences) == 4


def test_subtitles_beside_a_film_need_no_decoder(film, monkeypatch):
    monkeypatch.setattr(decoding, "has_decoder", lambda: False)
    with pytest.raises(ClozeError, match="need the decoder"):
        text_of(film)
    assert all(one.origin.clip for one in text_of(beside(film)).sentences)


@pytest.mark.parametrize(
    ("subtitles", "films", "taken"),
    [
        ("Alien.pt-BR.forced.srt", ["Alien.mkv"], 0),
        ("Alien.3.srt", ["Alien.mkv"], None),
        ("Alien.3.Swedish.srt", ["Alien.mkv", "Alien.3.mkv"], 1),
        ("Alien.Resurrection.srt", ["Alien.mkv"], None),
        ("bron s01e02 hdtv.srt", ["Bron.S01E01.720p.mkv", "Bron.S01E02.720p.mkv"], 1),
        ("Borgen.S01E02.srt", ["Bron.S01E02.mkv"], None),
        ("Subs/2_Swedish.srt", ["Alien.mkv"], 0),
        ("Subs/b/2_Swedish.srt", ["a.mkv", "b.mkv"], 1),
        ("a.srt", ["a.mp3", "a.mp4"], 1),
    ],
)
def test_subtitles_belong_to_a_film_by_name(tmp_path, subtitles, films, taken):
    for name in (subtitles, *films):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    expected = {} if taken is None else {tmp_path / subtitles: tmp_path / films[taken]}
    assert FilmFolder(tmp_path).film_of == expected


def test_a_title_loses_what_a_release_adds():
    assert episode_title(Path("[Group] Mr. Robot - 02 [1080p][AB12CD34].mkv")) == "Mr. Robot - 02"


@pytest.mark.parametrize("seconds", [4, 5, 6, 10])
def test_a_card_of_three_lines_and_frames_weighs_under_100_kb(library, film, monkeypatch, seconds):
    piece = Cut(Sound(np.zeros(8000 * seconds), 8000), bytes(12_000))
    monkeypatch.setattr(Films, "cut", lambda *_: piece)
    first, *others = (
        Suggestion(one.text, ((0, 3),), "ord", 0, 0, 0, 0, clip=one.origin.clip)
        for one in text_of(beside(film)).sentences[:3]
    )
    draft = Recorder(library, "sv").record(Draft(first, others=tuple(others)))
    assert 85_000 < sum(len(m.sound.data + m.frame.data) for m in draft.media_in_order) < 100_000
