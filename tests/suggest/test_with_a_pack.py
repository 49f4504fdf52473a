"""A pack adds a model and takes nothing away. The sentences are model-written."""

import json
import shutil
from itertools import product

import pytest

from cloze_ai.cli import main
from cloze_ai.library import Library
from cloze_ai.library.counted import load_language
from cloze_ai.models.pack import Pack
from cloze_ai.suggest import Suggester

pytest.importorskip("torch")
pytestmark = [pytest.mark.training, pytest.mark.slow]

TRAINING = {
    "de": (
        "{} {} {} {}.",
        "Der Mann|Die Frau|Das Kind|Mein Bruder|Ihre Tante",
        "sieht|sucht|findet|kauft|malt",
        "heute|oft|gern|nie",
        "einen Hund|das Brot|eine Lampe|den Tisch",
    ),
    "fr": (
        "{} {} {} {}.",
        "L'homme|La femme|L'enfant|Mon frère|Sa tante",
        "voit|cherche|trouve|achète|dessine",
        "souvent|toujours|encore|enfin",
        "un chien|l'école|une lampe|l'arbre",
    ),
    "ja": (
        "{}は{}、{}を{}。",
        "父|母|先生|友達|学生",
        "今日|毎日|時々|昨日",
        "犬|本|写真|机",
        "見ます|探した|買いました|描く|見つけた",
    ),
}
CARDS = {
    "de": {
        "anrufen": "Sie [ruft] ihre Mutter jeden Abend [an].",
        "rufen": "Der Vater [ruft] laut nach seinem Sohn.",
        "sich freuen": "Wir [freuen uns] auf den Sommer.",
        "das Haus": "Die alten [Häuser] stehen am Fluss.",
    },
    "fr": {
        "l'hôtel": "Nous dormons à l’[hôtel] ce soir.",
        "se lever": "Nous [nous levons] très tôt ce matin.",
        "écouter": "[Écoutez]-moi bien avant de partir !",
    },
    "ja": {"食べる": "昨日は何も[食べませんでした]。", "猫": "うちの[猫]は魚が好きだ。"},
}
WORDS = {"de": "Haus\tnoun\thouse\n", "fr": "hôtel\tnoun\tinn\n", "ja": "猫\tnoun\tcat\n"}


@pytest.fixture(scope="module", params=TRAINING)
def pack(request, tmp_path_factory):
    folder, (frame, *slots) = tmp_path_factory.mktemp("pack"), TRAINING[request.param]
    lines = (frame.format(*words) for words in product(*(slot.split("|") for slot in slots)))
    (folder / "text.txt").write_text("\n\n".join(lines), "utf-8")
    arguments = "train", folder / "text.txt", "--lang", request.param, "-o", folder / "pack"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLOZE_AI_HOME", str(folder / "home"))
        main([*map(str, arguments), "--epochs", "1"], standalone_mode=False)
    return Pack(folder / "pack")


def fill(library: Library, code: str, folder) -> Suggester:
    texts = (text.replace("[", "").replace("]", "") for text in CARDS[code].values())
    library.import_text("\n\n".join(texts), code, name="text")
    (folder / "words.tsv").write_text("word\tclass\ttranslation\n" + WORDS[code], "utf-8")
    library.import_dictionary(folder / "words.tsv", code)
    return Suggester(library, code)


def test_the_cards_are_the_same_and_the_model_scores_them(pack, library, tmp_path, gapped):
    code = pack.manifest["language"]
    suggester, expected = fill(library, code, tmp_path), CARDS[code]

    def cards():
        assert {query: gapped(suggester, query) for query in expected} == {
            query: [text] for query, text in expected.items()
        }
        return [suggester.suggest(query).suggestions[0] for query in expected]

    without = cards()
    library.install_pack(pack.folder)
    for before, after in zip(without, cards(), strict=True):
        for name in ("word", "reading", "definition", "form", "grammar", "is_doubtful"):
            assert getattr(after, name) == getattr(before, name)
        assert after.cross_entropy != before.cross_entropy


def test_the_counts_of_its_larger_text_are_used(pack, library, tmp_path):
    code = pack.manifest["language"]
    fill(library, code, tmp_path)
    alone, joined = load_language(library, code), load_language(library, code, pack)
    word = {"de": "hund", "fr": "école", "ja": "犬"}[code]
    assert word not in alone.vocabulary.index and word in joined.vocabulary.index
    assert joined.frequencies.log_share(word) > alone.frequencies.log_share(word)
    assert (alone.library_sentences, joined.library_sentences) == (len(CARDS[code]), None)


def test_counts_that_may_be_of_other_tokens_are_not(pack, library, tmp_path):
    code, folder = pack.manifest["language"], shutil.copytree(pack.folder, tmp_path / "released")
    manifest = {key: value for key, value in pack.manifest.items() if key != "language_tokens"}
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    fill(library, code, tmp_path)
    assert (load_language(library, code, Pack(folder)).library_sentences is None) == (code == "de")
