"""The recorder, with a voice that is fetched from a server on loopback."""

import json
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from cloze_ai.cards.card import Draft, Media, SentenceMedia
from cloze_ai.cards.recording import Recorder
from cloze_ai.cli import main
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.language.readings import Reading
from cloze_ai.library import Library, recordings
from cloze_ai.library.downloads import download
from cloze_ai.library.voices import voice_named
from cloze_ai.media.voice import open_voice
from cloze_ai.suggest import Suggestion
from tests.tiny_voice import publish

MP3 = b"ID3" + bytes(200)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serves tmp_path/site as the hub and as Commons."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

    handler = partial(Handler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setattr(recordings, "COMMONS", f"{server.url}/commons/")
        yield server
        server.shutdown()


@pytest.fixture
def offer(tmp_path, site):
    revision = voice_named("voice-en").revision
    return publish(tmp_path / "site/rhasspy/piper-voices/resolve" / revision)


@pytest.fixture
def library(home, offer, site):
    download(library := Library(home), offer)
    site.asked.clear()
    return library


def import_words(library, *words):
    """Each word is its spelling, class, gloss, IPA, and the address of its recording."""
    rows = [
        {"word": word, "pos": pos, "lang_code": "en", "senses": [{"glosses": [gloss]}]}
        | {"sounds": [{"ipa": ipa}, *({"audio": f"En-{word}.ogg", "mp3_url": u} for u in urls)]}
        for word, pos, gloss, ipa, *urls in words
    ]
    (path := library.home.parent / "kaikki.jsonl").write_text("\n".join(map(json.dumps, rows)))
    library.import_dictionary(path, "en", force=True)


def draft(word="cat", sentence="The cat sleeps.", grammar=""):
    gaps = ((start := sentence.index(word), start + len(word)),)
    parts = {"reading": Reading(word, "noun"), "grammar": grammar, "sense_ids": frozenset("a")}
    return Draft(Suggestion(sentence, gaps, word, 0, 0, 0, 0, **parts))


def sound_of(library, phonemes):
    return open_voice(library.find("voice-en").path).word(phonemes).mp3()


def test_the_word_and_each_sentence_get_a_file_named_by_its_content(library):
    card = replace(draft(), others=(draft(sentence="A cat purrs.").suggestion,))
    recorded = Recorder(library, "en").record(card)
    files = [recorded.audio, *(media.sound for media in recorded.media_in_order)]
    assert len({file.name for file in files}) == 3 and files[0].data == sound_of(library, "kˈat")
    assert recorded == Recorder(library, "en").record(card)


def test_the_lead_in_is_cut_off_a_word(library):
    voice = open_voice(library.find("voice-en").path)
    word, alone = voice.word("kˈat").samples, voice.sentence("kˈat.").samples
    assert len(word) == pytest.approx(len(alone), abs=800)


def test_only_what_is_empty_is_filled(library):
    own = {"The cat sleeps.": SentenceMedia(Media("line.mp3"))}
    card = replace(draft(), audio=Media("mine.mp3"), sentence_media=own)
    assert Recorder(library, "en").record(card) == card


def test_nothing_is_recorded_without_sound_or_a_voice(library):
    silent = [Recorder(library, "en", sound=False, people=True), Recorder(library, "sv")]
    library.switch(library.find("voice-en"), False)
    for recorder in (*silent, Recorder(library, "en")):
        assert not recorder.has_work([draft()]) and recorder.record(draft()) == draft()


def test_the_sense_on_the_card_chooses_the_sound(library):
    words = ("lead", "noun", "first place", "/liːd/"), ("lead", "noun", "metal", "/lɛd/")
    import_words(library, *words)
    metal, recorder = draft("lead", "It is made of lead.", "noun · lɛd"), Recorder(library, "en")
    assert recorder.record(metal).audio.data == sound_of(library, "lˈɛd")
    rewritten = Draft(metal.suggestion.with_definition("a dog's leash"))
    of_two_senses = Draft(replace(metal.suggestion, sense_ids=frozenset("ab")))
    assert recorder.record_all([rewritten, of_two_senses]) == [rewritten, of_two_senses]
    assert ["“lead”" in problem for problem in recorder.problems] == [True]


def test_stop(library):
    def stop(share):
        if share > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        Recorder(library, "en").record_all([draft(), draft()], stop)


def test_a_damaged_voice_costs_only_the_sound_and_is_fetched_again(library, offer):
    (library.find("voice-en").path / "voice.onnx").write_bytes(b"cut")
    recorder = Recorder(library, "en")
    assert recorder.record_all([draft(), draft()]) == [draft(), draft()]
    assert ["damaged" in problem for problem in recorder.problems] == [True]
    assert "installed" in download(library, offer).summary()
    assert "already" in download(library, offer).summary()
    assert Recorder(library, "en").record(draft()).audio


def test_another_file_than_the_pinned_one_is_refused(home, offer):
    with pytest.raises(ClozeError, match="checksum"):
        download(Library(home), replace(offer, files=dict.fromkeys(offer.files, "0" * 32)))
    assert not Library(home).items("voice")


def test_a_persons_recording_is_fetched_once_and_only_if_agreed(library, site, tmp_path):
    path = "commons/transcoded/a/ad/En-cat.ogg/En-cat.ogg.mp3"
    (tmp_path / "site" / path).parent.mkdir(parents=True)
    (tmp_path / "site" / path).write_bytes(MP3)
    import_words(library, ("cat", "noun", "a pet", "/kæt/", f"{site.url}/{path}"))
    assert Recorder(library, "en").record(draft()).audio.data != MP3 and not site.asked
    card, _ = Recorder(library, "en", people=True).record_all([draft(), draft()])
    assert (card.audio.data, card.audio_credit) == (MP3, "Wikimedia Commons: En-cat.ogg")
    assert card.audio_url == "https://commons.wikimedia.org/wiki/File:En-cat.ogg"
    assert site.asked == [f"/{path}"]


@pytest.mark.parametrize(
    ("path", "cause", "requests"),
    [
        ("elsewhere.mp3", "only recordings on Wikimedia", 0),
        ("commons/large.mp3", "larger than 0.1 MB", 1),
        ("commons/page.mp3", "no MP3", 1),
        ("commons/gone.mp3", "404", 1),
        ("commons/folder", "301", 1),
    ],
)
def test_the_voice_stands_in_for_a_bad_recording(library, site, tmp_path, path, cause, requests):
    (tmp_path / "site/commons/folder").mkdir(parents=True)
    (tmp_path / "site/commons/large.mp3").write_bytes(MP3 * 1000)
    (tmp_path / "site/commons/page.mp3").write_text("<html>")
    import_words(library, ("cat", "noun", "a pet", "/kæt/", f"{site.url}/{path}"))
    card = (recorder := Recorder(library, "en", people=True)).record(draft())
    assert (card.audio.data, card.audio_credit) == (sound_of(library, "kˈat"), "")
    assert cause in recorder.problems[0] and len(site.asked) == requests


def test_a_recording_that_two_homographs_link_is_not_taken(library, site):
    url = f"{site.url}/commons/a.mp3"
    import_words(
        library, ("wind", "noun", "air", "/wɪnd/", url), ("wind", "verb", "turn", "/waɪnd/", url)
    )
    card = Recorder(library, "en", people=True).record(draft("wind", "The wind blows."))
    assert card.audio.data == sound_of(library, "wˈɪnd") and not site.asked


@pytest.mark.parametrize(
    ("command", "flags", "files"),
    [("deck", (), 2), ("deck", ("--speak",), 0), ("mine", (), 2), ("mine", ("--no-audio",), 0)],
)
def test_a_deck_file_carries_the_recordings(library, tmp_path, command, flags, files):
    pytest.importorskip("anki")
    text = "umbrella" if command == "deck" else "It is raining, so take an umbrella."
    (words := tmp_path / "words.txt").write_text(text)
    arguments = words, "--lang", "en", "-o", (output := tmp_path / "a.apkg"), "--rotate", 1, "-n", 1
    done = CliRunner().invoke(main, [command, *map(str, arguments), "--doubtful", *flags])
    assert not done.exit_code, done.output
    with zipfile.ZipFile(output) as package:
        assert len(json.loads(package.read("media"))) == files


def test_a_language_without_a_voice_is_told_so():
    done = CliRunner().invoke(main, ["download", "voice-ja"])
    assert done.exit_code and "system's speech" in done.stderr
