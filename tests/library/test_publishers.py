import pytest

from cloze_ai.language.codes import all_languages
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.publishers import offer_named, offers_for


@pytest.mark.parametrize("own", ["en", "de", "fi"])
def test_every_language_has_a_dictionary_with_a_second_source(own):
    listed = catalogue()
    for language in all_languages():
        offers = offers_for(language, own, listed)
        dictionaries = [offer for offer in offers if offer.kind == "dictionary"]
        assert dictionaries[0].others
        assert all(offer.others or offer.name.startswith("ipa-") for offer in dictionaries)
        assert len({offer.name for offer in offers}) == len(offers)
        assert all(offer in listed or offer_named(offer.name) == offer for offer in offers)


def test_the_addresses_follow_the_publishers_patterns():
    corpus, dictionary, english, sounds = offers_for("hr", "de", [])
    assert [url.partition("per_language/")[2] for url in (corpus.url, *corpus.translations)] == [
        "hrv/hrv_sentences.tsv.bz2",
        "hrv/hrv-deu_links.tsv.bz2",
        "deu/deu_sentences.tsv.bz2",
    ]
    assert dictionary.url.endswith("/latest/dict/sh/de/wty-sh-de.zip")
    assert sounds.url.endswith("/latest/dict/sh/en/wty-sh-en-ipa.zip")
    assert "/Serbo-Croatian-English%20Wiktionary%20dictionary%20stardict" in english.others[0][0]


def test_a_name_that_fits_no_pattern_is_no_offer():
    assert [offer_named(name) for name in ("tatoeba-xx-en", "other-es-en", "es")] == [None] * 3
