import shutil
import sqlite3
from contextlib import closing

import pytest

from cloze_ai.corpus.readers import Intake, read_corpus
from cloze_ai.corpus.readers.look_ups import look_ups
from cloze_ai.errors import ClozeError

BOOK = "Sommar på ön"
LIGHT = "Fiskaren rodde ut till fyren innan solen gick upp."
BEACH = "När stormen kom drog de upp båten på stranden."
KINDLE = f"""
create table BOOK_INFO (id text primary key, asin, guid, lang, title, authors);
create table WORDS (id text primary key, word, stem, lang, category, timestamp, profileid);
create table LOOKUPS (id text primary key, word_key, book_key, dict_key, pos, usage, timestamp);
insert into BOOK_INFO (id, title) values ('b', '{BOOK}');
insert into WORDS (id, word, lang) values ('sv:fyren', 'Fyren', 'sv'),
    ('sv:stranden', 'stranden', 'sv-SE'), ('en:heron', 'heron', 'en');
insert into LOOKUPS (id, word_key, book_key, usage, timestamp) values
    ('b:3', 'sv:stranden', 'b', 'Det blåste på stranden', 3),
    ('b:2', 'sv:stranden', 'b', 'Strandens sand var våt. {BEACH} Sedan ', 2),
    ('b:1', 'sv:fyren', 'b', '{LIGHT} ', 1),
    ('c:1', 'en:heron', 'c', 'A grey heron stood still.', 4);
"""
KOREADER = f"""
create table title (id integer primary key, name text unique, filter);
create table vocabulary (word text primary key, title_id, create_time, review_time, due_time,
    review_count, prev_context, next_context, streak_count, highlight);
insert into title values (1, '{BOOK}', 1);
insert into vocabulary (word, title_id, create_time, prev_context, highlight, next_context) values
    ('stranden', 1, 2, 'Kapitel 2\nNär stormen kom drog de upp båten på ', null, '.\nSedan gick'),
    ('fyr', 1, 1, 'mot fyren. Fiskaren rodde ut till ', 'fyren', ' innan solen gick upp. Han'),
    ('näten', 1, 3, 'Anna och Bo satt hela den långa dagen i sin stuga och lagade ', null, '.'),
    ('soppa', 1, 4, 'Det regnade. Hon kokade ', null, ' på potatis och'),
    ('lök', 1, 5, null, null, null);
"""
OLD_KOREADER = f"""
create table vocabulary (word text primary key, book_title, create_time, due_time);
insert into vocabulary values ('fyren', '{BOOK}', 1, 1);
"""
KOBO = f"""
create table content (ContentID text primary key, Title);
create table WordList (Text text primary key, VolumeId, DictSuffix, DateCreated);
insert into content values ('1-a', '{BOOK}');
insert into WordList values
    ('stranden,', 'file:///mnt/onboard/Vinter.kepub.epub', '-sv-en', '2024-03-05T07:00:00Z'),
    ('heron', '1-a', '-en-sv', '2024-03-06T07:00:00Z'),
    ('fyren', '1-a', '-sv', '2024-03-04T07:00:00Z');
"""
RIGHT = {
    KINDLE: [("fyren", LIGHT, BOOK), ("stranden", BEACH, BOOK), ("stranden", "", BOOK)],
    KOREADER: [
        ("fyren", LIGHT, BOOK),
        ("stranden", BEACH, BOOK),
        *((word, "", BOOK) for word in ("näten", "soppa", "lök")),
    ],
    OLD_KOREADER: [("fyren", "", BOOK)],
    KOBO: [("fyren", "", BOOK), ("stranden", "", "Vinter")],
}
each_device = pytest.mark.parametrize("script", RIGHT, ids=["kindle", "koreader", "old", "kobo"])


@pytest.fixture
def device(tmp_path):
    """A copy that is taken while the e-reader has the file open still has its log."""

    def device(script, *, is_open=False):
        folder = tmp_path / "my #1 device"
        folder.mkdir()
        with closing(sqlite3.connect(folder / "vocab.db")) as db:
            db.executescript(f"pragma journal_mode=wal; {script}")
            if is_open:
                folder = shutil.copytree(folder, tmp_path / "copy")
        return folder / "vocab.db"

    return device


def told(found):
    return [(look_up.word, look_up.sentence, look_up.book) for look_up in found]


@each_device
@pytest.mark.parametrize("is_open", [False, True])
def test_look_ups_are_read_and_the_device_is_left_alone(device, script, is_open):
    path = device(script, is_open=is_open)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    changed = path.parent.stat().st_mtime_ns
    found = look_ups(path, Intake("sv"))
    assert told(found) == RIGHT[script]
    assert found == look_ups(path, Intake("sv"))
    assert len({look_up.key for look_up in found}) == len(found)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    assert path.parent.stat().st_mtime_ns == changed


@each_device
def test_as_a_corpus(device, script):
    path = device(script)
    right = [(sentence, book) for _, sentence, book in RIGHT[script] if sentence]
    for source in (path, path.parent):
        found = read_corpus(source, intake=Intake("sv"))
        assert [(sentence.text, sentence.origin.title) for sentence in found] == right


def test_other_languages_are_counted(device):
    intake = Intake("en")
    assert told(look_ups(device(KINDLE), intake)) == [("heron", "A grey heron stood still.", "")]
    assert intake.skipped == {"in another language": 3}


def test_japanese(device):
    row = "('寝る', '寝て', 'った。猫が', 'いる。犬は', 9, 1)"
    columns = "word, highlight, prev_context, next_context, create_time, title_id"
    path = device(f"{KOREADER} insert into vocabulary ({columns}) values {row};")
    assert told(look_ups(path, Intake("ja")))[-1] == ("寝て", "猫が寝ている。", BOOK)


@pytest.mark.parametrize(
    ("word", "form"), [("襲う", "襲った"), ("寒い", "寒かった"), ("村", "村"), ("走る", "")]
)
def test_a_japanese_kindle_has_dictionary_forms(device, word, form):
    pytest.importorskip("lindera")
    sentence = "寒かった夜に、狼が村を襲った。"
    path = device(f"""{KINDLE} insert into WORDS (id, word, lang) values ('j', '{word}', 'ja');
        insert into LOOKUPS (id, word_key, usage) values ('j', 'j', '雪だ。{sentence}');""")
    assert told(look_ups(path, Intake("ja"))) == [(form or word, form and sentence, "")]


def test_koreaders_earlier_form_is_not_put_into_a_later_context(device):
    path = device(f"""{KOREADER} update vocabulary set review_time = create_time;
        update vocabulary set create_time = 9, prev_context = 'Där står en ' where word = 'fyr';""")
    found = told(look_ups(path, Intake("sv")))
    assert (found[0], found[-1]) == (("stranden", BEACH, BOOK), ("fyr", "", BOOK))


def test_other_files(device, tmp_path):
    (tmp_path / "a.txt").write_text(f"Rubrik\n==========\n{LIGHT}", "utf-8")
    (tmp_path / "empty").touch()
    for path in (
        device("create table words (a);"),
        tmp_path / "a.txt",
        tmp_path / "empty",
        tmp_path,
    ):
        assert look_ups(path, Intake("sv")) is None


def test_a_damaged_file(device):
    path = device(KINDLE)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(ClozeError, match=r"vocab\.db: damaged"):
        look_ups(path, Intake("sv"))


@pytest.mark.parametrize(
    ("about", "highlight", "note"),
    [
        ("Your {} on page 1 | Location {} | Added on Monday, March 4, 2024", "Highlight", "Note"),
        ("{} Loc. {}  | Added on Monday, March 04, 2012, 09:15 PM", "Highlight", "Note"),
        ("Ihre {} bei Position {} | Hinzugefügt am Montag, 4. März 2024", "Markierung", "Notiz"),
        ("Votre {} à lʼemplacement {} | Ajouté le lundi 4 mars 2024", "surlignement", "note"),
        ("Tu {} en la posición {} | Añadido el lunes, 4 de marzo de 2024", "subrayado", "nota"),
        ("Je {} op locatie {} | Toegevoegd op maandag 4 maart 2024", "highlight", "notitie"),
        ("{} в месте {} | Добавлено: 4 марта 2024 г.", "Ваш выделенный отрывок", "Ваша заметка"),
        ("7ページ|位置No. {1}の{0} |作成日: 2024年3月4日月曜日", "ハイライト", "メモ"),
        ("您在第 7 页（位置 #{1}）的{0} | 添加于 2024年3月4日星期一", "标注", "笔记"),
    ],
)
def test_clippings(tmp_path, about, highlight, note):
    clippings = [
        (highlight, "170-171", "Fiskaren rodde ut till"),
        (highlight, "170-172", LIGHT),
        (note, "172", "look it up"),
        (note, "172", "Det här är min egen tanke."),
        (highlight, "171-171", "fyren"),
        (highlight, "200-200", "”gick till sjöss,"),
        (highlight, "210-230", " <You have reached the clipping limit for this item>"),
        (highlight, "300-300", "fyren"),
    ]
    path = tmp_path / "Mina klipp.txt"
    entry = f"\ufeff{BOOK} (Exempel, Anna)\r\n- {{}}\r\n\r\n{{}}\r\n==========\r\n"
    entries = (entry.format(about.format(kind, place), text) for kind, place, text in clippings)
    path.write_bytes("".join(entries).encode())
    found = look_ups(path, Intake("sv"))
    assert told(found) == [
        ("fyren", LIGHT, BOOK),
        ("gick till sjöss", "", BOOK),
        ("fyren", "", BOOK),
    ]
    assert len({look_up.key for look_up in found}) == 3
    assert [(s.text, s.origin.title) for s in read_corpus(path)] == [(LIGHT, BOOK)]
