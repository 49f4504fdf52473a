"""Wiktionary's habits, which reach us in many formats, undone for a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..language.tokens import HAN, UNSPACED, is_unspaced
from .entry import Entry, Sense
from .glosses import glosses
from .pointers import pointer_in

_FILED_UNDER = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb", "nb": "no"}
_NOTE = re.compile(
    r" ?\((?:Classifier|Verb): (?:[^()]|\([^()]*\))*\)"
    rf"| ?\((?=[^()]*[{UNSPACED}])(?=[^()]*(?:[~～〜…]|\.\.\.))[^()a-z]*\)"
)
_SPELLING = rf"[A-Z\d]*[{UNSPACED}][{UNSPACED}A-Z\d]*"
_SPELLINGS = re.compile(rf"({_SPELLING}(?:(?:, |、){_SPELLING})*):(?: |$)")
_KANA = re.compile("[\u3041-\u30ff]+")
_TOPOLECT = re.compile(
    r"\((?![^()]*(?:(?<!dialectal )Mandarin|literary|Classical|Mainland|chiefly))[^()]*\b"
    r"(?:Cantonese|Hokkien|Hakka|Teochew|Taishanese|Hainanese|Sichuanese|Shanghainese|Dungan"
    r"|Min|Wu|Xiang|Gan|Jin)\b(?! dynasty)[^()]*\)"
)
has_han = re.compile(f"[{HAN}]").search


def codes_for(language: str) -> set[str]:
    """Those under which Wiktionary may file it."""
    return {language, _FILED_UNDER.get(language, language)}


def _text(sense: Sense) -> str:
    return sense.gloss or sense.definition


def _worded(sense: Sense, text: str) -> Sense:
    return replace(sense, gloss=text) if sense.gloss else replace(sense, definition=text)


def _without_pointers(entry: Entry) -> Iterator[Entry]:
    pointers = [pointer_in(_text(sense)) for sense in entry.senses]
    if not any(pointers):
        yield entry
        return
    pairs = list(zip(entry.senses, pointers, strict=True))
    own = [_worded(s, p.meaning) if p else s for s, p in pairs if not p or p.meaning]
    lent = ("form",) if own else ("form", "spelling")
    for word in dict.fromkeys(p.word for p in pointers if p and p.kind in lent):
        if word != entry.word:
            yield Entry(word, (), entry.word_class, inflections=(entry.word,))
    if senses := own or [s for s, p in pairs if p and p.kind == "kin"]:
        yield replace(entry, senses=tuple(senses))


def _without_topolects(entries: list[Entry]) -> list[Entry]:
    """Cantonese and the like, where a word has other senses."""
    kept = [
        replace(entry, senses=senses)
        for entry in entries
        if (senses := tuple(s for s in entry.senses if not _TOPOLECT.match(_text(s))))
    ]
    return kept + [entry for entry in entries if not entry.senses] if kept else entries


def _without_spellings(entry: Entry, spelled: dict[str, list[Entry]]) -> Entry:
    """The senses of ねこ open with "猫:". Each is noted under its spellings."""
    senses = []
    for sense in entry.senses:
        prefix = _SPELLINGS.match(text := _NOTE.sub("", _text(sense)).strip())
        if text := text[prefix.end() if prefix else 0 :]:
            senses.append(_worded(sense, text))
            for word in (
                re.split(", |、", prefix[1]) if prefix and _KANA.fullmatch(entry.word) else ()
            ):
                other = Entry(word, (senses[-1],), entry.word_class, pronunciation=entry.word)
                spelled.setdefault(word, []).append(other)
    return replace(entry, senses=tuple(senses))


def _with_reading(entry: Entry, spelled: list[Entry]) -> Entry:
    """That of the only word in kana which shares its first meaning."""
    if entry.pronunciation or not (entry.senses and spelled):
        return entry
    first = glosses(_text(entry.senses[0]))
    readings = {e.pronunciation for e in spelled if first & glosses(_text(e.senses[0]))}
    return replace(entry, pronunciation=readings.pop()) if len(readings) == 1 else entry


def fit_for_cards(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A sense such as "plural of gato" becomes an inflection of that word.

    What a word gets from its spellings in kana comes last, as rare readings are among it.
    None of them is given for a word whose own entry matches none: 水 is not read すい for "water".
    """
    spelled: dict[str, list[Entry]] = {}
    unread: set[str] = set()
    for word, same in groupby(entries, lambda entry: entry.word):
        if is_unspaced(word):
            bare = [_without_spellings(entry, spelled) for entry in same]
            bare = [_with_reading(entry, spelled.get(word, [])) for entry in bare]
            if any(e.senses for e in bare) and not any(e.pronunciation for e in bare):
                unread.add(word)
            for entry in _without_topolects(bare):
                yield from _without_pointers(entry)
        else:
            for entry in same:
                yield from _without_pointers(entry)
    for word, others in spelled.items():
        for entry in others:
            yield from _without_pointers(replace(entry, pronunciation="") if word in unread else entry)
