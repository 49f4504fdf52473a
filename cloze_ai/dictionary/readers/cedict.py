"""CC-CEDICT: `traditional simplified [pin1 yin1] /sense/sense/`, in the order of the pinyin."""

import re
import unicodedata
from collections.abc import Iterator

from ...files.documents import Document
from ...files.read_errors import FormatError
from ...language.tokens import HAN
from ..entry import Entry, Sense

_LINE = re.compile(r"^\s?([^#\s]\S*)\s+(\S+)\s+\[+([^\[\]\n]*)\]+\s+/(.*)/\s*$", re.MULTILINE)
_SYLLABLE = re.compile(r"([a-zü]+)([1-5]) ?", re.IGNORECASE)
_TONED = re.compile(r"[ae]|o(?=u)|[iouü](?![aeiouü])|^[mn](?![aeiouü])", re.IGNORECASE)
_TONES = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300", "5": ""}
_BOTH = re.compile(rf"([{HAN}A-Z\d·，]+)\|([{HAN}A-Z\d·，]+)")
_NOISE = re.compile(r" ?\((?:CL:|Taiwan pr\.|also pr\.)[^()]*\)|\[[A-Za-z:\d ,·-]*\d\]")
_NO_SENSE = re.compile(r"CL:|(?:\w+ ){1,2}pr\.|also written |also pronounced ")
_POINTER = re.compile(
    rf"(?:\([^()]*\) )?(?:(?P<age>[\w-]+ )?(?P<variant>variant) of|see(?: also)?|same as|used in"
    rf"|abbr\. (?:for|of|to)) (?P<word>[A-Z\d]*[{HAN}][^\s,;]*)(?:[,;:]? (?P<meaning>.+))?"
)
_SURNAME = re.compile(r"(?:[\w-]+ )?surname [A-Z]|\w+ \(surname\)")


def matches(document: Document) -> bool:
    return document.suffix == ".u8" or any(
        re.search(f"[{HAN}]", line[1]) and re.search(r"[1-5]", line[3])
        for line in map(_LINE.match, document.head.splitlines()[:100])
        if line
    )


def _syllable(match: re.Match[str]) -> str:
    letters, before = match[1], ""
    if match.start() and (letters[0].isupper() or letters[0] in "aeo"):
        before = " " if letters[0].isupper() else "'"
    return before + _TONED.sub(lambda vowel: vowel[0] + _TONES[match[2]], letters, count=1)


def _pinyin(numbered: str) -> str:
    """Numbered pinyin with tone marks, and joined into words."""
    return unicodedata.normalize("NFC", _SYLLABLE.sub(_syllable, numbered.replace("u:", "ü")))


def _entries(word: str, sound: str, text: str) -> Iterator[Entry]:
    meanings, originals = [], []
    for meaning in text.split("/"):
        if pointer := _POINTER.fullmatch(meaning):
            meaning = pointer["meaning"] or ""
            if pointer["variant"] and pointer["age"] in (None, "erhua "):
                originals.append(pointer["word"])
        if meaning and not _NO_SENSE.match(meaning):
            meanings.append(meaning)
    if meanings:
        meanings.sort(key=lambda meaning: bool(_SURNAME.match(meaning)))
        word_class = "name" if re.match(r"[A-Z][a-z:]*\d", sound) else ""
        senses = tuple(Sense(gloss=meaning) for meaning in meanings)
        yield Entry(word, senses, word_class, pronunciation=_pinyin(sound))
    else:
        yield from (Entry(other, (), inflections=(word,)) for other in originals if other != word)


def _rank(entry: Entry) -> tuple[bool, bool, int]:
    """A sort key for readings. The commonest is not marked, but tends to have the most senses."""
    return bool(_SURNAME.match(entry.senses[0].gloss)), bool(entry.word_class), -len(entry.senses)


def read(document: Document, language: str) -> Iterator[Entry]:
    if language != "zh":
        raise FormatError(
            "this dictionary is for the language zh, not {language}", language=language
        )
    words: dict[str, list[Entry]] = {}
    variants: list[Entry] = []
    for number, line in enumerate(document.lines(), 1):
        if match := _LINE.match(line.strip()):
            text = _NOISE.sub("", match[4])
            for word, side in {match[1]: r"\1", match[2]: r"\2"}.items():
                for entry in _entries(word, match[3], _BOTH.sub(side, text)):
                    (words.setdefault(word, []) if entry.senses else variants).append(entry)
        elif words and line.strip() and not line.lstrip().startswith("#"):
            raise FormatError("line {line} is cut short, or not of CC-CEDICT", line=number)
    for entries in words.values():
        yield from sorted(entries, key=_rank)
    yield from (entry for entry in variants if entry.inflections[0] not in words)
