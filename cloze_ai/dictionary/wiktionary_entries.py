"""Wiktionary's habits, which reach us in many formats, undone for a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..language.tokens import UNSPACED, is_unspaced
from .entry import Entry, Sense
from .wiktionary import pointer_in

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


def _without_pointers(entries: Iterable[Entry]) -> Iterator[Entry]:
    """One word's entries, with only such pointers as a look-up should follow.

    A word that is nothing but another's spelling counts as a form of that word.
    """
    read = [(entry, [pointer_in(sense.text) for sense in entry.senses]) for entry in entries]
    has_meaning = any(
        not p or p.meaning or p.kind == "related" for _, pointers in read for p in pointers
    )
    for entry, pointers in read:
        if not any(pointers):
            yield entry
            continue
        unspaced, senses = is_unspaced(entry.word), []
        for sense, pointer in zip(entry.senses, pointers, strict=True):
            if not pointer:
                senses.append(sense)
                continue
            is_variant = pointer.kind == "spelling" and not has_meaning
            if pointer.word != entry.word and (is_variant or pointer.kind == "form"):
                lent = Entry(pointer.word, (), entry.word_class, inflections=(entry.word,))
                if is_variant and unspaced:
                    entry = replace(entry, spellings=(*entry.spellings, pointer.word))
                    lent = replace(lent, spellings=(entry.word,))
                yield replace(lent, form_tags=((entry.word, pointer.tags),) if pointer.tags else ())
            if pointer.meaning:
                senses.append(sense.with_text(pointer.meaning))
            elif pointer.kind not in ("form", "other") and (unspaced or not is_variant):
                senses.append(sense)
        if senses:
            yield replace(entry, senses=tuple(senses))


def _without_topolects(entries: list[Entry]) -> list[Entry]:
    """The entries without senses of Cantonese and the like, if the word has others."""
    if not any(_TOPOLECT.match(sense.text) for entry in entries for sense in entry.senses):
        return entries
    kept = [
        replace(entry, senses=senses)
        for entry in entries
        if (senses := tuple(s for s in entry.senses if not _TOPOLECT.match(s.text)))
    ]
    return kept + [entry for entry in entries if not entry.senses] if kept else entries


def _by_spelling(entry: Entry, spelled: dict[str, list[Entry]]) -> Iterator[Entry]:
    """Take "猫:" off the senses of ねこ, and note them in `spelled` under that spelling."""
    if not any(_NOTE.search(sense.text) or _SPELLINGS.match(sense.text) for sense in entry.senses):
        yield entry
        return
    groups: dict[tuple[str, ...], list[Sense]] = {}
    for sense in entry.senses:
        prefix = _SPELLINGS.match(text := _NOTE.sub("", sense.text).strip())
        if text := text[prefix.end() if prefix else 0 :]:
            words = re.split(", |、", prefix[1]) if prefix and _KANA.fullmatch(entry.word) else []
            groups.setdefault(tuple(words), []).append(sense.with_text(text))
    for spellings, senses in groups.items():
        yield replace(entry, senses=tuple(senses), spellings=spellings or entry.spellings)
        for word in spellings:
            other = Entry(word, tuple(senses), entry.word_class, pronunciation=entry.word)
            spelled.setdefault(word, []).append(replace(other, spellings=spellings))
    if not groups:
        yield replace(entry, senses=())


def fit_for_cards(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Turn a sense such as "plural of gato" into an inflection of that word.

    What a word gets from its spellings in kana comes last, as rare readings are among it.
    """
    spelled: dict[str, list[Entry]] = {}
    for word, same in groupby(entries, lambda entry: entry.word):
        if is_unspaced(word):
            cleaned = [one for entry in same for one in _by_spelling(entry, spelled)]
            yield from _without_pointers(_without_topolects(cleaned))
        elif len(group := list(same)) == 1 and not group[0].senses:  # only forms, as most are
            yield group[0]
        else:
            yield from _without_pointers(group)
    for others in spelled.values():
        yield from _without_pointers(others)
