from cloze_ai.files.progress import no_progress
from cloze_ai.library.downloads import download
from cloze_ai.library.voices import install_voice
from tests.tiny_voice import publish


def test_a_download_that_a_kill_left_after_installing_goes_with_the_next_change(library, tmp_path):
    offer = publish(tmp_path / "voice")
    install_voice(library, offer, no_progress, tmp_path / "voice")
    (left := library.home / ".partial-voice-en").mkdir()
    (tmp_path / "voice").rename(left / "files")
    assert "already" in download(library, offer).summary()
    library.switch(library.find("voice-en"), False)
    assert not left.exists()
