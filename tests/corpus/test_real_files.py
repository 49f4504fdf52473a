"""Files as other programs write them. The text in `cases/` is model-written."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cloze_ai.corpus.readers import Intake, read_corpus, read_document
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document
from cloze_ai.library import Library

CASES = Path(__file__).with_name("cases")
KEY, RUG = "Jag har tappat min nyckel igen.", "Titta under mattan i hallen."
TRAIN = "Om vi inte skyndar oss nu så missar vi sista tåget."
RIGHT = {
    "hyphen.srt": [
        "Vi träffas utanför biblioteket klockan sju i kväll.",
        "Hon har köpt både frukt- och grönsakskorgar till festen.",
        "Jag glömde mitt paraply på bussen i morse.",
    ],
    "speakers.srt": [
        "Har du sett min nyckel någonstans?",
        "Den ligger på bordet i köket.",
        "Då hämtar jag min jacka också.",
        "Ni får inte parkera bilen här.",
        "Jag har glömt min plånbok hemma.",
        "Vi kan ta tåget till staden i stället.",
        "Det är nog min syster som ringer.",
        "Stäng av radion och drick ditt kaffe.",
    ],
    "bilingual.srt": [KEY, RUG, TRAIN],
    "netflix.dfxp": [KEY, TRAIN],
    "aegisub.ass": [KEY, TRAIN.replace("nu", "nu,")],
    "tabs.vtt": [KEY, RUG],
    "lrm.vtt": ["Har du sett min nyckel?", RUG, TRAIN],
    "youtube-auto.vtt": [
        "välkomna tillbaka allihop eftermiddagens uppgift blir hembakade kanelbullar",
        "först smälter vi smöret försiktigt tillsammans med mjölken i kastrullen",
        "därefter behöver degen vila ungefär fyrtio minuter under kökshandduken",
        "fyllningen innehåller rumsvarmt margarin strösocker och ordentligt mycket kanel",
        "bullarna gräddas ganska snabbt mitt i ugnen tills ovansidan blivit gyllenbrun",
        "resterna förvarar jag naturligtvis i frysen eftersom barnbarnen kommer på söndag",
        "berätta gärna i kommentarerna vilka bakverk era familjer brukar uppskatta allra mest",
        "tillsammans med förmiddagskaffet eller efter söndagsmiddagen",
    ],
    "My Clippings.txt": [
        "Fiskaren rodde ut till fyren innan solen gick upp.",
        "När stormen kom drog de upp båten på stranden.",
    ],
    "from-pdf.txt": [
        "Varje sommar åker flickan till sin mormor som bor vid en liten sjö i skogen.",
        "Där brukar de fiska från bryggan tidigt på morgonen.",
        "På eftermiddagen cyklar de till byn och lånar böcker på biblioteket.",
        "När det regnar stannar de inne och ser en gammal film tillsammans.",
        "I augusti flyger hon hem igen.",
    ],
    "news-debris.txt": [
        "Nu har den nya bron över älven öppnat för trafik.",
        "Kommunens chef berättade om beslutet på Facebook.",
        "Han hoppas att fler ska ta cykeln till jobbet.",
        "Lyssna på trafiken innan du går över gatan.",
        "Mer om bygget står på example.org och i dagens tidning.",
    ],
    "wordpress.rss": [
        "I mars sår jag mina tomater i små krukor.",
        "Jorden måste vara varm innan man sätter potatis.",
    ],
}


def case(name):
    return (CASES / name).read_text("utf-8-sig")


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_case_is_told_by_its_content(texts, name, encoding, end):
    assert texts(case(name).replace("\n", end).encode(encoding)) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
@settings(max_examples=25)
@given(start=st.floats(0, 1), cut=st.integers(0, 30), noise=st.text("<>&♪:-\n{[(1", max_size=4))
def test_damage_gives_clean_sentences_or_a_message(name, start, cut, noise):
    text = case(name)
    place = int(start * len(text))
    damaged = pasted_document("a", text[:place] + noise + text[place + cut :])
    with suppress(ClozeError):
        assert all(s.text == " ".join(s.text.split()) for s in read_document(damaged, Intake("sv")))


def test_rolling_captions_converted_to_srt(texts):
    cues = re.sub(r"<[^<>]*>| align.*", "", case("youtube-auto.vtt")).split("\n\n")[1:]
    srt = "".join(f"{i}\n{cue.replace('.', ',')}\n\n" for i, cue in enumerate(cues, 1) if cue)
    assert texts(srt.replace("\n \n", "\n\n"), "a.srt") == RIGHT["youtube-auto.vtt"]


@pytest.mark.parametrize(
    "turn", ["\n12\n\n\f", "\n\n- 12 -\n\n", "\nSida 12 av 30\n", "\n12 (30)\n", "\n\n\f"]
)
def test_a_sentence_goes_on_over_the_end_of_a_page(texts, turn):
    assert texts(case("from-pdf.txt").replace("\n12\n", turn)) == RIGHT["from-pdf.txt"]


@pytest.mark.parametrize("head", ["\n{}\n\fSommar på ön\n", "\n\nSommar på ön {}\n\n"])
def test_running_heads(texts, head):
    pages = (case("from-pdf.txt").replace("\n12\n", head.format(n)) for n in (12, 13))
    assert texts("\n".join(pages)) == 2 * RIGHT["from-pdf.txt"]


@pytest.mark.parametrize(
    "text",
    [
        "Lyssna Anna, nu kommer tåget.",
        "Läs mer på www.Aftonbladet.se eller Amazon.Com i dag.",
        "Skriv till anna@firma.Se om du vill.",
        "Han kan ASP.NET och heter J.Berg på nätet.",
    ],
)
def test_what_only_looks_like_debris_stays(texts, text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    "end",
    [
        "Jag brukar gräva [...]</p>",
        "[&#8230;]</p>",
        "Jag brukar gräva&hellip;</p>",
        'Jag brukar gräva &hellip; <a href="https://example.org/a">Läs mer <b>Potatis</b></a></p>',
        '</p><p>Inlägget <a href="/a">Potatis</a> dök först upp på <a href="/">En blogg</a>.</p>',
        "</p><p>The post Potatis first appeared on Odla.</p>",
    ],
)
def test_the_end_of_a_summary(texts, end):
    item = f"<title>Potatis</title><description><![CDATA[<p>{KEY} {end}]]></description>"
    assert texts(f"<rss><channel><title>Odla</title><item>{item}</item></channel></rss>") == [KEY]


def test_a_summary_may_end_in_a_link(texts):
    item = f"<description><![CDATA[<p>{KEY} Se <a href='/a'>under mattan</a>.</p>]]></description>"
    assert texts(f"<rss><channel><item>{item}</item></channel></rss>") == [KEY, "Se under mattan."]


DECLARED = [
    '<html><meta http-equiv="Content-Type" content="text/html; charset={}"><p>{}</p></html>',
    "<!DOCTYPE html><meta charset={}><p>{}",
    '<?xml version="1.0" encoding="{}"?><rss><item><description>{}</description></item></rss>',
    '<?xml version="1.0" encoding="{}"?><text><sentence>{}</sentence></text>',
]


@pytest.mark.parametrize("form", DECLARED)
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("windows-1250", "Moja siostra często pije gorącą herbatę."),
        ("ISO-8859-2", "Přes řeku vede nový most pro pěší."),
        ("iso-8859-15", "Un œuf coûte 1 €."),
        ("koi8-r", "Да, он тут."),
        ("Shift_JIS", "猫が寝ている。"),
    ],
)
def test_a_declared_encoding(texts, form, encoding, text):
    assert texts(form.format(encoding, text).encode(encoding)) == [text]
    assert texts(form.format(encoding, text).encode()) == [text], "saved again as UTF-8"


@pytest.mark.parametrize(
    "start", [b"", codecs.BOM_UTF8, "Vi går på stan.\n".encode() * 70_000], ids=len
)
def test_a_stray_byte_costs_one_sentence(home, tmp_path, start):
    good = {"Flickan köpte ett rött äpple på torget.", "Sedan åkte de båt över sjön."}
    (tmp_path / "a.txt").write_bytes(
        start + b"Vi satt vid ett kaf\xe9.\n" + "\n".join(good).encode()
    )
    report = Library(home).import_corpus([tmp_path / "a.txt"], "sv")
    stored = {s.text for s in CorpusFile(Library(home).find("a").path).sentences()}
    assert stored - {"Vi går på stan."} == good
    assert report.dropped["with garbled letters (save the file as UTF-8)"] == 1


def test_files_of_other_programs_in_a_folder_are_counted(tmp_path, intake):
    files = {"a.json": "[]", "b.json": '{\n"size": 2}', "c.xml": "<settings/>", "d.txt": KEY}
    (tmp_path / "texts").mkdir()
    for name, text in files.items():
        (tmp_path / "texts" / name).write_text(text, "utf-8")
    assert [s.text for s in read_corpus(tmp_path / "texts", intake=intake)] == [KEY]
    assert intake.skipped == {"files that are not text": 3}


@pytest.mark.parametrize("table", [f"Text\n{KEY}\n{RUG}", f"a\t7\t{KEY}\nb\t8\t{RUG}"])
def test_comments_above_a_table(texts, table):
    assert texts(f"# Exported: 2024-05-03\n# Source: my notes\n{table}", "a.tsv") == [KEY, RUG]


def test_clippings_with_non_breaking_spaces(texts):
    assert texts(case("My Clippings.txt").replace(" ", "\xa0")) == RIGHT["My Clippings.txt"]


def test_a_table_without_end_tags(texts):
    rows = f"<tr><td><b>{KEY}<td><p>{RUG}" * 600
    assert texts(f"<html><table><thead><tr><th>Ett<th>Två<tbody>{rows}</table>") == [KEY, RUG] * 600
    nested = f"<html><table><tr><th><table><tr><td>Bara en rubrik.</table><td>{KEY}</table>"
    assert texts(nested) == [KEY]


def test_a_folded_section_is_text(texts):
    assert texts(f'<div hidden="until-found">{KEY}</div><div hidden>{RUG}</div>') == [KEY]


@pytest.mark.parametrize("comment", ["", "# text = Er geht zum Haus mit dem Hund.\n"])
def test_a_range_in_conllu_is_one_word(found, comment):
    rows = """1 Er er PRON 2,2 geht gehen VERB 0,3-4 zum _ _ _,3 zu zu ADP 5,4 dem der DET 5,\
    5 Haus Haus NOUN 2,6 mit mit ADP 8,7 dem der DET 8,8 Hund Hund NOUN 5,9 . . PUNCT 2"""
    row = "{}\t{}\t{}\t{}\t_\t_\t{}\tdep\t_\t_\n"
    (sentence,) = found(comment + "".join(row.format(*r.split()) for r in rows.split(",")))
    assert sentence.text == "Er geht zum Haus mit dem Hund."
    assert [(tag.form, tag.lemma, tag.head) for tag in sentence.tags[2:5]] == [
        ("zum", "zu", 3),
        ("Haus", "Haus", 1),
        ("mit", "mit", 6),
    ]


def test_the_date_in_tatoebas_cc0_export_is_no_author(found):
    rows = f"1\tswe\t{KEY}\t2019-01-12 19:39:42\n2\tswe\t{RUG}\tann\t2019-01-12\t2019-01-12"
    assert [sentence.origin.title for sentence in found(rows)] == ["Tatoeba", "Tatoeba, ann"]


def test_a_phrases_lemma_is_not_the_tokens(found):
    words = (
        '<w lemma="|i enlighet med:01|enlighet|">enlighet</w><w lemma="|första gången|">gången</w>'
    )
    assert [tag.lemma for tag in found(f"<sentence>{words}</sentence>")[0].tags] == ["enlighet", ""]
