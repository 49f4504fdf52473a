"""Japanese readings and spellings, and Chinese cuts. The examples are model-written."""

import json
import re
import zipfile
from itertools import chain

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from click.testing import CliRunner

from cloze_ai.cards.card import SkipKind
from cloze_ai.cards.listing import query_of
from cloze_ai.cards.plan import PlanRules
from cloze_ai.cli import main
from cloze_ai.language.fields import sound_of
from cloze_ai.language.furigana import is_kana
from cloze_ai.language.heteronyms import _table
from cloze_ai.language.readings import Reading, mark_of
from cloze_ai.language.word_files import read_words
from cloze_ai.library.texts import TextReader
from cloze_ai.notes.marks import KNOWN, export_marks, mark_words, marked_words
from cloze_ai.notes.plans import new_plan, write_plan
from cloze_ai.notes.settings import Settings
from cloze_ai.notes.sources import WordTable, words_of
from cloze_ai.suggest import Suggester
from cloze_ai.suggest.problems import Problem

# Spellings, reading, tags and senses, as JMdict has them.
WORDS = [
    ("行く", "いく", "v5 vi", "to go"),
    ("行う 行なう", "おこなう", "v5 vt", "to perform, to do, to conduct"),
    ("角", "かく", "n", "angle"),
    ("角", "かど", "n", "corner"),
    ("空", "そら", "n", "sky"),
    ("空", "から", "n", "emptiness"),
    ("止める", "とめる", "v1 vt", "to stop, to turn off"),
    ("止める", "やめる", "v1 vt", "to stop, to quit"),
    ("一日", "いちにち", "n", "one day; all day; first day of the month"),
    ("一日", "ついたち", "n", "first day of the month"),
    ("開く", "あく", "v5 vi", "to open; to be vacant"),
    ("開く", "ひらく", "v5 vt", "to open; to bloom"),
    ("方", "ほう", "n", "direction, side"),
    ("方", "かた", "n", "direction; person"),
    ("諦める", "あきらめる", "v1 vt", "to give up"),
    ("大人しい", "おとなしい", "adj-i uk", "obedient, quiet"),
    ("帰る", "かえる", "v5 vi", "to return"),
    ("変える", "かえる", "v1 vt", "to change"),
    ("静か", "しずか", "adj-na", "quiet"),
    ("足手まとい", "あしでまとい", "n", "burden"),
    ("ムカつく", "むかつく", "v5 vi", "to feel irritated"),
    ("ばっちり", "", "adv", "perfectly"),
    ("守る", "まもる", "v5 vt", "to protect"),
    ("戦う", "たたかう", "v5 vi", "to fight"),
    ("一人", "ひとり", "n", "one person"),
    ("お札", "おさつ", "n", "banknote"),
    ("お札", "おふだ", "n", "talisman"),
    ("終わり", "おわり", "n", "the end"),
    ("破られる", "やぶられる", "v1 vi", "to be broken"),
    ("猫", "ねこ", "n", "cat"),
]
PAIRS = {
    "京都には一度も行ったことがありません。": "I have never been to Kyoto.",
    "明日は大事な試験を行います。": "We have an important test tomorrow.",
    "次の角を右に曲がってください。": "Turn right at the next corner.",
    "三角形のこの角は六十度です。": "This angle of the triangle is sixty degrees.",
    "今日は空がとても青いですね。": "The sky is very blue today.",
    "この箱はもう空になりました。": "This box is empty now.",
    "父は去年タバコを止めました。": "My father quit smoking last year.",
    "出かける前にガスを止めてください。": "Turn off the gas before you leave.",
    "昨日はとても静かな一日でした。": "Yesterday was quiet all day.",
    "給料は毎月一日に出ます。": "We are paid on the first day of the month.",
    "先生はゆっくり本を開きました。": "The teacher slowly opened the book.",
    "隣の席が開くのを待ちました。": "I waited for the next seat to be vacant.",
    "とても親切な方に会いました。": "I met a very kind person.",
    "駅の方へ歩いていきました。": "I walked in the direction of the station.",
    "彼はとうとう夢をあきらめました。": "He finally gave up his dream.",
    "犬は家でおとなしくしています。": "The dog is being quiet at home.",
    "そろそろ家にかえる時間です。": "It is about time to go home.",
}


def yomitan(path, bank, rows):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("index.json", json.dumps({"title": path.stem, "format": 3}))
        archive.writestr(bank, json.dumps(rows))
    return path


@pytest.fixture
def over(library, tmp_path):
    """A suggester over some sentences, or pairs, and by default a dictionary like JMdict."""

    def make(sentences=PAIRS, *, words=None, language="ja"):
        if isinstance(sentences, dict):
            rows = ("sentence\ttranslation", *map("\t".join, sentences.items()))
            (tmp_path / "pairs.tsv").write_text("\n".join(rows), "utf-8")
            library.import_corpus([tmp_path / "pairs.tsv"], language)
        else:
            library.import_text("\n\n".join(sentences), language, name="text")
        if words is None:
            terms = [
                [word, sound, f"{n} {tags}", "", 100 - n, sense.split(", "), sequence, "⭐"]
                for sequence, (spellings, sound, tags, senses) in enumerate(WORDS, 1)
                for word in spellings.split()
                for n, sense in enumerate(senses.split("; "), 1)
            ]
            library.import_dictionary(yomitan(tmp_path / "jm.zip", "term_bank_1.json", terms), "ja")
        elif words:
            rows = "word\tclass\ttranslation\n" + words.replace("|", "\t")
            (tmp_path / "words.tsv").write_text(rows, "utf-8")
            library.import_dictionary(tmp_path / "words.tsv", language)
        return Suggester(library, language)

    return make


@pytest.fixture
def col(tmp_path):
    collection = Collection(str(tmp_path / "learner.anki2"))
    yield collection
    collection.close()


def with_ruby(suggestion):
    text = suggestion.sentence
    for start, end, sound in reversed(suggestion.furigana):
        text = f"{text[:start]}[{text[start:end]}:{sound}]{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("field", "sound"),
    [
        ("行[おこな]う", "おこなう"),
        ("行う[おこなう]", "おこなう"),
        ("角（かど）", "かど"),
        ("角【カド】 - corner", "かど"),
        ("<ruby>止<rp>(</rp><rt>や</rt><rp>)</rp></ruby>める", "やめる"),
        ("追[お]い 掛[か]ける", "おいかける"),
        ("お 金[かね]", "おかね"),
        ("お金[おかね]", "おかね"),
        ("可愛[かわい]い", "かわいい"),
        ("勉強(する)", ""),
        ("ねこ[ねこ]", ""),
        ("角[", ""),
    ],
)
def test_a_field_gives_its_words_reading(field, sound):
    assert sound_of(field) == sound
    assert sound_of(query_of(field)) == sound


def test_a_card_has_the_asked_reading_with_its_own_definition_and_sentence(over, gapped):
    suggester = over()
    for query, sentence, sound, meaning in [
        ("行[おこな]う", "明日は大事な試験を[行います]。", "おこなう", "to perform"),
        ("角[かど]", "次の[角]を右に曲がってください。", "かど", "corner"),
        ("空[から] - empty", "この箱はもう[空]になりました。", "から", "empt"),
        ("止[や]める", "父は去年タバコを[止めました]。", "やめる", "to quit"),
        ("止[と]める", "出かける前にガスを[止めて]ください。", "とめる", "to turn off"),
        ("一日[ついたち]", "給料は毎月[一日]に出ます。", "ついたち", "first day"),
        ("開[ひら]く", "先生はゆっくり本を[開きました]。", "ひらく", "to open"),
        ("方（かた）", "とても親切な[方]に会いました。", "かた", "person"),
    ]:
        assert gapped(suggester, query) == [sentence]
        (card,) = suggester.suggest(query).suggestions
        assert sound in card.grammar and meaning in card.definition
        assert Problem.OTHER_READING not in card.problems


def test_with_no_reading_given_the_parts_agree_and_the_others_are_offered(over):
    suggester = over()
    result = suggester.suggest("角 - corner")
    assert [(s.reading.sound, s.definition) for s in result.suggestions] == [("かど", "corner")]
    assert [reading.sound for reading in result.readings] == ["かど", "かく", "つの"]
    (sky,) = suggester.suggest("空").suggestions
    assert (sky.grammar, sky.definition, sky.sentence[:4]) == ("noun · そら", "sky", "今日は空")


@pytest.mark.parametrize(
    "words", [None, "", "行う|verb|to do\n行く|verb|to go\n一日|noun|one day\n"]
)
def test_the_segmenters_guess_is_no_proof(over, words):
    lines = "それは私が行ったのです。", "その角はとても大きい。", "空はどうなりましたか。"
    suggester = over([*lines, "とても静かな一日でした。"], words=words)
    for query in ("行[おこな]う", "一日[ついたち]", "角[かど]"):
        result = suggester.suggest(query)
        assert all(Problem.OTHER_READING in card.problems for card in result.suggestions)
    (sky,) = suggester.suggest("空").suggestions
    assert Problem.OTHER_READING in sky.problems and sky.is_doubtful


def test_an_own_sentence_is_read_where_it_stands(over):
    cards = over().suggest("先生は教室で窓を開きました。").suggestions
    assert next(card for card in cards if card.word == "開く").reading.sound == "ひらく"


def test_a_mined_line_of_either_reading_is_doubtful(over):
    suggester = over(["壁にお札を貼っておきました。"])
    words = suggester.mine(TextReader("ja").pasted("門にお札を置いておきなさい。")).words
    first = suggester.suggest_new(next(new for new in words if new.word == "お札")).suggestions[0]
    assert Problem.OTHER_READING in first.problems


def test_the_segmenters_old_kana_are_mended(over):
    suggester = over(["駅で荷物を預けました。", "雨が三日も続きました。"], words="")
    assert "あずける" in suggester.suggest("預ける").suggestions[0].grammar
    assert "つづく" in suggester.suggest("続く").suggestions[0].grammar


def test_spellings_of_one_entry_are_one_word(over, gapped):
    suggester = over()
    assert gapped(suggester, "諦める") == ["彼はとうとう夢を[あきらめました]。"]
    assert gapped(suggester, "大人しい") == ["犬は家で[おとなしく]しています。"]
    assert gapped(suggester, "静かな") == ["昨日はとても[静か]な一日でした。"]
    assert suggester.suggest("あきらめる").suggestions[0].definition == "to give up"
    assert gapped(suggester, "変える") == gapped(suggester, "帰る") == []
    assert "あきらめる" in suggester.known_words(["諦める"])


def test_a_dictionary_with_no_readings_defines_other_spellings_too(over):
    sentences = ["犬が猫を追いかけました。", "壁に絵をかけました。", "椅子に上着を掛けてください。"]
    suggester = over(sentences, words="追い掛ける|verb|to chase\n掛ける|verb|to hang\n")
    assert suggester.suggest("追いかける").suggestions[0].definition == "to chase"
    assert suggester.suggest("かける").suggestions[0].definition == "to hang"


def test_furigana_stand_over_the_kanji_of_the_whole_sentence(over):
    suggester = over(
        {**PAIRS, "猫は一人で３本の木に登った。": "The cat climbed three trees alone."}
    )
    assert with_ruby(suggester.suggest("止[や]める").suggestions[0]) == (
        "[父:ちち]は[去年:きょねん]タバコを[止:や]めました。"
    )
    assert with_ruby(suggester.suggest("曲がる").suggestions[0]) == (
        "[次:つぎ]の[角:かど]を[右:みぎ]に[曲:ま]がってください。"
    )
    # 本 is ぼん here, which the segmenter does not know.
    assert with_ruby(suggester.suggest("猫").suggestions[0]) == (
        "[猫:ねこ]は[一人:ひとり]で３本の[木:き]に[登:のぼ]った。"
    )


def test_a_toss_up_gets_both_readings(over):
    (card,) = over(["この絵では空が一番大切です。"]).suggest("大切").suggestions
    assert "[空:そら/から]" in with_ruby(card)


def test_a_furigana_is_right_or_absent(over):
    lines = "長い間、外食の時は立って食べた。", "彼は今テレビで角の話を見ている。"
    suggester = over(lines, words="")
    assert with_ruby(suggester.suggest("外食").suggestions[0]) == (
        "[長:なが]い[間:あいだ]、[外食:がいしょく]の[時:とき]は[立:た]って[食:た]べた。"
    )
    assert with_ruby(suggester.suggest("テレビ").suggestions[0]) == (
        "[彼:かれ]は今テレビで角の[話:はなし]を[見:み]ている。"
    )


PROVED = {
    "行[おこな]う": "昨日、会社で大事な会議を[行った]。",
    "行[い]く": "京都には一度も[行った]ことがありません。",
    "角[かど]": "次の[角]を曲がると駅が見えます。",
    "角[つの]": "この鹿の[角]はとても立派だ。",
    "空[から]": "この箱はもう[空]になりました。",
    "空[そら]": "今日はきれいな青い[空]だ。",
    "一日[ついたち]": "四月[一日]に新しい学校が始まります。",
    "開[あ]く": "銀行は何時まで[開いて]ますか。",
    "開[ひら]く": "教科書の十ページを[開いて]ください。",
    "開[あ]ける": "暑いので窓を[開けて]ください。",
    "何時[なんじ]": "銀行は[何時]まで開いてますか。",
}


@pytest.mark.parametrize("words", [None, ""])
def test_the_context_proves_a_reading_with_no_translation(over, gapped, words):
    suggester = over({re.sub(r"[][]", "", text) for text in PROVED.values()}, words=words)
    assert {word: gapped(suggester, word) for word in PROVED} == {w: [s] for w, s in PROVED.items()}
    for word in PROVED:
        assert Problem.OTHER_READING not in suggester.suggest(word).suggestions[0].problems
    assert gapped(suggester, "何時[いつ]") == []


def test_a_dictionary_with_no_readings_gives_a_reading_only_its_own_meanings(over):
    lines = "次の角を曲がると駅が見えます。", "この鹿の角はとても立派だ。"
    suggester = over(lines, words="角|noun|corner, horn\n")
    cards = (suggester.suggest(word).suggestions[0] for word in ("角[かど]", "角[つの]"))
    assert [card.definition for card in cards] == ["corner", "horn"]


def test_two_japanese_definitions_are_joined_without_their_full_stops(over, library, tmp_path):
    article = "はな【花】\n①植物の茎の先に咲くもの。\n②最もよい時期。"
    terms = [["花", "はな", "", "", 0, [article], 0, ""]]
    library.import_dictionary(yomitan(tmp_path / "kokugo.zip", "term_bank_1.json", terms), "ja")
    (card,) = over(["あの花はとてもきれいです。"], words="").suggest("花").suggestions
    assert set(card.definition.split("; ")) == {"植物の茎の先に咲くもの", "最もよい時期"}


def test_the_piece_of_a_wrong_cut_is_no_sure_card(over, gapped):
    lines = "大した問題じゃないよ、心配しすぎだよ。", "あなた、随分偉ぶっているじゃないの。"
    suggester = over([*lines, "とても静かな一日でした。"], words="")
    assert all(card.is_doubtful for card in suggester.suggest("心[こころ]").suggestions)
    assert gapped(suggester, "打[ぶ]つ") == []
    assert gapped(suggester, "静かな[しずかな]") == ["とても[静か]な一日でした。"]


def test_each_context_of_the_table_is_a_pattern_with_the_word_in_it():
    for reading in chain(*_table().values()):
        assert "_" in re.compile(reading.context).pattern and is_kana(reading.kana)


def test_wide_latin_letters_find_narrow_ones(over):
    suggester = over(["昨日、新しいTシャツを買いました。"], words="Ｔシャツ|noun|tee\n")
    assert suggester.suggest("Tシャツ").suggestions[0].definition == "tee"


def test_the_pitch_is_that_of_the_cards_reading(over, library, tmp_path):
    over()
    pitches = [
        ["止める", "pitch", {"reading": "とめる", "pitches": [{"position": 3}]}],
        ["止める", "pitch", {"reading": "やめる", "pitches": [{"position": 0}]}],
    ]
    library.import_dictionary(yomitan(tmp_path / "p.zip", "term_meta_bank_1.json", pitches), "ja")
    (card,) = Suggester(library, "ja").suggest("止[や]める").suggestions
    assert card.grammar == "verb · やめる [0] · 止めました やめました"


def skips(col, suggester, *fields):
    """Adds the words' cards, and gives why each got none."""
    table = WordTable("", ("Word",), [[field] for field in fields])
    settings, words = Settings(language="ja"), words_of(table, table.guess("ja", frozenset()))
    plan = new_plan(col, words, suggester, settings, PlanRules(doubtful=True))
    plan.run()
    kinds = [card.skip and card.skip.kind for card in plan.cards]
    if drafts := plan.drafts():
        write_plan(col, plan, drafts, settings)
    return kinds


def test_the_reading_tells_duplicates_apart_and_a_spelling_does_not(col, over):
    suggester, twice, has_card = over(), SkipKind.LISTED_TWICE, SkipKind.HAS_CARD
    words = "開[あ]く", "開[ひら]く", "方[ほう]", "諦める", "あきらめる"
    assert skips(col, suggester, *words) == [None, None, None, None, twice]
    assert len(col.find_notes("tag:cloze-ai::reading::ひらく")) == 1
    assert skips(col, suggester, "方[ほう]", "方[かた]", "あきらめる") == [has_card, None, has_card]


def test_a_note_with_no_reading_counts_for_all(col, over):
    suggester = over()
    skips(col, suggester, "角[かど]")
    col.tags.remove("cloze-ai::reading")
    assert skips(col, suggester, "角[かく]") == [SkipKind.HAS_CARD]


def test_a_mark_keeps_its_reading(col, tmp_path):
    corner, angle = (Reading("角", "noun", sound=sound) for sound in ("かど", "かく"))
    mark_words(col, "ja", [corner, Reading("空", "noun")], KNOWN)
    marks = marked_words(col, "ja")
    assert (mark_of(corner, marks), mark_of(angle, marks)) == (KNOWN, None)
    assert mark_of(Reading("空", "noun", sound="から"), marks) == KNOWN
    export_marks(marks, tmp_path / "marks.csv")
    assert corner in read_words(tmp_path / "marks.csv")


@pytest.mark.parametrize("is_export", [True, False])
def test_a_decks_reading_field_chooses_the_word(over, col, tmp_path, is_export):
    over()
    rows = [
        ("角", "かど", "corner", "角[かど]"),
        ("止める", "やめる", "to quit", "止[や]める"),
        ("一日", "ついたち", "first day of the month", "一日[ついたち]"),
        ("空", "そら", "sky", "空[そら]"),
    ]
    source, output = tmp_path / "list.tsv", tmp_path / "cards.apkg"
    lines = ["\t".join(row if is_export else row[:3]) for row in rows]
    lines[:0] = ["#separator:tab"] if is_export else []
    source.write_text("\n".join(lines), "utf-8")
    CliRunner().invoke(main, ["deck", str(source), "--lang", "ja", "-o", str(output)])
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(output)))
    notes = {note["Word"]: note for note in map(col.get_note, col.find_notes("tag:cloze-ai"))}
    for word, sound, meaning, _ in rows:
        assert sound in notes[word]["Grammar"] and meaning in notes[word]["Definition"]


def test_the_fields_of_a_deck_like_kaishi_are_told_apart():
    names = "Word", "Word Reading", "Word Meaning", "Word Furigana", "Sentence", "Sentence Furigana"
    rows = [
        [
            "方",
            "かた",
            "person",
            "方[かた]",
            "あの方は先生です。",
            "あの 方[かた]は 先生[せんせい]です。",
        ],
        ["開く", "あく", "to open", "開[あ]く", "ドアが開く。", "ドアが 開[あ]く。"],
        ["これ", "これ", "this", "これ", "これは本です。", "これは 本[ほん]です。"],
    ]
    table = WordTable("Kaishi", names, rows)
    words = words_of(table, table.guess("ja", frozenset(("方", "開く", "これ", "かた"))))
    assert [(word.text, word.reading.sound, word.meaning) for word in words] == [
        ("方", "かた", "person"),
        ("開く", "あく", "to open"),
        ("これ", "", "this"),
    ]


def mined(suggester, language, *lines):
    return {
        new.word for new in suggester.mine(TextReader(language).pasted("\n\n".join(lines))).words
    }


def test_mining_and_the_level_test_have_whole_words(over, monkeypatch):
    monkeypatch.setattr("cloze_ai.language.tokenizers.headwords._LARGE_DICTIONARY", 1)
    lines = [
        "あいつには本当にムカつくんだよ。",
        "足手まといになりたくないんだ。",
        "旅の準備はばっちりです。",
        "これなら君を守れるし、まだ戦える。",
        "ボフと音がして、example.comが開いた。",
        "それは笑えねえな。",
        "なんかヤバくない？",
        "しょうがねえな、すげえ雨だ。",
        "この結界が破られたら終わりだ。",
    ]
    suggester = over(lines)
    words = mined(suggester, "ja", *lines)
    assert words >= {"ムカつく", "足手まとい", "ばっちり", "守る", "戦う", "終わり", "破る"}
    debris = {
        "ムカ",
        "つく",
        "まとう",
        "ばる",
        "ばっちい",
        "守れる",
        "戦える",
        "ボフ",
        "com",
        "えな",
        "くない",
        "しょうが",
        "すげ",
    }
    assert debris.isdisjoint(words) and debris.isdisjoint(suggester.samples(0, 1000, 1000))
    assert suggester.suggest("守る").suggestions[0].form == "verb, passive or potential"


GLUED = {
    "电视": "我每天晚上看[电视]。",
    "钢琴": "妹妹正在弹[钢琴]。",
    "火车": "我们明天坐[火车]去上海。",
    "天气": "今天[天气]很好。",
    "书": "这本[书]非常有意思。",
}


@pytest.mark.parametrize("words", ["", "".join(f"{word}|noun|a thing\n" for word in GLUED)])
def test_chinese_words_are_found_where_the_segmenter_glues_them(over, gapped, words):
    lines = [text.replace("[", "").replace("]", "") for text in GLUED.values()]
    suggester = over([*lines, "这本来是我的书店。"], words=words, language="zh")
    assert {word: gapped(suggester, word) for word in GLUED} == {w: [s] for w, s in GLUED.items()}
    new = mined(suggester, "zh", *lines)
    assert "天气" in new and new.isdisjoint({"今天天气", "坐火车"})


def test_a_chinese_headword_stays_whole_and_has_pinyin(over, gapped):
    suggester = over(["他高兴地在银行看电视。"], words="看电视|verb|to watch TV\n", language="zh")
    assert gapped(suggester, "电视") == []
    (card,) = suggester.suggest("看电视").suggestions
    assert (
        " ".join(sound for *_, sound in card.furigana) == "tā gāo xìng de zài yín háng kàn diàn shì"
    )


def test_a_loanword_is_no_native_word_and_no_part_of_a_name(over):
    sentences = (
        "私は皿を全部洗いました。",
        "母親のサラ スミスさんが来ました。",
        "今月のサラは少なかった。",
    )
    suggester = over(sentences, words="サラ|noun|salary\n皿|noun|dish\n")
    assert [card.sentence for card in suggester.suggest("サラ").suggestions] == [sentences[2]]


def test_no_class_is_named_where_only_the_segmenter_says_noun(over):
    suggester = over(["彼はとてもセクシーだと思う。"], words="セクシー|adjective|sexy\n")
    assert suggester.suggest("セクシー").suggestions[0].form == ""
