"""The cards that a default batch adds, front and back, for a reader to judge. No starter is used.

The words that get no card, and each card's warnings, go to standard error, unseen by the reader.
"""

import argparse
import random
import sys
from pathlib import Path

from cloze_ai.cards.card import Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cards.search import MAX_WORDS, MIN_WORDS
from cloze_ai.files.documents import read_lines
from cloze_ai.language.tags import CONTENT_CLASSES
from cloze_ai.language.tokens import bracketed, fold
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester, Suggestion
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.words.known import is_worth_a_card

from .data import CACHE, DATA
from .installed import transformer
from .learner_library import MODEL, is_for_tuning

_TEXTS = {
    "sv": ("sv/dev/news.txt", "sv/test/ntrex.txt", "formats/corpora/tatoeba-swe-eng.zip"),
    "en": ("en/dev/wikinews.txt.xz", "en/test/ntrex.txt", "en/train/tatoeba.txt.xz"),
    "es": ("world/es/gsd-dev.conllu.xz", "world/es/ntrex.txt", "world/es/tatoeba-pairs.txt.xz"),
    "ja": ("world/ja/ntrex.txt", "world/ja/tatoeba-pairs.txt.xz"),
}
_DICTIONARIES = {
    "sv": ("folkets_sv_en.tsv", "folkets-sv-en.dsl.xz"),
    "en": ("oewn2021-wndb.tar.xz",),
    "es": ("stardict-es-en.tar.gz", "wiktionary-es-en.dsl.dz"),
    "ja": (),
}
_TO_LEARN = slice(300, 3000)


def _library(code: str, dictionary: Path | None, *, news_only: bool = False) -> Library:
    library = Library(CACHE / (f"{code}-cards-news" if news_only else f"{code}-cards"))
    if not library.items("dictionary"):
        for text in _TEXTS[code][: -1 if news_only else None]:
            library.import_corpus([DATA / text], code)
        usual = [DATA / "formats/dictionaries" / name for name in _DICTIONARIES[code]]
        for path in [dictionary] if dictionary else usual:
            library.import_dictionary(path, code)
        for starter in library.items("starter", code):
            library.switch(starter, False)
    return library


def _words(resources: Resources, *, dev: bool) -> list[str]:
    """The dictionary's nouns, verbs and adjectives among OpenSubtitles' commonest, shuffled."""
    language = resources.language
    lines = read_lines(DATA / "world" / language.code / "opensubtitles-50k.txt.xz")
    usual = dict.fromkeys(language.vocabulary.usual(fold(line.split(" ")[0])) for line in lines)
    words = {
        language.written(*word): None
        for word in list(usual)[_TO_LEARN]
        if word[1] in CONTENT_CLASSES and is_worth_a_card(*word, language)
    }
    listed = {e.word for entries in resources.entries(words) for e in entries}
    drawn = [word for word in words if word in listed and is_for_tuning(word) == dev]
    return random.Random(1).sample(drawn, len(drawn))


def _front_and_back(card: Suggestion) -> str:
    front = bracketed(card.sentence, card.gaps), card.definition, card.form, card.hint
    sounds = " ".join(f"{card.sentence[start:end]}={sound}" for start, end, sound in card.furigana)
    glossary = " / ".join(f"{word}: {gloss}" for word, gloss in card.hard_words)
    back = card.word, card.grammar, card.translation, sounds, glossary
    return "\tBACK ".join(" | ".join(filter(None, side)) for side in (front, back))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=list(_TEXTS))
    parser.add_argument("--dictionary", type=Path, help="for Japanese: from benchmarks.jmdict")
    parser.add_argument("--quick", action="store_true", help="with no download")
    parser.add_argument("--news", action="store_true", help="without Tatoeba")
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--skip", type=int, default=0, help="so many words, for a fresh draw")
    parser.add_argument("--words", type=int, default=100)
    given = parser.parse_args()
    code = given.language
    library = _library(code, given.dictionary, news_only=given.news)
    pack = None if given.quick else transformer(MODEL.get(code, "multilingual"), code).folder
    words = _words(load_resources(library, code), dev=given.dev)[given.skip :]
    options = Options(min_words=MIN_WORDS, max_words=MAX_WORDS)
    drawn = list(map(Word, words[: given.words]))
    plan = Plan(drawn, Suggester(library, code, pack=pack), options, PlanRules())
    plan.run()
    for number, card in enumerate(plan.cards, 1):
        shown = _front_and_back(card.suggestion) if card.suggestion else ""
        if card.ticked:
            print(f"{number}\t{card.word.text}\tFRONT {shown}")
        notes = [card.state, card.word.text, *card.warnings, "" if card.ticked else shown]
        print(number, *notes, sep="\t", file=sys.stderr)


if __name__ == "__main__":
    main()
