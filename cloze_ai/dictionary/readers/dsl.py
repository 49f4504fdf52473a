"""Lingvo's DSL: lines of headwords, each group above an indented card."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...language.codes import code_named, wiktionary_codes
from ...language.fields import without_entities
from ...language.tokens import fold
from ..article import Line, article_entries
from ..entry import Entry, Sense
from ..labels import WITH_NEUTER, class_of, gender_of, labels_in
from ..wiktionary_entries import fit_for_cards
from . import folkets

_ESCAPE = re.compile(r"\\(.)|(\[\[|\]\])")
# While a line is taken apart, the escaped signs stand in as private characters.
_SIGNS = "[](){}<>~@#^\\"
_STAND_INS = {sign: chr(0xF8E0 + i) for i, sign in enumerate(_SIGNS)}
_RESTORED = str.maketrans({stand_in: sign for sign, stand_in in _STAND_INS.items()})
_TAG = re.compile(
    r"\[/?(?:[bciu*'pst]|m\d?|br|com|ex|lang|preview|ref|su[bp]|!?tr[ns]\d?|url|video)"
    r"(?: [^\[\]]*)?\]"
)
_HIDDEN = re.compile(r"\([^()]*\[s\][^()]*\)|\[(s|video|url|sup)\].*?(?:\[/\1\]|$)")
_BOLD = re.compile(r"\[b\](.*?)\[/b\]")
_SOUND = re.compile(r"\[t\](.*?)(?:\[/t\]|$)")
_EXAMPLE = re.compile(r"\[ex\](.*?)(?:\[/ex\]|$)")
_LABEL = re.compile(r"\[p\](.*?)(?:\[/p\]|$)")
_REFERENCE = re.compile(r"\[ref[^\[\]]*\].*?(?:\[/ref\]|$)|<<.*?>>")
_ONLY_POINTS = re.compile(r"\W*(?:(?:see|cf|syn|ant|см|ср)\b\W*(?:also|тж)?\W*)?", re.IGNORECASE)
_RUN_ON = re.compile(
    r"(?:\[(?:m\d?|\*|ex|trn|c[^\]]*)\]|[•◊◆♦ ])*\[b\](?P<phrase>.*?)\[/b\](?P<rest>.*)"
)
_NUMBER = re.compile(r"^\s*(?:(?:\d{1,2}[.)]|[a-zа-я]\)|[IVX]{1,4}(?:\.|\s*$))(?!\d)\s*)+")
_ASIDE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_IPA = re.compile("[\u0250-\u02ff]")
_SHORT = {"mf": "noun", "mp": "m", "fp": "f", "propm": "name", "propf": "name"}
_VERB = re.compile(r"v[itrp]+")

_MAX_LINE, _MAX_HEADWORDS = 5000, 100

_LANGUAGE = r'(?m)^#{}_LANGUAGE\s+"?([A-Za-z][a-z]+)'
_GENDERED = re.compile(r"\[p\](?:\[[^\[\]]*\]|<)*[mfcмж]\b")
_COMMENT = re.compile(r"\{\{.*?\}\}")

_Cards = Iterable[tuple[list[str], list[str]]]

matches = signature(r'\A\s*#NAME\s+"', ".dsl")


def _guarded(line: str) -> str:
    return _ESCAPE.sub(lambda m: _STAND_INS.get(m[1] or m[2][0], m[1]), line)


def _plain(markup: str) -> str:
    text = _TAG.sub("", markup).replace("<<", "").replace(">>", "").translate(_RESTORED)
    return without_entities(text).strip()


def _headwords(line: str) -> list[str]:
    """A line's words without what is {unsorted}, and with and without what is (optional)."""
    bare = re.sub(r"\{[^{}]*\}", "", _guarded(line))
    both = re.sub(r"\([^()]*\)", "", bare), re.sub(r"[()]", "", bare)
    return list(dict.fromkeys(filter(None, (" ".join(_plain(word).split()) for word in both))))


def _grammar_in(label: str, *, has_neuter: bool) -> list[str]:
    """The class and gender that a label names, or nothing. A gender marks a noun."""
    names = ["verb" if _VERB.fullmatch(x) else _SHORT.get(x, x) for x in labels_in(label)[:3]]
    gender = gender_of("neuter" if has_neuter and name == "n" else name for name in names)
    word_class = class_of(names[:1]) or ("noun" if gender_of(names[:1]) else "")
    return [word_class, gender] if word_class else []


def _translations(body: list[str]) -> Iterator[tuple[str, str]]:
    """Each item of the lines under the first, with the label after it."""
    for item in (item for line in body[1:] for item in re.split("[,;] ", _guarded(line))):
        yield _ASIDE.sub("", _plain(_LABEL.sub("", item))).strip(), "".join(_LABEL.findall(item))


def _without_head(line: str, word: str) -> str:
    bold = _BOLD.search(line)
    printed = _headwords(bold[1]) if bold else []
    if bold and any(fold(x).replace(" ", "") == fold(word).replace(" ", "") for x in printed):
        return line.replace(bold[0], "", 1) if not _plain(line[: bold.start()]) else line
    return line


def _without_labels(line: str, *, has_neuter: bool) -> tuple[str, list[str], list[str]]:
    """A line's text, grammar and usage. Grammar after a translation is the translation's."""
    text, grammar, usage = "", [], []
    for i, piece in enumerate(_LABEL.split(line)):
        if i % 2 == 0:
            text += piece
        elif any(map(str.isalpha, _NUMBER.sub("", _ASIDE.sub("", _plain(text))))):
            named = _grammar_in(_plain(piece), has_neuter=True) or _plain(piece).startswith("<")
            text = text.rstrip() if named else text + piece
        elif named := _grammar_in(_plain(piece), has_neuter=has_neuter):
            grammar += named
        elif not _plain(piece).startswith("<"):
            usage.append(_plain(piece))
    return text, grammar, usage


def parse_card(word: str, body: list[str], *, has_neuter: bool) -> tuple[list[Line], str]:
    """A card's lines, and the note in round brackets beside its headword.

    A tag reaches to the end of its line at most, as many are never closed.
    """
    lines: list[Line] = []
    note, see, waiting = "", "", list[str]()
    for number, raw in enumerate(body):
        line = _HIDDEN.sub("", _guarded(raw)).replace("~", word)
        line = _without_head(line, word) if number == 0 else line
        sounds = (_plain(sound).strip("[]/") for sound in _SOUND.findall(line))
        lines += [Line(sound, "pronunciation") for sound in sounds]
        examples = [Line(_plain(example), "example") for example in _EXAMPLE.findall(line)]
        line = _SOUND.sub("", line.partition("[ex]")[0])
        if _REFERENCE.search(line) and _ONLY_POINTS.fullmatch(_plain(_REFERENCE.sub("", line))):
            waiting, see = [], see or _plain("".join(_REFERENCE.findall(line)[:1]))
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
    if see and all(line.role != "meaning" for line in lines):
        lines.append(Line(f"see also {see}"))
    return lines, note


def _lines(document: Document) -> Iterator[str]:
    """The lines without the header, and without comments, which may run over lines."""
    opened = ""
    for line in document.lines():
        line, opened, _ = _COMMENT.sub("", opened + line[:_MAX_LINE].rstrip()).partition("{{")
        if line.strip() and not line.startswith("#"):
            yield line


def _is_cut(last: str, document: Document) -> bool:
    """Whether the file stops in a headword, in a tag, or before an end tag that it uses."""
    unclosed = (tag for tag in re.findall(r"\[([a-z]+)[\d\] ]", last) if f"[/{tag}]" not in last)
    return document.ends_in_mid_line and (
        not last[0].isspace()
        or last.rfind("[") > last.rfind("]")
        or any(f"[/{tag}]" in document.head for tag in unclosed)
    )


def _run_on(line: str, word: str) -> tuple[list[str], list[str]] | None:
    """The card of a phrase that stands in bold before its meaning: "[b]~ up[/b] to stop"."""
    if not ("[b]" in line and (match := _RUN_ON.fullmatch(line.replace("~", word)))):
        return None
    phrases = _headwords(match["phrase"])
    is_phrase = any(" " in phrase and word in phrase.split() for phrase in phrases)
    has_meaning = any(map(str.isalpha, _plain(match["rest"])))
    return (phrases, [match["rest"]]) if is_phrase and has_meaning else None


def _cards(document: Document) -> _Cards:
    """Each card's headwords and lines. "@ phrase" opens a card inside one, and "@" ends it."""
    words: list[str] = []
    body: list[str] = []
    inner: list[tuple[list[str], list[str]]] = []
    into, line = body, ""
    for line in _lines(document):
        if not line[0].isspace():
            if body or inner:
                yield from ((words, body), *inner)
                words, body, inner = [], [], []
            into = body
            words += _headwords(line) if len(words) < _MAX_HEADWORDS else ()
        elif words and into and (run_on := _run_on(line.strip(), words[0])):
            inner.append(run_on)
        elif not (text := line.strip()).startswith("@"):
            into.append(text)
        elif phrases := _headwords(text[1:].replace("~", "".join(words[:1]))):
            inner.append((phrases, into := []))
        else:
            into = body
    if line and _is_cut(line, document):
        raise FormatError("the file is cut short; fetch it again")
    yield from ((words, body), *inner)


def _entries(
    cards: _Cards, *, has_neuter: bool, monolingual: bool, is_folkets: bool
) -> Iterator[Entry]:
    for words, body in cards:
        lines, note = parse_card(words[0], body, has_neuter=has_neuter)
        # A two-way dictionary has the translations for further headwords.
        foreign = {word for word, _ in _translations(body)} & {*words[1:]} if words[1:] else set()
        for word in dict.fromkeys([words[0], *(word for word in words if word not in foreign)]):
            for entry in article_entries(word, lines, monolingual=monolingual):
                if foreign and not monolingual:
                    senses = tuple(replace(sense, definition=note) for sense in entry.senses)
                    entry = replace(entry, senses=senses)
                yield folkets.from_dsl(entry, body[0]) if is_folkets else entry


def _turned_round(cards: _Cards, *, has_neuter: bool) -> Iterator[Entry]:
    """An entry for each translation. The gloss that most cards give comes first."""
    votes: dict[str, Counter[tuple[str, str]]] = {}
    genders: dict[tuple[str, str], str] = {}
    for words, body in cards:
        lines, _ = parse_card(words[0], body[:1], has_neuter=False)
        word_class = class_of(line.text.split()[0] for line in lines if line.role == "grammar")
        for place, (word, label) in enumerate(_translations(body), 1):
            if word in words[1:]:
                votes.setdefault(word, Counter())[words[0], word_class] += 60 // place
                if gender := gender_of(_grammar_in(label, has_neuter=has_neuter)):
                    genders.setdefault((word, words[0]), gender)
    for word, counted in votes.items():
        for (gloss, word_class), _ in counted.most_common():
            yield Entry(word, (Sense(gloss=gloss),), word_class, genders.get((word, gloss), ""))


def read(document: Document, language: str) -> Iterator[Entry]:
    source, target = (
        code_named("".join(re.findall(_LANGUAGE.format(side), document.head)[:1]))
        for side in ("INDEX", "CONTENTS")
    )
    # "n" is a noun, but for a dictionary that marks the other genders in that place.
    has_neuter = language in WITH_NEUTER and bool(_GENDERED.search(document.head))
    cards = ((words, body) for words, body in _cards(document) if words)
    if not source or source in wiktionary_codes(language):
        monolingual = bool(source) and source == target
        is_folkets = language == "sv" and bool(re.search('#NAME +".*Folkets', document.head))
        return fit_for_cards(
            _entries(cards, has_neuter=has_neuter, monolingual=monolingual, is_folkets=is_folkets)
        )
    if target in wiktionary_codes(language):
        return _turned_round(cards, has_neuter=has_neuter)
    raise FormatError(
        "its #INDEX_LANGUAGE line says {source}, not {language}", source=source, language=language
    )
