"""The reader of tables, on layouts that people and programs write."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import word_tables
from cloze_ai.corpus.readers import Intake, read_document
from cloze_ai.dictionary.readers import table as dictionary_table
from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document
from cloze_ai.files.drop_reasons import DropReason
from cloze_ai.language.readings import Reading
from cloze_ai.language.rules import rules_of
from cloze_ai.language.tables import read_table
from cloze_ai.language.word_files import read_words
from cloze_ai.language.word_labels import labelled_word
from cloze_ai.notes.sources import WordSource, table_of, what_was_taken, words_of


def document(text):
    return pasted_document("a", text)


def listed(text, language):
    return words_of(*table_of(document(text), language, frozenset()), language)


def pairs(text, language):
    return [(word.text, word.meaning) for word in listed(text, language)]


def entries(text, language):
    read = dictionary_table.read(document(text), language)
    return [(entry.word, entry.senses[0].text) for entry in read]


def sentences(text, language):
    return [(s.text, s.translation) for s in read_document(document(text), Intake(language))]


WORDS = {
    "es": [("perro", "dog"), ("llave", "key")],
    "ja": [("猫", "cat"), ("会う", "to meet")],
    "zh": [("外套", "coat"), ("钥匙", "key")],
    "ru": [("собака", "dog"), ("книга", "book")],
    "ko": [("학교", "school"), ("사과", "apple")],
}
LISTS = [
    ("es", "perro - dog\nllave = key"),
    ("es", "dog - perro\nkey - llave"),
    ("es", "perro, dog\nllave, key"),
    ("es", "1. perro   dog\n2. llave   key"),
    ("es", "perro,dog;llave,key"),
    ("es", "perro\tdog;llave\tkey"),
    ("es", "Word;MEANING\r\nperro;dog\r\n;\r\nllave;key"),
    ("es", "My words;\nword;meaning\n perro ; dog\nword;meaning\nllave;key\n"),
    ("es", "sep=|\nword|meaning\nperro|dog\nllave|key\n"),
    ("es", "| Word | Meaning |\n|---|:--|\n| **perro** | dog |\n| **llave** | key |"),
    ("es", "<b>perro</b>&nbsp;\tdog\n<i>llave</i>\tkey"),
    ("es", "1\tdog\tnoun\tm\tperro\n2\tkey\tnoun\tf\tllave"),
    ("es", "perro\tperros\tdog\nllave\tllaves\tkey"),
    (
        "es",
        "perro\tEl perro ladra.\tThe dog barks.\tdog\nllave\tDame la llave.\tGive me the key.\tkey",
    ),
    ("es", "#separator:tab\n#columns:Back\tFront\ndog\tperro\nkey\tllave"),
    ("es", '[{"term": "perro", "meaning": "dog"}, {"term": "llave", "meaning": "key"}]'),
    ("es", "language,term,translation\nSpanish,perro,dog\nPolish,pan,sir\nEspañol,llave,key"),
    ("es", "```\nperro\xa0-\xa0dog\nllave - key\n```"),
    ("es", "Word\tperros\tperro\tdog\tNetflix\nWord\tllaves\tllave\tkey\tNetflix"),
    ("es", "perro\ndog\n\nllave\nkey\n"),
    ("es", "perro\tdog\nllave - key"),
    ("es", "el\tperro\tdog\nla\tllave\tkey"),
    ("es", "perro\t[ˈpero] dog\nllave\t/ˈʎabe/ key"),
    ("ja", "ねこ\t猫\tcat\nあう\t会う\tto meet"),
    ("ja", "猫\tneko\tcat\n会う\tau\tto meet"),
    ("ja", "猫 ねこ cat\n会う あう to meet"),
    ("ja", "猫\tねこ (cat)\n会う\tあう - to meet"),
    ("ja", "#separator:tab\n猫\tねこ<br>cat\n会う\tあう<br>to meet"),
    ("zh", "外套\t外套\twàitào\tcoat\n钥匙\t鑰匙\tyào shi\tkey"),
    ("zh", "外套,waitao,coat\n钥匙,yaoshi,key"),
    ("zh", "外套\twài tào coat\n钥匙\tyàoshi - key"),
    ("ru", "собака\tsobaka\tdog\nкнига\tkniga\tbook"),
    ("ru", "собака\tсоба́ка\tdog\nкнига\tкни́га\tbook"),
    ("ru", "собака dog\nкнига book"),
    ("ko", "학교\thakgyo\tschool\n사과01\tsagwa\tapple"),
]


@pytest.mark.parametrize(("language", "text"), LISTS)
def test_a_deck_and_a_dictionary_take_the_same_words_and_meanings(language, text):
    assert pairs(text, language) == entries(text, language) == WORDS[language]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "猫\tねこ\n会う\tあう"),
        ("ja", "Front,Back\n猫,ねこ\n会う,あう"),
        ("zh", "外套 - wàitào\n钥匙 - yàoshi"),
        ("ru", "собака\tсоба'ка\nкнига\tкни'га"),
        ("en", "dog\t/dɒɡ/\nkey\t/kiː/"),
        (
            "de",
            "der Hund, -e\tDer Hund bellt laut.\tThe dog barks loudly.\n"
            "sein\tIch bin sehr müde.\tI am very tired.\n"
            "geben\tSie gibt mir das Buch.\tShe gives me the book.",
        ),
        ("es", "perro\tEl perro ladra.\nllave\tDame las llaves."),
    ],
)
def test_a_reading_or_an_example_is_no_meaning(language, text):
    assert {meaning for _, meaning in pairs(text, language)} == {""}


@pytest.mark.parametrize(
    "first", ["palabra\tword", "espalda\tback", "término\tterm", "español\tSpanish"]
)
def test_a_first_word_that_looks_like_a_heading_is_kept(first):
    assert pairs(f"{first}\nperro\tdog", "es") == [tuple(first.split("\t")), ("perro", "dog")]


@pytest.mark.parametrize(
    ("language", "rows"),
    [
        ("ja", [("猫", "gato"), ("犬", "perro"), ("家", "casa")]),
        ("zh", [("外套", "コート"), ("钥匙", "かぎ")]),
        ("es", [("nuevo", "new")]),
        ("es", [("no tener pelos en la lengua", "be frank")]),
        ("en", [("abate", "lessen"), ("laconic", "brief")]),
        ("en", [("window", "A hole in a wall with glass in it."), ("slow", "Not quick.")]),
    ],
)
def test_a_meaning_is_not_taken_for_something_else(language, rows):
    assert pairs("\n".join(map("\t".join, rows)), language) == rows


@pytest.mark.parametrize("name", word_tables.LAYOUTS)
def test_the_exports_of_other_programs(tmp_path, name):
    assert word_tables.read(name, tmp_path) == word_tables.LAYOUTS[name].expected()


def test_the_learners_reading_class_and_gender_choose_the_homograph():
    words = listed("開く,あく,to open\n開く,ひらく,to hold\n,これ,this", "ja")
    assert [(word.text, word.reading.sound) for word in words] == [
        ("開く", "あく"),
        ("開く", "ひらく"),
        ("これ", ""),
    ]
    words = listed("word,pos,gender\ncura,noun,m\ncura,noun,f\npoder,verb,", "es")
    assert [(word.reading.word_class, word.reading.gender) for word in words] == [
        ("noun", "masculine"),
        ("noun", "feminine"),
        ("verb", ""),
    ]


@pytest.mark.parametrize(
    ("language", "field", "word"),
    [
        ("es", "llave f", Reading("llave", "noun", "feminine")),
        ("es", "cura (m.) - priest", Reading("cura", "noun", "masculine")),
        ("es", "artista m/f", Reading("artista", "noun")),
        ("en", "kitchen n. A1", Reading("kitchen", "noun")),
        ("en", "close1 v. A1", Reading("close", "verb")),
        ("en", "access n., v. B1", Reading("access")),
        ("en", "light (from the sun) n. A1", Reading("light", "noun")),
        ("zh", "和1", Reading("和")),
        ("ru", "соба'ка ж.", Reading("собака", "noun", "feminine")),
        ("de", "ab|holen", Reading("abholen")),
        ("de", "jdn./etw. an/rufen", Reading("jdn. anrufen")),
        ("de", "warten auf + Akk.", Reading("warten auf")),
        ("de", "warten auf (+ Akk.)", Reading("warten auf")),
        ("de", "See, der", Reading("See", "noun", "masculine")),
        ("fr", "aider qn/qc", Reading("aider qn")),
        ("nl", "fiets (v)", Reading("fiets")),
        ("sv", "bil|bilen", Reading("bil")),
    ],
)
def test_a_words_labels_are_understood(language, field, word):
    assert labelled_word(field, rules_of(language)) == word


@pytest.mark.parametrize(
    "word",
    [
        "phrasal verb",
        "modern art",
        "vitamin C",
        "mp3",
        "catch 22",
        "100 m",
        "м'ясо",
        "věřit v",
        "c++",
    ],
)
def test_what_only_looks_like_a_label_stays(word):
    assert labelled_word(word, rules_of("")) == Reading(word)


def test_a_dictionarys_headwords():
    text = (
        "ja, gerne\tyes please\nder Hund, -e\tdog\n-heit\t-ness\netw. erklären\texplain\nusw.\tetc."
    )
    words = [word for word, _ in entries(text, "de")]
    assert words == ["ja, gerne", "Hund", "-heit", "erklären", "usw."]
    assert entries("足; 脚\tfoot", "ja") == [("足", "foot"), ("脚", "foot")]
    assert entries("el perro - dog, hound\nla llave - key, wrench", "es") == [
        ("perro", "dog, hound"),
        ("llave", "key, wrench"),
    ]


def test_a_corpus_is_no_dictionary():
    assert entries("1\tEl perro ladra mucho.\t2\tThe dog barks a lot.\n" * 2, "es") == []


def test_rows_of_other_languages_and_words_being_learnt_are_counted(tmp_path):
    text = "language,term,status\nSpanish,pan,99\nPolish,mama,99\nSpanish,casa,2\nSpanish,,5"
    dropped, said = Counter(), []
    assert len(list(read_table(document(text), "es", dropped=dropped).rows)) == 3
    assert dropped == {DropReason.OTHER_LANGUAGE: 1}
    assert "Dropped: 1 in another" in what_was_taken(*table_of(document(text), "es", frozenset()))
    (path := tmp_path / "lute.csv").write_text(text, "utf-8")
    assert read_words(path, "es", said.append) == ["pan"]
    assert said == [
        f"{path}: Columns: words in 2 (term), status in 3 (status). 1 word is not known yet. "
        "Dropped: 1 in another language, 1 without a word."
    ]


def test_the_learner_corrects_the_columns_of_a_pasted_list():
    source = WordSource(pasted="perro\tdog\thund", language="es")
    ((table, columns),) = source.tables(None, frozenset())
    source.chosen[table.name, table.columns] = type(columns)(word=0, meaning=2)
    assert [word.meaning for word in source.words(None, frozenset(), "")] == ["hund"]


TRANSLATED = [
    ("El perro ladra mucho.", "The dog barks a lot."),
    ("Dame la llave.", "Give me the key."),
]


@pytest.mark.parametrize(
    "row",
    [
        'Casa_1\t1_00{n}_00.01.02\t[sound:c{n}.mp3]\t<img src="c{n}.jpg">\t{text}\t{translation}',
        "La casa\t{n}\t{translation}\t{text}\tWho is there at the door {n}?",
        "word{n}\t<b>{text}</b>&nbsp;\t{translation}",
        "**{text}**\t{translation}",
    ],
)
def test_sentences_and_translations_are_found_among_other_columns(row):
    rows = (row.format(n=n, text=a, translation=b) for n, (a, b) in enumerate(TRANSLATED))
    assert sentences("\n".join(rows), "es") == TRANSLATED


def test_a_words_meaning_is_not_its_examples_translation():
    text = "Word,Translation,Example\nperro,dog,El perro ladra mucho.\nllave,key,Dame la llave."
    assert sentences(text.replace(",", "\t"), "es") == [(text, "") for text, _ in TRANSLATED]


PIECES = [
    "word",
    "text",
    "bil",
    "猫",
    "ねこ",
    "Jag ser en bil.",
    "#separator:tab",
    " - ",
    "<b>",
    "n.",
]


@given(st.lists(st.sampled_from([*PIECES, *'\t\t\n\n\n,;|"[]{}:1 #/']), max_size=30).map("".join))
def test_any_text_gives_words_or_a_message(text):
    for read in (pairs, entries, sentences):
        with suppress(ClozeError):
            assert all(isinstance(word, str) for word, _ in read(text, "sv"))


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("ja", "猫 - ねこ - cat\nパン - bread\n犬 - いぬ", "猫=cat|パン=bread|犬="),
        ("en", "dog - /dɒɡ/ - perro\ncat - gato\nhouse - casa", "dog=perro|cat=gato|house=casa"),
        ("es", "perro - m - dog\ngato - cat", "perro=dog|gato=cat"),
        ("es", "perro\t\tdog\ngato\tcat", "perro=dog|gato=cat"),
        ("es", "perro - dog, hound\ngato - cat,tom", "perro=dog, hound|gato=cat,tom"),
        ("ru", "тест - test\nбанк - bank", "тест=test|банк=bank"),
        ("ru", "собака - sobaka\nкнига - kniga", "собака=|книга="),
        ("ja", "目 - eye", "目=eye"),
        ("ja", "猫 - neko\n水 - mizu", "猫=|水="),
        ("en", "teacher - one who teaches", "teacher=one who teaches"),
        ("en", "body - cuerpo\nhead - cabeza", "body=cuerpo|head=cabeza"),
        ("en", "Term,Tłumaczenie\nhead,głowa", "head=głowa"),
        ("de", "Beispiel\nHaus", "Beispiel=|Haus="),
        ("en", "24 hours\nice  cream\nphrasal verb", "24 hours=|ice cream=|phrasal verb="),
        ("en", "cat noun\nlook after phr v B1\nbig adj.", "cat=|look after=|big="),
        ("de", "Tisch m, -e\nLampe f, -n", "Tisch=|Lampe="),
        ("it", "caro agg.\ncomprare v.tr.", "caro=|comprare="),
        ("ja", "気 を つける\n手 が かかる", "気をつける=|手がかかる="),
        ("ja", "猫、犬", "猫=|犬="),
        ("ja", "犬\t(n, 新和英) dog\n山\t(1, n, JMdict (English)) hill", "犬=dog|山=hill"),
    ],
)
def test_a_list_as_people_type_it(language, text, expected):
    assert "|".join(map("=".join, pairs(text, language))) == expected


@pytest.mark.parametrize("header", ["Español\tDeutsch\tEnglish\tРусский\n", ""])
@pytest.mark.parametrize(("own", "meaning"), [("en", "dog"), ("ru", "собака"), ("de", "Hund")])
def test_the_meaning_is_the_one_in_the_learners_own_language(header, own, meaning):
    text = f"{header}perro\tHund\tdog\tсобака\nllave\tSchlüssel\tkey\tключ"
    source = WordSource(pasted=text, language="es", own_language=own)
    assert source.words(None, frozenset(), "")[0].meaning == meaning


def test_json_that_is_no_list_is_refused(tmp_path):
    (path := tmp_path / "backup.json").write_text('{"version": 3, "settings": {}}')
    with pytest.raises(ClozeError, match=r"backup\.json: this JSON is no word list"):
        read_words(path, "es")


def test_a_documents_title_does_not_hide_its_header():
    text = "Unit 3: at home\nEnglish\tSpanish\ndog\tperro\nkey\tllave"
    table = read_table(pasted_document("a", text, ".docx"), "es")
    assert (table.header_row, table.columns.word) == (2, 1)
