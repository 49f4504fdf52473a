"""A large corpus takes a few sentences into a small file, and its counts lag."""

from pathlib import Path

import pytest

from cloze_ai.corpus import build
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Origin, Sentence
from cloze_ai.errors import ClozeError
from cloze_ai.files.damage import stamp
from cloze_ai.library import corpora, counted_sources
from cloze_ai.library.corpora import CorpusImport
from cloze_ai.library.counted import load_language
from cloze_ai.suggest import Suggester

DOGS = [f"Der Hund schläft seit {n} Tagen im Garten hinter dem Haus." for n in range(2, 62)]
HORSES = "Die Pferde laufen am Abend über die große Wiese."


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(build, "SMALL", 20)
    monkeypatch.setattr(counted_sources, "SMALL", 20)


def add(library, *sentences, code="de", name="all"):
    given = [Sentence(one) if isinstance(one, str) else one for one in sentences]
    return CorpusImport(library, name, code, force=True).run(lambda *_: given, "text")


@pytest.fixture
def corpus(library):
    add(library, *DOGS)
    return CorpusFile(library.find("all").path)


def test_an_addition_leaves_the_main_file_and_is_found_as_after_a_rebuild(
    library, corpus, tmp_path
):
    before = stamp(corpus.path)
    translated = Sentence("Ein Hund bellt.", Origin("Zeitung", "2020"), "A dog barks.")
    new = ["Der Hund ist heute wieder sehr müde gewesen.", "hund (3) und „Katze“"]
    assert sorted(add(library, translated, DOGS[3].upper(), "x").dropped.values()) == [1, 1]
    report = add(library, *new, new[0], translated)
    assert (report.kept, report.total, library.find("all").count) == (2, 63, 63)
    assert stamp(corpus.path) == before
    build.build_corpus(tmp_path / "whole", [*map(Sentence, DOGS + new), translated])
    found = [
        [one() for _, one in file.find([["hund"]])]
        for file in (corpus, CorpusFile(tmp_path / "whole"))
    ]
    assert found[0] == found[1]
    assert (corpus.count_translated(), corpus.commonest_words(99)["hund"]) == (1, 63)


@pytest.mark.parametrize(
    "text",
    [
        "猫が庭で寝ている。",
        "우리 학교에서는 책을 봐.",
        "İyi günler, O’Neil!",
        "Он до́ма – и/или нет.",
        "मैं घर जा रहा हूँ।",
    ],
)
def test_a_repeat_is_noticed_in_any_script(library, text):
    add(library, *DOGS, text)
    assert add(library, text).kept == 0


def test_a_translation_reaches_the_main_file(library, corpus):
    add(library, HORSES)
    assert add(library, Sentence(DOGS[0], translation="It sleeps.")).translated == 1
    assert corpus.counts() == {corpus.path: 61}


def test_the_files_are_joined_in_one_step_when_the_small_one_is_full(library, corpus, monkeypatch):
    cats = [text.replace("Hund", "Kater") for text in DOGS[:21]]
    add(library, *cats[:20])
    assert len(corpus.parts()) == 2
    monkeypatch.setattr(Path, "unlink", lambda *_, **__: None)  # as if killed after the rename
    assert add(library, cats[20]).kept == 1
    assert corpus.added_path.exists() and sorted(corpus.texts()) == sorted(DOGS + cats)
    assert add(library, HORSES).total == library.find("all").count == 82


def test_a_sentence_that_was_missed_as_a_repeat_costs_no_new_one(library, corpus):
    add(library, DOGS[0].replace("hinter dem", "hinterdem"))
    report = add(library, HORSES, Sentence(DOGS[1], translation="It sleeps."))
    assert (report.kept, report.total) == (1, 61)


def test_two_additions_at_once_are_both_kept(library, corpus, monkeypatch):
    def overtaken(*arguments):
        tally = build.grow_corpus(*arguments)
        monkeypatch.setattr(corpora, "grow_corpus", build.grow_corpus)
        add(library, "Ein Hund bellt.")
        return tally

    monkeypatch.setattr(corpora, "grow_corpus", overtaken)
    assert add(library, HORSES).kept == 1
    assert list(corpus.counts().values()) == [60, 2]


def test_damage_to_the_small_file_names_the_corpus(library, corpus):
    add(library, HORSES)
    corpus.added_path.write_bytes(b"no database" * 99)
    assert library.find("all").problem.startswith("The corpus “all”: damaged")
    with pytest.raises(ClozeError, match="damaged"):
        add(library, "Ein Hund bellt.")


@pytest.mark.parametrize("name", ["all", "other"])
def test_counts_lag_by_a_tenth_and_a_lemma_finds_its_new_form(library, corpus, name):
    assert load_language(library, "de").library_sentences == 60
    add(library, HORSES, name=name)
    assert Suggester(library, "de").suggest("Pferd").suggestions[0].sentence == HORSES
    add(library, *(text.replace("Hund", "Kater") for text in DOGS[:5]), name=name)
    assert load_language(library, "de").library_sentences == 60
    assert Suggester(library, "de").suggest("Pferd").suggestions
    add(library, "Ein Hund bellt.", name=name)
    assert load_language(library, "de").library_sentences == 67


def test_a_segmenter_tells_the_new_forms(library):
    add(library, *(f"猫が{n}日も庭で寝ている。" for n in range(30)), code="ja")
    load_language(library, "ja")
    add(library, text := "弟は昨日、川で魚と一緒に泳いだ。", code="ja")
    assert Suggester(library, "ja").suggest("泳ぐ").suggestions[0].sentence == text
    assert load_language(library, "ja").library_sentences == 30


def test_text_that_is_switched_off_is_counted_out(library, corpus):
    add(library, HORSES, name="other")
    assert load_language(library, "de").library_sentences == 61
    library.switch(library.find("other"), False)
    assert load_language(library, "de").library_sentences == 60


def test_a_small_file_that_a_kill_left_after_its_merge_goes_at_the_next_try(library, corpus):
    add(library, HORSES)
    left, cats = corpus.added_path.read_bytes(), [dog.replace("Hund", "Kater") for dog in DOGS]
    add(library, *cats)
    corpus.added_path.write_bytes(left)
    assert add(library, *cats).kept == 0
    assert not corpus.added_path.exists() and HORSES in corpus.texts()


def test_a_sentence_of_the_corpus_s_words_is_checked_without_simplemma(library, monkeypatch):
    def checked(text):
        return CorpusImport(library, "all", "sv").of_text(text)

    add(library, "Två gamla fiskare satt kvar.", "Båten låg på botten vid bryggan.", code="sv")
    with monkeypatch.context() as patch:
        patch.delattr("cloze_ai.language.detection.share_listed")
        assert checked("De två gamla fiskare satt kvar på bryggan.").kept == 1
    with pytest.raises(ClozeError, match="does not look like Swedish"):
        checked("Kaksi vanhaa kalastajaa istui vielä laiturilla koko illan.")
