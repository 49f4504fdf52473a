"""How often a noun, verb or adjective is read as one, in a language with no tagged text.

The library is that of `languages`, which lacks the treebank's text. A reading is sure where a card
would get no warning. Rules are chosen on Spanish GSD (--dev), and PUD is only for reporting.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.language.language import Language
from cloze_ai.language.tokens import fold
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.words.passage import Passage

from .data import DATA
from .languages import _library, gold_of

_SURE = 0.75


def readings(path: Path, language: Language) -> Iterator[tuple[str, str, float, str]]:
    """Each listed word: its class, the one read, that one's share, and its text."""
    for text, words in gold_of(path, language.code):
        passage = Passage(Sentence(text), language)
        for form, _, word_class in words:
            paradigms = language.paradigms(spelling := fold(form))
            if passage.folded.count(spelling) == 1 and any(p.word_class for p in paradigms):
                read = passage.analyses(passage.folded.index(spelling), paradigms, {})
                best = read[0].paradigm.word_class
                share = sum(one.share for one in read if one.paradigm.word_class == best)
                yield word_class, best, share, text.replace(form, f"[{form}]", 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=["es", "it", "pt"])
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    for code in arguments.codes:
        name = "gsd-dev" if arguments.dev else "pud-test"
        language = load_resources(_library(code), code).language
        read = readings(DATA / f"world/{code}/{name}.conllu.xz", language)
        counts = Counter((own == best, share >= _SURE) for own, best, share, _ in read)
        right, total = counts[True, True] + counts[True, False], counts.total()
        print(
            f"{code}: {total:,} words, {right / total:.1%} right, "
            f"{counts[False, True] / total:.1%} sure and wrong"
        )


if __name__ == "__main__":
    main()
