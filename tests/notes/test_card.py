import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cloze_ai.cards.card import Media
from cloze_ai.language.tokens import sentence_key
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.card import preview
from cloze_ai.notes.draft import fields_of
from cloze_ai.notes.existing import sentence_keys
from cloze_ai.notes.settings import Settings

LIVE = r"""{{ }} { } : :: [ ] < > & " ' \ \( \) \[ \] $ {{c2::x}} {{c1:: [sound:a.mp3]
[latex]x[/latex] [$]x[/$] [[type:Text]] [anki:tts]x[/anki:tts] <b> <script>x</script> <!-- &amp;
&lt; {{Word}} image-occlusion:rect å bil"""
nasty = st.lists(st.sampled_from([*LIVE.split(), " "]), max_size=5).map("".join)
on_one_collection = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

SECRETS = {
    "grammar": "SECRET grammar",
    "translation": "SECRET translation",
    "source": "SECRET source",
    "url": "https://example.org/SECRET",
    "rivals": ("SECRET",),
    "other_senses": ("SECRET",),
}


@pytest.fixture
def full(draft):
    mine = {"personal": "SECRET", "meaning": "SECRET", "picture": Media("cell & bars.png")}
    shown = {"definition": "prison", "form": "noun, plural", "hint": "f…"}
    return lambda **extras: draft(
        "Två |SECRETs| stängs.", "SECRET", mine | extras, **shown, **SECRETS
    )


def card_of(col, draft, settings=Settings()):  # noqa: B008
    add_drafts(col, [draft], settings)
    (card,) = col.get_note(max(col.find_notes(""))).cards()
    return card


def page(html):
    """Anki keeps the answer in an attribute of the gap, where nobody sees it."""
    visible = re.sub(r'<style>.*?</style>| data-(cloze|ordinal)="[^"]*"', "", html, flags=re.DOTALL)
    return BeautifulSoup(visible, "html.parser")


@pytest.mark.parametrize(
    "chosen", [Settings(), Settings(speak=True), Settings(note_type="Cloze")], ids=str
)
def test_the_front_gives_nothing_away(col, full, chosen):
    card = card_of(col, full(audio=Media("SECRET.mp3")), chosen)
    front = page(card.question())
    assert "SECRET" not in str(front)
    assert front.get_text(" ", strip=True) == "Två [f…] stängs. prison noun, plural"
    assert front.img
    assert card.question_av_tags() == []
    assert page(card.answer()).get_text().count("SECRET") == 7
    assert card.answer_av_tags()[-1].filename == "SECRET.mp3"


def test_the_preview_is_what_anki_shows(col, draft, full):
    for each in (full(), draft()):
        card = card_of(col, each)
        rendered = [card.question(), card.answer()]
        assert [page(side).prettify() for side in preview(each, "sv")] == [
            page(side).prettify() for side in rendered
        ]


@pytest.mark.parametrize(("language", "direction"), [("ja", None), ("ar", "rtl"), ("yi", "rtl")])
def test_a_card_carries_its_language_and_direction(col, full, language, direction):
    card = card_of(col, full(), Settings(language=language))
    for back in map(page, (card.answer(), preview(full(), language)[1])):
        marks = {div["class"][0]: (div.get("lang"), div.get("dir")) for div in back("div")}
        assert marks["sentence"] == marks["word"] == (language, direction)
        assert marks["grammar"] == (language, "auto")
        assert marks["definition"] == marks["translation"] == (None, "auto")
    assert page(card.question()).select_one(".sentence")["lang"] == language
    flagged = [field["name"] for field in card.note_type()["flds"] if field["rtl"]]
    assert flagged == (["Text", "Word"] if direction else [])


def test_a_pasted_picture_shows_before_it_is_saved(draft):
    front, _ = preview(draft(extras={"picture": Media("paste.jpg", b"abc")}), "sv")
    assert page(front).img["src"] == "data:image/jpeg;base64,YWJj"


def test_a_split_phrase_is_one_card_with_two_gaps(col, draft):
    card = card_of(col, draft("Hon |tycker| inte |om| fisk.", "tycka om", hint="t…"))
    assert card.note()["Text"] == "Hon {{c1::tycker::t…}} inte {{c1::om}} fisk."


def test_only_web_addresses_become_links(draft):
    assert fields_of(draft(source="News", url="javascript:alert(1)"))["Source"] == "News"


@on_one_collection
@given(nasty, nasty.filter(str.strip), nasty, nasty)
@example("{", "a:", "}", "")
@example("", "image-occlusion:rect", "", "")
@example("[", "sound:a}", "]", '"><b>[sound:a]')
def test_no_text_is_taken_for_markup(col, draft, before, answer, after, other):
    texts = {"definition": f"={other}", "source": "s", "url": f"https://example.org/{other}"}
    card = card_of(
        col, draft(f"A {before}|{answer}|{after} z", other, hint=answer[0] + "…", **texts)
    )
    front, back = page(card.question()), page(card.answer())

    def shown(side, part):
        return side.select_one(part).get_text().split()

    assert shown(front, ".sentence") == f"A {before}[{answer[0]}…]{after} z".split()
    assert shown(back, ".sentence") == f"A {before}{answer}{after} z".split()
    assert shown(back, ".cloze") == answer.split()
    assert shown(back, ".definition") == f"={other}".split()
    assert {tag.name for tag in back.find_all()} == {"div", "span", "hr", "a"}
    assert card.question_av_tags() == card.answer_av_tags() == []
    assert not re.search(r"\\[(\[]|\[\[type", card.answer()), "MathJax, or a box to type in"
    assert sentence_key(f"A {before}{answer}{after} z") in sentence_keys(col)
