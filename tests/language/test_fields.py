import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.language.fields import plain_text, word_of

WORDS = {
    "bil": [
        "bil<br>bilen",
        "<div>bil</div><div>bilen</div>",
        "<div><br></div><img src='a.png'><p>bil",
        "bil[sound:a.mp3]",
        "bil[bi:l]",
        "bil /biːl/",
        "[bi:l]<br>bil",
        "<b>b</b>il",
        "b\u200bi\xadl",
        "bil, bilen, bilar",
        "bil (-en, -ar)",
        "bil -en -ar",
        "bil bilen bilar",
        "bil/vagn",
        "bil; vagn",
        "bil - car",
        "bil: car",
        "bil\tcar",
        '"bil","car"',
        "12. bil",
        "(vard.) bil",
        "<style>b { color: red }</style>bil",
        "Min {{c1::bil::fordon}} är {{c2::röd}}.",
    ],
    "en bil": ["en&nbsp;bil", "(en) bil", "en/ett bil", "en bil bilen bilar", "en bil, bilen"],
    "gå": ["ga\u030a", "g&aring;", "gå!"],
    "tycker om": ["Hon {{c1::tycker}} inte {{c1::om}} fisk."],
    "": ["", "<br>", "[sound:a.mp3]", '<img src="a.png">', "&nbsp;"],
}
AS_THEY_ARE = """att gå|att|ett får|the theory|bit för bit|46:e|EU:s|30-åring|m.fl.|t.o.m.|3,5|don't
c++|a*|"|a<b""".replace("\n", "|").split("|")


@pytest.mark.parametrize(("field", "word"), [(f, w) for w, fields in WORDS.items() for f in fields])
def test_the_word_is_found_in_a_messy_field(field, word):
    assert word_of(field) == word


@pytest.mark.parametrize("word", AS_THEY_ARE)
def test_a_clean_word_stays(word):
    assert word_of(word) == word


def test_plain_text_keeps_lines_apart_and_fills_gaps():
    field = "<div>En {{c1::<b>bil</b>::b…}} &lt;3</div><div>[sound:a.mp3]bilen</div>"
    assert plain_text(field) == "En bil <3\nbilen"


@given(st.lists(st.sampled_from([*'<>[](){}/,:;-& \n\t"å', "bil", "{{c1::", "<br>"])).map("".join))
def test_any_field_gives_one_trimmed_line(field):
    word = word_of(field)
    assert word == " ".join(word.split())
