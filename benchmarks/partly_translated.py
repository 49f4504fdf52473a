"""First picks from a corpus of which only a part is translated, as Tatoeba's are for most pairs.

    python -m benchmarks.partly_translated [--dev] [--words 60] [--one-in 10] [--ranks 1500]

It searches Tatoeba's Spanish with no gap model, and hides all but one in ten of the translations.
With `--one-in 100 --ranks 120`, words have about as many hits and translations as those of middling
frequency have in Tatoeba's English for a speaker of Arabic or Korean.
"""

import argparse
import time
import zlib
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from cloze_ai.corpus.build import build_corpus
from cloze_ai.corpus.readers import Intake, read_corpus
from cloze_ai.library import Item
from cloze_ai.suggest import Options
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.words.query import Query

from .languages import _files, _library
from .translated_library import common_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--words", type=int, default=60)
    parser.add_argument("--one-in", type=int, default=10)
    parser.add_argument(
        "--ranks", type=int, default=1500, help="spread over so many of the commonest"
    )
    asked = parser.parse_args()
    resources = load_resources(_library("es"), "es", None, "")
    words = common_words(resources, dev=asked.dev)[: asked.ranks : asked.ranks // asked.words]
    sentences = (
        replace(s, translation="") if zlib.crc32(s.text.encode()) % asked.one_in else s
        for s in read_corpus(_files("es")[0], intake=Intake("es"))
    )
    with TemporaryDirectory() as folder:
        corpus = Item("corpus", "everyday", "es", Path(folder, "corpus.sqlite"))
        build_corpus(corpus.path, sentences)
        resources = replace(resources, corpora=(corpus,), all_corpora=(corpus,))
        queries = [Query.parse(word.lemma, resources.language, "", word) for word in words]
        began = time.process_time()
        results = [suggest_word(query, resources, Options()) for query in queries]
        seconds = time.process_time() - began
    picks = [result.suggestions[0] for result in results if result.suggestions]
    for pick in picks:
        print(
            pick.word, pick.sentence, pick.translation, pick.definition, *pick.warnings, sep=" | "
        )
    print(
        f"{len(picks)} first picks: {sum(bool(pick.translation) for pick in picks)} translated, "
        f"{sum(pick.is_doubtful for pick in picks)} doubtful, "
        f"guessability {mean(pick.guessability for pick in picks):.3f}; "
        f"{1000 * seconds / len(words):.0f} ms of CPU a word"
    )


if __name__ == "__main__":
    main()
