"""The new words of a text. The sentences are model-written."""

import gc

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.library import texts
from cloze_ai.library.texts import TextReader, keep_text
from cloze_ai.suggest import Options, Reading, Suggester
from cloze_ai.suggest.mining import word_counts

STORY = """Bonden Petronella har ett får och en traktor från 1990 i Ystad.
Varje morgon kör hon traktorn ut på åkern.
Petronella tycker om traktorer.
Hon får mjölk av sina kor."""


@pytest.fixture
def mine(library):
    def run(text, known="", language="sv", **options):
        suggester, read = Suggester(library, language), TextReader(language).pasted(text)
        options = Options(known=suggester.known_words(known.split(",")), **options)
        mined = suggester.mine(read, options)
        words = {word.word: word for word in mined.words}
        return mined, lambda word: suggester.suggest_new(words[word], options).suggestions

    return run


def test_forms_count_together_and_names_numbers_and_known_words_are_left_out(mine):
    mined, _ = mine(STORY, "morgon,köra,mjölk,att få")
    counts = {word.word: word.count for word in mined.words}
    assert (mined.words[0].word, counts["traktor"], counts["tycka om"]) == ("traktor", 3, 1)
    assert {"petronella", "ystad", "1990", "morgon", "köra", "få", "hon", "på"}.isdisjoint(counts)
    assert Reading("får", "noun") in {word.reading for word in mined.words}


def test_the_list_is_the_same_however_the_text_is_cut_into_batches(mine, monkeypatch):
    def listed():
        mined, _ = mine(STORY, "morgon,att få")
        return mined.total, [(word.reading, word.count) for word in mined.words]

    whole = listed()
    monkeypatch.setattr(word_counts, "_BATCH", 1)
    assert listed() == whole


def test_a_phrase_of_known_words_is_new(mine):
    mined, _ = mine("Hon tycker om katter.", "tycka,om,katt")
    assert [word.word for word in mined.words] == ["tycka om"]


@pytest.mark.parametrize("is_on", [True, False])
def test_the_garbage_collector_is_left_as_it_was(mine, is_on):
    """Anki keeps it off."""
    (gc.enable if is_on else gc.disable)()
    try:
        mine(STORY)
        assert gc.isenabled() == is_on
    finally:
        gc.enable()


def test_coverage_is_the_share_of_running_words(mine):
    mined, _ = mine("Anna ser en hund och en katt och 3 hundar.", "se")
    assert [word.word for word in mined.words] == ["hund", "katt"]
    assert (mined.total, mined.coverage(), mined.coverage(mined.words[:1])) == (8, 5 / 8, 7 / 8)


def test_of_words_that_stand_once_the_commoner_comes_first(mine):
    mined, _ = mine("Där finns en lykta och ett hus.", "finnas,där")
    assert [word.word for word in mined.words] == ["hus", "lykta"]


def test_the_texts_own_sentence_comes_first_unless_it_gives_the_word_away(mine):
    own = "Tjuven dömdes till tre års fängelse."
    _, suggest = mine(f"{own}\nHennes paraply låg i ett paraplyställ.")
    first, second, *_ = suggest("fängelse")
    assert (first.sentence, first.source, "starter" in second.source) == (own, "Pasted text", True)
    assert all("starter" in found.source for found in suggest("paraply"))


def test_the_librarys_sentence_has_the_sense_that_the_text_uses(mine):
    line = "Flickan blåste ut alla ljusen på tårtan."  # an example in the starter, so it is sure
    _, suggest = mine(line, blocked=frozenset({"tårta"}))
    first = suggest("ljus")[0]
    assert first.definition.startswith("candle") and not first.is_doubtful
    assert first.in_place_of == line != first.sentence


def test_no_dictionary_form_is_invented(mine):
    mined, _ = mine("They mollified the child, who had measles.", language="en")
    assert {"mollify", "measles"} <= {word.word for word in mined.words}


@pytest.mark.parametrize(
    ("language", "text", "counts"),
    [
        ("de", "Ich rufe dich an. Wir haben die Hunde angerufen.", {"anrufen": 2, "Hund": 1}),
        ("ja", "猫が魚を食べた。私も魚を食べます。", {"食べる": 2, "魚": 2, "猫": 1}),
    ],
)
def test_a_language_with_nothing_imported(mine, language, text, counts):
    assert {word.word: word.count for word in mine(text, language=language)[0].words} == counts


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("sv", " \n1234\n", "no text"),
        (
            "sv",
            "The dog ran over the road and into the house of my friend. " * 3,
            "like English, not Swedish",
        ),
        (
            "sv",
            "Мы долго гуляли в парке и потом пошли домой пить чай.",
            "like Russian, not Swedish",
        ),
        (
            "fr",
            "Nosotros comimos mucho pescado ayer porque teníamos mucha hambre.",
            "like French",
        ),
        ("ja", "我们今天在学校学习了很多新的东西，大家都很高兴。", "like Chinese, not Japanese"),
    ],
)
def test_a_message_names_the_cause(mine, language, text, cause):
    with pytest.raises(ClozeError, match=cause):
        mine(text, language=language)


def test_a_text_past_the_limit_is_refused(mine, monkeypatch):
    monkeypatch.setattr(texts, "MOST_CHARACTERS", 100)
    with pytest.raises(ClozeError, match="longer than 100 characters"):
        mine(STORY)


def test_the_text_joins_the_library_only_when_it_is_kept(library, mine):
    mine(STORY)
    assert not library.home.exists()
    keep_text(library, TextReader("sv").pasted(STORY))
    found = Suggester(library, "sv").suggest("åker", Options(corpus="My texts (sv)")).suggestions
    assert [s.source for s in found] == ["My texts (sv), Pasted text"]
