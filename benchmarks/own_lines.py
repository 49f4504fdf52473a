"""How many of the cards that mining proposes keep the learner's own line. --show prints them."""

import argparse
from itertools import islice

from cloze_ai.cards.mining import plan_text
from cloze_ai.cards.plan import PlanRules
from cloze_ai.cards.search import MAX_WORDS, MIN_WORDS
from cloze_ai.files.documents import read_lines
from cloze_ai.files.progress import no_progress
from cloze_ai.language.tokens import bracketed
from cloze_ai.library.texts import TextReader
from cloze_ai.suggest import Options, Suggester

from .data import DATA
from .languages import _library

_LINES = 150
_TEXTS = {
    "sv-film": ("formats/corpora/elephantsdream.sv.vtt", 100),
    "sv-news": ("sv/dev/news.txt", 2000),
    "es-news": ("world/es/ntrex.txt", 2000),
    "ja-news": ("world/ja/ntrex.txt", 2000),
}
"""Each text, and how many of the commonest words its learner knows."""


def _measure(name: str, show: bool) -> None:
    code, (path, level) = name[:2], _TEXTS[name]
    suggester, reader = Suggester(_library(code), code), TextReader(code)
    if path.endswith(".txt"):
        text = reader.pasted("\n\n".join(islice(read_lines(DATA / path), _LINES)))
    else:
        text = reader.file(DATA / path)
    options = Options(known=suggester.commonest(level), min_words=MIN_WORDS, max_words=MAX_WORDS)
    plan = plan_text(text, suggester, options, PlanRules(), frozenset(), no_progress)
    plan.run()
    lines = {sentence.text for sentence in text.sentences}
    cards = [draft.suggestion for draft in plan.drafts().values()]
    kept = sum(card.sentence in lines for card in cards)
    print(f"| {name} | {kept} of {len(cards)} | {plan.searched} |", flush=True)
    for card in plan.cards if show else ():
        if first := card.suggestion:
            origin = "own" if first.sentence in lines else "library"
            sentence = bracketed(first.sentence, first.gaps)
            print("   ", card.state, origin, sentence, "=", first.definition, *first.problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*", default=list(_TEXTS))
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    print("| Text | Cards that keep the line | Words tried |\n|---|---|---|")
    for name in arguments.texts:
        _measure(name, arguments.show)


if __name__ == "__main__":
    main()
