"""Verdicts on typed answers, by the library and by the table that a note stores."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.cards.contrast import contrast_cards
from cloze_ai.cli import main
from cloze_ai.errors import ClozeError
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.answers.gap_word import Question
from cloze_ai.suggest.answers.neighbours import real_neighbours
from cloze_ai.suggest.answers.verdicts import answer_key, is_slip
from cloze_ai.suggest.given_gap import fill_blanks
from tests.typed_cases import CASES

CAUSE = "Vad var ___ till olyckan?", "orsaken"
OFFER = "She ___ the offer ___ at once.", "turned down"


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"))
    return {code: Suggester(library, code) for code in ("sv", "en")}


def question(sentence, words, **facts):
    text, gaps = fill_blanks(sentence, words.split() if sentence.count("___") > 1 else [words])
    return Question(text, tuple(gaps), **facts)


@pytest.mark.parametrize(("answers", "typed", "verdict"), CASES)
def test_a_table_gives_a_verdict(answers, typed, verdict):
    assert answers.judge(typed).verdict is verdict


@pytest.mark.parametrize(
    ("code", "gap", "typed", "verdict", "said"),
    [
        ("sv", CAUSE, "Orsaken", "right", "Right"),
        ("sv", CAUSE, "orsken", "typo", "spelling"),
        ("sv", CAUSE, "orsaker", "form", "is plural; this card wants definite singular"),
        ("sv", CAUSE, "anledningen", "synonym", "That may fit too; this card wants “orsaken”"),
        ("sv", CAUSE, "anledning", "synonym", "“anledningen” may fit too"),
        ("sv", CAUSE, "hunden", "wrong", "means “dog”"),
        ("sv", CAUSE, "", "wrong", "wants “orsaken”"),
        ("sv", ("Han ligger på ___ nu.", "sjukhus"), "sjuk hus", "typo", ""),
        ("sv", ("Hon ___ inte ___ fisk.", "tycker om"), "tyckte om", "form", "is past"),
        ("sv", ("Hon ___ inte ___ fisk.", "tycker om"), "gillar", "synonym", ""),
        ("sv", ("Priserna är ___ här.", "höga"), "låga", "wrong", "low"),
        ("en", OFFER, "turned down", "right", ""),
        ("en", OFFER, "turned, down", "right", ""),
        ("sv", ("Jag ___ inte vad han heter.", "vet"), "kan", "wrong", ""),
        ("en", OFFER, "turn down", "form", ""),
        ("en", OFFER, "turns down", "form", ""),
        ("en", OFFER, "turnd down", "typo", ""),
        ("en", OFFER, "turned town", "wrong", ""),
        ("en", ("___, we went out.", "Nevertheless"), "nevertheless", "right", ""),
        ("en", ("They live in a big ___.", "house"), "horse", "wrong", ""),
        ("en", ("It is not ___ to pay.", "necessary"), "neccesary", "typo", ""),
    ],
)
def test_the_library_judges_any_answer(bundled, code, gap, typed, verdict, said):
    judgement, remark = bundled[code].judge(question(*gap), typed)
    assert judgement.verdict == verdict and said in remark


def test_a_synonym_is_one_of_the_sense_on_the_front(over):
    entries = "laga\tcook\nlaga\trepair\nreparera\trepair\ntillaga\tcook\n"
    suggester = over("Han ska laga den i morgon.", dictionary=entries)

    def verdicts(definition):
        asked = question("Han ska ___ den.", "laga", word="laga", definition=definition)
        return [suggester.judge(asked, typed)[0].verdict for typed in ("reparera", "tillaga")]

    assert verdicts("repair") == ["synonym", "wrong"]
    assert verdicts("cook") == ["wrong", "synonym"]


def test_a_gloss_that_the_dictionary_narrows_makes_no_synonym(over):
    entries = [
        "veta\tto know (a fact)",
        "känna\tto know (a person)",
        "inse\tto know",
        "ana\tto suspect; to know (vaguely)",
    ]
    suggester = over("Vi vill veta mer.", dictionary="\n".join(entries))
    asked = question("Vi vill ___ mer.", "veta", word="veta", definition="to know (a fact)")
    said = {typed: suggester.judge(asked, typed)[1] for typed in ("känna", "inse", "ana")}
    assert "means “to know (a person)”" in said["känna"] and "may fit" in said["inse"]
    assert "Another word" in said["ana"]


def test_a_separable_verb_is_found_without_the_cards_word(over):
    suggester = over(
        "Er steht früh auf.", language="de", dictionary="aufstehen\tget up\nstehen\tstand"
    )
    asked = question("Er ___ um sieben ___.", "steht auf")
    verdicts = [suggester.judge(asked, typed)[0].verdict for typed in ("aufstehen", "steht")]
    assert verdicts == ["form", "wrong"]


def test_kana_are_right_for_kanji(over):
    texts = "私は最悪の事態を覚悟している。", "昨日は家でパンを食べた。", "毎朝パンを食べる。"
    suggester = over(*texts, language="ja")
    for word, typed, verdict in [
        ("覚悟", "かくご", "right"),
        ("覚悟", "事態", "wrong"),
        ("食べる", "たべた", "right"),
        ("食べる", "たべる", "form"),
        ("食べる", "食べる", "form"),
    ]:
        found = suggester.suggest(word).suggestions
        one = next(one for one in found if one.sentence in texts[:2])
        assert suggester.judge(Question.of(one), typed)[0].verdict == verdict, typed
        assert one.answers(one).judge(typed).verdict == verdict, typed


def test_a_library_that_knows_no_words_finds_no_typo(library):
    asked = question("Tengo un ___ negro.", "gato")
    assert Suggester(library, "es").judge(asked, "pato")[0].verdict == "wrong"


@given(st.text(max_size=30) | st.text("orsaken ,'[{<-1", max_size=12))
def test_any_text_gets_a_verdict(bundled, typed):
    judgement, remark = bundled["sv"].judge(question(*CAUSE), typed)
    assert remark and (judgement.verdict == "right") == (answer_key(typed) == "orsaken")


@pytest.mark.parametrize("word", ["hund", "glas", "springa", "orsak"])
def test_a_stored_table_calls_no_common_word_a_typo(bundled, sv, word):
    one = bundled["sv"].suggest(word).suggestions[0]
    table = one.answers(one)
    key = answer_key(table.wanted)
    near = [other for other in sv.vocabulary.words if other != key and is_slip(other, key)]
    assert set(filter(str.isalpha, near)) <= set(real_neighbours(key, sv))
    assert all(table.judge(other).verdict != "typo" for other in near if other.isalpha())
    assert table.judge(f"{key}q").verdict == "typo"


def score(tmp_path, *records):
    (path := tmp_path / "gaps.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
    return CliRunner().invoke(main, ["score", str(path), "--lang", "sv"])


def test_score_adds_a_verdict_to_a_line_with_a_typed_answer(tmp_path):
    line = {"sentence": CAUSE[0], "word": CAUSE[1]}
    typed = "orsaken", "orsakn", "orsak", "anledningen", "bilen"
    printed = score(tmp_path, line, *(line | {"typed": text} for text in typed)).stdout
    verdicts = [json.loads(row).get("verdict") for row in printed.splitlines()]
    assert verdicts == [None, "right", "typo", "form", "synonym", "wrong"]


@pytest.mark.parametrize("bad", [{"typed": 3}, {"typed": "a", "word": "!"}], ids=str)
def test_score_names_the_line_that_cannot_be_judged(tmp_path, bad):
    line = {"sentence": CAUSE[0], "word": CAUSE[1]}
    result = score(tmp_path, line, line | bad)
    assert result.exit_code == 1 and not result.stdout
    assert "gaps.jsonl" in result.stderr and "2" in result.stderr


def test_contrast_cards_name_both_words_and_refuse_the_other(bundled):
    drafts = contrast_cards(("veta", "kunna"), bundled["sv"], Options())
    assert sorted(draft.suggestion.word for draft in drafts) == ["kunna", "kunna", "veta", "veta"]
    for draft in drafts:
        one = draft.suggestion
        (other,) = {"veta", "kunna"} - {one.word}
        assert one.hint == "kunna / veta" and other in draft.meaning
        assert one.answers(one).judge(other).verdict == "wrong"


@pytest.mark.parametrize(
    ("pair", "why"),
    [
        (("prata", "tala"), "may mean the same"),
        (("hus", "huset"), "the same word"),
        (("hus", "xqzw"), "xqzw: the library has no good sentence"),
    ],
)
def test_some_pairs_get_no_contrast_cards(bundled, pair, why):
    with pytest.raises(ClozeError, match=why):
        contrast_cards(pair, bundled["sv"], Options())
