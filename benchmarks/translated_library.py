"""Libraries in which some sentences' translations are hidden, to tell their senses by."""

import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_ai.corpus.readers import Intake, read_corpus
from cloze_ai.files.documents import read_lines
from cloze_ai.language.tags import CONTENT_CLASSES
from cloze_ai.language.tokens import normalize
from cloze_ai.library import Library
from cloze_ai.suggest import Reading
from cloze_ai.suggest.resources import Resources

from .data import CACHE, DATA
from .learner_library import is_for_tuning

CODES = "es", "de", "ja", "sv"
_ONE_HIDDEN_IN, _COMMONEST = 4, 5000
_NEWS = {"sv": "sv/test/ntrex.txt", "de": "de/ntrex.txt"}


def _pairs(code: str) -> list[tuple[str, str]]:
    path = DATA / f"world/{code}/tatoeba-pairs.txt.xz"
    path = DATA / "formats/corpora/tatoeba-swe-eng.zip" if code == "sv" else path
    return [(s.text, s.translation) for s in read_corpus(path, intake=Intake(code))]


@cache
def _split(code: str) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """The pairs that the library keeps, and the hidden ones. No side of a pair is in both."""
    pairs, hidden = _pairs(code), defaultdict(str)
    for text, translation in pairs:
        if zlib.crc32(translation.encode()) % _ONE_HIDDEN_IN == 0:
            hidden[text] += f" {translation}"
    return [pair for pair in pairs if pair[0] not in hidden], dict(hidden)


def hidden_translations(code: str) -> dict[str, str]:
    """The English for each sentence of the corpora "everyday" and "news"."""
    sides = (read_lines(DATA / path) for path in (_news(code), "en/test/ntrex.txt"))
    return _split(code)[1] | {normalize(text): other for text, other in zip(*sides, strict=True)}


def _news(code: str) -> str:
    return _NEWS.get(code, f"world/{code}/ntrex.txt")


def translated_library(code: str) -> Library:
    """Tatoeba's pairs, a quarter of them without translations, NTREX, and a dictionary."""
    library = Library(CACHE / f"{code}-translated")
    if library.items("dictionary"):
        return library
    kept, hidden = _split(code)
    with TemporaryDirectory() as folder:
        path = Path(folder, "pairs.tsv")
        lines = (f"{translation}\t{text}\n" for text, translation in kept)
        path.write_text("".join(lines), "utf-8")
        library.import_corpus([path], code, name="pairs")
    library.import_text("\n\n".join(hidden), code, name="everyday", force=True)
    library.import_corpus([DATA / _news(code)], code, name="news")
    name = "folkets_sv_en.tsv" if code == "sv" else f"stardict-{code}-en.tar.gz"
    library.import_dictionary(DATA / "formats/dictionaries" / name, code)
    for starter in library.items("starter", code):
        library.switch(starter, False)
    return library


def searching(resources: Resources, *names: str) -> Resources:
    """The resources, with sentences only from the corpora of these names."""
    return replace(resources, corpora=tuple(c for c in resources.corpora if c.name in names))


def common_words(resources: Resources, *, dev: bool) -> list[Reading]:
    """The library's commonest nouns, verbs and adjectives: those to fit on, or those to report."""
    language = resources.language
    usual = dict.fromkeys(map(language.vocabulary.usual, language.vocabulary.words))
    words = [
        Reading(lemma, word_class)
        for lemma, word_class in usual
        if word_class in CONTENT_CLASSES
        and lemma.isalpha()
        and lemma not in language.rules.function_words
    ]
    return [word for word in words[:_COMMONEST] if is_for_tuning(word.lemma) == dev]
