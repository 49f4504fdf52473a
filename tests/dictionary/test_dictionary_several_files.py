import shutil
import tarfile

import pytest

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary


def entries(path, language="sv"):
    return list(read_dictionary(path, language))


def node(tag, role, *content):
    return {"tag": tag, "data": {"content": role}, "content": content}


def test_stardict_html(tmp_path, write_stardict):
    article = "<i>noun</i><br><ol><li>saw</li><li>sawmill</li></ol><i>adj</i><ol><li>x</li></ol>"
    write_stardict(tmp_path, {"a": "at", "såg": article}, [("sågen", 1), ("en av sågarna", 1)])
    assert entries(tmp_path)[1:] == [
        Entry("såg", (Sense(gloss="saw"), Sense(gloss="sawmill")), "noun", "", ("sågen",)),
        Entry("såg", (Sense(gloss="x"),), "adjective", "", ("sågen",)),
    ]


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize(
    ("types", "article"),
    [
        ("tm", "soːg\0saw"),
        ("Wtm", b"\0\0\0\2\0\xff" + "soːg\0saw".encode()),
        ("", "tsoːg\0P\0\0\0\1\0rimg:saw.png\0msaw\0"),
        ("m", "såg [soːg]\n1) saw\n"),
        ("x", "<k>såg</k>\n<tr>soːg</tr>\n<dtrn>saw</dtrn><rref>saw.wav</rref>"),
        ("g", "<b>såg</b> /soːg/\n<span foreground='blue'>saw</span>"),
    ],
)
def test_stardict_field_types(tmp_path, write_stardict, types, article, bits):
    write_stardict(tmp_path, {"såg": article}, types=types, bits=bits)
    assert entries(tmp_path) == [Entry("såg", (Sense(gloss="saw"),), pronunciation="soːg")]


def test_a_powerword_field(tmp_path, write_stardict):
    article = (
        "<单词解释块><基本词义><单词原型><![CDATA[saw]]></单词原型>"
        "<国际音标><![CDATA[sɔː]]></国际音标><单词词性><![CDATA[n.]]></单词词性>"
        "<解释项><![CDATA[&b{锯}[工具]子]]></解释项></基本词义></单词解释块>"
    )
    write_stardict(tmp_path, {"saw": article}, types="k")
    assert entries(tmp_path) == [Entry("saw", (Sense(gloss="锯[工具]子"),), "noun", "", (), "sɔː")]


def test_a_noun_does_not_get_the_forms_of_its_verb(tmp_path, write_stardict):
    article = "<i>verb</i><br><ol><li>to eat</li></ol><br><i>noun</i><br><ol><li>food</li></ol>"
    write_stardict(tmp_path, {"manger": article}, [("mangeons", 0)])
    assert [entry.inflections for entry in entries(tmp_path)] == [("mangeons",), ()]


def test_stardict_without_its_syn_file(tmp_path, write_stardict):
    (write_stardict(tmp_path, {"å": "river"}, [("ån", 0)]) / "liten.v1.syn").unlink()
    assert entries(tmp_path) == [Entry("å", (Sense(gloss="river"),))]


@pytest.mark.parametrize("wrapper", ["{}", "<div>{}</div>"])
def test_a_listed_word_class_is_a_translation(tmp_path, write_stardict, wrapper):
    article = wrapper.format("<i>noun</i><br><ol><li>name</li><li>noun</li></ol>")
    write_stardict(tmp_path, {"nombre": article})
    assert entries(tmp_path) == [
        Entry("nombre", (Sense(gloss="name"), Sense(gloss="noun")), "noun")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_dictd_that_names_no_encoding(tmp_path, encoding):
    body = "varg\nstörre rovdjur\n".encode(encoding)
    (tmp_path / "a.dict").write_bytes(body)
    (tmp_path / "a.index").write_text(f"varg\tA\t{chr(ord('A') + len(body))}\n")
    assert entries(tmp_path) == [Entry("varg", (Sense(gloss="större rovdjur"),))]


def test_a_monolingual_title_gives_definitions(tmp_path, write_stardict):
    write_stardict(tmp_path, {"såg": "verktyg<ex>en vass såg</ex>"}, title="Liten (sv-sv)")
    assert entries(tmp_path)[0].senses == (Sense("verktyg", "", ("en vass såg",)),)


def test_freedict_from_wikdict(tmp_path, write_dictd):
    article = (
        "T-bana /teːbɑːna/ <n, ut>\n1. Metro 2.\n2. tåg (1)\n 3.\nnät\n2. Zug\n3. Gleis\nspår\n"
    )
    write_dictd(tmp_path, "Svenska-Deutsch FreeDict+WikDict dictionary", {"tbana": article})
    pairs = [("tåg", "Metro"), ("nät", "Metro"), ("", "Zug"), ("spår", "Gleis")]
    senses = tuple(Sense(*pair) for pair in pairs)
    assert entries(tmp_path) == [Entry("T-bana", senses, "noun", "common", (), "teːbɑːna")]


def test_freedict_with_notes(tmp_path, write_dictd):
    article = (
        'hus /hʉːs/\n1. house <n>, home\n   "ett rött hus" - a red house\n'
        "   Synonyms: {villa}, {stuga}\n   Note: common\n2. building\n see: {hem}\n"
    )
    write_dictd(tmp_path, "Swedish-English FreeDict Dictionary", {"hus": article})
    assert entries(tmp_path)[0].senses == (
        Sense("", "house, home", ("ett rött hus",), ("villa", "stuga")),
        Sense("", "building"),
    )


def test_other_dictd_articles_are_unwrapped(tmp_path, write_dictd):
    write_dictd(tmp_path, "Liten", {"hus": "Hus\n  1. a place\n     to {live} in\n  2. a shell\n"})
    senses = (Sense(gloss="a place to live in"), Sense(gloss="a shell"))
    assert entries(tmp_path) == [Entry("Hus", senses)]


def test_yomitan(tmp_path, write_yomitan):
    example = node(
        "div", "example-sentence-a", "Hunden ", node("span", "bold-text", "skäller"), "."
    )
    details = node("details", "examples", example, node("div", "example-sentence-b", "It barks."))
    sense = node("li", "", node("div", "tags", "zoo"), "dog <animal>", details)
    content = [node("div", "preamble", "Etymology"), node("ol", "glosses", sense)]
    structured = {"type": "structured-content", "content": content}
    write_yomitan(
        tmp_path,
        [["hund", "", "n c", "", 0, [structured, {"type": "image", "path": "dog.png"}], 1, ""]],
        [["hunden", "", None, "", 0, [["hund", ["definite"]]], 2, ""]],
        [
            ["走る", "はしる", "v5r vi", "v5", 0, ["springa", "löpa"], 3, ""],
            ["å", "", "", "", 0, "a", "b"],
        ],
    )
    assert entries(tmp_path) == [
        Entry("hund", (Sense("", "dog <animal>", ("Hunden skäller.",)),), "noun", "common"),
        Entry("hund", (), inflections=("hunden",), form_tags=(("hunden", "definite"),)),
        Entry("å", (Sense(gloss="a, b"),)),
        Entry(
            "走る",
            (Sense(gloss="springa, löpa"),),
            "verb",
            "",
            (),
            "はしる",
            labels=("intransitive",),
        ),
    ]


def test_a_large_term_bank_is_read_across_buffers(tmp_path, write_yomitan):
    bank = [[f"ord{i}", "", "", "", 0, ["word " * 400], i, ""] for i in range(300)]
    write_yomitan(tmp_path, bank)
    assert [entry.word for entry in entries(tmp_path)] == [term[0] for term in bank]


def test_wordnet(tmp_path, write_wordnet):
    bird = Sense("a bird; it honks", synonyms=("grey goose",))
    fool = Sense("a silly person", examples=("what a goose", "you goose!"))
    assert entries(write_wordnet(tmp_path), "en") == [
        Entry("goose", (bird, fool), "noun", inflections=("geese",)),
        Entry("Goose", (Sense("a river"),), "name"),
        Entry("afloat", (Sense("on water", synonyms=("adrift",)),), "adjective"),
    ]


@pytest.mark.parametrize("kind", ["stardict", "dictd", "yomitan", "wordnet"])
def test_any_file_the_folder_and_archives_give_the_same(tmp_path, request, kind):
    folder = tmp_path / "héroïne"
    arguments = {
        "stardict": [{"å": "river"}, [("ån", 0)]],
        "dictd": ["Liten", {"å": "å\nriver"}],
        "yomitan": [[[word, "", "", "", 0, ["x"], 0, ""]] for word in "åö"],
        "wordnet": [],
    }
    request.getfixturevalue(f"write_{kind}")(folder, *arguments[kind])
    paths = list(folder.iterdir())
    (folder / "notes.txt").write_text("Version\t2\n")
    for packing in ("zip", "tar", "gztar", "bztar", "xztar"):
        name = shutil.make_archive(tmp_path / "packed", packing, tmp_path, folder.name)
        paths.append(tmp_path / name)
    expected = entries(folder)
    assert "Version" not in [entry.word for entry in expected]
    assert [entries(path) for path in paths] == [expected] * len(paths)


def test_an_archive_writes_nothing_outside_its_temporary_folder(tmp_path):
    (tmp_path / "ord.tsv").write_text("hus\thouse\n")
    with tarfile.open(tmp_path / "ord.tar", "w") as archive:
        archive.add(tmp_path / "ord.tsv", f"../../../../../..{tmp_path}/escaped.tsv")
        archive.add(tmp_path / "ord.tsv", "ord.tsv")
    assert [entry.word for entry in entries(tmp_path / "ord.tar")] == ["hus"]
    assert not (tmp_path / "escaped.tsv").exists()
