import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document
from cloze_ai.files.read_errors import reading
from cloze_ai.files.tables import filled_rows


def read(text):
    with reading("a.csv"):
        return list(filled_rows(pasted_document("a.csv", text)))


@pytest.mark.parametrize(
    "text",
    [
        'word,meaning\nbil,"car, auto"\nhus,house\n',
        "Word;MEANING\r\nbil;car, auto\r\n;\r\nhus;house",
        "My words\n\nword\tmeaning\nbil\tcar, auto\nhus\thouse\n",
        "My words;\nword;meaning\n bil ; car, auto\nhus;house\n",
        "sep=|\nword|meaning\nbil|car, auto\nhus|house\n",
    ],
)
def test_as_people_save_it(text):
    assert read(text)[-2:] == [["bil", "car, auto"], ["hus", "house"]]


def test_quotation_marks_in_an_export_are_text():
    rows = [["1", '"Hej, sa hon.'], ["2", 'Han svarade inte."'], ["3", '"Ja" sa hon.']]
    assert read("\n".join(map("\t".join, rows))) == rows


def test_an_open_quotation_mark_is_not_read_past():
    with pytest.raises(ClozeError, match=r"a\.csv: line 3 .*quotation mark"):
        read('word,meaning\nbil,"car\nhus,house\n')


CELL = st.text('aå,;"\n ').map(lambda text: f"x{text}x")


@given(st.lists(st.lists(CELL, min_size=2, max_size=2), min_size=1), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["word", "meaning"], *rows])
    assert read(text.getvalue())[1:] == rows
