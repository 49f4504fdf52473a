"""A library as a new learner has it: news, everyday sentences, a dictionary and the starter."""

import random
import zlib

from cloze_ai.language.tags import CONTENT_CLASSES
from cloze_ai.library import Library
from cloze_ai.suggest import Reading
from cloze_ai.suggest.resources import load_resources

from .data import CACHE, DATA
from .word_sample import kelly_readings

_TEXTS = {
    "sv": ("sv/dev/news.txt", "sv/test/ntrex.txt", "sv/train/tatoeba.txt.xz"),
    "en": ("en/dev/wikinews.txt.xz", "en/train/tatoeba.txt.xz"),
}
DICTIONARIES = {
    "sv": DATA / "formats/dictionaries/folkets_sv_en.tsv",
    "en": DATA / "formats/dictionaries/oewn2021-wndb.tar.xz",
}
MODEL = {"sv": "multilingual", "en": "english"}
_EVERYDAY = 2500


def learner_library(code: str) -> Library:
    library = Library(CACHE / f"{code}-learner")
    if not library.items("dictionary"):
        for text in _TEXTS[code]:
            library.import_corpus([DATA / text], code)
        library.import_dictionary(DICTIONARIES[code], code)
    return library


def is_for_tuning(word: str) -> bool:
    return zlib.crc32(word.encode()) % 2 == 1


def everyday_words(code: str, *, dev: bool) -> list[Reading]:
    """Kelly's levels A1 to B1, or as many of the commonest English words. Shuffled."""
    language = load_resources(learner_library(code), code).language
    usual = (language.vocabulary.usual(w) for w in language.vocabulary.words if w.isalpha())
    common = (Reading(*own) for own in usual if own[1] in CONTENT_CLASSES)
    found = kelly_readings("A1 A2 B1") if code == "sv" else list(dict.fromkeys(common))[:_EVERYDAY]
    words = [
        reading
        for reading in found
        if is_for_tuning(reading.lemma) == dev
        and reading.lemma.isalpha()
        and len(reading.lemma) > 2
        and reading.lemma not in language.rules.function_words
        and not language.is_name(reading.lemma)
    ]
    return random.Random(1).sample(words, len(words))
