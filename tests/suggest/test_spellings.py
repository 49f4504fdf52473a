"""Words in the ways that people type them, Turkish, and rare words. The text is model-written."""

import pytest

from cloze_ai.corpus.build import build_corpus
from cloze_ai.corpus.sentence import Sentence
from cloze_ai.language.analogy import Analogy
from cloze_ai.language.building.lemmas import lemma_finder
from cloze_ai.language.building.turkish import TurkishWords
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.words.known import words_in_fields


def bare(text):
    return text.replace("[", "").replace("]", "")


# The language, the right spelling, another, and a sentence with a place for either.
LOOK_ALIKES = [
    ("fr", "sœur", "soeur", "Ma {} habite dans une petite ville."),
    ("fr", "œuf", "oeuf", "Je mange un {} chaque matin."),
    ("ro", "șuviță", "şuviţă", "Are o {} de păr alb pe frunte."),
    ("ro", "știință", "ştiință", "Fizica este o {} foarte veche."),
    ("fa", "کیک", "كيك", "مادرم برای تولد من {} پخت."),
    ("ru", "собака", "соба'ка", "Наша {} спит под столом."),
    ("ja", "プレゼント", "ﾌﾟﾚｾﾞﾝﾄ", "母に{}を買いました。"),
]


@pytest.mark.parametrize("stored", [0, 1], ids=["right text", "typed text"])
@pytest.mark.parametrize(("code", "right", "typed", "frame"), LOOK_ALIKES)
def test_look_alikes_find_each_other(over, library, gapped, code, right, typed, frame, stored):
    in_text, in_dictionary = (right, typed) if stored == 0 else (typed, right)
    in_dictionary = right if code == "ja" else in_dictionary
    over(frame.format(in_text), language=code, dictionary=f"{in_dictionary}\tthing\n")
    (corpus,) = library.items("corpus", code)
    corpus.path.unlink()
    build_corpus(corpus.path, [Sentence(frame.format(in_text))])  # as an earlier import stored it
    suggester = Suggester(library, code)
    for query in (right, typed):
        assert gapped(suggester, query) == [frame.format(f"[{in_text}]")]
        (card,) = suggester.suggest(query).suggestions
        assert (card.word, card.definition) == (right, "thing")


@pytest.mark.parametrize("word", ["bœuf", "œuvre"])
def test_a_ligature_that_neither_the_text_nor_a_dictionary_has(over, word):
    suggester = over("Le boeuf mange dans le pré.\nCette oeuvre est très belle.", language="fr")
    assert suggester.suggest(word).suggestions[0].word == word


@pytest.mark.parametrize(("in_text", "known"), [("soeur", "sœur"), ("sœur", "soeur")])
def test_a_known_word_is_known_however_it_is_typed(over, library, in_text, known):
    suggester = over(f"Ma {in_text} a un chat.", language="fr")
    language = load_resources(library, "fr").language

    def unknown(*words):
        options = Options(known=words_in_fields(["avoir", *words], language))
        return suggester.suggest("chat", options).suggestions[0].unknown

    assert unknown() and not unknown(known)


def test_a_stress_apostrophe_may_end_a_word(over, gapped):
    suggester = over("Кошка пьёт молоко каждое утро.", language="ru")
    assert gapped(suggester, "молоко'") == ["Кошка пьёт [молоко] каждое утро."]


def test_a_hebrew_noun_is_found_after_its_article(over, gapped):
    suggester = over("תסגור את החלון בבקשה!", language="he")
    assert gapped(suggester, "חלון") == ["תסגור את [החלון] בבקשה!"]


def test_a_noun_is_no_suffix_of_a_word_of_time(over, gapped):
    suggester = over("年をとった漁師は毎朝網を直していた。", language="ja")
    assert gapped(suggester, "網") == ["年をとった漁師は毎朝[網]を直していた。"]


def test_an_import_widens_half_width_kana(over, gapped):
    suggester = over("母にﾌﾟﾚｾﾞﾝﾄを買いました。", language="ja")
    assert gapped(suggester, "プレゼント") == ["母に[プレゼント]を買いました。"]


TURKISH = {
    "ışık": "[Işık] odanın içini tamamen aydınlattı.",
    "Irmak": "[Irmak] köyün yanından sessizce akıyor.",
    "inek": "[İnekler] çayırda sakin sakin otluyor.",
    "gitmek": "Dün ablamla okula [gittim].",
    "okul": "Dün ablamla [okula] gittim.",
    "akmak": "Irmak köyün yanından sessizce [akıyor].",
}


@pytest.mark.parametrize("dictionary", ["", "gitmek\tto go\nokul\tschool\n"])
def test_turkish_words_are_found(over, gapped, dictionary):
    suggester = over(*map(bare, TURKISH.values()), language="tr", dictionary=dictionary)
    assert {w: gapped(suggester, w) for w in TURKISH} == {w: [s] for w, s in TURKISH.items()}
    (card,) = suggester.suggest("gitmek").suggestions
    assert (card.word, card.definition) == ("gitmek", "to go" if dictionary else None)
    assert suggester.suggest("Irmak").lemma == "ırmak"


@pytest.mark.parametrize(
    ("spelling", "lemma"),
    [
        ("kitabımızdaki", "kitap"),
        ("ağzı", "ağız"),
        ("hakkı", "hak"),
        ("evdeyim", "ev"),
        ("kalem", "kalem"),
        ("ırmak", "ırmak"),
        ("üniversite'de", "üniversite"),
        ("gidemem", "gitmek"),
        ("başlıyor", "başlamak"),
        ("yiyor", "yemek"),
        ("etti", "etmek"),
        ("yapıldığını", "yapmak"),
        ("öldürdü", "öldürmek"),
        ("tvitleyecekler", "tvitlemek"),
    ],
)
def test_a_turkish_form_has_its_lemma(spelling, lemma):
    assert [word for word, _ in TurkishWords(lemma_finder("tr")).of(spelling)] == [lemma]


@pytest.mark.parametrize("dictionary", ["", "word\tclass\ttranslation\nextol\tverb\tpraise\n"])
def test_a_rare_word_has_its_regular_forms_and_their_class(over, gapped, dictionary):
    text = "The critics [extolled] the virtues of her new novel."
    suggester = over(bare(text), language="en", dictionary=dictionary)
    assert gapped(suggester, "extol") == [text]
    assert suggester.suggest("extol").suggestions[0].form.startswith("verb")


def test_a_rare_word_takes_no_form_of_a_common_one(over, gapped):
    assert gapped(over("We all hoped for better weather.", language="en"), "hopp") == []


def test_forms_follow_from_the_text_where_there_is_no_pack(over, gapped):
    text = "Hier, nous [zorglubions] toute la soirée."
    verbs = "parlions", "chantions", "dansions", "regardions"
    others = (f"Le soir, nous {verb} dans le jardin." for verb in verbs)
    suggester = over(bare(text), *others, language="fr", dictionary="zorgluber\tto scheme\n")
    assert gapped(suggester, "zorgluber") == [text]


def test_one_word_makes_no_analogy():
    words = [("walked", "walk", "verb"), ("talked", "talk", "verb"), ("talks", "talk", "verb")]
    assert Analogy(words).forms("stalk", "verb") == ["stalked"]


def test_a_verb_has_the_forms_that_simplemma_gives_to_another_word(over, gapped):
    texts = "Mañana [vengo] con mi madre.", "Ellos [vienen] en tren.", "¿Por qué no [vienes] hoy?"
    assert set(gapped(over(*map(bare, texts), language="es"), "venir")) == set(texts)


def test_a_sentences_only_possible_verb_is_that_verb(over, gapped):
    texts = "Mi hermana [vino] a vernos el domingo pasado.", "Yo prefiero una copa de vino tinto."
    rows = "word\tclass\ttranslation\nvenir\tverb\tto come\nvino\tnoun\twine\n"
    assert gapped(over(*map(bare, texts), language="es", dictionary=rows), "venir") == [texts[0]]


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_turkish_lemma_finds_the_forms_that_no_dictionary_lists_apart(over, gapped, is_listed):
    texts = "Yeni aparatın vidası çok gevşek.", "Şehrin tek üniversitesi bu yıl açıldı."
    dictionary = "üniversitesi\tits university\n" if is_listed else ""
    suggester = over(*texts, language="tr", dictionary=dictionary)
    assert gapped(suggester, "aparat") == ["Yeni [aparatın] vidası çok gevşek."]
    assert bool(gapped(suggester, "üniversite")) != is_listed
