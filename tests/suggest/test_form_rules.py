import pytest

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.library.counted import load_language
from cloze_ai.models.pack import open_pack
from cloze_ai.suggest.rules.form_rules import form_faults
from cloze_ai.suggest.words.passage import Passage


def faults(language, text, gap=""):
    passage = Passage(Sentence(text), language)
    return set(form_faults(passage, (passage.folded.index(gap),) if gap else ()))


@pytest.mark.parametrize(
    "text",
    [
        "Barnen leker i parken hela dagen.",
        "Leker barnen i parken hela dagen?",
        "Stäng dörren när du går ut.",
        "Ta ett paraply i regnet nu.",
        "Sätt på radion i det lilla köket.",
        "Kom hit med boken på en gång!",
        "En av barnen leker i parken i dag.",
        "Regnar det stannar vi hemma i morgon.",
    ],
)
def test_a_plain_sentence_has_no_fault(sv, text):
    assert faults(sv, text) == set()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Stor brand i gammalt hus.", "fragment"),
        ("Barnen leker i parken hela dagen", "fragment"),
        ("Eftersom det regnade hela dagen.", "fragment"),
        ("Vann loppet med tre sekunder.", "fragment"),
        ("Dömdes till åtta års fängelse i tingsrätten.", "fragment"),
        ("Barnen (som leker i parken är glada.", "fragment"),
        ("Barnen leker i , och parken är stor.", "debris"),
        ("Barnen leker pÃ¥ gatan hela dagen.", "debris"),
        ("Barnen kommer frn skolan och r vldigt hungriga p kvllen.", "debris"),
        ("Barnen leker på skolgården. när solen skiner.", "debris"),
        ("Barnen leker i parken.- Vi är glada.", "debris"),
        ("Han stal en miljon30-åringen är häktad.", "debris"),
        ("Barnen leker i parkenJUST nu.", "debris"),
        ("Lönerna ökar kraftigtDe flesta fick mer.", "debris"),
        ("Det ökade jämfört med 2003.Igår hölls ett möte.", "debris"),
        ("Barnen leker i den / stora parken.", "debris"),
        ("Laget fick 12 3 45 6 poäng i år.", "debris"),
        ("Därför leker barnen i parken hela dagen.", "opener"),
        ("Barnen gillar dock inte denna park.", "leaning"),
        ("Barnen leker i parken, säger läraren.", "speech"),
        ("Polisen utreder ett mord i parken.", "sensitive"),
        ("Barnen leker med Anna hela dagen.", "name"),
    ],
)
def test_each_fault_is_seen(sv, text, fault):
    assert fault in faults(sv, text)


@pytest.mark.parametrize(
    ("text", "has_hole"),
    [
        ("They plan to widen the by a metre.", True),
        ("The city will rebuild a and open it soon.", True),
        ("We visited the the old town.", True),
        ("Hotels are cheap in the off season.", False),
        ("We will move in the near future.", False),
        ("She got an A in history.", False),
        ("Let us sit here for a while.", False),
    ],
)
def test_an_article_without_its_noun_is_a_hole(text, has_hole):
    assert ("debris" in faults(open_pack(BUNDLED / "en").language, text)) == has_hole


def test_violence_is_no_fault_for_a_violent_word(sv):
    assert "sensitive" not in faults(sv, "En mördare begick ett mord i parken.", "mord")


@pytest.mark.parametrize(
    ("code", "text", "is_whole"),
    [
        ("el", "Γιατί δεν ήρθε χθες ο Tom;", True),
        ("el", "και μετά πήγαμε στο σπίτι.", False),
        ("ka", "ძაღლი ბაღში სწრაფად დარბის.", True),
        ("ka", "ძაღლი ბაღში სწრაფად დარბის", False),
        ("he", "הכלב רץ מהר בגינה.", True),
        ("zu", "Ngibona inja enkulu namhlanje;", False),
    ],
)
def test_a_sentence_is_whole_by_the_capitals_and_stops_of_its_script(library, code, text, is_whole):
    assert ("fragment" not in faults(load_language(library, code), text)) == is_whole
