"""How often a blind reader guesses each method's first pick, on the Swedish test text.

Picks that nobody has read are written to sheets in FOLDER. Give each N.txt to a reader of its
own, who writes N.out with a gap's number and a word on each line, and run this again.
"""

import argparse
import io
import json
import pickle
import random
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cloze_ai.language.tokens import capitals
from cloze_ai.suggest import Options
from cloze_ai.suggest.gap import guess_gaps
from cloze_ai.suggest.given_gap import gap_from_blanks
from cloze_ai.suggest.pipeline import sentences_for
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.rules.fair_gaps import is_fair
from cloze_ai.suggest.scoring.score import guessability
from cloze_ai.suggest.search import Search

from .data import CACHE, ROOT
from .installed import transformer, with_model
from .reader import Asked, in_bands, readings, record, sheets, write_sheet
from .word_sample import Word, bare_library, sample_words

_MODELS = "none", "lstm", "multilingual", "multilingual-large"
_RELEASE = "a417e9d"
_THEN = """
import json, pathlib, sys
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading, Suggester
suggester = Suggester(Library(pathlib.Path(sys.argv[1])), "sv")
for key in json.load(sys.stdin):
    found = suggester.suggest(key[0], Options(), reading=Reading(*key)).suggestions
    print(json.dumps([(s.sentence, s.gaps[0], s.guessability) for s in found[:1]]))
"""

Pick = tuple[Asked, float]
"""With its guessability."""


def _released(home: Path, words: list[Word]) -> list[Pick | None]:
    archive = subprocess.check_output(["git", "archive", _RELEASE, "cloze_ai", "models"], cwd=ROOT)
    keys = json.dumps([(w.reading.lemma, w.reading.word_class, w.reading.gender) for w in words])
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        command = [sys.executable, "-c", _THEN, home.resolve()]
        printed = subprocess.check_output(command, cwd=folder, input=keys, text=True)
    rows = map(json.loads, printed.splitlines())
    return [next(((Asked(t, tuple(span)), said) for t, span, said in row), None) for row in rows]


def _first(word: Word, resources: Resources) -> Pick | None:
    found = sentences_for(Search.of(resources, word.target, Options()))
    return next(((Asked(s.sentence, s.gaps[0]), s.guessability) for s in found), None)


def _random(word: Word, resources: Resources) -> Pick | None:
    fair = [gap for gap in word.matches if is_fair(gap.passage, gap.places, word.target)]
    if not fair:
        return None
    (found,) = guess_gaps(resources.best_model, [random.Random(word.reading.lemma).choice(fair)])
    return Asked(found.gap.passage.text, found.gap.blank.spans[0]), guessability(found)


def _bare_model(word: Word, resources: Resources) -> Pick | None:
    """Its least cross-entropy among the LSTM's top 16, and its own probability for that."""
    top = sentences_for(Search.of(resources, word.target, Options(16)))
    gaps = [gap for gap in word.matches if gap.passage.text in {found.sentence for found in top}]
    if not gaps:
        return None
    best = min(
        guess_gaps(transformer("multilingual", "sv"), gaps), key=lambda g: g.guess.cross_entropy
    )
    return Asked(best.gap.passage.text, best.gap.blank.spans[0]), np.exp(-best.guess.cross_entropy)


def _picks(models: list[str], skip: int, count: int) -> tuple[list[str], dict[str, list[Pick]]]:
    """For the words that every method has a sentence for. No `models` means all methods."""
    library = bare_library("sv", "test")
    resources = load_resources(library, "sv")
    words, picks = sample_words(library, "sv", skip + count)[skip:], {}
    if not models:
        multilingual = with_model(resources, "multilingual")
        picks["A random match"] = [_random(word, multilingual) for word in words]
        picks[_RELEASE] = _released(library.home, words)
        picks["xlm-roberta-base, bare"] = [_bare_model(word, resources) for word in words]
    for name in models or _MODELS:
        with_it = with_model(resources, name)
        picks[name] = [_first(word, with_it) for word in words]
    kept = [i for i in range(len(words)) if all(own[i] for own in picks.values())]
    print(
        len(kept), "words; without a pick:", {name: own.count(None) for name, own in picks.items()}
    )
    lemmas = [words[i].target.lemma for i in kept]
    return lemmas, {name: [own[i] for i in kept] for name, own in picks.items()}


def _report(picks: dict[str, list[Pick]]) -> None:
    read, language = (
        readings("sv", "test"),
        load_resources(bare_library("sv", "test"), "sv").language,
    )
    print("| Method | Guessed | Said | Name | Words |\n|---|---|---|---|---|")
    for name, own in picks.items():
        right = np.mean([read[gap].guess == gap.answer for gap, _ in own])
        words = np.mean([len(language.words(gap.text)) for gap, _ in own])
        names = np.mean([any(capitals(language.tokens(gap.text))) for gap, _ in own])
        said = np.mean([said for _, said in own])
        print(f"| {name} | {right:.1%} | {said:.0%} | {names:.0%} | {words:.1f} |")


def _bands() -> None:
    """Over all gaps that were read, whichever method picked them."""
    read, resources = readings("sv", "test"), load_resources(bare_library("sv", "test"), "sv")
    gaps = [
        gap_from_blanks(resources.language, gap.shown, [gap.text[slice(*gap.span)]]) for gap in read
    ]
    right = np.array([read[gap].guess == gap.answer for gap in read])
    print("\nSaid / guessed in per cent (gaps), in five bands")
    for name in _MODELS:
        said = np.array(
            list(map(guessability, guess_gaps(with_model(resources, name).best_model, gaps)))
        )
        print(f"| {name} | {in_bands(said, right, np.ones(len(said)))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=CACHE / "sheets")
    parser.add_argument("--model", choices=_MODELS, action="append", help="only these methods")
    parser.add_argument("--words", type=int, default=250)
    parser.add_argument("--skip", type=int, default=0, help="so many words, for a fresh draw")
    given = parser.parse_args()
    folder = given.folder
    kept = folder / "picks.pickle"  # until the sheets are answered
    if kept.exists():
        lemmas, picks = pickle.loads(kept.read_bytes())
    else:
        lemmas, picks = _picks(given.model or [], given.skip, given.words)
    read = readings("sv", "test")
    pairs = (pair for own in picks.values() for pair in zip(own, lemmas, strict=True))
    unread = sheets({gap: lemma for (gap, _), lemma in pairs if gap not in read})
    unread = {folder / f"{number}.txt": sheet for number, sheet in enumerate(unread) if sheet}
    if not all(path.with_suffix(".out").exists() for path in unread):
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps((lemmas, picks)))
        for path, sheet in unread.items():
            write_sheet(path, sheet)
        sys.exit(f"{folder}: {len(unread)} sheets wait for their readers")
    for path, sheet in unread.items():
        record("sv", "test", dict.fromkeys(sheet, "pick"), path.with_suffix(".out"))
        path.with_suffix(".out").unlink()
    kept.unlink(missing_ok=True)
    _report(picks)
    if not given.model:
        _bands()


if __name__ == "__main__":
    main()
