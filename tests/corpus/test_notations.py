"""Subtitles and books in the notations of particular countries and programs."""

import random
from pathlib import Path

import pytest

from cloze_ai.corpus.readers import Intake, read_corpus, read_document
from cloze_ai.corpus.readers.subtitles.cues import read_cues
from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document, read_lines

CASES = Path(__file__).with_name("cases")
RIGHT = {
    ("ja", "tv-ja.srt"): "その朝町には雪が積もっていた|明日は傘を持ってきてね|切符は もう買ったの？"
    "|もしもし 今 駅に着いたよ|妹へのプレゼントを探しているんだ",
    ("zh", "no-stops-zh.srt"): "你看见我的钥匙了吗？|我刚才放在桌子上了|那你去厨房看看吧"
    "|外面正在下雨|你带伞了吗？",
    ("ko", "no-stops-ko.srt"): "내 열쇠 어디 있는지 알아?|아까 책상 위에 뒀어|거기는 벌써 찾아봤어"
    "|그럼 부엌에 가 봐|우산 챙겼어?",
    ("he", "stops-first-he.srt"): "אני לא מוצא את המפתח שלי.|אולי השארת אותו במכונית?"
    "|אם לא נצא עכשיו, נפספס את הרכבת.|תסגור את החלון בבקשה!",
    ("ko", "sami.smi"): "내 열쇠 어디 있는지 알아?|책상 위에 있을 거야."
    "|지금 출발하지 않으면 마지막 기차 놓칠 거야.",
    ("pl", "microdvd.sub"): "Nie mogę znaleźć mojego klucza."
    "|Jeśli teraz nie wyjdziemy, spóźnimy się na pociąg.",
    ("es", "song.lrc"): "Camino solo por la playa|El viento mueve las palmeras"
    "|Mañana vuelvo a mi ciudad",
    ("es", "transcript.txt"): "Hoy vamos a preparar una sopa de verduras muy sencilla."
    "|Después calentamos el aceite en una olla.",
    ("ja", "aozora.txt"): "年をとった漁師は毎朝網を直していた。|娘は小さな声で呟いた。"
    "|その日はとても静かな海だった。",
    ("ja", "ruby-rb.epub"): "父は毎朝新聞を読んでいる。|その話を聞いて母は驚いた。"
    "|漁師は朝早く海へ出た。",
    ("de", "spaced-abbreviations.txt"): "Ich esse gern Obst, z. B. Äpfel und Birnen."
    "|Sie spricht u. a. Spanisch und Polnisch.",
}


def read(language, text):
    return "|".join(s.text for s in read_document(pasted_document("a", text), Intake(language)))


def srt(*cues):
    timing = "00:00:{:02},000 --> 00:00:{:02},900\n{}\n\n"
    return "".join(timing.format(3 * i, 3 * i + 2, cue) for i, cue in enumerate(cues))


@pytest.mark.parametrize(("language", "name"), RIGHT)
def test_files(language, name):
    sentences = read_corpus(CASES / name, intake=Intake(language))
    assert "|".join(sentence.text for sentence in sentences) == RIGHT[language, name]


@pytest.mark.parametrize(
    ("language", "cues", "right"),
    [
        ("ja", ["<雪が降っていた>", "☎はい 田中です"], "雪が降っていた|はい 田中です"),
        (
            "ja",
            ["明日の会議は", "十時からです", "こんにちは"],
            "明日の会議は十時からです|こんにちは",
        ),
        ("zh", ["《红楼梦》很好看", "我喜欢《西游记》"], "《红楼梦》很好看|我喜欢《西游记》"),
        ("zh", ["如果明天下雨", "我们就不去了", "好吧"], "如果明天下雨我们就不去了|好吧"),
        (
            "ko",
            ["지금 안 가면", "기차 놓칠 거야", "알았어?"],
            "지금 안 가면 기차 놓칠 거야|알았어?",
        ),
        ("ar", ["؟أين المفتاح -\n.في الحقيبة -"], "أين المفتاح؟|في الحقيبة."),
        (
            "he",
            ['."הוא אמר "שלום', ".אני (צוחק) בבית", "?מה קרה"],
            'הוא אמר "שלום".|אני בבית.|מה קרה?',
        ),
        ("he", ["אני בבית.", "...ואז הלכתי לישון."], "אני בבית.|...ואז הלכתי לישון."),
    ],
)
def test_cues(language, cues, right):
    assert read(language, srt(*cues)) == right


@pytest.mark.parametrize(
    "lines",
    [
        "[00:01.000 --> 00:03.000]  {}\n[00:03.000 --> 00:08.000]  {}\n",
        "00:00:01.000 --> 00:00:03.000 {}\n00:00:03.000 --> 00:00:08.000 {}\n",
        "[1.00s -> 3.00s] {}\n[3.00s -> 8.00s] {}\n",
        "La sopa\n0:01\n{}\n0:03\n{}\n",
        "(00:01) {}\n(00:03) {}\n",
        "00:00:01\t{}\n00:00:03\t{}\n",
        "[offset:+500]\n[00:01.50]<00:01.50>{}\n[00:03.50]{}\n[00:08.50]\n",
    ],
)
def test_timed_lines_are_cues(lines):
    text = lines.format("Hoy hacemos una sopa", "de verduras.")
    assert read("es", text) == "Hoy hacemos una sopa de verduras."
    times = [(cue.start, cue.end) for cue in read_cues(pasted_document("a", text)) if cue.lines]
    assert times == [(1, 3), (3, 8)]


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        ("ja", "彼は※［＃「てへん＋劣」、第3水準1-84-77］《も》ぎ取った。", "彼は挘ぎ取った。"),
        ("ja", "｜紅い海《レッドシー》は《《本当に》》広《ひろ》い。", "紅い海は本当に広い。"),
        ("ja", "映画《タイタニック》を見た。", "映画《タイタニック》を見た。"),
        ("ja", "<p><ruby><rb>新<rb>聞<rt>しん<rt>ぶん</ruby>を読む。</p>", "新聞を読む。"),
        (
            "ru",
            "Это столица, т. е. Москва. Это я. Да. Он тут.",
            "Это столица, т. е. Москва.|Это я.|Да.|Он тут.",
        ),
        (
            "de",
            "Er ist z. Zt. Lehrer. Sie ist i. d. R. Ärztin.",
            "Er ist z. Zt. Lehrer.|Sie ist i. d. R. Ärztin.",
        ),
    ],
)
def test_text(language, text, right):
    assert read(language, text) == right


@pytest.mark.parametrize(("language", "name"), [case for case in RIGHT if "epub" not in case[1]])
def test_shuffled_files_give_sentences_or_a_message(language, name):
    text, dice = "\n".join(read_lines(CASES / name)), random.Random(0)
    for _ in range(40):
        cuts = sorted(dice.randrange(len(text)) for _ in range(4))
        try:
            read(language, text[: cuts[0]] + text[cuts[2] : cuts[3]] + text[cuts[1] :])
        except ClozeError as error:
            assert "\n" not in str(error)
