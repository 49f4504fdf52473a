"""Each ranking feature orders a pair of sentences, and stops doing so when it is switched off."""

from dataclasses import dataclass, field, replace

import pytest

from cloze_ai.models.calibrations import LSTM, NO_MODEL, calibration
from cloze_ai.models.interface import Guess
from cloze_ai.suggest import Options
from cloze_ai.suggest.pipeline import sentences_for
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.scoring import order, score
from cloze_ai.suggest.scoring.weights import FAULTS, LIKENESS
from cloze_ai.suggest.search import Effort, Search
from cloze_ai.suggest.sentences import skim
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve


@dataclass(frozen=True)
class Stub:
    """Finds every gap equally hard, but for sentences with a word of `easy`."""

    calibration: dict = field(default_factory=dict)
    easy: str = "?!"
    rivals: dict = field(default_factory=dict)
    """For the sentences that hold each key."""

    def guess(self, blanks, *, quick=False):
        return [
            Guess(
                1 if self.easy in blank.text else 3,
                (next((r for key, r in self.rivals.items() if key in blank.text), {}),)
                * len(blank.spans),
            )
            for blank in blanks
        ]

    def fits(self, blank, words):
        return [-9] * len(words)


@pytest.fixture
def search(library):
    """Runs the whole pipeline over the library, with a stub for a model."""

    def run(query, model=None, options=None, effort=None, language="sv"):
        model = model or Stub()
        resources = replace(load_resources(library, language), quick_model=model, best_model=model)
        asked = Query.parse(query, resources.language)
        made = Search.of(
            resources, resolve(asked, resources)[0], options or Options(), asked.meaning
        )
        return sentences_for(replace(made, effort=effort or made.effort))

    return run


@pytest.fixture
def lead(search, monkeypatch):
    """By how much one sentence outscores another, with no cost for being alike."""

    def measure(query, better, worse, *arguments, **named):
        with monkeypatch.context() as patch:
            patch.setattr(order, "LIKENESS", dict.fromkeys(LIKENESS, 0))
            patch.setattr(order, "SAME_WORDING", 1)
            scores = {s.sentence: s.score for s in search(query, *arguments, **named)}
        return scores[better] - scores[worse]

    return measure


PLAIN = "Barnen leker i parken hela dagen."
FAULTY = {
    "fragment": ("park", PLAIN, "Barnen leker i parken hela kvällen"),
    "debris": ("park", PLAIN, "Barnen leker i parken | hela kvällen."),
    "opener": ("park", PLAIN, "Men barnen leker i parken hela dagen."),
    "speech": ("park", PLAIN, "Barnen leker i parken, säger läraren."),
    "leaning": ("park", PLAIN, "Barnen leker också i parken hela dagen."),
    "formula": ("skjuta", "Vi ska skjuta på en tavla i dag.", "Vi ska skjuta upp mötet i dag."),
    "participle": (
        "springa",
        "Barnet ska springa över gården nu.",
        "Barnet kom springande över gården nu.",
    ),
    "pronoun": ("park", PLAIN, "Hon leker i parken hela dagen."),
    "sensitive": ("park", PLAIN, "Polisen utreder ett mord i parken."),
    "name": ("park", PLAIN, "Barnen leker med Anna i parken."),
    "more names": ("park", "Barnen leker med Anna i parken.", "Nu leker Erik med Anna i parken."),
    "number": ("park", PLAIN, "Barnen leker i parken i 3 timmar."),
    "aside": ("park", PLAIN, "Barnen leker i parken (hela långa dagen)."),
    "long": ("park", PLAIN, f"{PLAIN[:-1]} när solen skiner och det är varmt ute."),
    "short": ("park", PLAIN, "Barnen leker i parken."),
    "unknown word": ("park", PLAIN, "Barnen springer i parken hela dagen."),
    "other reading": (
        "resa",
        "Vi vill resa till fjällen i vinter.",
        "Vi gör en resa till fjällen.",
    ),
    "doubtful reading": (
        "ett får",
        "Bonden klippte ett får i morse.",
        "Bonden har tio får på sin gård.",
    ),
    "split": ("tycka om", "Alla barn tycker om färsk fisk.", "Alla barn tycker inte om fisk."),
    "other phrase": ("ge sig", "Nu måste vi ge oss till slut.", "Nu måste vi ge oss iväg."),
}
OF_MEANING = {
    "other sense": (
        "ett ljus - candle",
        "Flickan blåste ut alla ljusen.",
        "Stora fönster ger ljus.",
    ),
    "unsure sense": ("ett ljus", "Flickan blåste ut alla ljusen.", "Nu är det ett ljus."),
    "rare sense": ("ett ljus", "Stora fönster ger ljus.", "Flickan blåste ut alla ljusen."),
    "several senses": ("ett ljus", "Flickan blåste ut alla ljusen.", "Nu är det ett ljus."),
    "unlisted sense": ("ett ljus", "Flickan blåste ut alla ljusen.", "Nu är det ett ljus."),
    "unshown sense": ("en kniv", "Kocken tog fram en kniv.", "Nu är det en kniv."),
}
MEANINGS = """word\ttranslation\texample
ljus\tlight\tStora fönster ger ljus.
ljus\tcandle\tFlickan blåste ut alla ljusen.
grönt ljus\tpermission\t
kniv\tknife\tKocken tog fram en kniv.
""" + "".join(f"kniv\tx{letter}\t\n" for letter in "abcdefghijklmno")


ELSEWHERE = "other script", "reflexive", "untranslated", "not in translation", "undefined"
ELSEWHERE += ("unlike translated",)
"""In test_languages.py, test_senses.py and test_partly_translated.py."""


@pytest.mark.parametrize("fault", [f for f in FAULTS if f not in (*OF_MEANING, *ELSEWHERE)])
def test_a_fault_puts_a_sentence_down(over, lead, monkeypatch, fault):
    query, better, worse = FAULTY[fault]
    suggester = over(better, worse)
    known = suggester.known_words(PLAIN[:-1].split()) if fault == "unknown word" else None
    if not known:  # the two sentences differ in their words too
        monkeypatch.setitem(FAULTS, "unknown word", 0)
    assert lead(query, better, worse, options=Options(known=known)) > 0
    monkeypatch.setitem(FAULTS, fault, 0)
    assert lead(query, better, worse, options=Options(known=known)) <= 0


@pytest.mark.parametrize("fault", OF_MEANING)
def test_a_fault_of_meaning_puts_a_sentence_down(over, lead, monkeypatch, fault):
    over(*OF_MEANING[fault][1:], dictionary=MEANINGS)
    on = lead(*OF_MEANING[fault])
    monkeypatch.setitem(FAULTS, fault, 0)
    assert on > lead(*OF_MEANING[fault]) + 0.1


LEADING, VAGUE = "Tjuven dömdes till ett fängelse.", "Flickan cyklade till ett fängelse."
GUESSING = {
    "log_cross_entropy": (LEADING, VAGUE),
    "thin_context": (LEADING, VAGUE),
    "pmi": (LEADING, VAGUE),
    "strongest_pmi": (LEADING, VAGUE),
    "log_prior": (VAGUE, "Flickan cyklade till alla fängelserna."),
    "log_length": ("Vi såg på ett stort gammalt fängelse.", "Vi såg på ett stort fängelse."),
}


@pytest.mark.parametrize(
    ("feature", "weight"),
    [
        pair
        for model in (LSTM, NO_MODEL)
        for pair in calibration(model, "sv").items()
        if pair[0] in GUESSING
    ],
)
def test_a_calibrated_feature_counts(over, lead, feature, weight):
    over(*GUESSING[feature])
    on, off = (
        lead("fängelse", *GUESSING[feature], Stub({feature: own}, "Tjuven")) for own in (weight, 0)
    )
    assert on > off


def test_being_written_for_the_word_counts_and_the_starter_only_in_the_percentage(search):
    def first(**weights):
        return search("paraply", Stub(weights))[0]

    assert first(written_for=1).score == pytest.approx(first().score + 1, abs=0.1)
    assert first(starter=1).score == first().score
    assert first(starter=1).guessability > first().guessability


@pytest.mark.parametrize(
    ("weight", "better", "worse"),
    [("RULED_OUT", {"sluta": 0.5}, {}), ("SYNONYMS", {}, {"börja": 0.5})],
)
def test_the_definition_weighs_the_rivals(over, lead, monkeypatch, weight, better, worse):
    pair = "Matchen inleds klockan sju i kväll.", "Festen inleds klockan sju i kväll."
    over(*pair, dictionary="inleda\tbegin\nbörja\tbegin\nsluta\tstop\n")
    monkeypatch.setitem(FAULTS, "unlisted sense", 0)
    model = Stub({"log_cross_entropy": -1}, rivals={"Matchen": better, "Festen": worse})
    assert lead("inleda", *pair, model) > 0
    monkeypatch.setattr(score, weight, 0)
    assert lead("inleda", *pair, model) == 0


FIRST = "Fången öppnade det gamla fängelset i morse."
ALIKE = {
    "wording": (
        "Fången såg det stora fängelset i går.",
        "Alla fick se ett stort fängelse nyss.",
    ),
    "neighbour": (
        "Alla fick se ett gammalt fängelse nyss.",
        "Alla fick se ett stort fängelse nyss.",
    ),
    "clue": ("Nyss fick fången se ett fängelse.", "Nyss fick flickan se ett fängelse."),
    "form": ("Alla fick nyss se hela fängelset.", "Alla fick nyss se ett fängelse."),
    "sense": ("Alla fick nyss se ett fängelse.", "Tjuven dömdes nyss till ett års fängelse."),
}


@pytest.mark.parametrize("trait", LIKENESS)
def test_likeness_to_a_sentence_above_costs(over, search, monkeypatch, trait):
    like, unlike = ALIKE[trait]
    senses = "word\tdefinition\texample\n"
    senses += f"fängelse\tbyggnad\t{FIRST}\nfängelse\tstraff\t{ALIKE['sense'][1]}\n"
    over(FIRST, like, unlike, dictionary=senses)
    monkeypatch.setattr(order, "SAME_WORDING", 1)
    monkeypatch.setitem(FAULTS, "unsure sense", 0)

    def lead(weight):
        monkeypatch.setattr(order, "LIKENESS", dict.fromkeys(LIKENESS, 0) | {trait: weight})
        model = Stub({"log_cross_entropy": -5}, "öppnade")
        scores = {found.sentence: found.score for found in search("fängelse", model)}
        return scores[unlike] - scores[like]

    assert lead(LIKENESS[trait]) > lead(0) + 0.001


def test_a_near_copy_is_dropped(over, search, monkeypatch):
    over(FIRST, FIRST.replace("i morse", "igen i morse"))
    assert len(search("fängelse")) == 1
    monkeypatch.setattr(order, "SAME_WORDING", 1)
    assert len(search("fängelse")) == 2


AMPLE = Effort(skimmed=600, checked=80, guessed=60, judged=16)
ONE_CHECKED = replace(AMPLE, checked=1)
PREFILTERS = [
    (skim, "PREFILTER_PMI", ONE_CHECKED, "fängelse", LEADING, VAGUE),
    (
        skim,
        "PREFILTER_NOISE",
        ONE_CHECKED,
        "fängelse",
        "Vi såg på ett stort gammalt fängelse.",
        'Vakten (Bo): sa "fånge" om ett fängelse.',
    ),
    (
        skim,
        "SKIM_UNSURE",
        ONE_CHECKED,
        "ett får",
        "Vi såg alla fåren i går.",
        "Bonden får ull och lamm av gården.",
    ),
    (
        skim,
        "SKIM_ARTICLE",
        ONE_CHECKED,
        "ett får",
        "Vi såg ett får i går.",
        "Bonden såg ull på alla fåren.",
    ),
    (
        skim,
        "SKIM_FORM",
        ONE_CHECKED,
        "bil",
        "Vi såg nog bilen i går.",
        "Vi såg nog bilarnas i går.",
    ),
]


@pytest.mark.parametrize(("module", "weight", "effort", "query", "better", "worse"), PREFILTERS)
def test_a_cheap_guess_chooses_what_the_model_reads(
    over, search, monkeypatch, module, weight, effort, query, better, worse
):
    over(worse, better)
    assert [found.sentence for found in search(query, effort=effort)] == [better]
    monkeypatch.setattr(module, weight, 0)
    assert [found.sentence for found in search(query, effort=effort)] != [better]
