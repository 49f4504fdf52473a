"""A sample of the phrases that mining lists, as cards on their own lines, for a reader to judge.

A card is false if the line does not mean the phrase. Each --draw takes other lines.
"""

import argparse
import random
from itertools import islice

from cloze_ai.files.documents import read_lines
from cloze_ai.language.tokens import bracketed
from cloze_ai.library.texts import TextReader
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.mining.own_lines import own_lines
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.senses.definer import Definer

from .data import DATA
from .languages import _library

_TEXTS = {
    "sv": ("sv/train/tatoeba.txt.xz", "sv/dev/news.txt"),
    "en": ("en/train/tatoeba.txt.xz", "en/train/commonvoice.txt.xz"),
    "es": ("world/es/tatoeba-pairs.txt.xz",),
    "de": ("world/de/tatoeba-pairs.txt.xz",),
}
_LINES = 1200


def _lines(code: str, draw: int) -> list[str]:
    lines = []
    for name in _TEXTS[code]:
        every = sorted({line.rpartition("\t")[2] for line in read_lines(DATA / name)})
        random.Random(1).shuffle(every)
        count = _LINES // len(_TEXTS[code])
        lines += islice(every, draw * count, (draw + 1) * count)
    return lines


def show(code: str, draw: int, count: int) -> None:
    library, options = _library(code), Options(1)
    resources = load_resources(library, code)
    text = TextReader(code).pasted("\n\n".join(_lines(code, draw)))
    phrases = [new for new in Suggester(library, code).mine(text, options).words if " " in new.word]
    phrases.sort(key=lambda new: new.word)
    print(f"{code}: {len(phrases)} phrases")
    for new in random.Random(1).sample(phrases, min(count, len(phrases))):
        search = Search.of(resources, new.text_word.target(resources), options)
        for line in own_lines(new.text_word.places, "", search, Definer(search))[:1]:
            card = line.suggestion
            state = "doubtful" if card.is_doubtful else "READY"
            sentence = bracketed(card.sentence, card.gaps)
            print(f"  {state} {new.word}: {sentence} = {card.definition}", *card.problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=list(_TEXTS))
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--count", type=int, default=50, help="phrases in each language")
    asked = parser.parse_args()
    for code in asked.codes:
        show(code, asked.draw, asked.count)


if __name__ == "__main__":
    main()
