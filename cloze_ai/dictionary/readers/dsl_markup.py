"""The headwords and the lines of a card in Lingvo's DSL."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...language.tokens import fold
from ..article import Line, without_entities
from ..labels import class_of, gender_of, labels_in

_ESCAPE = re.compile(r"\\(.)|(\[\[|\]\])")
# While a line is taken apart, the escaped signs stand in as private characters.
_SIGNS = "[](){}<>~@#^\\"
_STAND_INS = {sign: chr(0xF8E0 + i) for i, sign in enumerate(_SIGNS)}
_RESTORED = str.maketrans({stand_in: sign for sign, stand_in in _STAND_INS.items()})
_TAG = re.compile(r"\[[^\[\]]*\]")
_HIDDEN = re.compile(r"\([^()]*\[s\][^()]*\)|\[(s|video|url|sup)\].*?(?:\[/\1\]|$)")
_BOLD = re.compile(r"\[b\](.*?)\[/b\]")
_SOUND = re.compile(r"\[t\](.*?)(?:\[/t\]|$)")
_EXAMPLE = re.compile(r"\[ex\](.*?)(?:\[/ex\]|$)")
_LABEL = re.compile(r"\[p\](.*?)(?:\[/p\]|$)")
_REFERENCE = re.compile(r"\[ref[^\[\]]*\].*?(?:\[/ref\]|$)|<<.*?>>")
_ONLY_POINTS = re.compile(r"\W*(?:(?:see|cf|syn|ant|см|ср)\b\W*(?:also|тж)?\W*)?", re.IGNORECASE)
_NUMBER = re.compile(r"^\s*(?:(?:\d{1,2}[.)]|[a-zа-я]\)|[IVX]{1,4}(?:\.|\s*$))(?!\d)\s*)+")
_ASIDE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_IPA = re.compile("[\u0250-\u02ff]")
_SHORT = {"mf": "noun", "mp": "m", "fp": "f", "propm": "name", "propf": "name"}
_VERB = re.compile(r"v[itrp]+")


def _guarded(line: str) -> str:
    return _ESCAPE.sub(lambda m: _STAND_INS.get(m[1] or m[2][0], m[1]), line)


def _plain(markup: str) -> str:
    text = _TAG.sub("", markup).replace("<<", "").replace(">>", "").translate(_RESTORED)
    return without_entities(text).strip()


def headwords(line: str) -> list[str]:
    """A line's words without what is {unsorted}, and with and without what is (optional)."""
    bare = re.sub(r"\{[^{}]*\}", "", _guarded(line))
    both = re.sub(r"\([^()]*\)", "", bare), re.sub(r"[()]", "", bare)
    return list(dict.fromkeys(filter(None, (" ".join(_plain(word).split()) for word in both))))


def grammar_in(label: str, *, has_neuter: bool) -> list[str]:
    """The class and gender that a label names, or nothing. A gender marks a noun."""
    names = ["verb" if _VERB.fullmatch(x) else _SHORT.get(x, x) for x in labels_in(label)[:3]]
    gender = gender_of("neuter" if has_neuter and name == "n" else name for name in names)
    word_class = class_of(names[:1]) or ("noun" if gender_of(names[:1]) else "")
    return [word_class, gender] if word_class else []


@dataclass(frozen=True)
class DslCard:
    lines: list[Line]
    note: str
    """What stands in round brackets beside the headword."""


def translations(body: list[str]) -> Iterator[tuple[str, str]]:
    """Each item of the lines under the first, with the label after it."""
    for item in (item for line in body[1:] for item in re.split("[,;] ", _guarded(line))):
        yield _ASIDE.sub("", _plain(_LABEL.sub("", item))).strip(), "".join(_LABEL.findall(item))


def _without_head(line: str, word: str) -> str:
    bold = _BOLD.search(line)
    if bold and fold(_plain(bold[1])).replace(" ", "") == fold(word).replace(" ", ""):
        return line.replace(bold[0], "", 1) if not _plain(line[: bold.start()]) else line
    return line


def _without_labels(line: str, *, has_neuter: bool) -> tuple[str, list[str], list[str]]:
    """A line's text, grammar and usage. Grammar after a translation is the translation's."""
    text, grammar, usage = "", [], []
    for i, piece in enumerate(_LABEL.split(line)):
        if i % 2 == 0:
            text += piece
        elif any(map(str.isalpha, _NUMBER.sub("", _ASIDE.sub("", _plain(text))))):
            named = grammar_in(_plain(piece), has_neuter=True) or _plain(piece).startswith("<")
            text = text.rstrip() if named else text + piece
        elif named := grammar_in(_plain(piece), has_neuter=has_neuter):
            grammar += named
        elif not _plain(piece).startswith("<"):
            usage.append(_plain(piece))
    return text, grammar, usage


def parse_card(word: str, body: list[str], *, has_neuter: bool) -> DslCard:
    """The lines of a card. A tag reaches to the end of its line at most, as many never close."""
    lines: list[Line] = []
    note, waiting = "", list[str]()
    for number, raw in enumerate(body):
        line = _HIDDEN.sub("", _guarded(raw)).replace("~", word)
        line = _without_head(line, word) if number == 0 else line
        sounds = (_plain(sound).strip("[]/") for sound in _SOUND.findall(line))
        lines += [Line(sound, "pronunciation") for sound in sounds]
        examples = [Line(_plain(example), "example") for example in _EXAMPLE.findall(line)]
        line = _SOUND.sub("", line.partition("[ex]")[0])
        if _REFERENCE.search(line) and _ONLY_POINTS.fullmatch(_plain(_REFERENCE.sub("", line))):
            waiting = []
            continue
        line, grammar, usage = _without_labels(line, has_neuter=has_neuter)
        if grammar:
            lines.append(Line(" ".join(grammar), "grammar"))
        text = _NUMBER.sub("", _plain(line).replace("[]", "")).lstrip(" ,;:—–")
        if any(map(str.isalnum, _ASIDE.sub("", text))):
            if not re.match(r"(?i)(?:syn|ant)\w*[:.]", text):
                labels = ", ".join(usage or waiting)
                lines.append(Line(f"({labels}) {text}" if labels else text, depth=1))
            waiting = []
        else:
            square = [aside[2] for aside in _ASIDE.finditer(text) if aside[2]]
            lines += [Line(x, "pronunciation") for x in square if _IPA.search(x)]
            waiting = usage + [x for x in square if grammar and not _IPA.search(x)] or waiting
            note = note or (text[1:-1] if text.startswith("(") and text.endswith(")") else "")
        lines += examples
    # A card may say no more than "[plural of, gato]".
    lines += [Line(label.replace(" of, ", " of ")) for label in waiting if " of, " in label]
    return DslCard(lines, note)
