import re
from itertools import islice

import pytest

from cloze_ai.dictionary.readers import read_dictionary

NOISE = re.compile(r"</?(?:li|ol|i|br|div)>|&#?\w+;|ˈ|^\d\. ")
# The large samples are read only as far as the word.
SAMPLES = [
    ("folkets_sv_en.tsv", "sv", "fängelse", "", "prison, gaol"),
    ("folkets_sv_en_sample.xml", "sv", "slott", "noun", "castle"),
    ("folkets_sv_en_sample.xml", "sv", "a och o", "", "det viktigaste"),
    ("freedict-swe-deu.dict.dz", "sv", "bil", "noun", "fordon"),
    ("kaikki-de-de-extract.jsonl", "de", "Peter", "name", "Vorname"),
    ("kaikki-de-en-extract.jsonl", "de", "Fahrer", "noun", "driver"),
    ("kaikki-en-en-extract.jsonl", "en", "falcon", "noun", "bird"),
    ("kaikki-es-es-extract.jsonl", "es", "nieve", "noun", "hielo"),
    ("kaikki-fr-fr-extract.jsonl", "fr", "manger", "verb", "avaler"),
    ("kaikki-ja-en-extract.jsonl", "ja", "走る", "verb", "to run"),
    ("kaikki-ru-en-extract.jsonl", "ru", "снег", "noun", "snow"),
    ("kaikki-zh-en-extract.jsonl", "zh", "田", "", "paddy field"),
    ("cedict-excerpt.u8", "zh", "说", "", "to speak"),
    ("folkets-sv-en.dsl.xz", "sv", "adamsäpple", "", "Adam's apple"),
    ("wiktionary-es-en.dsl.dz", "es", "alfil", "noun", "(chess) bishop"),
    ("wiktionary-en-sv-twoway.dsl.dz", "en", "bivouac", "noun", "bivack"),
    ("mdx-ejdic-en-ja.mdx", "en", "Zambezi", "", "ザンベジ川"),
    ("mdx-test-gbk-2.0.mdx", "zh", "啊", "", "单字"),
    ("mdx-test-utf16-2.0.mdx", "en", "café", "", "Accented"),
    ("mdx-test-utf8-2.0.mdx", "en", "style-demo", "", "bold span"),
    ("mdx-test-utf8-3.0.mdx", "en", "café", "", "Accented"),
    ("stardict-es-en.tar.gz", "es", "bici", "noun", "bike"),
    ("oewn2021-wndb.tar.xz", "en", "apple", "noun", "fruit"),
    ("stardict-fr-en.tar.gz", "fr", "aller", "verb", "to go"),
    ("yomitan-jmdict-swedish.zip", "ja", "毛虫", "noun", "kålmask"),
    ("yomitan-structured-term_bank_1.json", "de", "Herz", "noun", "heart"),
]


@pytest.mark.parametrize(("name", "language", "word", "word_class", "meaning"), SAMPLES)
def test_published_dictionaries(shared, name, language, word, word_class, meaning):
    for entry in islice(read_dictionary(shared / "formats/dictionaries" / name, language), 30_000):
        texts = [f"{sense.definition} {sense.gloss}" for sense in entry.senses]
        assert not any(map(NOISE.search, texts)), entry
        if entry.word == word and texts:
            break
    assert (entry.word, entry.word_class) == (word, word_class)
    assert meaning in texts[0]
