import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers.dsl import parse_card
from cloze_ai.errors import ClozeError

HEAD = '#NAME "Small"\n#INDEX_LANGUAGE "{}"\n#CONTENTS_LANGUAGE "{}"\n\n'
GERMAN = HEAD.format("GermanNewSpelling", "Russian") + (
    "{das }Haus\n"
    "\t[b]Haus[/b] \\[[t]haʊs[/t]\\] [p]n[/p] [s]haus.wav[/s]\n"
    "\t[m1]1) [trn]дом [p]m[/p], зд[']а[/']ние[/trn]\n"
    "\t[m2][*][ex]ein altes ~[/ex][/*][/m]\n"
    "\t[m1]2) [p]перен.[/p] [i]семья \\[род\\][/m] {{to be\n\tchecked}}\n"
    "\t[m1]см. [ref]Heim[/ref][/m]\n"
    "\t@ zu ~e\n\tдома\n\t@\n\n"
    "Tür(e)\nPforte\n  [p]f[/p] дверь\n"
)
TWO_WAY = HEAD.format("English", "Swedish") + (
    "building\nbygge\nhus\n\t[b]building[/b] [p]<n>[/p] [i](a structure)[/i]\n"
    "\t[m1]bygge [p]<n>[/p], hus [p]<n>[/p][/m]\n"
    "house\nhus\n\t[b]house[/b] [p]<n>[/p] [i](a home)[/i]\n\t[m1]hus [p]<n>[/p][/m]\n"
    "car\nbil\n\t[b]car[/b] [p]<n>[/p]\n\t[m1]bil [p]<c>[/p][/m]\n"
)


def glossed(*glosses):
    return tuple(Sense(gloss=gloss) for gloss in glosses)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.dsl", GERMAN.encode("utf-8-sig")),
        ("a.txt", GERMAN.replace("\n", "\r\n").encode("utf-16")),
        ("a.dsl.dz", gzip.compress(GERMAN.encode("utf-16-le"), mtime=0)),
    ],
    ids=["utf-8", "utf-16", "packed and unmarked"],
)
def test_cards(read, name, content):
    senses = (Sense("", "дом, здание", ("ein altes Haus",)), *glossed("(перен.) семья [род]"))
    assert read(name, content, "de") == [
        Entry("Haus", senses, "noun", "neuter", (), "haʊs"),
        Entry("zu Hause", glossed("дома")),
        *(Entry(word, glossed("дверь"), "noun", "feminine") for word in ("Tür", "Türe", "Pforte")),
    ]


def test_notes_beside_the_headword(read):
    text = (
        "alfil\n\t[b]~[/b] [p]<m>[/p] \\[chess\\]\n\t[m1]bishop[/m]\n"
        "dada\n\t[b]~[/b] [p]<vt>[/p] \\[feminine past participle of, dar\\]\n\t[m1][/m]\n"
    )
    assert read("a.dsl", text, "es") == [
        Entry("alfil", glossed("(chess) bishop"), "noun", "masculine"),
        Entry(
            "dar",
            (),
            "verb",
            inflections=("dada",),
            form_tags=(("dada", "feminine past participle"),),
        ),
    ]


def test_a_two_way_dictionary_serves_both_languages(read):
    assert read("a.dsl", TWO_WAY, "en") == [
        Entry("building", (Sense("a structure", "bygge, hus"),), "noun"),
        Entry("house", (Sense("a home", "hus"),), "noun"),
        Entry("car", glossed("bil"), "noun"),
    ]
    assert read("a.dsl", TWO_WAY, "sv")[1:] == [
        Entry("hus", glossed("house", "building"), "noun", "neuter"),
        Entry("bil", glossed("car"), "noun", "common"),
    ]
    with pytest.raises(ClozeError, match="says en, not fr"):
        read("a.dsl", TWO_WAY, "fr")


TAGS = ["[m1]", "[/m]", "[p]", "[/p]", "[ex]", "[/ex]", "[t]", "[s]", "[b]", "[/b]", "[ref]"]


@given(st.lists(st.lists(st.sampled_from([*TAGS, "~", "ord", " ", "n", "1) ", "("])).map("".join)))
def test_no_tag_survives(body):
    assert not any("[" in line.text for line in parse_card("hus", body, has_neuter=True)[0])
