"""What a first run fetches."""

import pytest

from cloze_ai.library.first_run import before_first_search, first_offers


def test_english_gets_the_simple_dictionary_and_then_wordnet(library, tmp_path):
    def dictionaries():
        offers = first_offers(library.items(None, "en"), "en", "en")
        return [offer.name for offer in offers if offer.kind == "dictionary"]

    assert dictionaries() == ["wiktionary-simple", "wordnet"]
    (words := tmp_path / "words.tsv").write_text("hut\ta small house\n")
    library.import_dictionary(words, "en", name="wiktionary-simple")
    assert dictionaries() == ["wordnet"]
    library.import_dictionary(words, "en", name="wordnet")
    assert dictionaries() == []


@pytest.mark.parametrize(
    ("pair", "at_first", "later"),
    [
        ("es-en", "news-es wiktionary-es-en", "tatoeba-es-en more-news-es multilingual"),
        ("sv-uk", "news-sv wiktionary-sv-uk", "tatoeba-sv-uk 8sidor folkets multilingual"),
        ("en-es", "news-en wiktionary-en-es", "tatoeba-en-es more-news-en english"),
        ("ja-de", "news-ja jmdict-ja-de", "tatoeba-ja-de more-news-ja jmdict-ja-en multilingual"),
        ("ja-fr", "news-ja jmdict-ja-fr", "tatoeba-ja-fr more-news-ja jmdict-ja-en multilingual"),
        ("pi-th", "tatoeba-pi-th wiktionary-pi-th wiktionary-pi-en", "multilingual"),
    ],
)
def test_the_first_search_waits_for_one_small_corpus_and_a_dictionary(pair, at_first, later):
    offers = [o for o in first_offers([], *pair.split("-")) if o.kind != "voice"]
    first = before_first_search(offers)
    assert [offer.name for offer in first] == at_first.split()
    assert [offer.name for offer in offers if offer not in first] == later.split()


def test_a_library_with_the_learners_own_files_waits_for_nothing(library, tmp_path):
    (words := tmp_path / "words.tsv").write_text("perro\tdog\n")
    library.import_dictionary(words, "es")
    library.import_text("El perro ladra toda la noche.", "es", name="news-es")
    items = library.items(None, "es")
    offers = [o for o in first_offers(items, "es", "en") if o.kind != "voice"]
    assert [offer.name for offer in offers] == ["tatoeba-es-en", "more-news-es", "multilingual"]
    assert before_first_search(offers, items) == []
