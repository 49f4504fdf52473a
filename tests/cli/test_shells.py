"""The command as a shell starts it. Windows's shells and code pages make the difference."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

windows_only = pytest.mark.skipif(os.name != "nt", reason="run by scripts/wine")


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **variables):
        variables = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), **variables}
        command = [sys.executable, "-m", "cloze_ai.cli", *arguments, "--lang", "sv"]
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True)

    return run


def test_a_word_is_no_file_pattern_or_variable(run, tmp_path):
    (tmp_path / "ord.txt").touch()
    words = ["ord*", "~", "%PATH%"]
    lines = run("suggest", *words, "--json").stdout.splitlines()
    assert [json.loads(line)["query"] for line in lines] == words


@windows_only
def test_a_path_is_both(run, tmp_path):
    for name, text in (("k1.txt", "Det regnar i dag."), ("k[2].txt", "Det snöar i dag.")):
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "ord.tsv").write_text("räv\tfox", "utf-8")
    assert b"kept 1 sentence" in run("import", "k[2].txt").stdout
    assert b"kept 2 sentences" in run("import", "k*.txt").stdout
    assert b"kept 1 entry" in run("import-dictionary", "%HERE%/*.tsv", HERE=str(tmp_path)).stdout
    assert b"several files" in run("import-dictionary", "k*.txt").stderr


def test_errors_are_utf_8_whatever_the_code_page(run):
    error = run("import", "saknas å 李.txt", PYTHONIOENCODING="cp1252").stderr
    assert "saknas å 李.txt: No such file".encode() in error


ON_A_CONSOLE = """
import ctypes, msvcrt, os, pathlib, subprocess, sys
console = os.open("CONOUT$", os.O_RDWR)
command = [sys.executable, "-m", "cloze_ai.cli", "suggest", "paraply", "--lang", "sv"]
subprocess.run(command, stdout=console, check=True)
screen, count = ctypes.create_unicode_buffer(2000), ctypes.c_ulong()
handle = ctypes.c_void_p(msvcrt.get_osfhandle(console))
ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, screen, 1999, 0, ctypes.byref(count))
pathlib.Path(sys.argv[1]).write_text(screen.value, "utf-8")
"""


@windows_only
def test_a_console_shows_no_colour_codes(tmp_path):
    command = [sys.executable, "-c", ON_A_CONSOLE, tmp_path / "screen.txt"]
    plain = {key: value for key, value in os.environ.items() if not re.match("TERM|WT_", key)}
    subprocess.run(command, env=plain, creationflags=subprocess.CREATE_NO_WINDOW, check=True)
    screen = (tmp_path / "screen.txt").read_text("utf-8")
    assert "[paraplyet]" in screen and "[0m" not in screen


@pytest.mark.skipif(os.name == "nt", reason="Windows passes arguments as text")
def test_a_word_in_another_encoding_gets_one_line(run, tmp_path):
    (tmp_path / "words.tsv").write_text("hår\thair\n", "utf-8")
    run("import-dictionary", "words.tsv")
    failed = run("suggest", "hår".encode("latin-1"), PYTHONUTF8="1")
    assert failed.returncode == 1
    assert failed.stderr.count(b"\n") == 1 and b"UTF-8" in failed.stderr
