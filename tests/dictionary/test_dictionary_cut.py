"""A dictionary that lacks a part is refused."""

import pytest

from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.errors import ClozeError

WORDS = {"hund": "dog", "katt": "cat", "mus": "mouse"}


@pytest.mark.parametrize("number", [1, 2])
def test_yomitan_without_one_of_its_banks(tmp_path, write_yomitan, number):
    banks = ([[word, "", "", "", 0, [gloss], 0, ""]] for word, gloss in WORDS.items())
    folder = write_yomitan(tmp_path / "liten", *banks)
    (folder / f"term_bank_{number}.json").unlink()
    with pytest.raises(ClozeError, match=f"term_bank_{number}.json is missing"):
        list(read_dictionary(folder, "sv"))


def test_a_dictd_index_that_is_cut_at_a_lines_end(tmp_path, write_dictd):
    articles = {word: f"{word}\n{gloss}\n" for word, gloss in WORDS.items()}
    index = write_dictd(tmp_path / "liten", "Liten", articles) / "liten.index"
    index.write_text("".join(index.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(ClozeError, match=r"liten\.index: cut short"):
        list(read_dictionary(index, "sv"))


def test_dsl_that_is_cut_in_a_line(read):
    cards = (f"{word}\n\t[m1][trn]{gloss}[/trn][/m]\n" for word, gloss in WORDS.items())
    whole = '#NAME "Liten"\n' + "".join(cards).rstrip()
    assert len(read("a.dsl", whole)) == 3
    start = whole.index("mus")
    for end in [start + 2, *range(whole.index("[m1]", start) + 1, len(whole))]:
        with pytest.raises(ClozeError, match=r"a\.dsl: the file is cut short"):
            read("a.dsl", whole[:end])
