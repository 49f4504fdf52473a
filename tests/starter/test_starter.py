from collections import Counter

import pytest

from cloze_ai.language.tags import CONTENT_CLASSES
from cloze_ai.language.tokens import fold, is_word, sentence_key, tokenize
from cloze_ai.library import Library
from cloze_ai.starter import SOURCE, Starter
from cloze_ai.suggest import Suggester

languages = pytest.mark.parametrize("language", ["sv", "en"])


def words_of(text):
    return [fold(token) for token in tokenize(text) if is_word(token)]


@pytest.mark.parametrize(("language", "least"), [("sv", 1500), ("en", 500)])
def test_every_word_has_its_entry_and_three_sentences(language, least):
    sentences = Counter()
    for entry in Starter(language):
        (sense,) = entry.senses
        sentences[entry.word] += len(sense.examples)
        assert entry.word_class in CONTENT_CLASSES and sense.definition, entry
        assert sense.gloss or language == "en", entry
    assert len(sentences) >= least and min(sentences.values()) >= 3


@languages
def test_each_sentence_is_short_new_and_holds_its_word(language):
    keys = Counter()
    for entry in Starter(language):
        forms = {words_of(form)[0] for form in (entry.word, *entry.inflections)}
        for text in entry.senses[0].examples:
            keys[sentence_key(text)] += 1
            assert 6 <= len(words_of(text)) <= 14 and not forms.isdisjoint(words_of(text)), text
    assert max(keys.values()) == 1


@pytest.mark.parametrize(("language", "word"), [("sv", "gaffel"), ("en", "umbrella")])
def test_it_works_with_nothing_imported_and_can_be_switched_off(home, language, word):
    library = Library(home)
    found = Suggester(library, language).suggest(word).suggestions
    assert len(found) >= 3 and found[0].definition and "model-written" in found[0].source
    library.switch(library.find("starter", language), False)
    assert not Suggester(library, language).suggest(word).suggestions


def test_it_does_not_crowd_out_a_corpus(home):
    library = Library(home)
    text = "Vi såg en hund där. Ingen hund kom. Min bror målade hunden. Två hundar står på listan."
    library.import_text(text, "sv", name="news")
    sources = [found.source for found in Suggester(library, "sv").suggest("hund").suggestions]
    assert Counter(sources) == {"news": 3, SOURCE: 2}
