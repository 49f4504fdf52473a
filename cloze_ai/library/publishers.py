"""Offers for any pair of languages, made of the files that the publishers list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from ..language.codes import TATOEBA_CODES, all_languages, english_name, language_name
from ..messages import tr
from . import published
from .catalogue import Offer
from .voices import voice_named, voice_offers

TATOEBA = "https://downloads.tatoeba.org/exports/per_language"
LEIPZIG = "https://downloads.wortschatz-leipzig.de/corpora"
GLOBAL_VOICES = "https://object.pouta.csc.fi/OPUS-GlobalVoices/v2018q4/mono"
YOMITAN = "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest/dict"
JMDICT = "https://github.com/yomidevs/jmdict-yomitan/releases/latest/download"
STARDICT = "https://github.com/Vuizur/Wiktionary-Dictionaries/raw/master"
WIKDICT = "https://download.wikdict.com/dictionaries/stardict"

LEIPZIG_LICENCE = "CC BY, Leipzig Corpora Collection"
_WIKTIONARY = "CC BY-SA, Wiktionary's contributors"
_LEIPZIG_BYTES = 250
"""About what a sentence adds to an archive, with its share of the tables of words and sources."""
_JMDICT_BYTES = {"en": 15 * 10**6}
_WIKDICT_WORTH = 10**6
"""WikDict publishes no sizes, but no file of under 5,000 headwords, and it adds inferred pairs."""
_AMPLE = 2 * 10**6
"""The worth from which a dictionary needs no English one behind it."""
_NAME = re.compile(r"[a-z-]+?-([a-z]{2})(?:-([a-z]{2}))?")
_EARLIER_NAMES = {"cc-cedict-zh-en": "wiktionary-zh-en"}


class _Source(NamedTuple):
    worth: int
    """The size of a Yomitan file that would explain as many words."""
    url: str
    size: int
    licence: str = _WIKTIONARY
    translations: tuple[str, ...] = ()


def _news(language: str) -> list[Offer]:
    """A small corpus from Leipzig, a large one that goes with it, and Global Voices."""
    name, voices = language_name(language), []
    code = published.GLOBAL_VOICES_CODES.get(language, language)
    if size := published.GLOBAL_VOICES_SIZES.get(code):
        title = tr("Global Voices, news and blogs in {language} up to 2018", language=name)
        url, licence = f"{GLOBAL_VOICES}/{code}.txt.gz", "CC BY 3.0, Global Voices"
        voices = [Offer(f"global-voices-{language}", title, "corpus", language, url, size, licence)]
    offers: list[Offer] = []
    keys = f"news-{language}", f"more-news-{language}"
    for key, corpus in zip(keys, published.leipzig_news(language), strict=False):
        *_, year, thousands = corpus.removesuffix("K").split("_")
        count, url = int(thousands) * 1000, f"{LEIPZIG}/{corpus}.tar.gz"
        title = tr(
            "News of {year}, {n:,} sentences in {language}", year=year, n=count, language=name
        )
        offer = Offer(key, title, "corpus", language, url, count * _LEIPZIG_BYTES, LEIPZIG_LICENCE)
        if offers:
            offers.append(replace(offer, goes_with=keys[0]))
        else:
            offers.append(replace(offer, others=[(other.url, other.licence) for other in voices]))
    return offers + voices


def _tatoeba(language: str, own: str) -> list[Offer]:
    if not (code := TATOEBA_CODES.get(language)):
        return []
    sentences, sizes = TATOEBA + "/{0}/{0}_sentences.tsv.bz2", published.TATOEBA_SIZES
    title = tr("Tatoeba, everyday {language}", language=language_name(language))
    size, translations = sizes.get(language, 0), []
    if (other := TATOEBA_CODES.get(own, code)) != code:
        names = {"language": language_name(language), "native": language_name(own)}
        title = tr("Tatoeba, everyday {language} with {native} translations", **names)
        size += sizes.get(own, 0)
        translations = [f"{TATOEBA}/{code}/{code}-{other}_links.tsv.bz2", sentences.format(other)]
    name, licence = f"tatoeba-{language}-{own}", "CC BY 2.0 FR, Tatoeba's contributors"
    url = sentences.format(code)
    return [Offer(name, title, "corpus", language, url, size, licence, translations=translations)]


def _sources(language: str, own: str) -> list[_Source]:
    """The conversions of Wiktionary for a pair, the richest first."""
    files = (published.wiktionary_file(kind, language, own) for kind in ("main", "glossary"))
    sources = [_Source(size, f"{YOMITAN}/{path}", size) for size, path in files if size]
    if name := published.wikdict_file(language, own):
        sources.append(_Source(_WIKDICT_WORTH, f"{WIKDICT}/{name}", 0, "CC BY-SA 4.0, WikDict"))
    if own == "en" and language in published.STARDICT_LANGUAGES:
        called = published.STARDICT_NAMES.get(language, english_name(language))
        name = f"{called}-English Wiktionary dictionary stardict.tar.gz"
        sources.append(_Source(0, f"{STARDICT}/{quote(name)}", 0))
    (size, path), (own_size, own_path) = (
        published.wiktionary_file("glossary", "en", code) for code in (language, own)
    )
    if size and own_size and path != own_path:  # joined, they keep only the senses that both have
        worth = min(size // 2, own_size // 2, _WIKDICT_WORTH - 1)
        bridge = (f"{YOMITAN}/{own_path}",)
        sources.append(_Source(worth, f"{YOMITAN}/{path}", size + own_size, translations=bridge))
    return sorted(sources, reverse=True)


def _dictionaries(language: str, own: str) -> list[Offer]:
    """The dictionaries that explain one language in another, the best first."""

    def offer(publisher: str, first: _Source, *rest: _Source) -> Offer:
        names = {"language": language_name(language), "native": language_name(own)}
        title = tr("{name}, {language} explained in {native}", name=publisher, **names)
        if first.translations:
            title = tr("Wiktionary, {language} explained in {native} by way of English", **names)
        name = f"{publisher.lower()}-{language}-{own}"
        others = [(source.url, source.licence) for source in rest if not source.translations]
        about = first.url, first.size, first.licence, others, first.translations
        return Offer(name, title, "dictionary", language, *about)

    sources = _sources(language, own)
    offers = [offer("Wiktionary", *sources)] if sources else []
    if language == "ja" and own in published.JMDICT_EDITIONS:
        url = f"{JMDICT}/JMdict_{english_name(own).lower()}.zip"
        jmdict = _Source(0, url, _JMDICT_BYTES.get(own, 0), "CC BY-SA 4.0, EDRDG")
        offers.insert(0, offer("JMdict", jmdict, *sources))
    return offers


def _pronunciations(language: str) -> list[Offer]:
    """The IPA that Wiktionary's Yomitan dictionaries lack. Japanese and Chinese have readings."""
    size, path = published.wiktionary_file("ipa", language, "en")
    if not size or language in ("ja", "zh"):
        return []
    title = tr("Wiktionary, {language} pronunciation", language=language_name(language))
    name, url = f"ipa-{language}-en", f"{YOMITAN}/{path}"
    return [Offer(name, title, "dictionary", language, url, size, _WIKTIONARY, is_optional=True)]


def _corpora(language: str, own: str, listed: list[Offer]) -> list[Offer]:
    """The first is a small one. A listed corpus that goes with it stands in for the large news."""
    everyday = _tatoeba(language, own)
    if not (news := _news(language)):
        return everyday + listed
    first = news.pop(0)
    if any(offer.goes_with == first.name for offer in listed):
        news = [replace(offer, goes_with="") for offer in news]
    named = {offer.name: offer for offer in listed}
    everyday = [replace(named.get(o.name, o), goes_with=first.name) for o in everyday]
    return [first, *everyday, *listed, *news]


def offers_for(language: str, own: str, catalogue: Sequence[Offer]) -> list[Offer]:
    """The offers, the best of each kind first. The catalogue's dictionaries explain in English."""
    listed = [offer for offer in catalogue if offer.serves(language)]
    corpora = _corpora(language, own, [offer for offer in listed if offer.kind == "corpus"])
    english = [offer for offer in listed if offer.kind == "dictionary"]
    english += [o for o in _dictionaries(language, "en") if o.url not in {e.url for e in english}]
    in_own = [] if own == "en" else _dictionaries(language, own)
    ample = {source.url for source in _sources(language, own) if source.worth >= _AMPLE}
    if in_own and english and in_own[0].url not in ample:
        english[0] = replace(english[0], goes_with=in_own[0].name)
    offers: dict[str, Offer] = {}
    listed += voice_offers(language)
    for offer in (*corpora, *in_own, *english, *_pronunciations(language), *listed):
        offers.setdefault(offer.name, offer)
    return list(offers.values())


def offer_named(name: str) -> Offer | None:
    """The generated offer with a name such as "tatoeba-es-en" or "news-es"."""
    if name.startswith("voice-"):
        return voice_named(name)
    name = _EARLIER_NAMES.get(name, name)
    codes = _NAME.fullmatch(name)
    if not codes or not set(codes.groups("en")) <= set(all_languages()):
        return None
    return next((o for o in offers_for(codes[1], codes[2] or "en", []) if o.name == name), None)
