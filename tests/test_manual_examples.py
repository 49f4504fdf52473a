"""The manual's commands and Python examples run, page by page, on small model-written files.

A command is run if it stands in a block of code, or in the text with its `--lang`. A new example
may need a new file in `workplace`. Every download goes to a local server.
"""

import bz2
import lzma
import re
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from importlib.util import find_spec
from itertools import permutations
from pathlib import Path
from textwrap import dedent

import click
import pytest
import requests
from click.testing import CliRunner

from cloze_ai.cli import main
from tests.test_docs import PAGES, ROOT, commands

SAMPLES = ROOT / "tests" / "stored_cards"
PLACEHOLDERS = {"FILE...": "attasidor.xml.bz2", "CODE": "sv", "FOLDER": "pack"}
FILM = "Bron/Bron.S01E02.mkv"
ONLY_PARSED = "papers.md"
"""Its experiments take hours and a spaCy model. tests/training runs them on less."""


def code_blocks(page, *languages):
    blocks = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", page.read_text("utf-8"))
    return [dedent(code) for language, code in blocks if language in languages]


def shell_lines(page):
    text = page.read_text("utf-8")
    lines = [line for block in code_blocks(page, "sh", "") for line in block.splitlines()]
    lines += re.findall(r"`(cloze-ai [^`]*--lang [a-z]{2}\b[^`]*)`", text)
    parts = (part.strip() for line in lines for part in line.split("&&"))
    return [part for part in parts if part.startswith(("cloze-ai ", "python -m zipfile "))]


def arguments_of(line):
    return [PLACEHOLDERS.get(word, word) for word in shlex.split(line, comments=True)[1:]]


def pairs(language):
    rows = (SAMPLES / language / "corpus.tsv").read_text("utf-8").splitlines()[1:]
    return [row.split("\t") for row in rows]


def enough_to_train(sentences, conjunction):
    joined = (
        f"{a[:-1]}, {conjunction} {b[0].lower()}{b[1:]}" for a, b in permutations(sentences, 2)
    )
    return "\n".join(joined) + "\n"


def write_files(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix in (".zip", ".epub"):
            with zipfile.ZipFile(path, "w") as archive:
                for member, content in text.items():
                    archive.writestr(member, content)
        else:
            pack = {".bz2": bz2.compress, ".xz": lzma.compress}.get(path.suffix, bytes)
            path.write_bytes(pack(text.encode()))


@pytest.fixture
def workplace(tmp_path, monkeypatch, published):
    """The current folder, with each file that the manual's examples name."""
    swedish = (SAMPLES / "sv" / "corpus.txt").read_text("utf-8").splitlines()
    german = enough_to_train([sentence for sentence, _ in pairs("de")], "und")
    page = f"<html><body><p>{' '.join(swedish[:8])}</p></body></html>"
    sparv = "".join(
        f"<sentence>{''.join(f'<w>{word}</w>' for word in line.split())}</sentence>"
        for line in enough_to_train(swedish[:16], "och").splitlines()
    )
    files = {
        "words.txt": "paraply\nett får\n",
        "known.txt": "vägg\nbord\n",
        "article.html": page,
        "novel.epub": {
            "one.xhtml": page,
            "a.opf": '<package><item id="1" href="one.xhtml" media-type="application/xhtml+xml"/>'
            '<spine><itemref idref="1"/></spine></package>',
        },
        "subtitles/film.srt": f"1\n00:00:01,000 --> 00:00:04,000\n{swedish[8]}\n",
        "folkets_sv_en_public.xml": '<dictionary source-language="sv" target-language="en">'
        '<word value="bro" lang="sv" class="nn"><translation value="bridge"/></word></dictionary>',
        "attasidor.xml.bz2": f"<corpus><text>{sparv}</text></corpus>",
        **dict.fromkeys(["tatoeba.txt.xz", "wikipedia.txt.xz", "ntrex.txt"], german),
    }
    write_files(folder := tmp_path / "work", files)
    shutil.copytree(ROOT / "models" / "sv", folder / "models" / "sv")
    shutil.copytree(published[0], folder / "google-bert" / "bert-base-multilingual-cased")
    monkeypatch.chdir(folder)


@pytest.fixture
def publishers(tmp_path, monkeypatch):
    """A local server that answers for every host, by the name of the file."""
    rows = list(enumerate(pairs("es"), 1))
    files = {
        "spa_sentences.tsv.bz2": "".join(f"{n}\tspa\t{pair[0]}\n" for n, pair in rows),
        "eng_sentences.tsv.bz2": "".join(f"{n + 100}\teng\t{pair[1]}\n" for n, pair in rows),
        "spa-eng_links.tsv.bz2": "".join(f"{n}\t{n + 100}\n" for n, _ in rows),
        "wty-es-en.zip": {
            "index.json": '{"title": "wty-es-en", "format": 3}',
            "term_bank_1.json": '[["perro", "", "n", "", 0, ["dog"], 0, ""]]',
        },
    }
    write_files(tmp_path / "served", files)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        host, get = f"http://127.0.0.1:{server.server_port}", requests.get
        monkeypatch.setattr(requests, "get", lambda url, **o: get(f"{host}/{Path(url).name}", **o))
        yield
        server.shutdown()


def run(line):
    arguments = arguments_of(line)
    if line.startswith("python "):
        subprocess.run([sys.executable, *arguments], check=True)
        return
    if arguments[0] == "train":
        arguments += "--epochs", "1"
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0 and done.stdout, f"{line}\n{done.output}"
    if "-o" in arguments:
        assert Path(arguments[arguments.index("-o") + 1]).exists(), line
    if arguments[0] == "suggest":
        assert done.stdout.count(" 1. ") == arguments.index("--lang") - 1, done.output


def pages_with_commands():
    for page in PAGES:
        if page.name != ONLY_PARSED and (lines := shell_lines(page)):
            trains = any(line.startswith("cloze-ai train") for line in lines)
            marks = [pytest.mark.training, pytest.mark.slow] if trains else []
            if trains and not find_spec("torch"):
                marks.append(pytest.mark.skip(reason="needs torch"))
            yield pytest.param(lines, id=page.name, marks=marks)


@pytest.mark.parametrize("lines", list(pages_with_commands()))
def test_the_commands_of_a_page_run_in_order(lines, workplace, publishers):
    if any(FILM in line for line in lines):
        films = pytest.importorskip("tests.made_films", reason="needs PyAV")
        tracks = {"eng": films.ENGLISH, "swe": films.SWEDISH}
        films.make_film(Path(FILM), films.SAID, subtitles=tracks)
    for line in lines:
        run(line)


def test_every_example_of_the_manual_and_of_help_has_valid_options(workplace):
    lines = [line for page in PAGES for line in shell_lines(page) if line.startswith("cloze-ai")]
    for _, command in commands():
        lines += re.findall(r"cloze-ai .*", command.epilog or "")
    assert len(lines) > 50
    for line in lines:
        command, arguments = main, arguments_of(line)
        while isinstance(command, click.Group) and not "".join(arguments[:1]).startswith("-"):
            command = command.get_command(click.Context(command), arguments.pop(0))
            assert command, line
        command.make_context(line, arguments).close()


@pytest.mark.parametrize(
    "page", [p for p in PAGES if code_blocks(p, "python")], ids=lambda p: p.name
)
def test_the_python_examples_run_and_print_something(page, capsys):
    for code in code_blocks(page, "python"):
        exec(compile(code, page.name, "exec"), {})
        assert re.search(r"\w", capsys.readouterr().out)


def test_the_python_names_that_are_promised_exist():
    text = (ROOT / "docs" / "cli.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(cloze_ai\.(?!ui)[\w.]+)` \|(.*)", text)
    assert rows
    for name, cell in rows:
        owner = module = import_module(name)
        for promised in re.findall(r"`(\w+)", cell):
            if promised[0].isupper():
                owner = getattr(module, promised)
            else:
                assert callable(getattr(owner, promised))


def test_the_readme_shows_what_the_demo_prints():
    (shown,) = code_blocks(PAGES[0], "text")
    printed = CliRunner().invoke(main, ["suggest", "paraply", "--lang", "sv"]).stdout
    percent = re.compile(r"\d+%")  # processors round int8 differently
    assert percent.sub("", printed).startswith(percent.sub("", shown))
