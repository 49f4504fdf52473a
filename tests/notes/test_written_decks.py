import zipfile

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.errors import Refused
from cloze_ai.notes.written_decks import check_output


def test_the_deck_to_replace_is_read_once_and_again_when_it_has_changed(tmp_path, monkeypatch):
    words, output, opened = tmp_path / "words.txt", tmp_path / "words.apkg", []
    words.write_text("mjölk\n", "utf-8")

    class WatchedZip(zipfile.ZipFile):
        def __init__(self, file, *args, **kwargs):
            opened.append(file)
            super().__init__(file, *args, **kwargs)

    monkeypatch.setattr(zipfile, "ZipFile", WatchedZip)
    command = ["deck", str(words), "--lang", "sv", "-o", str(output)]
    assert [CliRunner().invoke(main, command).exit_code for _ in range(2)] == [0, 0]
    assert opened.count(output) == 1

    check_output(words, output, force=False)
    output.write_text("my notes")
    with pytest.raises(Refused):
        check_output(words, output, force=False)
