"""Offers for any pair of languages, made from each publisher's pattern of addresses."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from ..language.codes import TATOEBA_CODES, all_languages, language_name
from .catalogue import Offer

TATOEBA = "https://downloads.tatoeba.org/exports/per_language"
YOMITAN = "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest/dict"
STARDICT = "https://github.com/Vuizur/Wiktionary-Dictionaries/raw/master"
WIKDICT = "https://download.wikdict.com/dictionaries/stardict"

_WIKTIONARY = "CC BY-SA, Wiktionary's contributors"
_EDITIONS = "cs de el en es fr id it ja ko ku ms nl pl pt ru th tr vi zh"
"""Those of Wiktionary that are converted."""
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
# Estimates, in megabytes.
_SENTENCES = {"en": 25, "ru": 15, "de": 11, "eo": 10, "fr": 9, "it": 9, "tr": 9, "es": 6, "pt": 6}
_FEW_SENTENCES, _DICTIONARY, _SMALL_DICTIONARY = 3, 20, 5
_NAME = re.compile(r"[a-z-]+?-([a-z]{2})-([a-z]{2})")


def _sentences(code: str) -> str:
    return "{0}/{1}/{1}_sentences.tsv.bz2".format(TATOEBA, TATOEBA_CODES[code])


def _corpus(language: str, own: str) -> Offer:
    title = f"Tatoeba, everyday {language_name(language)}"
    size, translations = _SENTENCES.get(language, _FEW_SENTENCES), []
    if own != language and own in TATOEBA_CODES:
        title += f" with {language_name(own)} translations"
        size += _SENTENCES.get(own, _FEW_SENTENCES) + 1
        pair = TATOEBA_CODES[language], TATOEBA_CODES[own]
        translations = ["{}/{}/{}_links.tsv.bz2".format(TATOEBA, pair[0], "-".join(pair))]
        translations.append(_sentences(own))
    return Offer(
        f"tatoeba-{language}-{own}",
        title,
        "corpus",
        language,
        _sentences(language),
        size * 10**6,
        "CC BY 2.0 FR, Tatoeba's contributors",
        translations=translations,
    )


def _dictionary(language: str, own: str) -> Offer:
    code, name = _FILED_UNDER.get(language, language), "Wiktionary"
    converted = f"{YOMITAN}/{code}/{own}/wty-{code}-{own}"
    wikdict = f"{WIKDICT}/wikdict-{language}-{own}.zip", "CC BY-SA 4.0, WikDict"
    size = _SMALL_DICTIONARY
    if own == "en":
        file = f"{_FILE_NAMES.get(code, language_name(code))}-English Wiktionary dictionary"
        stardict = f"{STARDICT}/{quote(file)}%20stardict.tar.gz"
        sources, size = [(f"{converted}.zip", _WIKTIONARY), (stardict, _WIKTIONARY)], _DICTIONARY
        if language in _INTO_ENGLISH:
            name, url, size, licence = _INTO_ENGLISH[language]
            sources.insert(0, (url, licence))
    elif own in _EDITIONS.split():
        sources = [(f"{converted}.zip", _WIKTIONARY), wikdict]
    else:
        sources = [wikdict, (f"{converted}-gloss.zip", _WIKTIONARY)]
    (url, licence), *others = sources
    title = f"{name}, {language_name(language)} explained in {language_name(own)}"
    key = f"{name.lower()}-{language}-{own}"
    return Offer(key, title, "dictionary", language, url, size * 10**6, licence, others)


def _made(language: str, own: str) -> list[Offer]:
    """The English Wiktionary has far more words than most."""
    corpora = [_corpus(language, own)] if language in TATOEBA_CODES else []
    return [*corpora, *(_dictionary(language, code) for code in dict.fromkeys([own, "en"]))]


def offers_for(language: str, own: str, listed: Sequence[Offer]) -> list[Offer]:
    """The best of each kind first. `listed` is the catalogue, which is for readers of English."""
    chosen = [offer for offer in listed if offer.serves(language)]
    if own == "en":
        kinds = {offer.kind for offer in chosen}
        return chosen + [offer for offer in _made(language, own) if offer.kind not in kinds]
    return _made(language, own) + chosen


def offer_named(name: str) -> Offer | None:
    """Such as "tatoeba-es-en"."""
    codes = _NAME.fullmatch(name)
    if not codes or not set(codes.groups()) <= set(all_languages()):
        return None
    return next((offer for offer in _made(codes[1], codes[2]) if offer.name == name), None)
