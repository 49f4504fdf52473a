"""Japanese text in the notation of Aozora Bunko, whose furigana web novels use too."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...files.documents import Document, signature
from ...language.tokens import HAN
from ..sentence import NO_ORIGIN, Sentence
from .intake import Intake
from .origins import origin
from .plain import plain_sentences

_FRONT = re.compile(r"\A(.*)\n(?:.*\n){,8}?-{10,}\n【(?:.*\n){,80}?-{10,}\n")
"""The title, the author and the legend of the notation."""
_COLOPHON = re.compile(r"^底本[：・]", re.MULTILINE)
_HEADING = re.compile(r"^.*見出し(?:終わり)?］$", re.MULTILINE)
_RARE_LETTER = re.compile(r"※［＃[^［］\n]*］")
_JIS_CODE, _UNICODE = re.compile(r"([12])-(\d\d?)-(\d\d?)"), re.compile(r"U\+([0-9A-F]{4,5})\b")
_NOTE = re.compile(r"［＃[^［］\n]*］")
_STRESSED = re.compile(r"《《([^《》\n]*)》》")
_FURIGANA = re.compile(
    rf"[｜|]([^｜|《\n]*)《[^《》\n]*》|(?<=[{HAN}ヶ\ufffdA-Za-zＡ-ｚ])《[\u3041-\u30ff ／″＼]+》"
)

matches = signature(rf"［＃|《(?<=[{HAN}]《)[\u3041-\u309f]+》")


def _rare_letter(note: re.Match[str]) -> str:
    """The letter that a note gives the code of. One that is only described garbles its sentence."""
    if code := _UNICODE.search(note[0]):
        return chr(int(code[1], 16))
    if code := _JIS_CODE.search(note[0]):
        with suppress(ValueError):
            plane = b"\x8f" if code[1] == "2" else b""
            return (plane + bytes(0xA0 + int(n) for n in code.groups()[1:])).decode("euc_jis_2004")
    return "\ufffd"


def read(document: Document, intake: Intake) -> Iterator[Sentence]:
    text, book = "\n".join(map(str.rstrip, document.text().splitlines())), NO_ORIGIN
    if front := _FRONT.match(text):
        text, book = text[front.end() :], origin(front[1])
    text = _HEADING.sub("", _COLOPHON.split(text, 1)[0])
    text = _NOTE.sub("", _RARE_LETTER.sub(_rare_letter, text))
    return plain_sentences(_FURIGANA.sub(r"\1", _STRESSED.sub(r"\1", text)), intake.rules, book)
