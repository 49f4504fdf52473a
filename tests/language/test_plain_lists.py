"""Short lists as learners type them: for a deck, pasted, as known words and as a glossary."""

import pytest

from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.errors import ClozeError
from cloze_ai.language.readings import Reading
from cloze_ai.language.word_files import read_words
from cloze_ai.notes.deck_file import words_in_file
from cloze_ai.notes.sources import WordSource


def saved(folder, text, suffix=".txt"):
    (path := folder / f"list{suffix}").write_text(text, "utf-8")
    return path


def shown(pairs):
    return "|".join(f"{word}={meaning}" for word, meaning in pairs)


def deck(path, language):
    words, told = words_in_file(None, path, language, None, frozenset())
    return shown((word.text, word.meaning) for word in words), " ".join(told)


def known(path, language):
    told = []
    words = read_words(path, language, told.append)
    return [word.lemma if isinstance(word, Reading) else word for word in words], " ".join(told)


def glossary(path, language):
    return shown((entry.word, entry.senses[0].text) for entry in read_dictionary(path, language))


LISTS = {
    "numbers as meanings": [
        ("es", "uno - 1\ndos - 2", "uno=1|dos=2"),
        ("es", "mil: 1000\ncien\ndiez: 10", "mil=1000|cien=|diez=10"),
        ("es", "1\tuno = 1\n2\tdos = 2", "uno=1|dos=2"),
        ("es", "word,meaning\nuno,1\ndos,2", "uno=1|dos=2"),
        ("de", "erste - 1.", "erste=1."),
        ("es", "coche - car - 1\ncasa - house - 2", "coche=car|casa=house"),
    ],
    "words that look like headings": [
        ("fr", "phrase - sentence", "phrase=sentence"),
        ("fr", "phrase\tsentence\nchien\tdog", "phrase=sentence|chien=dog"),
        ("fr", "expression\tphrase\nchien\tdog", "expression=phrase|chien=dog"),
        ("fr", "- question - question\n- chien - dog", "question=question|chien=dog"),
        ("es", "frase; phrase\nperro; dog", "frase=phrase|perro=dog"),
        ("en", "English - inglés\ndog - perro", "English=inglés|dog=perro"),
        ("en", "word - a unit of language\nbig - large", "word=a unit of language|big=large"),
        ("en", "meaning - definition\nbig - large", "meaning=definition|big=large"),
        ("en", "dog\tperro\n\nword\tszó\ncat\tgato", "dog=perro|word=szó|cat=gato"),
        ("ja", "漢字\tChinese character\n犬\tDog", "漢字=Chinese character|犬=Dog"),
    ],
    "headers": [
        ("es", "Spanish - English\nperro - dog", "perro=dog"),
        ("es", "phrase,translation\nperro,dog", "perro=dog"),
        ("es", "front\tback\nperro\tdog", "perro=dog"),
    ],
    "words that look like labels": [
        ("es", "el - the\nla - the\nun - a", "el=the|la=the|un=a"),
        ("de", "- der,the\n- ein,a", "der=the|ein=a"),
        ("sv", "en - one\nett - one", "en=one|ett=one"),
        ("ru", "Москва - Moscow\nЛондон - London", "Москва=Moscow|Лондон=London"),
        ("zh", "我; Me\n你; You", "我=Me|你=You"),
        ("es", "nuevo - new\nnueva - new", "nuevo=new|nueva=new"),
        ("es", "eso - it\nello - it", "eso=it|ello=it"),
        ("es", "1,sí,yes\n2,nuevo,new", "sí=yes|nuevo=new"),
    ],
    "numbering": [
        ("es", "1\tperro - dog\n2\tgato - cat", "perro=dog|gato=cat"),
        ("es", "•\tperro: dog\n•\tgato: cat", "perro=dog|gato=cat"),
        ("es", "1 perro;dog\n2 gato;cat", "perro=dog|gato=cat"),
    ],
    "one line": [("es", "perro - dog,hound;cur", "perro=dog,hound;cur")],
}


@pytest.mark.parametrize(
    ("language", "text", "expected"), [case for cases in LISTS.values() for case in cases]
)
def test_every_way_in_reads_the_same(tmp_path, language, text, expected):
    path, rows = saved(tmp_path, text), expected.split("|")
    pasted = WordSource(pasted=text, language=language).words(None, frozenset(), "")
    assert deck(path, language)[0] == shown((w.text, w.meaning) for w in pasted) == expected
    assert known(path, language)[0] == [row.partition("=")[0] for row in rows]
    assert glossary(path, language) == "|".join(row for row in rows if row[-1] != "=")


@pytest.mark.parametrize(
    ("language", "text", "suffix", "words"),
    [
        ("es", "# Week 3\nperro, gato, casa", ".txt", "perro gato casa"),
        ("fr", "chien\ntable\n\nmaison\norange", ".txt", "chien table maison orange"),
        ("es", "frase\nperro", ".csv", "frase perro"),
        ("es", "palabra", ".csv", "palabra"),
    ],
)
def test_no_word_of_a_list_without_meanings_is_lost(tmp_path, language, text, suffix, words):
    path = saved(tmp_path, text, suffix)
    assert known(path, language) == (words.split(), "")
    assert deck(path, language) == (shown((word, "") for word in words.split()), "")


def test_a_title_does_not_decide_which_column_has_the_words(tmp_path):
    assert glossary(saved(tmp_path, "My words\n\nhond;dog", ".csv"), "nl") == "hond=dog"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("casa;house", "casa=house"),
        ("casa, house", "casa=house"),
        ("grande, enorme\nbonito, lindo", "grande=enorme|bonito=lindo"),
        ("uno\t1\ndos\t2", "uno=1|dos=2"),
    ],
)
def test_the_second_cell_of_a_glossary_is_the_meaning(tmp_path, text, expected):
    assert glossary(saved(tmp_path, text), "es") == expected


def test_a_frequency_list_is_no_glossary(tmp_path):
    text = "".join(f"{'a' * (n % 20 + 1)}\t{9000 - n}\n" for n in range(200))
    with pytest.raises(ClozeError, match="no words with meanings"):
        glossary(saved(tmp_path, text), "es")


@pytest.mark.parametrize(
    ("text", "suffix", "expected", "cause"),
    [
        ("palabra\nperro", ".csv", "perro=", "Row 1 (palabra) is taken for a header"),
        ("Spanish\tszó\nperro\tkutya", ".txt", "perro=kutya", "Row 1 (Spanish, szó) is taken"),
        ("perro, gato\nllave, mesa", ".txt", "perro=|llave=", "before a line's first comma"),
    ],
)
def test_what_may_be_a_word_is_not_left_out_in_silence(tmp_path, text, suffix, expected, cause):
    path = saved(tmp_path, text, suffix)
    words, told = deck(path, "es")
    assert words == expected
    assert cause in told
    assert cause in known(path, "es")[1]


def test_numbers_in_a_table_may_be_counts_and_the_learner_is_told(tmp_path):
    words, told = deck(saved(tmp_path, "perro\t5321\ngato\t4000"), "es")
    assert words == "perro=|gato="
    assert "Column 2 looks like numbers" in told


def test_three_rows_show_a_status_with_no_header(tmp_path):
    path = saved(tmp_path, "perro\tknown\ngato\tknown\ncasa\tunknown")
    assert known(path, "es")[0] == ["perro", "gato"]
