"""First cards as a batch makes them, front and back, for a reader to judge.

A card's warnings go to standard error, so that the reader does not see them.
"""

import argparse
import sys

from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.language.tokens import bracketed
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester, Suggestion
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.sentences.sources import corpus_hits
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .installed import transformer
from .learner_library import DICTIONARIES, MODEL, everyday_words, learner_library

_MOST_SENTENCES = 3000


def _phrases(library: Library) -> list[str]:
    """Folkets' phrases that open with a verb, by how many of the library's sentences hold them."""
    resources, counts = load_resources(library, "sv"), {}
    for entry in read_dictionary(DICTIONARIES["sv"], "sv"):
        first, *rest = entry.word.split()
        if rest and resources.language.vocabulary.usual(first) == (first, "verb"):
            target, _ = resolve(Query.parse(entry.word, resources.language), resources)
            hits = corpus_hits(
                Search.of(resources, target, Options()), target.slots, _MOST_SENTENCES
            )
            passages = (Passage(hit.sentence(), resources.language) for hit in hits)
            counts[entry.word] = sum(len(p.gap_spans(target.find(p))) == 1 for p in passages)
    return sorted(counts, key=counts.__getitem__, reverse=True)


def _card(found: Suggestion) -> str:
    text = bracketed(found.sentence, found.gaps)
    return f"{text} | {found.definition} ({found.form}) | {found.word}: {found.grammar}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=list(MODEL))
    parser.add_argument("--quick", action="store_true", help="with no download")
    parser.add_argument("--phrases", action="store_true")
    parser.add_argument("--no-starter", action="store_true")
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--skip", type=int, default=0, help="so many words, for a fresh draw")
    given = parser.parse_args()
    code, count = given.language, 50 if given.phrases else 100
    pack = None if given.quick else transformer(MODEL[code], code).folder
    library = learner_library(code)
    library.switch(library.find("starter", code), not given.no_starter)
    suggester = Suggester(library, code, pack=pack)
    words = dict.fromkeys(word.lemma for word in everyday_words(code, dev=given.dev))
    queries = _phrases(library) if given.phrases else list(words)[given.skip :]
    results = (suggester.suggest(query, Options(3, hurry=given.quick)) for query in queries)
    cards = ((r.query, r.suggestions[0]) for r in results if r.suggestions)
    for number, (query, found) in zip(range(1, count + 1), cards, strict=False):
        print(f"{number}\t{query}\t{_card(found)}", flush=True)
        print(f"{number}\t{'; '.join(found.warnings)}", file=sys.stderr)
    library.switch(library.find("starter", code), True)


if __name__ == "__main__":
    main()
