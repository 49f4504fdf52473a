import json
import lzma
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cloze_ai.language.codes import TATOEBA_CODES, all_languages
from cloze_ai.library import published, publishers
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.publishers import offer_named, offers_for

METADATA = "formats/dictionaries/wty/release_metadata.json.xz"
KINDS = {"main": "", "glossary": "-gloss", "ipa": "-ipa"}


def addresses(offer):
    return [offer.url, *offer.translations, *(url for url, _ in offer.others)]


def files(language, own, kind="dictionary"):
    offer = next(o for o in offers_for(language, own, catalogue()) if o.kind == kind)
    return [url.rpartition("/")[2] for url in addresses(offer)]


@pytest.fixture(scope="module")
def offered():
    """The size on offer for each address, over all pairs of languages. 0 is for none of its own."""
    sizes = {}
    for language in all_languages():
        for own in all_languages():
            for offer in offers_for(language, own, []):
                if offer.files:  # a voice, whose files are pinned
                    continue
                if not offer.translations:
                    sizes[offer.url] = offer.size
                for url in addresses(offer):
                    sizes.setdefault(url, 0)
    return sizes


def yomitan_files(tables):
    return {
        f"{publishers.YOMITAN}/{source}/{target}/wty-{source}-{target}{suffix}.zip": size
        for kind, suffix in KINDS.items()
        for source, row in tables[kind].items()
        for target, size in row.get("targets", row).items()
    }


def test_no_pair_of_languages_is_offered_a_file_that_the_lists_lack(offered):
    tables = json.loads(published.GENERATED.read_bytes())
    codes = set(TATOEBA_CODES.values())
    listed = {
        *yomitan_files(tables),
        *(f"{publishers.LEIPZIG}/{n}.tar.gz" for row in tables["leipzig"].values() for n in row),
        *(f"{publishers.GLOBAL_VOICES}/{code}.txt.gz" for code in published.GLOBAL_VOICES_SIZES),
        *(f"{publishers.TATOEBA}/{code}/{code}_sentences.tsv.bz2" for code in codes),
        *(f"{publishers.TATOEBA}/{a}/{a}-{b}_links.tsv.bz2" for a in codes for b in codes - {a}),
    }
    others = [url.rpartition("/") for url in set(offered) - listed]
    names = {host: {name for at, _, name in others if at == host} for host, *_ in others}
    assert set(names) == {publishers.JMDICT, publishers.WIKDICT, publishers.STARDICT}
    editions = "dutch english french german hungarian russian slovenian spanish swedish"
    assert names[publishers.JMDICT] == {f"JMdict_{name}.zip" for name in editions.split()}
    assert len(names[publishers.STARDICT]) == len(published.STARDICT_LANGUAGES)
    pairs = {tuple(re.findall("-(..)", name)) for name in names[publishers.WIKDICT]}
    assert {("sv", "de"), ("bg", "en"), ("no", "en"), ("en", "no")} < pairs
    assert pairs.isdisjoint({("bg", "de"), ("no", "es"), ("sv", "uk"), ("lt", "en"), ("de", "de")})


def test_each_yomitan_file_is_in_the_publishers_own_table_with_that_size(offered):
    if not (path := Path(os.environ.get("CLOZE_AI_DATA", ""), METADATA)).exists():
        pytest.skip(f"needs {METADATA} in CLOZE_AI_DATA")
    kinds = json.loads(lzma.decompress(path.read_bytes()))["dicts"]
    real = yomitan_files({kind: kinds[kind]["sources"] for kind in KINDS})
    listed = {offer.url: offer.size for offer in catalogue()}
    for url, size in (offered | listed).items():
        if url.startswith(publishers.YOMITAN):
            number, unit = real[url].split()
            real_size = float(number) * {"KB": 2**10, "MB": 2**20}[unit]
            assert real_size > 49_000 and size in (0, pytest.approx(real_size, rel=0.05)), url


def test_nothing_is_fetched_from_mdbg(offered):
    assert not any("mdbg" in urlsplit(url).hostname for url in offered)
    assert offer_named("cc-cedict-zh-en").url.endswith("/wty-zh-en.zip")


@pytest.mark.parametrize(
    ("language", "own", "first"),
    [
        ("es", "en", "wty-es-en.zip"),
        ("en", "ar", "wty-en-ar-gloss.zip"),
        ("de", "es", "wty-de-es-gloss.zip"),
        ("es", "de", "wikdict-es-de.zip"),
        ("ja", "de", "JMdict_german.zip"),
        ("en", "hr", "wty-en-sh-gloss.zip"),
        ("hr", "en", "wty-sh-en.zip"),
        ("sv", "nb", "wikdict-sv-no.zip"),
        ("no", "vi", "wty-no-vi.zip"),
        ("no", "en", "wty-nb-en.zip"),
        ("ku", "en", "wikdict-ku-en.zip"),
        ("sv", "so", "folkets_sv_en_public.xml"),
        ("ha", "en", "Hausa-English%20Wiktionary%20dictionary%20stardict.tar.gz"),
    ],
)
def test_a_pair_gets_its_richest_file_under_the_publishers_code(language, own, first):
    assert files(language, own)[0] == first


def test_the_other_files_of_a_pair_are_its_second_sources():
    assert files("ku", "en")[1:] == ["wty-ku-en-gloss.zip", "wty-kmr-en.zip"]


def test_a_pair_that_no_one_publishes_is_joined_through_english():
    assert files("sv", "uk") == ["wty-en-sv-gloss.zip", "wty-en-uk-gloss.zip"]


def test_news_is_leipzigs_else_that_of_global_voices():
    assert files("ja", "en", "corpus") == ["jpn_news_2020_30K.tar.gz", "jp.txt.gz"]
    assert files("am", "en", "corpus") == ["am.txt.gz"]
    assert files("la", "la", "corpus") == ["lat_sentences.tsv.bz2"]


@pytest.mark.parametrize("own", ["en", "de", "uk"])
def test_every_offer_can_be_fetched_by_its_name(own):
    listed = catalogue()
    for language in all_languages():
        for offer in offers_for(language, own, listed):
            named = {o.name: o for o in listed}.get(offer.name) or offer_named(offer.name)
            assert addresses(named) == addresses(offer)


def test_a_name_that_fits_no_listed_file_is_no_offer():
    names = "tatoeba-xx-en", "other-es-en", "es", "wiktionary-ne-en", "news-la"
    assert [offer_named(name) for name in names] == [None] * 5
