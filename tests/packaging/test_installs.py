"""The package as users install it, run away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions

import pytest
from addon import ROOT
from wheels import pinned

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(folder, *requirements):
    """Return the command of a new environment, and the names of its packages."""
    environment = folder / "environment"
    run(*UV, "venv", "--python", sys.executable, environment, cwd=folder)
    run(*UV, "pip", "install", "--python", environment, *requirements, cwd=folder)
    packages = distributions(path=[str(path) for path in environment.rglob("site-packages")])
    command = environment / ("Scripts" if os.name == "nt" else "bin") / "cloze-ai"
    return command, {package.name.lower(): package.version for package in packages}


def first_suggestion(command, folder):
    found = json.loads(run(command, "suggest", "paraply", "--lang", "sv", "--json", cwd=folder))
    return found["suggestions"][0]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_a_plain_install_of_the_wheel_suggests_without_qt_or_torch(wheel, tmp_path):
    command, packages = install(tmp_path, wheel)
    assert not {"anki", "aqt", "pyqt6", "torch"} & set(packages)
    assert "paraply" in first_suggestion(command, tmp_path)["sentence"].lower()
    assert "train" in run(command, "--help", cwd=tmp_path)
    (tmp_path / "words.txt").write_text("paraply\n")
    deck = [command, "deck", "words.txt", "--lang", "sv", "-o", "words.apkg"]
    advice = subprocess.run(deck, cwd=tmp_path, capture_output=True, encoding="utf-8").stderr
    extra = advice.partition("pip install ")[2].strip("'\n")
    run(*UV, "pip", "install", "--python", command.parents[1], extra, cwd=tmp_path)
    assert "Wrote 1 card" in run(*deck, cwd=tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_an_install_from_the_git_url_suggests_and_writes_a_deck(tmp_path):
    command, packages = install(tmp_path, f"cloze-ai[deck] @ git+{ROOT.as_uri()}")
    assert not {"aqt", "pyqt6", "torch"} & set(packages)
    assert first_suggestion(command, tmp_path)["definition"]
    (tmp_path / "words.txt").write_text("paraply\n")
    run(command, "deck", "words.txt", "--lang", "sv", "-o", "words.apkg", cwd=tmp_path)
    assert any(
        name.startswith("collection")
        for name in zipfile.ZipFile(tmp_path / "words.apkg").namelist()
    )


GAPS = {
    "sv": ("Det regnar, så jag tar med mig ett ___.", "paraply", "fängelse"),
    "en": ("She drank a cup of ___ with milk.", "coffee", "prison"),
}


def cross_entropies(command, language, folder):
    sentence, *words = GAPS[language]
    lines = [json.dumps({"sentence": sentence, "word": word}) for word in words]
    (folder / "gaps.jsonl").write_text("\n".join(lines))
    scored = run(*command, "score", "gaps.jsonl", "--lang", language, cwd=folder)
    return [json.loads(line)["cross_entropy"] for line in scored.splitlines()]


def test_the_models_score_alike_in_the_oldest_onnxruntime_shipped(wheel, published, tmp_path):
    shipped = [w.version for pins in pinned().values() for w in pins if w.name == "onnxruntime"]
    oldest = min(shipped, key=lambda version: [int(part) for part in version.split(".")])
    command, packages = install(tmp_path, wheel, f"onnxruntime=={oldest}")
    assert packages["onnxruntime"] == oldest
    assert first_suggestion(command, tmp_path)["guessability"] > 0.5
    for manifest in ROOT.glob("models/*/manifest.json"):
        language = manifest.parent.name
        fitting, unfitting = old = cross_entropies([command], language, tmp_path)
        new = cross_entropies([sys.executable, "-m", "cloze_ai.cli"], language, tmp_path)
        assert fitting < unfitting
        assert old == pytest.approx(new, abs=0.1)
    (tmp_path / "own.json").write_text(json.dumps([published[1]]))
    run(
        command, "download", "tiny", "--catalogue", "own.json", "--from", published[0], cwd=tmp_path
    )
    mixed = cross_entropies([command], language, tmp_path)
    new = cross_entropies([sys.executable, "-m", "cloze_ai.cli"], language, tmp_path)
    assert old != mixed == pytest.approx(new, abs=0.1)
