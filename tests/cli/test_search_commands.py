import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.library import Library


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def lines(*arguments):
    return [json.loads(line) for line in run(*arguments, "--lang", "sv").stdout.splitlines()]


def test_suggest_prints_an_object_a_word():
    found, absent = lines("suggest", "ett paraply", "xqzw", "-n", 2, "--json")
    assert (found["query"], found["lemma"], absent["suggestions"]) == ("ett paraply", "paraply", [])
    first, second = found["suggestions"]
    ((start, end),) = first["gaps"]
    assert first["sentence"][start:end].startswith("paraply") and first["score"] >= second["score"]
    assert {"cross_entropy", "pmi", "rivals", "definition", "source"} <= first.keys()


def test_suggest_takes_a_sentence_of_ones_own():
    (found,) = lines("suggest", "Bonden har ett får.", "--json")
    words = {
        tuple(s["gaps"][0]): (s["word"], s["reading"]["word_class"]) for s in found["suggestions"]
    }
    assert words == {(0, 6): ("bonde", "noun"), (15, 18): ("får", "noun")}
    assert "ett får (noun) = sheep" in run("suggest", "Bonden har ett får.", "--lang", "sv").stdout


def test_corpus_searches_that_corpus_alone(tmp_path):
    (tmp_path / "news.txt").write_text("Hon tappade sitt paraply.", "utf-8")
    run("import", tmp_path / "news.txt", "--lang", "sv")
    (found,) = lines("suggest", "paraply", "--corpus", "news", "--json")
    assert [suggestion["source"] for suggestion in found["suggestions"]] == ["news"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--lang", "qq"], "qq: unknown language"),
        (["--lang", "sv", "--corpus", "nope"], "nope"),
        (["--lang", "sv", "--pack", "missing"], "missing"),
        (["--lang", "sv", "--known", "missing.txt"], "missing.txt"),
    ],
)
def test_a_failure_is_one_line(arguments, cause):
    done = run("suggest", "bil", *arguments)
    assert done.exit_code and cause in done.stderr and done.stderr.count("\n") == 1


def test_a_wrong_option_before_the_command_is_one_line():
    done = run("--bad", "suggest")
    assert done.exit_code == 2 and "--bad" in done.stderr and done.stderr.count("\n") == 1


def test_score_adds_its_figures_and_names_a_bad_line(tmp_path):
    sentences = "Han dömdes till livstids ___.", "Vi såg ett ___ i går."
    path = tmp_path / "gaps.jsonl"
    text = "".join(
        json.dumps({"sentence": s, "word": "fängelse", "id": 7}) + "\n" for s in sentences
    )
    path.write_text(text)
    fair, vague = lines("score", path)
    assert fair["cross_entropy"] < vague["cross_entropy"] and fair["pmi"] > vague["pmi"]
    assert 1 > fair["guessability"] > 0.5 > vague["guessability"] > 0 and fair["id"] == 7
    path.write_text(text + '{"sentence": "Ingen lucka.", "word": "x"}')
    assert "gaps.jsonl: line 3" in run("score", path, "--lang", "sv").stderr


def test_the_shell_completes_commands():
    env = {"_CLOZE_AI_COMPLETE": "bash_complete", "COMP_WORDS": "cloze-ai sug", "COMP_CWORD": "1"}
    assert CliRunner().invoke(main, env=env, prog_name="cloze-ai").stdout == "plain,suggest\n"


def test_output_is_utf8_whatever_the_code_page(home):
    Library(home).import_text("Vi åkte tåg till Łódź i går.", "zu", name="text")
    command = [sys.executable, "-m", "cloze_ai.cli", "suggest", "tåg", "--lang", "zu", "--json"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łódź" in json.loads(printed.decode())["suggestions"][0]["sentence"]
