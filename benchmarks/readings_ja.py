"""The first card of Japanese words of several readings, given with furigana, for reading.

    python -m benchmarks.readings_ja JMdict.zip [--seed N] [--untranslated]

The dictionary is the one that `benchmarks.jmdict` writes, and the corpus Tatoeba. No program can
tell the true reading, so the cards are printed, and the count of wrong ones is the reader's.
"""

import argparse
import json
import random
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

from cloze_ai.files.documents import read_lines
from cloze_ai.language.tokens import bracketed, has_han, written_stem
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester

from .data import CACHE, DATA

_PAIRS = DATA / "world/ja/tatoeba-pairs.txt.xz"
_WORDS, _LEAST_SENTENCES = 40, 3
_AFFIXES = {"suf", "pref", "n-suf", "n-pref", "ctr"}


def _sentences() -> list[str]:
    return [line.split("\t")[1] for line in read_lines(_PAIRS)]


def _common_readings(jmdict: Path) -> dict[str, dict[int, str]]:
    """For each spelling, the first reading of each common entry that is no affix."""
    readings: dict[str, dict[int, str]] = defaultdict(dict)
    with zipfile.ZipFile(jmdict) as archive:
        for name in archive.namelist():
            rows = json.loads(archive.read(name)) if name.startswith("term_bank") else ()
            for word, sound, tags, *_, sequence, starred in rows:
                if sound and starred and _AFFIXES.isdisjoint(tags.split()):
                    readings[word].setdefault(sequence, sound)
    return readings


def queries(jmdict: Path, seed: int) -> list[str]:
    """The common spellings of several readings are few, and `ja-heteronyms.tsv` has most."""
    text, pairs = "\n".join(_sentences()), []
    for word, by_entry in sorted(_common_readings(jmdict).items()):
        sounds = sorted(set(by_entry.values()))
        if len(sounds) > 1 and has_han(word):
            stem = word if word == written_stem(word) else word[:-1]
            if text.count(stem) >= _LEAST_SENTENCES and word in text:
                pairs += [f"{word}[{sound}]" for sound in sounds]
    return sorted(random.Random(seed).sample(pairs, _WORDS))


def _library(jmdict: Path, *, untranslated: bool) -> Library:
    library = Library(CACHE / ("ja-jmdict-untranslated" if untranslated else "ja-jmdict"))
    if not library.items("corpus") and untranslated:
        library.import_text("\n\n".join(_sentences()), "ja", name="Tatoeba")
    elif not library.items("corpus"):
        library.import_corpus([_PAIRS], "ja")
    if not library.items("dictionary"):
        library.import_dictionary(jmdict, "ja")
    return library


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jmdict", type=Path)
    parser.add_argument("--seed", type=int, default=27, help="of the draw")
    parser.add_argument("--untranslated", action="store_true", help="leave the translations out")
    arguments = parser.parse_args()
    suggester = Suggester(_library(arguments.jmdict, untranslated=arguments.untranslated), "ja")
    counts = Counter[str]()
    for query in queries(arguments.jmdict, arguments.seed):
        found = suggester.suggest(query, Options(1, min_words=4, sound_first=True)).suggestions
        state = "no card" if not found else "held back" if found[0].is_doubtful else "added"
        counts[state] += 1
        print(query, state, sep="\t", end="" if found else "\n")
        for card in found:
            sentence = bracketed(card.sentence, card.gaps)
            print("", sentence, card.grammar, card.definition, *card.problems, sep="\t")
    print(dict(counts))


if __name__ == "__main__":
    main()
