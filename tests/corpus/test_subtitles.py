import pytest

from cloze_ai.corpus.readers import Intake, read_document
from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document

KEY, RUG = "Jag har tappat min nyckel igen.", "Titta under mattan i hallen."
PAIRS = {
    KEY: "I have lost my key again.",
    RUG: "Look under the rug in the hall.",
    "Vi måste gå hem innan det börjar regna.": "We have to go home before it starts to rain.",
}


def srt(*cues, step=3):
    """A bar is a line break."""
    timing = "{}\n00:00:{:02},000 --> 00:00:{:02},900\n{}\n\n"
    return "".join(
        timing.format(i + 1, i * step, i * step + 2, cue.replace("|", "\n"))
        for i, cue in enumerate(cues)
    )


@pytest.mark.parametrize(
    "noise",
    [
        ["(dörren|stängs)"],
        ["[telefonen ringer", "i rummet bredvid]"],
        ["♪ Månen lyser", "över ängen", "och jag längtar hem ♪"],
        ["♪ Månen lyser ♪|♪ över ängen ♪"],
        ["<i>♫ Månen lyser|över ängen</i>"],
        ["♪ Månen lyser|♪ över ängen"],
        ["Månen lyser|över ängen ♪"],
        ["# Månen lyser|över ängen #"],
        ["♪♪"],
        ["* Dörren stängs *"],
        ["DÖRREN STÄNGS"],
        ["- [suckar]|- (skrattar)"],
    ],
)
def test_sounds_and_songs(texts, noise):
    assert texts(srt(KEY, *noise, RUG, "Tack för det.")) == [KEY, RUG, "Tack för det."]


@pytest.mark.parametrize("mark", [".", "!", "?", ", sa han."])
def test_a_sound_before_a_mark_leaves_no_space(texts, mark):
    assert (
        texts(srt(KEY, f"Det var roligt (skrattar) [hostar]{mark}"))[1] == f"Det var roligt{mark}"
    )


@pytest.mark.parametrize(
    "label",
    [
        "Anna: ",
        "-Erik: ",
        "MAN #2: ",
        "DR. BERG [på radio]: ",
        ">> ÅSA: ",
        "[Anna] ",
        "(Anna): ",
        "♪|",
    ],
)
def test_speakers(texts, label):
    assert texts(srt(KEY, label + RUG)) == [KEY, RUG]


@pytest.mark.parametrize(
    ("cues", "right"),
    [
        (["Han föddes år|1984|i en liten stad."], ["Han föddes år 1984 i en liten stad."]),
        (["Han föddes år|1984", "i en stad."], ["Han föddes år 1984 i en stad."]),
        (["<v Ann>Jag vet inte|<v Bo>det gör jag."], ["Jag vet inte", "det gör jag."]),
        (["<v Ann>Jag vet</v>", "<v Ann>inte alls.</v>"], ["Jag vet inte alls."]),
        (["Vi måste gå-", "-innan det regnar."], ["Vi måste gå innan det regnar."]),
        (["Vi reser till -", "- Malmö i dag."], ["Vi reser till Malmö i dag."]),
        (["Vi tog en SJ-|buss hem."], ["Vi tog en SJ-buss hem."]),
        (["Min e-post är ny.", "Läs din e-|post nu."], ["Min e-post är ny.", "Läs din e-post nu."]),
        (["- Kom hit. - Nej tack."], ["Kom hit.", "Nej tack."]),
        (["Han sa till|Anna: Gå hem."], ["Han sa till Anna: Gå hem."]),
        (["Vi ses KL 12:30 i dag."], ["Vi ses KL 12:30 i dag."]),
        (["-5 grader är kallt."], ["-5 grader är kallt."]),
        (["Vi går", "Vi går hem", "Vi går hem nu.", KEY], ["Vi går hem nu.", KEY]),
        (["Vi går|hem", "Vi går|hem|till", "hem|till|oss."], ["Vi går hem till oss."]),
    ],
)
def test_joining(texts, cues, right):
    assert texts(srt(*cues)) == right


def test_captions_with_no_stops_and_no_pauses_are_cut_at_cue_ends(texts):
    cues = [f"och sedan tar vi nummer {number}" for number in range(18)]
    found = texts(srt(*cues))
    assert " ".join(found) == " ".join(cues) and {len(text.split()) for text in found} == {12}


def test_japanese_cues_without_full_stops():
    cues = (
        "（田中）今日は学校に|行きませんでした",
        "雨が降ったので→",
        "家で寝ていました",
        "本当ですか？",
    )
    found = read_document(pasted_document("a", srt(*cues)), Intake("ja"))
    assert [sentence.text for sentence in found] == [
        "今日は学校に行きませんでした",
        "雨が降ったので家で寝ていました",
        "本当ですか？",
    ]


@pytest.mark.parametrize("arrow", ["➡", "➡\ufe0f", "→", "⇒"])
@pytest.mark.parametrize("rest", ["町は終わりだ", "３日で町は終わりだ", "「門」が開く"])
def test_a_cue_that_ends_in_an_arrow_goes_on_however_long_it_is(arrow, rest):
    cues = f"もしも今夜この結界が破られたら{arrow}", rest, "本当ですか？"
    found = read_document(pasted_document("a", srt(*cues)), Intake("ja"))
    assert [it.text for it in found] == [f"もしも今夜この結界が破られたら{rest}", "本当ですか？"]


def broken(text):
    return f"{text.rsplit(' ', 3)[0]}|{' '.join(text.split()[-3:])}"


@pytest.mark.parametrize(
    "subtitles",
    [
        srt(*(f"{english}|{own}" for own, english in PAIRS.items())),
        srt(*(f"{broken(own)}|<i>{broken(english)}</i>" for own, english in PAIRS.items())),
        srt(*(f"{broken(own)}|{english}" for own, english in PAIRS.items())),
        "".join(
            f"00:0{i}:01,000 --> 00:0{i}:04,000\n{text}\n\n"
            for i, pair in enumerate(PAIRS.items())
            for text in pair
        ),
    ],
)
def test_two_languages(found, subtitles):
    assert {sentence.text: sentence.translation for sentence in found(subtitles)} == PAIRS


def test_two_lines_of_one_language_are_no_translation(found):
    assert [(s.text, s.translation) for s in found(srt(*map(broken, PAIRS)))] == [
        (text, "") for text in PAIRS
    ]


def test_a_style_in_another_language_is_left_out(texts):
    lines = (
        f"Dialogue: 0,0:0{i}:0{j}.00,0:0{i}:05.00,Style{j},,0,0,0,,{text}\n"
        for i, pair in enumerate(PAIRS.items())
        for j, text in enumerate(pair)
    )
    assert texts("[Script Info]\n[Events]\n" + "".join(lines)) == list(PAIRS)


def test_ssa_out_of_order_with_signs_and_karaoke(texts):
    assert texts(
        r"""[Script Info]
        [Events]
        Format: Marked, Start, End, Style, Text
        Dialogue: Marked=0,0:00:04.00,0:00:06.00,Default,min\hnyckel igen.
        Dialogue: Marked=0,0:00:02.00,0:00:03.00,Signs,Stationen är stängd
        Dialogue: Marked=0,0:00:02.00,0:00:03.00,Default,{\k20}Månen {\k30}lyser
        Dialogue: Marked=0,0:00:02.00,0:00:03.00,Default,{\p1}m 0 0 l 10 0{\p0}
        Dialogue: Marked=0,0:00:01.00,0:00:03.00,Default,{\an8}Jag har\ntappat"""
    ) == [KEY]


@pytest.mark.parametrize(
    ("near", "far"), [("00:00:04.000", "00:01:00:12"), ("4s", "1m"), ("4000ms", "1500f")]
)
def test_ttml(texts, near, far):
    assert texts(
        f"""<t:tt xmlns:t="http://www.w3.org/2006/10/ttaf1" xmlns:s="urn:s"><t:head>
        <t:style xml:id="r" s:ruby="text"/></t:head><t:body><t:div>
        <t:p begin="1s" dur="2s">Jag <t:span>har</t:span><t:span style="r">läsning</t:span>
            tappat</t:p>
        <t:p><t:span begin="{near}" dur="2s">min nyckel &lt;igen&gt;</t:span></t:p>
        <t:p begin="{far}" dur="2s">och sedan hände inget.</t:p></t:div></t:body></t:tt>"""
    ) == ["Jag har tappat min nyckel <igen>", "och sedan hände inget."]


def test_sbv(texts):
    assert texts(f"0:00:01.000,0:00:03.000\n{KEY}\n\n0:00:04.000,0:00:06.000\n{RUG}\n") == [
        KEY,
        RUG,
    ]


@pytest.mark.parametrize(("old", "new"), [("\n", "\n\n"), ("\n\n", "\n"), (",000", ".0")])
def test_untidy_srt(texts, old, new):
    assert texts(srt("Jag har tappat", "min nyckel igen.", RUG).replace(old, new)) == [KEY, RUG]


@pytest.mark.parametrize(
    "subtitles",
    [
        "1\n00:00:01 --> 00:00:03\nHan föddes år\n1984\n",
        "WEBVTT\n\n00:01.000 --> 00:03.000\nHan<00:01.500> föddes<00:02.000> år\n\n"
        "NOTE kolla året\n\nslutet\n00:03.000 --> 00:04.000\n1984\n",
        "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:03.00,A,,0,0,0,,Han föddes år 1984\n"
        "Dialogue: 0,0:00:0\n",
    ],
    ids=["whole seconds and a last number", "word times, a note and a name", "a broken line"],
)
def test_no_word_is_lost_or_added(texts, subtitles):
    assert texts(subtitles) == ["Han föddes år 1984"]


@pytest.mark.parametrize(
    "subtitles",
    [
        "{1}{1}25.000\n{25}{70}{y:i}Jag har|/tappat\n{75}{}min nyckel igen.\n"
        f"{{150}}{{200}}{{c:$0000ff}}{RUG}\n",
        f"{{25}}{{70}}Jag har|tappat\n{{75}}{{99}}<i>min nyckel igen.</i>\n{{150}}{{200}}{RUG}",
        f"[10][28]Jag har|/tappat\n[30][]min nyckel igen.\n[60][80]{RUG}\n",
        f"00:00:01:Jag har|tappat\n00:00:03:min nyckel igen.\n0:00:06:{RUG}\n",
        "<sami><head><style><!-- .SV { lang: sv; } --></style></head><body>\n"
        "<SYNC Start=1000><P Class=SV>Jag har<br><i>tappat</i>\n<SYNC Start=2800><P>&nbsp;\n"
        f"<SYNC Start=3000><P>min nyckel igen.\n<SYNC Start=6000><P>- {RUG}\n",
    ],
    ids=["MicroDVD", "MicroDVD with no frame rate", "MPL2", "TMP", "SAMI"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_formats_of_pysubs2(texts, subtitles, line_end):
    assert texts(subtitles.replace("\n", line_end).encode("utf-16")) == [KEY, RUG]


def test_sami_in_two_languages(found):
    syncs = (
        f"<SYNC Start={i}0000><P Class=EN>{english}<P Class=SV>{swedish}"
        for i, (swedish, english) in enumerate(PAIRS.items())
    )
    sentences = found(f"<SAMI><BODY>{''.join(syncs)}</BODY></SAMI>")
    assert {sentence.text: sentence.translation for sentence in sentences} == PAIRS


@pytest.mark.parametrize("sync", ["<SYNC>", "<SYNC Start=soon>"])
def test_sami_without_a_time_is_refused(texts, sync):
    with pytest.raises(ClozeError, match=r"film\.smi: the subtitles are damaged"):
        texts(f"<SAMI><BODY>{sync}{KEY}</BODY></SAMI>", "film.smi")


def test_a_greek_question_ends_at_its_cue():
    cues = "Πού είναι το κλειδί μου;", "Είναι πάνω στο τραπέζι.", "Πρέπει να φύγουμε τώρα."
    sentences = read_document(pasted_document("a", srt(*cues)), Intake("el"))
    assert tuple(sentence.text for sentence in sentences) == cues
