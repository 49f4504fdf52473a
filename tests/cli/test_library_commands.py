import json

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def listed(*before):
    items = json.loads(run(*before, "library", "--json").stdout)
    return [(item["name"], item["count"], item["enabled"]) for item in items if not item["bundled"]]


@pytest.fixture
def news(tmp_path):
    (tmp_path / "news.txt").write_text("Räven sover nu.\nHej!", "utf-8")
    return tmp_path / "news.txt"


def test_import_arrange_and_remove(news, tmp_path):
    (tmp_path / "words.tsv").write_text("räv\tfox\nhus\thouse", "utf-8")
    assert (
        run("import", news, "--lang", "sv").output
        == "news: kept 1 sentence. Dropped: 1 too short.\n"
    )
    run("import", news, "--lang", "sv", "--name", "more")
    run("import-dictionary", tmp_path / "words.tsv", "--lang", "sv")
    run("library", "rename", "more", "8 Sidor")
    run("library", "move", "8 sidor", "up")
    run("library", "off", "news")
    assert listed() == [("8 Sidor", 1, True), ("news", 1, False), ("words", 2, True)]
    run("library", "on", "news")
    run("library", "remove", "8 Sidor")
    assert " ".join(run("library").output.splitlines()[1].split()) == "news corpus sv 1 0.1 MB on"


def test_home_before_or_after_the_command(news, tmp_path):
    other = ["--home", tmp_path / "other"]
    run("import", news, "--lang", "sv", *other)
    run(*other, "library", "off", "news")
    run("library", *other, "rename", "news", "old")
    assert (listed(*other), listed()) == ([("old", 1, False)], [])


@pytest.mark.parametrize(
    "arguments",
    [
        "--home FILE library",
        "library --home FILE",
        "library off starter --home FILE",
        "suggest hund --lang sv --home FILE",
    ],
)
def test_a_file_is_refused_as_the_home(news, arguments):
    result = run(*(news if word == "FILE" else word for word in arguments.split()))
    assert result.exit_code == 2 and "is a file" in result.stderr and not result.stdout


def test_download_lists_sizes_and_licences():
    folkets = next(line for line in run("download").output.splitlines() if "Folkets" in line)
    assert " MB " in folkets and "CC BY-SA 2.5" in folkets


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("import gone.txt --lang sv", "gone.txt: No such file"),
        ("import-dictionary gone.tsv --lang sv", "gone.tsv: No such file"),
        ("import gone.txt --lang swedsh", "swedsh: unknown language"),
        ("library remove news", "news: not in the library"),
        ("library remove starter", "cannot be removed"),
        ("library install gone.zip", "gone.zip: No such file"),
        ("library refresh", "has no feed"),
    ],
)
def test_a_failure_is_one_line(arguments, cause):
    result = run(*arguments.split())
    assert result.exit_code == 1
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_the_advice_after_a_refusal_is_a_sentence_of_its_own(news):
    run("import", news, "--lang", "sv", "--licence", "CC0")
    refusal = run("import", news, "--lang", "sv", "--name", "news", "--licence", "mine").stderr
    assert refusal.endswith("; choose another name. To do it anyway, give --force\n")
