import gzip

import pytest

from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.errors import ClozeError

TEXT = """# CC-CEDICT
#! version=1
書 书 [Shu1] /surname Shu/
書 书 [shu1] /variant of 疏[shu1]/book/part of a 書架|书架[shu1 jia4]/CL:本[ben3],冊|册[ce4]/
吃 吃 [chi1] /to eat/also pr. [ji2]/
喫 吃 [chi1] /variant of 吃[chi1]/
㕥 以 [yi3] /old variant of 以[yi3]/
"""


@pytest.mark.parametrize("name", ["cedict_ts.u8", "cedict.txt", "cedict.txt.gz"])
def test_both_scripts_with_real_senses_first(read, name):
    def entries(word):
        book = (Sense(gloss="book"), Sense(gloss=f"part of a {word}架"))
        surname = Entry(word, (Sense(gloss="surname Shu"),), "name", pronunciation="Shū")
        return [Entry(word, book, pronunciation="shū"), surname]

    content = gzip.compress(TEXT.encode()) if name.endswith("gz") else TEXT
    assert read(name, content, "zh") == [
        *entries("書"),
        *entries("书"),
        Entry("吃", (Sense(gloss="to eat"),), pronunciation="chī"),
        Entry("吃", (), inflections=("喫",)),
    ]


@pytest.mark.parametrize(
    ("numbered", "marked"),
    [
        ("nu:3 er2", "nǚ'ér"),
        ("peng2 you5", "péngyou"),
        ("liu2 gui4 xue2 hao3 gou3 duo1 lu:e4", "liúguìxuéhǎogǒuduōlüè"),
        ("na3 r5", "nǎr"),
        ("Mao2 Ze2 dong1", "Máo Zédōng"),
    ],
)
def test_pinyin(read, numbered, marked):
    assert read("a.u8", f"字 字 [{numbered}] /x/", "zh")[0].pronunciation == marked


def test_refusals(read):
    with pytest.raises(ClozeError, match="language zh, not ja"):
        read("a.u8", TEXT, "ja")
    with pytest.raises(ClozeError, match="line 8 is cut short"):
        read("a.u8", TEXT + "貓 猫 [mao1] /ca", "zh")
