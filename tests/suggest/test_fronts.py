"""The text that a sense, or several, get on the front of a card."""

import pytest

from cloze_ai.dictionary.entry import Sense
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.language import Language
from cloze_ai.language.lexicon import Paradigm
from cloze_ai.suggest.senses.masking import MOST_FRONT_CHARACTERS, front_text, joined_front
from cloze_ai.suggest.senses.wording import hardness
from cloze_ai.suggest.words.target import Target

TWIN = "the same word in your language"


@pytest.fixture(scope="module")
def swedish():
    return Language("sv", BUNDLED / "sv")


@pytest.fixture(scope="module")
def english():
    return Language("en", BUNDLED / "en")


def target(word):
    return Target(word, (frozenset([word]),), (Paradigm(word),))


@pytest.mark.parametrize(
    ("word", "gloss", "front"),
    [
        ("vittne", "witness", "witness"),
        ("varning", "warning", "warning"),
        ("album", "album", TWIN),
        ("álbum", "album (a book for photographs)", "a book for photographs"),
        ("pianist", "pianist (male or of unspecified gender)", TWIN),
        ("privat", "private", f"almost {TWIN}"),
        ("pass", "passport", "~port"),
        ("influensa", "flu; influenza; influensa.", "flu, influenza"),
        ("fängelse", "prison, gaol, (jail [US])", "prison"),
        ("fängelse", "prison, gaol, jail (US)", "prison, jail"),
        ("slag", "kind, sort; type; species; category, class", "kind, sort, type"),
        ("potatis", "(Latin America, Canary Islands, Andalusia) potato", "potato"),
        ("hända", "(reflexive, impersonal, colloquial) to happen", "(colloquial) to happen"),
        ("rida", "to ride [auxiliary haben]", "to ride"),
        ("tårta", "A cake.", "a cake"),
        ("putsa", "to clean, especially with something wet, to brush", "to clean, to brush"),
        ("kåta", "large, round tent with a fire inside", "large, round tent with a fire inside"),
        ("vovve", "doggy, diminutive of hund", "doggy"),
        ("bår", "stretcher (a simple litter that is made to carry the sick)", "stretcher"),
        ("vanligen", "usually", "usually"),
        ("flertal", "plural", "plural"),
    ],
)
def test_a_gloss_gives_a_clean_clue(swedish, word, gloss, front):
    assert front_text(Sense(gloss=gloss), target(word), swedish, "")[0] == front


def test_a_twin_takes_its_definition_and_is_weak_without_one(swedish):
    defined = Sense("bok med tomma blad för foton", "album")
    assert front_text(defined, target("album"), swedish, "") == (defined.definition, False)
    assert front_text(Sense(gloss="album"), target("album"), swedish, "") == (TWIN, True)


@pytest.mark.parametrize(
    ("word", "sense", "front"),
    [
        (
            "shortage",
            Sense("an acute insufficiency", synonyms=("dearth", "famine"), broader=("lack",)),
            "a kind of lack – an acute insufficiency",
        ),
        ("reliable", Sense("worthy of reliance or trust"), "worthy of trust"),
        (
            "portion",
            Sense("the allotment of an amount", synonyms=("apportioning", "share")),
            "share – the allotment of an amount",
        ),
        ("luck", Sense("good fortune", synonyms=("chance",)), "good fortune"),
        ("linear", Sense("like a linear thing; having one dimension"), "having one dimension"),
        ("owned", Sense("being owned by someone; often used with a name"), "being ~ by someone"),
        ("cottage", Sense("A cottage is a small house."), "a small house"),
        ("brave", Sense("If someone is brave, they are not afraid."), "not afraid"),
        ("dice", Sense("play dice"), "play ~"),
    ],
)
def test_a_definition_is_put_in_easy_words(english, word, sense, front):
    assert front_text(sense, target(word), english, "")[0] == front


def test_a_definition_that_sets_out_from_the_word_is_not_weak(english):
    sense = Sense("If you borrow something, you take it for a short time.")
    text = "if you ~ something, you take it for a short time"
    assert front_text(sense, target("borrow"), english, "") == (text, False)


@pytest.mark.parametrize("text", ["word " * 60, "x" * 300, "a; b; " * 40, "(a)", "(a", "~", "1; 2"])
def test_any_text_gives_a_front_that_fits(english, text):
    for sense in (Sense(text), Sense(gloss=text), Sense(text, text[::-1])):
        front, _ = front_text(sense, target("thing"), english, "")
        assert 0 < len(front) <= MOST_FRONT_CHARACTERS and ";" not in front


@pytest.mark.parametrize(
    ("glosses", "front"),
    [
        (["blanket; cover; quilt", "(building) ceiling, roof"], "blanket, cover; ceiling, roof"),
        (["kind, sort; type", "blow; stroke", "battle"], "kind, sort; blow; battle"),
        (["prison, jail", "prison, imprisonment", "to jail"], "prison, jail; imprisonment"),
        (["worm", "mask"], f"worm; {TWIN}"),
    ],
)
def test_several_senses_are_brief_and_repeat_nothing(swedish, glosses, front):
    senses = [Sense(gloss=gloss) for gloss in glosses]
    assert joined_front(senses, target("mask"), swedish, "") == front


def test_several_definitions_give_their_cores_or_two_synonyms(english):
    senses = [
        Sense("sloping land (especially beside water); a shore"),
        Sense("an institution that accepts deposits and lends them", synonyms=("office", "fund")),
    ]
    assert joined_front(senses, target("bank"), english, "") == "sloping land; office, fund"


def test_rare_words_make_a_text_hard(english):
    hard, easy = "a conditional conveyance of property", "money that a bank lends you for a house"
    assert hardness(hard, "mortgage", english) > 3 > hardness(easy, "mortgage", english)
