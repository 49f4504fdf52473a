"""Lists of word pairs, as other programs export them."""

import sqlite3
from contextlib import closing

import pytest

from cloze_ai.dictionary.build import build_dictionary
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.errors import ClozeError

DICTCC = [
    ("hus {n}", "house", "noun"),
    ("hiss {u} [i hus]", "lift [Br.]", "noun"),
    ("hiss {u}", "elevator [Am.]", "noun"),
    ("att springa", "to run", "verb"),
]
TITLE = "# {} vocabulary database\tcompiled by dict.cc\n# License\tNone\n\n"
FILES = {
    "dictcc.txt": TITLE.format("SV-EN") + "".join(f"{a}\t{b}\t{c}\t\n" for a, b, c in DICTCC),
    "turned.txt": TITLE.format("EN-SV") + "".join(f"{b}\t{a}\t{c}\t\n" for a, b, c in DICTCC),
    "tabfile.txt": "##sourceLang\tSwedish\nhus\thouse\nhiss\tlift\\nelevator\nspringa\tto run\n",
    "resaved.csv": '"##name";"A"\n"hus|huset";house\nhiss;lift\\nelevator\nspringa;to run\n',
    "bare-tabfile.txt": "hus|huset|husen\thouse\nhiss\tlift\\nelevator\nspringa\tto run\n",
    "turned-tabfile.txt": "##sourceLang\tEnglish\n##targetLang\tSwedish\n"
    "house|houses\tett hus\nlift, elevator\thiss\nto run\tspringa\n",
    "saved.csv": "Swedish,English,hus,house\nEnglish,Swedish,lift,hiss\n"
    "engelska,svenska,elevator,hiss\nGerman,English,Brot,bread\nSwedish,English,springa,to run\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_either_direction_gives_the_same_words(read, name, saved):
    found = {e.word: [sense.gloss for sense in e.senses] for e in read(name, saved(FILES[name]))}
    assert found == {"hus": ["house"], "hiss": ["lift, elevator"], "springa": ["to run"]}


def test_dictcc_gives_class_and_gender_and_names_its_languages(read):
    found = [(entry.word_class, entry.gender) for entry in read("a.txt", FILES["turned.txt"])]
    assert found == [("noun", "neuter"), ("noun", "common"), ("verb", "")]
    with pytest.raises(ClozeError, match="for sv and en, not for de"):
        read("a.txt", FILES["dictcc.txt"], "de")


def test_a_tabfile_has_inflections_senses_and_escapes(read):
    (entry,) = read("a.txt", "hus|huset\t1. house\\n2. a \\| b\n")
    assert entry == Entry("hus", (Sense(gloss="house"), Sense(gloss="a | b")), "", "", ("huset",))


def test_a_table_headed_by_two_languages_is_no_list_of_saved_phrases(read):
    (entry,) = read("a.csv", "Swedish,English,class,gender\nhus,house,noun,neuter\n")
    assert (entry.word, entry.gender) == ("hus", "neuter")


def test_html_in_a_plain_stardict_field_is_reduced_to_text(tmp_path, write_stardict):
    articles = {"hund": "<b>hund</b><br><i>noun</i><br>dog", "hus": "house &amp; home\n1 < 2"}
    dog, house = read_dictionary(write_stardict(tmp_path / "d", articles, types="m"), "sv")
    assert (dog.word_class, dog.senses) == ("noun", (Sense(gloss="dog"),))
    assert [sense.gloss for sense in house.senses] == ["house & home", "1 < 2"]


def test_yomitans_synonyms_are_no_senses(read):
    block = """{"tag": "div", "data": {"content": "synonyms"}, "content": [
        {"tag": "div", "data": {"content": "synonyms-label"}, "content": "Synonyms"},
        {"tag": "li", "data": {"content": "synonym-item"}, "content": "vovve"}]}"""
    term = '[["hund", "", "n", "n", 0, [{"content": [{"tag": "li", "content": "dog"}, %s]}]]]'
    (entry,) = read("term_bank_1.json", term % block)
    assert entry.senses == (Sense(gloss="dog", synonyms=("vovve",)),)


def test_a_word_is_found_by_its_gloss_also_in_a_file_with_no_index_of_them(tmp_path, read):
    path = tmp_path / "d.sqlite"
    build_dictionary(path, read("a.tsv", "springa\tto run, dash\nfly\trun away\nhus\thouse\n"))
    assert [entry.word for entry in DictionaryFile(path).glossed({"run"})] == ["springa"]
    with closing(sqlite3.connect(path)) as db:
        db.execute("drop table glosses")
    assert [entry.word for entry in DictionaryFile(path).glossed({"run"})] == ["springa"]
