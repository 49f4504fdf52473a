"""Making what any reader found fit for a card: short, clean and without repeats."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from ..files.drop_reasons import DropCounts, DropReason
from ..language.tokens import normalize
from .entry import Entry, Sense
from .store import is_own_key

MAX_WORD, MAX_MEANING, MAX_EXAMPLE = 100, 160, 200
MAX_SENSES, MAX_EXAMPLES, MAX_SYNONYMS, MAX_BROADER = 100, 3, 8, 3

_ITEM = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,]|,(?! ))+")
_GRAMMAR = r"(?:(?:in|ambi|di)?transitive|(?:un)?countable|not comparable)"
_GRAMMAR_LABELS = re.compile(rf"^\((?:{_GRAMMAR}(?:, | or | and ))*(?:{_GRAMMAR}\) |(?=\w))")
_PRONOUN = re.compile(r"\b(\w+-person [\w -]*?pronoun)\.? (?=\w+(?:[;,]|$))")
"""Wiktionary's description, run together with a translation: "…-person singular pronoun she"."""
_ASIDE = re.compile(r" \([^()]*\)")
_ALL_BUT_SENSES = attrgetter(*(field for field in Entry.__slots__ if field != "senses"))
_BREAKS = (re.compile(r"; |: |(?<=\w{4})\. | \("), re.compile(", "), re.compile(" "))


def _clean(text: str) -> str:
    if text.isprintable():  # which leaves out all that is invisible
        return " ".join(unicodedata.normalize("NFC", text).split())
    return normalize(text)


def _distinct(texts: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(text.lower(), text)
    first.pop("", None)
    return list(first.values())


def gloss_items(gloss: str) -> list[str]:
    """The parts of a gloss, split at the commas that stand outside brackets."""
    has_brackets = "(" in gloss or "[" in gloss
    items = _ITEM.findall(gloss) if has_brackets else filter(None, gloss.split(", "))
    return [item.strip() for item in items]


def _shortened(text: str) -> str:
    if len(text) > MAX_MEANING:
        text = _ASIDE.sub("", text)
    if len(text) <= MAX_MEANING:
        return text
    for mark, ending in zip(_BREAKS, ("", "…", "…"), strict=True):
        if ends := [match.start() for match in mark.finditer(text, 30, MAX_MEANING)]:
            return text[: ends[-1]] + ending
    return text[: MAX_MEANING - 1] + "…"


def _meaning(text: str) -> str:
    text = _clean(text)[: 10 * MAX_MEANING]
    if label := _GRAMMAR_LABELS.match(text):
        text = ("" if label[0].endswith(") ") else "(") + text[label.end() :]
    if "pronoun" in text:
        text = _PRONOUN.sub(r"(\1) ", text)
    return text.strip(" ,;:")


def _gloss(text: str) -> str:
    text = _meaning(text)
    return ", ".join(_distinct(gloss_items(text))) if ", " in text else text


def _sense(sense: Sense, word: str) -> Sense:
    definition = sense.definition and _shortened(_meaning(sense.definition))
    gloss = sense.gloss and _shortened(_gloss(sense.gloss))
    if not (sense.examples or sense.synonyms or sense.broader):
        is_unchanged = (definition, gloss) == (sense.definition, sense.gloss)
        return sense if is_unchanged else Sense(definition, gloss)
    examples = _distinct(text for text in map(_clean, sense.examples) if len(text) <= MAX_EXAMPLE)
    synonyms = _distinct([word, *map(_clean, sense.synonyms)])[1:]
    broader = sense.broader and tuple(map(_clean, sense.broader[:MAX_BROADER]))
    return Sense(
        definition, gloss, tuple(examples[:MAX_EXAMPLES]), tuple(synonyms[:MAX_SYNONYMS]), broader
    )


def _senses(senses: Iterable[Sense], word: str) -> tuple[Sense, ...]:
    first: dict[tuple[str, str], Sense] = {}
    for raw in senses:
        sense = _sense(raw, word)
        if any(map(str.isalnum, sense.definition + sense.gloss)):
            first.setdefault((sense.definition.lower(), sense.gloss.lower()), sense)
        if len(first) == MAX_SENSES:
            break
    return tuple(first.values())


def _is_latin(word: str) -> bool:
    return word[0] < "\u0370" or "\u1e00" <= word[0] < "\u1f00"


def _are_plain(forms: tuple[str, ...], spaces: int) -> bool:
    """Whether all forms are short, clean and in small letters. One test of all is quickest."""
    text = " ".join(forms)
    if "  " in f" {text} " or text.count(" ") + 1 != len(forms) * (spaces + 1):
        return False
    if spaces and any(form.count(" ") != spaces for form in forms):
        return False
    return is_own_key(text.replace(" ", "")) and max(map(len, forms)) <= MAX_WORD


def _inflections(forms: tuple[str, ...], word: str) -> tuple[str, ...]:
    """The real forms. Tables also hold dashes, romanisations, and phrases: "has been going"."""
    spaces, is_latin = word.count(" "), _is_latin(word)
    if is_latin and _are_plain(forms, spaces):
        return tuple(dict.fromkeys(forms))
    return tuple(
        form
        for form in _distinct(map(_clean, forms))
        if form.count(" ") == spaces
        and len(form) <= MAX_WORD
        and (form[-1].isalnum() or unicodedata.category(form[-1])[0] == "M")
        and (is_latin or not _is_latin(form))
    )


def _entry(raw: Entry, word: str, senses: tuple[Sense, ...]) -> Entry:
    parts = raw.principal_parts and tuple(_distinct(map(_clean, raw.principal_parts)))
    forms = (parts or raw.inflections) and _inflections((*parts, *raw.inflections), word)
    is_only_forms = not (raw.senses or parts or raw.gender or raw.pronunciation or raw.spellings)
    if is_only_forms and (raw.word, raw.senses, raw.inflections) == (word, senses, forms):
        return raw
    form_tags = raw.form_tags
    if form_tags and forms != raw.inflections:
        kept = set(forms)
        form_tags = tuple(pair for pair in form_tags if pair[0] in kept)
    return Entry(
        word,
        senses,
        raw.word_class,
        raw.gender if raw.word_class in ("noun", "") else "",
        forms,
        raw.pronunciation and _clean(raw.pronunciation)[:MAX_WORD],
        parts,
        raw.spellings and tuple(x for x in dict.fromkeys(map(_clean, raw.spellings)) if x != word),
        raw.pitch,
        raw.labels,
        form_tags,
        raw.recording,
    )


def tidy(entries: Iterable[Entry], dropped: DropCounts) -> Iterator[Entry]:
    """Clean entries, merging neighbours that differ only in senses. `dropped` counts the unfit."""
    for _, group in groupby(entries, _ALL_BUT_SENSES):
        same = list(group)
        if not 0 < len(word := _clean(same[0].word)) <= MAX_WORD:
            dropped[DropReason.TOO_LONG if word else DropReason.NO_WORD] += 1
            continue
        given = [sense for entry in same for sense in entry.senses]
        entry = _entry(same[0], word, _senses(given, word) if given else ())
        if given and not entry.senses:
            dropped[DropReason.NO_MEANING] += 1
        is_sound = not given and entry.pronunciation
        if entry.senses or entry.inflections or entry.spellings or is_sound:
            yield entry
