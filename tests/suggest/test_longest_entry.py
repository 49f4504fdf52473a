"""The longest entry that covers a gap owns it. The sentences are model-written."""

import pytest

from cloze_ai.library.texts import TextReader
from cloze_ai.suggest.notices import Advice

OWNED = [
    ("en", "board", "on board", "All the people on board were saved.", "The board met today."),
    ("en", "give", "give up", "She gave it up last year.", "She gave me a book."),
    ("en", "mind", "make up one's mind", "He made up his mind at last.", "He has a sharp mind."),
    ("es", "merecer", "merecer la pena", "No merece la pena llorar.", "Ella merece un premio."),
    ("es", "ponerse", "ponerse de pie", "El juez se puso de pie.", "El juez se puso el abrigo."),
    ("es", "dar", "darse prisa", "Tienes que darte prisa hoy.", "Tienes que dar un paso."),
    ("sv", "hål", "slå hål på", "Hon slog hål på myten.", "Det är ett hål i väggen."),
    (
        "sv",
        "förhållande",
        "i förhållande till",
        "Det är dyrt i förhållande till lönen.",
        "De har ett bra förhållande.",
    ),
    ("de", "Hand", "zur Hand gehen", "Er geht mir oft zur Hand.", "Meine Hand ist kalt."),
]


@pytest.mark.parametrize(("language", "word", "phrase", "taken", "kept"), OWNED)
def test_a_phrase_takes_its_sentences_and_is_offered(over, language, word, phrase, taken, kept):
    suggester = over(taken, kept, language=language, dictionary=f"{word}\tone\n{phrase}\tother\n")
    result = suggester.suggest(word)
    assert [found.sentence for found in result.suggestions] == [kept]
    assert result.phrases == (phrase,)
    (found,) = suggester.suggest(result.phrases[0]).suggestions
    assert (found.sentence, found.definition) == (taken, "other")


@pytest.mark.parametrize(
    "entry",
    [
        "kniv\t~ på strupen: no choice\t",
        "kniv\t(~ på strupen) no choice\t",
        "kniv\tblade\tkniv på strupen - no choice",
    ],
)
def test_a_phrase_inside_the_words_entry_counts_too(over, entry):
    words = f"word\ttranslation\texample\nkniv\tknife\t\n{entry}\n"
    suggester = over("Han skrev på med kniv på strupen.", dictionary=words)
    result = suggester.suggest("kniv")
    assert not result.suggestions and result.advises(Advice.ONLY_IN_PHRASES)
    assert "kniv på strupen" in result.advice
    assert suggester.suggest("kniv på strupen").suggestions[0].definition == "no choice"


@pytest.mark.parametrize(
    ("language", "word", "sentence", "words"),
    [
        ("en", "go", "We go to school by bus.", "go\tmove\ngo to\tattend"),
        ("sv", "lita", "Jag litar på min vän.", "lita\trely on\nlita på\trely on, trust"),
        (
            "es",
            "pista",
            "Vimos la pista de aterrizaje.",
            "pista\tstrip\npista de aterrizaje\tlanding strip",
        ),
        ("en", "look", "She had a sad look on her face.", "look\tglance\nlook on\twatch"),
    ],
)
def test_a_phrase_that_means_nothing_of_its_own_takes_nothing(
    over, language, word, sentence, words
):
    result = over(sentence, language=language, dictionary=words + "\n").suggest(word)
    assert "Part of a set phrase" not in result.suggestions[0].warnings and not result.phrases


@pytest.mark.parametrize(
    ("word", "sentence", "phrase"),
    [
        ("run", "I ran across an old friend.", "run across"),
        ("brand", "I have a brand new car.", "brand-new"),
    ],
)
def test_words_that_may_have_met_by_chance_only_bring_a_warning(over, word, sentence, phrase):
    words = f"word\tdefinition\n{word}\tone thing\n{phrase}\tanother matter\n"
    suggester = over(sentence, language="en", dictionary=words)
    assert "Part of a set phrase" in suggester.suggest(word).suggestions[0].warnings
    assert phrase not in [found.word for found in suggester.suggest(sentence).suggestions]


def test_the_learners_sentence_gets_a_gap_on_the_whole_phrase(over):
    suggester = over("Es otra frase.", language="es", dictionary="echar de menos\tto miss\n")
    found = {one.word: one for one in suggester.suggest("Yo echo de menos el mar.").suggestions}
    assert found["echar de menos"].definition == "to miss" and "echar" not in found


def test_mining_lists_phrases_and_no_fragments(over):
    filler = "".join(f"palabra{number}\tword\n" for number in range(10, 5011))
    words = "echar de menos\tto miss\ndarse prisa\tto hurry\nvender\tto sell\ncasa\thouse\n"
    text = "Te echo de menos. Ella se dio prisa. Se vende la casa del mr y de su team."
    suggester = over("Me gusta dar flores.", language="es", dictionary=words + filler)
    listed = [word.word for word in suggester.mine(TextReader("es").pasted(text)).words]
    assert {"echar de menos", "darse prisa", "vender", "casa"} <= set(listed)
    assert {"echar", "dar", "prisa", "venderse", "mr", "team"}.isdisjoint(listed)


@pytest.mark.parametrize(
    ("language", "word", "sentence", "words"),
    [
        ("sv", "logistik", "Hon arbetar med logistik i hamnen.", "tik\tbitch\nlogi\tlodging\n"),
        ("en", "testable", "This idea is hardly testable.", "able\tskilled\ntest\ttrial\n"),
    ],
)
def test_an_ending_is_no_last_part(over, language, word, sentence, words):
    suggester = over(sentence, language=language, dictionary=words)
    assert suggester.suggest(word).suggestions[0].definition is None
