import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.corpus import build
from cloze_ai.corpus.build import build_corpus
from cloze_ai.corpus.damaged_text import noise_score
from cloze_ai.corpus.packed_tags import TagPacker, unpack_tags
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Origin, Sentence
from cloze_ai.language.tags import Tagged

TAGGED = Sentence(
    "Mössen åt",
    Origin("Sagor", "2020", "https://example.org"),
    "The mice ate",
    (Tagged("Mössen", "mus", "noun", "NN.PLU", 1, "SS"), Tagged("åt", "äta", "verb")),
)
TEXTS = [
    "en bil (AB) 12",
    "Vi köpte en ny bil till hela familjen.",
    "Min mobil är stabil.",
    "Öl, tack.",
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("héroïne #1%3F") / "corpus"
    build_corpus(path, [*map(Sentence, TEXTS), TAGGED])
    return CorpusFile(path)


def found(corpus, *slots, limit=9):
    return [text for text, _ in corpus.find(slots)][:limit]


def test_whole_words_only(corpus):
    assert found(corpus, ["bil"]) == [TEXTS[1], TEXTS[0]]
    assert found(corpus, ["öl"]) == [TEXTS[3]]
    assert found(corpus, ["ol"]) == found(corpus, ["i"]) == []


def test_the_index_is_one_part_and_leaves_no_empty_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_BATCH", 500)
    build_corpus(tmp_path / "corpus", (Sentence(f"Här står bil nummer {n}.") for n in range(4000)))
    with closing(sqlite3.connect(tmp_path / "corpus")) as db:
        assert db.execute("select count(distinct segid) from words_idx").fetchone() == (1,)
        assert db.execute("pragma freelist_count").fetchone() == (0,)


def test_the_least_rough_come_first(corpus):
    assert found(corpus, ["bil"], limit=1) == [TEXTS[1]]


def test_one_spelling_from_each_slot(corpus):
    assert found(corpus, ["köpa", "köpte"], ["bil", "mobil"]) == [TEXTS[1]]


def test_all_of_a_sentence_comes_back(corpus):
    assert [sentence() for _, sentence in corpus.find([["åt"]])] == [TAGGED]
    assert corpus.commonest_words(2) == {"bil": 2, "en": 2}


@given(st.text() | st.sampled_from(['"', "a*", "NOT bil", "bil OR öl", "text:bil", "^", "'; --"]))
def test_a_query_is_never_syntax(corpus, query):
    assert found(corpus, [f"{query} zebra"]) == []


def test_what_is_dropped_and_why(tmp_path):
    texts = [
        "Det regnar.",
        "det  regnar",
        "Hej!",
        "1 2",
        "ord " * 200,
        "It won by a .",
        "RÃ¤ven sov.",
    ]
    tally = build_corpus(tmp_path / "a", map(Sentence, texts))
    assert (tally.kept, tally.total) == (1, 1)
    assert tally.dropped == {
        "repeated": 1,
        "too short": 2,
        "too long": 1,
        "with a word missing": 1,
        "with garbled letters (save the file as UTF-8)": 1,
    }


def test_adding_keeps_tags_and_origins_apart(corpus, tmp_path):
    tags = (Tagged("Gässen", "gås", "noun"), Tagged("flög", "flyga", "verb", "VB.PRT"))
    new = Sentence("Gässen flög", Origin("Resan"), tags=tags)
    tally = build_corpus(tmp_path / "b", [Sentence("Mössen åt"), new], corpus.path)
    assert (tally.kept, tally.total, tally.dropped) == (1, 6, {"repeated": 1})
    assert set(CorpusFile(tmp_path / "b").sentences()) == {*corpus.sentences(), new}


@given(st.lists(st.tuples(st.text("abåÖ", min_size=1), st.text("abåö")), min_size=1))
def test_packed_lemmas(words):
    tags = tuple(Tagged(form, lemma, "noun", head=0) for form, lemma in words)
    sentence = Sentence(" ".join(form for form, _ in words), tags=tags)
    packer = TagPacker()
    packed = packer.pack(sentence)
    assert unpack_tags(sentence.text, packed, list(packer.codes).__getitem__) == tags


@pytest.mark.parametrize(
    "text",
    ["Πού είναι το κλειδί που σου έδωσα χθες;", "მე ყოველ დილით ჩაის ვსვამ და გაზეთს ვკითხულობ."],
)
def test_a_whole_sentence_in_another_script_has_no_noise(text):
    assert noise_score(text) == 0
