"""Offers for any pair of languages, made from each publisher's pattern of addresses."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from ..language.codes import TATOEBA_CODES, all_languages, language_name
from ..messages import tr
from .catalogue import Offer

TATOEBA = "https://downloads.tatoeba.org/exports/per_language"
YOMITAN = "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest/dict"
STARDICT = "https://github.com/Vuizur/Wiktionary-Dictionaries/raw/master"
WIKDICT = "https://download.wikdict.com/dictionaries/stardict"

_SENTENCES = TATOEBA + "/{0}/{0}_sentences.tsv.bz2"
_TATOEBA_LICENCE = "CC BY 2.0 FR, Tatoeba's contributors"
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
_CORPUS_MB = {"en": 25, "ru": 15, "de": 11, "eo": 10, "fr": 9, "it": 9, "tr": 9, "es": 6, "pt": 6}
_SMALL_CORPUS_MB, _DICTIONARY_MB, _SMALL_DICTIONARY_MB, _IPA_MB = 3, 20, 5, 3
_NAME = re.compile(r"[a-z-]+?-([a-z]{2})-([a-z]{2})")


def _names(language: str, native: str) -> dict[str, str]:
    return {"language": language_name(language), "native": language_name(native)}


def _corpus(language: str, native: str) -> Offer:
    code = TATOEBA_CODES[language]
    title = tr("Tatoeba, everyday {language}", language=language_name(language))
    size, translations = _CORPUS_MB.get(language, _SMALL_CORPUS_MB), []
    if native != language and (other := TATOEBA_CODES.get(native)):
        names = _names(language, native)
        title = tr("Tatoeba, everyday {language} with {native} translations", **names)
        size += _CORPUS_MB.get(native, _SMALL_CORPUS_MB) + 1
        translations = [f"{TATOEBA}/{code}/{code}-{other}_links.tsv.bz2", _SENTENCES.format(other)]
    name, url = f"tatoeba-{language}-{native}", _SENTENCES.format(code)
    offer = Offer(name, title, "corpus", language, url, size * 10**6, _TATOEBA_LICENCE)
    return replace(offer, translations=translations)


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
    title = tr("{name}, {language} explained in {native}", name=name, **_names(language, native))
    key = f"{name.lower()}-{language}-{native}"
    return Offer(key, title, "dictionary", language, url, size * 10**6, licence, others)


def _pronunciations(language: str) -> Offer:
    """The IPA that Wiktionary's Yomitan dictionaries lack."""
    code = _FILED_UNDER.get(language, language)
    title = tr("Wiktionary, {language} pronunciation", language=language_name(language))
    name, url = f"ipa-{language}-en", f"{YOMITAN}/{code}/en/wty-{code}-en-ipa.zip"
    return Offer(name, title, "dictionary", language, url, _IPA_MB * 10**6, _WIKTIONARY)


def _generated_offers(language: str, native: str) -> list[Offer]:
    """A corpus and dictionaries. The English one is always there, as it has far more words."""
    corpora = [_corpus(language, native)] if language in TATOEBA_CODES else []
    dictionaries = [_dictionary(language, code) for code in dict.fromkeys([native, "en"])]
    sounds = [] if language in ("ja", "zh") else [_pronunciations(language)]  # these have readings
    return corpora + dictionaries + sounds


def offers_for(language: str, native: str, listed: Sequence[Offer]) -> list[Offer]:
    """The offers, the best of each kind first. `listed` is the catalogue, for English speakers."""
    chosen = [offer for offer in listed if offer.serves(language)]
    generated = _generated_offers(language, native)
    if native != "en":
        return generated + chosen
    kinds = {offer.kind for offer in chosen}
    return chosen + [offer for offer in generated if offer.kind not in kinds]


def offer_named(name: str) -> Offer | None:
    """The generated offer with a name such as "tatoeba-es-en"."""
    codes = _NAME.fullmatch(name)
    if not codes or not set(codes.groups()) <= set(all_languages()):
        return None
    return {offer.name: offer for offer in _generated_offers(codes[1], codes[2])}.get(name)
