"""Korean, from import to card. The sentences are model-written."""

import sys

import pytest

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.errors import ClozeError
from cloze_ai.language.rules import rules_of
from cloze_ai.language.tokenizers import tokenizer_of
from cloze_ai.suggest import Suggester

FOUND = {
    "학교": "저는 매일 아침 [학교]에 갑니다.",
    "사과": "동생이 [사과]를 맛있게 먹었어요.",
    "책": "어제 도서관에서 [책]을 읽었습니다.",
    "의사": "우리 아버지는 시골 병원의 [의사]예요.",
    "학생": "운동장에서 [학생]들이 축구를 해요.",
    "선생님": "내일 [선생님]께 편지를 보낼 거예요.",
    "먹다": "동생이 사과를 맛있게 [먹었어요].",
    "읽다": "어제 도서관에서 책을 [읽었습니다].",
    "가다": "저는 매일 아침 학교에 [갑니다].",
    "듣다": "어젯밤에 방에서 음악을 [들었어요].",
    "춥다": "날씨가 너무 [추워서] 창문을 닫았다.",
    "모르다": "나는 그 남자의 이름을 [몰랐다].",
    "마시다": "언니는 아침마다 커피를 [마셔요].",
    "공부하다": "형은 밤늦게까지 수학을 [공부했어요].",
    "깨끗하다": "어머니는 [깨끗한] 수건을 꺼냈다.",
    "좋아하다": "우리 강아지는 산책을 정말 [좋아해요].",
    "배가 고프다": "점심을 걸러서 [배가 고파요].",
}


def bare(text):
    return text.replace("[", "").replace("]", "")


def test_a_word_is_found_before_its_particle_and_in_its_forms(over, gapped):
    suggester = over(*map(bare, FOUND.values()), language="ko")
    assert {word: gapped(suggester, word) for word in FOUND} == {w: [s] for w, s in FOUND.items()}


def test_a_word_is_found_where_it_is_written_onto_another(over, gapped):
    suggester = over(
        "우리학교는 아주 크고 예뻐요.", "어제 시장에서 할머니를 도와드렸다.", language="ko"
    )
    assert gapped(suggester, "학교") == ["우리[학교]는 아주 크고 예뻐요."]
    assert gapped(suggester, "도와드리다") == ["어제 시장에서 할머니를 [도와드렸다]."]


def test_no_gap_falls_inside_a_longer_word(over, gapped):
    texts = "그 사고는 회사의 책임이라고 합니다.", "방에 새 책상을 하나 놓았어요."
    assert gapped(over(*texts, language="ko"), "책") == []


def test_the_subject_particle_is_no_form_of_to_go(over, gapped):
    suggester = over("친구가 내일 부산에 가요.", "빨리 집에 가.", "비가 많이 와요.", language="ko")
    assert gapped(suggester, "가다") == ["친구가 내일 부산에 [가요]."]


def test_a_card_has_the_definition_and_names_the_ending(over):
    suggester = over(bare(FOUND["읽다"]), language="ko", dictionary="읽다\tto read\n책\tbook\n")
    (card,) = suggester.suggest("읽다").suggestions
    assert (card.definition, card.form) == ("to read", "verb, past formal")


def test_the_index_passes_over_words_that_only_open_alike(library):
    texts = "옆집에서 이상한 소리가 났다.", "들판에서 소들이 풀을 뜯는다."
    library.import_text("\n\n".join(texts), "ko", name="text")
    (corpus,) = library.items("corpus", "ko")
    assert [text for text, _ in CorpusFile(corpus.path).find([["소"]])] == [texts[1]]


@pytest.mark.parametrize(
    "text", ["", " ", "난 😀 TV를 3개 샀어…", "이건 뭐예요?ㅋㅋ", "a\ud800나", "사과다!"]
)
def test_tokens_cover_the_text_once(text):
    assert "".join(tokenizer_of("ko").tokens(text)) == text.replace(" ", "")


def test_korean_and_japanese_load_side_by_side():
    assert tokenizer_of("ko").tokens("책을") == ["책", "을"]
    assert tokenizer_of("ja").tokens("本を") == ["本", "を"]


def test_without_the_analyser_an_import_works_and_a_search_says_what_to_fetch(library, monkeypatch):
    monkeypatch.setitem(sys.modules, "cloze_ai.language.tokenizers.korean", None)
    monkeypatch.setattr(
        "cloze_ai.language.building.from_text.tokenizer_of", tokenizer_of.__wrapped__
    )
    library.import_text(bare(FOUND["책"]), "ko", name="text")
    with pytest.raises(ClozeError, match=r"Korean needs its segmenter.*\[ko\]"):
        Suggester(library, "ko").suggest("책")


def test_arm_windows_has_no_analyser_and_cuts_at_spaces(monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    assert not rules_of.__wrapped__("ko").segmenter
