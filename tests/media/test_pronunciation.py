import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.media.ipa import agree, as_espeak_writes, from_respelling, in_letters
from cloze_ai.media.pronunciation import Pronunciation
from cloze_ai.media.voice import phonemes

pytest.importorskip("piper", reason="needs the extra `media`")


def said(word, word_class, marked, own=(), others=(), language="en"):
    """The phonemes of a word, and of a sentence that has it between bars."""
    start, end = marked.index("|"), marked.rindex("|") - 1
    sound = Pronunciation(word, word_class, language, language, own, others)
    return sound.word, sound.in_sentence(marked.replace("|", ""), [(start, end)])


@pytest.mark.parametrize(
    ("word", "word_class", "own", "other", "marked", "alone", "within"),
    [
        ("lead", "noun", "lɛd", "liːd", "Pipes were made of |lead|.", "lˈɛd", "lˈɛd."),
        ("lead", "noun", "liːd", "lɛd", "Our team took the |lead|.", "lˈiːd", "lˈiːd."),
        ("lead", "noun", "lɛd", "liːd", "They lead us to |lead| mines.", "lˈɛd", "lˈiːd.*lˈɛd "),
        ("lead", "verb", "liːd", "lɛd", "She |led| the way.", "lˈiːd", "lˈɛd "),
        ("wind", "verb", "waɪnd", "wɪnd", "Paths |wind| through it.", "wˈaɪnd", "wˈaɪnd "),
        ("wind", "verb", "waɪnd", "wɪnd", "The old road |winds| uphill.", "wˈaɪnd", "wˈaɪndz "),
        ("wind", "noun", "wɪnd", "waɪnd", "It is open to |wind|.", "wˈɪnd", "wˈɪnd."),
        ("record", "verb", "ɹɪˈkɔːd", "ˈɹɛkɔːd", "Cameras |record| it.", "ɹɪkˈɔːd", "ɹɪkˈɔːd "),
        ("record", "verb", "ɹɪˈkɔːd", "ˈɹɛkɔːd", "The dial |records| it.", "ɹɪkˈɔːd", "ɹɪkˈɔːdz"),
        ("record", "noun", "ˈɹɛkɚd", "ɹɪˈkɔɹd", "From record to |record|", "ɹˈɛkɔːd", "ɹˈɛkɔːd$"),
        ("live", "adjective", "laɪv", "lɪv", "We saw you |live|.", "lˈaɪv", "lˈaɪv."),
        ("live", "verb", "lɪv", "laɪv", "Where do lions |live|?", "lˈɪv", "lˈɪv."),
        ("live", "verb", "lɪv", "laɪv", "Her son |lives| here.", "lˈɪv", "lˈɪvz "),
        ("bass", "noun", "/bæs/", "/beɪs/", "He caught a |bass|.", "bˈas", "bˈas."),
    ],
)
def test_a_homograph_has_the_dictionarys_sound(word, word_class, own, other, marked, alone, within):
    of_word, of_sentence = said(word, word_class, marked, [own], [other])
    assert of_word == alone and re.search(within, of_sentence)


def test_the_word_class_alone_settles_a_noun_and_its_verb():
    assert said("wind", "verb", "Paths |wind|.")[1].endswith("wˈaɪnd.")
    assert said("record", "verb", "Cameras |record|.", ["ˈɹɛkɔːd"])[0] == "ɹɪkˈɔːd"


@pytest.mark.parametrize(
    ("word", "word_class", "marked", "own"),
    [
        ("lead", "noun", "It is made of |lead|.", []),
        ("lead", "noun", "It is made of |lead|.", ["lɛd", "liːd"]),
        ("wind", "", "Paths |wind|.", []),
        ("tear up", "", "Do not |tear up| the letter.", []),
        ("read", "verb", "She |read| it last night.", ["ɹiːd"]),
        ("wind", "verb", "He |wound| the clock.", ["waɪnd"]),
    ],
)
def test_a_sentence_whose_word_is_in_doubt_gets_no_sound(word, word_class, marked, own):
    assert said(word, word_class, marked, own)[1] == ""


@pytest.mark.parametrize(
    ("language", "word", "listed", "marked", "alone", "within"),
    [
        ("de", "Phänomen", "[fɛnoˈmeːn]", "Ein |Phänomen|.", "fˌɛnomˈeːn", "fˌɛnomˈeːn"),
        ("de", "Tenor", "[teˈnoːɐ̯]", "Der |Tenor| singt.", "tenˈoːɐ", "tenˈoːɐ"),
        ("it", "ancora", "/ˈan.ko.ra/", "Getta la sua |ancora|.", "ˈankora", " ˈankora"),
        ("ru", "замок", "за́мок", "Это старый |замок|.", "zˈɑmʌk", "zˈɑmʌk"),
        ("sv", "alkov", "alkˈåːv", "Han sover i |alkoven|.", "alkˈoːv", "alkˈoːvən"),
        ("sv", "abbedissa", "²abedˈisːa", "Två |abbedissor|.", "abədˈɪsa", "abədˈɪs[^a]"),
        ("sv", "aktion", "akɧˈoːn", "En |aktion|.", "akɧˈuːn", "akɧˈuːn"),
        ("sv", "sol", "/suːl/", "En |sol|.", "sˈuːl", "sˈuːl"),
        ("en", "tomato", "tuh-MAY-toh", "A |tomato|.", "təmˈɑːtəʊ", "təmˈɑːtəʊ"),
        ("en", "cat", "ねこ", "A |cat|.", "kˈat", "kˈat"),
    ],
)
def test_other_notations(language, word, listed, marked, alone, within):
    of_word, of_sentence = said(word, "noun", marked, [listed], language=language)
    assert of_word == alone and re.search(within, of_sentence)


def test_brackets_are_text_and_not_phonemes():
    assert phonemes("a [[cat]]\0 ♪", "en") == phonemes("a cat", "en")


@given(st.text("aeouəɪɛbdksɹˈˌːå̯̩͡/[( .,²", max_size=12) | st.text(max_size=12))
def test_any_pronunciation_gives_only_letters_that_the_voice_knows(text):
    ipa = as_espeak_writes(text)
    assert agree(ipa, ipa) and set(in_letters(ipa, "aeoubdksˈ")) <= set("aeoubdksˈ")
    assert "å" not in from_respelling(text, {"å": "o", "a": "a"})
    assert Pronunciation("lead", "noun", "en", "en", [text]).in_sentence(text, [(0, 1)]) is not None
