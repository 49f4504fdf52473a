import shutil

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.models.lstm import Blank
from cloze_ai.models.pack import Pack


def losses(pack, *sentences):
    """Of each one's last word."""
    tokens = [[*sentence.split(), "."] for sentence in sentences]
    return pack.model.cross_entropies([Blank(own, len(own) - 2) for own in tokens]).tolist()


def test_a_leading_sentence_costs_less(sv):
    leading, vague = losses(sv, "Han dömdes till livstids fängelse", "Vi såg ett fängelse")
    assert leading < 1.5 < 5 < vague


def test_a_word_outside_the_vocabulary_is_judged_by_its_parts(sv):
    assert {"specialfängelse", "småregnade"}.isdisjoint(sv.vocabulary.index)
    fitting, odd = losses(sv, "Han satt i ett specialfängelse", "Han satt i ett småregnade")
    assert fitting < odd - 2


def test_a_batch_scores_as_its_sentences_do_alone(sv):
    sentences = "Jag dricker kaffe", "På sommaren brukar hela familjen bada i den lilla sjön"
    alone = [losses(sv, sentence)[0] for sentence in sentences]
    assert losses(sv, *sentences) == pytest.approx(alone, abs=0.1)


@pytest.mark.parametrize("part", ["model.onnx", "vectors.npz", "pmi.npz", "lexicon.zip"])
def test_a_damaged_part_is_named(tmp_path, part):
    path = shutil.copytree(BUNDLED / "sv", tmp_path / "sv") / part
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ClozeError, match=f"{part}: the pack is damaged"):
        Pack(path.parent).check()


@pytest.mark.parametrize("language", ["sv", "en"])
def test_a_bundled_pack_is_under_25_mb(language):
    assert sum(path.stat().st_size for path in (BUNDLED / language).iterdir()) < 25e6
