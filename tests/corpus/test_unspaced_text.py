"""Chinese and Japanese in each format, and the pair files of manythings.org."""

import lzma
import textwrap
from itertools import islice

import pytest

from cloze_ai.corpus.readers import Intake, read_document
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.files.documents import pasted_document
from cloze_ai.library import Library

BOTH = ["雨が降ったので、猫は3時まで寝た。", "明日は晴れますか？"]
TOKENS = ["雨 が 降っ た の で 、 猫 は 3 時 まで 寝 た 。", "明日 は 晴れ ます か ？"]
LINES = ["雨が降ったので、", "猫は3時まで", "寝た。", BOTH[1]]


def each(sentence, token):
    return "".join(sentence.format("".join(map(token.format, row.split()))) for row in TOKENS)


SAMPLES = {
    "lines": "\n".join(BOTH),
    "a line that ends in a comma": "\n".join(BOTH).replace("、", "、\n"),
    "tokenised": "\n".join(TOKENS),
    "leipzig": f"1\t{TOKENS[0]}\n2\t{TOKENS[1]}",
    "conllu": each("{}\n", "1\t{}\t_\tX\t_\t_\t0\tdep\t_\t_\n"),
    "xml": f"<text>{each('<sentence>{}</sentence>', '<w>{}</w>')}</text>",
    "vrt": each("<sentence>\n{}</sentence>\n", "{}\tNN\n"),
    "html": "<p>{}<br>{}\n   {}\n{}</p>".format(*LINES),
    "srt": "".join(f"00:00:0{i},000 --> 00:00:0{i},900\n{x}\n\n" for i, x in enumerate(LINES)),
    "table": f"a\t7\t{BOTH[0]}\nb\t8\t{BOTH[1]}",
    "pairs": f"It rained, so the cat slept until three.\t{BOTH[0]}\nWill it be fine?\t{BOTH[1]}",
}


def read(text, language="ja"):
    return [s.text for s in read_document(pasted_document("a", text), Intake(language))]


@pytest.mark.parametrize("form", SAMPLES)
def test_no_space_joins_japanese(form):
    assert read(SAMPLES[form]) == BOTH


@pytest.mark.parametrize("width", [12, 19, 30])
def test_hard_wrapped_chinese(width):
    sentences = ["我们今天晚上一起去饭馆吃饭，然后回家看电视。", "他昨天在图书馆借了三本书。"] * 4
    assert read(textwrap.fill("".join(sentences), width), "zh") == sentences


def test_lines_without_stops_stay_apart():
    lines = ["今日は学校に行きません", "猫が好きです。", "駅はどこにありますか", "水を一杯ください"]
    assert read("\n".join(lines)) == lines


def imported(home, path, language):
    Library(home).import_corpus([path], language, name="pairs")
    found = CorpusFile(Library(home).find("pairs").path).sentences()
    return {sentence.text: sentence.translation for sentence in found}


@pytest.mark.parametrize(
    ("language", "text", "translation"),
    [
        ("es", "Tengo mucha sed.", "I am very thirsty."),
        ("en", "I am very thirsty.", "Tengo mucha sed."),
    ],
)
def test_two_columns_that_open_with_single_words(home, tmp_path, language, text, translation):
    rows = "Run!\t¡Corre!\nWait.\tEspera.\n" * 200 + "I am very thirsty.\tTengo mucha sed.\n"
    (tmp_path / "spa.txt").write_text(rows, "utf-8")
    assert imported(home, tmp_path / "spa.txt", language) == {text: translation}


@pytest.mark.parametrize("language", ["es", "fr", "de", "nl", "ja", "zh"])
def test_real_pair_files(shared, home, tmp_path, language):
    with lzma.open(shared / f"world/{language}/tatoeba-pairs.txt.xz", "rt", encoding="utf-8") as f:
        lines = list(islice(f, 3000))
    (tmp_path / "pairs.txt").write_text("".join(lines), "utf-8")
    found = imported(home, tmp_path / "pairs.txt", language)
    pairs = {tuple(line.rstrip("\n").split("\t")[:2]) for line in lines}
    assert sum((english, text) in pairs for text, english in found.items()) > 1500
