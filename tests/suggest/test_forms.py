"""The form that the front names, and the grammar line on the back. The text is model-written."""

import json
import zipfile

import pytest

from cloze_ai.language.lexicon import Form, Paradigm
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading, Suggester
from cloze_ai.suggest.word_forms import _printed
from cloze_ai.suggest.words.target import spellings

THIRD, FIRST = "3rd person singular", "1st person singular"
FRONTS = [
    ("es", "pegar", "Pegue una estampilla en el sobre.", "verb, polite imperative, singular"),
    ("es", "pegar", "No pegues el sello en la mesa.", "verb, negative imperative, singular"),
    ("es", "pegar", "Quiero que ella pegue el sello.", f"verb, present subjunctive, {THIRD}"),
    ("es", "pegar", "Hay que pegarlo con cuidado.", "verb, infinitive with pronoun"),
    ("es", "aburrirse", "Me aburría cada vez más.", f"reflexive verb, imperfect, {FIRST}"),
    ("es", "cantar", "Antes cantaba en un coro.", f"verb, imperfect, 1st or {THIRD}"),
    ("es", "cantar", "Ayer, Pedro cantaría en el coro.", f"verb, conditional, {THIRD}"),
    ("es", "cantar", "Cantamos en la iglesia.", "verb, present or preterite, 1st person plural"),
    (
        "es",
        "cantar",
        "Canta una canción bonita.",
        f"verb, present, {THIRD}; or imperative, singular",
    ),
    ("es", "cantar", "¿Canta usted en el coro?", f"verb, present, {THIRD}"),
    ("es", "bonito", "Tiene unas flores bonitas.", "adjective, feminine plural"),
    ("es", "libro", "Tiene tres libros nuevos.", "noun, plural"),
    ("es", "sin embargo", "Llueve; sin embargo, salimos.", "phrase"),
    ("fr", "parler", "Je ne lui parle jamais le soir.", f"verb, present, {FIRST}"),
    ("fr", "parler", "Le voisin nous parle souvent.", f"verb, present, {THIRD}"),
    ("fr", "parler", "Parlez plus fort, monsieur.", "verb, imperative, plural"),
    ("fr", "parler", "Parlez-vous bien le russe ?", "verb, present, 2nd person plural"),
    ("fr", "prendre", "Elle a déjà pris le train.", "verb, past participle"),
    (
        "fr",
        "prendre",
        "Il faut que tu prennes le train.",
        "verb, present subjunctive, 2nd person singular",
    ),
    ("de", "anrufen", "Sie ruft ihre Mutter an.", f"verb, present, {THIRD}"),
    ("de", "anrufen", "Ich weiß, dass ihr ihn anrieft.", "verb, preterite, 2nd person plural"),
    ("de", "kaufen", "Wir kaufen oft auf dem Markt.", "verb, present, 1st person plural"),
    ("de", "kaufen", "Wir wollen heute ein Brot kaufen.", "verb, infinitive"),
    ("de", "kaufen", "Er geht, weil die Leute nichts kaufen.", "verb, present, 3rd person plural"),
    ("de", "kaufen", "Kaufen Sie das Brot heute!", "verb, polite imperative"),
    ("de", "besuchen", "Sein Vater besucht uns oft.", f"verb, present, {THIRD}"),
    ("de", "besuchen", "Bis 1925 wurde das Dorf oft besucht.", "verb, past participle"),
    ("de", "besuchen", "Der Zirkus „Roncalli“ besucht unsere Stadt.", f"verb, present, {THIRD}"),
    ("de", "besuchen", "Er hat seine Tante besucht.", "verb, past participle"),
    ("de", "besuchen", "Er sagt, er besuche seine Tante.", f"verb, subjunctive I, {THIRD}"),
    ("de", "Kind", "Er spielt mit den Kindern.", "noun, dative plural"),
    ("de", "Hund", "Die Hunde zogen den Schlitten.", "noun, plural"),
    ("de", "Hund", "Er kauft Futter für Hunde ein.", "noun, plural"),
    ("de", "Hund", "Er gab dem Hunde einen Knochen.", "noun, dative singular"),
    ("de", "Mensch", "Er sah die Menschen am Ufer.", "noun, plural"),
    ("de", "Herz", "Ich danke dir von ganzem Herzen.", "noun, dative singular, or plural"),
    ("it", "parlare", "Domani parleranno con il medico.", "verb, future, 3rd person plural"),
    ("pt", "falar", "Eu falava com o médico.", f"verb, imperfect, {FIRST}"),
]
WORDS = {
    "es": "pegar:verb aburrir:verb cantar:verb tener:verb bonito:adjective libro:noun embargo:noun"
    " cura:noun sartén:noun",
    "de": "anrufen:verb rufen:verb kaufen:verb besuchen:verb Kind:noun See:noun Lehrer:noun"
    " Hund:noun Mensch:noun Herz:noun",
}
"""Dictionaries that tell neither forms nor genders. The other languages have none at all."""
PRIESTS = ["El cura vive junto a la iglesia.", "Hablé con un cura del pueblo."]
CURES = ["Buscan la cura del cáncer.", "Hay una cura para ese mal."]
OTHERS = {
    "es": [*PRIESTS, *CURES, "Ese mal no tiene cura todavía.", "Pon el huevo en la sartén grande."],
    "de": [
        "Wir schwimmen im See hinter dem Haus.",
        "Er fuhr lange zur See.",
        "Der Lehrer ist heute krank.",
    ],
}


@pytest.fixture(scope="module")
def suggester(tmp_path_factory):
    folder, made = tmp_path_factory.mktemp("forms"), {}

    def of(code):
        if code not in made:
            library = Library(folder / code)
            texts = [text for own, _, text, _ in FRONTS if own == code] + OTHERS.get(code, [])
            library.import_text("\n\n".join(texts), code, name="text")
            if code in WORDS:
                rows = (word.replace(":", "\t") + "\tsomething\n" for word in WORDS[code].split())
                (folder / f"{code}.tsv").write_text(
                    "".join(["word\tclass\ttranslation\n", *rows]), "utf-8"
                )
                library.import_dictionary(folder / f"{code}.tsv", code)
            made[code] = Suggester(library, code)
        return made[code]

    return of


def cards(suggester, query, **asked):
    found = suggester.suggest(query, Options(20), **asked).suggestions
    return {card.sentence: card for card in found}


@pytest.mark.parametrize(("code", "query", "sentence", "front"), FRONTS)
def test_the_front_names_the_form(suggester, code, query, sentence, front):
    assert cards(suggester(code), query)[sentence].form == front


@pytest.mark.parametrize(
    ("code", "query", "back"),
    [
        ("es", "tener", "verb · tengo, tuve, tenido"),
        ("es", "sartén", "la sartén · noun · sartenes"),
        ("de", "anrufen", "verb · ruft an, rief an, angerufen"),
        ("fr", "prendre", "verb · prends, prenons, pris"),
    ],
)
def test_the_back_has_the_gender_and_the_principal_parts(suggester, code, query, back):
    assert {card.grammar for card in cards(suggester(code), query).values()} == {back}


@pytest.mark.parametrize(
    ("sentence", "query", "forms"),
    [
        ("Pengar ger ingen lycka i livet.", "lycka", "lyckan"),
        (
            "Han är svensk medborgare sedan i fjol.",
            "medborgare",
            "medborgaren, medborgare, medborgarna",
        ),
        ("Vi kan leverera varorna i morgon.", "leverera", "levererade, levererat"),
    ],
)
def test_a_slip_of_the_tagged_text_is_no_principal_part(over, sentence, query, forms):
    assert cards(over(sentence), query)[sentence].grammar.split(" · ")[2] == forms


@pytest.mark.parametrize(
    ("code", "query", "sentences"),
    [
        ("es", "el cura", PRIESTS),
        ("es", "la cura", CURES),
        ("de", "der See", OTHERS["de"][:1]),
        ("de", "die See", OTHERS["de"][1:2]),
        ("de", "die Lehrer", OTHERS["de"][2:]),
    ],
)
def test_the_article_decides_the_word(suggester, code, query, sentences):
    assert set(cards(suggester(code), query)) == set(sentences)


def test_a_dictionarys_genders_go_by_the_article_with_none_in_the_query(over):
    words = "word\tclass\tgender\ttranslation\ncura\tnoun\tm\tpriest\ncura\tnoun\tf\tremedy\n"
    found = cards(over(*OTHERS["es"], language="es", dictionary=words), "cura")
    meant = dict.fromkeys(PRIESTS, "priest") | dict.fromkeys(CURES, "remedy")
    assert {text: card.definition for text, card in found.items()} == meant


@pytest.mark.parametrize(
    ("query", "reading"), [("att hyra", None), ("hyra", Reading("hyra", "verb"))]
)
def test_a_verb_that_is_asked_for_gets_no_noun(library, query, reading):
    found = cards(Suggester(library, "sv"), query, reading=reading).values()
    assert found and all(card.form.startswith("verb") for card in found)


def test_the_back_drops_a_gender_that_the_articles_belie_and_a_variant_spelling(over):
    sentences = "El ganador habla hoy.", "Hay un ganador aquí.", "No hay ganadores de fútbol."
    words = "word|class|gender|translation|inflections\nganador|noun|f|winner|ganadores\n"
    words += "fútbol|noun|m|soccer|futbol\n"
    suggester = over(*sentences, language="es", dictionary=words.replace("|", "\t"))
    assert cards(suggester, "ganador")[sentences[2]].grammar == "noun · ganadores"
    assert "futbol" not in cards(suggester, "fútbol")[sentences[2]].grammar


def test_a_short_form_is_no_abbreviation():
    avoir = Paradigm("avoir", "verb", forms=(Form("avoir"), Form("a")))
    assert spellings([avoir]) == {"avoir", "a"}


def test_a_taggers_slip_names_no_form(over):
    texts = "They saw a hedgehog in the garden.", "We must postpone the meeting until Friday."
    english = over(*texts, language="en")
    (hedgehog,), (postpone,) = (cards(english, word).values() for word in ("hedgehog", "postpone"))
    assert (hedgehog.form, hedgehog.grammar) == ("noun", "noun · hedgehogs")
    assert postpone.grammar == "to postpone · verb · postpones, postponed"


def test_a_dictionarys_tags_name_the_forms_of_any_language(library, tmp_path):
    tags = {
        "снегом": ["instrumental singular"],
        "снега": ["genitive singular", "nominative plural"],
    }
    rows = [["снег", "", "n", "n", 0, ["snow"], 0, ""]]
    for form, names in tags.items():
        rows.append([form, "", "non-lemma", "", 0, [["снег", [name]] for name in names], 0, ""])
    with zipfile.ZipFile(tmp_path / "wty.zip", "w") as archive:
        archive.writestr("index.json", json.dumps({"title": "wty-ru-en", "format": 3}))
        archive.writestr("term_bank_1.json", json.dumps(rows))
    library.import_dictionary(tmp_path / "wty.zip", "ru")
    library.import_text("Поле покрыто белым снегом.\n\nЗимой было много снега.", "ru", name="text")
    assert {card.form for card in cards(Suggester(library, "ru"), "снег").values()} == {
        "noun, instrumental singular",
        "noun, genitive singular or nominative plural",
    }


def test_of_two_spellings_of_a_genitive_the_usual_one_is_shown():
    pairs = ["Hunds", "Hundes"], ["Königes", "Königs"], ["Herzens", "Herzes"], []
    assert list(map(_printed, pairs)) == ["Hundes", "Königs", "Herzens/Herzes", ""]


def test_the_articles_in_text_outweigh_a_dictionarys_wrong_gender(over):
    verbs = ["llega", "canta", "baila", "espera", "duerme", "trabaja", "cocina", "escribe"]
    texts = [f"El novio {verb} cada día en la ciudad." for verb in verbs]
    table = "word\tclass\tgender\tgloss\nnovio\tnoun\tfeminine\tboyfriend\n"
    spanish = over("Compró un regalo para su novio ayer.", *texts, language="es", dictionary=table)
    assert {card.grammar.split(" · ")[0] for card in cards(spanish, "novio").values()} == {
        "el novio"
    }


def test_a_common_word_shows_no_form_that_text_lacks(over):
    (card,) = cards(over("We had so much fun at the party.", language="en"), "fun").values()
    assert card.grammar == "noun"


def test_a_taggers_rare_slip_is_no_principal_part(over):
    (card,) = cards(over("Många företag gör reklam på tv."), "ett företag").values()
    assert card.grammar.endswith("företaget, företag, företagen")


def test_a_plural_headword_gets_no_singular_article(over):
    table = "word\tclass\tgloss\nmuebles\tnoun\tfurniture\nmueble\tnoun\tpiece of furniture\n"
    texts = "Los muebles del salón son nuevos.", "Ese mueble es muy viejo."
    spanish = over(*texts, language="es", dictionary=table)
    assert not any(
        card.grammar.startswith("el muebles") for card in cards(spanish, "muebles").values()
    )


def test_of_two_listed_plurals_only_one_that_text_has_is_shown(over):
    texts = "El coche tiene un motor nuevo.", "Los motores hacen mucho ruido."
    spanish = over(*texts, language="es", dictionary="word\tclass\tgloss\nmotor\tnoun\tengine\n")
    assert {card.grammar for card in cards(spanish, "motor").values()} == {
        "el motor · noun · motores"
    }
