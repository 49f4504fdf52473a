import json
import textwrap
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.corpus.readers import Intake, read_corpus, read_document
from cloze_ai.corpus.sentence import Origin
from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document
from cloze_ai.language.tags import Tagged

FIRST, SECOND = BOTH = ["Räven sover, tror jag.", "Ugglan är vaken."]
LINK = "https://example.org/a"
ORIGIN = Origin("I skogen", "2024-05-03", LINK)
ABOUT = f'title="I skogen" datefrom="20240503" url="{LINK}"'
TOKENS = [["Räven", "sover", ",", "tror", "jag", "."], ["Ugglan", "är", "vaken", "."]]
RECORD = {"Title": "I skogen", "date": "2024-05-03T08:00", "url": LINK, "text": " ".join(BOTH)}
CREDIT = "CC-BY 2.0 (France) Attribution: tatoeba.org #1 (ann) & #2 (bo)"


def each(sentence, token):
    return "".join(sentence.format("".join(map(token.format, tokens))) for tokens in TOKENS)


CONTENT = "http://purl.org/rss/1.0/modules/content/"
WITH_ORIGIN = {
    "w": f"<corpus><text {ABOUT}>{each('<sentence>{}</sentence>', '<w>{}</w>')}</text></corpus>",
    "token": f"<text {ABOUT}><p>{each('<sentence>{}</sentence>', '<token>{}</token>')}</p></text>",
    "vrt": f"<text {ABOUT}>\n" + each("<sentence>\n{}</sentence>\n", "{}\tNN\n") + "</text>",
    "jsonl": json.dumps(RECORD) + '\n\n{"id": 2}',
    "json": json.dumps([RECORD], indent=1),
    "csv": f'url,date,title,text\n{LINK},2024-05-03,I skogen,"{FIRST}\n\n{SECOND}"',
    "html": f"""<!DOCTYPE html><title>I skogen</title><link rel=canonical href={LINK}>
        <body class="sidebar-left"><header><p>Välkommen till oss.</header>
        <nav><p>Här är menyn.</nav><div class="cookie-bar">Vi har kakor.</div>
        <article><h1>En lång rubrik</h1><time datetime="2024-05-03"></time>
        <p>R&auml;ven <b>so</b>ver,<br>tror <a href=x>jag</a>.<p>{SECOND}
        <ul><li><a href=y>Läs mer om rävar.</a></ul><script>let a = "<p>Inte det.";</script>
        </article><p>Mer finns här.<footer>Allt är vårt.</footer>""",
    "rss": f"""<?xml version="1.0"?><!-- a > b --><rss xmlns:c="{CONTENT}"><channel>
        <title>Nytt</title>
        <item><title>I skogen</title><link>{LINK}</link><description>Kort text.</description>
        <pubDate>Fri, 03 May 2024 08:00:00 +0200</pubDate>
        <c:encoded><![CDATA[<p>{FIRST}</p><p>{SECOND}</p>]]></c:encoded></item></channel></rss>""",
    "atom": f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>I skogen</title>
        <link rel="edit" href="https://example.org/b"/><link href="{LINK}"/>
        <updated>2024-05-03T08:00:00Z</updated><content type="xhtml">
        <div xmlns="http://www.w3.org/1999/xhtml"><p>{FIRST}</p><p>{SECOND}</p></div>
        </content></entry></feed>""",
}
WITHOUT_ORIGIN = {
    "lines": f"{FIRST}\n{SECOND}",
    "paragraph": f"{FIRST} {SECOND}",
    "tokenised": each("{}\n", "{} "),
    "leipzig": f"1\t{FIRST}\n2\t{SECOND}",
    "conllu": each("# sent_id = 1\n{}\n", "1\t{}\t_\tX\t_\t_\t0\tdep\t_\t_\n"),
    "tatoeba": f"1\tswe\t{FIRST}\n2\teng\tIt rains.\n3\tswe\t{SECOND}\tann\t2020\t2020",
    "numbered": f'1,"{FIRST}"\n2,{SECOND}',
    "one column": f"Text\n{FIRST}\n{SECOND}",
    "markup in a cell": f"id;body\n1;<p>{FIRST}</p><p>{SECOND}</p>",
    "tsv": f"a\t7\t{FIRST}\nb\t8\t{SECOND}",
    "wiki": f'<doc id="1" url="{LINK}" title="I skogen">\nI skogen\n\n{FIRST}\n{SECOND}\n</doc>',
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Räven sover,</i>\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\ntror jag.\n[prassel]\n- Ugglan är -\n\n"
    "3\n00:00:03,000 --> 00:00:04,000\n- vaken.\n",
    "vtt": "WEBVTT\n\nNOTE Inte tal.\n\nstart\n00:01.000 --> 00:02.000 line:0\n<v Ann>Räven...\n\n"
    f"00:02.000 --> 00:03.000\n...sover, tror jag.\n\n00:03.000 --> 00:04.000\n{SECOND}",
}
SAMPLES = WITH_ORIGIN | WITHOUT_ORIGIN


def read(text, language="sv"):
    return list(read_document(pasted_document("a", text), Intake(language)))


def texts(sentences):
    return [sentence.text for sentence in sentences]


@pytest.mark.parametrize("form", SAMPLES)
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_each_format_is_told_by_its_content(form, start, end):
    assert texts(read(start + SAMPLES[form].replace("\n", end))) == BOTH


@pytest.mark.parametrize("form", WITH_ORIGIN)
def test_title_date_and_link(form):
    assert [sentence.origin for sentence in read(SAMPLES[form])] == [ORIGIN, ORIGIN]


def test_a_feed_with_a_stray_ampersand_or_an_html_entity_is_read():
    item = "<title>Räv & uggla</title><description>R&auml;ven sover, tror jag.</description>"
    (found,) = read(f"<rss><channel><item>{item}</item></channel></rss>")
    assert (found.text, found.origin.title) == (FIRST, "Räv & uggla")


def test_an_atom_entrys_link_and_title_are_resolved():
    (found,) = read(
        '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://example.org/"><entry>'
        '<title type="html">I &lt;em>skogen&lt;/em></title><link href="a"/>'
        "<summary>Ett &lt;b> är text här.</summary></entry></feed>"
    )
    assert (found.origin.title, found.origin.url) == ("I skogen", LINK)
    assert found.text == "Ett <b> är text här."


@pytest.mark.parametrize(
    ("feed", "cause"),
    [
        ('<rss><!DOCTYPE a [<!ENTITY e "x">]><channel/></rss>', "declares entities"),
        ("<rss><channel><title>Nytt", "broken XML"),
    ],
)
def test_a_bad_feed_is_refused(feed, cause):
    with pytest.raises(ClozeError, match=cause):
        read(feed)


def test_only_a_web_address_is_a_link():
    assert read(json.dumps(RECORD | {"url": "javascript:alert(1)"}))[0].origin.url == ""


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_hard_wrapped(width):
    sentences = [
        "I somras reste vi med Anna och Erik från Malmö till Umeå för att hälsa på.",
        "Där köpte vi t.ex. bröd, ost och barn- och ungdomsböcker i en liten affär.",
        "Sedan åkte vi hem med en gammal SJ-buss som stannade i varje by.",
    ] * 3
    assert texts(read(textwrap.fill(" ".join(sentences), width))) == sentences


def test_a_csv_of_bare_sentences_keeps_its_commas():
    assert texts(read(f"text\n{FIRST}\n{FIRST}")) == [FIRST, FIRST]


def test_words_split_in_print():
    text = "Mannen dömdes till två års fäng-\nelse och fick lämna sin lägen-\nhet i staden."
    whole = "Mannen dömdes till två års fängelse och fick lämna sin lägenhet i staden."
    assert texts(read(text)) == [whole]


def test_a_hole_stays_visible():
    assert texts(read("It rained. We left. They won by a .\nNobody came."))[2] == "They won by a ."


def test_quotation_marks_saved_as_control_codes():
    assert texts(read("1\tHon sa \x94ja\x94 \x96 igen.")) == ["Hon sa ”ja” – igen."]


@pytest.mark.parametrize(
    "text",
    [
        f"The owl is awake.\t{SECOND}\t{CREDIT}",
        f"2\t{SECOND}\t1\tThe owl is awake.",
        f"{SECOND}\tThe owl is awake.",
        f"Translation;Text\nThe owl is awake.;{SECOND}",
        f"en\tsv\nThe owl is awake.\t{SECOND}",
    ],
)
def test_translations(text):
    assert [(s.text, s.translation) for s in read(text)] == [(SECOND, "The owl is awake.")]


def test_tatoeba_credits_the_chosen_side():
    pair = f"The owl is awake.\t{SECOND}\t{CREDIT}"
    assert read(pair)[0].origin == Origin("Tatoeba, bo", url="https://tatoeba.org/sentences/show/2")
    english = read(pair, "en")[0]
    assert (english.text, english.origin.title) == ("The owl is awake.", "Tatoeba, ann")


@pytest.mark.parametrize(
    "text",
    [
        """<sentence><ne ex="ENAMEX"><w pos="NN" msd="NN.UTR" lemma="|räv|" ref="01" dephead="02"
        deprel="SS">Räven</w></ne><w pos="VB" msd="VB.PRS" lemma="|sova|sov|" ref="02" dephead=""
        deprel="ROOT">sover</w></sentence>""",
        """<sentence><token pos="PM" msd="NN.UTR" baseform="|räv|" ref="1" dephead_ref="2"
        deprel="SS" _tail="\\s">Räven</token><token pos="VB" msd="VB.PRS" baseform="|sova|" ref="2"
        deprel="ROOT">sover</token></sentence>""",
        "<sentence>\nRäven\tPM\tNN.UTR\t|räv|\t|räv..nn.1|\t1\t2\tSS\n"
        "sover\tVB\tVB.PRS\t|sova|\t|sova..vb.1|\t2\t\tROOT\n</sentence>\n",
        "<!-- #vrt positional-attributes: word ref lemma pos msd dephead deprel -->\n<s>\n"
        "Räven\t1\träv\tPM\tNN.UTR\t2\tSS\nsover\t2\tsova\tVB\tVB.PRS\t0\tROOT\n</s>\n",
    ],
)
def test_annotations(text):
    assert read(text)[0].tags == (
        Tagged("Räven", "räv", "name", "NN.UTR", 1, "SS"),
        Tagged("sover", "sova", "verb", "VB.PRS", -1, "ROOT"),
    )


def test_epub_gives_its_chapters(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as book:
        book.writestr("book/ett kapitel.xhtml", f"<html><p>{FIRST} {SECOND}</p></html>")
        book.writestr("book/nav.xhtml", "<html><p>Här är innehållet.</p></html>")
        book.writestr(
            "book/a.opf",
            """<package xmlns:dc="urn:dc"><metadata><dc:title>I skogen</dc:title></metadata>
            <item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            <item id="k" href="ett%20kapitel.xhtml" media-type="application/xhtml+xml"/>
            <spine><itemref idref="n"/><itemref idref="k"/></spine></package>""",
        )
    found = [(s.text, s.origin.title) for s in read_corpus(tmp_path / "a.epub")]
    assert found == [(FIRST, "I skogen"), (SECOND, "I skogen")]


def test_folder(tmp_path):
    files = {
        "a/räv.txt": FIRST,
        "b.html": SAMPLES["html"],
        "c.png": "x",
        "d": "\0",
        "empty.txt": "",
        "README.md": "Läs det här först.",
        ".git/notes": "Det här är dolt.",
        "swe_news_2007-words.txt": "1\toch\t99",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    intake, shares = Intake(), []
    found = [(s.text, s.origin.title) for s in read_corpus(tmp_path, shares.append, intake)]
    assert found == [(FIRST, "räv"), (FIRST, "I skogen"), (SECOND, "I skogen")]
    assert intake.skipped == {"files that are not text": 2}
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: '<?xml version="1.0"?><a>Hej på dig.</a>', "neither a Språkbanken corpus nor"),
        (lambda: SAMPLES["w"][:-5], "broken XML"),
        (lambda: "<sentence>\nRäven\tNN\n", "cut short"),
        (lambda: '{"text": "Hej du."}\n{"text": ', "line 2 is not valid JSON"),
        (lambda: '{"a": ' * 100_000, "nested too deeply"),
        (lambda: '{"name": "Hej du."}', 'field named "text"'),
        (lambda: "a\tb\n1\t2\t3", 'head it "text"'),
        (lambda: f"id,text\n1,{SECOND}\n2,{FIRST}", "more cells than the header"),
        (lambda: "<p>" * 600_000, "over 500,000 tags"),
        (lambda: "<div>" * 2000, "nested over 1,000"),
        (lambda: SAMPLES["conllu"] + "2\tRäven", "line 15 has too few columns"),
    ],
)
def test_bad_input(text, cause):
    with pytest.raises(ClozeError, match=f"^a: .*{cause}"):
        read(text())


@pytest.mark.parametrize("form", SAMPLES)
@given(start=st.floats(0, 1), cut=st.integers(0, 30), noise=st.text('<>&"\t\n{[!-\\u1', max_size=4))
def test_damage_gives_clean_sentences_or_a_message(form, start, cut, noise):
    text = SAMPLES[form]
    place = int(start * len(text))
    with suppress(ClozeError):
        for found in texts(read(text[:place] + noise + text[place + cut :])):
            assert found == " ".join(found.split())


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("audacity-manual.epub", 130),
        ("audacity-manual.html", 130),
        ("elephantsdream.sv.vtt", 100),
        ("sparv_compound_wsd_corpus.vrt", 1),
        ("sparv_xml_export.xml", 31),
        ("swe_sentences.tsv.bz2", 42_000),
        ("tatoeba-swe-eng.zip", 25_000),
        ("wikinews-articles.csv.xz", 12_000),
    ],
)
def test_real_samples(shared, name, least):
    found = texts(read_corpus(shared / "formats/corpora" / name, intake=Intake("sv")))
    assert least <= len(found) < 1.2 * least
    assert not any("\t" in text or "</" in text or "00:00" in text for text in found)
