"""Folkets lexikon: its own XML, and the TSV export that has only glosses."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from ...files.documents import Document, signature
from ...files.tables import filled_rows
from ...files.xml_records import xml_records
from ..entry import Entry, Sense
from ..labels import class_of
from ..tidy import gloss_items

_ARTICLES = {"en": "common", "ett": "neuter"}
_EXPLAINED = re.compile(r' ?\("([^"]*)"\)')
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OPTIONAL_ENDING = re.compile(r"(\w+)\((\w+)\)")
_REGIONAL = re.compile(r"\(([^()]*) \[(\w+)\]\)")
_STRESSED_FIRST = re.compile("[^aeiouyåäö]*[A-ZÅÄÖ]")
_PHONETIC = re.compile(r"\\\[([^\[\]]*)\\\]")
_RECORDING = re.compile(r"\[s\]([^\[\]]*)\.wav")
_RETROFLEX = {"r+t": "ʈ", "r+d": "ɖ", "r+n": "ɳ", "r+s": "ʂ", "r+l": "ɭ"}
_SOUNDS = str.maketrans("@$c:2", "ŋɧɕː²", "+")

is_xml = signature(r"(?s)\A\s*<.*?<word\s")
is_tsv = signature(r"(?is)\A.{,1000}# folkets lexikon")


def _value(element: Element | None, attribute: str = "value") -> str:
    """An attribute's text. It is escaped twice, and a bar marks the seam of a compound."""
    raw = "" if element is None else element.get(attribute, "")
    return html.unescape(raw).replace("|", "")


def _values(element: Element, tag: str) -> list[str]:
    return [value for child in element.findall(tag) if (value := _value(child))]


def _headword(text: str) -> tuple[str, tuple[str, ...]]:
    """A word without what is in brackets, and its other spellings: "allihop(a)" has "allihopa"."""
    if optional := _OPTIONAL_ENDING.fullmatch(text):
        return optional[1], (optional[1] + optional[2],)
    return _BRACKETS.sub("", _EXPLAINED.sub("", text[:1000])).strip(" ?!"), ()


def _gloss(translations: list[str]) -> str:
    """The translations joined. One in brackets, as "(jail [US])", is regional and goes last."""
    items = [item for text in translations for item in gloss_items(_EXPLAINED.sub("", text))]
    items.sort(key=lambda item: bool(_REGIONAL.fullmatch(item)))
    return ", ".join(_REGIONAL.sub(r"\1 (\2)", item) for item in items)


def _infinitive_sound(present: str, word: str, forms: list[str]) -> str:
    """The sound of "hinna" from that of "hinner". Stressed first, an infinitive has accent 2."""
    if word + "r" in forms:
        return present.removesuffix("r")
    if present and word.endswith("a") and (word[:-1] + "er" in forms or word[:-1] in forms):
        stem = present if word[:-1] in forms else present.removesuffix("er")
        is_first = _STRESSED_FIRST.match(stem) or not re.search("[A-ZÅÄÖ]", stem)
        return ("²" if is_first and stem[0] not in "2²" else "") + stem + "a"
    return present if word.endswith("s") and word in forms else ""


def _pronunciation(phonetic: str, word: str, word_class: str, forms: list[str]) -> str:
    """IPA from Folkets, which capitalises the stressed vowel and gives a verb's present tense."""
    if word_class == "verb":
        phonetic = _infinitive_sound(phonetic, word, forms)
    for letters, sound in _RETROFLEX.items():
        phonetic = phonetic.replace(letters, sound)
    return re.sub("[A-ZÅÄÖ]", r"ˈ\g<0>", phonetic).lower().translate(_SOUNDS)


def _gender(word: str, forms: list[str]) -> str:
    """A noun's gender, from its first form: the definite singular or else its article."""
    first = forms[0] if forms else word
    if first == word or first + "a" in forms or first in _ARTICLES:
        return _ARTICLES.get(first, "")
    return {"n": "common", "t": "neuter"}.get(first[-1], "")


def _entry(element: Element, *, is_only_sense: bool) -> Entry:
    word, spellings = _headword(_value(element))
    label = element.get("class", "")
    # "pn" marks both pronouns and names.
    word_class = "name" if label == "pn" and word[:1].isupper() else class_of([label])
    forms = _values(element, "paradigm/inflection")
    # Synonyms belong to the spelling: each of its senses lists those of all the others.
    synonyms = element.findall("synonym") if is_only_sense else []
    synonyms.sort(key=lambda synonym: synonym.get("level", ""), reverse=True)
    sense = Sense(
        _value(element.find("definition")) or _value(element.find("explanation")),
        _gloss(_values(element, "translation")),
        tuple(_EXPLAINED.sub("", example) for example in _values(element, "example")),
        tuple(map(_value, synonyms)),
    )
    spellings += tuple(_values(element, "variant"))
    inflections = *(form for form in forms if form not in _ARTICLES), *spellings
    gender = sound = ""
    if element.get("lang") == "sv":
        gender = _gender(word, forms) if word_class == "noun" else ""
        sound = _pronunciation(_value(element.find("phonetic")), word, word_class, forms)
    return Entry(word, (sense,), word_class, gender, inflections, sound)


def _sub_entries(parent: Element) -> Iterator[Entry]:
    for element in parent:
        if element.tag in ("idiom", "compound", "derivation"):
            text = _value(element)
            word, spellings = _headword(text)
            meaning = _EXPLAINED.search(text)
            definition = meaning[1] if meaning and meaning.end() == len(text) else ""
            sense = Sense(definition, _gloss(_values(element, "translation")))
            yield Entry(word, (sense,), inflections=(*spellings, _value(element, "inflection")))


def read_xml(document: Document, language: str) -> Iterator[Entry]:
    """The entries, and last those idioms and compounds that are not headwords themselves."""
    headwords, lesser = set(), list[Entry]()
    paths = xml_records(document, {"word"})
    words = (path[-1] for path in paths if path[-1].get("lang", language) == language)
    for _, group in groupby(words, _value):
        for element in (elements := list(group)):
            entry = _entry(element, is_only_sense=len(elements) == 1)
            if entry.senses[0].definition or entry.senses[0].gloss:
                headwords.add(entry.word)
            lesser += _sub_entries(element)
            yield entry
    yield from sorted((e for e in lesser if e.word not in headwords), key=lambda e: e.word)


def from_dsl(entry: Entry, head_line: str) -> Entry:
    """An entry of the DSL edition. Its only grammar is a verb's recording, of the present tense."""
    word, spoken = entry.word, "".join(_RECORDING.findall(head_line)[:1])
    presents = word + "r", word[:-1] + "er", word[:-1] if word.endswith(("ra", "la")) else ""
    if word[-1] in "aeoyåä" and spoken and spoken in presents:
        entry = replace(entry, word_class="verb", inflections=(spoken,))
    is_own_sound = entry.word_class == "verb" or spoken in ("", word)
    phonetic = "".join(_PHONETIC.findall(head_line)[:1])
    sound = _pronunciation(phonetic, word, entry.word_class, [spoken])
    senses = tuple(replace(sense, gloss=_gloss([sense.gloss])) for sense in entry.senses)
    return replace(entry, senses=senses, pronunciation=sound if is_own_sound else "")


def read_tsv(document: Document, language: str) -> Iterator[Entry]:
    """The TSV's entries. Of its alphabetical glosses, repeated, lower-case, short ones go first."""
    for row in filled_rows(document):
        if len(row) > 1 and not row[0].startswith("#"):
            written, glosses = (html.unescape(cell).replace("|", "") for cell in row[:2])
            counts = Counter(gloss_items(glosses))
            items = sorted(counts, key=lambda item: (-counts[item], item[:1].isupper(), len(item)))
            word, spellings = _headword(written)
            yield Entry(word, (Sense(gloss=_gloss(items)),), inflections=spellings)
