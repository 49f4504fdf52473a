"""What is stored beside the senses: tags, spellings, sounds, phrases and references."""

import json
import sqlite3
from contextlib import closing

import pytest

from cloze_ai.dictionary.build import build_dictionary
from cloze_ai.dictionary.entry import Entry, Sense, TaggedForm
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.dictionary.wiktionary import principal_parts
from cloze_ai.dictionary.wiktionary_entries import fit_for_cards
from cloze_ai.library import Library
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.publishers import offers_for
from cloze_ai.suggest.resources import Resources

OPTIONAL_TABLES = "extras", "spellings", "phrases", "tagged_forms", "tags", "sounds"


@pytest.fixture
def stored(tmp_path):
    def stored(entries, name="a.db"):
        build_dictionary(tmp_path / name, entries)
        return DictionaryFile(tmp_path / name)

    return stored


def entry(word, *glosses, **more):
    return Entry(word, tuple(Sense(gloss=gloss) for gloss in glosses), **more)


def glosses_of(entries):
    return [sense.gloss for entry in entries for sense in entry.senses]


def tagged(spelling, tags, word_class="verb"):
    return TaggedForm(spelling, frozenset(tags.split()), word_class)


def meta_bank(folder, *rows):
    (folder / "term_meta_bank_1.json").write_text(json.dumps(rows))
    return folder


class AsListed:
    code = "ja"

    def listed_as(self, word):
        return [word]


def resources(*files):
    return Resources(AsListed(), None, None, dictionaries=files)


def test_wiktionary_for_yomitan_keeps_tags_and_principal_parts(tmp_path, write_yomitan, stored):
    line = "gehen (strong, third-person singular present geht, past tense ging, auxiliary sein)"
    head = {"tag": "div", "data": {"content": "Grammar-content"}, "content": line}
    box = {"tag": "details", "content": [head]}
    preamble = {"tag": "div", "data": {"content": "preamble"}, "content": [box]}
    forms = [["gehen", ["first/third-person singular preterite"]], ["gehen", ["past"]]]
    write_yomitan(
        tmp_path / "y",
        [["gehen", "", "v", "v", 0, [{"type": "structured-content", "content": [preamble, "go"]}]]],
        [
            ["gehe", "", "non-lemma", "v", 0, [["gehen", []]]],
            ["ging", "", "non-lemma", "v", 0, forms],
        ],
    )
    file = stored(read_dictionary(tmp_path / "y", "de"))
    (found,) = file.entries(["gehen"])
    assert found.principal_parts == ("geht", "ging")
    assert found.inflections == ("geht", "ging", "gehe")
    assert resources(file).tagged_forms("Gehen") == [
        tagged("ging", "first-person singular preterite"),
        tagged("ging", "third-person singular preterite"),
        tagged("ging", "past"),
    ]


def test_kaikki_gives_tags_and_the_phrases_that_have_no_record(read, stored):
    forms = [
        {"form": "doy", "tags": ["first-person", "present"]},
        {"form": "das", "tags": ["second-person", "present"], "source": "conjugation"},
    ]
    derived = [
        {"word": "dar igual", "english": "not to matter"},
        {"word": "dar a luz", "english": "x"},
        {"word": "dar pie"},
    ]
    form_of = {"glosses": ["x"], "form_of": [{"word": "dar"}], "tags": ["form-of", "gerund"]}
    records = [
        {"word": "dar", "senses": [{"glosses": ["to give"]}], "forms": forms, "derived": derived},
        {"word": "dando", "senses": [form_of]},
        {"word": "dar a luz", "senses": [{"glosses": ["to give birth"]}]},
    ]
    lines = "".join(json.dumps({"pos": "verb", "lang_code": "es"} | r) + "\n" for r in records)
    file = stored(read("a.jsonl", lines, "es"))
    assert file.entries(["dar"])[0].principal_parts == ("doy",)
    assert file.tagged_forms("dar") == [
        tagged("doy", "first-person present"),
        tagged("das", "second-person present"),
        tagged("dando", "gerund"),
    ]
    assert glosses_of(file.entries(file.phrase_names(["dar"]))) == [
        "to give birth",
        "not to matter",
    ]


def test_the_rows_of_one_entry_and_reading_are_spellings(tmp_path, write_yomitan, stored):
    rows = [
        ["追いかける", "おいかける", "v1 vt", "v1", 5, ["to chase"], 7, "P"],
        ["追い掛ける", "おいかける", "v1 vt", "v1", 1, ["to chase"], 7, ""],
        ["追駆ける", "おっかける", "v1", "v1", 0, ["to chase"], 7, ""],
    ]
    file = stored(read_dictionary(write_yomitan(tmp_path / "y", rows), "ja"))
    (found,) = file.entries(["追いかける"])
    assert (found.spellings, found.labels) == (("追い掛ける",), ("common", "transitive"))
    assert [e.word for e in file.spelled(["オイカケル"])] == ["追いかける", "追い掛ける"]


def test_a_dictionary_of_pitch_alone_serves_the_others(tmp_path, write_yomitan, stored):
    folder = meta_bank(
        write_yomitan(tmp_path / "y"),
        ["角", "pitch", {"reading": "かど", "pitches": [{"position": 1}]}],
        ["角", "pitch", {"reading": "つの", "pitches": [{"position": "LHL"}, {"position": 0}]}],
        ["角", "freq", 12],
    )
    library = Library(tmp_path / "library")
    library.import_dictionary(folder, "ja")
    (item,) = library.items("dictionary")
    words = stored([entry("角", "x", pronunciation=sound) for sound in ("かど", "つの", "かく")])
    both = resources(words, DictionaryFile(item.path))
    assert item.usable and item.count == 2
    assert [found.pitch for found in both.entries(["角"])[0]] == [(1,), (2, 0), ()]
    assert both.pitch("角", "カド") == (1,)


def test_a_bank_of_ipa_gives_the_pronunciation(tmp_path, write_yomitan, stored):
    row = ["sartén", "ipa", {"reading": "sartén", "transcriptions": [{"ipa": "/saɾˈten/"}]}]
    folder = meta_bank(write_yomitan(tmp_path / "y"), row)
    files = stored([entry("sartén", "pan")]), stored(read_dictionary(folder, "es"), "b.db")
    assert resources(*files).entries(["sartén"])[0][0].pronunciation == "saɾˈten"
    homographs = stored([entry("sartén", "pan"), entry("sartén", "other")], "c.db")
    assert not any(e.pronunciation for e in resources(homographs, files[1]).entries(["sartén"])[0])


@pytest.mark.parametrize(
    ("senses", "expected"),
    [
        (["(slang) Alternative form of polvo", "x"], ["(slang) dust", "(slang) powder", "x"]),
        (["Clipping of polvo"], ["dust", "powder"]),
        (["see polvo"], ["dust", "powder"]),
        (["véase polvo."], ["dust", "powder"]),
        (["Synonym of polvo"], ["dust"]),
        (["diminutive of polvo"], ["(diminutive) dust"]),
        (["see also polvete"], ["dust", "powder"]),
        (["Alternative form of nada", "x"], ["x"]),
        (["see also polvos"], []),
        (["see red"], ["see red"]),
        (["= house"], ["= house"]),
    ],
)
def test_references_are_followed(stored, senses, expected):
    others = entry("polvo", "dust", "powder"), entry("polvete", "→ polvo"), entry("red", "net")
    file = stored(fit_for_cards([entry("polvos", *senses), *others]))
    assert glosses_of(file.entries(["polvos"])) == expected


def test_a_japanese_variant_has_the_senses_and_is_a_spelling(stored):
    given = entry("矢張り", "kanji form of やはり (yahari)"), entry("やはり", "after all")
    file = stored(fit_for_cards(given))
    assert [(e.word, e.spellings, glosses_of([e])) for e in file.entries(["矢張り", "やはり"])] == [
        ("矢張り", ("やはり",), ["after all"]),
        ("やはり", ("矢張り",), ["after all"]),
    ]


@pytest.mark.parametrize("dropped", [(), OPTIONAL_TABLES])
def test_look_ups_need_no_optional_table(stored, dropped):
    words = "brand-new", "brand", "new moon", "news room"
    file = stored([*(entry(word, "x") for word in words), entry("猫", "cat", pronunciation="ねこ")])
    with closing(sqlite3.connect(file.path)) as db:
        db.executescript("".join(f"drop table {name};" for name in dropped))
    assert file.phrase_names(["new"]) == ["brand-new", "new moon"]
    assert glosses_of(file.spelled(["ねこ"])) == ["cat"]
    assert file.tagged_forms("brand") == file.sounds(["brand"]) == []


def test_folkets_as_dsl_gives_sounds_verbs_and_regional_words(read):
    def card(word, sound, spoken, gloss):
        head = rf"[b]{word}[/b] [c green]\[{sound}\][/c] ([s]{spoken}.wav[/s]{spoken})"
        return f"{word}\n\t{head}\n\t[m2]{gloss}[/m]\n"

    text = card("hiss", "his:", "hiss", "(elevator [US]), lift")
    text += card("vinna", "vIn:er", "vinner", "win")
    assert read("a.dsl", '#NAME "Folkets"\n' + text) == [
        entry("hiss", "lift, elevator (US)", pronunciation="hisː"),
        entry("vinna", "win", word_class="verb", inflections=("vinner",), pronunciation="²vˈinːa"),
    ]


def test_a_phrase_in_bold_and_a_bare_link_in_dsl(read, stored):
    text = "ge\n\t[m1]give[/m]\n\t[m2][b]~ upp[/b] surrender[/m]\ngiva\n\tsee [ref]ge[/ref]\n"
    file = stored(read("a.dsl", '#NAME "A"\n' + text))
    found = file.entries(["ge", "ge upp", "giva"])
    assert [(e.word, *glosses_of([e])) for e in found] == [
        ("ge", "give"),
        ("ge upp", "surrender"),
        ("giva", "give"),
    ]


def test_wordnet_says_what_a_noun_is_a_kind_of(tmp_path, stored):
    (tmp_path / "data.noun").write_text(
        "00000010 05 n 01 goose 0 001 @ 00000020 n 0000 | it honks\n"
        "00000020 05 n 02 bird 0 water_bird 0 000 | it flies\n"
    )
    (tmp_path / "index.noun").write_text("goose n 1 1 @ 1 0 00000010\n")
    file = stored(list(read_dictionary(tmp_path, "en")))
    assert file.entries(["goose"])[0].senses[0].broader == ("bird", "water bird")


def test_simple_english_is_offered_first_and_read_as_english(tmp_path, write_yomitan):
    offers = [o.name for o in offers_for("en", "en", catalogue()) if o.kind == "dictionary"]
    assert offers[:2] == ["wiktionary-simple", "wordnet"]
    rows = [["hut", "", "n", "", 0, ["A hut is a small house."]]]
    write_yomitan(tmp_path, rows, sourceLanguage="simple", targetLanguage="simple")
    assert next(read_dictionary(tmp_path, "en")).senses == (Sense("A hut is a small house."),)


def test_a_verbs_other_aspect_is_no_principal_part():
    assert principal_parts("побеле́ть • (pobelétʹ) pf (imperfective беле́ть)", "verb") == ()
