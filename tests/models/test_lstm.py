import shutil

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.models.interface import Blank
from cloze_ai.models.pack import Pack, open_pack


@pytest.fixture(scope="module")
def sv():
    return open_pack(BUNDLED / "sv")


def losses(pack, *sentences):
    """Of each one's last word."""
    blanks = [Blank(f"{text}.", ((text.rindex(" ") + 1, len(text)),)) for text in sentences]
    return [guess.cross_entropy for guess in pack.model.guess(blanks)]


def test_a_leading_sentence_costs_less(sv):
    leading, vague = losses(sv, "Han dömdes till livstids fängelse", "Vi såg ett fängelse")
    assert leading < 1.5 < 5 < vague


def test_a_word_outside_the_vocabulary_is_judged_by_its_parts(sv):
    assert {"specialfängelse", "småregnade"}.isdisjoint(sv.language.vocabulary.index)
    fitting, odd = losses(sv, "Han satt i ett specialfängelse", "Han satt i ett småregnade")
    assert fitting < odd - 2


def test_a_batch_scores_as_its_sentences_do_alone(sv):
    sentences = "Jag dricker kaffe", "På sommaren brukar hela familjen bada i den lilla sjön"
    alone = [losses(sv, sentence)[0] for sentence in sentences]
    assert losses(sv, *sentences) == pytest.approx(alone, abs=0.1)


@pytest.mark.parametrize(
    "part", ["model.onnx", "vectors.npz", "pmi.npz", "contexts.npz", "lexicon.zip"]
)
def test_a_damaged_part_is_named(tmp_path, part):
    path = shutil.copytree(BUNDLED / "sv", tmp_path / "sv") / part
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ClozeError, match=f"{part}: the pack is damaged"):
        Pack(path.parent).check()


@pytest.mark.parametrize("language", ["sv", "en"])
def test_a_bundled_pack_is_under_25_mb(language):
    assert sum(path.stat().st_size for path in (BUNDLED / language).iterdir()) < 25e6
