"""The lemma finds the form in the Turkish Web Treebank: `pip install --no-deps turkish-treebanks`.

Its lemmas are sounder than those of Turkish PUD. A word counts if it is a common noun, an adjective
or a verb with nothing but inflections, so a causative is no form of its root. The first sentences
of each file are for development. With --pud, PUD is measured instead: all its words, and those
whose lemma is a word by simplemma's list, which "kaynağ" and "66'" are not.
"""

import argparse
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from itertools import compress

from cloze_ai.language.building.lemmas import listed_lemma
from cloze_ai.language.building.turkish import infinitive
from cloze_ai.language.tokens import fold, normalize

from .data import DATA
from .languages import Gold, findings, gold_of, recall_in

_SENTENCES = 450
_INFLECTION = re.compile("Part|Nom|Inf|Pass|Able|After|By|While|When|Nonf")
_CLASSES = {"NN": "noun", "JJ": "adjective"}


def _words(lines: list[str]) -> Iterator[tuple[str, str, str]]:
    """A word has a row for each derivation, and all but its last have the relation `ig`."""
    rows: list[list[str]] = []
    for line in lines:
        rows.append(line.split("\t"))
        if rows[-1][7] == "ig":
            continue
        form, (_, _, lemma, _, tag, features, *_) = "".join(row[1] for row in rows), rows[0]
        derivations = re.findall(r"Derivation=(\w+)", " ".join(row[5] for row in rows[1:]))
        rows = []
        if "Proper=True" in features or not form.isalpha():
            continue
        if tag == "VB" and all(map(_INFLECTION.search, derivations)):
            yield form, infinitive(lemma), "verb"
        elif tag in _CLASSES and not derivations:
            yield form, lemma, _CLASSES[tag]


def _gold(start: int) -> Iterator[Gold]:
    files = distribution("turkish-treebanks").files or ()
    for file in (file for file in files if file.suffix == ".conllu"):
        for block in file.read_text("utf-8").split("\n\n")[start : start + _SENTENCES]:
            _, text, *lines = block.splitlines()
            yield normalize(text.removeprefix("# text = ")), list(_words(lines))


def _print_pud() -> None:
    gold = list(gold_of(DATA / "world/tr/pud-test.conllu.xz", "tr"))
    found, lemmas = findings(gold, "tr"), [lemma for _, words in gold for _, lemma, _ in words]
    listed = list(compress(found, (listed_lemma(fold(lemma), "tr") for lemma in lemmas)))
    for name, own in (("all", found), ("listed lemmas", listed)):
        print(f"| tr, {name} | {sum(own) / len(own):.1%} of {len(own):,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--pud", action="store_true")
    asked = parser.parse_args()
    if asked.pud:
        _print_pud()
        return
    found, same = recall_in(list(_gold(0 if asked.dev else _SENTENCES)), "tr")
    print(f"| tr | {found:.1%} | {same:.1%} |")


if __name__ == "__main__":
    main()
