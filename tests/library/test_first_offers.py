"""What a first run fetches."""

from cloze_ai.ui.downloads import first_offers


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
