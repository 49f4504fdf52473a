"""Languages that have no pack. The sentences are model-written."""

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.language.codes import language_code
from cloze_ai.language.rules import rules_of
from cloze_ai.language.sentences import split_sentences
from cloze_ai.suggest import Options, Suggester


@pytest.fixture
def over(library, tmp_path):
    def make(language, *sentences, dictionary=""):
        library.import_text("\n\n".join(sentences), language, name="text")
        if dictionary:
            rows = "word\tclass\tgender\ttranslation\n" + dictionary.replace("|", "\t")
            (tmp_path / "words.tsv").write_text(rows, "utf-8")
            library.import_dictionary(tmp_path / "words.tsv", language)
        return Suggester(library, language)

    return make


def bare(text):
    return text.replace("[", "").replace("]", "")


FOUND = {
    "es": {
        "decir": "Si sabes la verdad, [dímelo] ahora.",
        "levantarse": "Siempre [me levanto] antes del amanecer.",
        "el perro": "¿Dónde duermen los [perros] del vecino?",
    },
    "fr": {
        "l'hôtel": "Nous dormons à l’[hôtel] ce soir.",
        "se lever": "Nous [nous levons] très tôt ce matin.",
        "écouter": "[Écoutez]-moi bien avant de partir !",
    },
    "it": {"acqua": "Ho bevuto tutta l'[acqua] fredda.", "alzarsi": "Lei [si alza] sempre presto."},
    "pt": {"levantar-se": "Ela [levantou-se] muito cedo ontem."},
    "de": {
        "anrufen": "Sie [ruft] ihre Mutter jeden Abend [an].",
        "sich freuen": "Wir [freuen uns] auf den Sommer.",
        "das Haus": "Die alten [Häuser] stehen am Fluss.",
    },
    "nl": {"schoonmaken": "Hij [maakt] elke week de keuken [schoon]."},
    "ru": {
        "ёлка": "Дети украшают [елку] перед праздником.",
        "соба́ка": "Мы гуляем с [собакой] в парке.",
        "молоко": "Кошка пьёт [молоко́] каждое утро.",
    },
    "ja": {
        "食べる": "昨日は何も[食べませんでした]。",
        "飲[の]む": "毎朝コーヒーを[飲んで]います。",
        "<ruby>高<rt>たか</rt></ruby>い": "あの山はとても[高かった]。",
        "勉強する": "図書館で日本語を[勉強した]。",
        "猫（ねこ）": "うちの[猫]は魚が好きだ。",
    },
    "zh": {"学习": "我们每天都[学习]中文。", "貓": "那隻[貓]在桌子下面睡覺。"},
    # No code or data file knows these.
    "fi": {"koira": "Naapurin [koirat] haukkuvat koko yön."},
    "pl": {"kot": "Mamy w domu dwa czarne [koty]."},
    "ar": {"كتاب": "هذا [كِتَاب] جديد ومفيد جدا."},
    "zu": {"inja": "Ngibona [inja] enkulu namhlanje."},
}


@pytest.mark.parametrize("language", FOUND)
def test_a_word_is_found_in_its_one_sentence(over, gapped, language):
    cases = FOUND[language]
    suggester = over(language, *map(bare, cases.values()))
    assert {query: gapped(suggester, query) for query in cases} == {
        query: [text] for query, text in cases.items()
    }
    warnings = {w for query in cases for w in suggester.suggest(query).suggestions[0].warnings}
    assert warnings <= {"No definition", "Hard to guess"}


@pytest.mark.parametrize(
    ("language", "query", "text"),
    [
        ("de", "rufen", "Sie ruft ihre Mutter jeden Abend an."),
        ("de", "anrufen", "Sie ruft an der Tür nach ihm."),
        ("de", "essen", "Heute war das Essen leider kalt."),
        ("es", "levantarse", "Mi padre me levantó del suelo."),
        ("fr", "s'appeler", "Tu sais que Paul t'appelle souvent."),
        ("ja", "猫", "猫が子猫を連れて歩いている。"),
        ("ja", "本", "それは本当の話です。"),
        ("zh", "学", "我的同学住在北京。"),
    ],
)
def test_another_word_is_not_taken_for_it(over, gapped, language, query, text):
    words = {"de": "essen|verb||to eat\nEssen|noun||food\n"}.get(language, "")
    assert gapped(over(language, text, dictionary=words), query) == []


def test_the_neighbours_tell_a_noun_from_a_verb_that_simplemma_lacks(over, gapped):
    nouns, verbs = ("libro", "coche", "perro", "gato"), ("escribo", "bebo", "leo", "corro")
    around = [f"Ana quiere {a} {noun} ahora." for noun in nouns for a in ("el", "un", "este")]
    around += [f"Yo {verb} {how} aquí." for verb in verbs for how in ("mucho", "poco", "siempre")]
    words = [f"{noun}|noun||thing" for noun in (*nouns, "trabajo")]
    words += [f"{v}|verb||act" for v in ("escribir", "beber", "leer", "correr", "trabajar")]
    pair = "Luis busca un trabajo ahora.", "Yo trabajo mucho en casa."
    more = "Ellos trabajan bien hoy.", "Ellas trabajaron bien ayer."
    suggester = over("es", *around, *pair, *more, dictionary="\n".join(words))
    assert gapped(suggester, "el trabajo") == ["Luis busca un [trabajo] ahora."]
    assert "Yo [trabajo] mucho en casa." in gapped(suggester, "trabajar")


def test_a_girl_is_no_form_of_a_boy(over, gapped):
    suggester = over("es", "Las niñas juegan en el patio.", dictionary="niño|noun|m|boy\n")
    assert gapped(suggester, "niño") == []


@pytest.mark.parametrize(
    ("language", "text", "row", "grammar"),
    [
        ("es", "Ayer compré una mesa nueva.", "mesa|noun||table", "la mesa · noun · mesas"),
        ("es", "Bebo el agua del grifo.", "agua|noun||water", "el agua · feminine noun · aguas"),
        ("it", "Vedo spesso lo zio di Anna.", "zio|noun|m|uncle", "lo zio · noun · zii"),
        (
            "it",
            "Bevo sempre molta acqua fredda.",
            "acqua|noun|f|water",
            "l'acqua · feminine noun · acque",
        ),
        (
            "de",
            "Wir haben einen Hund im Haus.",
            "Hund|noun||dog",
            "der Hund · noun · Hundes, Hunde",
        ),
        ("nl", "Daar loopt een man met een hoed.", "man|noun|m|male", "de man · masculine noun"),
        ("ja", "昨日は魚を食べた。", "食べる|verb||to eat", "verb · たべる · 食べた たべた"),
        ("zh", "我今天要去银行。", "銀行|noun||bank", "noun · yín háng"),
        ("zh", "我今天要去銀行。", "银行|noun||bank", "noun · yín háng"),
    ],
)
def test_the_back_has_the_article_or_the_reading(over, language, text, row, grammar):
    word, *_, meaning = row.split("|")
    word = word if language != "zh" else text[5:7]
    (found,) = over(language, text, dictionary=row).suggest(word).suggestions
    assert (found.grammar, found.definition) == (grammar, meaning)


def test_the_front_names_the_form_and_never_shows_the_word(over):
    words = "猫|noun||cat (also 猫ちゃん), 子猫\n読む|verb||to read\n"
    suggester = over("ja", "うちの猫は魚が好きだ。", "その本は読みませんでした。", dictionary=words)
    (cat,), (read,) = (suggester.suggest(word).suggestions for word in ("猫", "読む"))
    assert (cat.definition, cat.hint) == ("cat", "")
    assert read.form == "verb, polite negative past"


def test_lengths_count_words_where_there_are_no_spaces(over, gapped):
    suggester = over("ja", "猫が好きだ。", "私の家には黒い猫と白い犬がいます。")
    assert gapped(suggester, "猫", max_words=4) == ["[猫]が好きだ。"]
    assert gapped(suggester, "猫", min_words=8) == ["私の家には黒い[猫]と白い犬がいます。"]


@pytest.mark.parametrize(
    ("language", "query", "better", "worse"),
    [
        ("zh", "吃", "我们今天在家吃鱼。", "我們明天在學校吃麵。"),
        (
            "fr",
            "laver",
            "Il est temps de bien laver le chien.",
            "Il est temps de me laver les mains.",
        ),
    ],
)
def test_the_other_script_and_a_doubtful_pronoun_come_last(over, language, query, better, worse):
    suggester = over(language, worse, better, dictionary=f"{query}|verb||something")
    found = suggester.suggest(query).suggestions
    assert [s.sentence for s in found] == [better, worse] and found[0].score > found[1].score + 1


def test_the_translation_chooses_the_sense(library, tmp_path):
    pairs = "I sat on a bench.\tMe senté en un banco.\nThe bank is shut.\tHoy cierra el banco.\n"
    (tmp_path / "pairs.txt").write_text(pairs, "utf-8")
    (tmp_path / "words.tsv").write_text(
        "word\ttranslation\tclass\nbanco\tbank\tn\nbanco\tbench\tn\n"
    )
    library.import_corpus([tmp_path / "pairs.txt"], "es")
    library.import_dictionary(tmp_path / "words.tsv", "es")
    found = Suggester(library, "es").suggest("banco", Options()).suggestions
    assert {s.translation: s.definition for s in found} == {
        "I sat on a bench.": "bench",
        "The bank is shut.": "bank",
    }


def test_a_word_that_is_its_own_translation_is_defined_by_what_explains_it(over):
    suggester = over("fr", "Le train part à midi.", dictionary="train|noun|m|train (rail vehicle)")
    assert suggester.suggest("train").suggestions[0].definition == "rail vehicle"


def test_chinese_that_the_dictionary_lacks_is_cut_again(over, gapped, monkeypatch):
    monkeypatch.setattr("cloze_ai.language.tokenizers.headwords._LARGE_DICTIONARY", 1)
    suggester = over("zh", "我要一杯热茶。", dictionary="我|||I\n要|verb||to want\n")
    assert gapped(suggester, "要") == ["我[要]一杯热茶。"]


def test_a_cognate_defines_its_word(over):
    suggester = over("es", "Mi familia vive en el campo.", dictionary="familia|noun|f|family")
    assert suggester.suggest("familia").suggestions[0].definition == "family"


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [("de", "Ich rufe dich morgen an.", "anrufen"), ("ja", "昨日は魚を食べました。", "食べる")],
)
def test_an_own_sentence_needs_no_corpus(library, language, text, word):
    assert word in {s.word for s in Suggester(library, language).suggest(text).suggestions}


def test_too_little_text_is_said(over):
    advice = over("es", "Mi familia vive en el campo.").suggest("campo").advice
    assert "Too little Spanish text to rank well: 1 sentence." in advice


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("ja", ["彼は「行くよ。待って。」と言った。", "「本当？」", "彼女は笑った！"]),
        ("zh", ["他说：“好。”", "你来吗？", "我来。"]),
        ("fr", ["Il dit : « Viens ici. » ", "M. Roux part."]),
        ("es", ["Vino la Sra. Gil. ", "¿Y tú?"]),
        ("ru", ["Это написал А. С. Пушкин. ", "Он жил в г. Москве."]),
        ("ar", ["أين الكتاب؟ ", "هو هنا."]),
    ],
)
def test_sentences_end_at_their_own_signs(language, sentences):
    found = split_sentences("".join(sentences), rules_of(language))
    assert found == [text.strip() for text in sentences]


@pytest.mark.parametrize(("given", "near"), [("jp", "ja"), ("spanis", "es"), ("ger", "de")])
def test_an_unknown_code_names_the_nearest(given, near):
    with pytest.raises(ClozeError, match=f"the nearest are {near} "):
        language_code(given)
    assert language_code("Spanish") == language_code("español") == "es"


def test_a_language_without_spaces_or_segmenter_is_refused(library):
    with pytest.raises(ClozeError, match="Thai is written without spaces"):
        Suggester(library, "th").suggest("แมว")
