import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.files.documents import pasted_document
from cloze_ai.files.read_errors import reading
from cloze_ai.files.xml_records import xml_records


def texts(xml):
    with reading("a.xml"):
        return [path[-1][0].text for path in xml_records(pasted_document("a.xml", xml), ["r"])]


def test_records_across_many_pieces():
    xml = "".join(f"<g><x/><r><w>{number}</w></r></g>" for number in range(5000))
    assert texts(f'<a xmlns="urn:a">{xml}</a>') == [str(number) for number in range(5000)]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (lambda: '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "declares entities"),
        (lambda: f'<!--{" " * 99_000}--><!DOCTYPE a [<!ENTITY e "x">]><a/>', "declares entities"),
        (lambda: "<a>" * 10_000, "nested over 200"),
        (lambda: "<a><r>" + "x" * 6_000_000, "an element is over"),
        (lambda: "<a><r><w>x</w></r>", "broken XML"),
        (lambda: "<a><r></a>", "broken XML"),
    ],
)
def test_refused(xml, cause):
    with pytest.raises(ClozeError, match=f"a.xml: .*{cause}"):
        texts(xml())
