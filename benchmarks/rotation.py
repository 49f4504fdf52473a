"""How many words get a card of three sentences, of those that have 20 in the library."""

import argparse
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import mean

from cloze_ai.cards.card import Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cards.search import MAX_WORDS, MIN_WORDS
from cloze_ai.language.tokens import bracketed
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.sentences.sources import corpus_hits
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .cards import _library, _words
from .installed import transformer
from .learner_library import MODEL

_ENOUGH = 20


def _has_enough(word: str, resources: Resources) -> bool:
    target, _ = resolve(Query.parse(word, resources.language, "", None), resources)
    hits = corpus_hits(Search.of(resources, target, Options()), target.slots, 10 * _ENOUGH)
    return len({hit.text for hit in hits}) >= _ENOUGH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["sv", "en", "es", "ja"])
    parser.add_argument("--dictionary", type=Path, help="for Japanese: from benchmarks.jmdict")
    parser.add_argument("--quick", action="store_true", help="with no download")
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--show", action="store_true", help="print the cards")
    parser.add_argument("--words", type=int, default=100)
    given = parser.parse_args()
    code = given.language
    library = _library(code, given.dictionary)
    pack = None if given.quick else transformer(MODEL.get(code, "multilingual"), code).folder
    resources = load_resources(library, code)
    words = (word for word in _words(resources, dev=given.dev) if _has_enough(word, resources))
    drawn = list(map(Word, islice(words, given.words)))
    options = Options(min_words=MIN_WORDS, max_words=MAX_WORDS)
    plan = Plan(drawn, Suggester(library, code, pack=pack), options, PlanRules(rotate=3))
    start = time.process_time()
    plan.run()
    seconds = (time.process_time() - start) / len(drawn)
    for card in plan.cards if given.show else ():
        if card.ticked and card.suggestion:
            print(card.word.text, "=", card.suggestion.definition)
            for one in card.sentences:
                print(f"    {one.guessability:.0%} {bracketed(one.sentence, one.gaps)}")
    counts = Counter(len(card.sentences) if card.ticked else 0 for card in plan.cards)
    shares = " / ".join(str(counts[count]) for count in (3, 2, 1, 0))
    print(f"{code}: with 3 / 2 / 1 / no sentences: {shares}; {seconds:.2f} CPU s a word")
    chances = [[one.guessability for one in card.sentences] for card in plan.cards if card.ticked]
    first, later = mean(own[0] for own in chances), mean(p for own in chances for p in own[1:])
    print(f"Mean guessability of the first sentence: {first:.0%}; of the later ones: {later:.0%}")


if __name__ == "__main__":
    main()
