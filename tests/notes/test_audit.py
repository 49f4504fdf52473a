"""Diagnosing and repairing cloze cards of any note type. The sentences are model-written."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from anki.collection import ExportAnkiPackageOptions
from click.testing import CliRunner

from cloze_ai.cards.audit import Audit
from cloze_ai.cards.repairs import RepairKind, advised, repairs_for
from cloze_ai.cli import main
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.language.cloze_markup import with_hint
from cloze_ai.language.fronts import is_in_language, read_front
from cloze_ai.language.tokens import bracketed
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.cloze_cards import cloze_cards
from cloze_ai.notes.known import search_options
from cloze_ai.notes.repairing import write_repair
from cloze_ai.notes.settings import Settings
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.diagnosing import Examination
from cloze_ai.suggest.resources import load_resources

FAIR = "Han dömdes till livstids {{c1::fängelse}} för mordet."
UNFAIR = "Vi såg ett {{c1::paraply}} i går."
GLOSSES = "orsak\treason, cause\nanledning\treason, cause\nskäl\treason\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """The bundled Swedish pack and the starter, with a few synonyms."""
    folder = tmp_path_factory.mktemp("audit")
    (words := folder / "words.tsv").write_text(GLOSSES, "utf-8")
    (library := Library(folder / "library")).import_dictionary(words, "sv")
    return library


@pytest.fixture
def audit(col, library):
    def run(language="sv"):
        settings, suggester = Settings(language=language), Suggester(library, language)
        cards = cloze_cards(col, col.find_cards(""), settings)
        made = Audit(cards, suggester, search_options(col, settings, suggester), language)
        made.run()
        return made

    return run


def add(col, *fields, note_type="Cloze"):
    note = col.new_note(col.models.by_name(note_type))
    note.fields[: len(fields)] = fields
    col.add_note(note, 1)
    return note


def with_front(col, front):
    note_type = col.models.copy(col.models.by_name("Cloze"), add=False) | {"name": "Theirs"}
    col.models.add_field(note_type, col.models.new_field("Clue"))
    note_type["tmpls"][0]["qfmt"] += front
    col.models.add(note_type)
    return "Theirs"


def make_leech(col, *, suspended=True, place=0):
    note = col.get_note(max(col.find_notes("")))
    card = note.cards()[place]
    card.type, card.queue, card.ivl, card.due, card.lapses = 2, -1 if suspended else 2, 3, 9, 8
    col.update_card(card)
    col.tags.bulk_add([note.id], "leech")


def state(col):
    notes = col.db.all("select flds, tags from notes")
    return notes, col.db.all("select queue, type, due, ivl, factor, reps, lapses from cards")


def repair(col, audit, kind=None, place=0):
    """Make a repair, and check that one undo takes it back and one redo makes it again."""
    checked, before = audit.checked[place], state(col)
    repairs = repairs_for(checked, audit)
    chosen = next(r for r in repairs if r.kind is kind) if kind else advised(checked, repairs)
    write_repair(col, checked, chosen, Settings())
    after = state(col)
    assert [card[1:] for card in after[1]] == [card[1:] for card in before[1]]
    col.undo()
    assert state(col) == before
    col.redo()
    assert state(col) == after
    return col.get_note(checked.card.note_id)


@pytest.mark.parametrize(
    ("field", "number", "sentence", "parts"),
    [
        ("<b>Hon</b>&nbsp;har {{c1::<i>en</i> }}bil.", 1, "Hon har [en] bil.", {}),
        ("{{c1::Hon}} har en {{c2::bil::car}}.", 1, "[Hon] har en bil.", {}),
        ("{{c1::Hon}} har en {{c2::bil::car}}.", 2, "Hon har en [bil].", {"meaning": "car"}),
        ("Hon har {{c1::en {{c2::bil::x}}}} nu.", 1, "Hon har [en bil] nu.", {}),
        ("Hon har {{c1::en {{c2::bil}}::a car}} nu.", 2, "Hon har en [bil] nu.", {}),
        ("Hon har {{c1::en {{c1::bil}}}} nu.", 1, "Hon har [en bil] nu.", {}),
        ("Hon har en {{c1,2::bil}}.", 2, "Hon har en [bil].", {}),
        ("Hon {{c1::tycker}} inte {{c1::om}} fisk.", 1, "Hon [tycker] inte [om] fisk.", {}),
        ("Hon har en {{c1::bil::b...}}.", 1, "Hon har en [bil].", {"letters": "b"}),
        ("Hon har en {{c1::bil::noun}}.", 1, "Hon har en [bil].", {}),
        ("Hon har en {{c1::bil::n.}}.", 1, "Hon har en [bil].", {}),
        ("Bra! Hon har en {{c1::bil}}.", 1, "Bra! Hon har en [bil].", {}),
        (
            "Hon har en {{c1::bil::car, b…}}.",
            1,
            "Hon har en [bil].",
            {"letters": "b", "meaning": "car"},
        ),
        ("Hon (car) har en {{c1::bil}}.", 1, "Hon har en [bil].", {"meaning": "car"}),
        (
            "Hon har en {{c1::bil}}.<br>She has a car.",
            1,
            "Hon har en [bil].",
            {"translation": "She has a car."},
        ),
        (
            "She has a car. – Hon har en {{c1::bil}}.",
            1,
            "Hon har en [bil].",
            {"translation": "She has a car."},
        ),
        ("Det regnar. Hon tar en {{c1::bil}}.", 1, "Det regnar. Hon tar en [bil].", {}),
        ("Hon har en {{c1::bil}}.<br>Han har en {{c2::båt}}.", 2, "Han har en [båt].", {}),
        ("Hon har en {{c1::bil}}. [sound:a.mp3]", 1, "Hon har en [bil].", {"has_media": True}),
        ("毎日[まいにち] {{c1::肉[にく]}}を 食[た]べる。", 1, "毎日[肉]を食べる。", {}),
        ("毎日 {{c1::肉}}[にく]を<ruby>食<rt>た</rt></ruby>べる。", 1, "毎日[肉]を食べる。", {}),
    ],
)
def test_a_front_is_read_as_a_learner_sees_it(field, number, sentence, parts):
    front = read_front(field, number, "ja" if "肉" in field else "sv")
    assert bracketed(front.sentence, front.gaps) == sentence
    assert front == type(front)(front.sentence, front.gaps, **parts)


def test_any_markup_gives_gaps_that_lie_in_the_sentence_and_can_take_a_hint():
    pieces = (
        "{{c1::",
        "{{c2::",
        "::",
        "}}",
        "}}",
        "bil",
        "är",
        " ",
        " ",
        "<br>",
        "(",
        ")",
        ". ",
        "肉",
    )
    pieces += "[にく]", "&nbsp;", "<b>", "[sound:a]", " – ", "\ue000", "<!--", "-->"
    chance, read = random.Random(1), 0
    for _ in range(3000):
        field = "".join(chance.choices(pieces, k=chance.randrange(20)))
        if front := read_front(field, 1, "sv"):
            read += 1
            edges = [edge for gap in front.gaps for edge in gap]
            assert edges == sorted(edges) and 0 <= edges[0] < edges[-1] <= len(front.sentence), (
                field
            )
            assert all(front.sentence[a:b].strip() for a, b in front.gaps), field
            assert "x…" in with_hint(field, 1, "x…")
    assert read > 100


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Vår son dog i kriget.", "sv"),
        ("The mitochondria produce most of the cell's energy.", "en"),
        ("Quiero cambiar de vida.", "es"),
        ("毎日肉を食べる。", "ja"),
    ],
)
def test_a_sentence_is_in_its_language_alone(text, language):
    assert [code for code in ("sv", "es", "ja") if is_in_language(text, code)] == (
        [] if language == "en" else [language]
    )


@pytest.mark.parametrize(
    ("text", "causes", "unjudged"),
    [
        (FAIR, (), None),
        (UNFAIR, ("hard-to-guess",), None),
        (UNFAIR.replace("}}", "::umbrella}}"), (), None),
        (f"{UNFAIR}<div>We saw an umbrella yesterday.</div>", (), None),
        (f'{UNFAIR}<img src="a.jpg">', (), None),
        (
            "Lagrådsremissen om vapenamnestin föranledde "
            "{{c1::kritik::criticism}} från åklagarmyndighetens remissinstanser.",
            ("hard-sentence",),
            None,
        ),
        (
            "Hon blåste ut alla {{c1::ljusen::brightness, daylight}} på tårtan.",
            ("other-sense",),
            None,
        ),
        ("Hon blåste ut alla {{c1::ljusen::candle}} på tårtan.", (), None),
        ("We saw an {{c1::umbrella}} yesterday.", (), "other-language"),
        ("Kriget tog slut år {{c1::1945}}.", (), "no-word"),
        ("Han bor sedan länge i {{c1::Malmö}}.", (), "no-word"),
        ("Vi såg två bil{{c1::ar}} i går.", (), "no-word"),
        ("{{c1::paraply}}", (), "no-word"),
    ],
)
def test_a_card_gets_its_diagnosis(col, audit, text, causes, unjudged):
    add(col, text)
    before = state(col)
    (checked,) = audit().checked
    assert (checked.diagnosis.causes, checked.diagnosis.unjudged) == (causes, unjudged)
    assert state(col) == before


@pytest.mark.parametrize(
    ("front", "clue", "notes", "is_fair"),
    [
        ("<br>{{Clue}}", "We saw an umbrella yesterday.", 1, True),
        ("{{#Clue}}{{hint:Clue}}{{/Clue}}", "umbrella", 1, True),
        ("<!-- {{Clue}} -->", "umbrella", 1, False),
        ("{{Clue}}", "1234", 1, False),
        ("{{Clue}}", "Fill in the gap", 9, False),
    ],
)
def test_another_field_makes_a_gap_fair_if_it_is_a_clue_on_the_front(
    col, audit, front, clue, notes, is_fair
):
    note_type = with_front(col, front)
    for _ in range(notes):
        add(col, UNFAIR, "An umbrella, on the back.", clue, note_type=note_type)
    assert {checked.needs_help for checked in audit().checked} == {not is_fair}


def test_other_cards_and_image_occlusions_are_not_read(col, audit):
    add(col, UNFAIR, "x", note_type="Basic")
    shape = "{{c1::image-occlusion:rect:left=.1:top=.1:width=.2:height=.2}}"
    add(col, shape, '<img src="a.png">', note_type="Image Occlusion")
    assert audit().checked == []


def test_without_a_model_no_gap_is_blamed(col, audit):
    add(col, "Ayer vimos un {{c1::paraguas}} en la calle.")
    make_leech(col)
    made = audit("es")
    (checked,) = made.checked
    assert made.lacks_model and checked.needs_help
    assert (checked.diagnosis.findings, checked.diagnosis.guessability) == ((), None)
    assert "::p…}}" in repair(col, made, RepairKind.FIRST_LETTER)["Text"]


def test_a_stopped_audit_goes_on_where_it_was(col, audit):
    for text in (FAIR, UNFAIR):
        add(col, text)
    whole = audit()
    again = Audit(whole.cards, whole.suggester, whole.options, "sv")

    def stop(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        again.run(stop)
    assert again.left == 1
    again.run()
    assert again.checked == whole.checked


def test_a_suspended_leech_of_another_deck_gets_an_easier_sentence_and_returns(col, audit):
    add(col, UNFAIR, "We saw an umbrella yesterday.<br>My own remark")
    make_leech(col)
    note = repair(col, audit())
    assert "{{c1::paraply" in note["Text"] and "Vi såg" not in note["Text"]
    assert note["Back Extra"].endswith(
        "Earlier sentence: “Vi såg ett paraply i går.”</small><br>"
        "We saw an umbrella yesterday.<br>My own remark"
    )
    assert (note.tags, note.cards()[0].queue) == ([], 2)
    assert not audit().checked[0].needs_help


def test_a_card_that_the_learner_suspended_stays_so(col, audit):
    col.sched.suspend_cards(add(col, UNFAIR).card_ids())
    assert repair(col, audit()).cards()[0].queue == -1


@pytest.mark.parametrize(
    "fields",
    [(UNFAIR.replace("såg", "{{c2::såg}}"), ""), (UNFAIR, "[sound:sentence.mp3]")],
    ids=["sibling", "sound"],
)
def test_a_sentence_that_more_depends_on_stays_and_gets_a_sense(col, audit, fields):
    add(col, *fields)
    make_leech(col)
    made = audit()
    assert [one.card.is_leech for one in made.checked] in ([True], [True, False])
    kinds = {one.kind for one in repairs_for(made.checked[0], made)}
    assert kinds == {RepairKind.FIRST_LETTER, RepairKind.OTHER_SENSE}
    text, back = repair(col, made).fields
    assert (re.sub("::umbrella[^}]*", "", text), back) == fields and text != fields[0]


def test_a_leech_whose_synonym_fits_gets_a_first_letter(col, audit):
    add(col, "Det finns ingen {{c1::orsak::reason}} till oro.")
    make_leech(col, suspended=False)
    made = audit()
    assert "anledning" in made.checked[0].diagnosis.findings[0].subjects
    assert repair(col, made)["Text"] == "Det finns ingen {{c1::orsak::reason, o…}} till oro."
    assert not audit().checked[0].needs_help


def test_our_hard_word_gets_more_sentences_and_then_a_letter_for_each(col, audit, draft):
    own = draft(
        "Det regnar, så ta med ett |paraply|.",
        "paraply",
        {"personal": "Mine"},
        definition="umbrella",
    )
    add_drafts(col, [own], Settings())
    make_leech(col)
    made = audit()
    assert made.checked[0].diagnosis.causes == ("hard-word",)
    note = repair(col, made)
    (checked,) = (made := audit()).checked
    assert len(checked.card.fronts) > 1 and note["Personal"] == "Mine"
    repair(col, made, RepairKind.FIRST_LETTER)
    fronts = tuple(replace(front, letters="p") for front in checked.card.fronts)
    assert audit().checked[0].card.fronts == fronts


def test_our_card_takes_the_right_sense_and_keeps_the_learners_wording(col, audit, draft):
    marked, wording = "Hon blåste ut alla |ljusen| på tårtan.", "brightness, daylight"
    add_drafts(col, [draft(marked, "ljus", definition=wording, form="noun, plural")], Settings())
    note = repair(col, audit())
    assert re.fullmatch('candle.*<br><small class="form">noun, plural</small>', note["Definition"])
    assert f"Earlier definition: {wording}" in note["Extra"]


def test_a_leech_that_rotates_loses_its_hard_sentence_alone(col, audit, draft):
    hard = "Lagrådsremissen om vapenamnestin låg under åklagarmyndighetens |paraply|."
    first = draft("Det regnar, så ta med ett |paraply|.", "paraply", definition="umbrella")
    second = draft(hard, "paraply", definition="umbrella").suggestion
    add_drafts(col, [replace(first, others=(second,))], Settings())
    assert not audit().checked[0].needs_help
    make_leech(col)
    made = audit()
    assert (made.checked[0].place, made.checked[0].diagnosis.causes) == (1, ("hard-sentence",))
    repair(col, made)
    kept, new = audit().checked[0].card.fronts
    assert kept.sentence == first.suggestion.sentence and "Lagråd" not in new.sentence


def test_a_contraction_is_no_hard_word(col, audit):
    add(col, "She wouldn't, couldn't and shouldn't {{c1::brush}} her teeth, and he didn't.")
    assert "hard-sentence" not in audit("en").checked[0].diagnosis.causes


def test_a_hint_with_a_choice_is_not_spoilt(col, audit):
    add(col, "Det finns ingen {{c1::orsak::orsak / verkan}} till oro.")
    make_leech(col)
    made = audit()
    assert made.checked[0].diagnosis.causes == ("hard-word",)
    assert repairs_for(made.checked[0], made) == []


@pytest.mark.parametrize("is_alike", [True, False])
def test_a_sentence_model_speaks_for_a_word_that_is_like_its_sentence(library, is_alike):
    class Meanings:
        def vectors(self, blanks):
            rows = np.eye(len(blanks))[[0] * len(blanks) if is_alike else slice(None)]
            return np.stack([rows, rows], axis=1)

    resources = replace(load_resources(library, "sv"), meanings=Meanings())
    front = read_front("Vi behöver mer {{c1::honung}} till i morgon.", 1, "sv")
    causes = Examination(front, resources, Options()).diagnose().causes
    assert ("hard-to-guess" in causes) != is_alike


def test_a_note_that_has_changed_is_not_repaired(col, audit):
    note = add(col, UNFAIR)
    checked = (made := audit()).checked[0]
    chosen = advised(checked, repairs_for(checked, made))
    note["Back Extra"] = "Written meanwhile"
    col.update_note(note)
    with pytest.raises(ClozeError, match="has changed"):
        write_repair(col, checked, chosen, Settings())


def test_the_command_prints_each_cloze_card_and_leaves_the_file_alone(col, library, tmp_path):
    for text in (UNFAIR, "We saw an {{c1::umbrella}} {{c2::yesterday}}.", FAIR):
        add(col, text)
    make_leech(col)
    package, options = tmp_path / "deck.apkg", ExportAnkiPackageOptions(with_scheduling=True)
    col.export_anki_package(out_path=str(package), options=options, limit=None)
    before = package.read_bytes()

    def run(path, *more):
        return CliRunner().invoke(
            main, ["audit", str(path), "--home", str(tmp_path / "home"), *more]
        )

    lines = map(json.loads, run(package, "--lang", "sv", "--json").stdout.splitlines())
    assert [(o["word"], o["problems"], o["guessability"] is None) for o in lines] == [
        ("paraply", ["hard-to-guess"], False),
        ("umbrella", [], True),
        ("yesterday", [], True),
        ("fängelse", ["hard-word"], False),
    ]
    printed = run(package, "--lang", "sv").stdout
    assert "Vi såg ett [paraply] i går.\n  The gap cannot be guessed" in printed
    assert printed.endswith("2 cards checked, 2 need help, 2 left alone\n")
    assert package.read_bytes() == before
    package.write_bytes(before[:200])
    failed = run(package, "--lang", "sv")
    assert failed.exit_code and failed.stderr.count("\n") == 1 and "deck.apkg" in failed.stderr
