"""Offers for any pair of languages, made from each publisher's pattern of addresses."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from ..language.codes import TATOEBA_CODES, all_languages, language_name
from ..messages import tr
from .catalogue import Offer

TATOEBA = "https://downloads.tatoeba.org/exports/per_language"
YOMITAN = "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest/dict"
STARDICT = "https://github.com/Vuizur/Wiktionary-Dictionaries/raw/master"
WIKDICT = "https://download.wikdict.com/dictionaries/stardict"

_WIKTIONARY = "CC BY-SA, Wiktionary's contributors"
_EDITIONS = "cs de el en es fr id it ja ko ku ms nl pl pt ru th tr vi zh"
"""The editions of Wiktionary that are published as Yomitan dictionaries."""
_FILED_UNDER = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb"}
_FILE_NAMES = {"sh": "Serbo-Croatian", "sl": "Slovene", "gd": "Scottish Gaelic"}
_INTO_ENGLISH = {
    "ja": (
        "JMdict",
        "https://github.com/yomidevs/jmdict-yomitan/releases/latest/download/JMdict_english.zip",
        15,
        "CC BY-SA 4.0, EDRDG",
    ),
    "zh": (
        "CC-CEDICT",
        "https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz",
        4,
        "CC BY-SA 4.0, MDBG",
    ),
}
_SENTENCES_MB = {
    "en": 25,
    "ru": 15,
    "de": 11,
    "eo": 10,
    "fr": 9,
    "it": 9,
    "tr": 9,
    "es": 6,
    "pt": 6,
}
_FEW_SENTENCES_MB, _DICTIONARY_MB, _SMALL_DICTIONARY_MB = 3, 20, 5
_NAME = re.compile(r"[a-z-]+?-([a-z]{2})-([a-z]{2})")


def _sentences_url(code: str) -> str:
    return "{0}/{1}/{1}_sentences.tsv.bz2".format(TATOEBA, TATOEBA_CODES[code])


def _corpus(language: str, native: str) -> Offer:
    title = tr("Tatoeba, everyday {language}", language=language_name(language))
    size, translations = _SENTENCES_MB.get(language, _FEW_SENTENCES_MB), []
    if native != language and native in TATOEBA_CODES:
        title = tr(
            "Tatoeba, everyday {language} with {native} translations",
            language=language_name(language),
            native=language_name(native),
        )
        size += _SENTENCES_MB.get(native, _FEW_SENTENCES_MB) + 1
        pair = TATOEBA_CODES[language], TATOEBA_CODES[native]
        translations = ["{}/{}/{}_links.tsv.bz2".format(TATOEBA, pair[0], "-".join(pair))]
        translations.append(_sentences_url(native))
    return Offer(
        f"tatoeba-{language}-{native}",
        title,
        "corpus",
        language,
        _sentences_url(language),
        size * 10**6,
        "CC BY 2.0 FR, Tatoeba's contributors",
        translations=translations,
    )


def _dictionary(language: str, native: str) -> Offer:
    code, name = _FILED_UNDER.get(language, language), "Wiktionary"
    converted = f"{YOMITAN}/{code}/{native}/wty-{code}-{native}"
    wikdict = f"{WIKDICT}/wikdict-{language}-{native}.zip", "CC BY-SA 4.0, WikDict"
    size = _SMALL_DICTIONARY_MB
    if native == "en":
        file = f"{_FILE_NAMES.get(code, language_name(code))}-English Wiktionary dictionary"
        stardict = f"{STARDICT}/{quote(file)}%20stardict.tar.gz"
        sources, size = [(f"{converted}.zip", _WIKTIONARY), (stardict, _WIKTIONARY)], _DICTIONARY_MB
        if language in _INTO_ENGLISH:
            name, url, size, licence = _INTO_ENGLISH[language]
            sources.insert(0, (url, licence))
    elif native in _EDITIONS.split():
        sources = [(f"{converted}.zip", _WIKTIONARY), wikdict]
    else:
        sources = [wikdict, (f"{converted}-gloss.zip", _WIKTIONARY)]
    (url, licence), *others = sources
    title = tr(
        "{name}, {language} explained in {native}",
        name=name,
        language=language_name(language),
        native=language_name(native),
    )
    key = f"{name.lower()}-{language}-{native}"
    return Offer(key, title, "dictionary", language, url, size * 10**6, licence, others)


def _generated_offers(language: str, native: str) -> list[Offer]:
    """A corpus and dictionaries. The English one is always there, as it has far more words."""
    corpora = [_corpus(language, native)] if language in TATOEBA_CODES else []
    return [*corpora, *(_dictionary(language, code) for code in dict.fromkeys([native, "en"]))]


def offers_for(language: str, native: str, listed: Sequence[Offer]) -> list[Offer]:
    """The offers, the best of each kind first. `listed` is the catalogue, for English speakers."""
    chosen = [offer for offer in listed if offer.serves(language)]
    if native == "en":
        kinds = {offer.kind for offer in chosen}
        return chosen + [
            offer for offer in _generated_offers(language, native) if offer.kind not in kinds
        ]
    return _generated_offers(language, native) + chosen


def offer_named(name: str) -> Offer | None:
    """The generated offer with a name such as "tatoeba-es-en"."""
    codes = _NAME.fullmatch(name)
    if not codes or not set(codes.groups()) <= set(all_languages()):
        return None
    return next(
        (offer for offer in _generated_offers(codes[1], codes[2]) if offer.name == name), None
    )
