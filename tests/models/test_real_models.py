"""The catalogue's own models, from Hugging Face. They are fetched only on request."""

import json
import os

import pytest
import requests
from click.testing import CliRunner

from cloze_ai.cli import main

pytestmark = pytest.mark.skipif(
    os.environ.get("CLOZE_AI_REAL_MODELS") != "1",
    reason="fetches 2.6 GB; ask for that with CLOZE_AI_REAL_MODELS=1",
)
GAPS = {
    "multilingual": ("sv", "Hon skar brödet med en ___.", "kniv", "Vi såg en ___.", "hund bil man"),
    "english": ("en", "She cut the bread with a ___.", "knife", "We saw a ___.", "dog car man"),
}
SENSES = {"sv": ("en rätt - something to eat", "dish"), "en": ("right - richtig", "correct")}


@pytest.fixture(autouse=True)
def _network():
    """Only a hub that cannot be reached at all skips. Any answer counts, whatever its status."""
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    try:
        requests.head(hub, timeout=30)
    except (requests.ConnectionError, requests.Timeout):
        pytest.skip(f"cannot reach {hub}")


def cli(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert not done.exit_code, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", GAPS)
def test_it_downloads_and_tells_a_leading_gap_from_an_open_one(name, tmp_path):
    language, leading, word, vague, words = GAPS[name]
    gaps = [(leading, word), *((vague, other) for other in words.split())]
    path = tmp_path / "gaps.jsonl"
    path.write_text("\n".join(json.dumps({"sentence": s, "word": w}) for s, w in gaps))

    def scores():
        return list(map(json.loads, cli("score", path, "--lang", language).splitlines()))

    bundled = scores()
    assert "MIT" in cli("download", name)
    assert f"\n{name} " in cli("library")
    first, *others = scores()
    assert first["cross_entropy"] < bundled[0]["cross_entropy"]
    assert first["guessability"] >= 0.5 and all(row["guessability"] < 0.3 for row in others)
    assert cli("suggest", word, "--lang", language, "-n", 3).count("[") == 3
    assert SENSES[language][1] in cli("suggest", SENSES[language][0], "--lang", language, "-n", 1)
    cli("library", "remove", name)
    assert scores() == bundled
