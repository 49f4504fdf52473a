"""A file that is cut short gives no half sentence, and never passes in silence."""

import io
import sqlite3
import tarfile
from contextlib import closing

import pytest

from cloze_ai.errors import ClozeError
from tests.corpus.test_look_ups import KINDLE

SENTENCES = [f"Räven sover i skogen dag {number}." for number in range(10)]
PARAGRAPHS = "".join(f"<p>{text}</p>" for text in SENTENCES)
ITEMS = "".join(f"<item><description>{text}</description></item>" for text in SENTENCES)
FEED = f"<rss><channel>{ITEMS}</channel></rss>"
PAGE = f"<html><body><div>{PARAGRAPHS}</div></body></html>"
CUES = "WEBVTT\n" + "".join(
    f"\n00:0{n}:00.000 --> 00:0{n}:02.000\n{text}\n" for n, text in enumerate(SENTENCES)
)


@pytest.mark.parametrize("whole", [FEED, PAGE], ids=["feed", "page"])
def test_markup_is_refused_wherever_it_is_cut(texts, whole):
    assert texts(whole) == SENTENCES
    for end in range(60, whole.rindex("</p>" if whole == PAGE else "</channel>"), 7):
        with pytest.raises(ClozeError, match="cut short"):
            texts(whole[:end])


def test_a_page_may_leave_out_its_last_end_tags(texts):
    assert texts(f"<html><body>{PARAGRAPHS}".removesuffix("</p>")) == SENTENCES


def test_subtitles_that_stop_in_a_timing_are_refused(texts):
    start = CUES.index("00:05:00")
    for end in range(start + 1, CUES.index("\n", start)):
        with pytest.raises(ClozeError, match="cut short"):
            texts(CUES[:end])


@pytest.mark.parametrize(
    "whole",
    [CUES, "\n".join(SENTENCES), "".join(f"{text}\tThe fox sleeps.\n" for text in SENTENCES)],
    ids=["subtitles", "plain", "table"],
)
def test_a_last_half_sentence_is_dropped_and_counted(texts, intake, whole):
    assert texts(whole.rstrip()) == SENTENCES and not intake.skipped
    assert texts(whole.rstrip()[:-8]) == SENTENCES[:-1]
    assert ["cut short" in reason for reason in intake.skipped] == [True]


@pytest.mark.parametrize("end", [1024, 1024 + 100, 2048])
def test_a_tar_that_stops_at_or_in_a_header_is_refused(texts, end):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT) as tar:
        for number, text in enumerate(SENTENCES):
            member = tarfile.TarInfo(f"{number}.txt")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    assert texts(packed.getvalue(), "a.tar") == SENTENCES
    with pytest.raises(ClozeError, match=r"a\.tar: .*cut short"):
        texts(packed.getvalue()[:end], "a.tar")


def test_an_e_readers_file_that_stops_in_its_last_page_is_refused(texts, tmp_path):
    with closing(sqlite3.connect(tmp_path / "whole.db")) as db:
        db.executescript(KINDLE)
    with pytest.raises(ClozeError, match=r"vocab\.db: damaged"):
        texts((tmp_path / "whole.db").read_bytes()[:-3], "vocab.db")


def test_a_feed_has_the_limit_of_all_xml(texts):
    with pytest.raises(ClozeError, match="nested over 200"):
        texts(FEED.replace("<item>", "<a>" * 1000 + "</a>" * 1000 + "<item>", 1))
