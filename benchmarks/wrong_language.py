"""How often an import is refused for its language: rightly, and wrongly.

python -m benchmarks.wrong_language
"""

import random

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.errors import Refused
from cloze_ai.language.detection import wrong_language
from cloze_ai.library.language_check import checked_entries

from .data import DATA

TEXTS = {
    code: f"world/{code}/pud-test.conllu.xz"
    for code in ("es", "fr", "de", "it", "pt", "ru", "ja", "zh")
}
TEXTS |= {
    "nl": "world/nl/alpino-test.conllu.xz",
    "sv": "sv/test/talbanken-test.conllu.xz",
    "en": "en/test/wikinews.jsonl.xz",
}
DICTIONARIES = {
    code: f"stardict-{code}-en.tar.gz" for code in ("de", "es", "fr", "it", "pt", "ja", "zh")
}
DICTIONARIES |= {"sv": "folkets_sv_en.tsv", "en": "oewn2021-wndb.tar.xz"}
DRAWS = 10


def refuses(entries, language):
    try:
        list(checked_entries("", entries, language))
    except Refused:
        return True
    return False


def report(name, outcomes):
    """`outcomes` are the true language, the chosen one, and whether it was refused."""
    right = [refused for true, chosen, refused in outcomes if true == chosen]
    wrong = [refused for true, chosen, refused in outcomes if true != chosen]
    print(f"{name}: right language refused {sum(right)} of {len(right)}, ", end="")
    print(f"wrong one {sum(wrong)} of {len(wrong)}", flush=True)


def main():
    rng = random.Random(1)
    texts = {code: [one.text for one in read_corpus(DATA / name)] for code, name in TEXTS.items()}
    for size in (1, 5, 200):
        outcomes = [
            (true, chosen, bool(wrong_language(rng.sample(lines, size), chosen)))
            for true, lines in texts.items()
            for chosen in texts
            for _ in range(10 * DRAWS if true == chosen else 2)
        ]
        report(f"{size} sentences", outcomes)
    whole, glossaries = [], []
    for true, name in DICTIONARIES.items():
        entries = list(read_dictionary(DATA / "formats/dictionaries" / name, true))
        whole += [(true, chosen, refuses(entries, chosen)) for chosen in DICTIONARIES]
        for chosen in [*DICTIONARIES, *[true] * (DRAWS - 1)]:
            glossaries.append((true, chosen, refuses(rng.sample(entries, 20), chosen)))
    report("Whole dictionaries", whole)
    report("20 of their entries", glossaries)


if __name__ == "__main__":
    main()
