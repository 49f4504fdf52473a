"""How readable first picks are, from imported text with news in it and the starter off.

The words are drawn from the commonest by OpenSubtitles, which is also the judge of a hard word:
the ranking has never seen its counts. Its Japanese list is cut otherwise, and is a poor judge.
"""

import argparse
import random
import time
from dataclasses import replace

import numpy as np

from cloze_ai.files.documents import read_lines
from cloze_ai.language.language import Language
from cloze_ai.language.tokens import bracketed, fold
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggestion
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.problems import Problem
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.words.known import is_worth_a_card
from cloze_ai.suggest.words.query import Query

from .data import CACHE, DATA
from .installed import with_model
from .learner_library import is_for_tuning

_TEXTS = {
    "sv": ("sv/dev/news.txt", "sv/train/tatoeba.txt.xz"),
    "en": ("en/dev/wikinews.txt.xz", "en/train/tatoeba.txt.xz"),
    "es": ("world/es/gsd-dev.conllu.xz", "world/es/tatoeba-pairs.txt.xz"),
    "ja": ("world/ja/tatoeba-pairs.txt.xz",),
}
_DICTIONARIES = {"sv": "folkets-sv-en.dsl.xz", "en": "oewn2021-wndb.tar.xz"}
_TO_LEARN = slice(500, 4000)
_EASY = 10_000


def _resources(code: str, *, news_only: bool) -> Resources:
    library = Library(CACHE / f"{code}-readability")
    if not library.items("dictionary"):
        for number, text in enumerate(_TEXTS[code]):
            library.import_corpus([DATA / text], code, name=f"text {number}")
        name = _DICTIONARIES.get(code, f"stardict-{code}-en.tar.gz")
        library.import_dictionary(DATA / "formats/dictionaries" / name, code)
    resources = load_resources(library, code, corpus="text 0" if news_only else None)
    files = resources.dictionaries[:-1] if code in _DICTIONARIES else resources.dictionaries
    return replace(resources, starter=None, dictionaries=files)


def _spoken_lemmas(language: Language) -> list[str]:
    """The commonest first."""
    lines = read_lines(DATA / "world" / language.code / "opensubtitles-50k.txt.xz")
    usual = (language.vocabulary.usual(fold(line.partition(" ")[0])) for line in lines)
    return list(dict.fromkeys(lemma for lemma, _ in usual))


def _other_words(found: Suggestion, language: Language) -> list[str]:
    spans = language.spans(found.sentence)
    outside = (span for span in spans if not any(a <= span[0] < b for a, b in found.gaps))
    return [word for start, end in outside if (word := found.sentence[start:end]).isalpha()]


def _report(picks: list[Suggestion], language: Language, easy: set[str]) -> None:
    names, hard = [], []
    for found in picks:
        words = _other_words(found, language)
        words = [word for word in words if fold(word) not in language.rules.function_words]
        plain = [w for w in words if not language.is_name(fold(w))]
        plain = [w for w in plain if len(w) == 1 or w.lower() == w or found.sentence.startswith(w)]
        names.append(len(plain) < len(words))
        hard.append(sum(language.lemma(fold(word)) not in easy for word in plain))
    shares = {
        "A name": names,
        "A hard word": [count > 0 for count in hard],
        "Several": [count > 1 for count in hard],
        "Hard to guess": [Problem.HARD_TO_GUESS in found.problems for found in picks],
        "Guessability": [found.guessability for found in picks],
    }
    print(f"{len(picks)} picks;", "; ".join(f"{k} {np.mean(v):.0%}" for k, v in shares.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=list(_TEXTS))
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--news-only", action="store_true", help="without Tatoeba")
    parser.add_argument("--model", default="lstm", help="a pretrained model's name")
    parser.add_argument("--words", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print the first picks, to be read")
    given = parser.parse_args()
    resources = with_model(_resources(given.language, news_only=given.news_only), given.model)
    language, picks = resources.language, list[Suggestion]()
    lemmas = _spoken_lemmas(language)
    words = [word for word in lemmas[_TO_LEARN] if is_for_tuning(word) == given.dev]
    start = time.process_time()
    for word in random.Random(1).sample(words, len(words)):
        word_class = language.vocabulary.usual(word)[1]
        if (
            not word_class
            or language.is_name(word)
            or not is_worth_a_card(word, word_class, language)
        ):
            continue
        found = suggest_word(Query.parse(word, language), resources, Options(1)).suggestions
        picks += found
        if found and given.show:
            glosses = dict(found[0].hard_words) or ""
            print(bracketed(found[0].sentence, found[0].gaps), glosses, *found[0].problems)
        if len(picks) == given.words:
            break
    print(f"{(time.process_time() - start) / len(picks) * 1000:.0f} ms of CPU a pick")
    _report(picks, language, set(lemmas[:_EASY]))


if __name__ == "__main__":
    main()
