"""WN-LMF, the XML of Open English WordNet and other wordnets. Words precede their synsets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...files.documents import Document
from ...files.xml_records import xml_records
from ..article import sense_of
from ..entry import Entry, Sense

NAME = "WN-LMF"

_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_CLASSES |= {"c": "conjunction", "p": "preposition"}


def matches(document: Document) -> bool:
    return "<LexicalResource" in document.head


def _examples(element: Element) -> tuple[str, ...]:
    return tuple((e.text or "").strip().strip('"') for e in element.findall("Example"))


def _entry(element: Element, lemma: Element) -> Entry:
    return Entry(
        lemma.attrib["writtenForm"],
        (),
        _CLASSES.get(lemma.get("partOfSpeech", ""), ""),
        inflections=tuple(form.attrib["writtenForm"] for form in element.findall("Form")),
        pronunciation=lemma.findtext("Pronunciation", ""),
    )


def read(document: Document, language: str) -> Iterator[Entry]:
    entries: list[tuple[Entry, list[tuple[str, tuple[str, ...]]]]] = []
    synsets: dict[str, Sense] = {}
    members = defaultdict(list)
    for *_, lexicon, element in xml_records(document, {"LexicalEntry", "Synset"}):
        is_asked = lexicon.get("language", language).partition("-")[0] == language
        if element.tag == "Synset":
            sense = sense_of(element.findtext("Definition", ""), monolingual=is_asked)
            examples = _examples(element) if is_asked else ()
            synsets[element.attrib["id"]] = replace(sense, examples=examples)
        elif is_asked and (lemma := element.find("Lemma")) is not None:
            links = [(s.attrib["synset"], _examples(s)) for s in element.findall("Sense")]
            entries.append((entry := _entry(element, lemma), links))
            for link in links:
                members[link[0]].append(entry.word)
    for entry, links in entries:
        senses = tuple(
            replace(known, examples=examples + known.examples, synonyms=tuple(members[synset]))
            for synset, examples in links
            if (known := synsets.get(synset))
        )
        yield replace(entry, senses=senses)
