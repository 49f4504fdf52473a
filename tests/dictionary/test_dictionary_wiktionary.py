"""Wiktionary and JMdict, in the formats in which they are published."""

import json

import pytest

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.dictionary.wiktionary_entries import fit_for_cards


def entry(word, *glosses, **more):
    return Entry(word, tuple(Sense(gloss=gloss) for gloss in glosses), **more)


def form(word, *forms, **more):
    return Entry(word, (), inflections=forms, **more)


def record(word, code, *glosses, pos="noun", **more):
    senses = [{"glosses": [gloss]} for gloss in glosses]
    return json.dumps({"word": word, "lang_code": code, "pos": pos, "senses": senses} | more) + "\n"


def node(tag, content, *children, **data):
    return {"tag": tag, "data": {"content": content, **data}, "content": children}


@pytest.mark.parametrize(
    ("senses", "expected"),
    [
        (["plural of gato"], [form("gato", "x", form_tags=(("x", "plural"),))]),
        (
            ["accusative/dative singular of Mensch", "y"],
            [
                form("Mensch", "x", form_tags=(("x", "accusative/dative singular"),)),
                entry("x", "y"),
            ],
        ),
        (["inflection of ir: first-person singular"], [form("ir", "x")]),
        (["compound of dando, the gerund of dare, with ne"], [form("dare", "x")]),
        (
            ["compound of da, the singular (tu) imperative form of dare, with mi"],
            [form("dare", "x")],
        ),
        (["Alternative form of quizá"], [form("quizá", "x")]),
        (["Alternative form of quizá", "y"], [entry("x", "Alternative form of quizá", "y")]),
        (["(informal) Clipping of bicicleta; bike"], [entry("x", "(informal) bike")]),
        (["Contraction of a el (“to the”)."], [entry("x", "to the")]),
        (["Used other than figuratively or idiomatically: see 不, 會."], []),
        (["Only used in a lo loco", "Obsolete spelling of y", "Rōmaji transcription of ね"], []),
        (["Synonym of y"], [entry("x", "Synonym of y")]),
    ],
)
def test_pointers_are_no_meanings(senses, expected):
    assert list(fit_for_cards([entry("x", *senses)])) == expected


@pytest.mark.parametrize(
    "gloss",
    [
        "form of address",
        "inflection of the voice",
        "short of breath",
        "person of rank",
        "first, first of all",
    ],
)
def test_meanings_that_look_like_pointers_stay(gloss):
    assert list(fit_for_cards([entry("x", gloss)])) == [entry("x", gloss)]


def test_chinese_keeps_its_mandarin_senses():
    shared, local = "(Mandarin, Hakka) to hide", entry("佢", "(Cantonese) he")
    cat = entry("貓", "(Xiamen Hokkien) stingy", "cat (Classifier: 隻／只 m c)", shared)
    assert list(fit_for_cards([cat, local])) == [entry("貓", "cat", shared), local]


def test_japanese_senses_go_to_their_spellings():
    given = [entry("すい", "水: Wednesday"), entry("のむ", "飲む, 呑む: (...を~) to drink")]
    assert list(fit_for_cards([*given, entry("水", "water"), entry("飲む", "to drink")])) == [
        entry("すい", "Wednesday", spellings=("水",)),
        entry("のむ", "to drink", spellings=("飲む", "呑む")),
        entry("水", "water"),
        entry("飲む", "to drink"),
        entry("水", "Wednesday", pronunciation="すい", spellings=("水",)),
        entry("飲む", "to drink", pronunciation="のむ", spellings=("飲む", "呑む")),
        entry("呑む", "to drink", pronunciation="のむ", spellings=("飲む", "呑む")),
    ]


def test_a_chinese_word_is_no_inflection_of_another(tmp_path, write_stardict):
    write_stardict(tmp_path, {"喝": "to drink", "哈": "ha"}, [("哈", 0), ("欱", 0)])
    assert next(read_dictionary(tmp_path, "zh")).inflections == ("欱",)


def test_kaikki_in_other_scripts(read):
    def forms(*pairs):
        return [{"form": text, "tags": tags.split()} for text, tags in pairs]

    run = [{"form": "走る godan", "tags": ["canonical"], "ruby": [["走", "はし"]]}]
    run += forms(("走った", "past"), ("はしら", "stem"), ("hashitta", "past"))
    hand = forms(("рука́", "canonical feminine"), ("руки́", "genitive"), ("ручно́й", "adjective"))
    pinyin = [{"zh_pron": "shū (shu¹)", "tags": ["Mandarin", "Pinyin"]}]
    text = (
        record("走る", "ja", "to run", pos="verb", forms=run)
        + record("奔る", "ja", pos="soft-redirect", redirects=["走る"])
        + record("рука", "ru", "hand", forms=hand)
        + record("書", "zh", "book", sounds=pinyin, forms=forms(("书", "Simplified-Chinese")))
    )
    assert read("a.jsonl", text, "ja") == [
        entry(
            "走る",
            "to run",
            word_class="verb",
            inflections=("走った",),
            pronunciation="はしる",
            principal_parts=("走った",),
            form_tags=(("走った", "past"),),
        ),
        form("走る", "奔る"),
    ]
    assert read("a.jsonl", text, "ru") == [
        Entry(
            "рука",
            (Sense(gloss="hand"),),
            "noun",
            "feminine",
            ("руки́",),
            "рука́",
            ("руки́",),
            form_tags=(("руки́", "genitive"),),
        )
    ]
    found = read("a.jsonl", text, "zh")
    assert [(e.word, e.pronunciation) for e in found] == [("書", "shū"), ("书", "shū")]


@pytest.mark.parametrize(("language", "filed"), [("hr", "sh"), ("sr", "sh"), ("no", "nb")])
def test_languages_filed_under_another_code(read, tmp_path, write_yomitan, language, filed):
    expected = [entry("ord", "word", word_class="noun")]
    assert read("a.jsonl", record("ord", filed, "word"), language) == expected
    folder = write_yomitan(
        tmp_path / "y", [["ord", "", "n", "", 0, ["word"]]], sourceLanguage=filed
    )
    assert list(read_dictionary(folder, language)) == expected


def test_wiktionary_for_yomitan(read):
    slang = node("div", "tags", {"tag": "span", "title": "slang", "content": "sl"})
    rows = [
        ["Haus", "", "n n", "n", 0, ["house"]],
        ["Leute", "", "n pl", "n", 0, ["people"]],
        ["Kohle", "", "n fem", "n", 0, [node("ol", "glosses", node("li", "", slang, "money"))]],
        ["Häuser", "", "non-lemma", "n", 0, [["Haus", ["plural"]]]],
        ["Häuschen", "", "non-lemma", "n", 0, [["Haus", ["diminutive"]]]],
        ["Hauses", "", "non-lemma", "n", 0, [["Haus", ["genitive"]]]],
    ]
    assert read("a.json", json.dumps(rows), "de") == [
        entry("Haus", "house", word_class="noun", gender="neuter"),
        entry("Leute", "people", word_class="noun"),
        entry("Kohle", "(slang) money", word_class="noun", gender="feminine"),
        form(
            "Haus",
            "Häuser",
            "Hauses",
            word_class="noun",
            form_tags=(("Häuser", "plural"), ("Hauses", "genitive")),
        ),
    ]


def test_jmdict(read):
    rows = [
        ["私", "あたし", "pn fem", "", 1, ["I"]],
        ["刷る", "する", "v5r vt", "v5", 9, ["to print"]],
        ["為る", "する", "1 vs-i uk", "vs", 5, ["to do", "to carry out"]],
        ["為る", "する", "forms", "vs", 4, ["為る", "する"]],
        ["私", "わたし", "pn", "", 7, ["I"]],
    ]
    found = read("a.json", json.dumps(rows), "ja")
    assert [(e.word, e.pronunciation, e.word_class, e.senses[0].gloss) for e in found] == [
        ("私", "わたし", "pronoun", "I"),
        ("私", "あたし", "pronoun", "I"),
        ("刷る", "する", "verb", "to print"),
        ("為る", "する", "verb", "to do, to carry out"),
        ("する", "", "verb", "to do, to carry out"),
    ]


def test_jitendex(read):
    example = node("div", "example-sentence", node("div", "example-sentence-a", "綺麗な花だ。"))
    group = node(
        "div",
        "sense-group",
        node("span", "part-of-speech-info", "na-adj", code="adj-na"),
        node("span", "misc-info", "kana", code="uk"),
        node("ul", "glossary", node("li", "", "pretty"), node("li", "", "lovely")),
        node("div", "extra-info", node("div", "sense-note", "a note"), example),
    )
    rows = [
        ["綺麗", "きれい", "★", "", 200, [group, node("div", "attribution", "JMdict")]],
        ["奇れい", "", "", "", 0, [node("div", "redirect-glossary", "⟶綺麗"), ["綺麗", ["x"]]]],
    ]
    senses = (Sense("", "pretty, lovely", ("綺麗な花だ。",)),)
    assert read("a.json", json.dumps(rows), "ja") == [
        form("綺麗", "奇れい", form_tags=(("奇れい", "x"),)),
        Entry(
            "綺麗",
            senses,
            "adjective",
            pronunciation="きれい",
            spellings=("きれい",),
            labels=("common", "kana"),
        ),
        Entry("きれい", senses, "adjective", spellings=("綺麗",), labels=("common", "kana")),
    ]


def test_an_article_is_a_gender_only_in_a_glossary_of_its_language(read):
    table = "word,translation,gender\nHaus,house,das\nBett,bed,n\nSee,lake,ett\n"
    assert [e.gender for e in read("a.csv", table, "de")] == ["neuter", "neuter", ""]
    assert read("a.json", '[["See", "", "n der", "", 0, ["lake"]]]', "de")[0].gender == ""
