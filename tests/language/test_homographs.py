import shutil

import pytest

from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language import homographs
from cloze_ai.language.building.context_fitting import write_contexts
from cloze_ai.language.homographs import analyses
from cloze_ai.language.language import Language
from cloze_ai.language.tags import Tagged


@pytest.fixture
def sv():
    return Language("sv", BUNDLED / "sv")


def lemma(language, text, word, rivals=None):
    words = text.split()
    found = analyses(language, words, words.index(word), language.paradigms(word), rivals or {})
    return found[0].paradigm.lemma


def test_the_neighbours_tell_with_no_gap_model(sv):
    text = "vargen dödade tre får i natt ."
    assert lemma(sv, text, "får") == "får"
    sv.contexts = None
    assert lemma(sv, text, "får") == "få"


def test_so_do_a_gap_models_rivals(sv):
    sv.contexts, nouns = None, {"fötter": 0.4, "fingrar": 0.3, "armar": 0.3}
    assert lemma(sv, "x händer", "händer") == "hända"
    assert lemma(sv, "x händer", "händer", nouns) == "hand"


def test_and_its_own_article(sv, monkeypatch):
    def noun_share():
        found = analyses(sv, ["ett", "kort"], 1, sv.paradigms("kort"), {})
        return sum(analysis.share for analysis in found if analysis.paradigm.word_class == "noun")

    sv.contexts = None
    after_it = noun_share()
    monkeypatch.setattr(homographs, "AFTER_ITS_ARTICLE", 1)
    assert after_it > 2 * noun_share()


def test_contexts_are_learnt_from_tagged_sentences(tmp_path):
    folder = shutil.copytree(BUNDLED / "sv", tmp_path / "sv")
    sheep = [Tagged("zz"), Tagged("får", "får", "noun"), Tagged("xx")]
    verb = [Tagged("qq"), Tagged("får", "få", "verb"), Tagged("yy")]
    write_contexts(folder, "sv", [sheep, verb] * 2000)
    language = Language("sv", folder)
    assert [lemma(language, text, "får") for text in ("zz får xx", "qq får yy")] == ["får", "få"]
