"""The template in a phone-sized browser that loads each side as a page, as AnkiDroid does."""

import pytest

pytest.importorskip("aqt")
from anki.collection import ImportAnkiPackageRequest
from aqt.qt import QUrl, QWebEnginePage, QWebEngineProfile, QWebEngineSettings, QWebEngineView
from rotating import SENTENCES, add_card, deck_file, place_of, read
from test_rotation_in_anki import set_options, shot

SWITCH = QWebEngineSettings.WebAttribute
PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
{clock}<body class="card{night}"><div id="qa">{side}</div>"""
CLOCK = """<script>{{
  const Real = Date;
  Date = class extends Real {{ constructor() {{ super(2030, 0, {day}, 12); }} }};
}}</script>"""
PROBE = "<script>early = getComputedStyle(document.documentElement).opacity</script>"


class Phone:
    def __init__(self, anki, *, storage=True, scripts=True, dark=False):
        self.anki, self.storage, self.dark, self.day = anki, storage, dark, 1
        self.typing = '<input id="typeans">'
        self.view = QWebEngineView()
        self.profile = QWebEngineProfile(anki.mw)
        self.view.setPage(QWebEnginePage(self.profile, self.view))
        self.view.settings().setAttribute(SWITCH.JavascriptEnabled, scripts)
        self.view.setFixedSize(360, 640)
        self.view.show()

    def js(self, script):
        return self.anki.js(self.view, script)

    def load(self, side):
        side = side.replace("[[type:cloze:Text]]", self.typing)
        side = side.replace("[anki:play:a:0]", '<a class="replay-button"></a>')
        side = side.replace('<div class="definition"', PROBE + '<div class="definition"')
        night = " nightMode night_mode" * self.dark
        page = PAGE.format(clock=CLOCK.format(day=self.day), night=night, side=side)
        (path := self.anki.folder / "side.html").write_text(page, "utf-8")
        loaded = []
        connection = self.view.loadFinished.connect(loaded.append)
        if self.storage:
            self.view.load(QUrl.fromLocalFile(str(path)))
        else:
            self.view.setHtml(page)  # a page of no origin is refused both kinds of storage
        self.anki.wait_until(lambda: loaded)
        self.view.loadFinished.disconnect(connection)
        return read(self.anki, self.view)

    def review(self, card):
        card.load()
        return self.load(card.question()), self.load(card.answer())

    def places(self, card, count):
        return [place_of(*self.review(card)) for _ in range(count)]


def on_phones(anki, package):
    card = add_card(anki)
    anki.col.import_anki_package(ImportAnkiPackageRequest(package_path=package))
    (imported,) = map(anki.col.get_card, anki.col.find_cards("paraply"))
    for name, lacks in {"on": {}, "storage": {"storage": False}, "js": {"scripts": False}}.items():
        for dark in (False, True):
            phone = Phone(anki, dark=dark, **lacks)
            places = phone.places(card, 3)
            assert sorted(places) == ([0, 0, 0] if lacks else [0, 1, 2]), name
            backs = {phone.review(imported)[1]["sentence"] for _ in range(3)}
            assert len(backs) == (1 if lacks else 3)
            for side in ("question", "answer"):
                phone.load(getattr(card, side)())
                shot(anki, phone.view, f"phone-{name}-{dark}-{side}")
            anki.wait_until(lambda: (paper_of(phone) < 100) == dark)  # noqa: B023
            phone.view.close()
    phone = Phone(anki)
    for step in (no_flash, what_comes_between_the_sides, typing, speech, the_first_release):
        step(anki, phone, card)


def paper_of(phone):
    return phone.view.grab().toImage().pixelColor(5, 630).lightness()


def test_a_card_on_a_phone(profile, tmp_path):
    profile.run(on_phones, deck_file(tmp_path))


ADDED = [
    "<br>Note: fängelse is neuter</li>",
    "<ul><li>Note: <b>fängelse</b> is neuter</li></ul></li>",
    "</li><ol><li>Note: <b>fängelse</b> is neuter</li></ol>",
    "<div>Note: fängelse is neuter</div></li>",
]


def with_own_lines(anki):
    phone, card = Phone(anki), add_card(anki)
    note = card.note()
    whole = note["Extra"]

    def sides_with(extra):
        note["Extra"] = extra
        anki.col.update_note(note)
        reviews = [phone.review(card) for _ in range(3)]
        return {back["sentence"][:3]: (front, back) for front, back in reviews}

    for added in ADDED:
        sides = sides_with(whole.replace("</li>", added, 1))
        assert sorted(place_of(*both) for both in sides.values()) == [0, 1, 2], added
        assert [key for key, (_, back) in sides.items() if "is neuter" in back["all"]] == ["Fån"]
    item = "<li>Han satt <b>länge</b> i {{c1::fängelse::f…}}.<div>Translation: Jailed.</div></li>"
    front, back = sides_with(whole[: whole.rindex("<li>")] + item + "</ol>")["Han"]
    assert front["sentence"] == "Han satt länge i [f…]." and "Jailed" not in front["all"]
    assert back["translation"] == "Jailed."


def test_a_line_of_the_learners_shows_on_the_back_alone(profile):
    profile.run(with_own_lines)


def no_flash(_, phone, card):
    phone.load(card.question())
    assert phone.js("early + getComputedStyle(document.documentElement).opacity") == "01"
    assert phone.js("document.documentElement.scrollWidth") <= 360


def front_of(phone, card, place):
    """Reviews until the front is that of this sentence."""
    for _ in range(3):
        front = phone.load(card.question())
        if front["sentence"].startswith(SENTENCES[place][0][:7]):
            return front
        phone.load(card.answer())
    raise AssertionError(f"sentence {place} is never shown")


def what_comes_between_the_sides(anki, phone, card):
    front = front_of(phone, card, 2)
    phone.day += 1
    assert phone.load(card.question()) == front, "midnight, and the front drawn again"
    phone.js("sessionStorage.clear()")
    assert place_of(front, phone.load(card.answer())) == 2, "a restart"

    note = card.note()
    whole = note["Extra"]
    note["Extra"] = whole[: whole.index("<li>")] + whole[whole.rindex("<li>") :]
    anki.col.update_note(note)
    card.load()
    assert place_of(front, phone.load(card.answer())) == 2, "the sentence before it is deleted"
    note["Extra"] = whole.replace("</ol>", "<li>Fångarna utan lucka</li></ol>")
    anki.col.update_note(note)
    assert sorted(phone.places(card, 3)) == [0, 1, 2], "an item with no gap is never asked"

    places = []
    for phone.day in range(3, 30, 3):
        forget = "sessionStorage.clear(); localStorage.clear()"
        phone.js(forget)
        front = phone.load(card.question())
        phone.js(forget)
        places.append(place_of(front, phone.load(card.answer())))
    assert set(places) == {0, 1, 2}, "an app that forgets all has no interval that always repeats"


def typing(anki, phone, card):
    set_options(anki, type_answer=True)
    card.load()
    front_of(phone, card, 1)
    phone.typing = anki.col.compare_answer("fängelse", "fängelset ")
    assert phone.load(card.answer())["typed"] == "fängelset"
    phone.typing = '<span id="typeans">........</span>'
    assert sorted(phone.places(card, 3)) == [0, 1, 2], "the app's own box will do too"


def speech(anki, phone, card):
    set_options(anki, speak=True)
    card.load()
    for _ in range(3):
        phone.load(card.question())
        assert phone.load(card.answer())["sentence"] == card.answer_av_tags()[0].field_text


def the_first_release(anki, phone, card):
    look, note_type = anki.module("notes.card"), card.note_type()
    note_type["css"] = look.CSS
    note_type["tmpls"][0].update(zip(("qfmt", "afmt"), look.sides(""), strict=True))
    anki.col.models.update_dict(note_type)
    assert phone.places(card, 2) == [0, 0]
