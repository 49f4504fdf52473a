"""What a pretrained model decides, and what it cannot."""

import json
from dataclasses import dataclass, field, replace

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.models.calibrations import USUAL_MODEL, calibration
from cloze_ai.models.interface import Guess
from cloze_ai.models.transformer import Transformer
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.words.query import Query


@dataclass(frozen=True)
class Partial:
    """Sure of the gap in a sentence with one word, and lost in any other."""

    liked: str
    rivals: dict = field(default_factory=dict)
    calibration: dict = field(default_factory=lambda: calibration(USUAL_MODEL, "sv"))

    def guess(self, blanks, *, quick=False):
        return [
            Guess(6 * (self.liked not in b.text), (self.rivals,) * len(b.spans), tuple(self.rivals))
            for b in blanks
        ]


@pytest.fixture
def found(library):
    def search(query, model):
        resources = load_resources(library, "sv")
        resources = replace(resources, best_model=model) if model else resources
        return suggest_word(
            Query.parse(query, resources.language), resources, Options()
        ).suggestions

    return search


USUAL = "Tjuven dömdes till två års fängelse."


def test_it_outvotes_the_quick_model_a_name_and_length(over, found):
    liked = "Anna cyklade med sin lilla syster förbi ett gammalt fängelse på vägen hem från skolan."
    over(USUAL, liked)
    assert found("fängelse", None)[0].sentence == USUAL
    assert found("fängelse", Partial("cyklade"))[0].sentence == liked


@pytest.mark.parametrize(
    "unfit",
    [
        "Dömd till livstids fängelse, cyklade",
        "Han cyklade förbi Kumla Fängelse i går.",
        "Fängelsedirektören cyklade till sitt fängelse.",
        "Han cyklade till ett fängelseJUST NU och ett stort fängelse | hem.",
    ],
)
def test_an_unfit_sentence_never_comes_first(over, found, unfit):
    over(unfit, "Men Anna såg också ett fängelse, säger han.")
    assert "cyklade" not in found("fängelse", Partial("cyklade"))[0].sentence


def test_it_has_the_last_word_on_a_homograph(over, found):
    over("De vill ha mat och resa.", "Vi gör en resa till fjällen.")
    verbs = dict.fromkeys(("åka", "sova", "äta", "arbeta"), 0.2)
    nouns = dict.fromkeys(("dryck", "bil", "musik", "vila"), 0.2)

    def sentences(rivals):
        return [s.sentence for s in found("en resa", Partial("mat", rivals))]

    assert "De vill ha mat och resa." in set(sentences(nouns)) - set(sentences(verbs))


def test_a_rival_is_a_real_word_of_the_gaps_class_gender_and_form(over, found):
    over("Hon skar brödet med en kniv.")
    wrong = "fäng stockholm springa knivar gaffeln svärd bröd och s"
    proposed = dict.fromkeys([*wrong.split(), "gaffel", "sax"], 0.05)
    assert found("kniv", Partial("", proposed))[0].rivals == ("gaffel", "sax")


def test_a_phrase_has_no_rivals(over, found):
    over("Skynda dig, annars missar vi bussen!")
    assert found("skynda sig", Partial("", {"spring": 0.5}))[0].rivals == ()


def test_it_is_used_for_a_word_a_sentence_and_a_score_but_not_in_a_hurry(
    over, install_model, tmp_path
):
    suggester, gaps = over(USUAL), tmp_path / "gaps.jsonl"
    gaps.write_text(json.dumps({"sentence": USUAL.replace("fängelse", "___"), "word": "fängelse"}))

    def losses(**options):
        results = (suggester.suggest(query, Options(**options)) for query in ("fängelse", USUAL))
        return [
            next(s.cross_entropy for s in r.suggestions if s.word == "fängelse") for r in results
        ]

    before = losses()
    install_model()
    scored = json.loads(CliRunner().invoke(main, ["score", str(gaps), "--lang", "sv"]).output)
    assert losses() == pytest.approx([scored["cross_entropy"]] * 2, abs=0.02)
    assert losses(hurry=True) == before != losses()


def test_a_blend_chooses_the_first_five_and_its_lstm_the_rest(library, install_model, monkeypatch):
    install_model()
    guess, read = Transformer.guess, []
    monkeypatch.setattr(
        Transformer, "guess", lambda *both, quick: read.extend(both[1]) or guess(*both, quick=quick)
    )
    five = Suggester(library, "sv").suggest("vara").suggestions
    for_five = read.copy()
    read.clear()
    ten = Suggester(library, "sv").suggest("vara", Options(10)).suggestions
    assert {one.sentence for one in five} <= {blank.text for blank in for_five}
    assert (len(ten), ten[:5], read) == (10, five, for_five)


def test_one_download_serves_a_language_with_no_pack(library, install_model):
    library.import_text("Wir sahen einen alten Hund im Garten.", "de", name="few")
    before = Suggester(library, "de").suggest("Hund").suggestions[0].cross_entropy
    install_model()
    assert Suggester(library, "de").suggest("Hund").suggestions[0].cross_entropy != before
