"""When the sentences of subtitles are said."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.corpus.readers import Intake, subtitles
from cloze_ai.files.documents import pasted_document


def document(cues):
    text = "".join(f"00:{a:06.3f} --> 00:{b:06.3f}\n{text}\n\n" for a, b, text in cues)
    return pasted_document("a", text)


def timings(cues):
    return [timing for _, timing in subtitles.timed(document(cues), Intake("en"))]


@pytest.mark.parametrize(
    ("cues", "rooms"),
    [
        ([(1, 2, "He went"), (2.5, 4, "home."), (4.2, 5, "I stayed.")], [(0.85, 4.2), (4.05, 5.4)]),
        ([(1, 2, "He went home."), (2.1, 3, "[thunder]")], [(0.85, 2.1)]),
        ([(1, 2, "He went home."), (2, 3, "He went home.")], [(0.85, 3.4)]),
        ([(1, 2.05, "He went home."), (2, 3, "I stayed.")], [(0.85, 2), (2, 3.4)]),
        ([(1, 3, "He went home."), (2, 4, "Who did?")], [(0.85, 3.4), (1.85, 4.4)]),
        ([(1, 1, "He went home."), (2, 2, "I did.")], [(0.85, 2), (2, 3.72)]),
    ],
    ids=["joined", "a sound next", "repeated", "touching", "both at once", "no ends"],
)
def test_a_line_has_its_cues_and_the_room_around_them(cues, rooms):
    assert [(one.earliest, one.latest) for one in timings(cues)] == rooms


def test_rolling_captions_end_where_the_next_starts():
    found = timings([(2 * n, 2 * n + 4, f"This is line {n}.") for n in range(8)])
    assert all(one.latest == following.earliest for one, following in pairwise(found))


def test_a_cue_is_shared_by_letters():
    first, second = timings([(1, 2, "We came"), (2, 4, "home. Then"), (4, 5, "it rained.")])
    assert (first.start, first.end, first.shares_start, first.shares_end) == (1, 3, False, True)
    assert (second.start, second.end, second.shares_start) == (3, 5, True)


_TIME = st.integers(0, 590).map(lambda tenths: tenths / 10)
_PIECES = ["He went", " home.", " Who?", "...", "\n- ", "[bang]", "ﬁne", "co-\n", "♪", "JO: "]
_TEXT = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=5).map("".join)


@given(st.lists(st.tuples(_TIME, _TIME, _TEXT), max_size=8))
def test_any_cues_give_the_same_sentences_with_times(cues):
    timed = list(subtitles.timed(document(cues), Intake("en")))
    assert [one for one, _ in timed] == list(subtitles.read(document(cues), Intake("en")))
    assert all(0 <= one.earliest <= one.start and one.end <= one.latest for _, one in timed)
