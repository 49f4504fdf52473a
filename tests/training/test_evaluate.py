import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.errors import ClozeError
from cloze_ai.training.evaluation.norms import human_pairs, read_norms
from cloze_ai.training.evaluation.questions import Question, accuracy, read_questions

ASKED = [
    Question("She drank a cup of ___.", (("gravel",), ("coffee",)), 1),
    Question("The ___ arrested the ___.", (("police", "thief"), ("soup", "cloud")), 0),
]
CLEAN = """id,question,a),b),answer
1,She drank a cup of ___.,gravel,coffee,b
2,The ___ arrested the ___.,police..thief,soup..cloud,a
"""


def written(folder, text, encoding="utf-8", name="file.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("..", " . . "),
        "Spring exam\n\n" + CLEAN.replace("id,question,a),b)", "ID,Question,A,B") + ",,,,\n",
        CLEAN.replace(",b\n", ",Coffee\n").replace(",a\n", ",(A)\n").replace("___", "-------"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_questions_as_people_save_them(tmp_path, text, encoding):
    assert read_questions(written(tmp_path, text, encoding)) == ASKED


def test_the_challenges_own_layout_with_its_key(tmp_path):
    lines = "7a) She drank a cup of [gravel].\n7b) She drank a cup of [coffee].\n"
    key = written(tmp_path, lines.splitlines()[1], name="key.txt")
    assert read_questions(written(tmp_path, lines), key) == ASKED[:1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,No blank here.,x,y,a", "no blank"),
        ("3,A ___.,x,,a", "two choices"),
        ("3,A ___.,x,y,e", "not among the choices"),
        ("3,A ___.,x,y,", "no answer"),
        ("3,A ___ and ___.,x,y..z,a", "not a word for each blank"),
        ("3,Well, a ___.,x,y,a", "in quotes"),
    ],
)
def test_a_malformed_question_is_named_by_its_line(tmp_path, row, cause):
    with pytest.raises(ClozeError, match=rf"file\.csv: line 5: .*{cause}"):
        read_questions(written(tmp_path, f"{CLEAN}\n{row}\n"))


@given(st.text('ab_,;"\n1)[]. ', max_size=60))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = written(tmp_path_factory.getbasetemp(), CLEAN + text)
    try:
        assert read_questions(path)[:2] == ASKED
    except ClozeError as error:
        assert str(error).startswith(str(path))


def test_a_tie_earns_its_share():
    assert accuracy(ASKED, np.array([0.0, 0.0, 2.0, 1.0])) == 0.75


NORMS = "sentence;word;share\nShe drank a cup of hot ___.;tea;60%\nHe saw the ___.;tea;0,06\n"


def test_evaluate_scores_all_three_kinds(cli, tmp_path):
    text = written(tmp_path, "The police arrested two men on Friday.", name="text.txt")
    files = "--text", text, "--norms", written(tmp_path, NORMS, name="norms.csv")
    printed = cli(
        "evaluate", "--lang", "en", *files, "--questions", written(tmp_path, CLEAN), "--json"
    )
    words, people, questions = json.loads(printed).values()
    assert words["gaps"] == 3 and words["cross_entropy"] < 5
    assert people == {"pairs": 1, "model": 1, "pmi": 1, "model_and_pmi": 1}
    assert (questions["questions"], questions["model_and_pmi"]) == (2, 1)


def test_record_writes_the_model_card(cli, tiny, texts, tmp_path):
    pack = shutil.copytree(tiny, tmp_path / "pack")
    cli("evaluate", "--lang", "zu", "--pack", pack, "--text", texts / "en.txt", "--record")
    card = (pack / "MODEL_CARD.md").read_text("utf-8")
    assert "### Development text" in card and "### Content words of en.txt" in card


def test_a_bad_share_is_named_by_its_line(tmp_path):
    with pytest.raises(ClozeError, match="line 2: “many” is not a share"):
        read_norms(written(tmp_path, NORMS.replace("60%", "many")))


def test_the_real_files_are_read_whole(shared):
    assert len(human_pairs(read_norms(shared / "en/dev/peelle2020-half.tsv"))) == 2590
    msr = shared / "en/msr"
    assert len(read_questions(msr / "testing_data.csv", msr / "test_answer.csv")) == 1040
