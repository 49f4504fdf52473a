import html
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.dictionary.article import article_entries, markup_lines
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.tidy import MAX_MEANING, tidy

TEXT = st.text(st.characters() | st.sampled_from(" ,;()[]\n\ud800"), max_size=300)
TAGS = ["<li>", "</li>", "<ex>", "<i>", "</i>", "<br>", "<script>", "</script>", "<![", "<!--"]
MARKUP = st.lists(st.sampled_from([*TAGS, "noun", "1. ", "/a/", "<", "&#", "ord", " "]))


def glosses(markup, word="hus"):
    entries = tidy(article_entries(word, markup_lines(markup), monolingual=False), Counter())
    return [sense.gloss for entry in entries for sense in entry.senses]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<b>hus</b> /hʉːs/<br>house<br>building", ["house", "building"]),
        ("<h1>hus</h1><p>[hʉːs]</p><p>1. house 2. building</p>", ["house", "building"]),
        ("<ul><li>• h<b>ous</b>e<sup>1</sup><li>House</ul>", ["house"]),
        ("<style>b{}</style><script>go()</script><img src=x onerror=go()>house", ["house"]),
        ("n. house, home, house", ["house, home"]),
        ("a &lt;b&gt; tag", ["a <b> tag"]),
        ("(transitive) to house", ["to house"]),
        ("(transitive, slang) to house", ["(slang) to house"]),
        ("hus", ["hus"]),
        ("noun", ["noun"]),
        ("<div>" * 5000 + "house", ["house"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_articles_become_plain_senses(markup, expected):
    assert glosses(markup) == expected


def test_a_long_meaning_ends_at_a_clause():
    first = "a building in which people live, most often one family"
    assert glosses(f"{first}; {'and much more ' * 20}") == [first]


@given(MARKUP)
def test_no_tag_survives(pieces):
    assert not any(tag in gloss for gloss in glosses("".join(pieces)) for tag in ("<li>", "<br>"))


@given(st.text(st.characters(categories=["L", "P", "S"]), min_size=1))
def test_escaped_text_stays_text(text):
    assert [line.text for line in markup_lines(html.escape(text))] == [text]


@given(st.lists(st.builds(Sense, TEXT, TEXT), max_size=4))
def test_tidy_senses_are_short_distinct_and_storable(senses):
    kept = [
        sense
        for entry in tidy([Entry("ord", tuple(senses * 2))], Counter())
        for sense in entry.senses
    ]
    assert len(set(kept)) == len(kept) <= len(senses)
    for text in (text for sense in kept for text in (sense.definition, sense.gloss)):
        assert len(text.encode().decode()) <= MAX_MEANING
        assert "\n" not in text
