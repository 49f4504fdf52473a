"""The layouts of particular publishers. The words and meanings are model-written."""

import json
import random
import shutil
import zipfile

import pytest

from benchmarks.wiktionary_stand_in import form_row, lemma_row, node, write_yomitan
from cloze_ai.dictionary.build import build_dictionary
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary, yomitan_terms
from cloze_ai.dictionary.readers.json_array import json_items
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.errors import ClozeError


def meanings(entries):
    return [(e.word, [(s.definition, s.gloss) for s in e.senses]) for e in entries]


def term(word, *glossary, reading="", tags="", sequence=0):
    return [word, reading, tags, "", 0, list(glossary), sequence, ""]


def structured(content):
    return {"type": "structured-content", "content": content}


def test_wikdict_describes_a_sense_and_then_translates_it(tmp_path, write_stardict):
    """The markup is what PyGlossary 5.1 makes of WikDict's TEI."""
    grammar = '<div><font class="grammar" color="green">{}</font></div>'.format
    articles = {
        "umbrella": '<div>/<font color="gray">ʌmˈbɹɛlə</font>/, /<font color="gray">ʌ</font>/<br>\n'
        f"{grammar('noun, neutral')}cloth-covered frame<div>paraply</div></div>",
        "bring": f"<div>{grammar('verb')}<ol><li><ol><li>to carry</li><li>to fetch</li></ol>"
        "<ol><li><div>ta med</div></li><li><div>hämta</div></li></ol></li>"
        "<li>to cause<div>medföra</div></li>"
        "<li><ol><li><div>ge</div></li><li><div>skänka</div></li></ol></li></ol></div>",
        "Paris": f"<div>{grammar('pronoun, female')}<div>Paris</div></div>",
    }
    title = "English-Svenska FreeDict+WikDict dictionary (en-sv)"
    entries = list(read_dictionary(write_stardict(tmp_path, articles, title=title), "en"))
    carry = [("to carry", "ta med, hämta"), ("to fetch", "ta med, hämta")]
    assert meanings(entries) == [
        ("umbrella", [("cloth-covered frame", "paraply")]),
        ("bring", [*carry, ("to cause", "medföra"), ("", "ge, skänka")]),
        ("Paris", [("", "Paris")]),
    ]
    assert [(e.word_class, e.gender, e.pronunciation) for e in entries] == [
        ("noun", "neuter", "ʌmˈbɹɛlə"),
        ("verb", "", ""),
        ("name", "", ""),
    ]


def test_a_gloss_file_gives_one_sense_for_each_label(tmp_path):
    def sense(label, *words):
        listed = node("ul", "glossary", [node("li", "", word) for word in words])
        return structured(node("div", "", [node("div", "sense-label", label), listed]))

    rows = [term("key", sense("for a lock", "مفتاح"), "دليل", sense("button", "زر", "مفتاح"))]
    path = write_yomitan(tmp_path / "gloss.zip", "en", "ar", rows)
    senses = [("for a lock", "مفتاح"), ("", "دليل"), ("button", "زر, مفتاح")]
    assert meanings(read_dictionary(path, "en")) == [("key", senses)]


@pytest.mark.parametrize(
    ("tags", "grammar"),
    [
        ("S Mask", ("noun", "masculine")),
        ("S Neut k-Pl", ("noun", "neuter")),
        ("Vorn Fem", ("name", "")),
        ("ουσ θηλ", ("noun", "feminine")),
        ("επίθ", ("adjective", "")),
        ("ρ.μετ", ("verb", "")),
        ("名 masc", ("noun", "masculine")),
    ],
)
def test_translated_tags(read, tags, grammar):
    (entry,) = read("bank.json", json.dumps([term("x", "y", tags=tags)]))
    assert (entry.word_class, entry.gender) == grammar


def test_a_search_only_spelling_is_a_spelling_of_its_word(read):
    def arrow(*content):
        return structured({"tag": "span", "content": ["⟶", *content]})

    def link(word):
        return {"tag": "a", "href": f"?query={word}", "content": word}

    rows = [
        term("引っこす", arrow(link("引っ越す")), sequence=-1),
        term("引っ越す", "to move house", reading="ひっこす", sequence=1),
        term("生", "raw", reading="なま", sequence=2),
        term("生", "life", reading="せい", sequence=3),
        term("ナマ", arrow(link("生"), "（", link("なま"), "）"), sequence=-2),
    ]
    entries = read("bank.json", json.dumps(rows), "ja")
    assert [(e.word, e.senses[0].gloss, e.spellings) for e in entries] == [
        ("引っ越す", "to move house", ("引っこす",)),
        ("生", "raw", ("ナマ",)),
        ("生", "life", ()),
    ]


@pytest.mark.parametrize(
    ("word", "article", "word_class", "definitions"),
    [
        ("猫", "ねこ【猫】\n家で飼われる小さな動物。", "", ["家で飼われる小さな動物。"]),
        ("猫", "ねこ [1]【猫】〘名〙小さな動物。「―を飼う」", "noun", ["小さな動物。"]),
        ("猫", "ねこ［猫］⦅名⦆\n❶小さな動物。❷三味線。", "noun", ["小さな動物。", "三味線。"]),
        (
            "食べる",
            "た・べる【食べる】\n（動バ下一）\n①口に入れてかみ、飲みこむ。\n②暮らしを立てる。",
            "verb",
            ["口に入れてかみ、飲みこむ。", "暮らしを立てる。"],
        ),
        (
            "青い",
            "あお・い【青い】（形）[文]ク あを・し\n(1)空の色だ。\n「―空」\n"
            "(2)〔比喩〕未熟だ。\n[派生]―さ",
            "adjective",
            ["空の色だ。", "未熟だ。"],
        ),
        ("ちょっと", "ちょっ‐と\n（副）\n少しだけ。\n◆話し言葉。", "adverb", ["少しだけ。"]),
    ],
)
def test_a_monolingual_japanese_article(read, word, article, word_class, definitions):
    (entry,) = read("bank.json", json.dumps([term(word, article)]), "ja")
    assert (entry.word_class, entry.senses) == (word_class, tuple(map(Sense, definitions)))


def test_a_bilingual_article_with_a_japanese_head_line_keeps_its_glosses(read):
    rows = [term("猫", "ねこ【猫】 neko\n① a cat\n② a geisha")]
    senses = [("", "a cat"), ("", "a geisha")]
    assert meanings(read("bank.json", json.dumps(rows), "ja")) == [("猫", senses)]


def test_migaku_alone_or_zipped_with_its_other_files(tmp_path):
    terms = [
        {"term": "perro", "altterm": "", "definition": "dog", "pos": "noun", "audio": None},
        {"term": "llave", "pronunciation": "ˈʝaβe", "definition": "1. key<br>2. wrench"},
    ]
    alone, zipped = tmp_path / "dictionary.json", tmp_path / "migaku.zip"
    alone.write_text(json.dumps(terms, indent=1), "utf-16")
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.write(alone, alone.name)
        archive.writestr("header.csv", "term,altterm,pronunciation,definition,pos")
        archive.writestr("frequency.json", '[["perro", "perro"]]')
        archive.writestr("conjugations.json", '[{"inflected": "es", "dict": [""]}]')
    for path in (alone, zipped):
        assert list(read_dictionary(path, "es")) == [
            Entry("perro", (Sense(gloss="dog"),), "noun"),
            Entry("llave", (Sense(gloss="key"), Sense(gloss="wrench")), pronunciation="ˈʝaβe"),
        ]


EDICT = """　？？？ /EDICT, EDICT2 Japanese-English Electronic Dictionary Files/Created: 2021/
会う(P);逢う(oK) [あう] /(v5u,vi) (1) to meet/to see/(2) (uk) (See 遭う・1) \
to have (an accident)/(P)/EntL1X/
足;脚 [あし] /(n) (1) foot/(n) (2) (脚 only) leg (of a table)/EntL2/
一日;壱日 [いちにち;ついたち(一日)] /(n) {astron} day/
パン /(n) bread/(P)/
消えた [きえた] /
"""


@pytest.mark.parametrize("encoding", ["euc-jp", "utf-8-sig"])
def test_edict(read, encoding):
    entries = read("edict2", EDICT.encode(encoding), "ja")
    rows = [(e.word, e.pronunciation, e.word_class, s.gloss) for e in entries for s in e.senses]
    assert sorted(rows) == sorted(
        [
            ("会う", "あう", "verb", "to meet, to see"),
            ("会う", "あう", "verb", "to have (an accident)"),
            ("逢う", "あう", "verb", "to meet, to see"),
            ("逢う", "あう", "verb", "to have (an accident)"),
            ("あう", "", "verb", "to have (an accident)"),
            ("あう", "", "verb", "to have (an accident)"),
            ("足", "あし", "noun", "foot"),
            ("脚", "あし", "noun", "foot"),
            ("脚", "あし", "noun", "leg (of a table)"),
            ("一日", "いちにち", "noun", "(astron) day"),
            ("一日", "ついたち", "noun", "(astron) day"),
            ("壱日", "いちにち", "noun", "(astron) day"),
            ("パン", "", "noun", "bread"),
        ]
    )
    assert entries[0].labels == ("common", "intransitive")
    with pytest.raises(ClozeError, match="line 7 is cut short"):
        read("edict2", (EDICT + "猫 [ねこ] /(n) ca").encode(encoding), "ja")


def test_a_zip_is_read_without_unpacking_and_as_its_folder_is(tmp_path, monkeypatch):
    chance = random.Random(1)
    glosses = Sense(gloss="to sing"), Sense(gloss="to chirp (of a bird)")
    verbs = [Entry(f"cant{letter}r", glosses, "verb") for letter in "aeiouáéíóú"]
    lemmas = [lemma_row(verb, ["Canta muy bien.", "No cantes."], chance) for verb in verbs]
    forms = [form_row("canté", "cantar", "v", ["preterite"]), form_row("Fui", "cantar", "v", [""])]
    path = write_yomitan(tmp_path / "wty.zip", "es", "en", lemmas, forms)
    shutil.unpack_archive(path, tmp_path / "folder")
    monkeypatch.setattr("cloze_ai.dictionary.readers.unpacked", None)
    entries = list(read_dictionary(path, "es"))
    monkeypatch.setattr(yomitan_terms, "plain_list", lambda *_, **__: None)
    assert entries == list(read_dictionary(tmp_path / "folder", "es"))
    assert any(sense.examples for entry in entries for sense in entry.senses)
    build_dictionary(tmp_path / "d", entries)
    stored = DictionaryFile(tmp_path / "d")
    asked = "Canté", "fui", "cantés", "cant"
    assert [stored.headwords(form) for form in asked] == [["cantar"], ["cantar"], [], []]


@pytest.mark.parametrize("seed", range(20))
def test_a_json_array_is_read_whole_however_it_is_cut_into_pieces(seed):
    chance = random.Random(seed)
    cells = ['"],["', "é", 1, {"term": '}, {"term"'}, [["a"], ["b"]], [{}, {"x": 1}], "\ud800"]
    rows = [["x", *chance.choices(cells, k=3)] for _ in range(30)]
    items = rows if seed % 2 else [{"term": row} for row in rows]
    layout = chance.choice([{"indent": 1}, {}, {"separators": (",", ":")}])
    data, size = json.dumps(items, **layout).encode(), chance.randint(1, 200)
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    blocks = list(json_items(pieces))
    assert [item for block in blocks for item in block] == items
    assert len(blocks) > 1
    with pytest.raises(ClozeError, match="broken or cut JSON"):
        list(json_items(pieces[:-1]))
